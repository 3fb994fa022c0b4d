//! Shells and bombs in flight: where each lands, and whether the host must be told.

use std::collections::BTreeMap;

use alife_combat::Blast;
use alife_core::{Chance, GroupId, Place, Point, Span, VehicleId, WorldTime};
use alife_spawn::ObserverKind;
use alife_world::{Ban, Event as WorldEvent, Filter, SideId, World};
use serde::{Deserialize, Serialize};

use crate::Parts;
use crate::event::Event;
use crate::fighting::Fights;
use crate::spawning::{Request, Spawning};

/// How long before a shot lands the host is told, so that its players can hear it coming.
const WARNING: Span = Span::from_secs(3);
/// A real group's members are taken to be within this many metres of its leader.
const REAL_SPREAD: f64 = 100.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Shot {
    at: Place,
    lands: WorldTime,
    by: VehicleId,
    group: GroupId,
    side: SideId,
    /// The position of the kind of vehicle that fired it.
    kind: usize,
    is_with_host: bool,
}

/// The join's own state, all of it in the resume tier.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Shells {
    /// By when each is next looked at, and then by its number.
    in_flight: BTreeMap<(WorldTime, u64), Shot>,
    fired: u64,
}

/// A number from something near a normal distribution, with a standard deviation of 1.
fn deviation(chance: &mut Chance) -> f64 {
    (0..3).map(|_| chance.range(-1.0, 1.0)).sum()
}

fn blast_of(world: &World, kind: usize) -> Option<Blast> {
    let ordnance = world.vehicle_kinds().get(kind)?.ordnance.as_ref()?;
    Blast::new(ordnance.radius, &ordnance.damage).ok()
}

/// Whether a player, or anything that the host owns, is near enough to feel a blast.
fn is_among_the_real(Parts { world, spawner, .. }: &Parts, at: Place, blast: &Blast) -> bool {
    let reach = blast.shock_radius();
    let is_near = |place: Place| place.distance(at) <= reach;
    let mut has_vehicle = false;
    world.for_each_parked_within(at, reach, |vehicle, _| has_vehicle |= vehicle.is_real());
    has_vehicle
        || spawner.observers().any(|it| it.kind != ObserverKind::Beacon && is_near(it.pose.place))
        || world.players().any(|player| player.is_online() && player.place().is_some_and(is_near))
        || world.any_group_within(at, reach + REAL_SPREAD, &Filter::default().real(true), |_| true)
}

impl Shells {
    /// Takes note of a shot, and settles where it will land.
    pub fn on_event(&mut self, world: &World, seed: u64, event: &WorldEvent) {
        let WorldEvent::Fired { group, vehicle, side, kind, aim, scatter, lands, .. } = *event
        else {
            return;
        };
        self.fired = self.fired.wrapping_add(1);
        let mut chance =
            Chance::new(seed).purpose("scatter").subject(vehicle.get()).subject(lands.as_micros());
        let miss = Point::new(deviation(&mut chance), deviation(&mut chance)) * scatter;
        let at =
            Some(Place::new(aim.map, aim.point + miss)).filter(|at| world.check_place(*at).is_ok());
        let shot = Shot {
            at: at.unwrap_or(aim),
            lands,
            by: vehicle,
            group,
            side,
            kind,
            is_with_host: false,
        };
        let warns_at = world.now() + (lands - world.now() - WARNING);
        self.in_flight.insert((warns_at, self.fired), shot);
    }

    /// Tells the host of the shots that are about to land near what it owns, and lands one that is
    /// due. It says whether it did, so that the joins can learn of its losses before the next lands.
    ///
    /// Each body is hurt by its owner alone, so one shot may be both a request and a blast.
    pub fn advance(
        &mut self,
        parts: &mut Parts,
        fights: &mut Fights,
        spawning: &mut Spawning,
        seed: u64,
    ) -> bool {
        let now = parts.world.now();
        while let Some(due) = self.in_flight.first_entry().filter(|it| it.key().0 <= now) {
            let ((_, number), mut shot) = due.remove_entry();
            let Shot { at, lands, by, group, side, kind, .. } = shot;
            let Some(blast) = blast_of(&parts.world, kind) else { continue };
            let radius = blast.radius();
            if !shot.is_with_host
                && !parts.world.forbids(Ban::Fighting, side, at)
                && is_among_the_real(parts, at, &blast)
            {
                shot.is_with_host = true;
                spawning.ask(Request::Impact { at, time: lands, radius, by, side, kind });
            }
            if lands > now {
                self.in_flight.insert((lands, number), shot);
                continue;
            }
            parts.events.push(now, Event::Impact { at, radius, by, group, side });
            let chance =
                Chance::new(seed).purpose("blasts").subject(by.get()).subject(lands.as_micros());
            fights.land_blast(parts, (&blast, at), by, &chance);
            return true;
        }
        false
    }
}
