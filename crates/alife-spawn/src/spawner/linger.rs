//! Deciding how long a set stays real once nothing claims it.

use alife_core::{HostTime, Span};

use super::Spawner;
use crate::linger::Death;
use crate::{Hold, SetFacts, SetId, World};

impl Spawner {
    pub(super) fn linger_after_claim(&mut self, slot: usize, span: Span) {
        let set = &mut self.sets[slot];
        if set.owned {
            set.linger.claim_until = set.linger.claim_until.max(self.now + span);
        }
    }

    /// A hold with no end in sight, which eviction respects too.
    pub(super) fn indefinite_hold(&self, set: SetId, facts: &SetFacts) -> Option<Hold> {
        if self.has_player_aboard(set) {
            Some(Hold::PlayerAboard)
        } else if facts.airborne {
            Some(Hold::Airborne)
        } else {
            facts.active.then_some(Hold::Active)
        }
    }

    /// Works out what keeps an unclaimed set, and says when to look again; `None` if nothing does.
    pub(super) fn linger(&mut self, slot: usize, world: &dyn World) -> Option<HostTime> {
        let Some(facts) = world.set(self.sets[slot].id) else {
            self.changed(self.sets[slot].id);
            return None;
        };
        self.update_death_linger(slot, &facts, world);
        let set = &self.sets[slot];
        let timers = &set.linger;
        let borrowed = self.bodies_of(set).map(|(_, body)| body.exit_grace_until).max();
        let death = if timers.extensions > 0 { Hold::StillFighting } else { Hold::PlayerDied };
        let timed = [
            (Hold::Minimum, timers.minimum_until),
            (Hold::Minimum, timers.adopted_until),
            (Hold::RecentClaim, timers.claim_until),
            (Hold::PlayerGotOut, borrowed.unwrap_or_default()),
            (death, timers.death_until.unwrap_or_default()),
        ];
        let running = timed.into_iter().filter(|(_, until)| *until > self.now);
        let firm = self.indefinite_hold(set.id, &facts).map(|hold| (hold, HostTime::NEVER));
        let hold = firm.or(running.clone().max_by_key(|(_, until)| *until));
        let poll = firm.map(|_| self.now + self.settings.scan_interval);
        let look_again = running.map(|(_, until)| until).chain(poll).min();
        self.sets[slot].linger.hold = hold;
        look_again
    }

    /// Starts, extends or ends a set's stay near a player's death.
    fn update_death_linger(&mut self, slot: usize, facts: &SetFacts, world: &dyn World) {
        let (settings, now) = (&self.settings.linger, self.now);
        let near = |death: &&Death| {
            death.until > now && world.distance(death.place, facts.place) <= settings.death_radius
        };
        let latest = self.deaths.iter().filter(near).map(|death| death.until).max();
        let set = &mut self.sets[slot];
        let timers = &mut set.linger;
        if latest > timers.death_until {
            (timers.death_until, timers.extensions) = (latest, 0);
        } else if timers.death_until.is_some_and(|until| until <= now) {
            let extends = timers.extensions < settings.max_extensions
                && settings.extension > Span::ZERO
                && facts.alert
                && world.has_enemy_within(set.id, settings.death_radius);
            timers.death_until = extends.then(|| now + settings.extension);
            timers.extensions = if extends { timers.extensions + 1 } else { 0 };
        }
    }
}
