//! Questions about what the world alone does not know.

use alife_spawn::Observer;

use crate::contacts::Contact;
use crate::{GroupId, Place, PlayerId, Pose, SideId, Span};

/// Questions about terrain, combat and the host. None changes anything. Each default answers as for
/// flat, open ground with nobody watching.
///
/// Those about terrain and combat are charged to the behaviour's [budget](Self::work_left). A whole
/// route takes longer, so it is asked for as a [`Trip`](super::Trip).
pub trait Senses {
    /// Whether the group has a way to the very place.
    fn can_reach(&self, _group: GroupId, _to: Place) -> bool {
        true
    }

    /// The nearest place within so many metres from which this way of moving can set off.
    fn standing_near(&self, _mode: &str, place: Place, _within: f64) -> Option<Place> {
        Some(place)
    }

    /// Whether someone standing at one place can see someone standing at the other.
    fn can_see(&self, from: Place, to: Place) -> bool {
        from.map == to.map
    }

    /// Visits the far end of each way to another map within a radius, with the distance to it.
    fn exits(&self, _from: Place, _radius: f64, _visit: &mut dyn FnMut(Place, f64)) {}

    /// How a fight between these groups would go, if that can be told. The first group of each
    /// party gives it its ground, morale and stance. If the two are out of range and theirs is at
    /// rest, ours leaves its ground to attack. Neither wins if their stances lead to no fight.
    fn forecast(&self, _ours: &[GroupId], _theirs: &[GroupId]) -> Option<Forecast> {
        None
    }

    /// The same against what was seen of some contacts, which stand where the first does. `defends`
    /// says whether they hold a site there. A [`SideView`](crate::knowledge::SideView) works that out.
    fn forecast_against(
        &self,
        _ours: &[GroupId],
        _theirs: &[&Contact],
        _defends: bool,
    ) -> Option<Forecast> {
        None
    }

    /// What is left of the danger that a side remembers at a place. The loss of a group weighs 1.
    fn danger(&self, _side: SideId, _place: Place) -> f64 {
        0.0
    }

    /// What the ground is like at a place, unless that is on no map with terrain.
    fn ground(&self, _place: Place) -> Option<Ground> {
        None
    }

    /// The nearest bank of a river, a stream or a lake within so many metres. The sea is left out.
    fn fresh_water_near(&self, _place: Place, _within: f64) -> Option<Place> {
        None
    }

    /// Whether the terrain suits this way of moving at a place. Edits are left out.
    fn can_stand(&self, _mode: &str, _place: Place) -> bool {
        true
    }

    /// Whether an edit that blocks the ground covers a place.
    fn is_blocked(&self, _place: Place) -> bool {
        false
    }

    /// The nearest place within so many metres that `accept` takes, where this way of moving can
    /// stand and nothing is blocked. It is not beyond a wall.
    fn open_near(
        &self,
        _mode: &str,
        place: Place,
        _within: f64,
        accept: &dyn Fn(Place) -> bool,
    ) -> Option<Place> {
        accept(place).then_some(place)
    }

    /// Whether this way of moving can get from one place to the other, with no boat.
    fn is_connected(&self, _mode: &str, from: Place, to: Place) -> bool {
        from.map == to.map
    }

    /// Whether nothing hides two poses from each other. Each height is that of the eye or the target.
    fn line_of_sight(&self, from: Pose, to: Pose) -> bool {
        from.place.map == to.place.map
    }

    /// Visits every observer, in order of id.
    fn observers(&self, _visit: &mut dyn FnMut(&Observer)) {}

    /// Whether the host has said that a player died, and not yet that they respawned.
    fn is_dead(&self, _player: PlayerId) -> bool {
        false
    }

    /// The frames a second that the host last reported, if it has since the game was started.
    fn frame_rate(&self) -> Option<f64> {
        None
    }

    /// Whether nothing spawns for now, because of a skip or a low frame rate.
    fn is_spawning_held(&self) -> bool {
        false
    }

    /// Whether the host, and not the terrain, says if a spawn spot is valid ground.
    fn host_checks_spots(&self) -> bool {
        false
    }

    /// Whether the host, and not the terrain, says if a spawn spot is in sight.
    fn host_checks_sight(&self) -> bool {
        false
    }

    /// The work units left of the behaviour's budget. At 0, leave the rest of a long job for a later
    /// tick. Questions are still answered, but what they cost is taken from the ticks that follow.
    fn work_left(&self) -> u64 {
        u64::MAX
    }

    /// Charges work of the behaviour's own to its budget. A unit is a few tens of nanoseconds.
    fn spend(&self, _units: u64) {}
}

/// What the ground is like at one place.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ground {
    /// Its height in metres.
    pub height: f64,
    /// The metres that it rises for each metre in the steepest direction.
    pub slope: f64,
    /// The metres of water over it, under a bridge too.
    pub depth: f64,
    /// Whether trees cover it.
    pub is_wooded: bool,
    /// Whether houses and yards cover it.
    pub is_built_up: bool,
    /// Whether a road, a bridge, a tunnel or a ford is there.
    pub is_road: bool,
}

/// What to expect of a fight.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Forecast {
    /// The chance that we alone hold the field.
    pub win: f64,
    /// The chance that they do.
    pub loss: f64,
    /// How many of our members and vehicles are expected to fall.
    pub our_losses: f64,
    /// How many of theirs.
    pub their_losses: f64,
    /// How long it is expected to last.
    pub duration: Span,
}
