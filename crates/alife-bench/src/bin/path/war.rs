//! The route queue of a million groups with goals: the rush when the world starts, and the steady
//! demand after it.

use std::hint::black_box;

use alife_bench::{Case, Report, bytes_in_use, timed};
use alife_core::{Chance, Point, Span, WorldTime};
use alife_navigation::{Harm, Memory, ModeId, Navigation, NavigationSettings, Request};
use alife_terrain::Town;

const TICK: Span = Span::from_millis(25);
const TICKS_A_SECOND: usize = 40;
/// The routes to towns that are asked for in the first seconds, and how many come in each tick.
const RUSH: usize = 600_000;
const RUSH_A_TICK: usize = 5000;
/// How many of them are compared with exact routes.
const JUDGED: usize = 1000;
const STEADY_SECONDS: usize = 120;
/// In each steady tick: patrol legs, routes to towns, and members lost.
const STEADY_A_TICK: [usize; 3] = [90, 5, 2];
/// Every ten seconds so many more routes to towns are asked for at once.
const BURST: usize = 400;

pub fn run(report: &mut Report) {
    // The land takes long to make, so these run only when asked for by name.
    if !report.wants("war-") || !report.is_narrowed() {
        return;
    }
    let mut war = War::new();
    report.add(war.rush());
    if report.wants("war-steady") {
        report.add(war.steady());
        report.add(war.legs_alone());
    }
}

/// What one tick took.
struct Tick {
    advance_ns: f64,
    /// With its requests and its polls.
    all_ns: f64,
    work: u64,
}

struct War {
    navigation: Navigation,
    towns: Vec<Town>,
    size: Point,
    chance: Chance,
    now: WorldTime,
    /// The id of the group that asked last.
    group: u64,
}

impl War {
    fn new() -> Self {
        let terrain = crate::legs::continent(354);
        let (towns, size) = (terrain.towns().to_vec(), terrain.size());
        let mut settings = NavigationSettings::default();
        settings.memory = Memory::High;
        let navigation = Navigation::builder().map(terrain).settings(settings).build();
        let navigation = navigation.expect("the map is valid");
        navigation.prepare(&[ModeId::FOOT, ModeId::WHEELED]).expect("both are modes");
        Self { navigation, towns, size, chance: Chance::new(1), now: WorldTime::ZERO, group: 0 }
    }

    /// The next group's request between two points where it can stand. A fifth of them drive.
    fn request(&mut self, ends: impl Fn(&mut Self) -> [Point; 2]) -> Request {
        self.group += 1;
        let mode = if self.group.is_multiple_of(5) { ModeId::WHEELED } else { ModeId::FOOT };
        loop {
            let [from, to] = ends(self);
            let stands = |at: Point| self.navigation.nearest_standing(mode, at, 0.0).is_some();
            if stands(from) && stands(to) {
                let side = (self.group % 3) as u16;
                return Request::new(mode, from, to).side(side).variation(self.group);
            }
        }
    }

    /// From 2 to 30 km away, to a point within 1.5 km of a town.
    fn trip_to_a_town(&mut self) -> Request {
        self.request(|Self { towns, chance, .. }| {
            let town = chance.pick(towns).expect("there are towns").at;
            let to = chance.point_within(town, 1500.0);
            let heading = Point::from_heading(chance.range(0.0, 360.0));
            [to + heading * chance.range(2000.0, 30_000.0), to]
        })
    }

    fn patrol_leg(&mut self) -> Request {
        self.request(|Self { size, chance, .. }| {
            let from = Point::new(chance.range(0.0, size.x), chance.range(0.0, size.y));
            [from, from + Point::from_heading(chance.range(0.0, 360.0)) * 300.0]
        })
    }

    /// Runs a tick with some new requests.
    fn tick(&mut self, requests: &[Request]) -> Tick {
        self.now += TICK;
        let (all_ns, (advance_ns, work)) = timed(|| {
            for request in requests {
                self.navigation.request(request.variation, *request).expect("it is on the map");
            }
            let advance = timed(|| self.navigation.advance(self.now));
            while black_box(self.navigation.poll()).is_some() {}
            advance
        });
        Tick { advance_ns, all_ns, work }
    }

    fn deliver(&mut self, trips: &[Request]) -> Vec<Tick> {
        let (mut asked, mut ticks) = (trips.chunks(RUSH_A_TICK), Vec::new());
        while asked.len() > 0 || self.navigation.backlog() > 0 {
            ticks.push(self.tick(asked.next().unwrap_or_default()));
        }
        ticks
    }

    fn rush(&mut self) -> Case {
        let trips: Vec<_> = (0..RUSH).map(|_| self.trip_to_a_town()).collect();
        let (unused, mut ticks) = (self.navigation.clone(), self.deliver(&trips));
        // The machine's own pauses fall in other ticks each time, so each tick's least time counts.
        (self.navigation, self.now) = (unused, WorldTime::ZERO);
        let before = bytes_in_use();
        for (first, again) in ticks.iter_mut().zip(self.deliver(&trips)) {
            assert_eq!(first.work, again.work);
            first.advance_ns = first.advance_ns.min(again.advance_ns);
            first.all_ns = first.all_ns.min(again.all_ns);
        }
        let held = bytes_in_use().saturating_sub(before);
        let total = |exact: bool| {
            let route = |trip: &Request| self.navigation.route(trip.exact(exact));
            let routes = trips[..JUDGED].iter().map(|trip| route(trip).expect("it is on the map"));
            routes.fold([0.0; 2], |[seconds, legs], route| {
                [seconds + route.seconds(1.0), legs + route.waypoints().len() as f64]
            })
        };
        let ([seconds, legs], [least, _]) = (total(false), total(true));
        let ns: f64 = ticks.iter().map(|tick| tick.all_ns).sum();
        with_ticks(Case::new("war-rush", ns / trips.len() as f64), &ticks)
            .figure("world_seconds", ticks.len() as f64 / TICKS_A_SECOND as f64)
            .figure("work", self.navigation.counters().work as f64 / trips.len() as f64)
            .figure("excess_over_exact_percent", 100.0 * (seconds / least - 1.0))
            .figure("legs_a_route", legs / JUDGED as f64)
            .figure("mb", held as f64 / 1e6)
    }

    /// The time is that of a mean tick.
    fn steady(&mut self) -> Case {
        self.now = self.now.max(WorldTime::ZERO + Span::from_mins(1));
        let [legs, trips, losses] = STEADY_A_TICK;
        let mut ticks = Vec::new();
        for tick in 0..STEADY_SECONDS * TICKS_A_SECOND {
            let burst = if tick % (10 * TICKS_A_SECOND) == TICKS_A_SECOND { BURST } else { 0 };
            let mut requests: Vec<_> = (0..legs).map(|_| self.patrol_leg()).collect();
            requests.extend((0..trips + burst).map(|_| self.trip_to_a_town()));
            // Half of the losses are by towns, and half wherever patrols are.
            for lost in &requests[legs - losses / 2..][..losses] {
                let harm =
                    self.navigation.remember(lost.side, lost.mode, lost.to, Harm::MemberLost);
                harm.expect("it is on the map");
            }
            ticks.push(self.tick(&requests));
        }
        let ns: f64 = ticks.iter().map(|tick| tick.all_ns).sum();
        with_ticks(Case::new("war-steady", ns / ticks.len() as f64), &ticks)
            .figure("longest_wait_s", self.navigation.counters().longest_wait.as_secs_f64())
    }

    /// Patrol legs alone, among the danger that the steady case left.
    fn legs_alone(&mut self) -> Case {
        let legs: Vec<_> = (0..100_000).map(|_| self.patrol_leg()).collect();
        let (before, mut ns) = (self.navigation.counters().work, 0.0);
        let mut asked = legs.chunks(STEADY_A_TICK[0]);
        while asked.len() > 0 || self.navigation.backlog() > 0 {
            ns += self.tick(asked.next().unwrap_or_default()).all_ns;
        }
        let work = self.navigation.counters().work - before;
        Case::new("war-steady-legs", ns / legs.len() as f64)
            .figure("work", work as f64 / legs.len() as f64)
    }
}

/// Adds how long the calls of `advance` took, and how even their work was.
fn with_ticks(case: Case, ticks: &[Tick]) -> Case {
    let mut times: Vec<_> = ticks.iter().map(|tick| tick.advance_ns / 1e6).collect();
    times.sort_by(f64::total_cmp);
    let work = ticks.iter().map(|tick| tick.work as f64);
    let most_work = work.clone().fold(0.0, f64::max) / (work.sum::<f64>() / ticks.len() as f64);
    case.figure("mean_tick_ms", times.iter().sum::<f64>() / times.len() as f64)
        .figure("most_work_over_mean", most_work)
        .figure("p99_tick_ms", times[times.len() * 99 / 100])
        .figure("p999_tick_ms", times[times.len() * 999 / 1000])
        .figure("worst_tick_ms", times[times.len() - 1])
}
