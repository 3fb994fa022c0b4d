//! Routes for boats, over any source of depths.
//!
//! A [`Chart`] records where one kind of [`Boat`] fits. A [`Voyage`] searches it: a coarse route
//! over whole stretches of water first, then the detail beside the banks, then pulled tight.
//!
//! Points are `[x, y]` arrays, which glam's `DVec2` converts from and to with `into`.
//!
//! ```
//! use alife_path::glam::DVec2;
//! use alife_path::water::{Boat, Chart, DepthFn, Outcome, Voyage};
//!
//! // A round island of 500 m radius, whose shores slope at 1 in 10.
//! let sea = DepthFn::new([4000.0, 4000.0], 0.1, |at| {
//!     (DVec2::from(at).distance(DVec2::splat(2000.0)) - 500.0) * 0.1
//! })?;
//! let chart = Chart::new(&sea, Boat::default())?;
//! let mut voyage = Voyage::new();
//! let outcome = voyage.plan(&chart, &sea, [500.0, 2000.0], [3500.0, 2000.0])?;
//! assert_eq!(outcome, Outcome::Reached);
//! assert!((3170.0..3200.0).contains(&voyage.length()));
//! # Ok::<(), alife_path::water::Error>(())
//! ```

mod bake;
mod boat;
mod channel;
mod chart;
mod coarse;
mod cutting;
mod depths;
mod error;
mod fringe;
mod pieces;
mod pull;
mod sight;
mod soundings;
mod tile;
mod voyage;

use glam::DVec2;

pub use boat::Boat;
pub use channel::Channel;
pub use chart::Chart;
pub use depths::{DepthFn, DepthGrid, DepthRangeFn, Depths};
pub use error::Error;
pub use pieces::Waterway;
pub use voyage::{Outcome, Voyage};

/// The point that share of the way from `a` to `b`. Unlike glam's `lerp`, it gives `a` exactly when
/// the two are equal.
#[inline]
fn lerp(a: DVec2, b: DVec2, share: f64) -> DVec2 {
    a + (b - a) * share
}
