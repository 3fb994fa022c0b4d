//! Why a chart, a grid of depths or a voyage was refused.

/// Why a chart or a grid of depths was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A figure is NaN or outside its limits.
    #[error("the {name} is {value} m, but must be from {least} to {greatest} m")]
    #[non_exhaustive]
    OutOfRange {
        /// Which figure.
        name: &'static str,
        /// What it was.
        value: f64,
        /// The least that it may be.
        least: f64,
        /// The greatest that it may be.
        greatest: f64,
    },
    /// The depths do not fill whole rows.
    #[error("{depths} depths do not fill rows of {columns}")]
    #[non_exhaustive]
    NotRectangular {
        /// How many depths were given.
        depths: usize,
        /// How many there are to a row.
        columns: usize,
    },
    /// The banks are too long to chart at this detail.
    #[error("the water has too much shore to chart; use a coarser detail")]
    TooIntricate,
    /// The bytes are not a whole chart in this revision of the format.
    #[error("the baked chart cannot be used: {0}")]
    BakedDamaged(&'static str),
    /// The bytes are a chart for another boat, or for a map of another size.
    #[error("the baked chart is for another boat or another map")]
    BakedForOther,
}

pub(super) fn check_point(name: &'static str, at: [f64; 2]) -> Result<(), Error> {
    at.into_iter().try_for_each(|metres| within(name, metres, -1e12, 1e12))
}

pub(super) fn within(
    name: &'static str,
    value: f64,
    least: f64,
    greatest: f64,
) -> Result<(), Error> {
    let fits = (least..=greatest).contains(&value);
    fits.then_some(()).ok_or(Error::OutOfRange { name, value, least, greatest })
}
