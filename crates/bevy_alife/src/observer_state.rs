//! What the plugin remembers of each observer from frame to frame.

use std::time::Duration;

use alife_runtime::{Body, Error, ObserverId, Place, PlayerId, Point, Runtime};

use crate::messages::RefusalFlag;

/// Velocity is measured over this long, since what moves in `FixedUpdate` stands still in some frames.
const VELOCITY_INTERVAL: Duration = Duration::from_millis(250);

/// What the runtime has been told of one observer.
#[derive(Debug)]
pub(crate) struct ObserverState {
    pub(crate) id: ObserverId,
    pub(crate) player: Option<(String, PlayerId)>,
    /// Where and when the interval began over which its velocity is being measured.
    interval: Option<(Place, Duration)>,
    pub(crate) velocity: Point,
    is_seated: bool,
    pub(crate) refusal: RefusalFlag,
}

impl ObserverState {
    pub(crate) fn new(id: ObserverId) -> Self {
        let (velocity, refusal) = Default::default();
        Self { id, player: None, interval: None, velocity, is_seated: false, refusal }
    }

    pub(crate) fn player(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|&(_, id)| id)
    }

    pub(crate) fn measure(&mut self, place: Place, now: Duration, has_jumped: bool) {
        self.velocity = match self.interval.filter(|(from, _)| from.map == place.map && !has_jumped)
        {
            Some((_, since)) if now < since + VELOCITY_INTERVAL => return,
            Some((from, since)) => (place.point - from.point) * (now - since).as_secs_f64().recip(),
            None => Point::default(),
        };
        self.interval = Some((place, now));
    }

    /// Puts its player in the seat that the game says, or in none.
    pub(crate) fn seat(
        &mut self,
        runtime: &mut Runtime,
        aboard: Option<Body>,
    ) -> Result<(), Error> {
        let vehicle = if let Some(Body::Vehicle(id)) = aboard { Some(id) } else { None };
        let Some(player) = self.player().and_then(|id| runtime.world().player(id)) else {
            return Ok(());
        };
        let (id, seat) = (player.id(), player.vehicle().map(|vehicle| vehicle.id()));
        if seat != vehicle {
            runtime.edit().seat_player(id, vehicle)?;
        }
        self.is_seated = vehicle.is_some();
        Ok(())
    }

    pub(crate) fn get_out(&mut self, runtime: &mut Runtime) {
        if self.is_seated {
            // Getting out is refused only if the player is gone, and then no seat is held.
            _ = self.seat(runtime, None);
        }
    }
}
