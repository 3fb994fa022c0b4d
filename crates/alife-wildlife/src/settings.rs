//! The settings of the land, and those of each species.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use alife_core::Span;

use crate::diet::{BROWSE, GRASS};
use crate::hours::{self, SHORTEST_DAY};

alife_core::settings! {
    /// What the land gives to wildlife.
    pub struct WildlifeSettings {
        /// The rations that a km² of good ground yields in a day under steady grazing. That is how
        /// many animals with an appetite of 1 it bears.
        forage: f64 = 30.0, unit("rations a day"), range(0, 1_000_000), live;
        /// How long grazed ground takes to grow back about two thirds of what it lacks.
        regrowth: Span = Span::from_hours(48), unit("world time"), range(3600, 31_536_000), live;
        /// How long a carcass can be eaten.
        carrion_lasts: Span = Span::from_hours(24), unit("world time"), range(600, 31_536_000), live;
    }
}

alife_core::choice! {
    /// The ground that a species prefers to be on.
    pub enum Habitat {
        /// It has no preference.
        #[default]
        Any = "any",
        /// Ground with no trees.
        Open = "open",
        /// Woods.
        Woods = "woods",
    }
}

alife_core::settings! {
    /// How one species lives.
    pub struct SpeciesSettings {
        /// What it eats: `grass`, `browse`, `carrion`, and the names of the species that it hunts.
        eats: Vec<String> = vec![GRASS.into(), BROWSE.into()];
        /// The template of its herds. With none, the one of its own name, which is made if there is none.
        template: Option<String> = None;
        /// The usual size of a herd, which splits at twice this. With none, its template's, or else 8,
        /// or 4 if it eats no plants.
        herd_size: Option<u32> = None, unit("members"), range(1, 1000);
        /// The ground that it prefers.
        habitat: Habitat = Habitat::Any, live;
        /// The time of day at which it gets up.
        wakes: Span = Span::from_hours(5), unit("calendar time"), range(0, 86_400), live;
        /// The time of day at which it lies down. If that is when it wakes, it never does.
        sleeps: Span = Span::from_hours(21), unit("calendar time"), range(0, 86_400), live;
        /// The young that each well-fed animal has in 24 hours of world time.
        births: f64 = 0.5, unit("a day"), range(0, 4), live;
        /// About how long half of a herd lasts with no food.
        starves_in: Span = Span::from_hours(48), unit("world time"), range(3600, 31_536_000), live;
        /// What each animal must eat for its herd to hold its numbers. A well-fed one eats twice this.
        appetite: f64 = 1.0, unit("rations a day"), range(0.01, 100), live;
        /// The food in one that is killed. With none, one and a half times its appetite.
        meat: Option<f64> = None, unit("rations"), range(0.01, 10_000), live;
        /// How far from its home or den a herd goes while it has enough to eat.
        range: f64 = 1000.0, unit("m"), range(100, 20_000), live;
        /// How far off it notices prey, carrion and its own kind. Woods hide prey beyond half of this.
        senses: f64 = 1000.0, unit("m"), range(50, 5000), live;
        /// The number of animals at which it stops breeding. With none, only food limits it.
        most: Option<u32> = None, unit("members"), live;
        /// How long after it has died out on a map a herd comes from beyond that map. With none, it
        /// never comes back.
        returns_after: Option<Span> = None, unit("world time"), range(60, 31_536_000), live;
    }
    check is_livable;
}

fn is_livable(species: &SpeciesSettings, problem: &mut dyn FnMut(&str, String)) {
    if species.eats.is_empty() {
        problem("eats", "a species must eat something".into());
    }
    if hours::waking_time(species) < SHORTEST_DAY {
        problem("sleeps", "it must be at least two hours after `wakes`".into());
    }
}

impl SpeciesSettings {
    /// The rations in one animal that is killed.
    pub(crate) fn carcass(&self) -> f64 {
        self.meat.unwrap_or(1.5 * self.appetite)
    }
}
