//! The outbreak's settings.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Span;

use super::loot::parse_entry;

alife_core::settings! {
    /// Who the zombies are, how they hunt and spread, and what that does to towns.
    pub struct OutbreakSettings {
        /// The factions whose groups are zombies.
        factions: Vec<String> = Vec::new();
        /// The damage that one zombie does in a round of virtual combat, to people on foot.
        melee_damage: f64 = 0.015, range(0, 1000);
        /// How far zombies look for prey. With 0 they do not hunt.
        hunt_range: f64 = 100.0, unit("m"), range(0, 100_000), live;
        /// How far from their post garrisoned zombies chase prey. With 0 they never leave it.
        garrison_range: f64 = 50.0, unit("m"), range(0, 100_000), live;
        /// The damage of one bite from a real zombie, where 1 kills.
        bite_damage: f64 = 0.25, range(0, 1), live;
        /// How near a real zombie must be to bite.
        bite_range: f64 = 2.0, unit("m"), range(0, 100), live;
        /// The time between one zombie's bites.
        bite_interval: Span = Span::from_millis(1500), unit("host time"), range(0.01, 3600), live;
        /// Whether those whom a zombie kills rise again.
        infection: bool = true, live;
        /// The time from a death to its rising.
        rise_delay: Span = Span::from_secs(5), unit("world time"), range(0, 31_536_000), live;
        /// The most risen zombies at once, counting those about to rise.
        max_risen: u32 = 100, range(0, 10_000_000), live;
        /// How long a request waits for its answer.
        timeout: Span = Span::from_secs(10), unit("host time"), range(0.1, 3600), live;
        /// When towns fall.
        towns: TownSettings = TownSettings::default(), live;
        /// Supplies for players to find.
        caches: CacheSettings = CacheSettings::default(), live;
    }
}

alife_core::settings! {
    /// When a town falls.
    pub struct TownSettings {
        /// It falls with less than this share of its people left.
        fall_below: f64 = 0.25, range(0, 1);
        /// With zombies near, it falls with less than this share left.
        besieged_fall_below: f64 = 0.6, range(0, 1);
        /// Zombies are near within this distance of its centre.
        siege_distance: f64 = 250.0, unit("m"), range(0, 100_000);
        /// How often each standing town is looked at.
        interval: Span = Span::from_secs(5), unit("world time"), range(0, 86_400);
    }
}

alife_core::choice! {
    /// Which towns may hold a cache.
    pub enum CacheTowns {
        /// Those that have fallen.
        #[default]
        Fallen = "fallen",
        /// All, from the start.
        Any = "any",
    }
}

alife_core::choice! {
    /// When a cache shows on the map.
    pub enum MarkerMode {
        /// Once a player has come close to it.
        #[default]
        OnceFound = "once-found",
        /// Never.
        Never = "never",
        /// As soon as it is hidden.
        Always = "always",
    }
}

alife_core::settings! {
    /// How supply caches are hidden, found and moved.
    pub struct CacheSettings {
        /// Whether new caches are hidden.
        enabled: bool = false;
        /// How many there are at once, with one a town at most.
        count: u32 = 12, range(1, 50);
        /// Which towns may hold one.
        towns: CacheTowns = CacheTowns::Fallen;
        /// None is hidden or taken away with a living player within this distance.
        player_distance: f64 = 300.0, unit("m"), range(0, 100_000);
        /// One is emptied with less than this share of its items left.
        emptied_below: f64 = 0.3, range(0, 1);
        /// How long after it is emptied one moves to another town. With 0 it never does.
        move_delay: Span = Span::from_mins(30), unit("world time"), range(0, 86_400);
        /// One is found when a living player comes within this distance.
        find_distance: f64 = 12.0, unit("m"), range(0, 100_000);
        /// When one shows on the map.
        markers: MarkerMode = MarkerMode::OnceFound;
        /// What every cache holds, such as `FirstAidKit:2-4`. If empty, it is drawn from the factions' goods.
        loot: Vec<String> = Vec::new();
    }
    check check_loot;
}

fn check_loot(settings: &CacheSettings, problem: &mut dyn FnMut(&str, String)) {
    let mut holds_something = settings.loot.is_empty();
    for entry in &settings.loot {
        match parse_entry(entry) {
            Ok(item) => holds_something |= item.quantity[1] > 0,
            Err(cause) => {
                holds_something = true;
                problem("loot", format!("`{entry}` {cause}"));
            }
        }
    }
    if !holds_something {
        problem("loot", "every quantity is 0".into());
    }
}

impl CacheSettings {
    /// Takes out of `loot` each class that the game lacks, and returns those so that you can report
    /// them. If none is left, loot comes from the factions' goods.
    pub fn drop_unknown_loot(&mut self, mut exists: impl FnMut(&str) -> bool) -> Vec<String> {
        let mut unknown = Vec::new();
        self.loot.retain(|entry| match parse_entry(entry) {
            Ok(item) if !exists(&item.class) => {
                unknown.push(item.class);
                false
            }
            _ => true,
        });
        unknown
    }
}
