//! Random maps, settings and players.

use std::sync::Arc;

use alife_behaviour::Stock;
use alife_runtime::spawn::{Pool, SpawnSettings};
use alife_runtime::terrain::GeneratorSettings;
use alife_runtime::world::FactionDefinition;
use alife_runtime::{
    Behaviour, Chance, Gate, Map, MapId, ObserverKind, Place, Point, Runtime, RuntimeBuilder,
    RuntimeSettings, Settings, SideDefinition, SiteDefinition, Span, SpawnTerms, Terrain,
};
use alife_support::Support;

use super::{ground, infected};
use crate::{Error, ScriptedPlayer, Teleport};

/// How many islands there are, and as many river valleys.
const ISLANDS: u64 = 8;
pub(super) const CELLAR: [[f64; 2]; 4] = [[10.0, 10.0], [90.0, 10.0], [90.0, 120.0], [20.0, 150.0]];
pub(super) const FACTIONS: [&str; 5] = ["blue", "red", "marines", "red", "locals"];

/// Settings that a running world takes, each with the values to try.
pub(super) type Choices = &'static [(&'static str, &'static [&'static str])];

pub(super) const LIVE: Choices = &[
    ("spawn.max_groups", &["1", "3", "10", "144"]),
    ("spawn.max_members", &["6", "30", "128"]),
    ("spawn.radius", &["300", "600", "1500"]),
    ("spawn.plane_radius", &["0", "1500"]),
    ("spawn.share_per_player", &["0", "2"]),
    ("spawn.when_full", &["wait", "drop"]),
    ("spawn.eviction_distance", &["100", "800"]),
    ("spawn.member_interval", &["0s", "300ms", "2s"]),
    ("spawn.linger.minimum", &["0s", "30s"]),
    ("spawn.guards.min_distance", &["0", "200"]),
    ("spawn.guards.sight_range", &["0", "500"]),
    ("spawn.guards.check_spot", &["true", "false"]),
    ("spawn.air_combat.enabled", &["true", "false"]),
    ("spawn.kill_boxes.enabled", &["true", "false"]),
    ("spawn.tickets.timeout", &["1s", "10s"]),
    ("host.checks_sight", &["true", "false"]),
    ("host.checks_spots", &["true", "false"]),
    ("world.speed", &["0.5", "1", "2"]),
    ("world.recovery", &["20s", "10m"]),
    ("world.orders_per_tick", &["1", "1000"]),
    ("world.supplies.fuel", &["true", "false"]),
    ("world.supplies.ammunition", &["true", "false"]),
    ("world.supplies.thirst", &["true", "false"]),
    ("world.knowledge.always", &["true", "false"]),
    ("world.knowledge.sight", &["300", "1500"]),
    ("world.knowledge.contact_lasts", &["20s", "20m"]),
    ("world.knowledge.share_delay", &["0s", "30s"]),
    ("world.knowledge.host_reports", &["true", "false"]),
    ("world.knowledge.budget", &["20", "40000"]),
    ("routes.budget", &["300", "25000"]),
    ("routes.memory", &["off", "high"]),
    ("fights.budget", &["10", "40000"]),
    ("fights.long_range", &["true", "true", "false"]),
    ("fights.dig_in_time", &["20s", "30m"]),
    ("fights.boundary_patience", &["5s", "60s"]),
    ("time.scale", &["0.3", "1", "4"]),
];

/// Replacements are off by default, and too slow for a trial.
const BEHAVIOUR: Choices = &[
    ("replacements.source", &["none", "endless"]),
    ("replacements.interval", &["10s", "1m"]),
    ("capture.time", &["0s", "30s"]),
];

/// Which of the optional behaviours a world has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mix {
    Random,
    Every,
}

impl Mix {
    /// Whether the world has a behaviour that this share of random worlds have.
    pub(super) fn includes(self, chance: &mut Chance, share: f64) -> bool {
        chance.happens(share) || self == Self::Every
    }
}

/// Makes the world of any seed. It keeps a few terrains, which are slow to generate.
#[derive(Debug, Clone)]
pub struct Worlds {
    terrains: Vec<Arc<Terrain>>,
    mix: Mix,
}

/// One of the items, which must not be none.
pub(super) fn one_of<T: Copy>(chance: &mut Chance, items: &[T]) -> T {
    items[chance.below(items.len() as u64) as usize]
}

pub(super) fn on_map(map: u16, point: [f64; 2]) -> Place {
    Place::new(MapId::new(map).unwrap_or(MapId::FIRST), point)
}

impl Worlds {
    /// Generates the terrains.
    pub fn new() -> Result<Self, Error> {
        let mut settings = GeneratorSettings::default();
        settings.set("size", "3000")?;
        let islands = (0..ISLANDS).filter_map(|seed| Terrain::generate(seed, &settings).ok());
        let valleys = (0..ISLANDS).filter_map(ground::river_valley);
        Ok(Self { terrains: islands.chain(valleys).map(Arc::new).collect(), mix: Mix::Random })
    }

    /// Gives each world every behaviour, where it would have a random few.
    #[must_use]
    pub fn with_every_behaviour(self) -> Self {
        Self { mix: Mix::Every, ..self }
    }

    /// The maps, sides, sites and settings of a seed, with nobody in them.
    pub fn build(&self, seed: u64) -> Result<Runtime, Error> {
        let chance = &mut Chance::new(seed).purpose("world");
        let island = chance.pick(&self.terrains).cloned();
        let mut settings = RuntimeSettings::default();
        if chance.happens(0.3) {
            settings.spawn = SpawnSettings::ambient();
        }
        settings.set("time.tick", one_of(chance, &["25ms", "50ms", "100ms", "250ms"]))?;
        settings.set("routes.cell_size", one_of(chance, &["30", "50"]))?;
        for (key, values) in LIVE {
            if chance.happens(0.3) {
                settings.set(key, one_of(chance, values))?;
            }
        }
        let hordes = infected::introduce(
            &mut settings,
            &mut Chance::new(seed).purpose("infected"),
            self.mix,
        )?;
        let (mut marines, mut locals) =
            (FactionDefinition::new("marines", "blue"), FactionDefinition::new("locals", "green"));
        (marines.boats, locals.civilian) = (true, true);
        let (mut pool, mut pooled) = (Pool::new("locals"), SpawnTerms::default());
        (pool.max_groups, pooled.pool) = (Some(2), Some("locals".into()));
        let mut builder = Runtime::builder()
            .seed(seed)
            .settings(settings)
            .map("island", island.map_or(Map::open(3000.0, 3000.0), Map::from))
            .map("plain", Map::open(1500.0, 1500.0))
            .map("cellar", Map::places(CELLAR, [[0, 1], [1, 2], [2, 3], [3, 0]]))
            .gate(Gate::new([1500.0, 1500.0], on_map(2, [100.0, 100.0]), Span::from_secs(5)))
            .gate(
                Gate::new(on_map(2, [400.0, 300.0]), on_map(3, CELLAR[0]), Span::ZERO)
                    .only(["foot"]),
            )
            .side(SideDefinition::new("blue").enemy("red"))
            .side(SideDefinition::new("red"))
            .side(SideDefinition::new("green"))
            .faction(marines)
            .faction(locals)
            .pool(pool)
            .terms("locals", pooled);
        builder = super::supply::introduce(builder, seed, self.mix);
        builder = super::commander::introduce(builder, seed, self.mix);
        let mut stock = Stock::new();
        for (name, owner) in [("North", "blue"), ("South", "red"), ("East", "red")] {
            let at = chance.point_within(Point::new(1500.0, 1500.0), 800.0);
            builder = builder.site(SiteDefinition::new(name, at).owner(owner));
        }
        if self.mix.includes(&mut Chance::new(seed).purpose("support"), 0.7) {
            let mut strip = SiteDefinition::new("Strip", [1200.0, 1400.0]).owner("blue");
            strip.kind = "airfield".into();
            builder = builder.site(strip).behaviour(Support::default());
        }
        for (key, values) in BEHAVIOUR {
            stock.set(key, one_of(chance, values))?;
        }
        builder = super::wildlife::introduce(builder, seed, self.mix)?;
        builder = super::towns::introduce(builder, seed, self.mix);
        if self.mix.includes(&mut Chance::new(seed).purpose("asker"), 0.3) {
            builder = builder.behaviour(super::asker::Asker::default());
        }
        Ok(hordes.into_iter().fold(builder.behaviour(stock), RuntimeBuilder::hordes).build()?)
    }
}

/// Anywhere on any map, most often the first.
pub(super) fn place(runtime: &Runtime, chance: &mut Chance) -> Place {
    let map = MapId::new(one_of(chance, &[1, 1, 1, 1, 1, 1, 2, 2, 3])).unwrap_or(MapId::FIRST);
    let size = runtime.navigation().map(map).map(Map::size).unwrap_or_default();
    Place::new(map, [size.x, size.y].map(|side| side * chance.range(0.1, 0.9)))
}

pub(super) fn player(runtime: &Runtime, chance: &mut Chance) -> ScriptedPlayer {
    let path = |chance: &mut Chance| -> Vec<Point> {
        (0..chance.between(1, 3)).map(|_| place(runtime, chance).point).collect()
    };
    let (kind, speed) =
        (one_of(chance, ObserverKind::ALL), one_of(chance, &[0.0, 2.0, 15.0, 60.0]));
    let mut player = ScriptedPlayer::new(kind, path(chance), speed);
    player.side = chance.happens(0.5).then(|| "blue".into());
    player.altitude = one_of(chance, &[0.0, 0.0, 150.0]);
    let mut at = Span::ZERO;
    for _ in 0..chance.below(4) {
        at += Span::from_millis(1 + chance.below(120_000));
        let mut jump = Teleport::new(at, path(chance));
        jump.map = one_of(chance, &[None, None, Some("plain"), Some("cellar")])
            .and_then(|name| runtime.world().map_named(name).ok())
            .unwrap_or(MapId::FIRST);
        player.teleports.push(jump);
    }
    player
}
