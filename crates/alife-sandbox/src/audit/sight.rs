//! The sight guard: nobody appears where an observer near enough can see.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use alife_runtime::{Body, HostTime, ObserverId, Pose, Runtime, Span};

use super::Breach;
use super::admission::{guards_on, onlookers};

/// A verdict on sight holds for two seconds, in which an observer may step into view.
const LEEWAY: Span = Span::from_secs(3);
const EYE_HEIGHT: f64 = 1.7;

/// Whether the host answers, and the sum of every source's range.
type Rules = (bool, f64);

#[derive(Debug, Default)]
pub(super) struct Sight {
    /// With when they last changed. Answers given under earlier ones may still be in use.
    rules: Option<(Rules, HostTime)>,
    /// Each observer's poses over the leeway, with when it took each.
    trails: BTreeMap<ObserverId, VecDeque<(HostTime, Pose)>>,
    /// The bodies that the host was asked about since their last spawn.
    asked: BTreeSet<Body>,
}

fn rules_of(runtime: &Runtime) -> Rules {
    let spawner = runtime.spawner();
    let all = spawner.sources().map(|(_, guards)| guards).chain([&spawner.settings().guards]);
    (runtime.settings().host.checks_sight, all.map(|guards| guards.sight_range).sum())
}

impl Sight {
    pub(super) fn mark(&mut self, runtime: &Runtime) {
        let (now, rules @ (_, ranges)) = (runtime.host_time(), rules_of(runtime));
        if self.rules.is_none_or(|(known, _)| known != rules) {
            self.rules = Some((rules, now));
        }
        if ranges == 0.0 {
            return self.trails.clear();
        }
        self.trails.retain(|id, _| onlookers(runtime).any(|observer| observer.id == *id));
        for observer in onlookers(runtime) {
            let trail = self.trails.entry(observer.id).or_default();
            if trail.back().is_none_or(|(_, pose)| *pose != observer.pose) {
                trail.push_back((now, observer.pose));
            }
            while trail.get(1).is_some_and(|(since, _)| now - *since > LEEWAY) {
                trail.pop_front();
            }
        }
    }

    pub(super) fn ask(&mut self, body: Body) {
        self.asked.insert(body);
    }

    pub(super) fn forget_the_gone(&mut self, runtime: &Runtime) {
        self.asked.retain(|body| runtime.world().contains(*body));
    }

    pub(super) fn check(&mut self, runtime: &Runtime, body: Body, at: Pose) -> Result<(), Breach> {
        let (was_asked, now) = (self.asked.remove(&body), runtime.host_time());
        let (rules @ (host_answers, _), tickets) =
            (rules_of(runtime), &runtime.spawner().settings().tickets);
        // A question to a host that has been slow stays open for a back-off more than the time-out.
        let patience = tickets.timeout + tickets.max_backoff + LEEWAY;
        let is_settled =
            self.rules.is_some_and(|(it, since)| it == rules && now - since > patience);
        let guards = guards_on(runtime, body).filter(|it| is_settled && it.sight_range > 0.0);
        let Some(range) = guards.map(|guards| guards.sight_range) else { return Ok(()) };
        let eyes = |pose: Pose| Pose { height: pose.height + EYE_HEIGHT, ..pose };
        let is_breach = |from: Pose| {
            from.place.distance(at.place) <= range
                && if host_answers {
                    !was_asked
                } else {
                    runtime.line_of_sight(eyes(from), eyes(at))
                }
        };
        let witness = onlookers(runtime).find(|observer| {
            let trail = self.trails.get(&observer.id);
            let trail =
                trail.filter(|it| it.front().is_some_and(|(since, _)| now - *since > LEEWAY));
            is_breach(observer.pose) && trail.is_some_and(|it| it.iter().all(|it| is_breach(it.1)))
        });
        witness.map_or(Ok(()), |observer| Err(Breach::InSight { body, observer: observer.id }))
    }
}
