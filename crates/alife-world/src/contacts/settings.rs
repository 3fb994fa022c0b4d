//! How far groups see, and how long sides remember.

use alife_core::Span;

alife_core::settings! {
    /// How far groups see, and what sides make of it.
    pub struct KnowledgeSettings {
        /// Whether every side keeps contacts. If not, a side keeps them once a behaviour or the host
        /// asks, and the others cost nothing.
        always: bool = false;
        /// How far a group sees a moving vehicle on open ground by day, unless its template says
        /// otherwise. All else on the ground is seen from nearer.
        sight: f64 = 1500.0, unit("m"), range(0, 50_000);
        /// The same for an aircraft in flight. It is also seen from this far, and a drone from half.
        air_sight: f64 = 4000.0, unit("m"), range(0, 100_000);
        /// Scales the sight of a group at rest in a site that its side or a friend holds.
        site_sight: f64 = 1.5, unit("×"), range(1, 10);
        /// Scales the range at which whatever stands in woods is seen.
        woods: f64 = 0.3, unit("×"), range(0, 1);
        /// The same among buildings.
        buildings: f64 = 0.25, unit("×"), range(0, 1);
        /// Scales all sight between dusk and dawn, unless `world.night_visibility` is lower.
        night: f64 = 0.4, unit("×"), range(0, 1);
        /// Whether real groups and players see only what the host reports.
        host_reports: bool = false;
        /// How often a moving group that may be in sight is looked at. Among more than 20,000 groups,
        /// one that is slow and far off is looked at less often.
        interval: Span = Span::from_secs(5), unit("world time"), range(1, 60);
        /// How long a contact is kept after it was last seen or heard.
        contact_lasts: Span = Span::from_mins(20), unit("world time"), range(1, 604_800);
        /// How long what a side learns takes to reach its friends.
        share_delay: Span = Span::from_secs(30), unit("world time"), range(0, 86_400);
        /// How far around it a fresh contact is a threat.
        threat_range: f64 = 600.0, unit("m"), range(1, 50_000);
        /// How far around it a group or a site counts towards controlling the ground.
        control_range: f64 = 5000.0, unit("m"), range(10, 1_000_000);
        /// The work that looking may take in one tick. What does not fit waits its turn.
        budget: u32 = 40_000, unit("work units"), range(1, 4_000_000_000u32);
    }
}
