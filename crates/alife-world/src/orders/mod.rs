//! What groups are told, who may tell them, and how far they have got.

mod controller;
mod diversion;
mod ground;
mod logistics;
mod order;
mod plan;
mod progress;
mod route;
mod target;
mod work;

pub use controller::Controller;
pub use diversion::Diversion;
pub use ground::{GroundQuestion, Unloading};
pub(crate) use logistics::LiftStage;
pub use logistics::{Consignment, Lift};
pub use order::{Failure, Order, Outcome, Pace, Task};
pub use plan::Activity;
pub(crate) use plan::{Phase, Plan, Position, Queue, QueuedOrder};
pub(crate) use progress::{Passes, Progress};
pub(crate) use route::Detour;
pub use route::{RouteEnd, RouteRequest, Travel, Waypoint};
pub use target::Target;
pub(crate) use work::{OrderWork, RouteAction};
