//! Why the world refuses things.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::settings::SettingError;
use alife_core::{GroupId, MapId, MemberId, Place, VehicleId};

use crate::entity::{Entity, JobId, OrderId};

/// Why the world refused something. A refusal changes nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Error {
    /// The id is of something that is gone, or never was.
    #[error("there is no {0}")]
    Unknown(Entity),
    /// No side, template, class or the like has that name.
    #[error("there is no {what} `{name}`")]
    #[non_exhaustive]
    UnknownName { what: &'static str, name: String },
    /// The world has no such map.
    #[error("there is no map {0}")]
    UnknownMap(MapId),
    /// The group has no such order.
    #[error("group {group} has no order {order}")]
    #[non_exhaustive]
    UnknownOrder { group: GroupId, order: OrderId },
    /// A name or key is in use.
    #[error("there is already a {what} `{name}`")]
    #[non_exhaustive]
    NameTaken { what: &'static str, name: String },
    /// A position is NaN, infinite or far off its map.
    #[error("{0} is not on the map")]
    OffMap(Place),
    /// A value makes no sense.
    #[error("{what} {cause}")]
    #[non_exhaustive]
    Invalid { what: String, cause: &'static str },
    /// A stated limit would be passed.
    #[error("there can be at most {limit} {what}")]
    #[non_exhaustive]
    TooMany { what: &'static str, limit: u64 },
    /// Another controller holds the group.
    #[error("group {group} is leased to `{controller}`")]
    #[non_exhaustive]
    Leased { group: GroupId, controller: String },
    /// Stock behaviour tried to override the host.
    #[error("group {0} has orders from the host")]
    HostOrders(GroupId),
    /// Only the host can move what is real.
    #[error("{0} is real, so the host moves it")]
    Real(Entity),
    /// Two things are too far apart to be joined at once.
    #[error("{one} and {other} are too far apart")]
    #[non_exhaustive]
    TooFar { one: Entity, other: Entity },
    /// The vehicle is locked, or is a drone, whose crew stays aboard.
    #[error("vehicle {0} is locked")]
    Locked(VehicleId),
    /// The vehicle has no room.
    #[error("vehicle {0} has too few free seats")]
    NoSeat(VehicleId),
    /// The vehicle is in enemy hands.
    #[error("vehicle {0} is driven by an enemy")]
    EnemyVehicle(VehicleId),
    /// A group cannot drive land, water and air vehicles together.
    #[error("vehicle {0} cannot travel with the group's other vehicles")]
    MixedVehicles(VehicleId),
    /// An essential member can only be deleted outright.
    #[error("member {0} is essential")]
    Essential(MemberId),
    /// The holder has less than was asked for.
    #[error("{holder} has {held} of `{good}`, not {wanted}")]
    #[non_exhaustive]
    TooFewGoods { holder: Entity, good: String, held: u64, wanted: u64 },
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A save uses names that the world no longer defines.
    #[error("the save uses what is no longer defined: {}", .0.join(", "))]
    MissingContent(Vec<String>),
    /// A save, or the world under audit, breaks an invariant.
    #[error("the world is inconsistent: {0}")]
    Inconsistent(String),
    /// The job has ended, or never was.
    #[error("there is no job {0}")]
    UnknownJob(JobId),
    /// The job is another controller's to answer or to end.
    #[error("job {job} belongs to `{controller}`")]
    #[non_exhaustive]
    JobTaken { job: JobId, controller: String },
}

impl Error {
    /// An [`Invalid`](Self::Invalid) error, which reads as `what` followed by `cause`.
    ///
    /// ```
    /// let error = alife_world::Error::invalid("a radius", "must be finite");
    /// assert_eq!(error.to_string(), "a radius must be finite");
    /// ```
    pub fn invalid(what: impl Into<String>, cause: &'static str) -> Self {
        Self::Invalid { what: what.into(), cause }
    }

    /// An [`UnknownName`](Self::UnknownName) error. `what` is the kind of thing, such as
    /// `template`.
    pub fn unknown_name(what: &'static str, name: impl Into<String>) -> Self {
        Self::UnknownName { what, name: name.into() }
    }
}

/// Refuses NaN and whatever else lies outside 0 to 1.
pub(crate) fn check_share(what: &str, share: f64) -> Result<(), Error> {
    let sound = (0.0..=1.0).contains(&share);
    sound.then_some(()).ok_or_else(|| Error::invalid(what, "must be from 0 to 1"))
}

/// Refuses NaN, negative lengths and those longer than any map.
pub(crate) fn check_metres(what: &str, metres: f64) -> Result<(), Error> {
    let sound = (0.0..=1e7).contains(&metres);
    sound.then_some(()).ok_or_else(|| Error::invalid(what, "must be from 0 to 10,000,000 m"))
}
