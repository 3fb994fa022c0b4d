//! Plays one small scene many times at once, on plots so far apart that none affects another.

use alife_runtime::behaviour::Forecast;
use alife_runtime::terrain::{Area, Cover};
use alife_runtime::world::SideId;
use alife_runtime::*;

use crate::host::builder;

const ACROSS: usize = 20;
const PLOTS: usize = 200;
/// The side of a plot, in metres.
const PLOT: f64 = 6000.0;

/// One plot, whose positions are in metres from its middle.
pub(super) struct Plot<'a> {
    pub(super) runtime: &'a mut Runtime,
    middle: Point,
    groups: &'a mut [Vec<GroupId>; 2],
}

impl Plot<'_> {
    pub(super) fn at(&self, offset: [f64; 2]) -> Point {
        self.middle + Point::from(offset)
    }

    /// A group of blue's or red's, not yet added.
    pub(super) fn group(&self, template: &str, side: &str, at: [f64; 2]) -> NewGroup {
        NewGroup::new(template, side, self.at(at))
    }

    pub(super) fn add(&mut self, group: NewGroup) -> GroupId {
        let is_red = group.faction == "red";
        let id = self.runtime.edit().add_group(group).unwrap();
        self.groups[usize::from(is_red)].push(id);
        id
    }

    /// Adds a group that sets off for a place.
    pub(super) fn send(&mut self, group: NewGroup, to: [f64; 2]) {
        let (id, order) = (self.add(group), Order::move_to(self.at(to)));
        self.runtime.edit().order(id, order).unwrap();
    }
}

/// What came of the first fight on each plot. Blue is first in each pair.
#[derive(Debug, Default)]
pub(super) struct Results {
    /// The share of plots on which there was a fight.
    pub(super) fought: f64,
    pub(super) wins: [f64; 2],
    /// The mean of members killed and vehicles wrecked.
    pub(super) losses: [f64; 2],
    /// The share of plots on which a fight ever held one of blue's groups.
    pub(super) blue_halted: f64,
    /// Blue's forecast, as the scene began.
    pub(super) forecast: Forecast,
}

pub(super) struct Trials {
    runtime: Runtime,
    groups: Vec<[Vec<GroupId>; 2]>,
}

impl Trials {
    /// Plots that are all covered alike, with these settings and kinds.
    pub(super) fn on(
        cover: Cover,
        changes: &[&str],
        content: impl FnOnce(RuntimeBuilder) -> RuntimeBuilder,
    ) -> Self {
        let [east, north] = [ACROSS, PLOTS / ACROSS].map(|plots| plots as f64 * PLOT);
        let everywhere = Area::new(cover, [[0.0, 0.0], [east, 0.0], [east, north], [0.0, north]]);
        let map = match cover {
            Cover::Open => Map::open(east, north),
            _ => Terrain::flat(east, north).area(everywhere).build().unwrap().into(),
        };
        let changes =
            [&["routes.pathfinding=false", "time.tick=250ms", "time.scale=100"], changes].concat();
        let runtime = content(builder(map, &changes)).build().unwrap();
        Self { runtime, groups: vec![Default::default(); PLOTS] }
    }

    pub(super) fn in_the_open() -> Self {
        Self::on(Cover::Open, &[], |builder| builder)
    }

    pub(super) fn with(mut self, scene: impl Fn(&mut Plot<'_>)) -> Self {
        for (at, groups) in self.groups.iter_mut().enumerate() {
            let middle = Point::from([at % ACROSS, at / ACROSS].map(|it| (it as f64 + 0.5) * PLOT));
            scene(&mut Plot { runtime: &mut self.runtime, middle, groups });
        }
        self
    }

    pub(super) fn after(mut self, span: Span) -> Self {
        self.pass(span);
        self
    }

    fn pass(&mut self, span: Span) -> Vec<Event> {
        let (end, mut events) = (self.runtime.world().now() + span, Vec::new());
        while self.runtime.world().now() < end {
            self.runtime.advance(Span::from_millis(250));
            events.extend(std::iter::from_fn(|| self.runtime.poll_event()).map(|(_, event)| event));
        }
        events
    }

    /// Plays for so many minutes.
    pub(super) fn play(mut self, minutes: u64) -> Results {
        // One tick sets everyone moving, as the forecast must see them.
        self.runtime.set("time.scale", "1").unwrap();
        let mut events = self.pass(Span::from_millis(750));
        let [blue, red] = &self.groups[0];
        let forecast = self.runtime.senses().forecast(blue, red).unwrap();
        self.runtime.set("time.scale", "100").unwrap();
        events.extend(self.pass(Span::from_mins(minutes)));

        let mut results = Results { forecast, ..Results::default() };
        let (blue, share) = (self.runtime.world().side_named("blue").unwrap(), 1.0 / PLOTS as f64);
        let position = |side: SideId| usize::from(side != blue);
        for [blues, reds] in &self.groups {
            let halts = |event: &Event| matches!(event, Event::World(WorldEvent::Engaged { group, .. }) if blues.contains(group));
            results.blue_halted += if events.iter().any(halts) { share } else { 0.0 };
            let first = events.iter().find_map(|event| match event {
                // A fight with no losses listed became part of another.
                Event::FightEnded { groups, winner, losses, .. }
                    if groups.contains(&reds[0]) && !losses.is_empty() =>
                {
                    Some((winner, losses))
                }
                _ => None,
            });
            let Some((winner, losses)) = first else { continue };
            results.fought += share;
            winner.iter().for_each(|side| results.wins[position(*side)] += share);
            for side in losses {
                results.losses[position(side.side)] +=
                    f64::from(side.killed + side.wrecked) * share;
            }
        }
        results
    }
}
