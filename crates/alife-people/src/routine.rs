//! What a host can ask about a group's day.

use alloc::format;
use alloc::string::String;

use alife_world::{GroupId, Place, SiteId, World};
use serde::{Deserialize, Serialize};

use crate::memory::Stage;
use crate::people::People;
use crate::turn::{is_at, may_task};

alife_core::choice! {
    /// How a group stands with its timetable.
    pub enum RoutineStage {
        /// It is where its timetable says.
        #[default]
        There = "there",
        /// It is on its way there.
        OnTheWay = "on-the-way",
        /// It has found no way there, and will try again.
        HeldUp = "held-up",
        /// It has run from danger, and waits for that to pass.
        Hiding = "hiding",
        /// It has somebody else's orders, or has yet to be looked at.
        Away = "away",
    }
}

/// A group's part in its timetable.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Routine {
    /// The name of its timetable.
    pub timetable: String,
    /// Whether it is keeping to it.
    pub stage: RoutineStage,
    /// What the entry that it is at, or is going to, has it do.
    pub doing: String,
    /// Where it is going or staying, unless it is away.
    pub goal: Option<Place>,
    /// Its home.
    pub home: Place,
    /// The site whose population it was drawn from.
    pub town: Option<SiteId>,
}

impl People {
    /// A group's part in its timetable, if it has one.
    pub fn routine(&self, world: &World, group: GroupId) -> Option<Routine> {
        let (resident, group) = self.memory.residents.get(group).zip(world.group(group))?;
        let timetable = &self.timetables[self.timetable_of(group)?];
        let now = timetable.entry_at(world.time_of_day());
        let stage = if may_task(world, group) { resident.stage } else { Stage::Away };
        let (stage, goal, entry) = match stage {
            Stage::Following(errand) => {
                let stage = if is_at(group, errand.goal) {
                    RoutineStage::There
                } else if group.orders().next().is_some() {
                    RoutineStage::OnTheWay
                } else {
                    RoutineStage::HeldUp
                };
                (stage, Some(errand.goal), errand.entry)
            }
            Stage::Hiding { refuge, .. } => (RoutineStage::Hiding, Some(refuge), now),
            Stage::Unplaced | Stage::Away => (RoutineStage::Away, None, now),
        };
        let doing = timetable.day.get(entry).unwrap_or(&timetable.day[now]).doing.clone();
        let (home, town) = (resident.home, resident.town);
        Some(Routine { timetable: timetable.name.clone(), stage, doing, goal, home, town })
    }

    /// How many of a site's people have been drawn out, and are alive.
    pub fn drawn_from(&self, world: &World, site: SiteId) -> u32 {
        let groups = self.memory.residents.drawn_from(site).filter_map(|it| world.group(it));
        groups.map(|group| group.size() as u32).sum()
    }
}

impl Routine {
    pub(crate) fn in_words(&self, world: &World) -> Option<String> {
        let goal = self.goal?;
        let place = match world.site_at(goal) {
            _ if goal == self.home => "at home".into(),
            Some(site) => format!("in {}", site.name()),
            None => format!("at {goal}"),
        };
        let doing = if self.doing.is_empty() { "staying" } else { &self.doing };
        let what = match self.stage {
            RoutineStage::Hiding => return Some(format!("hiding from danger {place}")),
            RoutineStage::OnTheWay => format!("on its way, for {doing} {place}"),
            RoutineStage::HeldUp => format!("kept from {doing} {place}, as it has found no way"),
            RoutineStage::There | RoutineStage::Away => format!("{doing} {place}"),
        };
        Some(format!("{what}, by the timetable `{}`", self.timetable))
    }
}
