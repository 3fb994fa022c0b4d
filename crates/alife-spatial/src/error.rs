//! Why a call was refused.

/// A refused call. The grid is as it was before.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A corner of the bounds is not a valid point, or `min` lies beyond `max`.
    #[error("the bounds {min:?} to {max:?} must be in order, finite and within 1e18 of zero")]
    #[non_exhaustive]
    Bounds {
        /// The lower corner given.
        min: [f32; 2],
        /// The upper corner given.
        max: [f32; 2],
    },
    /// The cell size is not a positive number within range.
    #[error("the cell size {0} must be from 1e-18 to 1e18")]
    Cell(f32),
    /// A coordinate is NaN, infinite, or so large that squared distances would overflow.
    #[error("the point {0:?} must be finite and within 1e18 of zero")]
    Point([f32; 2]),
    /// The handle's point is not in the grid.
    #[error("the handle names no point: it was removed, or belongs to another grid")]
    StaleHandle,
    /// Every handle is in use.
    #[error("the grid is full: it has 16,777,215 handles")]
    Full,
}
