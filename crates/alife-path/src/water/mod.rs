//! Routes for boats, over any source of depths.
//!
//! A [`Chart`] records where one kind of [`Boat`] fits. A [`Voyage`] searches it: a coarse route
//! over whole stretches of water first, then the detail beside the banks, then pulled tight.
//!
//! ```
//! use alife_path::water::{Boat, Chart, DepthFn, Outcome, Voyage};
//!
//! // A round island of 500 m radius, whose shores slope at 1 in 10.
//! let sea = DepthFn::new([4000.0, 4000.0], 0.1, |[x, y]| {
//!     (((x - 2000.0).powi(2) + (y - 2000.0).powi(2)).sqrt() - 500.0) * 0.1
//! })?;
//! let chart = Chart::new(&sea, Boat::default())?;
//! let mut voyage = Voyage::new();
//! let outcome = voyage.plan(&chart, &sea, [500.0, 2000.0], [3500.0, 2000.0])?;
//! assert_eq!(outcome, Outcome::Reached);
//! assert!((3170.0..3200.0).contains(&voyage.length()));
//! # Ok::<(), alife_path::water::Error>(())
//! ```

mod boat;
mod chart;
mod coarse;
mod cutting;
mod depths;
mod fringe;
mod pieces;
mod pull;
mod sight;
mod soundings;
mod tile;
mod voyage;

pub use boat::{Boat, Error};
pub use chart::{Chart, Waterway};
pub use depths::{DepthFn, DepthGrid, DepthRangeFn, Depths};
pub use voyage::{Outcome, Voyage};

/// A point, in metres east and north or in cells.
type Xy = [f64; 2];

fn distance(a: Xy, b: Xy) -> f64 {
    libm::sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))
}

fn lerp(a: Xy, b: Xy, share: f64) -> Xy {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}
