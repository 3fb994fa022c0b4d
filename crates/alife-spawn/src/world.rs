//! How the spawner sees your world.

use alife_core::{Place, Pose};

use crate::{BodyFacts, BodyId, Others, SetFacts, SetId, SetKind};

/// Your world, as the spawner sees it. [`SimpleWorld`](crate::SimpleWorld) is a ready-made one.
///
/// Sets may be visited in any order and more than once. Real sets are visited like virtual ones, at
/// the place where the host last reported them.
pub trait World {
    /// Visits each set of a kind within `radius` metres, with its [`distance`](Self::distance).
    fn near(&self, from: Place, radius: f64, kind: SetKind, visit: &mut dyn FnMut(SetId, f64));

    /// Facts about a set, or `None` if it is gone.
    fn set(&self, set: SetId) -> Option<SetFacts>;

    /// Visits a set's living bodies in the order that they spawn, vehicles before those aboard.
    fn bodies(&self, set: SetId, visit: &mut dyn FnMut(BodyId));

    /// Facts about a body, or `None` if it is dead or gone.
    fn body(&self, body: BodyId) -> Option<BodyFacts>;

    /// Where a body is to appear now, clear of the `others`, or `None` if it cannot be placed.
    /// `checked` is a spot that has passed the guards' questions; any other is asked about anew.
    fn spot(&self, body: BodyId, checked: Option<Pose>, _others: Others<'_>) -> Option<Pose> {
        checked.or_else(|| self.body(body)?.pose)
    }

    /// Whether an observer at `from` could not see a body appear at `place`, which lifts the pop-in
    /// guard.
    fn is_hidden(&self, _from: Place, _place: Place) -> bool {
        false
    }

    /// Visits every set of a kind on every map. It is asked only for [`SetKind::AntiAir`] and
    /// [`SetKind::AirborneAircraft`], the latter once in every scan interval, so keep a list.
    fn everywhere(&self, _kind: SetKind, _visit: &mut dyn FnMut(SetId)) {}

    /// Whether `set` would shoot at `target`.
    fn is_hostile(&self, _set: SetId, _target: SetId) -> bool {
        false
    }

    /// Whether a living enemy of the set, or a hostile player, is within `radius` metres of it.
    fn has_enemy_within(&self, _set: SetId, _radius: f64) -> bool {
        false
    }

    /// Whether the set may not spawn at that place.
    fn forbids(&self, _set: SetId, _place: Place) -> bool {
        false
    }

    /// The greatest [`Terms::radius`](crate::Terms::radius) of any set, or more. [`SetKind::OwnRadius`] is looked for that
    /// far, if it is beyond an observer's own radius.
    fn widest_own_radius(&self) -> f64 {
        0.0
    }

    /// The metres from an observer to a place, through gates if need be; infinite with no way.
    fn distance(&self, from: Place, to: Place) -> f64 {
        from.distance(to)
    }

    /// Visits the far end of each way to another map within `radius` metres, with the distance to
    /// it. Spawn points on other maps are found through these.
    fn exits(&self, _from: Place, _radius: f64, _visit: &mut dyn FnMut(Place, f64)) {}
}
