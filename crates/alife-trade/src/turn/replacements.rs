//! New caravans in the place of those that were lost.

use alife_world::{Ban, Command, NewGroup, Source};

use super::Turn;
use crate::memory::Books;
use crate::trade::Trade;

/// No caravan sets out from a market that has a known enemy within so many metres, unless a zone
/// bans fighting there.
const CLEARANCE: f64 = 600.0;

impl Turn<'_> {
    pub(super) fn replace_lost_caravans(&mut self) {
        let mut losses = core::mem::take(&mut self.memory.losses);
        self.memory.working.next_replacement = None;
        let Some(wait) = self.settings.replace_after else { return };
        losses.retain(|loss| loss.books.last_market.is_some_and(|site| self.world.contains(site)));
        losses.retain(|loss| {
            let group = self.replacement(&loss.books).filter(|_| loss.time + wait <= self.now);
            group.map(|group| self.commands.push(Command::add_group(group))).is_none()
        });
        // One whose market is not safe waits for the next hour.
        let times = losses.iter().map(|loss| loss.time + wait);
        self.memory.working.next_replacement = times.filter(|time| *time > self.now).min();
        self.memory.losses = losses;
    }

    /// A group like one that was lost, at its last market, unless that is not safe.
    fn replacement(&self, books: &Books) -> Option<NewGroup> {
        let market = self.world.site(books.last_market?)?;
        let faction = self.world.factions().iter().find(|it| it.name == books.faction)?;
        let side = self.world.side_named(&faction.side).ok()?;
        let known = self.view.side(side);
        let is_clear = self.world.forbids(Ban::Fighting, side, market.place())
            || known.contacts_near(market.place(), market.radius() + CLEARANCE).is_empty();
        let is_safe = is_clear && !market.owner().is_some_and(|it| known.enemies().contains(it));
        let mode = self.world.template_mode(&books.template).ok()?;
        let reach = market.radius() + self.world.settings().reach;
        let at = self.view.senses.standing_near(mode, market.place(), reach).filter(|_| is_safe)?;
        let group = NewGroup::new(&books.template, &books.faction, at);
        Some(group.role(Trade::ROLE).source(Source::Replacement))
    }
}
