//! What a behaviour had asked for, through a save.

use super::*;

fn busy_puppet() -> Host {
    let mut host = Host::new(field(&["routes.budget=100"]).behaviour(puppet("puppet")));
    let trip = Action::from(Trip::by_mode("foot", 2.0, [100.0, 100.0], [900.0, 900.0]));
    host.runtime.tell("puppet", Do(vec![trip; 200])).unwrap();
    host.tick();
    host.runtime.tell("puppet", Do(vec![squad("blue").into()])).unwrap();
    host.tick();
    assert!(host.runtime.counters().route_backlog > 0);
    host
}

fn loaded(save: &[u8], options: &LoadOptions) -> Host {
    let mut host = Host::new(field(&["routes.budget=100"]).behaviour(puppet("puppet")));
    assert_eq!(host.runtime.load(save, options).unwrap().resumed, options.resume);
    host
}

#[test]
fn after_a_resume_its_commands_and_trips_are_answered_as_if_nothing_had_happened() {
    let mut steady = busy_puppet();
    let answered = first_puppet(&steady).replies.len();
    let mut resumed = loaded(&steady.runtime.save().unwrap(), &LoadOptions::resume());
    steady.run(60);
    resumed.run(60);
    assert_eq!(first_puppet(&steady).replies.len(), 201);
    assert_eq!(first_puppet(&steady).replies[answered..], first_puppet(&resumed).replies);
    assert_eq!(steady.runtime.state_hash().unwrap(), resumed.runtime.state_hash().unwrap());
}

#[test]
fn a_restart_refuses_each_open_ticket_once_even_through_more_saves_and_reuses_none() {
    let before = busy_puppet();
    let open = 201 - first_puppet(&before).replies.len();
    let restarted = loaded(&before.runtime.save().unwrap(), &LoadOptions::restart());
    let mut without = Host::new(field(&["routes.budget=100"]));
    without.runtime.load(&restarted.runtime.save().unwrap(), &LoadOptions::restart()).unwrap();
    let back = loaded(&without.runtime.save().unwrap(), &LoadOptions::restart());
    let mut host = loaded(&back.runtime.save().unwrap(), &LoadOptions::resume());
    host.run(60);
    let replies = &first_puppet(&host).replies;
    assert_eq!(replies.len(), open);
    assert!(replies.iter().all(|(_, response)| *response == Err(Refusal::Restarted)));
    assert_eq!(host.runtime.world().groups().count(), 0);

    ask(&mut host, squad("blue")).unwrap();
    assert_eq!(first_puppet(&host).replies[open].0.get(), 202);
}

#[test]
fn a_recording_holds_the_hosts_messages() {
    let (mut host, mut replayed) = (with_puppet(), with_puppet());
    host.runtime.start_recording();
    ask(&mut host, squad("blue")).unwrap();
    for input in host.runtime.take_recording() {
        replayed.runtime.apply(input).unwrap();
    }
    assert_eq!(replayed.runtime.world().groups().count(), 1);
    assert_eq!(host.runtime.state_hash().unwrap(), replayed.runtime.state_hash().unwrap());
}

/// Announces something in its first tick.
struct Herald(bool);

impl Behaviour for Herald {
    fn name(&self) -> &str {
        "herald"
    }

    fn tick(&mut self, _: &View<'_>, commands: &mut Commands) {
        commands.push(Command::set_relation("blue", "red", -1.0));
        if !std::mem::replace(&mut self.0, true) {
            commands.emit(Do(Vec::new()));
        }
    }
}

#[test]
fn an_event_that_was_emitted_just_before_a_save_comes_once_by_either_way_back_in() {
    for options in [LoadOptions::restart(), LoadOptions::resume()] {
        let mut host = Host::new(field(&[]).behaviour(Herald(false)));
        host.runtime.advance(crate::host::TICK);
        host.runtime.load(&host.runtime.save().unwrap(), &options).unwrap();
        host.run(1);
        assert_eq!(host.count(|event| matches!(event, Event::Behaviour { .. })), 1);
    }
}
