//! How many groups it takes to win, by the forecast of the fight.

use alloc::vec::Vec;

use alife_world::knowledge::Contact;
use alife_world::{GroupId, Point, SiteId, Span};

use super::draft::{Candidate, first_with, strength_of};
use super::{GROUP_WORK, Turn};

/// The chance of winning that it wants, against an enemy made stronger by its margin.
const ODDS: f64 = 0.7;
/// An attack is planned against so many times the believed defence, and the second as many again
/// if nobody has looked of late.
const MARGIN: f64 = 1.5;
const MARGIN_IF_UNSEEN: f64 = 1.3;
/// What each recent failure at a site adds to the margin there.
const MARGIN_AFTER_FAILURE: f64 = 0.4;
/// A look into a site is recent for this long.
pub(super) const RECENT_LOOK: Span = Span::from_mins(45);
/// After so long with no attack it starts to accept worse odds. That grows by so much an hour, up to a limit.
const PATIENCE: Span = Span::from_hours(2);
const IMPATIENCE_AN_HOUR: f64 = 0.2;
const MOST_IMPATIENCE: f64 = 2.5;
/// A forecast is made against at most so many groups, and two more for each squad of their strength.
const MOST_ENEMIES: usize = 512;

impl Turn<'_> {
    /// How much bolder it has grown for want of an attack, from 1 up. It ends a stalemate.
    pub(super) fn impatience(&self) -> f64 {
        let overdue = (self.now - self.memory.durable.last_attack) - PATIENCE;
        (1.0 + IMPATIENCE_AN_HOUR * overdue.as_secs_f64() / 3600.0).min(MOST_IMPATIENCE)
    }

    pub(super) fn has_recent_look(&self, site: SiteId) -> bool {
        self.belief(site).looked.is_some_and(|looked| self.now - looked <= RECENT_LOOK)
    }

    /// The defence that an attack on a site is planned to beat: what is believed, and a margin.
    pub(super) fn defence_with_margin(&self, site: SiteId) -> f64 {
        let doubt = if self.has_recent_look(site) { 1.0 } else { MARGIN_IF_UNSEEN };
        let failures = 1.0 + MARGIN_AFTER_FAILURE * self.belief(site).failures(self.now);
        let margin = MARGIN * doubt * failures / (self.settings.boldness * self.impatience());
        self.defence_of(site) * margin
    }

    /// Defenders of so much strength, dug in at a site. They are like those that were seen there.
    fn defenders(&self, site: SiteId, strength: f64) -> Vec<Contact> {
        let Some(state) = self.site(site) else { return Vec::new() };
        let supposed = [Contact::supposed(self.side, site.into(), state.owner, state.place)];
        let seen = if state.defenders.is_empty() { &supposed[..] } else { &state.defenders[..] };
        let (mut defenders, mut missing) = (Vec::new(), strength);
        for contact in seen.iter().cycle().take(MOST_ENEMIES + 2 * strength as usize) {
            if missing < contact.power() / 2.0 && !defenders.is_empty() {
                break;
            }
            missing -= contact.power();
            let mut contact = contact.clone();
            (contact.place, contact.velocity) = (state.place, Point::default());
            defenders.push(contact);
        }
        defenders
    }

    /// The chance that some groups beat some enemies. Without a forecast it goes by their strengths.
    pub(super) fn chance_against(&self, ours: &[Candidate<'_>], theirs: &[&Contact]) -> f64 {
        // The first group gives the forecast its ground, and the last to come has none to give.
        let groups: Vec<GroupId> = ours.iter().rev().map(|it| it.group.id()).collect();
        self.spend(GROUP_WORK * (ours.len() + theirs.len()) as u64);
        self.known.forecast(&groups, theirs).map_or_else(
            || {
                f64::from(
                    strength_of(ours) >= 2.0 * theirs.iter().map(|it| it.power()).sum::<f64>(),
                )
            },
            |forecast| forecast.win,
        )
    }

    /// How many of the first candidates it takes to beat so strong a defence of a site, if all can.
    pub(super) fn needed_to_take(
        &self,
        site: SiteId,
        defence: f64,
        ours: &[Candidate<'_>],
    ) -> Option<usize> {
        let defenders = self.defenders(site, defence);
        self.needed_to_beat(&defenders.iter().collect::<Vec<_>>(), defence, ours)
    }

    /// The same against any enemies. It never counts on winning with less strength than theirs.
    pub(super) fn needed_to_beat(
        &self,
        theirs: &[&Contact],
        strength: f64,
        ours: &[Candidate<'_>],
    ) -> Option<usize> {
        if ours.is_empty() || strength_of(ours) < strength {
            return None;
        }
        if strength < 0.25 {
            return Some(1);
        }
        let wins = |count: usize| self.chance_against(&ours[..count], theirs) >= ODDS;
        let (mut least, mut most) = (first_with(ours, strength).len(), ours.len());
        if !wins(most) {
            return None;
        }
        while least < most {
            let middle = least.midpoint(most);
            if wins(middle) { most = middle } else { least = middle + 1 }
        }
        Some(most)
    }
}
