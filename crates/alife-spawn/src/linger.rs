//! Why a set that nothing claims stays real.

use core::fmt;

use alife_core::{HostTime, Place, Span};
use serde::{Deserialize, Serialize};

use crate::{SetFacts, SetId, Spawner, World};

/// What keeps an unclaimed set real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Hold {
    /// A player is aboard.
    PlayerAboard,
    /// Its leader is in the air.
    Airborne,
    /// The host holds a member active.
    Active,
    /// It has not been real for the minimum time.
    Minimum,
    /// A plane or an activator that claimed it may be back.
    RecentClaim,
    /// A player got out of its vehicle.
    PlayerGotOut,
    /// A player died near it.
    PlayerDied,
    /// It is still fighting near a player's death.
    StillFighting,
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PlayerAboard => "a player is aboard",
            Self::Airborne => "its leader is airborne",
            Self::Active => "the host holds a member active",
            Self::Minimum => "it has only just spawned",
            Self::RecentClaim => "what claimed it may be back",
            Self::PlayerGotOut => "a player got out of it",
            Self::PlayerDied => "a player died near it",
            Self::StillFighting => "it is still fighting near a player's death",
        })
    }
}

/// Where a player died.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Death {
    pub(crate) place: Place,
    pub(crate) until: HostTime,
}

/// One set's timers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Linger {
    pub(crate) minimum_until: HostTime,
    /// Given to a set that got its bodies without queueing, so that every observer can scan it.
    pub(crate) adopted_until: HostTime,
    pub(crate) claim_until: HostTime,
    /// The end of its stay near a death, extensions included.
    pub(crate) death_until: Option<HostTime>,
    pub(crate) extensions: u32,
    /// What held it at its last review, and until when.
    pub(crate) hold: Option<(Hold, HostTime)>,
}

impl Linger {
    /// Takes on the timers of a set that bodies came from.
    pub(crate) fn inherit(&mut self, from: &Self) {
        self.minimum_until = self.minimum_until.max(from.minimum_until);
        self.claim_until = self.claim_until.max(from.claim_until);
        self.death_until = self.death_until.max(from.death_until);
        self.extensions = self.extensions.max(from.extensions);
    }

    /// A claim ends the stay near a death; what is left of the grace is found again on release.
    pub(crate) fn interrupt(&mut self) {
        (self.death_until, self.extensions, self.hold) = (None, 0, None);
    }
}

impl Spawner {
    pub(crate) fn linger_after_claim(&mut self, slot: usize, span: Span) {
        let set = &mut self.sets[slot];
        if set.owned {
            set.linger.claim_until = set.linger.claim_until.max(self.now + span);
        }
    }

    /// A hold with no end in sight, which eviction respects too.
    pub(crate) fn firm_hold(&self, set: SetId, facts: &SetFacts) -> Option<Hold> {
        if self.has_player_aboard(set) {
            Some(Hold::PlayerAboard)
        } else if facts.airborne {
            Some(Hold::Airborne)
        } else {
            facts.active.then_some(Hold::Active)
        }
    }

    /// Works out what keeps an unclaimed set, and says when to look again; `None` if nothing does.
    pub(crate) fn linger(&mut self, slot: usize, world: &dyn World) -> Option<HostTime> {
        let Some(facts) = world.set(self.sets[slot].id) else {
            self.changed(self.sets[slot].id);
            return None;
        };
        self.mourn(slot, &facts, world);
        let set = &self.sets[slot];
        let timers = &set.linger;
        let borrowed = self.bodies_of(set).map(|(_, body)| body.borrowed_until).max();
        let death = if timers.extensions > 0 { Hold::StillFighting } else { Hold::PlayerDied };
        let timed = [
            (Hold::Minimum, timers.minimum_until),
            (Hold::Minimum, timers.adopted_until),
            (Hold::RecentClaim, timers.claim_until),
            (Hold::PlayerGotOut, borrowed.unwrap_or_default()),
            (death, timers.death_until.unwrap_or_default()),
        ];
        let running = timed.into_iter().filter(|(_, until)| *until > self.now);
        let firm = self.firm_hold(set.id, &facts).map(|hold| (hold, HostTime::NEVER));
        let hold = firm.or(running.clone().max_by_key(|(_, until)| *until));
        let poll = firm.map(|_| self.now + self.settings.scan_interval);
        let look_again = running.map(|(_, until)| until).chain(poll).min();
        self.sets[slot].linger.hold = hold;
        look_again
    }

    /// Starts, extends or ends a set's stay near a player's death.
    fn mourn(&mut self, slot: usize, facts: &SetFacts, world: &dyn World) {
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
