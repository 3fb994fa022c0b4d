//! How much the behaviour may do, whatever happens.

use alife_world::Span;

alife_core::settings! {
    /// How much the behaviour may do, for all factions together. Each class of event has a rate of
    /// its own, so a chatty one cannot starve a rare one.
    pub struct Budget {
        /// How many groups may choose their next errand in one tick. The rest wait their turn. A wide
        /// search for a site counts as several.
        turns_per_tick: u32 = 50, range(1, 1_000_000), live;
        /// How many sites may be checked for a capture in one tick, and how many for intruders. The
        /// rest wait their turn.
        surveys_per_tick: u32 = 50, range(1, 1_000_000), live;
        /// How often a group may look around.
        looks: u32 = 1200, unit("a minute"), range(0, 1_000_000), live;
        /// How often a site under attack may call for help.
        alarms: u32 = 240, unit("a minute"), range(0, 1_000_000), live;
        /// How often a noise may be heeded.
        noises: u32 = 120, unit("a minute"), range(0, 1_000_000), live;
        /// How often a death may be heeded.
        deaths: u32 = 120, unit("a minute"), range(0, 1_000_000), live;
        /// How often the loss of a whole group may be heeded.
        losses: u32 = 120, unit("a minute"), range(0, 1_000_000), live;
        /// How often a wound may be heeded.
        wounds: u32 = 60, unit("a minute"), range(0, 1_000_000), live;
        /// How often a pickup may be heeded.
        pickups: u32 = 60, unit("a minute"), range(0, 1_000_000), live;
        /// How long after an event is acted on another of its class, place or subject is ignored.
        cooldown: Span = Span::from_mins(1), unit("world time"), range(0, 86_400), live;
        /// Which events are in the foreground.
        foreground: Foreground = Foreground::Near, live;
        /// How near a player is near.
        foreground_range: f64 = 1500.0, unit("m"), range(0, 1_000_000), live;
        /// How the foreground is favoured, rounded to a whole number n: n of its events to 10 − n of
        /// the background's. At 0 neither is, and below 0 the background is.
        dial: f64 = 8.0, range(-10, 10), live;
        /// The share of each rate at which the less favoured events pass, whatever the dial.
        floor: f64 = 0.5, unit("×"), range(0, 1), live;
    }
}

alife_core::choice! {
    /// Which events matter most.
    pub enum Foreground {
        /// Those near a player.
        #[default]
        Near = "near",
        /// Those on a player's map.
        Map = "map",
    }
}
