//! The kinds of observer.

alife_core::choice! {
    /// What an observer is, which decides its radius.
    pub enum ObserverKind {
        /// A player on foot.
        #[default]
        Foot = "foot",
        /// A player in a land vehicle.
        Vehicle = "vehicle",
        /// A player in a boat.
        Boat = "boat",
        /// A player in a helicopter.
        Helicopter = "helicopter",
        /// A player in a plane.
        Plane = "plane",
        /// A drone that a player is connected to.
        Drone = "drone",
        /// A game master's camera, which counts only if the settings say so.
        Camera = "camera",
        /// A unit that a game master controls, which always counts.
        Controlled = "controlled",
        /// A spot that the mission keeps real. It sees nothing, so guards and eviction ignore it.
        Beacon = "beacon",
    }
}

impl ObserverKind {
    /// Whether it is where its player's own body is.
    pub fn is_in_person(self) -> bool {
        !matches!(self, Self::Beacon | Self::Camera | Self::Controlled | Self::Drone)
    }
}
