//! The cases against peers: points in a 30 km square, half uniform and half in 200 clusters.

use std::hint::black_box;
use std::mem::replace;

use alife_bench::{Case, Report, in_turn, timed};
use alife_core::Chance;
use alife_spatial::Grid;

use crate::indexes::{Index, Ours, Point, peers, squared_distance};

const SIDE: f32 = 30_000.0;
/// Ours has this cell in every case but the wide search.
const CELL: f32 = 384.0;
/// There it has the fastest of these, as each peer has of its own.
const WIDE_CELLS: [f32; 4] = [384.0, 512.0, 768.0, 1024.0];
const FAMILIES: [&str; 7] =
    ["radius-255", "radius-1500", "nearest", "k-nearest", "pairs", "move", "single-move"];

pub fn anywhere(side: f32, chance: &mut Chance) -> Point {
    [0; 2].map(|_| chance.fraction() as f32 * side)
}

fn scatter(count: usize, chance: &mut Chance) -> Vec<Point> {
    let clusters: Vec<_> = (0..200).map(|_| anywhere(SIDE, chance)).collect();
    let point = |_| {
        if chance.happens(0.5) {
            return anywhere(SIDE, chance);
        }
        // Twelve uniform rolls add up to nearly a Gaussian with a deviation of one.
        let cluster = clusters[chance.below(200) as usize];
        cluster
            .map(|at| at + 150.0 * ((0..12).map(|_| chance.fraction()).sum::<f64>() - 6.0) as f32)
    };
    (0..count).map(point).collect()
}

struct Contest {
    ours: Ours,
    portable: Ours,
    peers: Vec<Box<dyn Index>>,
}

impl Contest {
    /// Puts in ours with each kernel, and gives back the two that were in.
    fn enter(&mut self, (ours, portable): (Ours, Ours)) -> (Ours, Ours) {
        (replace(&mut self.ours, ours), replace(&mut self.portable, portable))
    }

    /// Stops the benchmark unless every index that has an answer gives ours.
    fn check<T: PartialEq>(&mut self, name: &str, answer: impl Fn(&mut dyn Index) -> Option<T>) {
        let ours = answer(&mut self.ours).expect("we answer every case");
        let peers = self.peers.iter_mut().map(|peer| peer.as_mut() as &mut dyn Index);
        for other in peers.chain([&mut self.portable as &mut dyn Index]) {
            let agrees = answer(other).is_none_or(|theirs| theirs == ours);
            assert!(agrees, "{name}: {} gives another answer", other.name());
        }
    }

    fn check_radius(&mut self, name: &str, centres: &[Point], radius: f32) {
        for centre in centres {
            self.check(name, |index| {
                index.within(*centre, radius);
                let mut ids = index.found();
                ids.sort_unstable();
                Some(ids)
            });
        }
    }

    /// Finds the fastest peer and setting, which then takes turns with ours. `work` is told how
    /// often it has run on that index, and returns `None` if the index cannot do it.
    fn race(&mut self, name: &str, work: impl Fn(&mut dyn Index, usize) -> Option<usize>) -> Case {
        const TRIALS: usize = 3;
        let trial = |index: &mut dyn Index| {
            let times = (0..TRIALS).map(|round| timed(|| work(index, round)));
            times.filter_map(|(ns, done)| done.and(Some(ns))).fold(f64::INFINITY, f64::min)
        };
        let tried = self.peers.iter_mut().map(|peer| (trial(peer.as_mut()), peer));
        let (peer_ns, peer) = tried.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are peers");
        let portable_ns = trial(&mut self.portable);
        trial(&mut self.ours);

        let rounds = ((3e8 / peer_ns) as usize).clamp(11, 101);
        let (mut our_rounds, mut peer_rounds) = (TRIALS.., TRIALS..);
        let times = in_turn(
            rounds,
            &mut [
                &mut || _ = black_box(our_rounds.next().map(|round| work(&mut self.ours, round))),
                &mut || _ = black_box(peer_rounds.next().map(|round| work(peer.as_mut(), round))),
            ],
        );
        Case::new(name, times[0])
            .peer(peer.name(), times[1])
            .figure("portable_ms", portable_ns / 1e6)
    }

    fn radius(&mut self, name: &str, centres: &[Point], radius: f32) -> Case {
        self.check_radius(name, &centres[..centres.len().min(100)], radius);
        let count = |index: &mut dyn Index| {
            Some(centres.iter().map(|centre| index.within(*centre, radius)).sum())
        };
        self.check(name, count);
        self.race(name, |index, _| count(index))
    }

    fn nearest(&mut self, name: &str, points: &[Point], centres: &[Point], k: usize) -> Case {
        self.check(name, |index| {
            let distance = |centre: &Point| {
                Some(squared_distance(*centre, points[index.nearest(*centre, k)? as usize]))
            };
            centres.iter().map(distance).collect::<Option<Vec<_>>>()
        });
        self.race(name, |index, _| {
            centres.iter().map(|centre| Some(index.nearest(*centre, k)? as usize)).sum()
        })
    }

    fn pairs(&mut self, name: &str, points: &[Point]) -> Case {
        self.check(name, |index| Some(index.count_pairs(points, 255.0)));
        self.race(name, |index, _| Some(index.count_pairs(points, 255.0)))
    }

    /// Moves every point by up to 10 m, there and back in turn.
    fn moves(
        &mut self,
        name: &str,
        points: &[Point],
        chance: &mut Chance,
        apply: fn(&mut dyn Index, &[Point]),
    ) -> Case {
        let step = |[x, y]: &Point| {
            let step = chance.point_within(alife_core::Point::new(0.0, 0.0), 10.0);
            [x + step.x as f32, y + step.y as f32]
        };
        let moved: Vec<_> = points.iter().map(step).collect();
        self.check(name, |index| {
            apply(index, &moved);
            Some(())
        });
        self.check_radius(name, &points[..300], 255.0);
        self.race(name, |index, round| {
            apply(index, if round.is_multiple_of(2) { points } else { &moved });
            Some(0)
        })
    }
}

pub fn run(report: &mut Report, size: &str, count: usize) {
    let cases = FAMILIES.map(|family| (family, format!("{family}-{size}")));
    let wanted = |(_, name): &(&str, String)| report.wants(name) && name != "pairs-1m";
    let cases: Vec<_> = cases.into_iter().filter(wanted).collect();
    if cases.is_empty() {
        return;
    }
    let chance = &mut Chance::new(1);
    let points = scatter(count, chance);
    let open_ground: Vec<_> = (0..10_000).map(|_| anywhere(SIDE, chance)).collect();
    let ours = |cell: f32| {
        let grid = Grid::new([0.0; 2], [SIDE; 2], cell).expect("valid bounds");
        (Ours::new(grid.clone(), &points), Ours::new(grid.with_portable_kernel(), &points))
    };
    let (usual, portable) = ours(CELL);
    let mut contest = Contest { ours: usual, portable, peers: peers(&points) };
    for (family, name) in cases {
        report.add(match family {
            "radius-255" => contest.radius(&name, &points[..10_000], 255.0),
            "radius-1500" => {
                let centres = &points[..100];
                let heats = WIDE_CELLS.map(|cell| {
                    let (mut index, _) = ours(cell);
                    let mut search = || centres.iter().for_each(|at| _ = index.within(*at, 1500.0));
                    (in_turn(9, &mut [&mut search])[0], cell)
                });
                let fastest = heats.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
                let (_, cell) = fastest.expect("there are cells");
                let usual = contest.enter(ours(cell));
                let case = contest.radius(&name, centres, 1500.0).figure("cell", cell.into());
                contest.enter(usual);
                case
            }
            "nearest" => contest.nearest(&name, &points, &open_ground, 1),
            "k-nearest" => contest.nearest(&name, &points, &open_ground, 8),
            "pairs" => contest.pairs(&name, &points),
            "move" => contest.moves(&name, &points, chance, |index, to| index.move_all(to)),
            _ => contest.moves(&name, &points, chance, |index, to| index.move_each(to)),
        });
    }
}
