//! What a failed check says.

use alife_runtime::{
    Body, Entity, GroupId, Incarnation, MemberId, ObserverId, Place, Runtime, WorldTime,
};

/// A broken promise: what, to whom, and when.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("at {:.3} s of world time, {breach}", time.as_secs_f64())]
#[non_exhaustive]
pub struct Violation {
    /// When it was found.
    pub time: WorldTime,
    /// What is wrong.
    pub breach: Breach,
}

/// What is wrong.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line and message explain its fields")]
pub enum Breach {
    /// The world failed its own audit.
    #[error(transparent)]
    World(alife_runtime::world::Error),
    /// The ledger disagrees with the count from events.
    #[error("the ledger has {ledger} members {what}, but the events tell of {counted}")]
    #[non_exhaustive]
    Miscounted { what: &'static str, ledger: u64, counted: u64 },
    /// A member left the world with no event.
    #[error("member {0} is gone, though it neither died nor was removed")]
    Lost(MemberId),
    /// A member entered the world with no event.
    #[error("member {0} is in the world, though nothing created it")]
    Conjured(MemberId),
    /// Something that was gone lived, died or spawned again.
    #[error("{0} was gone, and came back")]
    Raised(Body),
    /// The host has a body that does not count, and is not being asked to remove it.
    #[error("the host has a stray or second body of {0}, incarnation {1}")]
    Duplicate(Body, Incarnation),
    /// The runtime counts on a body that the host lacks.
    #[error("{0} counts as real, but the host has no incarnation {1}")]
    Missing(Body, Incarnation),
    /// The host has a body that counts, and the world runs its group as data too.
    #[error("{0} stands in the host while it is virtual")]
    TwoOwners(Body),
    /// Admission passed a cap. The main pool's name is empty.
    #[error("admission took pool `{pool}` to {used} {unit}, past its cap of {cap}")]
    #[non_exhaustive]
    OverCap { pool: String, unit: &'static str, used: u32, cap: u32 },
    /// The hordes or the outbreak passed a cap of their own.
    #[error("there are now {count} {what}, past the cap of {cap}")]
    #[non_exhaustive]
    TooMany { what: &'static str, count: u64, cap: u32 },
    /// A horde or the outbreak counts a member who is gone.
    #[error("member {0} is gone, but still counts as one of a horde or of the risen")]
    SlotLeaked(MemberId),
    /// A horde let go of a member, and did not remove it.
    #[error("member {0} is no longer one of its horde, but is still in the world")]
    LeftBehind(MemberId),
    /// Some real groups hold no slot.
    #[error("{real} groups are real, but only {slots} hold a slot")]
    #[non_exhaustive]
    Unadmitted { real: u64, slots: u64 },
    /// A real group moved with no report.
    #[error("real group {group} moved off screen, from {from} to {to}")]
    #[non_exhaustive]
    MovedWhileReal { group: GroupId, from: Place, to: Place },
    /// A real body was hurt with no report.
    #[error("{0} was hurt off screen while it was real")]
    HurtWhileReal(Entity),
    /// A shell or a bomb fell by a real group, and the host had no request for it.
    #[error("a shot landed at {at}, by real group {group}, and the host was not told")]
    #[non_exhaustive]
    ImpactUntold { group: GroupId, at: Place },
    /// A phase of a commander's operation has gone on past its deadline.
    #[error("operation {operation} of commander `{commander}` is past the deadline of its phase")]
    #[non_exhaustive]
    PhaseOverdue { commander: String, operation: u64 },
    /// Wildlife gave a real group young, or killed some of it.
    #[error("wildlife announced `{event}` for group {group}, which is real")]
    #[non_exhaustive]
    RealHerdChanged { group: GroupId, event: String },
    /// Wildlife announced more births than the world had.
    #[error("{count} of the young that were announced for group {group} never joined it")]
    #[non_exhaustive]
    BirthsMissing { group: GroupId, count: u32 },
    /// The people of all sites, with those who were drawn out, are more or fewer for no reason.
    #[error("the people of all sites, those who were drawn out included, changed by {by}")]
    #[non_exhaustive]
    PopulationChanged { by: i64 },
    /// Trade announced a sale whose goods did not change hands.
    #[error("a sale of {count} `{good}` was announced for group {group}, and not handed over")]
    #[non_exhaustive]
    SaleNotHandedOver { group: GroupId, good: String, count: u64 },
    /// A spawn was asked for inside a guard's distance.
    #[error("{body} was to appear {distance:.1} m from observer {observer}, inside {guard} m")]
    #[non_exhaustive]
    GuardBroken { body: Body, observer: ObserverId, distance: f64, guard: f64 },
    /// A spawn was asked for that the terrain shows to an observer, or that the host was to be
    /// asked about and was not.
    #[error("{body} was to appear in the sight of observer {observer}")]
    #[non_exhaustive]
    InSight { body: Body, observer: ObserverId },
    /// A route takes a land mover through water too deep for it.
    #[error("the route of group {group} ({mode}) runs through water at {at}")]
    #[non_exhaustive]
    InTheSea { group: GroupId, mode: String, at: Place },
    /// A route takes a boat over land.
    #[error("the route of group {group} takes a boat over land at {at}")]
    #[non_exhaustive]
    Aground { group: GroupId, at: Place },
    /// A route leads through a block.
    #[error("the route of group {group} crosses closed ground between {from} and {to}")]
    #[non_exhaustive]
    ThroughBlock { group: GroupId, from: Place, to: Place },
    /// A spawn was asked for on another body's spot.
    #[error("{body} was to appear on the spot of {other}, at {at}")]
    #[non_exhaustive]
    SharedSpot { body: Body, other: Body, at: Place },
    /// A spawn was asked for in water, in a block, or for a boat on land.
    #[error("{body} was to appear at {at}, where it cannot stand")]
    #[non_exhaustive]
    BadSpot { body: Body, at: Place },
    /// A virtual group has been left on such ground.
    #[error("group {group} rests at {at}, where it cannot stand")]
    #[non_exhaustive]
    Misplaced { group: GroupId, at: Place },
    /// The ends of fights reported deaths of this side's that no event told of.
    #[error("fights report more of `{0}` dead than there were")]
    LossesInvented(String),
    /// A group is held, and is in no fight and faces no real enemy.
    #[error("group {0} is held, though it is in no fight and faces no real enemy")]
    HeldByNothing(GroupId),
    /// A replay did not reach the hash that was recorded.
    #[error("the replay has hash {found:016x} where the recording has {recorded:016x}")]
    #[non_exhaustive]
    ReplayDiffers { recorded: u64, found: u64 },
    /// A twin's save is not the original's.
    #[error("the twin that reloads differs in section `{section}`, from byte {offset}")]
    #[non_exhaustive]
    TwinDiffers { section: String, offset: usize },
    /// A twin gave another request or reply.
    #[error("the twin that reloads gave {twin} where the original gave {steady}")]
    #[non_exhaustive]
    ReplyDiffers { steady: String, twin: String },
    /// A runtime would not resume from its own save.
    #[error("a save would not resume: {0}")]
    NoResume(String),
    /// Work was still waiting long after the faults had stopped and the players had left.
    #[error("{0}, long after all went quiet")]
    Undrained(String),
    /// A group fails one order after another in the same way, and gets nowhere.
    #[error("group {group} has failed {times} orders in a row as {failure}, all at {at}")]
    #[non_exhaustive]
    KeepsFailing { group: GroupId, failure: alife_runtime::world::Failure, times: usize, at: Place },
}

impl Breach {
    pub(crate) fn now(self, runtime: &Runtime) -> Violation {
        Violation { time: runtime.world().now(), breach: self }
    }
}
