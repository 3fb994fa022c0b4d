use alloc::string::String;

use alife_core::settings::SettingError;

/// Why something was refused. A refused call changes nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range or at odds with another.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A unit, a weapon or the catalogue as a whole is badly defined.
    #[error("{subject}: {cause}")]
    #[non_exhaustive]
    Definition {
        /// What was being defined, such as ``unit `tank` ``.
        subject: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The catalogue has no unit of that name.
    #[error("there is no unit `{name}`; the catalogue has {known}")]
    #[non_exhaustive]
    UnknownUnit {
        /// The name asked for.
        name: String,
        /// Some of the names that it does have.
        known: String,
    },
    /// The unit's id comes from another catalogue.
    #[error("the catalogue has no unit number {0}")]
    ForeignUnit(u16),
    /// Some text is not a roster.
    #[error("`{text}` {cause}; a roster reads like `rifleman:8 tank:1`")]
    #[non_exhaustive]
    Roster {
        /// The part at fault.
        text: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A number is out of range, or not a number.
    #[error("{what} is {value}, which is not from {least} to {greatest}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number is.
        what: &'static str,
        /// The number given.
        value: f64,
        /// The least allowed.
        least: f64,
        /// The greatest allowed.
        greatest: f64,
    },
    /// A group with that key is in the fight already.
    #[error("group {0} is in the fight already")]
    DuplicateGroup(u64),
    /// A fighter with that key is in the fight already.
    #[error("fighter {0} is in the fight already")]
    DuplicateFighter(u64),
    /// No group in the fight has that key.
    #[error("group {0} is not in the fight")]
    UnknownGroup(u64),
    /// No fighter in the fight has that key.
    #[error("fighter {0} is not in the fight")]
    UnknownFighter(u64),
    /// A vehicle was given a seat in another.
    #[error("fighter {0} is a vehicle, and cannot ride in one")]
    VehicleAboard(u64),
    /// There is nothing to fit to.
    #[error("there are no recorded fights")]
    NoFights,
    /// A file cannot be read.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    File {
        /// The line at fault, counted from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
}

/// Passes `value` through if it is from `least` to `greatest`; NaN never is.
pub(crate) fn within(
    what: &'static str,
    value: f64,
    least: f64,
    greatest: f64,
) -> Result<f64, Error> {
    if (least..=greatest).contains(&value) {
        Ok(value)
    } else {
        Err(Error::OutOfRange { what, value, least, greatest })
    }
}
