//! What a save holds, and how it is checked on the way back in.

use alife_core::{MapId, Place, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::memory::{MOST_WEIGHT, Note, RouteMemory};
use crate::pace::Pace;
use crate::plan::Job;
use crate::queue::{Link, Queue};
use crate::{
    Change, Counters, Danger, Edit, Error, Navigation, Obstacle, Request, Route, Shape, Travel,
};

/// The first field of a durable record, by which a later release can tell how to read the rest.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
enum Format {
    #[default]
    V1,
    /// The fields that follow are those of the first format.
    V2 {
        /// The height of each edit.
        heights: Vec<f64>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Edit")]
struct SavedEdit {
    map: MapId,
    change: Change,
    shape: Shape,
}

/// The edits, route memory and counters. Every later version loads it.
///
/// ```
/// use alife_navigation::*;
///
/// let new = || Navigation::new(Map::open(1000.0, 1000.0));
/// let mut navigation = new()?;
/// navigation.edit(Edit::new(MapId::FIRST, Change::Block, Shape::circle([500.0, 500.0], 30.0)))?;
///
/// // Maps are not saved, so a record is restored onto the same ones.
/// let mut loaded = new()?;
/// loaded.restore(&navigation.durable_record(), None)?;
/// assert!(loaded.is_blocked([500.0, 500.0]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DurableRecord {
    format: Format,
    now: WorldTime,
    /// In the order of the fields of `Counters`, which may gain more.
    counters: Vec<u64>,
    edits: Vec<SavedEdit>,
    remembered_at: WorldTime,
    /// Weighted as at the start of the half-life that `remembered_at` falls in.
    dangers: Vec<Danger>,
    obstacles: Vec<Obstacle>,
    notes: Vec<Note>,
}

/// The queue and the search under way. It holds within one revision of the simulation.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ResumeRecord {
    /// The names of the modes. Each request's mode is a position in this list.
    modes: Vec<String>,
    requests: Vec<SavedRequest>,
    /// The routes of the first requests.
    routes: Vec<Route>,
    /// The work done on the request after those, which is done again on loading.
    work: u64,
    pace: Pace,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct SavedRequest {
    key: u64,
    mode: u8,
    from: Place,
    to: Place,
    side: u16,
    variation: u64,
    has_boat: bool,
    exact: bool,
    cautious: bool,
    asked: WorldTime,
    expected_work: u32,
}

impl DurableRecord {
    fn edits(&self) -> impl Iterator<Item = Edit> {
        let heights = match &self.format {
            Format::V1 => &[][..],
            Format::V2 { heights } => heights,
        };
        self.edits.iter().enumerate().map(|(position, saved)| {
            let height = heights.get(position).copied().unwrap_or(0.0);
            Edit::new(saved.map, saved.change, saved.shape.clone()).height(height)
        })
    }

    /// Renumbers the sides, as after a patch that reordered them. What a side with no new number
    /// remembered is forgotten.
    pub fn renumber_sides(&mut self, renumber: impl Fn(u16) -> Option<u16>) {
        let keeps = |side: &mut u16| renumber(*side).map(|new| *side = new).is_some();
        self.dangers.retain_mut(|danger| keeps(&mut danger.side));
        self.obstacles.retain_mut(|obstacle| keeps(&mut obstacle.side));
        self.notes.retain_mut(
            |(Note::Harm { side, .. }
             | Note::Mark { side, .. }
             | Note::Obstacle(Obstacle { side, .. }))| keeps(side),
        );
    }
}

fn require(holds: bool, cause: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Record(cause)) }
}

impl Navigation {
    /// The durable part of a save. The settings, maps, gates and modes are not in it.
    pub fn durable_record(&self) -> DurableRecord {
        let Counters { requested, planned, fell_short, cancelled, work, longest_wait } =
            self.counters;
        let saved = |Edit { map, change, shape, .. }| SavedEdit { map, change, shape };
        DurableRecord {
            format: Format::V2 { heights: self.edits().map(|edit| edit.height).collect() },
            now: self.now,
            counters: vec![
                requested,
                planned,
                fell_short,
                cancelled,
                work,
                longest_wait.as_micros(),
            ],
            edits: self.edits().cloned().map(saved).collect(),
            remembered_at: self.memory.as_of,
            dangers: self.memory.held().collect(),
            obstacles: self.memory.obstacles.clone(),
            notes: self.memory.notes.clone(),
        }
    }

    /// The part of a save that lets it go on exactly.
    pub fn resume_record(&self) -> ResumeRecord {
        let saved = |&Link { key, request, asked, expected_work, .. }: &Link| {
            let Request { mode, from, to, side, variation, has_boat, exact, cautious } = request;
            SavedRequest {
                key,
                mode: mode.index(),
                from,
                to,
                side,
                variation,
                has_boat,
                exact,
                cautious,
                asked,
                expected_work,
            }
        };
        ResumeRecord {
            modes: self.atlas.modes.iter().map(|mode| mode.name.clone()).collect(),
            requests: self.queue.iter().map(saved).collect(),
            routes: self.queue.iter().map_while(|link| link.route.clone()).collect(),
            work: self.planner.work(),
            pace: self.pace,
        }
    }

    /// Replaces all state with a save's, or changes nothing. Without the resume record the queue is
    /// empty, and the caller must ask again for the routes that it was waiting for.
    pub fn restore(
        &mut self,
        durable: &DurableRecord,
        resume: Option<&ResumeRecord>,
    ) -> Result<(), Error> {
        let mut edits = vec![Vec::new(); self.atlas.sheets.len()];
        for edit in durable.edits() {
            self.atlas.check_edit(&edit)?;
            edits[edit.map.index()].push(edit);
        }
        let memory = self.memory_from(durable)?;
        let queue =
            resume.map_or(Ok(Queue::new()), |resume| self.queue_from(resume, durable.now))?;

        for (map, new) in (0..).map_while(MapId::from_index).zip(edits) {
            self.atlas.replace_edits(map, new);
        }
        let [requested, planned, fell_short, cancelled, work, longest_wait] =
            std::array::from_fn(|field| durable.counters.get(field).copied().unwrap_or(0));
        let longest_wait = Span::from_micros(longest_wait);
        self.counters = Counters { requested, planned, fell_short, cancelled, work, longest_wait };
        (self.memory, self.queue, self.now) = (memory, queue, durable.now);
        self.pace = resume.map(|it| it.pace).unwrap_or_default();
        self.planner.forget();
        if let Some(((_, request), resume)) = self.queue.next().zip(resume) {
            self.planner.advance(
                Job { atlas: &self.atlas, memory: &self.memory, request: &request },
                resume.work,
            );
        }
        Ok(())
    }

    fn memory_from(&self, record: &DurableRecord) -> Result<RouteMemory, Error> {
        require(record.remembered_at <= record.now, "route memory is from the future")?;
        let check_obstacle = |obstacle: &Obstacle| {
            let cell = self.atlas.check_place(obstacle.place)?.frame.cell;
            require(
                (0.0..=100.0 * cell).contains(&obstacle.radius),
                "an obstacle's radius is out of range",
            )
        };
        record.obstacles.iter().try_for_each(check_obstacle)?;
        record.notes.iter().try_for_each(|note| match note {
            Note::Harm { place, .. } => self.atlas.check_place(*place).map(drop),
            Note::Mark { place, weight, .. } => {
                require((0.0..=MOST_WEIGHT).contains(weight), "a danger's weight is out of range")?;
                self.atlas.check_place(*place).map(drop)
            }
            Note::Obstacle(obstacle) => check_obstacle(obstacle),
        })?;
        let mut memory = RouteMemory::default();
        (memory.as_of, memory.notes, memory.obstacles) =
            (record.remembered_at, record.notes.clone(), record.obstacles.clone());
        for danger in &record.dangers {
            self.atlas.check_place(Place::new(danger.map, danger.bounds.low))?;
            let sheet = self.atlas.check_place(Place::new(danger.map, danger.bounds.high))?;
            require((0.0..=1e30).contains(&danger.weight), "a danger's weight is out of range")?;
            let crate::Bounds { low, high } = danger.bounds;
            require(low.x <= high.x && low.y <= high.y, "a danger's square is inside out")?;
            memory.hold(*danger, &sheet.frame);
        }
        Ok(memory)
    }

    fn queue_from(&self, record: &ResumeRecord, now: WorldTime) -> Result<Queue, Error> {
        require(
            record.routes.len() <= record.requests.len(),
            "there are more routes than requests",
        )?;
        require(record.pace.is_sound(), "the work of the last tick is out of range")?;
        let times = record.requests.iter().map(|saved| saved.asked).chain([now]);
        require(times.is_sorted(), "the times of the requests are out of order")?;
        let modes: Vec<_> = record.modes.iter().map(|name| self.mode_id(name)).collect();
        let mut queue = Queue::new();
        for saved in &record.requests {
            let SavedRequest { mode, from, to, side, variation, has_boat, exact, cautious, .. } =
                *saved;
            let mode = modes
                .get(usize::from(mode))
                .ok_or(Error::Record("a request has no mode"))?
                .clone()?;
            let request = Request { mode, from, to, side, variation, has_boat, exact, cautious };
            self.atlas.check(&request)?;
            queue.push(saved.key, request, saved.asked, saved.expected_work);
        }
        for route in &record.routes {
            self.atlas.check_place(route.start)?;
            for (from, to) in route.legs() {
                self.atlas.check_place(to.place)?;
                let is_sound = match to.travel {
                    Travel::Own { factor } | Travel::Wade { factor } => {
                        from.map == to.place.map && (1e-3..=1.0).contains(&factor)
                    }
                    Travel::Ferry { speed } => {
                        from.map == to.place.map && (1e-3..=1e3).contains(&speed)
                    }
                    Travel::Gate { gate, .. } => (gate as usize) < self.atlas.gates.all().len(),
                };
                require(is_sound, "a leg cannot be travelled")?;
            }
            queue.finish(&mut route.clone());
        }
        Ok(queue)
    }
}
