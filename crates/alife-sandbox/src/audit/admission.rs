//! What may spawn: the caps, and the distance guards.

use std::collections::BTreeMap;

use alife_runtime::spawn::{Guards, Load};
use alife_runtime::world::Group;
use alife_runtime::{
    Body, Event, HostTime, Observer, ObserverId, ObserverKind, Place, Pose, Runtime, WorldEvent,
};

use super::Breach;

#[derive(Debug, Default)]
pub(super) struct Admission {
    admitted: u64,
    forced: u64,
    used: Vec<Load>,
    /// Whether a set changed shape in this tick, which may pass a cap with no admission.
    reshaped: bool,
    /// When each observer joined or teleported.
    arrivals: BTreeMap<ObserverId, HostTime>,
}

pub(super) fn check_slots(runtime: &Runtime) -> Result<(), Breach> {
    let spawner = runtime.spawner();
    let slots = spawner.pools().map(|(pool, _)| u64::from(spawner.used(pool).groups)).sum();
    // A group that boards a real vehicle is the host's at once, but waits for a slot to appear.
    let alone =
        runtime.world().groups().filter(|group| group.is_real() && !group.shares_vehicles());
    let stands =
        |group: &Group<'_>| group.members().any(|it| runtime.incarnation(it.id()).is_some());
    let real = alone.filter(stands).count() as u64;
    if real > slots { Err(Breach::Unadmitted { real, slots }) } else { Ok(()) }
}

/// The guards that bind a body's spawn. They are lifted for a set with a player aboard.
pub(super) fn guards_on(runtime: &Runtime, body: Body) -> Option<&Guards> {
    let anyone_rides = runtime.spawner().observers().any(|observer| observer.aboard.is_some());
    runtime.guards(body).filter(|_| !anyone_rides)
}

/// The observers that guards protect.
pub(super) fn onlookers(runtime: &Runtime) -> impl Iterator<Item = &Observer> {
    let cameras_count = runtime.spawner().settings().cameras;
    runtime.spawner().observers().filter(move |observer| {
        observer.kind != ObserverKind::Beacon
            && (observer.kind != ObserverKind::Camera || cameras_count)
    })
}

impl Admission {
    pub(super) fn mark(&mut self, runtime: &Runtime) {
        let spawner = runtime.spawner();
        (self.admitted, self.reshaped) = (spawner.counters().admitted, false);
        self.forced = spawner.counters().forced;
        self.used.clear();
        self.used.extend(spawner.pools().map(|(pool, _)| spawner.used(pool)));
        if spawner.is_suspended() {
            // Everyone arrives anew when a skip ends.
            self.arrivals.clear();
        }
        self.arrivals.retain(|known, _| spawner.observers().any(|observer| observer.id == *known));
        for observer in spawner.observers() {
            self.arrivals.entry(observer.id).or_insert(runtime.host_time());
        }
    }

    pub(super) fn arrived(&mut self, observer: ObserverId, now: HostTime) {
        self.arrivals.insert(observer, now);
    }

    pub(super) fn notice(&mut self, event: &Event) {
        use WorldEvent::{Changed, Killed, MemberRemoved, Reseated, Transferred};
        let Event::World(event) = event else { return };
        self.reshaped |= matches!(event, Transferred { .. } | Reseated { .. } | Changed { .. });
        // A set that loses someone aboard may be named for another group, whose pool it then is in.
        self.reshaped |=
            matches!(event, Killed { aboard: Some(_), .. } | MemberRemoved { aboard: Some(_), .. });
    }

    pub(super) fn check_caps(&self, runtime: &Runtime) -> Result<(), Breach> {
        let spawner = runtime.spawner();
        let counters = spawner.counters();
        if self.reshaped || counters.admitted == self.admitted || counters.forced != self.forced {
            return Ok(());
        }
        for ((id, pool), before) in spawner.pools().zip(&self.used) {
            let now = spawner.used(id);
            for (unit, before, used, cap) in [
                ("groups", before.groups, now.groups, pool.max_groups),
                ("members", before.members, now.members, pool.max_members),
            ] {
                if let Some(cap) = cap.filter(|cap| used > before && used > *cap) {
                    return Err(Breach::OverCap { pool: pool.name.clone(), unit, used, cap });
                }
            }
        }
        Ok(())
    }

    pub(super) fn check_guards(
        &self,
        runtime: &Runtime,
        body: Body,
        at: Place,
    ) -> Result<(), Breach> {
        let (spawner, now) = (runtime.spawner(), runtime.host_time());
        let settings = spawner.settings();
        let Some(guards) = guards_on(runtime, body) else { return Ok(()) };
        for observer in onlookers(runtime) {
            let since = self.arrivals.get(&observer.id).map(|arrived| now - *arrived);
            let walked_up = since.is_some_and(|since| since > settings.arrival_grace);
            let would_see = !runtime.navigation().is_indoors(at)
                || runtime.line_of_sight(observer.pose, Pose::from(at));
            let pop_in = if walked_up && would_see { guards.pop_in } else { 0.0 };
            let guard = guards.min_distance.max(pop_in);
            let distance = observer.pose.place.distance(at);
            if distance < guard {
                return Err(Breach::GuardBroken { body, observer: observer.id, distance, guard });
            }
        }
        Ok(())
    }
}
