//! What causes and consequences read and write.

use alife_core::Chance;
use alife_react::Domain;
use alife_world::{
    Command, Commands, Controller, Group, GroupId, Order, Senses, SiteId, Span, World, WorldTime,
};

use crate::memory::{Assignment, Memory};
use crate::tuning::Tuning;
use crate::{Conduct, Errand, Stock};

/// How long a group on its way goes unchecked.
pub(crate) const PATIENCE: Span = Span::from_mins(10);

/// The types of the stock bus.
#[derive(Debug)]
pub(crate) struct Life;

impl Domain for Life {
    type Event = Prompt;
    type World<'a> = Scene<'a>;
    type Output<'a> = Desk<'a>;
}

/// What is put to the bus.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Prompt {
    /// A site may be changing hands.
    Survey(SiteId),
    /// A group's errand is over, or is due to be checked.
    Turn(GroupId),
}

/// What can be read in a tick.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) world: &'a World,
    pub(crate) senses: &'a dyn Senses,
    pub(crate) chance: &'a Chance,
    pub(crate) tuning: &'a Tuning,
    pub(crate) now: WorldTime,
}

impl<'a> Scene<'a> {
    pub(crate) fn conduct(&self, group: Group<'_>) -> &'a Conduct {
        self.tuning.conduct(&group.faction().name)
    }

    pub(crate) fn may_task(&self, group: GroupId) -> bool {
        self.world.may_task(&Controller::stock(Stock::NAME), group).is_ok()
    }

    /// Rolls for one purpose and subject in this tick, so that none needs saving.
    pub(crate) fn rolls(&self, purpose: &str, subject: u64) -> Chance {
        self.chance.purpose(purpose).subject(subject).subject(self.now.as_micros())
    }
}

/// What can be written in a tick.
pub(crate) struct Desk<'a> {
    pub(crate) memory: &'a mut Memory,
    pub(crate) commands: &'a mut Commands,
    pub(crate) now: WorldTime,
}

impl Desk<'_> {
    /// Gives a group an errand, to be thought about again after a while, and leaves its orders.
    pub(crate) fn note(&mut self, group: Group<'_>, errand: Errand, review: Span) {
        let (since, turn) = (self.now, self.now + review);
        self.memory.assign(group.id(), Assignment { errand, side: group.side(), since, turn });
    }

    /// Gives a group an errand, and the order that carries it out.
    pub(crate) fn send(&mut self, group: Group<'_>, errand: Errand, order: Order) {
        self.commands.push(Command::replace_orders(group.id(), order));
        self.note(group, errand, PATIENCE);
    }

    /// Gives a group an errand that it does where it stands.
    pub(crate) fn halt(&mut self, group: Group<'_>, errand: Errand, review: Span) {
        self.commands.push(Command::clear_orders(group.id()));
        self.note(group, errand, review);
    }
}
