//! Hordes that roam off screen, over real ground.

use std::sync::Arc;

use alife_runtime::horde::{Loadout, Location};
use alife_runtime::world::{Stimulus, StimulusKind};
use alife_runtime::*;

use crate::host::{Host, builder};

const HOME: [f64; 2] = [1500.0, 2000.0];

/// A horde of four that forms at home with nobody near, and strays no farther by itself.
fn lone_horde(map: impl Into<Map>, add: impl FnOnce(RuntimeBuilder) -> RuntimeBuilder) -> Host {
    let settings = "hordes.interval=1s hordes.chance_percent=100 hordes.min_size=4 \
        hordes.max_size=4 hordes.only_near_players=false hordes.roam.enabled=true \
        hordes.roam.range=0 hordes.roam.noise_memory=1h";
    let builder = builder(map, &settings.split_whitespace().collect::<Vec<_>>());
    let loadout = Loadout::new("Default").class("zombie", 1.0);
    let hordes = HordesDefinition::new([Location::new("Farm", HOME, 30.0)], [loadout]);
    let mut host = Host::new(add(builder.hordes(hordes)));
    host.run(60);
    assert!(host.bodies.is_empty() && horde(&host).is_virtual());
    host
}

fn horde(host: &Host) -> &horde::Horde {
    &host.runtime.hordes().unwrap().hordes()[0]
}

/// Makes a noise, and gives where the horde is in each second of the next fifty minutes.
fn trail_after(host: &mut Host, noise: Place, range: f64) -> Vec<Place> {
    host.runtime.edit().stimulate(Stimulus::new(StimulusKind::Noise, noise, range)).unwrap();
    let step = |_| {
        host.run(1);
        horde(host).area().centre
    };
    (0..3000).map(step).collect()
}

#[test]
fn a_horde_follows_a_noise_round_a_lake() {
    let in_lake =
        |cell: usize| (90..110).contains(&(cell % 200)) && (75..125).contains(&(cell / 200));
    let heights = (0..200 * 200).map(|cell| if in_lake(cell) { -10.0 } else { 1.0 }).collect();
    let terrain = Arc::new(Terrain::builder(200, 200, [20.0, 20.0], heights).build().unwrap());
    let noise = Place::from([2500.0, 2000.0]);
    let trail = trail_after(&mut lone_horde(terrain.clone(), |it| it), noise, 2000.0);
    assert!(trail.iter().all(|at| terrain.depth(at.point) == 0.0));
    assert!(trail.iter().any(|at| (at.point.y - HOME[1]).abs() > 480.0));
    assert!(trail.last().unwrap().distance(noise) < 30.0, "{:?}", trail.last());
}

#[test]
fn a_noise_draws_a_horde_through_a_gate_as_far_as_it_carries() {
    let cellar = |x| Place::new(MapId::new(2).unwrap(), [x, 100.0]);
    for (range, is_drawn) in [(700.0, true), (500.0, false)] {
        let mut host = lone_horde(Map::open(4000.0, 4000.0), |builder| {
            let gate = Gate::new([1900.0, 2000.0], cellar(100.0), Span::from_secs(5));
            builder.map("cellar", Map::open(1000.0, 1000.0)).gate(gate)
        });
        let end = *trail_after(&mut host, cellar(300.0), range).last().unwrap();
        let expected = if is_drawn { cellar(300.0) } else { HOME.into() };
        assert!(end.distance(expected) < 30.0, "{end}");
    }
}
