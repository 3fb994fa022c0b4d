//! Whatever makes groups real.

use std::time::Duration;

use alife_runtime::{Error, Observer, ObserverId, ObserverKind};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::observer_state::ObserverState;
use crate::placement::{Placement, Placements};
use crate::{Aboard, Alife, AlifeBody, AlifeRefusal};

/// Lower ids are left for observers that the game gives to the runtime itself.
const FIRST_ID: u64 = 1 << 52;

/// Makes groups real near its entity, and ahead of it as it moves. Put it on the player, a drone or
/// a camera.
///
/// With [`Aboard`], or on an [`AlifeBody`] that it controls, it keeps that body real. A
/// [player](Self::player) who is aboard takes up a seat.
///
/// ```
/// use bevy_alife::prelude::*;
/// use bevy_transform::prelude::*;
///
/// let mut ecs = bevy_ecs::world::World::new();
/// let pilot = ecs.spawn(AlifeObserver::new(ObserverKind::Helicopter).player("Ann"));
/// assert!(pilot.contains::<Transform>());
/// ```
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

/// Tells the runtime where one observer is, who it is and what it is aboard.
fn report_one(
    state: &mut ObserverState,
    alife: &mut Alife,
    given: &mut AlifeObserver,
    (at, aboard): (Placement, Option<&AlifeBody>),
    now: Duration,
) -> Result<(), Error> {
    if state.player.as_ref().map(|(name, _)| name) != given.player.as_ref() {
        state.get_out(alife);
        state.player = match &given.player {
            Some(name) => Some((name.clone(), alife.edit().join_player(name)?)),
            None => None,
        };
    }
    let pose = alife.pose(at.map, at.transform)?;
    let seated = match given.kind.is_in_person() {
        true => state.seat(alife, aboard.map(AlifeBody::id)),
        false => Ok(()),
    };
    state.measure(pose.place, now, given.teleported);
    let mut observer = Observer::new(state.id, given.kind, pose);
    (observer.player, observer.velocity) = (state.player(), state.velocity);
    observer.aboard = aboard.map(|body| body.id.into());
    alife.observe(observer)?;
    if std::mem::take(&mut given.teleported) {
        alife.observer_teleported(state.id)?;
    }
    if std::mem::take(&mut given.died) {
        alife.observer_died(state.id)?;
    }
    seated
}

impl Alife {
    /// Resets every observer after a load, so that players join again and velocities start from zero.
    pub(crate) fn forget_observers(&mut self) {
        self.observer_states.values_mut().for_each(|state| *state = ObserverState::new(state.id));
    }

    /// The lowest free id, so that a new run of the game takes up the observers of a resumed save.
    fn free_observer_id(&self) -> Option<ObserverId> {
        let mut ids = (FIRST_ID..).map_while(ObserverId::new);
        ids.find(|&id| self.observer_states.values().all(|state| state.id != id))
    }

    /// A resumed save may have observers that no entity stands for.
    fn remove_observers_without_entities(&mut self) {
        let has_no_entity = |id: &ObserverId| {
            id.get() >= FIRST_ID && self.observer_states.values().all(|state| state.id != *id)
        };
        let observers = self.spawner().observers().map(|observer| observer.id);
        for id in observers.filter(has_no_entity).collect::<Vec<_>>() {
            // The id has just been read from the runtime, so it cannot be refused.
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
    let Alife { runtime, observer_states, .. } = &mut *alife;
    for (_, mut gone) in observer_states.extract_if(.., |&entity, _| !observers.contains(entity)) {
        gone.get_out(runtime);
        // The runtime does not know an observer whose every position it refused.
        _ = runtime.remove_observer(gone.id);
    }
    for (entity, mut given, aboard) in &mut observers {
        let state = alife.observer_states.remove(&entity);
        let state = state.or_else(|| alife.free_observer_id().map(ObserverState::new));
        let Some(mut state) = state else { continue };
        let body = bodies.get(aboard.map_or(entity, |vehicle| vehicle.0)).ok();
        let outcome = placements.of(entity).map_or(Ok(()), |at| {
            report_one(
                &mut state,
                &mut alife,
                given.bypass_change_detection(),
                (at, body),
                time.elapsed(),
            )
        });
        state.refusal.note(entity, outcome.err(), &mut refusals);
        alife.observer_states.insert(entity, state);
    }
    alife.remove_observers_without_entities();
}
