//! Samples a running world, and makes a page of the samples.
//!
//! The recording is gzipped JSON, whose shape `page/recording.js` declares. A *frame* is one sample of
//! the world, and positions are whole metres.

use alife_runtime::world::Sides;
use alife_runtime::{Event, HostTime, Runtime, Span, Watcher, WorldEvent, WorldTime};
use serde::Serialize;

use crate::even_sample::PARTS;
use crate::feed::Feed;
use crate::groups::{Groups, GroupsRecord};
use crate::hordes::Hordes;
use crate::looks::{self, Looks};
use crate::maps::{self, MapRecord};
use crate::marks::Marks;
use crate::players::Players;
use crate::series::Series;
use crate::sites::Sites;
use crate::{Error, Frame, WarReport, html};

const MOST_FRAMES: u64 = 3600;
pub(crate) const MOST_BYTES: usize = 15_000_000;
/// What changes slowly is sampled once in so many frames.
const FRAMES_TO_A_SURVEY: u64 = 10;

/// Records the latest stretch of a game. Add it with [`Runtime::add_watcher`].
///
/// It samples the world once a second, or 3,600 times in a stretch that is longer than an hour. A
/// load starts it afresh.
#[derive(Debug)]
pub struct Recorder {
    title: String,
    length: Span,
    step: Span,
    next_due: HostTime,
    /// How many samples it has taken.
    taken: u64,
    loads: u64,
    samples: Samples,
    report: WarReport,
}

/// All that has been sampled. Only the groups need more work before they are written.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Samples {
    pub(crate) series: Series,
    #[serde(skip)]
    pub(crate) groups: Groups,
    pub(crate) players: Players,
    pub(crate) sites: Sites,
    pub(crate) marks: Marks,
    hordes: Hordes,
    dangers: Looks<120>,
    contacts: Looks<400>,
    feed: Feed,
}

/// What does not change in a recording.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Setting<'a> {
    pub(crate) title: &'a str,
    /// As text, since a double cannot hold every seed.
    pub(crate) seed: String,
    /// Something that the viewer should know of the whole page.
    pub(crate) note: &'a str,
    pub(crate) sides: Vec<SideRecord<'a>>,
    pub(crate) maps: Vec<MapRecord>,
    /// How far a group or a site counts towards holding the ground, in metres.
    pub(crate) control_range: f64,
    pub(crate) report: serde_json::Value,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SideRecord<'a> {
    pub(crate) name: &'a str,
    pub(crate) enemies: Vec<usize>,
    pub(crate) friends: Vec<usize>,
    pub(crate) keeps_contacts: bool,
}

#[derive(Serialize)]
struct Recording<'a> {
    #[serde(flatten)]
    setting: &'a Setting<'a>,
    #[serde(flatten)]
    samples: &'a Samples,
    groups: GroupsRecord<'a>,
}

impl Recorder {
    /// What a host keeps if it does not say.
    pub const USUAL_LENGTH: Span = Span::from_hours(1);

    /// Starts from a runtime as it is now. It will keep at least the last `length` of host time, and
    /// at most an eighth more.
    pub fn new(title: &str, runtime: &Runtime, length: Span) -> Self {
        let world = runtime.world();
        let mut groups = Groups::for_count(world.census(Sides::ALL).groups);
        groups.follow_all(world);
        let step = Span::from_secs(length.as_micros().div_ceil(MOST_FRAMES * 1_000_000).max(1));
        let mut recorder = Self {
            title: title.into(),
            length,
            step,
            next_due: runtime.host_time() + step,
            taken: 0,
            loads: runtime.load_count(),
            samples: Samples {
                series: Series::new(world.sides().count()),
                groups,
                ..Samples::default()
            },
            report: WarReport::new(runtime),
        };
        recorder.sample(runtime, true);
        recorder
    }

    /// Goes on from a report that was kept with a save, in place of a new one.
    #[must_use]
    pub fn with_report(self, report: WarReport) -> Self {
        Self { report, ..self }
    }

    /// Who killed whom and what each operation cost, since it started.
    pub fn report(&self) -> &WarReport {
        &self.report
    }

    /// The whole page, up to the last sample. Drawing the maps can take seconds.
    pub fn page(&self, runtime: &Runtime) -> Result<String, Error> {
        if self.loads != runtime.load_count() {
            return Self::new(&self.title, runtime, self.length).page(runtime);
        }
        let world = runtime.world();
        let listed = |sides: Sides| {
            world.sides().filter(|it| sides.contains(*it)).map(|it| it.index()).collect()
        };
        let side = |side| SideRecord {
            name: world.side_name(side),
            enemies: listed(world.at_odds_with(side)),
            friends: listed(world.friends_of(side)),
            keeps_contacts: world.keeps_contacts(side),
        };
        let setting = Setting {
            title: &self.title,
            seed: runtime.seed().to_string(),
            note: "",
            sides: world.sides().map(side).collect(),
            maps: maps::describe(runtime, &self.samples.groups.modes)?,
            control_range: world.settings().knowledge.control_range,
            report: self.report.to_json(),
        };
        self.samples.page(&setting, MOST_BYTES)
    }

    /// As [`page`](Self::page), after one last sample.
    pub fn finish(mut self, runtime: &Runtime) -> Result<String, Error> {
        if self.loads == runtime.load_count() {
            self.sample(runtime, true);
        }
        self.page(runtime)
    }

    fn sample(&mut self, runtime: &Runtime, is_whole: bool) {
        let Samples { series, groups, players, sites, marks, hordes, dangers, contacts, .. } =
            &mut self.samples;
        let added = series.add_frame(runtime.world().now());
        let frame = added.unwrap_or(series.times().len() as Frame - 1);
        if added.is_some() {
            series.sample(runtime, frame);
            groups.sample(runtime, frame, self.taken);
            players.sample(runtime, frame);
            sites.sample(runtime, frame);
            marks.sample(runtime, frame);
            hordes.sample(runtime, frame);
        }
        if is_whole || (added.is_some() && self.taken.is_multiple_of(FRAMES_TO_A_SURVEY)) {
            series.survey(runtime, frame);
            sites.survey(runtime, frame, is_whole);
            marks.survey(runtime, frame);
            dangers.offer(frame, looks::dangers(runtime));
            contacts.offer(frame, looks::contacts(runtime));
        }
        self.taken += u64::from(added.is_some());
    }

    /// Forgets a part at a time, since that is a pass over all that is kept.
    fn forget_the_oldest(&mut self, runtime: &Runtime) {
        let wanted = self.length.as_micros().div_ceil(self.step.as_micros()) as usize + 1;
        let excess = self.samples.series.times().len().saturating_sub(wanted);
        if excess <= wanted / PARTS {
            return;
        }
        let (samples, frames) = (&mut self.samples, excess as Frame);
        samples.series.forget(frames);
        samples.groups.forget(runtime.world(), frames);
        samples.players.forget(frames);
        samples.sites.forget(frames);
        samples.marks.forget(frames);
        samples.hordes.forget(frames);
        samples.dangers.forget(frames);
        samples.contacts.forget(frames);
        samples.feed.forget(samples.series.times()[0]);
    }
}

impl Watcher for Recorder {
    fn watch(&mut self, runtime: &Runtime, events: &[(WorldTime, Event)]) {
        if self.loads != runtime.load_count() {
            *self = Self::new(&self.title, runtime, self.length);
            return;
        }
        for (time, event) in events {
            self.report.note(runtime, *time, event);
            self.samples.feed.note(runtime, *time, event);
            let Event::World(event) = event else { continue };
            self.samples.groups.note(runtime.world(), event);
            if let WorldEvent::Killed { side, .. } = event {
                self.samples.series.note_death(*side);
            }
        }
        if runtime.host_time() >= self.next_due {
            self.next_due = (self.next_due + self.step).max(runtime.host_time());
            self.forget_the_oldest(runtime);
            self.sample(runtime, false);
        }
    }
}

impl Samples {
    /// The page, with as many of the groups as fit in so many bytes.
    pub(crate) fn page(&self, setting: &Setting<'_>, most_bytes: usize) -> Result<String, Error> {
        let mut thinner = 1_u64;
        loop {
            let groups = self.groups.record(thinner);
            let is_thinnest = groups.is_empty();
            let page = html::page(&Recording { setting, samples: self, groups })?;
            if page.len() <= most_bytes || is_thinnest {
                return Ok(page);
            }
            thinner = thinner.saturating_mul(2);
        }
    }
}

#[cfg(test)]
mod tests {
    use alife_runtime::{Chance, Map, NewGroup, Point, SideDefinition};

    use super::*;

    #[test]
    fn a_page_that_would_be_too_large_is_thinned_until_it_fits() {
        let field = Runtime::builder().map("field", Map::open(9000.0, 9000.0));
        let mut game = field.side(SideDefinition::new("blue")).build().unwrap();
        let mut chance = Chance::new(1);
        for _ in 0..2000 {
            let at = chance.point_within(Point::new(4500.0, 4500.0), 4000.0);
            game.edit().add_group(NewGroup::new("sentry", "blue", at)).unwrap();
        }
        let samples = Recorder::new("crowd", &game, Span::from_secs(5)).samples;
        let (seed, sides, maps, report) = Default::default();
        let setting =
            Setting { title: "", seed, note: "", sides, maps, control_range: 1.0, report };
        let whole = samples.page(&setting, MOST_BYTES).unwrap().len();
        let thinned = samples.page(&setting, whole - 1).unwrap().len();
        let empty = samples.page(&setting, 0).unwrap().len();
        let share = (thinned - empty) as f64 / (whole - empty) as f64;
        assert!((0.4..0.65).contains(&share), "{share}");
    }
}
