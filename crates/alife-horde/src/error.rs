//! Why an input was refused.

use alloc::string::String;

use alife_core::Ticket;
use alife_core::settings::SettingError;

/// Why an input was refused. Nothing has changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range, or contradicts another.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A location, loadout, town or list of goods is wrong.
    #[error("{kind} `{name}`: {cause}")]
    #[non_exhaustive]
    Definition {
        /// Which sort of thing it is.
        kind: &'static str,
        /// Its name.
        name: String,
        /// What is wrong.
        cause: String,
    },
    /// A coordinate is not a number within 10⁹ m of the map's corner.
    #[error("a position must be a number within 1e9 m of the map's corner")]
    BadPlace,
    /// A radius or range is negative, not a number, or over 10⁹ m.
    #[error("a radius must be a number from 0 to 1e9 m")]
    BadRadius,
    /// A frame rate is negative or not a number.
    #[error("a frame rate must be a number, 0 or more")]
    BadFrameRate,
    /// An item has no class, or a condition that is not from 0 to 100.
    #[error("an item needs a class, and a condition from 0 to 100")]
    BadItem,
    /// No request ever had this ticket.
    #[error("ticket {0} was never issued")]
    UnknownTicket(Ticket),
    /// The answer is not one that the request takes.
    #[error("ticket {ticket} takes `Failed` or {expected}")]
    #[non_exhaustive]
    WrongAnswer {
        /// Which request.
        ticket: Ticket,
        /// What it takes.
        expected: &'static str,
    },
    /// A new member was given the id of another.
    #[error("member {0} already exists")]
    MemberInUse(u64),
    /// There is no horde, town or cache with this id.
    #[error("there is no {kind} {id}")]
    #[non_exhaustive]
    Unknown {
        /// Which sort of thing was asked for.
        kind: &'static str,
        /// Its id.
        id: u64,
    },
    /// Saved state contradicts itself.
    #[error("the saved state is invalid: {0}")]
    BadSave(&'static str),
}

impl Error {
    pub(crate) fn definition(kind: &'static str, name: &str, cause: impl Into<String>) -> Self {
        Self::Definition { kind, name: name.into(), cause: cause.into() }
    }
}

pub(crate) fn check_saved(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::BadSave(otherwise)) }
}
