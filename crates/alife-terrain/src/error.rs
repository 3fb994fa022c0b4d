//! Why a terrain could not be made.

use alloc::string::String;

use alife_core::settings::SettingError;

use crate::limits::MAX_CELLS_A_SIDE;

/// Why a terrain could not be built, loaded or drawn.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The grid is empty or too large.
    #[error("a grid of {columns} × {rows} cells is not from 1 to {MAX_CELLS_A_SIDE} cells a side")]
    #[non_exhaustive]
    GridSize {
        /// Cells from west to east.
        columns: u64,
        /// Cells from south to north.
        rows: u64,
    },
    /// An array does not have one value for each cell.
    #[error("the grid has {cells} cells, but {what} has {found} values")]
    #[non_exhaustive]
    Length {
        /// Which array.
        what: &'static str,
        /// How many cells the grid has.
        cells: usize,
        /// How many values the array has.
        found: usize,
    },
    /// A number is out of range, NaN or infinite.
    #[error("{what} is {value}, which is not from {least} to {greatest}")]
    #[non_exhaustive]
    OutOfRange {
        /// Which number.
        what: String,
        /// Its value.
        value: f64,
        /// The least that is allowed.
        least: f64,
        /// The greatest that is allowed.
        greatest: f64,
    },
    /// The features overlap so much that their index would not fit in memory.
    #[error("the features are too many or overlap too much to index")]
    TooDetailed,
    /// The bytes are not a whole baked terrain of this revision.
    #[error("not a usable baked terrain: {0}")]
    Baked(&'static str),
    /// A setting is out of range or at odds with another.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A file could not be read or understood.
    #[error("{file}{}: {cause}", .at.as_ref().map_or(String::new(), |at| [", ", at].concat()))]
    #[non_exhaustive]
    File {
        /// The file's path or name.
        file: String,
        /// Where in it, such as `line 7` or `feature 12`.
        at: Option<String>,
        /// What is wrong.
        cause: String,
    },
}

/// Refuses a number outside `least..=greatest`, and NaN.
pub(crate) fn check_range(
    value: f64,
    [least, greatest]: [f64; 2],
    what: impl FnOnce() -> String,
) -> Result<(), Error> {
    if (least..=greatest).contains(&value) {
        return Ok(());
    }
    Err(Error::OutOfRange { what: what(), value, least, greatest })
}
