//! The behaviour itself: when it runs, what it is told, and its save section.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, DeclaredSettings, Loading, Message, RuntimeEvent,
    SectionError, View, Wake,
};
use alife_world::{Entity, Event, GroupId, Span, World, WorldTime};

use crate::base::FoundBase;
use crate::memory::{Crew, CrewKind, Durable, Errand, Memory, Status};
use crate::settings::QuartermasterSettings;
use crate::turn::{self, Turn};

/// It follows the crews and the durable record. The rest is read only on a resume.
const VERSION: u32 = 1;

/// Moves goods and groups for every side, as one [`Behaviour`] named `quartermaster`. The
/// [crate's page](crate) runs it.
#[derive(Debug, Default)]
pub struct Quartermaster {
    settings: QuartermasterSettings,
    memory: Memory,
}

impl Quartermaster {
    /// Its name in saves, settings and messages.
    pub const NAME: &'static str = turn::NAME;

    /// A quartermaster with these settings.
    pub fn new(settings: QuartermasterSettings) -> Self {
        Self { settings, memory: Memory::default() }
    }
}

/// A kind of group under the present names, unless one of them is gone.
fn renamed(loading: &Loading<'_>, kind: CrewKind) -> Option<CrewKind> {
    let faction = loading.faction(&kind.faction)?.into();
    let template = loading.template(&kind.template)?.into();
    Some(CrewKind { faction, template, ..kind })
}

fn read_section(loading: &Loading<'_>, bytes: &[u8]) -> Result<Memory, BehaviourError> {
    let (saved, rest) = postcard::take_from_bytes::<(BTreeMap<GroupId, Crew>, Durable)>(bytes)
        .map_err(SectionError::damaged)?;
    let (crews, durable) = loading.places_in(saved)?;
    let mut memory = Memory { durable, ..Memory::default() };
    if loading.resumed {
        memory.working = postcard::from_bytes(rest).map_err(SectionError::damaged)?;
    } else {
        let lost = core::mem::take(&mut memory.durable.lost).into_iter();
        memory.durable.lost =
            lost.filter_map(|(kind, _)| Some((renamed(loading, kind)?, None))).collect();
        memory.durable.bases.retain_mut(|(base, _)| {
            let side = loading.side(&base.side).map(|side| loading.world.side_name(side));
            side.map(|side| base.side = side.into()).is_some()
        });
    }
    for (group, mut crew) in crews {
        if !loading.resumed {
            // Its first tick reads the side and the names again.
            crew.due = WorldTime::ZERO;
            if matches!(crew.status, Status::Free(_)) {
                crew.status = Status::Away;
            }
        }
        memory.crews.insert(group, crew);
    }
    Ok(memory)
}

fn in_words(world: &World, entity: Entity) -> String {
    let site = if let Entity::Site(site) = entity { world.site(site) } else { None };
    site.map_or_else(|| format!("{entity}"), |site| site.name().into())
}

impl Behaviour for Quartermaster {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        // In an empty world events will tell of every group, so none need be looked for.
        self.memory.working.has_started = world.groups().next().is_none();
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        let Self { settings, memory } = self;
        Turn { view, world: view.world, now: view.world.now(), settings, memory, commands }.take();
    }

    fn wake(&self) -> Wake {
        let (round, lookups) = (&self.memory.working.round, self.memory.crews.lookups());
        let next_check = lookups.timers.first().map_or(WorldTime::NEVER, |(due, _)| *due);
        let next_round = match (&round.unreviewed, round.queue.is_empty()) {
            (None, true) => round.next_at,
            // The replies to its trips will wake it.
            (None, false) if lookups.tickets.len() >= turn::MOST_PLANNING => WorldTime::NEVER,
            _ => WorldTime::ZERO,
        };
        // A time of zero would mean every tick, whatever its budget.
        Wake::at(next_check.min(next_round).max(WorldTime::ZERO + Span::from_micros(1)))
    }

    fn wakes_for(&self, event: &Event) -> bool {
        turn::is_of_interest(&self.memory, event)
    }

    fn wakes_for_runtime(&self, _: &RuntimeEvent) -> bool {
        false
    }

    fn receive(
        &mut self,
        world: &World,
        _: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        let base: FoundBase = message.read()?;
        base.site(world, &self.settings)?;
        if self.memory.durable.bases.iter().any(|(other, _)| other.name == base.name) {
            return Err(format!("a base `{}` is being founded already", base.name).into());
        }
        self.memory.durable.bases.push((base, None));
        Ok(())
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        let Memory { crews, durable, working } = &self.memory;
        Some((VERSION, postcard::to_allocvec(&((crews.all(), durable), working)).ok()?))
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        self.memory = match section {
            Some((VERSION, bytes)) => read_section(loading, bytes)?,
            Some((saved, _)) => return Err(SectionError::Version { saved, known: VERSION }.into()),
            None => Memory::default(),
        };
        Ok(())
    }

    fn counters(&self) -> Vec<(String, u64)> {
        let counts = self.memory.durable.counts;
        let all = [
            ("hauls", counts.hauls),
            ("deliveries", counts.deliveries),
            ("lifts", counts.lifts),
            ("escorted", counts.escorted),
            ("turned_back", counts.turned_back),
            ("lost", counts.lost),
            ("bought", counts.bought),
            ("needs_waiting", self.memory.working.waiting_since.len() as u64),
            ("work", self.memory.working.work),
        ];
        all.map(|(name, count)| (name.into(), count)).into()
    }

    fn explain(&self, world: &World, group: GroupId) -> Option<String> {
        if let Some(job) = self.memory.working.reinforcing.get(&group) {
            return Some(format!("going as reinforcements for job {job}"));
        }
        let crew = self.memory.crews.get(group)?;
        Some(match &crew.status {
            Status::Away => return None,
            Status::Free(_) => {
                match self.memory.working.last_hindrance.get(&(crew.side, crew.kind.role)) {
                    Some(reason) => format!(
                        "waiting for work; the last that was looked at was put off as {reason}"
                    ),
                    None => "waiting for work".into(),
                }
            }
            Status::Escorting(other) => format!("escorting group {other}"),
            Status::Busy(mission) => match &mission.errand {
                Errand::Haul(haul) => {
                    let goods: Vec<String> =
                        haul.goods.iter().map(|(good, count)| format!("{count} {good}")).collect();
                    let [from, to] =
                        [haul.source.into(), haul.target].map(|it| in_words(world, it));
                    format!("hauling {} from {from} to {to}", goods.join(" and "))
                }
                Errand::Lift { passengers, to, .. } => {
                    format!("giving group {passengers} a lift to {to}")
                }
                Errand::Return(site) => format!("returning to {}", in_words(world, (*site).into())),
            },
        })
    }

    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        Some(&self.settings)
    }

    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        Some(&mut self.settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sections_layout_is_the_one_that_old_saves_have() {
        let pinned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.txt");
        alife_testkit::assert_layout::<(BTreeMap<GroupId, Crew>, Durable)>(pinned, &[]);
    }
}
