//! Why a call was refused.

use alloc::string::String;

use alife_core::settings::SettingError;
use alife_core::{ObserverId, Place, Ticket};

use crate::{BodyId, SetId};

/// The greatest radius, and the greatest coordinate, in metres.
pub(crate) const FARTHEST: f64 = 1e9;

/// Why a call was refused. A refused call changes nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range or at odds with another.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The ticket was answered before, or never issued.
    #[error("ticket {0} is not open: it was answered before, or never issued")]
    UnknownTicket(Ticket),
    /// The answer belongs to another kind of request.
    #[error("ticket {ticket} takes {expected}")]
    #[non_exhaustive]
    WrongAnswer {
        /// The ticket, which is still open.
        ticket: Ticket,
        /// The answers that it takes.
        expected: &'static str,
    },
    /// The world has no such set.
    #[error("there is no set {0}")]
    UnknownSet(SetId),
    /// There is no such observer.
    #[error("there is no observer {0}")]
    UnknownObserver(ObserverId),
    /// The host already owns the set, so it cannot be handed over.
    #[error("set {0} is already spawned or on its way")]
    AlreadyOwned(SetId),
    /// The host already has the body.
    #[error("body {0} is already spawned or on its way")]
    AlreadySpawned(BodyId),
    /// An activator of that name is registered.
    #[error("there is already an activator named `{0}`")]
    DuplicateActivator(String),
    /// An activator refused its save section.
    #[error("activator `{name}` could not load its save: {cause}")]
    #[non_exhaustive]
    Activator {
        /// The activator's name.
        name: String,
        /// What it said.
        cause: String,
    },
    /// A value is not usable.
    #[error("{what} {cause}")]
    #[non_exhaustive]
    Invalid {
        /// Which value.
        what: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// A saved record contradicts itself.
    #[error("the saved spawner is damaged: {0}")]
    Damaged(&'static str),
}

impl Error {
    #[cold]
    pub(crate) fn invalid(what: &'static str, cause: impl Into<String>) -> Self {
        Self::Invalid { what, cause: cause.into() }
    }
}

#[inline]
pub(crate) fn check_place(what: &'static str, place: Place) -> Result<(), Error> {
    if place.point.x.abs() <= FARTHEST && place.point.y.abs() <= FARTHEST {
        return Ok(());
    }
    Err(Error::invalid(what, "must be finite and within a million kilometres"))
}

pub(crate) fn check_distance(what: &'static str, metres: Option<f64>) -> Result<(), Error> {
    match metres {
        Some(metres) if !(0.0..=FARTHEST).contains(&metres) => {
            Err(Error::invalid(what, alloc::format!("must be from 0 to 1e9 metres, not {metres}")))
        }
        _ => Ok(()),
    }
}
