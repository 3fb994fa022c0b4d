//! Whatever makes groups real.

use alife_runtime::{Observer, ObserverId, ObserverKind, PlayerId};

use crate::entity::id;
use crate::guard::call;
use crate::status::{Result, choose, unless_zero};
use crate::world::Game;
use crate::{Alife, AlifeBool, AlifeEntity, AlifePose, AlifeStatus, memory};

/// What an observer is, which decides its radius.
pub type AlifeObserverKind = u32;
/// A player on foot.
pub const ALIFE_OBSERVER_FOOT: AlifeObserverKind = 0;
/// A player in a land vehicle.
pub const ALIFE_OBSERVER_VEHICLE: AlifeObserverKind = 1;
/// A player in a boat.
pub const ALIFE_OBSERVER_BOAT: AlifeObserverKind = 2;
/// A player in a helicopter.
pub const ALIFE_OBSERVER_HELICOPTER: AlifeObserverKind = 3;
/// A player in a plane.
pub const ALIFE_OBSERVER_PLANE: AlifeObserverKind = 4;
/// A drone that a player is connected to.
pub const ALIFE_OBSERVER_DRONE: AlifeObserverKind = 5;
/// A game master's camera, which counts only if the settings say so.
pub const ALIFE_OBSERVER_CAMERA: AlifeObserverKind = 6;
/// A unit that a game master controls.
pub const ALIFE_OBSERVER_CONTROLLED: AlifeObserverKind = 7;
/// A spot that the mission keeps real. It sees nothing.
pub const ALIFE_OBSERVER_BEACON: AlifeObserverKind = 8;

/// A player's body, a drone or a camera.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeObserver {
    /// The struct's size.
    pub size: u32,
    /// What it is.
    pub kind: AlifeObserverKind,
    /// A number of your choosing, from 1 to 2^53 - 1.
    pub id: u64,
    /// The id that a `join_player` command gave, or 0.
    pub player: u64,
    /// Where it is.
    pub pose: AlifePose,
    /// In units a second.
    pub velocity: [f64; 3],
    /// The vehicle that it is in or the member that it controls, if that is one of the world's.
    pub aboard: AlifeEntity,
    /// Whether it has just jumped here, so that groups may appear right beside it.
    pub teleported: AlifeBool,
    /// Whether it has just died here, so that groups nearby linger.
    pub died: AlifeBool,
}

impl Game {
    fn observe(&mut self, given: AlifeObserver) -> Result {
        use ObserverKind::{
            Beacon, Boat, Camera, Controlled, Drone, Foot, Helicopter, Plane, Vehicle,
        };
        let kinds = [Foot, Vehicle, Boat, Helicopter, Plane, Drone, Camera, Controlled, Beacon];
        let mut observer = Observer::new(
            id(ObserverId::new, "observer", given.id)?,
            choose("kind of observer", given.kind, &kinds)?,
            self.coordinates.pose(given.pose)?,
        );
        observer.player = unless_zero(given.player)
            .map(|player| id(PlayerId::new, "player", player))
            .transpose()?;
        observer.velocity = self.coordinates.axes.offset_to_map(given.velocity).0;
        observer.aboard =
            unless_zero(given.aboard).map(AlifeEntity::body).transpose()?.map(Into::into);
        self.runtime.observe(observer)?;
        if given.teleported != 0 {
            self.runtime.observer_teleported(observer.id)?;
        }
        if given.died != 0 {
            self.runtime.observer_died(observer.id)?;
        }
        Ok(())
    }
}

/// Adds observers, or says where they are now. `statuses` is null, or takes each one's status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_observe(
    alife: *mut Alife,
    observers: *const AlifeObserver,
    count: u32,
    statuses: *mut AlifeStatus,
) -> AlifeStatus {
    call(alife, |game| {
        memory::batch(observers, count, "observers", statuses, |one| game.observe(one))
    })
}

/// Removes an observer and its claims.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_remove_observer(alife: *mut Alife, observer: u64) -> AlifeStatus {
    call(alife, |game| {
        Ok(game.runtime.remove_observer(id(ObserverId::new, "observer", observer)?)?)
    })
}
