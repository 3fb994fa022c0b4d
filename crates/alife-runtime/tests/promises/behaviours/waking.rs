//! When a behaviour is called.

use super::*;

/// Notes each call, spends so much work in it, and then asks for the wake-up time that `next` gives.
struct Sleeper {
    next: fn(&View<'_>) -> Wake,
    work: u64,
    wake: Wake,
    calls: Vec<(Clock, WorldTime)>,
}

impl Behaviour for Sleeper {
    fn name(&self) -> &str {
        "sleeper"
    }

    fn wake(&self) -> Wake {
        self.wake
    }

    fn wakes_for(&self, event: &WorldEvent) -> bool {
        matches!(event, WorldEvent::Killed { .. })
    }

    fn tick(&mut self, view: &View<'_>, _: &mut Commands) {
        self.calls.push((view.clock, view.world.now()));
        view.senses.spend(self.work);
        self.wake = (self.next)(view);
    }
}

fn sleeper(next: fn(&View<'_>) -> Wake, work: u64) -> Host {
    Host::new(field(&[]).behaviour(Sleeper { next, work, wake: Wake::NEVER, calls: Vec::new() }))
}

fn calls(host: &Host, clock: Clock) -> Vec<u64> {
    let calls = &host.runtime.behaviour::<Sleeper>().unwrap().calls;
    calls.iter().filter(|call| call.0 == clock).map(|call| call.1.as_micros() / 1000).collect()
}

#[test]
fn an_idle_behaviour_is_called_only_at_first_at_its_time_and_for_its_events() {
    let mut host = sleeper(|view| Wake::at(view.world.now() + Span::from_secs(10)), 0);
    host.run(12);
    let group = host.add("sentry", "blue", [100.0, 100.0]);
    host.run(2);
    let member = host.members(group)[0];
    host.runtime.edit().kill(member, None).unwrap();
    host.run(11);
    assert_eq!(calls(&host, Clock::World), [25, 10_025, 14_025, 24_025]);
    assert_eq!(calls(&host, Clock::Host), [0u64; 0]);
}

#[test]
fn one_on_the_hosts_clock_runs_and_hears_events_while_the_world_is_paused() {
    let mut host = sleeper(|view| Wake::at_host(view.host_time + Span::from_secs(1)), 0);
    let group = host.add("sentry", "blue", [100.0, 100.0]);
    host.tick();
    host.runtime.set("time.paused", "true").unwrap();
    host.run(3);
    assert_eq!(calls(&host, Clock::Host), [25; 3]);
    let member = host.members(group)[0];
    host.runtime.edit().kill(member, None).unwrap();
    host.tick();
    assert_eq!((calls(&host, Clock::Host).len(), calls(&host, Clock::World).len()), (4, 1));
}

#[test]
fn work_beyond_the_budget_puts_off_a_wake_up_time_but_not_every_tick() {
    let mut host = sleeper(|view| Wake::at(view.world.now()), 40_000);
    host.run(1);
    assert_eq!(calls(&host, Clock::World)[..3], [25, 125, 225]);
    assert_eq!(host.runtime.counters().behaviour_work, 400_000);

    let mut host = sleeper(|_| Wake::EVERY_TICK, 40_000);
    host.run(1);
    assert_eq!(calls(&host, Clock::World).len(), 40);
}

#[test]
fn one_that_acts_at_once_has_its_reply_before_the_hosts_call_returns() {
    let eager = Puppet { acts_at_once: true, ..puppet("puppet") };
    let mut host = Host::new(field(&["time.paused=true"]).behaviour(eager));
    host.runtime.tell("puppet", Do(vec![squad("blue").into()])).unwrap();
    let group = first_puppet(&host).replies[0].1.as_ref().unwrap().group().unwrap();
    assert!(host.runtime.world().contains(group));
}

/// Answers every reply with another command.
struct Restless(u64);

impl Behaviour for Restless {
    fn name(&self) -> &str {
        "restless"
    }

    fn acts_at_once(&self) -> bool {
        true
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        self.0 += view.replies.len() as u64;
        commands.send(Command::set_relation("blue", "red", -1.0));
    }
}

#[test]
fn one_that_never_stops_acting_cannot_keep_a_tick_from_ending() {
    let mut host = Host::new(field(&[]).behaviour(Restless(0)));
    let replies = |host: &Host| host.runtime.behaviour::<Restless>().unwrap().0;
    let before = replies(&host);
    host.run(1);
    assert_eq!(replies(&host) - before, 40 * 9);
}
