//! The kinds of event that have fields of `AlifeEvent` chosen for them. Every other kind is generated.

/// What happened. Ignore a kind that you do not know. `alife_data.h` has more kinds, which set whichever
/// of `group`, `side` and `pose` they have, a site as `subject`, and their own `kind` as `detail`.
pub type AlifeEventKind = u32;
/// A kind that has no number. `detail` names it, or is unknown if the runtime is newer than this library.
pub const ALIFE_EVENT_OTHER: AlifeEventKind = 0;
/// `group` was created, or split off from another.
pub const ALIFE_EVENT_GROUP_ADDED: AlifeEventKind = 1;
/// `group` of `side` lost its last member, to `other`. `detail` is destroyed, removed or merged.
pub const ALIFE_EVENT_GROUP_GONE: AlifeEventKind = 2;
/// Member `subject` joined `group` from outside the world. `detail` is why.
pub const ALIFE_EVENT_MEMBER_ADDED: AlifeEventKind = 3;
/// Member `subject` went from group `other` to `group`.
pub const ALIFE_EVENT_TRANSFERRED: AlifeEventKind = 4;
/// Member `subject` of `group` and `side` was killed by `other`. `detail` is its class.
pub const ALIFE_EVENT_KILLED: AlifeEventKind = 5;
/// Member `subject` left the world without dying. `detail` is why.
pub const ALIFE_EVENT_MEMBER_REMOVED: AlifeEventKind = 6;
/// Essential member `subject` fell to `other`, where another would have died.
pub const ALIFE_EVENT_DOWNED: AlifeEventKind = 7;
/// Member `subject` now leads `group`.
pub const ALIFE_EVENT_LEADER_CHANGED: AlifeEventKind = 8;
/// A command, or recovery, changed `subject`.
pub const ALIFE_EVENT_CHANGED: AlifeEventKind = 9;
/// Empty vehicle `subject` was created.
pub const ALIFE_EVENT_VEHICLE_ADDED: AlifeEventKind = 10;
/// Vehicle `subject` is gone, by `other`. `detail` is destroyed or removed.
pub const ALIFE_EVENT_VEHICLE_GONE: AlifeEventKind = 11;
/// Some of `group`, or else a player, got into or out of vehicle `subject`.
pub const ALIFE_EVENT_RESEATED: AlifeEventKind = 12;
/// `group` was riding, and is on foot.
pub const ALIFE_EVENT_SET_DOWN: AlifeEventKind = 13;
/// The tank of vehicle `subject` is empty.
pub const ALIFE_EVENT_OUT_OF_FUEL: AlifeEventKind = 14;
/// A command put `group` at `pose`.
pub const ALIFE_EVENT_TELEPORTED: AlifeEventKind = 15;
/// `group` came out of a gate at `pose`.
pub const ALIFE_EVENT_CROSSED: AlifeEventKind = 16;
/// `group` reached where order `number` led, or a point of its patrol.
pub const ALIFE_EVENT_ARRIVED: AlifeEventKind = 17;
/// Order `number` of `group` ended. `detail` is completed, closest, cancelled, or why it failed.
pub const ALIFE_EVENT_ORDER_ENDED: AlifeEventKind = 18;
/// `group` came as near as it can, and holds with order `number` unfinished.
pub const ALIFE_EVENT_STALLED: AlifeEventKind = 19;
/// The waypoints of real `group` changed.
pub const ALIFE_EVENT_REROUTED: AlifeEventKind = 20;
/// The nearest hostile of `group` is now group `other`, at `distance`.
pub const ALIFE_EVENT_MET: AlifeEventKind = 21;
/// The last hostile of `group` left its range.
pub const ALIFE_EVENT_PARTED: AlifeEventKind = 22;
/// Site `subject` passed to `side` from the side in `detail`. Either may be nobody.
pub const ALIFE_EVENT_CAPTURED: AlifeEventKind = 23;
/// The lease on `group` ran out.
pub const ALIFE_EVENT_LEASE_ENDED: AlifeEventKind = 24;
/// The host now owns `group`.
pub const ALIFE_EVENT_TAKEN: AlifeEventKind = 25;
/// The host has given `group` back.
pub const ALIFE_EVENT_RELEASED: AlifeEventKind = 26;
/// A fight, or a real enemy, began to hold `group`.
pub const ALIFE_EVENT_ENGAGED: AlifeEventKind = 27;
/// It let `group` go.
pub const ALIFE_EVENT_DISENGAGED: AlifeEventKind = 28;
/// `group` broke off to follow order `number`, which it was not given. `detail` is why: rout,
/// withdrawal, hunt, return or landing.
pub const ALIFE_EVENT_DIVERTED: AlifeEventKind = 29;
/// `other` caused the stimulus in `detail`, which carries for `distance`.
pub const ALIFE_EVENT_STIMULUS: AlifeEventKind = 30;
/// Some sides became hostile, or stopped being so.
pub const ALIFE_EVENT_RELATIONS_CHANGED: AlifeEventKind = 31;
/// A zone was added or removed.
pub const ALIFE_EVENT_ZONES_CHANGED: AlifeEventKind = 32;
/// The host confirmed the spawn of `subject`, at `distance` from the nearest observer, or 0.
pub const ALIFE_EVENT_SPAWNED: AlifeEventKind = 33;
/// The host confirmed the removal of `subject`, which lives on as data.
pub const ALIFE_EVENT_DESPAWNED: AlifeEventKind = 34;
/// An attempt to spawn `subject` came to nothing. `detail` is why.
pub const ALIFE_EVENT_SPAWN_FAILED: AlifeEventKind = 35;
/// The claim on `subject` with key `number` ended without being released. `detail` is why.
pub const ALIFE_EVENT_CLAIM_DROPPED: AlifeEventKind = 36;
/// Virtual fight `number` began between `group` and group `other`.
pub const ALIFE_EVENT_FIGHT_STARTED: AlifeEventKind = 37;
/// Virtual fight `number` is over. `side` is the first that holds the field, if any does.
pub const ALIFE_EVENT_FIGHT_ENDED: AlifeEventKind = 38;
/// A skip has run all the time that it owed.
pub const ALIFE_EVENT_SKIP_ENDED: AlifeEventKind = 39;
/// Horde `number` begins to form at the location in `detail`.
pub const ALIFE_EVENT_HORDE_STARTED: AlifeEventKind = 40;
/// Horde `number` has all its members, at the location in `detail`.
pub const ALIFE_EVENT_HORDE_FORMED: AlifeEventKind = 41;
/// Horde `number` is gone. `detail` is why.
pub const ALIFE_EVENT_HORDE_ENDED: AlifeEventKind = 42;
/// Tell every player that horde `number` has appeared, at the location in `detail` if any.
pub const ALIFE_EVENT_HORDE_APPEARED: AlifeEventKind = 43;
/// Tell every player that it is leaving.
pub const ALIFE_EVENT_HORDE_LEAVING: AlifeEventKind = 44;
/// Dead `other` has risen as member `subject` of `group`. Clear the corpse away.
pub const ALIFE_EVENT_ROSE: AlifeEventKind = 45;
/// Site `subject` has fallen to the outbreak. `detail` is depopulated, besieged or entered.
pub const ALIFE_EVENT_TOWN_FELL: AlifeEventKind = 46;
/// Supply cache `subject` is as `detail` says: hidden, found, emptied, marked or gone.
pub const ALIFE_EVENT_CACHE: AlifeEventKind = 47;
/// An attempt started no horde. `detail` is why.
pub const ALIFE_EVENT_HORDE_SKIPPED: AlifeEventKind = 48;
/// Forming horde `number` could not add a member. `detail` is why.
pub const ALIFE_EVENT_HORDE_HINDERED: AlifeEventKind = 49;
/// A command added site `subject`.
pub const ALIFE_EVENT_SITE_ADDED: AlifeEventKind = 50;
/// Site `subject` was removed.
pub const ALIFE_EVENT_SITE_REMOVED: AlifeEventKind = 51;
/// The last goods of site `subject` were taken.
pub const ALIFE_EVENT_SITE_EMPTIED: AlifeEventKind = 52;
/// Corpse or wreck `subject` has no goods any more. `detail` is taken or expired, and `number` how
/// many expired.
pub const ALIFE_EVENT_LOOT_GONE: AlifeEventKind = 53;
