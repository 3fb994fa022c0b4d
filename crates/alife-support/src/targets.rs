//! Choosing a target among a side's contacts.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_world::behaviour::View;
use alife_world::knowledge::Contact;
use alife_world::{Entity, Force, Group, Job, JobId, JobKind, NewJob, SideId, Work, WorldTime};

use crate::SupportSettings;
use crate::answers::{endangers_friends, time_to_hit};
use crate::missions::contact_of;

/// Guns fire only on a contact whose place is known to within this many metres.
const GUNS_NEED: f64 = 100.0;
/// Aircraft find a target by themselves from this near to where it is.
const AIRCRAFT_NEED: f64 = 2000.0;
/// Guns leave alone what moves faster than this, in metres a second.
const TOO_FAST_FOR_GUNS: f64 = 4.0;
/// How far from where they are aircraft look for targets, in metres.
const AIRCRAFT_REACH: f64 = 40_000.0;
/// Only a gun is heard from so far off that its place is wrong by this many metres.
const ERROR_OF_A_GUN: f64 = 300.0;
/// How many passes are made at a target that nobody asked for.
const PASSES: u16 = 2;
/// So many of the best targets are checked for friends near them.
const MOST_TRIED: usize = 16;

/// The contacts that each side already has a call out against. It follows from the board.
#[derive(Debug, Clone, Default)]
pub(crate) struct Targeted {
    by_job: BTreeMap<JobId, (SideId, Entity)>,
    calls: BTreeSet<(SideId, Entity, u64)>,
}

impl Targeted {
    pub(crate) fn add(&mut self, job: &Job) {
        if let Some(target) = contact_of(job) {
            self.by_job.insert(job.id, (job.side, target));
            self.calls.insert((job.side, target, job.id.get()));
        }
    }

    pub(crate) fn remove(&mut self, job: JobId) {
        if let Some((side, target)) = self.by_job.remove(&job) {
            self.calls.remove(&(side, target, job.get()));
        }
    }

    pub(crate) fn contains(&self, side: SideId, target: Entity) -> bool {
        self.calls.range((side, target, 0)..=(side, target, u64::MAX)).next().is_some()
    }
}

/// How much a contact is worth shelling, if at all.
fn worth_to_guns(contact: &Contact, now: WorldTime) -> Option<f64> {
    let is_armour = contact.strength.as_ref().is_some_and(|seen| seen.force == Force::Armour);
    let can_be_hit =
        contact.radius(now) <= GUNS_NEED && contact.velocity.length() <= TOO_FAST_FOR_GUNS;
    can_be_hit.then(|| contact.power() * if is_armour { 0.1 } else { 1.0 })
}

/// The same for a strike. Aircraft are kept for vehicles and guns.
fn worth_to_aircraft(contact: &Contact, now: WorldTime) -> Option<f64> {
    let worth = match &contact.strength {
        Some(seen) => (seen.vehicles > 0).then_some(seen.power)?,
        None => (contact.error >= ERROR_OF_A_GUN).then_some(2.0)?,
    };
    (contact.radius(now) <= AIRCRAFT_NEED).then(|| worth * contact.confidence(now))
}

/// The contact that a group would best fire on, of those that `is_open` allows, with a call against it.
pub(crate) fn choose(
    view: &View<'_>,
    settings: &SupportSettings,
    group: Group<'_>,
    is_open: impl Fn(Entity) -> bool,
) -> Option<(Entity, NewJob)> {
    let (now, side, flies) = (view.world.now(), group.side(), group.force() == Force::Air);
    let ranges = group.vehicles().filter_map(|it| Some(it.kind().ordnance.as_ref()?.range));
    let (kind, reach) = if flies {
        (JobKind::AirStrike, AIRCRAFT_REACH)
    } else {
        (JobKind::Shelling, ranges.reduce(f64::max)?)
    };
    let mut found = Vec::new();
    view.side(side).for_each_contact_near(group.place(), reach, |contact, distance| {
        let worth =
            if flies { worth_to_aircraft(contact, now) } else { worth_to_guns(contact, now) };
        if let Some(worth) = worth.filter(|worth| *worth > 0.0 && !contact.airborne)
            && is_open(contact.target)
        {
            // Of two alike, the nearer is the greater danger and the easier to hit.
            found.push((worth / (1.0 + distance / reach), contact));
        }
    });
    found.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.target.cmp(&b.1.target)));
    let places = found.into_iter().map(|(_, contact)| (contact, contact.expected_place(now)));
    let (contact, _) = (places.filter(|(_, at)| time_to_hit(group, kind, *at).is_ok()))
        .take(MOST_TRIED)
        .find(|(_, at)| !endangers_friends(view, settings, (side, None), *at))?;
    let work = if flies { Work::air_strike(PASSES) } else { Work::shelling(0) };
    let call =
        NewJob::new(view.world.side_name(side), contact.place, work.on_contact(contact.target));
    Some((contact.target, call.asked_by(group.id())))
}
