//! Turning the `at` of a timetable's entry into a spot to stand on.

use alloc::vec::Vec;

use alife_world::{Chance, Place, Site};

use super::Turn;
use crate::timetable::Timetable;

/// A kind of site is looked for within so many metres of a home, through gates too.
const NEARBY: f64 = 3000.0;
/// Those who go to one site stand within so many metres of its middle.
const CROWD_RADIUS: f64 = 25.0;
/// The town of a home that is in no site reaches so many metres.
const YARD_RADIUS: f64 = 100.0;
/// How many metres a spot may be moved to get it on to open ground.
const NUDGE: f64 = 60.0;

impl<'a> Turn<'a> {
    /// Where someone with this home and way of moving spends an entry. It follows from the home, so
    /// that those who are drawn out again are where they were.
    pub(super) fn spot_for(&self, at: &str, home: Place, mode: &str) -> Place {
        let town = self.world.site_at(home);
        let crowd = |site: Site<'_>| (site.place(), CROWD_RADIUS.min(site.radius() / 2.0));
        let area = match at {
            Timetable::HOME => None,
            Timetable::TOWN => {
                Some(town.map_or((home, YARD_RADIUS), |it| (it.place(), it.radius())))
            }
            _ => {
                let site = self.world.site_named(at).or_else(|| self.nearest_of_kind(at, home));
                site.or(town).map(crowd)
            }
        };
        let chance = self.view.chance.purpose(at);
        let chance = chance.subject(home.point.x.to_bits()).subject(home.point.y.to_bits());
        area.map_or(home, |(centre, radius)| {
            self.open_spot(centre, radius, mode, chance).unwrap_or(centre)
        })
    }

    /// A spot by chance within a radius, on ground from which the middle can be reached.
    pub(super) fn open_spot(
        &self,
        centre: Place,
        radius: f64,
        mode: &str,
        mut chance: Chance,
    ) -> Option<Place> {
        let senses = self.view.senses;
        let middle = senses.open_near(mode, centre, radius.max(NUDGE), &|_| true)?;
        let wanted = Place::new(centre.map, chance.point_within(centre.point, radius));
        let spot = senses.open_near(mode, wanted, NUDGE, &|spot| self.is_on_map(spot));
        Some(spot.filter(|spot| senses.is_connected(mode, middle, *spot)).unwrap_or(middle))
    }

    pub(super) fn is_on_map(&self, Place { map, point }: Place) -> bool {
        let [width, height] = self.world.maps()[map.index()].size;
        (0.0..=width).contains(&point.x) && (0.0..=height).contains(&point.y)
    }

    fn nearest_of_kind(&self, kind: &str, home: Place) -> Option<Site<'a>> {
        let mut starts = Vec::from([(home, 0.0)]);
        self.view.senses.exits(home, NEARBY, &mut |exit, distance| starts.push((exit, distance)));
        self.view.senses.spend(50 * starts.len() as u64);
        let found = starts.into_iter().filter_map(|(start, so_far)| {
            let site = self.world.nearest_site(start, NEARBY - so_far, |it| it.kind() == kind)?;
            Some((so_far + site.place().distance(start), site))
        });
        found.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id()))).map(|(_, site)| site)
    }
}
