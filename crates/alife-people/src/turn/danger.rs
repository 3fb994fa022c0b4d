//! Running from fights and gunfire, and hiding until they are over.

use alloc::vec::Vec;

use alife_world::{Command, Diversion, Filter, Group, Order, Pace, Place, Point, Span};

use super::Turn;
use super::routines::{by_timetable, is_running_or_fighting};
use crate::memory::{Resident, Stage};

/// Groups run from a fight, a shot or a killing within so many metres.
const ALARM_RANGE: f64 = 400.0;
/// A refuge is at least so many metres from the danger.
const SAFE_DISTANCE: f64 = 200.0;
/// How far a group runs when it cannot go home, in metres.
const FLIGHT: f64 = 400.0;
/// The turns from straight away that it tries, in degrees.
const TURNS: [f64; 5] = [0.0, 45.0, -45.0, 90.0, -90.0];

fn is_safe(refuge: Place, danger: Place) -> bool {
    refuge.map != danger.map || refuge.distance(danger) >= SAFE_DISTANCE
}

impl Turn<'_> {
    pub(super) fn raise_alarm(&mut self, danger: Place) {
        let (mut near, mut read) = (Vec::new(), 0);
        self.world.for_each_group_within(danger, ALARM_RANGE, &Filter::default(), |group, _| {
            read += 1;
            near.extend(self.memory.residents.get(group.id()).map(|resident| (group, resident)));
        });
        self.view.senses.spend(50 + 4 * read);
        near.sort_unstable_by_key(|(group, _)| group.id());
        near.into_iter().for_each(|(group, resident)| self.flee(group, resident, danger));
    }

    fn flee(&mut self, group: Group<'_>, resident: Resident, danger: Place) {
        let timetable = self.timetable_of(group).map(|number| &self.timetables[number]);
        let Some(timetable) = timetable.filter(|it| it.flees && self.may_task(group)) else {
            return;
        };
        let (id, until) = (group.id(), self.now + self.settings.hides_for);
        let refuge = match resident.stage {
            Stage::Hiding { refuge, .. } if is_safe(refuge, danger) => refuge,
            // One that the world has set running knows where its enemy is.
            _ if is_running_or_fighting(group) => group.goal().unwrap_or(group.place()),
            Stage::Hiding { .. } | Stage::Unplaced | Stage::Away | Stage::Following(_) => {
                let Some(refuge) = self.refuge(group, resident.home, danger) else { return };
                let run = by_timetable(Order::move_to(refuge).pace(Pace::Fast), timetable);
                self.commands.push(Command::clear_orders(id));
                self.commands.push(Command::divert(id, run, Diversion::Flight));
                refuge
            }
        };
        let stage = Stage::Hiding { refuge, until };
        self.memory.residents.put(id, Resident { stage, due: until, ..resident });
    }

    /// A group's home, unless the danger is there or on the way, and otherwise somewhere away from it.
    fn refuge(&self, group: Group<'_>, home: Place, danger: Place) -> Option<Place> {
        let at = group.place();
        let nearest_on_way = danger.point.nearest_on_segment(at.point, home.point);
        let is_way_clear = home.map != at.map
            || nearest_on_way.distance(danger.point) >= at.distance(danger).min(SAFE_DISTANCE);
        let home = Some(home).filter(|home| is_safe(*home, danger) && is_way_clear);
        let away = danger.point.heading_to(at.point);
        let fields = TURNS
            .map(|turn| Place::new(at.map, at.point + Point::from_heading(away + turn) * FLIGHT));
        let mut places =
            home.into_iter().chain(fields.into_iter().filter(|it| self.is_on_map(*it)));
        places.find(|place| self.view.senses.can_reach(group.id(), *place))
    }

    /// The stage of a group that runs or fights. One that the world has set running hides afterwards.
    pub(super) fn stage_in_danger(&self, group: Group<'_>, stage: Stage) -> Stage {
        let is_hiding = matches!(stage, Stage::Hiding { .. });
        if is_hiding || !group.diversion().is_some_and(Diversion::is_retreat) {
            return stage;
        }
        let refuge = group.goal().unwrap_or(group.place());
        Stage::Hiding { refuge, until: self.now + self.settings.hides_for }
    }

    /// The stage and the wait of a group that is hiding and should go on with that.
    pub(super) fn go_on_hiding(&self, group: Group<'_>, stage: Stage) -> Option<(Stage, Span)> {
        let Stage::Hiding { refuge, mut until } = stage else { return None };
        if until <= self.now {
            self.view.senses.spend(50);
            let (range, anyone) = (ALARM_RANGE + FLIGHT, Filter::default());
            if !self.world.any_group_within(group.place(), range, &anyone, Group::is_engaged) {
                return None;
            }
            until = self.now + self.settings.hides_for;
        }
        Some((Stage::Hiding { refuge, until }, until - self.now))
    }
}
