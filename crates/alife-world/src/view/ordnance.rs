//! Reading what a group can shell or strike, and how it flies.

use alife_core::{Place, Span};

use super::handles::{Group, Site};
use crate::orders::{Failure, Pace, Task, Travel};

impl<'a> Group<'a> {
    /// How long after an order to shell a place its first shell would land, or why none would.
    ///
    /// ```
    #[doc = example_world!()]
    /// let guns = world.edit().add_group(NewGroup::new("artillery", "blue", [100.0, 100.0]))?;
    /// let guns = world.group(guns).unwrap();
    /// assert_eq!(guns.time_to_shell([3100.0, 100.0]), Ok(Span::from_secs(20)));
    /// assert_eq!(guns.time_to_shell([400.0, 100.0]), Err(Failure::OutOfRange));
    /// assert_eq!(guns.time_to_strike([3100.0, 100.0]), Err(Failure::Unarmed));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn time_to_shell(self, at: impl Into<Place>) -> Result<Span, Failure> {
        let at = at.into();
        let (mut loading, mut flight) = (Span::ZERO, Span::MAX);
        for (_, gun) in self.state.guns_bearing(self.key, at)? {
            loading = loading.max(gun.interval);
            flight = flight.min(gun.time_of_flight(self.place().distance(at)));
        }
        Ok(loading + flight)
    }

    /// About how long after an order to strike a place its first bomb would land, or why none would.
    /// Where fuel is counted, a place is out of range unless there is enough to get back from it.
    pub fn time_to_strike(self, at: impl Into<Place>) -> Result<Span, Failure> {
        let at = at.into();
        let (ordnance, metres) =
            (self.state.ordnance_to_strike(self.key, at)?, self.place().distance(at));
        if self.is_stranded() {
            return Err(Failure::Stranded);
        }
        let back = self.nearest_base().map_or(metres, |base| base.place().distance(at));
        if metres + back > self.state.fuel_range(self.key) {
            return Err(Failure::OutOfRange);
        }
        let speed = self.state.leg_speed(self.key, Travel::Own { factor: 1.0 }, Pace::Normal);
        let release = metres.min(ordnance.range);
        Ok(Span::from_secs_f64((metres - release) / speed) + ordnance.time_of_flight(release))
    }

    /// The shells or bombs that it has left, in all its vehicles that can still fire them.
    pub fn shots_left(self) -> u32 {
        self.state.shots(self.key).0
    }

    /// How many those can carry.
    pub fn most_shots(self) -> u32 {
        self.state.shots(self.key).1
    }

    /// The nearest site of its side or a friend at which it can [rearm](crate::Order::rearm).
    pub fn nearest_base(self) -> Option<Site<'a>> {
        self.state.nearest_base(self.key).map(|key| Site { state: self.state, key })
    }

    /// Whether it is in a site of a kind that it can rearm at, which no enemy holds.
    pub fn is_at_base(self) -> bool {
        self.state.is_at_base(self.key)
    }

    /// The speed below which its aircraft, or its carrier's, cannot stay in the air. It is 0 for all
    /// that can hover or do not fly.
    pub fn least_speed(self) -> f64 {
        self.state.least_speed(self.carrier().unwrap_or(self).key)
    }

    /// Whether it, or its carrier, is in the air to strike or on its way to rearm.
    pub fn is_on_sortie(self) -> bool {
        let driver = self.carrier().unwrap_or(self);
        let task = || driver.orders().next().map(|(_, order)| &order.task);
        driver.is_airborne() && matches!(task(), Some(Task::Strike { .. } | Task::Rearm { .. }))
    }

    /// Whether it is in the air and cannot hover, so that nothing halts it.
    pub fn must_keep_flying(self) -> bool {
        self.state.must_keep_flying(self.carrier().unwrap_or(self).key)
    }

    /// Whether it is in the air only because it cannot hover, and has nowhere to go.
    pub fn is_circling(self) -> bool {
        self.must_keep_flying() && self.carrier().unwrap_or(self).waypoints().is_empty()
    }
}
