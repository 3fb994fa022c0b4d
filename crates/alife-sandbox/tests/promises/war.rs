//! The worlds that the tests share.

use std::sync::{Arc, LazyLock};

use alife_behaviour::Stock;
use alife_runtime::terrain::GeneratorSettings;
use alife_runtime::*;
use alife_sandbox::{Sandbox, ScriptedPlayer};

pub(crate) fn island() -> Arc<Terrain> {
    static ISLAND: LazyLock<Arc<Terrain>> = LazyLock::new(|| {
        let mut settings = GeneratorSettings::default();
        settings.set("size", "5000").unwrap();
        Arc::new(Terrain::generate(3, &settings).unwrap())
    });
    ISLAND.clone()
}

/// Two sides at war, with the settings given as `key=value`.
pub(crate) fn builder(map: impl Into<Map>, changes: &[&str]) -> RuntimeBuilder {
    let mut settings = RuntimeSettings::default();
    for (key, value) in changes.iter().map(|change| change.split_once('=').unwrap()) {
        settings.set(key, value).unwrap();
    }
    let builder = Runtime::builder().seed(1).settings(settings).map("field", map);
    builder.side(SideDefinition::new("blue").enemy("red")).side(SideDefinition::new("red"))
}

pub(crate) fn empty_island(seed: u64) -> Runtime {
    builder(island(), &["spawn.max_groups=10", "spawn.radius=700"])
        .seed(seed)
        .site(SiteDefinition::new("Middle", [2500.0, 2500.0]))
        .behaviour(Stock::new())
        .build()
        .unwrap()
}

pub(crate) fn war(seed: u64) -> Sandbox {
    let (mut runtime, mut chance) = (empty_island(seed), Chance::new(5));
    for number in 0..60 {
        let template =
            ["rifle-squad", "rifle-squad", "motorised-squad", "tank", "patrol-boat"][number % 5];
        let mode = runtime.world().template_mode(template).unwrap();
        let [start, goals @ ..] = [(); 3].map(|()| {
            let near = chance.point_within(Point::new(2500.0, 2500.0), 2200.0);
            runtime.senses().standing_near(mode, near.into(), 3000.0).unwrap()
        });
        let group = NewGroup::new(template, ["blue", "red"][number % 2], start);
        if number % 3 == 0 {
            runtime.edit().add_group(group.role("advance")).unwrap();
        } else {
            let group = runtime.edit().add_group(group).unwrap();
            runtime.edit().order(group, Order::patrol(goals)).unwrap();
        }
    }
    let driver =
        ScriptedPlayer::new(ObserverKind::Vehicle, [[500.0, 2500.0], [4500.0, 2500.0]], 8.0);
    let mut sandbox = Sandbox::new(runtime, vec![driver]).unwrap();
    sandbox.set_auditing(true);
    sandbox
}

/// Flat ground, 8 km a side.
pub(crate) fn plain(changes: &[&str]) -> RuntimeBuilder {
    builder(Map::open(8000.0, 8000.0), changes)
}

pub(crate) fn add(runtime: &mut Runtime, template: &str, side: &str, at: [f64; 2]) -> GroupId {
    runtime.edit().add_group(NewGroup::new(template, side, at)).unwrap()
}

/// An audited sandbox with one player, who stands at a point.
pub(crate) fn watched(runtime: Runtime, from: [f64; 2]) -> Sandbox {
    let player = ScriptedPlayer::new(ObserverKind::Foot, [from], 0.0);
    let mut sandbox = Sandbox::new(runtime, vec![player]).unwrap();
    sandbox.set_auditing(true);
    sandbox
}

pub(crate) fn run(sandbox: &mut Sandbox, seconds: u64) {
    sandbox.advance(Span::from_secs(seconds)).unwrap();
}

pub(crate) fn save(runtime: &Runtime) -> Vec<u8> {
    runtime.snapshot().unwrap().to_bytes().unwrap()
}
