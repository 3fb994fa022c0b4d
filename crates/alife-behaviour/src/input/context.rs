//! The world as rules see it in one tick.

use core::cell::Cell;

use alife_core::Chance;
use alife_world::{Controller, Group, GroupId, Place, Player, Senses, World, WorldTime};

use crate::settings::{FactionSettings, StockSettings};

/// The behaviour's name in saves, settings and leases.
pub(crate) const NAME: &str = "behaviour";

/// The work that searches for sites have done in this tick, counted in sites weighed.
#[derive(Debug, Default)]
pub(crate) struct SearchCost(Cell<u32>);

impl SearchCost {
    /// How much work counts as one group's turn.
    const PER_TURN: u32 = 128;
    /// What it costs to find that there is no way into a site.
    pub(super) const NO_WAY_IN: u32 = 16;
    /// What it costs to follow one gate.
    pub(super) const GATE: u32 = 8;

    pub(super) fn spend(&self, work: u32) {
        self.0.set(self.0.get().saturating_add(work));
    }

    pub(crate) fn in_turns(&self) -> u32 {
        self.0.get() / Self::PER_TURN
    }
}

/// All that a rule can read.
#[derive(Clone, Copy)]
pub(crate) struct RuleInput<'a> {
    pub(crate) world: &'a World,
    pub(crate) senses: &'a dyn Senses,
    pub(crate) chance: &'a Chance,
    pub(crate) settings: &'a StockSettings,
    pub(crate) search_cost: &'a SearchCost,
    pub(crate) now: WorldTime,
}

impl<'a> RuleInput<'a> {
    pub(crate) fn settings_of(&self, group: Group<'_>) -> &'a FactionSettings {
        self.settings.for_faction(&group.faction().name)
    }

    /// The players who are in the world, and where.
    pub(crate) fn players(&self) -> impl Iterator<Item = (Player<'a>, Place)> + use<'a> {
        let online = self.world.players().filter(|player| player.is_online());
        online.filter_map(|player| Some((player, player.place()?)))
    }

    pub(crate) fn may_task(&self, group: GroupId) -> bool {
        self.world.may_task(&Controller::stock(NAME), group).is_ok()
    }

    /// The random stream of one purpose and subject in this tick. It follows from those, so is not
    /// saved.
    pub(crate) fn rolls(&self, purpose: &str, subject: u64) -> Chance {
        self.chance.purpose(purpose).subject(subject).subject(self.now.as_micros())
    }
}
