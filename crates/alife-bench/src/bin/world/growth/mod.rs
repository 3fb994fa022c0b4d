//! How cost grows along each axis: the same world at one size and at ten times that.

mod edits;
mod supply;
mod worlds;

use alife_bench::{Case, Report, timed};
use alife_scenario::Source;

use crate::game::{Game, TICKS_A_SECOND};

struct Axis {
    name: &'static str,
    world: fn(usize) -> String,
    /// The larger size.
    size: usize,
    seconds: u64,
}

const AXES: [Axis; 7] = [
    Axis { name: "growth-interiors", world: worlds::houses, size: 999, seconds: 600 },
    Axis { name: "growth-gates", world: worlds::gates, size: 1000, seconds: 600 },
    Axis { name: "growth-maps", world: worlds::maps, size: 1000, seconds: 600 },
    Axis { name: "growth-outbreak", world: worlds::outbreak, size: 13_800, seconds: 120 },
    Axis { name: "growth-huge-fights", world: worlds::huge_fights, size: 10_000, seconds: 600 },
    Axis { name: "growth-huge-spawns", world: worlds::huge_spawns, size: 10_000, seconds: 60 },
    Axis { name: "growth-whole-spawns", world: worlds::whole_spawns, size: 10_000, seconds: 1300 },
];

pub fn run(report: &mut Report) {
    for axis in &AXES {
        if report.wants(axis.name) {
            report.add(axis.measure());
        }
    }
    if report.wants(supply::NAME) {
        report.add(supply::run());
    }
    if report.wants("growth-edits") {
        edits::run().into_iter().for_each(|case| report.add(case));
    }
}

/// What one world did. Times are in nanoseconds.
struct Run {
    build: f64,
    run: f64,
    worst_tick: f64,
    members_spawned: u64,
}

impl Axis {
    fn measure(&self) -> Case {
        let [small, large] = [self.size.div_ceil(10), self.size].map(|size| self.play(size));
        Case::new(self.name, large.run)
            .figure("over_a_tenth", large.run / small.run)
            .figure("build_over_a_tenth", large.build / small.build)
            .figure("worst_tick_ms", large.worst_tick / 1e6)
            .figure("members_spawned", large.members_spawned as f64)
    }

    fn play(&self, size: usize) -> Run {
        let source = Source::text(self.name, (self.world)(size), "");
        let (build, mut game) = timed(|| Game::of(&source));
        let ticks = (0..self.seconds * TICKS_A_SECOND).map(|_| timed(|| game.tick(|_, _| {})).0);
        let ticks: Vec<f64> = ticks.collect();
        Run {
            build,
            run: ticks.iter().sum(),
            worst_tick: ticks.into_iter().fold(0.0, f64::max),
            members_spawned: game.runtime.totals().members_spawned,
        }
    }
}
