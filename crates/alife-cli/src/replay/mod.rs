//! Records a run, and makes one HTML file of it. `docs/replay.md` describes the page and its limits.
//!
//! The recording is gzipped JSON, whose shape `page/recording.js` declares. A *frame* is one sample of
//! the world, and positions are whole metres.

mod danger;
mod even_sample;
mod feed;
mod fights;
mod groups;
mod hordes;
mod html;
mod maps;
mod players;
mod series;
mod sites;
mod status;
#[cfg(test)]
mod tests;
mod track;

use alife_runtime::{Event, HostTime, Runtime, Span, WorldTime};
use serde::Serialize;

use self::danger::Dangers;
use self::feed::Feed;
use self::fights::Fights;
use self::groups::Groups;
use self::hordes::Hordes;
use self::players::Players;
use self::series::Series;
use self::sites::Sites;
use crate::failure::Failure;

const MOST_FRAMES: u64 = 3600;
const MOST_BYTES: usize = 15_000_000;

/// The number of a sample, from 0.
type Frame = u32;

/// Watches a run. It only reads the runtime.
pub(crate) struct Recorder {
    title: String,
    step: Span,
    next_due: HostTime,
    most_bytes: usize,
    series: Series,
    groups: Groups,
    players: Players,
    sites: Sites,
    fights: Fights,
    hordes: Hordes,
    dangers: Dangers,
    feed: Feed,
}

#[derive(Serialize)]
struct Recording<'a> {
    title: &'a str,
    /// As text, since a double cannot hold every seed.
    seed: String,
    sides: Vec<&'a str>,
    maps: &'a [maps::MapRecord],
    series: &'a Series,
    groups: groups::GroupsRecord<'a>,
    players: &'a Players,
    sites: &'a Sites,
    fights: &'a Fights,
    hordes: &'a Hordes,
    dangers: &'a Dangers,
    feed: &'a Feed,
}

impl Recorder {
    /// Starts on a run of so much host time, from the runtime as it is now.
    pub(crate) fn new(title: &str, runtime: &Runtime, length: Span) -> Self {
        let seconds = length.as_micros().div_ceil(MOST_FRAMES * 1_000_000).max(1);
        let mut recorder = Self {
            title: title.into(),
            step: Span::from_secs(seconds),
            next_due: runtime.host_time(),
            most_bytes: MOST_BYTES,
            series: Series::default(),
            groups: Groups::new(runtime.world()),
            players: Players::default(),
            sites: Sites::default(),
            fights: Fights::default(),
            hordes: Hordes::default(),
            dangers: Dangers::default(),
            feed: Feed::default(),
        };
        recorder.watch(runtime);
        recorder
    }

    /// Takes note of an event.
    pub(crate) fn note(&mut self, runtime: &Runtime, time: WorldTime, event: &Event) {
        self.feed.note(runtime, time, event);
        self.groups.note(event);
    }

    /// Takes a sample if one is due.
    pub(crate) fn watch(&mut self, runtime: &Runtime) {
        if runtime.host_time() >= self.next_due {
            self.next_due = (self.next_due + self.step).max(runtime.host_time());
            self.sample(runtime);
        }
    }

    fn sample(&mut self, runtime: &Runtime) {
        let Some(frame) = self.series.sample(runtime) else { return };
        self.groups.sample(runtime, frame);
        self.players.sample(runtime, frame);
        self.sites.sample(runtime.world(), frame);
        self.fights.sample(runtime, frame);
        self.hordes.sample(runtime, frame);
        self.dangers.sample(runtime.navigation(), frame);
    }

    /// The whole page, up to the runtime as it is now.
    pub(crate) fn into_page(mut self, runtime: &Runtime) -> Result<String, Failure> {
        self.sample(runtime);
        let (world, maps) = (runtime.world(), maps::describe(runtime, &self.groups.modes)?);
        loop {
            let page = html::page(&Recording {
                title: &self.title,
                seed: runtime.seed().to_string(),
                sides: world.sides().map(|side| world.side_name(side)).collect(),
                maps: &maps,
                series: &self.series,
                groups: self.groups.record(),
                players: &self.players,
                sites: &self.sites,
                fights: &self.fights,
                hordes: &self.hordes,
                dangers: &self.dangers,
                feed: &self.feed,
            })?;
            if page.len() <= self.most_bytes || !self.groups.thin() {
                return Ok(page);
            }
        }
    }
}
