//! What a designer can tune.

use alife_core::Span;

alife_core::choice! {
    /// How much memory and time go into the quality of land routes. What can be reached is the
    /// same under all three.
    pub enum Quality {
        /// Routes nearest the best, that hug roads most closely.
        High = "high",
        /// Between the two.
        #[default]
        Balanced = "balanced",
        /// The least memory and the fewest waypoints.
        Performance = "performance",
    }
}

alife_core::choice! {
    /// How much land routes heed a side's losses.
    pub enum Memory {
        /// Not at all, and a group that is stuck gets no detour.
        #[default]
        Off = "off",
        /// Marked ground costs up to three times as much, and routes vary a little.
        Low = "low",
        /// Marked ground costs up to five times as much, and routes vary more.
        High = "high",
    }
}

alife_core::choice! {
    /// Who gets a boat when there is no way by land.
    pub enum Crossing {
        /// Those whose request says that they have one.
        #[default]
        Auto = "auto",
        /// Everyone whose mode can board one.
        Always = "always",
        /// No one.
        Never = "never",
    }
}

alife_core::choice! {
    /// Where long land routes are put together from shared legs. Those are several times quicker to
    /// plan, and a little slower to travel.
    pub enum Sharing {
        /// On maps of more than 50 km a side, unless `quality` is `high`.
        #[default]
        Auto = "auto",
        /// On every map.
        Always = "always",
        /// On none.
        Never = "never",
    }
}

alife_core::settings! {
    /// How routes are planned.
    pub struct NavigationSettings {
        /// Whether routes follow the terrain. If not, they are straight lines between gates.
        pathfinding: bool = true, live;
        /// How much goes into the quality of land routes.
        quality: Quality = Quality::Balanced;
        /// The side of a cell of the route grid. With none, each map picks its own.
        cell_size: Option<f64> = None, unit("m"), range(0.5, 2000);
        /// The most work that queued requests may take in one tick. Only a long backlog takes it
        /// all. A unit is a few tens of nanoseconds.
        budget: u32 = 180_000, unit("work units"), range(1, 4_000_000_000u32), live;
        /// Bends gentler than this are merged.
        merge_angle: f64 = 15.0, unit("degrees"), range(0, 90), live;
        /// How far a tidied route may stray from the one that was found.
        merge_distance: f64 = 40.0, unit("m"), range(0, 1000), live;
        /// How far a start that is boxed in looks for a way out.
        escape_distance: f64 = 300.0, unit("m"), range(0, 2000), live;
        /// How far a land route's goal that lies in water is moved to find land.
        land_distance: f64 = 500.0, unit("m"), range(0, 10_000), live;
        /// How near a dry goal a boat must get to have reached its shore.
        shore_distance: f64 = 100.0, unit("m"), range(0, 10_000);
        /// Who gets a boat when there is no way by land.
        crossing: Crossing = Crossing::Auto, live;
        /// The speed of a crossing boat.
        crossing_speed: f64 = 6.0, unit("m/s"), range(0.1, 100), live;
        /// The depth that a crossing boat needs.
        crossing_draught: f64 = 0.3, unit("m"), range(0, 100);
        /// How much land routes heed a side's losses.
        memory: Memory = Memory::Off, live;
        /// How long danger takes to fade by half.
        memory_half_life: Span = Span::from_hours(2), unit("world time"), range(1, 31_536_000);
        /// How far danger reaches from where the harm was done.
        memory_radius: f64 = 400.0, unit("m"), range(10, 5000);
        /// How long a vehicle may make no headway before the ground ahead is marked as blocked.
        stuck_after: Span = Span::from_secs(90), unit("world time"), range(1, 86_400), live;
        /// The same for a mode of size 0, such as `foot`.
        stuck_after_on_foot: Span = Span::from_secs(150), unit("world time"), range(1, 86_400), live;
        /// How long such a mark lasts.
        blocked_for: Span = Span::from_hours(2), unit("world time"), range(1, 31_536_000), live;
        /// Where long land routes are put together from shared legs.
        sharing: Sharing = Sharing::Auto, live;
    }
}
