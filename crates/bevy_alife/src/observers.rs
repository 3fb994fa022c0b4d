//! Whatever makes groups real.

use std::time::Duration;

use alife_runtime::{
    Body, Error, Observer, ObserverId, ObserverKind, Place, PlayerId, Point, Runtime,
};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::messages::Fault;
use crate::placement::{Placement, Placements};
use crate::{Aboard, Alife, AlifeBody, AlifeRefusal};

/// Lower ids are left for observers that the game gives to the runtime itself.
const FIRST_ID: u64 = 1 << 52;
/// Velocity is measured over this long, since what moves in `FixedUpdate` stands still in some frames.
const STRIDE: Duration = Duration::from_millis(250);

/// Makes groups real near its entity, and ahead of it as it moves. Put it on the player, a drone or
/// a camera.
///
/// With [`Aboard`], or on an [`AlifeBody`] that it controls, it keeps that body real. A
/// [player](Self::player) who is aboard takes up a seat.
#[derive(Component, Debug, Clone, Default)]
#[require(Transform)]
pub struct AlifeObserver {
    /// What it is, which decides its radius. The default is a player on foot.
    pub kind: ObserverKind,
    player: Option<String>,
    teleported: bool,
    died: bool,
}

impl AlifeObserver {
    /// An observer of no player.
    pub fn new(kind: ObserverKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Says whose it is, so that groups can chase them and blame them. The player joins the world
    /// under that name, and again after a load, and is online until the game disconnects them.
    #[must_use]
    pub fn player(self, name: impl Into<String>) -> Self {
        Self { player: Some(name.into()), ..self }
    }

    /// Says that it has jumped to where it now is, so that groups may appear right beside it.
    pub fn mark_teleported(&mut self) {
        self.teleported = true;
    }

    /// Says that it has died where it now is, so that groups near there linger.
    pub fn mark_died(&mut self) {
        self.died = true;
    }
}

/// What the runtime has been told of one observer.
#[derive(Debug)]
pub(crate) struct Watch {
    id: ObserverId,
    player: Option<(String, PlayerId)>,
    /// Where and when its present stride began.
    stride: Option<(Place, Duration)>,
    velocity: Point,
    is_seated: bool,
    fault: Fault,
}

impl Watch {
    fn new(id: ObserverId) -> Self {
        let (velocity, fault) = Default::default();
        Self { id, player: None, stride: None, velocity, is_seated: false, fault }
    }

    pub(crate) fn player(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|&(_, id)| id)
    }

    fn measure(&mut self, place: Place, now: Duration, has_jumped: bool) {
        self.velocity = match self.stride.filter(|(from, _)| from.map == place.map && !has_jumped) {
            Some((_, since)) if now < since + STRIDE => return,
            Some((from, since)) => (place.point - from.point) * (now - since).as_secs_f64().recip(),
            None => Point::default(),
        };
        self.stride = Some((place, now));
    }

    /// Puts its player in the seat that the game says, or in none.
    fn seat(&mut self, runtime: &mut Runtime, aboard: Option<Body>) -> Result<(), Error> {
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

    fn get_out(&mut self, runtime: &mut Runtime) {
        if self.is_seated {
            _ = self.seat(runtime, None);
        }
    }

    fn tell(
        &mut self,
        alife: &mut Alife,
        given: &mut AlifeObserver,
        (at, aboard): (Placement, Option<&AlifeBody>),
        now: Duration,
    ) -> Result<(), Error> {
        if self.player.as_ref().map(|(name, _)| name) != given.player.as_ref() {
            self.get_out(alife);
            self.player = match &given.player {
                Some(name) => Some((name.clone(), alife.edit().join_player(name)?)),
                None => None,
            };
        }
        let pose = alife.pose(at.map, at.transform)?;
        let seated = match given.kind.is_in_person() {
            true => self.seat(alife, aboard.map(AlifeBody::id)),
            false => Ok(()),
        };
        self.measure(pose.place, now, given.teleported);
        let mut observer = Observer::new(self.id, given.kind, pose);
        (observer.player, observer.velocity) = (self.player(), self.velocity);
        observer.aboard = aboard.map(|body| body.id.into());
        alife.observe(observer)?;
        if std::mem::take(&mut given.teleported) {
            alife.observer_teleported(self.id)?;
        }
        if std::mem::take(&mut given.died) {
            alife.observer_died(self.id)?;
        }
        seated
    }
}

impl Alife {
    /// After a load, players must join again, and nobody has walked to where they are.
    pub(crate) fn forget_observers(&mut self) {
        self.watches.values_mut().for_each(|watch| *watch = Watch::new(watch.id));
    }

    /// The lowest, so that a new run of the game takes up the observers of a resumed save.
    fn free_observer_id(&self) -> Option<ObserverId> {
        let mut ids = (FIRST_ID..).map_while(ObserverId::new);
        ids.find(|&id| self.watches.values().all(|watch| watch.id != id))
    }

    /// A resumed save may have observers that no entity stands for.
    fn remove_unwatched(&mut self) {
        let is_unwatched = |id: &ObserverId| {
            id.get() >= FIRST_ID && self.watches.values().all(|watch| watch.id != *id)
        };
        let observers = self.spawner().observers().map(|observer| observer.id);
        for id in observers.filter(is_unwatched).collect::<Vec<_>>() {
            _ = self.remove_observer(id);
        }
    }
}

pub(crate) fn report(
    mut alife: ResMut<Alife>,
    mut observers: Query<(Entity, &mut AlifeObserver, Option<&Aboard>)>,
    bodies: Query<&AlifeBody>,
    placements: Placements,
    time: Res<Time>,
    mut refusals: MessageWriter<AlifeRefusal>,
) {
    let Alife { runtime, watches, .. } = &mut *alife;
    for (_, mut gone) in watches.extract_if(.., |&entity, _| !observers.contains(entity)) {
        gone.get_out(runtime);
        _ = runtime.remove_observer(gone.id);
    }
    for (entity, mut given, aboard) in &mut observers {
        let watch = alife.watches.remove(&entity);
        let watch = watch.or_else(|| alife.free_observer_id().map(Watch::new));
        let Some(mut watch) = watch else { continue };
        let body = bodies.get(aboard.map_or(entity, |vehicle| vehicle.0)).ok();
        let outcome = placements.of(entity).map_or(Ok(()), |at| {
            watch.tell(&mut alife, given.bypass_change_detection(), (at, body), time.elapsed())
        });
        watch.fault.note(entity, outcome.err(), &mut refusals);
        alife.watches.insert(entity, watch);
    }
    alife.remove_unwatched();
}
