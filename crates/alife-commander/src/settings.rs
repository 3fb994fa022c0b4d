//! One commander's settings.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use alife_world::Span;

alife_world::behaviour::choice! {
    /// How a commander makes war.
    pub enum Style {
        /// It takes ground.
        #[default]
        Invade = "invade",
        /// It holds its area, patrols it, sets roadblocks and strikes back.
        Occupy = "occupy",
        /// It hides, recruits, ambushes convoys, raids weak posts and leaves again.
        Insurgent = "insurgent",
    }
}

alife_world::behaviour::settings! {
    /// The sites that a commander concerns itself with.
    pub struct Area {
        /// The names of the sites at its centres. With none, it is everywhere.
        around: Vec<String> = Vec::new();
        /// How far it reaches from each.
        radius: f64 = 3000.0, unit("m"), range(0, 10_000_000);
    }
}

alife_world::behaviour::settings! {
    /// How one commander fights.
    pub struct CommanderSettings {
        /// Whether it takes ground, holds it, or hides and raids.
        style: Style = Style::Invade, live;
        /// How readily it takes risks. At 2 it attacks with half the margin, and garrisons half as strongly.
        boldness: f64 = 1.0, range(0.25, 4), live;
        /// How often it looks at the war afresh, and so how soon it answers news.
        reaction_time: Span = Span::from_mins(1), unit("world time"), range(5, 86_400), live;
        /// Its area of operations.
        area: Area = Area::default(), live;
        /// The names of sites that it takes and holds before any other, even outside its area.
        objectives: Vec<String> = Vec::new(), live;
        /// The names of sites that it sends nobody to.
        forbidden: Vec<String> = Vec::new(), live;
        /// The kinds of site that cannot be taken, as in `behaviour.capture.spared`.
        spared: Vec<String> = vec!["base".into(), "cache".into()], live;
        /// The share of its strength that it keeps out of attacks, for reinforcing and striking back.
        reserve: f64 = 0.1, range(0, 1), live;
        /// The share of its strength that it may lose at one site before it leaves that alone for a while.
        loss_limit: f64 = 0.4, range(0.01, 1), live;
        /// Whether it sends scouts. If not, it guesses at what it has not run into.
        scouts: bool = true, live;
        /// Whether a force gathers and assaults together. If not, each group goes straight in.
        gathers: bool = true, live;
        /// The templates that it buys. With none, those of the groups that it was given.
        buys: Vec<String> = Vec::new(), live;
        /// The good that it pays with, if not `world.supplies.good`.
        good: Option<String> = None, live;
        /// The number of groups at which it stops buying. With none, half as many again as it was
        /// given, and at least 24.
        most_groups: Option<u32> = None, range(0, 16_000_000), live;
        /// The most missions that it offers to players at a time.
        missions: u32 = 6, range(0, 1000), live;
        /// The work that it may do in one tick. What does not fit waits for the next.
        budget: u32 = 10_000, unit("work units"), range(100, 1_000_000), live;
    }
}
