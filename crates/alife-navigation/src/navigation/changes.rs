//! Edits to the ground, and what sides remember of it.

use alife_core::{MapId, Place};
use alife_terrain::Structure;

use crate::memory::{MOST_WEIGHT, Note};
use crate::plan::Atlas;
use crate::{
    Bounds, Change, Danger, Edit, Element, Error, Harm, Headway, Memory, ModeId, Navigation,
    Obstacle, Travel, Waypoint,
};

/// The least radius of ground that is marked as blocked, in metres.
const OBSTACLE_RADIUS: f64 = 15.0;
/// Repairing a map around one edit takes about as long as preparing this many of its cells.
const REPAIR_CELLS: usize = 1000;
/// The greatest height of an edit, in metres.
const TALLEST: f64 = 10_000.0;

impl Atlas {
    pub(crate) fn check_edit(&self, edit: &Edit) -> Result<(), Error> {
        self.sheets.get(edit.map.index()).ok_or(Error::UnknownMap(edit.map))?;
        if !(0.0..=TALLEST).contains(&edit.height) {
            return Err(Error::Shape("has a height that is not from 0 to 10,000 m"));
        }
        let (from, to, radius) = edit.shape.spine();
        let figures = [from.x, from.y, to.x, to.y, radius];
        if figures.iter().any(|it| it.is_nan() || it.abs() > crate::map::WIDEST_MAP) {
            return Err(Error::Shape("has a figure that is NaN or beyond 100,000 km"));
        }
        let is_rectangle = matches!(edit.shape, alife_core::Shape::Rectangle(_));
        if radius < 0.0 || (is_rectangle && (to.x < from.x || to.y < from.y)) {
            return Err(Error::Shape("has a negative size"));
        }
        Ok(())
    }

    pub(crate) fn repair(&mut self, map: MapId, bounds: Bounds) {
        self.sheets[map.index()].repair(bounds, &self.modes, &self.settings);
        self.forget_entrances(map);
    }

    /// Puts other edits in force on a map, and brings what is prepared into line with them.
    pub(crate) fn replace_edits(&mut self, map: MapId, new: Vec<Edit>) {
        let old = &self.sheet(map).edits;
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let changed: Vec<_> =
            old.iter().skip(same).chain(&new[same..]).map(|edit| edit.shape.bounds()).collect();
        if changed.is_empty() {
            return;
        }
        let sheet = &mut self.sheets[map.index()];
        sheet.edits = new.into_iter().collect();
        if changed.len() * REPAIR_CELLS > sheet.frame.count() {
            self.rebuild(map);
        } else {
            changed.into_iter().for_each(|bounds| self.repair(map, bounds));
        }
    }

    /// Prepares anew all that was prepared for a map. The result is the same as that of repairs.
    fn rebuild(&mut self, map: MapId) {
        let prepared = self.sheets[map.index()].unprepare();
        self.forget_entrances(map);
        let work = Default::default();
        for mode in prepared.charts {
            self.chart(map, mode);
        }
        for (mode, had_shores) in prepared.layers {
            let land = self.land(map, mode, &work);
            if had_shores {
                self.ferries(map, &land);
            }
        }
    }

    fn breaks(&self, edit: &Edit, mode: ModeId, from: Place, to: Waypoint) -> bool {
        let (Ok(mode), Ok(sheet)) = (self.check_mode(mode), self.check_place(from)) else {
            return false;
        };
        let applies = self.settings.pathfinding
            && mode.element != Element::Air
            && !matches!(to.travel, Travel::Gate { .. })
            && (from.map, to.place.map) == (edit.map, edit.map)
            && self.check_place(to.place).is_ok();
        let (from, end) = (from.point, to.place.point);
        if !applies || !edit.shape.meets_leg(from, end) {
            return false;
        }
        let on_land = mode.element == Element::Land && matches!(to.travel, Travel::Own { .. });
        let is_wet = || !sheet.ground().is_dry(mode.wading, from, end);
        // A bridge over a dry gorge leaves no water behind it.
        let was_on_a_bridge = || {
            let steps = (from.distance(end).min(1e5) / 2.0) as u32 + 1;
            let points = (0..=steps).map(|step| from.lerp(end, f64::from(step) / f64::from(steps)));
            let mut roads = points
                .filter(|at| edit.shape.contains(*at))
                .filter_map(|at| sheet.terrain.road(at));
            roads.any(|road| road.structure == Structure::Bridge)
        };
        match edit.change {
            Change::Block => true,
            Change::Clear => on_land && is_wet(),
            Change::DestroyBridge => on_land && (is_wet() || was_on_a_bridge()),
            Change::BuildBridge => false,
            // A kind of change that is new here may close anything.
            _ => true,
        }
    }
}

impl Navigation {
    /// Changes the ground and repairs what is prepared around it. Routes still in the queue take
    /// the change into account.
    ///
    /// Of routes already handed out, only legs that [meet](Bounds::meets_leg) the returned bounds
    /// can be broken; ask [`breaks`](Self::breaks) about those.
    pub fn edit(&mut self, edit: Edit) -> Result<Bounds, Error> {
        self.atlas.check_edit(&edit)?;
        self.atlas.sheets[edit.map.index()].edits.add(edit.clone());
        self.atlas.repair(edit.map, edit.shape.bounds());
        self.planner.forget();
        self.queue.reopen(|request, route| {
            route.legs().any(|(from, to)| self.atlas.breaks(&edit, request.mode, from, to))
        });
        Ok(edit.shape.bounds())
    }

    /// Whether the edit just made breaks a leg, so that its route must be planned again.
    pub fn breaks(&self, edit: &Edit, mode: ModeId, from: Place, to: Waypoint) -> bool {
        self.atlas.breaks(edit, mode, from, to)
    }

    /// The edits in force, map by map and oldest first. Those that were undone are forgotten.
    pub fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.atlas.sheets.iter().flat_map(|sheet| sheet.edits.iter())
    }

    /// Marks ground as dangerous to a side, as of the last [`advance`](Self::advance). `mode` is
    /// that of whoever was harmed: boats and aircraft mark nothing, nor does anyone while route
    /// memory is off. A search under way does not see it.
    pub fn remember(
        &mut self,
        side: u16,
        mode: ModeId,
        place: impl Into<Place>,
        harm: Harm,
    ) -> Result<(), Error> {
        let place = place.into();
        let element = self.atlas.check_mode(mode)?.element;
        self.atlas.check_place(place)?;
        if element == Element::Land {
            self.note(Note::Harm { side, place, harm, when: self.now });
        }
        Ok(())
    }

    /// Adds so much weight to a side's danger at a place, even while route memory is off, when only
    /// [cautious](crate::Request::cautious()) routes heed it. The weight is kept from 0 to a million.
    pub fn mark_danger(
        &mut self,
        side: u16,
        place: impl Into<Place>,
        weight: f64,
    ) -> Result<(), Error> {
        let place = place.into();
        self.atlas.check_place(place)?;
        if weight > 0.0 {
            let weight = weight.min(MOST_WEIGHT);
            self.memory.notes.push(Note::Mark { side, place, weight, when: self.now });
            self.settle_memory();
        }
        Ok(())
    }

    /// Whether a side remembers any danger on any map.
    pub fn has_danger(&self, side: u16) -> bool {
        self.memory.has_danger(side)
    }

    /// Notes where a real mover is on its way to its next waypoint. When it has made no headway for
    /// too long, this marks the ground ahead as blocked and says true: ask for its route again, and
    /// leave its orders alone. It never does for boats or aircraft, or while route memory is off.
    pub fn watch(
        &mut self,
        headway: &mut Headway,
        side: u16,
        mode: ModeId,
        at: Place,
        toward: Place,
    ) -> bool {
        let settings = &self.atlas.settings;
        let (Ok(mode), Ok(sheet)) = (self.atlas.check_mode(mode), self.atlas.check_place(at))
        else {
            return false;
        };
        let patience =
            if mode.size == 0 { settings.stuck_after_on_foot } else { settings.stuck_after };
        let applies =
            mode.element == Element::Land && settings.memory != Memory::Off && settings.pathfinding;
        if !applies
            || self.atlas.check_place(toward).is_err()
            || !headway.is_stuck(self.now, at, toward, patience)
        {
            return false;
        }
        // It starts just ahead of the mover, so that the way back and to the sides stays open.
        let radius = OBSTACLE_RADIUS.max(sheet.frame.cell / 2.0);
        let ahead =
            at.point.lerp(toward.point, (radius + sheet.frame.cell / 2.0) / at.distance(toward));
        let (place, until) =
            (Place::new(at.map, sheet.bounds().nearest(ahead)), self.now + settings.blocked_for);
        self.note(Note::Obstacle(Obstacle { side, size: mode.size, place, radius, until }));
        true
    }

    fn note(&mut self, note: Note) {
        if self.atlas.settings.memory != Memory::Off {
            self.memory.notes.push(note);
            self.settle_memory();
        }
    }

    /// What is left of the harm that a side met at a place. Ground is dearest from 1 up.
    pub fn danger(&self, side: u16, place: impl Into<Place>) -> f32 {
        self.memory.held_at(side, place.into())
            * self.memory.fading(self.now, &self.atlas.settings) as f32
    }

    /// Every square that any side remembers as dangerous, by side and then by map.
    pub fn dangers(&self) -> impl Iterator<Item = Danger> + '_ {
        let fading = self.memory.fading(self.now, &self.atlas.settings) as f32;
        self.memory.held().map(move |danger| Danger { weight: danger.weight * fading, ..danger })
    }

    /// All ground that is marked as blocked, oldest first.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.memory.obstacles
    }
}
