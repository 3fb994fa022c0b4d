//! The behaviour's settings.

alife_world::behaviour::settings! {
    /// How guns and aircraft with the role `support` are used.
    pub struct SupportSettings {
        /// Whether those with no call to answer fire on their side's contacts by themselves.
        fire_at_will: bool = true, live;
        /// They do not fire with a friend this near the target, other than whoever asked.
        safe_distance: f64 = 200.0, unit("m"), range(0, 5000), live;
    }
}
