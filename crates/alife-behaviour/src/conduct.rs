//! The settings that can differ from faction to faction.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use alife_world::Span;

alife_core::settings! {
    /// How a faction behaves.
    pub struct Conduct {
        /// Taking sites.
        capture: Capture = Capture::default(), live;
        /// The role `advance`.
        advance: Advance = Advance::default(), live;
    }
}

alife_core::settings! {
    /// Taking sites.
    pub struct Capture {
        /// Whether its groups take sites. Either way they keep enemies from taking one.
        enabled: bool = true;
        /// How long they must hold a site, with no enemy in it, to take it.
        time: Span = Span::from_secs(30), unit("world time"), range(0, 86_400);
        /// The kinds of site that they never take or make for.
        spared: Vec<String> = vec!["base".into()];
    }
}

alife_core::settings! {
    /// The role `advance`.
    pub struct Advance {
        /// Whether groups with this role set out.
        enabled: bool = true;
        /// How far they look for a site to take.
        range: f64 = 100_000.0, unit("m"), range(0, 10_000_000);
        /// How much farther a site seems for each group of the side that is already bound for it.
        spread: f64 = 300.0, unit("m"), range(0, 100_000);
        /// How many groups stay in a site that they have taken.
        garrison: u32 = 1, range(0, 1000);
        /// How long they stay.
        garrison_time: Span = Span::from_mins(20), unit("world time"), range(1, 604_800);
    }
}
