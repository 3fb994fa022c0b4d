//! Keeping up with what happens in the world.

use alife_world::{
    Entity, Event, GroupId, MemberId, Outcome, Place, StimulusKind, World, WorldTime,
};

use crate::carrion::Carcass;
use crate::herd::{Activity, Herd};
use crate::memory::{Alarm, Memory};
use crate::wildlife::Wildlife;

/// Herds run from a noise that is at most so many metres off, however far it carries.
const NOISE_SCARES_WITHIN: f64 = 600.0;
/// They run from the killing of an animal within so many.
const KILLING_SCARES_WITHIN: f64 = 300.0;
/// Alarms beyond this many that wait are dropped.
const MOST_ALARMS: usize = 1024;
/// The rations in the corpse of anyone who is not of a species.
const CORPSE: f64 = 1.5;
/// The share of its meat that is on an animal which died by itself, or that a player leaves.
const LEAN: f64 = 1.0 / 3.0;

pub(crate) fn is_of_interest(memory: &Memory, event: &Event) -> bool {
    match *event {
        Event::GroupAdded { .. } | Event::Killed { .. } => true,
        Event::Stimulus(stimulus) => is_loud(stimulus.kind),
        Event::OrderEnded { group, outcome, .. } => {
            outcome != Outcome::Cancelled
                && memory.herds.get(group).is_some_and(|herd| herd.activity.ends_on_arrival())
        }
        Event::Transferred { from, to, .. } => {
            memory.herds.get(from).or(memory.herds.get(to)).is_some()
        }
        Event::GroupGone { group, .. }
        | Event::MemberAdded { group, .. }
        | Event::MemberRemoved { group, .. }
        | Event::Crossed { group, .. }
        | Event::Teleported { group, .. } => memory.herds.get(group).is_some(),
        _ => false,
    }
}

fn is_loud(kind: StimulusKind) -> bool {
    matches!(kind, StimulusKind::Gunfire | StimulusKind::Noise)
}

/// A death, as its event tells it.
struct Death {
    group: GroupId,
    member: MemberId,
    at: Place,
    is_in_vehicle: bool,
    by: Option<Entity>,
    by_group: Option<GroupId>,
}

impl Wildlife {
    /// Takes note of an event. It decides nothing, and asks no question that is charged.
    pub(crate) fn take_note(&mut self, world: &World, time: WorldTime, event: &Event) {
        if !is_of_interest(&self.memory, event) {
            return;
        }
        match *event {
            Event::GroupAdded { group, .. } => {
                if let Some(group) = world.group(group) {
                    self.memory.adopt((world, self.seed), &self.species, group, time);
                }
            }
            Event::GroupGone { group, at, .. } => {
                if let Some(herd) = self.memory.herds.remove(group) {
                    let at = if at.map == herd.home.map { at } else { herd.home };
                    self.memory.note_absence(herd.species, at, time);
                }
            }
            Event::Killed { group, member, at, aboard, by, by_group, .. } => {
                let is_in_vehicle = aboard.is_some();
                self.note_death(time, &Death { group, member, at, is_in_vehicle, by, by_group });
                self.recount(world, group);
            }
            Event::MemberAdded { group, .. } | Event::MemberRemoved { group, .. } => {
                self.recount(world, group);
            }
            Event::Transferred { from, to, .. } => {
                self.inherit(from, to);
                self.recount(world, from);
                self.recount(world, to);
            }
            Event::Crossed { group, from, at, .. } | Event::Teleported { group, from, at, .. } => {
                let Some(herd) = self.memory.herds.get(group) else { return };
                self.memory.herds.put(group, Herd { home: at, ..herd });
                self.memory.note_absence(herd.species, from, time);
                if let Some(group) = world.group(group) {
                    self.memory.note_presence(herd.species, group);
                }
            }
            Event::OrderEnded { group, .. } => {
                let Some(herd) = self.memory.herds.get(group) else { return };
                self.memory.herds.put(group, Herd { due: herd.due.min(time), ..herd });
            }
            Event::Stimulus(stimulus) => {
                let radius = stimulus.range.min(NOISE_SCARES_WITHIN);
                self.add_alarm(Alarm { at: stimulus.at, radius, was_fatal: false });
            }
            _ => {}
        }
    }

    fn add_alarm(&mut self, alarm: Alarm) {
        let alarms = &mut self.memory.working.alarms;
        if alarms.len() < MOST_ALARMS {
            alarms.push_back(alarm);
        }
    }

    fn recount(&mut self, world: &World, id: GroupId) {
        if let Some((herd, group)) = self.memory.herds.get(id).zip(world.group(id)) {
            self.memory.herds.put(id, Herd { size: group.size() as u32, ..herd });
        }
    }

    /// A herd that has just split off is as well fed as the one that it left, and has as many weak.
    fn inherit(&mut self, from: GroupId, to: GroupId) {
        let herds = &mut self.memory.herds;
        if let Some((parent, young)) = herds.get(from).zip(herds.get(to))
            && young.activity == Activity::New
        {
            let Herd { condition, belly, weak, .. } = parent;
            herds.put(to, Herd { condition, belly, weak, ..young });
        }
    }

    fn note_death(&mut self, died: WorldTime, death: &Death) {
        let species = self.memory.herds.get(death.group).map(|herd| herd.species);
        let mut meat = CORPSE;
        if let Some(species) = species {
            let is_prey = death.by_group.is_some_and(|it| self.memory.herds.get(it).is_some());
            let counts = self.memory.counts_of(species);
            counts.dead += 1;
            counts.preyed_on += u64::from(is_prey);
            meat = self.species[usize::from(species)].settings().carcass();
            if matches!(death.by, None | Some(Entity::Player(_))) {
                meat *= LEAN;
            }
            if death.by.is_some() && !is_prey {
                let radius = KILLING_SCARES_WITHIN;
                self.add_alarm(Alarm { at: death.at, radius, was_fatal: true });
            }
        }
        if !death.is_in_vehicle && self.traits.iter().any(|it| it.diet.eats_meat) {
            let Death { member, at, .. } = *death;
            self.memory.carrion.put(Carcass { member, species, at, died, meat });
        }
    }
}
