//! The ABI's version, and how a call went.

use std::ffi::c_char;
use std::fmt::Display;

use alife_runtime::{Error, Span, horde, navigation, spawn, world};

/// Raised whenever functions, fields or constants are added. Nothing is ever changed or removed.
pub const ALIFE_ABI_VERSION: u32 = 2;

/// Zero for false, and anything else for true.
pub type AlifeBool = u32;

/// How a call went. One that fails changes nothing, but a batch goes on past an item that fails.
pub type AlifeStatus = u32;
/// It was done.
pub const ALIFE_STATUS_OK: AlifeStatus = 0;
/// A pointer that is needed is null.
pub const ALIFE_STATUS_NULL: AlifeStatus = 1;
/// A struct's `size` is not set, or the struct uses fields that this library is too old for.
pub const ALIFE_STATUS_BAD_SIZE: AlifeStatus = 2;
/// The buffer is too short. The count or length says how much is needed.
pub const ALIFE_STATUS_SHORT_BUFFER: AlifeStatus = 3;
/// The id, ticket or incarnation is of something that is gone, or never was.
pub const ALIFE_STATUS_STALE: AlifeStatus = 4;
/// A value, a name or some text makes no sense.
pub const ALIFE_STATUS_INVALID: AlifeStatus = 5;
/// The world's present state forbids it: a lease, a full vehicle, a limit.
pub const ALIFE_STATUS_REFUSED: AlifeStatus = 6;
/// The save is damaged, too new, or of another world.
pub const ALIFE_STATUS_BAD_SAVE: AlifeStatus = 7;
/// The library has a bug. The handle refuses everything from now on, and can only be destroyed.
pub const ALIFE_STATUS_PANIC: AlifeStatus = 8;

/// The library's `ALIFE_ABI_VERSION`. It serves any header whose version is no higher.
#[unsafe(no_mangle)]
pub extern "C" fn alife_abi_version() -> u32 {
    ALIFE_ABI_VERSION
}

/// A status in a few words, which last for ever. `alife_error` says more.
#[unsafe(no_mangle)]
pub extern "C" fn alife_status_text(status: AlifeStatus) -> *const c_char {
    let text = match status {
        ALIFE_STATUS_OK => c"done",
        ALIFE_STATUS_NULL => c"a pointer is null",
        ALIFE_STATUS_BAD_SIZE => c"a struct has the wrong size",
        ALIFE_STATUS_SHORT_BUFFER => c"the buffer is too short",
        ALIFE_STATUS_STALE => c"there is no such thing",
        ALIFE_STATUS_INVALID => c"a value makes no sense",
        ALIFE_STATUS_REFUSED => c"the world refused it",
        ALIFE_STATUS_BAD_SAVE => c"the save cannot be loaded",
        ALIFE_STATUS_PANIC => c"the library has a bug",
        _ => c"an unknown status",
    };
    text.as_ptr()
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: AlifeStatus,
    pub(crate) text: String,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub(crate) fn new(status: AlifeStatus, text: impl Display) -> Self {
        Self { status, text: text.to_string() }
    }

    pub(crate) fn invalid(text: impl Display) -> Self {
        Self::new(ALIFE_STATUS_INVALID, text)
    }

    /// Names the field at fault, where a struct has two of one type.
    pub(crate) fn in_field(self, field: &str) -> Self {
        Self::new(self.status, format!("{field}: {}", self.text))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::World(error) => return error.into(),
            Error::NotRecognised(_)
            | Error::Horde(horde::Error::Unknown { .. })
            | Error::Spawn(
                spawn::Error::UnknownTicket(_)
                | spawn::Error::UnknownSet(_)
                | spawn::Error::UnknownObserver(_),
            ) => ALIFE_STATUS_STALE,
            Error::NoHordes
            | Error::FrameUnfinished(_)
            | Error::Spawn(spawn::Error::AlreadyOwned(_) | spawn::Error::AlreadySpawned(_)) => {
                ALIFE_STATUS_REFUSED
            }
            Error::Navigation(_)
            | Error::Spawn(_)
            | Error::Combat(_)
            | Error::Setting(_)
            | Error::Save(_)
            | Error::UnknownTerms { .. }
            | Error::TerrainChanged(_)
            | Error::Behaviour { .. }
            | Error::UnknownBehaviour(_)
            | Error::NoGate(_)
            | Error::Inconsistent(_)
            | Error::Horde(_) => ALIFE_STATUS_INVALID,
            _ => ALIFE_STATUS_INVALID,
        };
        Self::new(status, error)
    }
}

impl From<world::Error> for Failure {
    fn from(error: world::Error) -> Self {
        use world::Error::*;
        let status = match error {
            Unknown(_) | UnknownOrder { .. } | UnknownJob(_) => ALIFE_STATUS_STALE,
            UnknownName { .. } | UnknownMap(_) | OffMap(_) | Invalid { .. } | Setting(_) => {
                ALIFE_STATUS_INVALID
            }
            NameTaken { .. }
            | TooMany { .. }
            | Leased { .. }
            | JobTaken { .. }
            | HostOrders(_)
            | Real(_)
            | TooFar { .. }
            | Locked(_)
            | NoSeat(_)
            | EnemyVehicle(_)
            | MixedVehicles(_)
            | Essential(_)
            | TooFewGoods { .. }
            | MissingContent(_)
            | Inconsistent(_) => ALIFE_STATUS_REFUSED,
            _ => ALIFE_STATUS_REFUSED,
        };
        Self::new(status, error)
    }
}

impl From<alife_protocol::Error> for Failure {
    fn from(error: alife_protocol::Error) -> Self {
        use alife_protocol::Error::{Batch, Invalid, NotFound, Runtime};
        match error {
            Runtime(error) => error.into(),
            Batch(error) => Self { text: error.to_string(), ..error.cause.into() },
            NotFound(_) => Self::new(ALIFE_STATUS_STALE, error),
            Invalid(_) => Self::invalid(error),
            _ => Self::invalid(error),
        }
    }
}

impl From<navigation::Error> for Failure {
    fn from(error: navigation::Error) -> Self {
        Self::invalid(error)
    }
}

/// The choice at a position in a list that follows the header's constants.
pub(crate) fn choose<T: Copy>(what: &str, code: u32, choices: &[T]) -> Result<T> {
    let choice = choices.get(code as usize).copied();
    choice.ok_or_else(|| unknown_code(what, code))
}

pub(crate) fn unknown_code(what: &str, code: u32) -> Failure {
    Failure::invalid(format!("there is no {what} {code}"))
}

/// Reads a time in seconds, where infinity means for ever.
pub(crate) fn span(seconds: f64) -> Result<Span> {
    let span = (seconds >= 0.0).then(|| Span::from_secs_f64(seconds));
    span.ok_or_else(|| Failure::invalid(format!("a time must be 0 s or more, not {seconds}")))
}

/// Reads a field that the caller may have left at zero as an option.
pub(crate) fn unless_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
