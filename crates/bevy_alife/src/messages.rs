//! What the plugin tells the game.

use alife_runtime::{Error, Request, WorldTime};
use bevy_ecs::prelude::*;

/// Something that happened in the world, on screen or off.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AlifeEvent {
    /// When.
    pub time: WorldTime,
    /// What.
    pub event: alife_runtime::Event,
}

/// A request that only the game can meet. If it has a ticket, [answer](alife_runtime::Runtime::answer)
/// that, now or in a later frame.
///
/// | Request | Comes |
/// |---|---|
/// | `CheckSpot`, `CheckSight` | with the settings `host.checks_spots` and `host.checks_sight` |
/// | `Inspect` | with [`Alife::with_inspections`](crate::Alife::with_inspections) |
/// | `Update` | when a command changed a body. Its components follow by themselves, but a kit or a pylon has none. |
#[derive(Message, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AlifeRequest {
    /// What is asked.
    pub request: Request,
}

/// The world refused what an entity's components said, such as a position off the map or a seat in a
/// full vehicle. It keeps the last that it accepted. This is also logged, and both come only once for
/// as long as the fault lasts.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct AlifeRefusal {
    /// The body or the observer.
    pub entity: Entity,
    /// Why.
    pub error: Error,
}

/// Whether the last report on an entity was refused, so that a lasting fault is told of only once.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RefusalFlag(bool);

impl RefusalFlag {
    pub(crate) fn note(
        &mut self,
        entity: Entity,
        error: Option<Error>,
        refusals: &mut MessageWriter<AlifeRefusal>,
    ) {
        let was_known = std::mem::replace(&mut self.0, error.is_some());
        if let Some(error) = error.filter(|_| !was_known) {
            log::warn!("alife refused the state of entity {entity}: {error}");
            refusals.write(AlifeRefusal { entity, error });
        }
    }
}
