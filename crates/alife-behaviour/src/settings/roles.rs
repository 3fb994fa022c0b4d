//! The settings of each role's routine.

use alife_world::Span;

alife_core::settings! {
    /// The role `advance`.
    pub struct Advance {
        /// Whether groups with this role set out.
        enabled: bool = true;
        /// How far they look for a site to take.
        range: f64 = 100_000.0, unit("m"), range(0, 10_000_000);
        /// How much farther a site seems for each group of the side that is already bound for it.
        spread: f64 = 300.0, unit("m"), range(0, 100_000);
        /// How much farther, at most, a site seems by the chance of the side's present offensive.
        /// The whole side shares that chance, so a large value masses it against a few sites.
        focus: f64 = 0.0, unit("m"), range(0, 10_000_000);
        /// How long an offensive lasts.
        offensive: Span = Span::from_hours(2), unit("world time"), range(60, 31_536_000);
        /// How many groups stay in a site that they have taken.
        garrison: u32 = 1, range(0, 1000);
        /// How long they stay.
        garrison_time: Span = Span::from_mins(20), unit("world time"), range(1, 604_800);
    }
}

alife_core::settings! {
    /// The role `roam`, and what hunters and scavengers do when they find nothing.
    pub struct Roam {
        /// Whether groups wander.
        enabled: bool = true;
        /// How far they go at a time.
        range: f64 = 4000.0, unit("m"), range(0, 10_000_000);
        /// How long they stay where they arrive.
        pause: Span = Span::from_mins(3), unit("world time"), range(1, 604_800);
    }
}

alife_core::settings! {
    /// The role `guard`.
    pub struct Guard {
        /// Whether groups with this role take up a post.
        enabled: bool = true;
        /// How far they look for a site to hold.
        range: f64 = 100_000.0, unit("m"), range(0, 10_000_000);
        /// How much farther a site seems for each group that already holds it.
        spread: f64 = 5000.0, unit("m"), range(0, 100_000);
        /// How long they stay before they think of a site that needs them more.
        shift: Span = Span::from_hours(2), unit("world time"), range(1, 31_536_000);
    }
}

alife_core::settings! {
    /// The role `hunt`.
    pub struct Hunt {
        /// Whether groups with this role go after weaker enemies that their side knows of.
        enabled: bool = true;
        /// From how far.
        range: f64 = 1500.0, unit("m"), range(0, 20_000);
    }
}
