//! Writing down the host's own fights, so that virtual ones can be fitted to them.
//!
//! Only a clean fight is worth fitting to: two sides, all there before the first loss, real to the
//! end, and hurt by nobody else. The notes are not simulation state, and a load drops them.

use alife_combat::{RecordedFight, Roster};
use alife_core::{GroupId, WorldTime};
use alife_world::{Entity, Event, Fate, Group, SideId, World};

use super::fighters::is_crew;
use super::{Fights, party};
use crate::spawning::Body;

/// How many finished records are kept for a host that never takes them.
const MOST_RECORDS: usize = 100_000;

#[derive(Debug, Clone)]
struct RealFight {
    sides: [SideId; 2],
    groups: Vec<GroupId>,
    /// Each side's fighters with their units. A vehicle stands for its crew.
    fighters: [Vec<(Body, String)>; 2],
    started: WorldTime,
    last_loss: Option<WorldTime>,
    spoiled: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Recorder {
    watched: Vec<RealFight>,
    finished: Vec<RecordedFight>,
}

impl RealFight {
    fn add(&mut self, group: Group<'_>) {
        if self.groups.contains(&group.id()) {
            return;
        }
        self.groups.push(group.id());
        let side = self.sides.iter().position(|side| *side == group.side());
        let Some(side) = side.filter(|_| self.last_loss.is_none()) else {
            return self.spoiled = true;
        };
        for vehicle in group.vehicles() {
            self.fighters[side].push((vehicle.id().into(), vehicle.kind().unit_name().into()));
        }
        for member in group.members().filter(|member| !is_crew(*member)) {
            self.fighters[side].push((member.id().into(), member.class().unit_name().into()));
        }
    }

    fn record(&self, world: &World) -> Option<RecordedFight> {
        let [a, b] = self.fighters.each_ref().map(|fighters| {
            let mut roster = Roster::default();
            fighters.iter().try_for_each(|(_, unit)| roster.add(unit, 1)).ok()?;
            let stands = |body: Body| match body {
                Body::Member(member) => {
                    world.member(member).is_some_and(|member| member.health() > 0.0)
                }
                Body::Vehicle(vehicle) => {
                    world.vehicle(vehicle).is_some_and(|vehicle| vehicle.group().is_some())
                }
            };
            Some((roster, fighters.iter().filter(|(body, _)| stands(*body)).count() as u32))
        });
        let ((a, a_left), (b, b_left)) = (a?, b?);
        RecordedFight::new(a, b, a_left, b_left, (self.last_loss? - self.started).as_secs_f64())
            .ok()
    }
}

impl Recorder {
    fn watching(&mut self, group: GroupId) -> Option<&mut RealFight> {
        self.watched.iter_mut().find(|watched| watched.groups.contains(&group))
    }

    /// Two real hostile groups have met.
    pub(super) fn met(&mut self, world: &World, pair: [Group<'_>; 2]) {
        let involves =
            |watched: &mut RealFight| pair.iter().any(|group| watched.groups.contains(&group.id()));
        let earlier: Vec<_> = self.watched.extract_if(.., involves).collect();
        let mut earlier = earlier.into_iter();
        let mut watched = earlier.next().unwrap_or_else(|| RealFight {
            sides: pair.map(Group::side),
            groups: Vec::new(),
            fighters: Default::default(),
            started: world.now(),
            last_loss: None,
            spoiled: false,
        });
        for other in earlier {
            watched.spoiled |= other.spoiled || other.last_loss.is_some();
            other
                .groups
                .iter()
                .filter_map(|group| world.group(*group))
                .for_each(|group| watched.add(group));
        }
        pair.into_iter().flat_map(party).for_each(|group| watched.add(group));
        self.watched.push(watched);
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "only losses and changes of roster matter")]
    pub(super) fn on_event(&mut self, world: &World, event: &Event) {
        match *event {
            Event::Killed { group, by, .. }
            | Event::Downed { group, by, .. }
            | Event::VehicleGone { group: Some(group), by, fate: Fate::Destroyed, .. } => {
                let Some(watched) = self.watching(group) else { return };
                let outsider = |by: Entity| {
                    matches!(by, Entity::Player(_))
                        || world.group_of(by).is_some_and(|by| !watched.groups.contains(&by))
                };
                watched.spoiled |= by.is_some_and(outsider);
                watched.last_loss = Some(world.now());
            }
            Event::Released { group, .. }
            | Event::MemberAdded { group, .. }
            | Event::MemberRemoved { group, .. }
            | Event::Transferred { from: group, .. } => {
                self.watching(group).into_iter().for_each(|watched| watched.spoiled = true);
            }
            _ => {}
        }
    }

    /// Closes the fights in which nobody is in range of an enemy any more.
    pub(super) fn review(&mut self, world: &World) {
        let is_over = |watched: &mut RealFight| {
            watched
                .groups
                .iter()
                .all(|group| world.group(*group).and_then(Group::contact).is_none())
        };
        let over = self.watched.extract_if(.., is_over).filter(|watched| !watched.spoiled);
        self.finished.extend(over.filter_map(|watched| watched.record(world)));
        self.finished.truncate(MOST_RECORDS);
    }
}

impl Fights {
    /// Takes the real fights that have been written down.
    pub fn take_recorded(&mut self) -> Vec<RecordedFight> {
        std::mem::take(&mut self.recorder.finished)
    }
}
