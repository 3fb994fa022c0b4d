//! The auditor, which keeps its own records from what any host can see.

mod admission;
mod bodies;
mod failed_orders;
mod fights;
mod headcount;
mod impacts;
mod infected;
mod operations;
mod ownership;
mod populations;
mod routes;
mod sight;
mod spots;
mod trade;
mod violation;
mod wildlife;

use alife_runtime::{Body, Event, HostTime, Incarnation, ObserverId, Request, Runtime, Span};
pub use violation::{Breach, Violation};

/// The host time between the checks that read the whole world.
const SURVEY_EVERY: Span = Span::from_secs(10);

/// Checks the runtime's promises from outside. [`Sandbox`](crate::Sandbox) calls it for you; to
/// audit your own game, make these calls in each frame:
///
/// 1. [`before_advance`](Self::before_advance), and then `advance`.
/// 2. [`event`](Self::event) for each event, and then [`after_advance`](Self::after_advance).
/// 3. [`request`](Self::request) for each request as you take it, and `event` for any more events.
/// 4. [`before_reports`](Self::before_reports), your reports and observers, `event` for any more
///    events, and [`after_reports`](Self::after_reports).
///
/// Start a new one after a load.
///
/// ```
/// use alife_runtime::*;
/// use alife_sandbox::Auditor;
///
/// let mut runtime = Runtime::builder().map("plain", Map::open(2000.0, 2000.0)).build()?;
/// let mut auditor = Auditor::default();
///
/// auditor.before_advance(&runtime);
/// runtime.advance(Span::from_millis(25));
/// while let Some((_, event)) = runtime.poll_event() {
///     auditor.event(&runtime, &event)?;
/// }
/// auditor.after_advance(&runtime)?;
/// while let Some(request) = runtime.poll_request() {
///     auditor.request(&runtime, &request)?;
/// }
/// auditor.before_reports(&runtime, [])?;
/// auditor.after_reports(&runtime);
/// # Ok::<(), alife_sandbox::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Auditor {
    headcount: Option<headcount::Headcount>,
    admission: admission::Admission,
    bodies: bodies::Bodies,
    failed_orders: failed_orders::FailedOrders,
    impacts: impacts::Impacts,
    unreported: Option<fights::Unreported>,
    infected: infected::Infected,
    operations: operations::Operations,
    ownership: ownership::Ownership,
    routes: routes::Routes,
    sight: sight::Sight,
    spots: spots::Spots,
    wildlife: wildlife::Herds,
    populations: populations::Populations,
    sales: trade::Sales,
    survey_at: HostTime,
}

fn with_time(runtime: &Runtime, outcome: Result<(), Breach>) -> Result<(), Violation> {
    outcome.map_err(|breach| breach.now(runtime))
}

impl Auditor {
    /// Notes how full the pools are, and where the observers stand.
    pub fn before_advance(&mut self, runtime: &Runtime) {
        self.admission.mark(runtime);
        self.infected.mark(runtime);
        self.sight.mark(runtime);
    }

    /// Checks that no cap was passed: a pool's, the hordes' or the outbreak's.
    pub fn after_advance(&mut self, runtime: &Runtime) -> Result<(), Violation> {
        // Only now is it certain that no event from before the count is still to come.
        self.headcount.get_or_insert_with(|| headcount::Headcount::new(runtime));
        self.unreported = self.unreported.take().or_else(|| fights::Unreported::start(runtime));
        with_time(
            runtime,
            self.admission.check_caps(runtime).and(self.infected.check_caps(runtime)),
        )
    }

    /// Counts an event, and checks that nobody dies twice or is killed across the boundary, and that
    /// no group fails the same order without end.
    pub fn event(&mut self, runtime: &Runtime, event: &Event) -> Result<(), Violation> {
        self.admission.notice(event);
        self.spots.notice(event);
        self.operations.notice(event);
        self.impacts.notice(runtime, event);
        with_time(runtime, self.failed_orders.notice(runtime, event))?;
        with_time(runtime, self.wildlife.notice(runtime, event))?;
        with_time(runtime, self.sales.notice(runtime, event))?;
        self.populations.notice(event);
        self.unreported.iter_mut().for_each(|it| it.notice(event));
        let counted = self.headcount.iter_mut().try_for_each(|count| count.notice(runtime, event));
        with_time(runtime, counted.and_then(|()| self.ownership.notice(runtime, event)))
    }

    /// Checks that a spawn keeps the guards of distance and sight, is not of the dead, and is on a
    /// spot of its own that the body can stand on.
    pub fn request(&mut self, runtime: &Runtime, request: &Request) -> Result<(), Violation> {
        match *request {
            Request::Spawn { body, .. } if self.headcount.iter().any(|c| c.is_gone(body)) => {
                with_time(runtime, Err(Breach::Raised(body)))
            }
            Request::Spawn { body, incarnation, pose, aboard, ferried, .. } => {
                let kept_away = self.admission.check_guards(runtime, body, pose.place);
                let fits = match aboard {
                    Some(_) => Ok(()),
                    None => self.spots.check_spawn(runtime, (body, incarnation), pose, ferried),
                };
                with_time(runtime, kept_away.and(self.sight.check(runtime, body, pose)).and(fits))
            }
            Request::CheckSpot { body, .. } => {
                self.spots.ask(body);
                Ok(())
            }
            Request::CheckSight { body, .. } => {
                self.sight.ask(body);
                Ok(())
            }
            Request::Remove { body, incarnation, .. } => {
                self.spots.remove(body);
                self.bodies.excuse(body, incarnation, runtime.host_time());
                Ok(())
            }
            Request::Impact { at, time, .. } => {
                self.impacts.request(at, time);
                Ok(())
            }
            Request::Inspect { .. }
            | Request::Freeze { .. }
            | Request::Follow { .. }
            | Request::Update { .. } => Ok(()),
            _ => Ok(()),
        }
    }

    /// Says that an observer jumped at this time, which lifts its pop-in guard for a while.
    pub fn teleported(&mut self, observer: ObserverId, now: HostTime) {
        self.admission.arrived(observer, now);
    }

    /// Checks that no real group has moved or been hurt since the last reports, and that the host was
    /// asked to land each shell that fell by one. Every ten seconds
    /// it also makes a [`survey`](Self::survey), with the `bodies` that the host has.
    pub fn before_reports(
        &mut self,
        runtime: &Runtime,
        bodies: impl IntoIterator<Item = (Body, Incarnation)>,
    ) -> Result<(), Violation> {
        with_time(runtime, self.ownership.check(runtime).and(self.impacts.check(runtime)))?;
        if runtime.host_time() < self.survey_at {
            return Ok(());
        }
        self.survey_at = runtime.host_time() + SURVEY_EVERY;
        self.survey(runtime, bodies)
    }

    /// Notes where the real groups are, and their health.
    pub fn after_reports(&mut self, runtime: &Runtime) {
        self.ownership.mark(runtime);
    }

    /// Makes the checks that read the whole world: its own audit, the headcount, the host's
    /// `bodies`, where groups rest and their new routes lead, and the deadlines of commanders'
    /// operations. Hand in every event first.
    pub fn survey(
        &mut self,
        runtime: &Runtime,
        bodies: impl IntoIterator<Item = (Body, Incarnation)>,
    ) -> Result<(), Violation> {
        self.sight.forget_the_gone(runtime);
        let outcome = (runtime.world().audit().map_err(Breach::World))
            .and_then(|()| self.headcount.iter_mut().try_for_each(|count| count.check(runtime)))
            .and_then(|()| admission::check_slots(runtime))
            .and_then(|()| self.unreported.iter().try_for_each(|it| it.check(runtime)))
            .and_then(|()| fights::check_held_groups(runtime))
            .and_then(|()| self.infected.check_rolls(runtime))
            .and_then(|()| self.wildlife.check(runtime))
            .and_then(|()| self.populations.check(runtime))
            .and_then(|()| self.bodies.check(runtime, bodies.into_iter().collect()))
            .and_then(|()| self.spots.check_groups(runtime))
            .and_then(|()| self.operations.check(runtime))
            .and_then(|()| self.routes.check(runtime));
        with_time(runtime, outcome)
    }
}
