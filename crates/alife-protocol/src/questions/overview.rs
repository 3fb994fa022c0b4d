//! Answers about the whole world.

use std::collections::BTreeMap;

use alife_runtime::world::Sides;
use alife_runtime::{
    Chance, Counters, Explanation, FightId, GroupId, HostTime, Place, Runtime, Span, Totals,
    VirtualFight, WorldTime,
};

use super::answer;

answer! {
    /// The clocks, and how many there are and have been.
    Summary {
        /// The seed, as text since a double cannot hold every one.
        seed: String,
        /// The world's time.
        time: WorldTime,
        /// The host's.
        host_time: HostTime,
        /// The time on the calendar since the midnight before the start.
        calendar: Span,
        /// The time of day.
        time_of_day: Span,
        /// Whether it is between dusk and dawn.
        is_night: bool,
        /// The world time that a skip has yet to run.
        time_owed: Span,
        /// How many groups there are.
        groups: u64,
        /// How many of them are real.
        real_groups: u64,
        /// How many members are alive.
        members: u64,
        /// How many have ever been created, which is those alive, dead and removed together.
        members_created: u64,
        /// How many have been killed.
        members_dead: u64,
        /// How many have left the world without dying.
        members_removed: u64,
        /// How much has happened.
        totals: Totals,
    }
}

impl Summary {
    pub(super) fn of(runtime: &Runtime) -> Self {
        let world = runtime.world();
        let (census, ledger) = (world.census(Sides::ALL), world.ledger());
        Self {
            seed: runtime.seed().to_string(),
            time: world.now(),
            host_time: runtime.host_time(),
            calendar: world.calendar(),
            time_of_day: world.time_of_day(),
            is_night: world.is_night(),
            time_owed: runtime.time_owed(),
            groups: census.groups,
            real_groups: runtime.real_groups().len() as u64,
            members: census.members,
            members_created: ledger.created(),
            members_dead: ledger.dead(),
            members_removed: ledger.removed(),
            totals: runtime.totals(),
        }
    }
}

answer! {
    /// Work done and work waiting.
    AllCounters {
        /// The runtime's.
        runtime: Counters,
        /// The behaviours', each as `name.counter`.
        behaviours: BTreeMap<String, u64>,
    }
}

impl AllCounters {
    pub(super) fn of(runtime: &Runtime) -> Self {
        Self { runtime: runtime.counters(), behaviours: runtime.behaviour_counters().collect() }
    }
}

answer! {
    /// A section of the host's own in a save.
    Attachment {
        /// The version that the host gave it.
        version: u32,
        /// Its bytes.
        data: Vec<u8>,
    }
}

impl Attachment {
    pub(super) fn named(runtime: &Runtime, name: &str) -> Option<Self> {
        runtime.attachment(name).map(|(version, data)| Self { version, data: data.to_vec() })
    }
}

answer! {
    /// A virtual fight.
    FightInfo {
        /// Its id.
        id: FightId,
        /// Where it began.
        at: Place,
        /// When.
        started: WorldTime,
        /// The groups that are in it.
        groups: Vec<GroupId>,
        /// How many fired in its last round.
        firing: u32,
    }
}

impl FightInfo {
    pub(super) fn of(fight: &VirtualFight) -> Self {
        Self {
            id: fight.id(),
            at: fight.place(),
            started: fight.started(),
            groups: fight.groups().collect(),
            firing: fight.firing(),
        }
    }
}

answer! {
    /// Why a group is where it is, and in the state that it is in.
    GroupExplanation {
        /// In a few lines for people, with places in the map's metres.
        text: String,
        /// As data.
        facts: Explanation,
    }
}

impl From<Explanation> for GroupExplanation {
    fn from(facts: Explanation) -> Self {
        Self { text: facts.to_string(), facts }
    }
}

pub(super) fn roll(runtime: &Runtime, purpose: &str, subject: u64) -> f64 {
    let chance = Chance::new(runtime.seed()).purpose("script").purpose(purpose);
    chance.subject(subject).subject(runtime.world().now().as_micros()).fraction()
}
