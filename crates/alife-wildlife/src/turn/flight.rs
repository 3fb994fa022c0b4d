//! Running from predators, noise and killings. The world itself has herds flee their side's enemies.

use alife_world::{Command, Diversion, GroupId, Order, Pace, Place, Point, Sides, Span};

use super::{CHECK_FLIGHT, Turn, is_running_or_fighting};
use crate::herd::{Activity, Herd};
use crate::memory::Alarm;

/// How far a herd runs, in metres.
const FLIGHT: f64 = 400.0;
/// The turns from straight away that it tries, in degrees.
const TURNS: [f64; 5] = [0.0, 45.0, -45.0, 90.0, -90.0];
/// What a killing adds to the danger that the sides of nearby herds remember.
const KILLING_WEIGHT: f64 = 4.0;

impl Turn<'_> {
    pub(super) fn raise_alarm(&mut self, alarm: Alarm) {
        let mut warned = Sides::NONE;
        for (_, group, _) in self.herds_within(alarm.at, alarm.radius, |_| true) {
            if alarm.was_fatal && self.is_wild(group) && !warned.contains(group.side()) {
                warned = warned | group.side();
                let side = self.world.side_name(group.side());
                self.commands.push(Command::mark_danger(side, alarm.at, KILLING_WEIGHT));
            }
            self.flee(group.id(), alarm.at);
        }
    }

    /// Sends a herd running from a place, unless it runs already or has nowhere to go.
    pub(super) fn flee(&mut self, id: GroupId, threat: Place) {
        let Some(mut review) = self.begin_review(id) else { return };
        // A flight that this tick has ordered does not yet show in the world.
        let has_just_fled =
            review.herd.activity == Activity::Fleeing && review.herd.counted == self.now;
        if has_just_fled || is_running_or_fighting(review.group) || !self.is_wild(review.group) {
            return;
        }
        let away = if threat == review.at {
            review.chance.range(0.0, 360.0)
        } else {
            threat.point.heading_to(review.at.point)
        };
        let refuges = TURNS.map(|turn| {
            Place::new(review.at.map, review.at.point + Point::from_heading(away + turn) * FLIGHT)
        });
        let Some(refuge) = refuges.into_iter().find(|it| self.can_go(&review, *it)) else { return };
        self.live(&mut review);
        self.stop(&review);
        let run = Order::move_to(refuge).pace(Pace::Fast);
        self.commands.push(Command::divert(id, run, Diversion::Flight));
        // Under constant alarms it must still have its reviews, and so its young.
        let due = review.herd.due.min(self.now + CHECK_FLIGHT).max(self.now + Span::from_secs(1));
        self.memory.herds.put(id, Herd { activity: Activity::Fleeing, due, ..review.herd });
    }
}
