//! One eight-hour war of two policies, and the maps that it is fought on.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use alife_runtime::{Runtime, Span};
use alife_scenario::Source;

pub const LENGTH: Span = Span::from_hours(8);
pub const SIDES: [&str; 2] = ["blue", "red"];
/// The templates of a whole force, which has 60 groups, with their counts.
pub const WHOLE: [(&str, u32); 3] = [("rifle-squad", 48), ("motorised-squad", 8), ("tank", 4)];
pub const THREE_QUARTERS: [(&str, u32); 3] =
    [("rifle-squad", 36), ("motorised-squad", 6), ("tank", 3)];

/// What one side has, and how that is led.
#[derive(Debug, Clone, Copy)]
pub struct Army<'a> {
    pub force: [(&'a str, u32); 3],
    /// The `orders` of all of it.
    pub orders: &'a str,
    /// Lines of TOML: its commander's settings, or else stock behaviour's for its side.
    pub settings: &'a str,
}

/// A map that many wars are fought on. It is baked once, so that each war starts quickly.
#[derive(Debug)]
pub struct Theatre {
    terrain: String,
    baked: Option<PathBuf>,
}

impl Drop for Theatre {
    fn drop(&mut self) {
        _ = self.baked.as_ref().map(std::fs::remove_file);
    }
}

impl Theatre {
    fn new(terrain: &str, min_sites: u32) -> Self {
        static BAKED: AtomicU32 = AtomicU32::new(0);
        let mut theatre =
            Self { terrain: format!("{terrain}, min_sites = {min_sites}"), baked: None };
        let army = Army { force: WHOLE, orders: "advance", settings: "" };
        let bytes = theatre.source([army; 2], 1).read().and_then(|scenario| scenario.bake());
        let name =
            format!("alife-{}-{}.baked", std::process::id(), BAKED.fetch_add(1, Ordering::Relaxed));
        let path = std::env::temp_dir().join(name);
        std::fs::write(&path, bytes.unwrap_or_else(|problems| panic!("{problems}")))
            .expect("it can be written");
        theatre.baked = Some(path);
        theatre
    }

    /// Each seed gives one of four kinds of land.
    pub fn generated(seed: u64) -> Self {
        let kinds = [
            (12_000, "island", 9),
            (16_000, "island", 16),
            (10_000, "continent", 12),
            (12_000, "island", 20),
        ];
        let (size, landform, min_sites) = kinds[seed as usize % kinds.len()];
        Self::new(&format!("size = {size}, landform = '{landform}', seed = {seed}"), min_sites)
    }

    pub fn malta(folder: &Path) -> Self {
        let [heights, features] = ["heights.asc", "features.geojson"].map(|file| folder.join(file));
        Self::new(&format!("heights = {heights:?}, features = {features:?}, nodata = 'sea'"), 16)
    }

    /// The war at its start. The seed places the forces and the outposts, and decides all chance.
    pub fn war(&self, armies: [Army<'_>; 2], seed: u64) -> Runtime {
        self.source(armies, seed).build().unwrap_or_else(|problems| panic!("{problems}")).runtime
    }

    fn source(&self, armies: [Army<'_>; 2], seed: u64) -> Source {
        let baked = self.baked.as_ref().map(|path| format!("baked = {path:?}")).unwrap_or_default();
        let mut text = format!(
            "seed = {seed}\n{baked}\ntime.tick = '250ms'\nterrain = {{ {} }}\n\
             side = [{{ name = 'blue', enemies = ['red'] }}, {{ name = 'red' }}]\n\
             territory = {{ sides = ['blue', 'red'], gap = 1500 }}\n",
            self.terrain
        );
        for (side, Army { force, orders, settings }) in SIDES.into_iter().zip(armies) {
            for (template, count) in force {
                text += &format!(
                    "[[force]]\nside = '{side}'\ntemplate = '{template}'\ncount = {count}\norders = '{orders}'\n"
                );
            }
            text += &match orders {
                "command" => format!("[[commander]]\nside = '{side}'\n{settings}\n"),
                _ => format!("[behaviour.faction.{side}]\n{settings}\n"),
            };
        }
        Source::text("war", text, ".")
    }
}

/// Each side's sites and members. The greater pair is ahead, as in `alife batch`.
pub fn scores(runtime: &Runtime) -> [(usize, u64); 2] {
    let world = runtime.world();
    SIDES.map(|name| {
        let side = world.side_named(name).expect("the war has both sides");
        let sites = world.sites().filter(|site| site.owner() == Some(side)).count();
        (sites, world.census(side).members)
    })
}
