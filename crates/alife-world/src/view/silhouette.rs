//! What decides how easily a force is seen, for one that is only planned or supposed.

/// The size and the pace of a force, for [`World::sight_range`](crate::World::sight_range).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Silhouette {
    /// How many members it has.
    pub members: u32,
    /// Whether it has any vehicle.
    pub has_vehicles: bool,
    /// Whether it is on the move.
    pub is_moving: bool,
    /// Whether it is in flight.
    pub is_airborne: bool,
}

impl Silhouette {
    /// That of a force on the ground.
    pub const fn new(members: u32, has_vehicles: bool, is_moving: bool) -> Self {
        Self { members, has_vehicles, is_moving, is_airborne: false }
    }
}
