//! The odds of a fight between groups of the world, or against what was seen of some.

use alife_combat::{Directions, Force, Seat, estimate};
use alife_core::{GroupId, Place, Span, Stance};
use alife_navigation::Navigation;
use alife_world::behaviour::Forecast;
use alife_world::knowledge::{Cover, Landscape, Silhouette};
use alife_world::{Group, World};

use super::Fights;
use super::movers::is_moving;
use super::opening::farthest_opening;
use super::posture::is_in_own_site;
use crate::cannot_fail;
use crate::knowledge::Ground;
use crate::spawning::Few;

/// The limits of the edge and the distance that a fight takes.
const LEAST_EDGE: f64 = 0.1;
const MOST_EDGE: f64 = 10.0;
const FARTHEST: f64 = 100_000.0;

/// The share of their fire with which several groups are taken to fight as one. Each really breaks
/// by itself and leaves the rest weaker. It is fitted to fights of two groups against one.
const FIRE_APART: f64 = 0.85;

/// One side of a forecast, as it stands.
#[derive(Debug)]
pub(crate) struct Party {
    pub(super) force: Force,
    pub(super) posture: alife_combat::Group,
    /// Where each of its groups is, with its size. The first leads.
    pub(super) places: Few<(Place, u32)>,
    pub(super) silhouette: Silhouette,
    pub(super) cover: Cover,
    /// How far it sees a moving vehicle in the open, and the same away from its site.
    pub(super) sight: f64,
    pub(super) sight_on_the_march: f64,
    /// The farthest at which it starts a fight.
    pub(super) farthest: f64,
}

impl Party {
    fn sees(&self, world: &World, other: &Self) -> f64 {
        world
            .sight_range(self.sight, other.silhouette, other.cover)
            .min(self.farthest)
            .min(FARTHEST)
    }

    /// Takes it off its ground, to cross the open towards the enemy.
    fn march(&mut self) {
        self.posture = self.posture.cover(0.0).edge(1.0);
        (self.cover, self.sight) = (Cover::Open, self.sight_on_the_march);
        self.silhouette.is_moving = true;
        if self.posture.stance == Stance::Ambush {
            self.posture.stance = Stance::HoldFire;
        }
    }
}

impl Fights {
    /// Some groups as one party, with the ground, morale and stance of the first.
    pub(crate) fn party_of(
        &self,
        navigation: &Navigation,
        world: &World,
        ids: &[GroupId],
    ) -> Option<Party> {
        let groups: Few<Group<'_>> =
            ids.iter().map(|id| world.group(*id)).collect::<Option<_>>()?;
        let lead = *groups.first()?;
        let driver = lead.carrier().unwrap_or(lead);
        let mut force = Force::default();
        let fighters = groups.iter().flat_map(|group| self.units.fighters(world, *group));
        // A force's vehicles count as crewed already.
        let fighters = fighters.filter(|fighter| !matches!(fighter.seat, Some(Seat::Crew(_))));
        fighters.for_each(|fighter| force.add_fighter(&fighter));
        let mut silhouette = Silhouette::new(lead.size() as u32, false, is_moving(lead));
        silhouette.has_vehicles =
            groups.iter().any(|it| it.carrier().unwrap_or(*it).vehicles().next().is_some());
        silhouette.is_airborne = lead.is_airborne();
        let from_site =
            is_in_own_site(world, driver) && !is_moving(driver) && !driver.is_airborne();
        let site_sight = if from_site { world.settings().knowledge.site_sight } else { 1.0 };
        Some(Party {
            force,
            posture: self.posture(navigation, world, lead).stance(self.opening_stance(lead)),
            places: groups.iter().map(|group| (group.place(), group.size() as u32)).collect(),
            silhouette,
            cover: Ground(navigation).cover(lead.place()),
            sight: driver.sight(),
            sight_on_the_march: driver.sight() / site_sight,
            farthest: groups.iter().map(|group| farthest_opening(*group)).fold(0.0, f64::max),
        })
    }

    /// How a fight would go. If the two are out of range and theirs is at rest, ours attacks.
    pub(crate) fn forecast(
        &self,
        world: &World,
        mut ours: Party,
        mut theirs: Party,
    ) -> Option<Forecast> {
        let (here, there) = (ours.places.first()?.0, theirs.places.first()?.0);
        let distance = here.distance(there);
        let range = ours.sees(world, &theirs).max(theirs.sees(world, &ours));
        if distance > range && !theirs.silhouette.is_moving {
            ours.march();
        }
        let sights = [ours.sees(world, &theirs), theirs.sees(world, &ours)];
        for (party, sight, enemy) in [(&mut ours, sights[0], there), (&mut theirs, sights[1], here)]
        {
            let edge = party.posture.edge * self.worth_of_several(&party.places, enemy);
            let edge = edge.clamp(LEAST_EDGE, MOST_EDGE);
            let posture = party.posture.edge(edge).sight(sight).distance(distance.min(FARTHEST));
            cannot_fail(party.force.set_posture(posture));
        }
        let counts = [&ours, &theirs].map(|party| party.force.count() as f64);
        if counts.contains(&0.0) {
            return None;
        }
        let odds = estimate(&self.rules, &ours.force, &theirs.force);
        let mut forecast = Forecast::default();
        (forecast.win, forecast.loss) = (odds.a_wins, odds.b_wins);
        forecast.duration = Span::from_secs_f64(odds.seconds);
        (forecast.our_losses, forecast.their_losses) =
            (counts[0] - odds.a_left, counts[1] - odds.b_left);
        Some(forecast)
    }

    /// What multiplies the fire of several groups, given the directions in which they stand.
    fn worth_of_several(&self, places: &[(Place, u32)], enemy: Place) -> f64 {
        if places.len() < 2 {
            return 1.0;
        }
        let mut directions = Directions::default();
        for (place, size) in places.iter().filter(|(place, _)| place.map == enemy.map) {
            directions.add(enemy.point.heading_to(place.point), *size);
        }
        FIRE_APART * directions.factor(self.rules.settings())
    }
}
