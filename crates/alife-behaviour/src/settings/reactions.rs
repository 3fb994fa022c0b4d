//! The settings of what groups do about what they notice.

use alife_world::Span;

use crate::role::{Role, Roles};

alife_core::settings! {
    /// What a group does about what it sees when it arrives somewhere, or a player moves nearby.
    pub struct Look {
        /// Whether groups look around.
        enabled: bool = true;
        /// How far away a site, or an enemy that their side has in sight, concerns them.
        range: f64 = 800.0, unit("m"), range(0, 20_000);
        /// The roles that avoid a stronger enemy.
        avoid: Roles = Roles::of(&[Role::Roam, Role::Scavenge, Role::Hunt]);
        /// The chance of winning below which an enemy is stronger.
        avoid_odds: f64 = 0.35, range(0, 1);
        /// The roles that attack a weaker enemy, or a hostile player.
        attack: Roles = Roles::of(&[Role::Advance, Role::Roam, Role::Hunt]);
        /// The chance of winning above which an enemy is weaker.
        attack_odds: f64 = 0.65, range(0, 1);
        /// How long they chase it.
        chase: Span = Span::from_mins(15), unit("world time"), range(1, 86_400);
        /// The roles that go to a site of their side when short of ammunition, fuel or water.
        resupply: Roles = Roles::of(Role::ALL);
        /// The roles that loot a stranger's unguarded site, and fill one of their own.
        loot: Roles = Roles::of(&[Role::Roam, Role::Scavenge]);
        /// The roles that take an unguarded site.
        take: Roles = Roles::of(&[Role::Roam, Role::Hunt]);
    }
}

alife_core::settings! {
    /// Who answers when something happens. The nearest that are free go.
    pub struct Call {
        /// Whether anyone answers.
        enabled: bool = true;
        /// The roles that answer.
        roles: Roles = Roles::of(&[Role::Roam, Role::Hunt]);
        /// From how far.
        range: f64 = 1500.0, unit("m"), range(0, 20_000);
        /// How many groups.
        groups: u32 = 1, range(1, 32);
        /// How long they chase someone, or stay at a place.
        time: Span = Span::from_mins(2), unit("world time"), range(1, 86_400);
    }
}

impl Call {
    pub(crate) fn new(roles: &[Role], range: f64, groups: u32, minutes: u64) -> Self {
        Self {
            enabled: true,
            roles: Roles::of(roles),
            range,
            groups,
            time: Span::from_mins(minutes),
        }
    }
}

alife_core::settings! {
    /// What is left of a group after a fight.
    pub struct Regroup {
        /// Whether a broken group falls back to a site of its side, and a remnant joins another group.
        enabled: bool = true;
        /// How far it goes to do either.
        range: f64 = 3000.0, unit("m"), range(0, 20_000);
        /// How long a broken group rests.
        rest: Span = Span::from_mins(5), unit("world time"), range(1, 604_800);
        /// The share of its template's members at which a group is a remnant.
        remnant: f64 = 0.5, unit("×"), range(0, 0.99);
    }
}
