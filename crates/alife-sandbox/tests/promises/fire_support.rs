//! Shells, strikes and calls for them, in a whole runtime under audit.

use alife_runtime::world::*;
use alife_runtime::{
    Body, Event, Input, LoadOptions, Map, ObserverKind, Request, Runtime, RuntimeBuilder,
    RuntimeSettings, WorldEvent,
};
use alife_sandbox::{Auditor, Breach, Sandbox, ScriptedPlayer, Twin};
use alife_support::Support;

const GUNS: [f64; 2] = [2000.0, 10_000.0];
const TARGET: [f64; 2] = [10_000.0, 10_000.0];

/// A field with an airfield at `GUNS`, and the behaviour.
fn field(seed: u64, changes: &[(&str, &str)]) -> RuntimeBuilder {
    let mut settings = RuntimeSettings::default();
    changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
    let mut airfield = SiteDefinition::new("Strip", GUNS).owner("blue");
    airfield.kind = "airfield".into();
    (Runtime::builder().seed(seed).settings(settings).map("field", Map::open(30_000.0, 20_000.0)))
        .side(SideDefinition::new("blue").enemy("red"))
        .side(SideDefinition::new("red"))
        .site(airfield)
        .behaviour(Support::default())
}

struct Game {
    sandbox: Sandbox,
    events: Vec<(WorldTime, Event)>,
}

impl Game {
    fn new(builder: RuntimeBuilder, players: Vec<ScriptedPlayer>) -> Self {
        let mut sandbox = Sandbox::new(builder.build().unwrap(), players).unwrap();
        sandbox.set_auditing(true);
        Self { sandbox, events: Vec::new() }
    }

    fn unwatched(seed: u64) -> Self {
        Self::new(field(seed, &[("spawn.air_defence.enabled", "false")]), Vec::new())
    }

    fn world(&self) -> &World {
        self.sandbox.runtime().world()
    }

    fn edit(&mut self) -> Editor<'_> {
        self.sandbox.runtime_mut().edit()
    }

    fn add(&mut self, template: &str, side: &str, at: [f64; 2]) -> GroupId {
        self.edit().add_group(NewGroup::new(template, side, at)).unwrap()
    }

    fn on_call(&mut self, template: &str, at: [f64; 2]) -> GroupId {
        self.edit().add_group(NewGroup::new(template, "blue", at).role(Support::ROLE)).unwrap()
    }

    fn call(&mut self, at: [f64; 2], work: Work) -> JobId {
        self.edit().post_job(NewJob::new("blue", at, work)).unwrap()
    }

    fn run(&mut self, seconds: u64) {
        let events = &mut self.events;
        let keep = |_: &Runtime, time, event: &Event| events.push((time, event.clone()));
        self.sandbox.advance_with(Span::from_secs(seconds), keep).unwrap();
    }

    fn ending(&self, id: JobId) -> Option<(JobOutcome, u64)> {
        self.events.iter().find_map(|(_, event)| match *event {
            Event::World(WorldEvent::JobEnded { job, outcome, done, .. }) if job == id => {
                Some((outcome, done))
            }
            _ => None,
        })
    }

    fn impacts(&self) -> Vec<(WorldTime, Place)> {
        let impact = |(time, event): &(WorldTime, Event)| match event {
            Event::Impact { at, .. } => Some((*time, *at)),
            _ => None,
        };
        self.events.iter().filter_map(impact).collect()
    }

    /// The health that a group's members have left, added up.
    fn health(&self, group: GroupId) -> f64 {
        self.world().group(group).into_iter().flat_map(Group::members).map(Member::health).sum()
    }
}

#[test]
fn a_caller_is_told_who_answers_and_when() {
    for (template, work, slack) in
        [("artillery", Work::shelling(3), 1), ("plane", Work::air_strike(3), 5)]
    {
        let mut game = Game::unwatched(1);
        game.on_call(template, [500.0, 500.0]);
        let nearer = game.on_call(template, GUNS);
        let call = game.call(TARGET, work);
        game.run(1);
        let job = game.world().job(call).unwrap().clone();
        assert_eq!(job.answerers, [nearer.into()]);
        let explained = game.sandbox.runtime().explain(nearer).unwrap().to_string();
        assert!(
            explained.contains("answering a call for fire") && explained.contains("job 1,"),
            "{explained}"
        );

        game.run(200);
        let (landed, expected) = (game.impacts()[0].0, job.expected.unwrap());
        assert!(
            (landed - expected).max(expected - landed) <= Span::from_secs(slack),
            "{landed:?} {expected:?}"
        );
        assert_eq!(
            (game.ending(call), game.impacts().len()),
            (Some((JobOutcome::Completed, 3)), 3)
        );
    }
}

#[test]
fn a_caller_is_told_why_nobody_can() {
    let mut game = Game::unwatched(1);
    game.on_call("artillery", GUNS);
    game.add("sentry", "blue", [5000.0, 5000.0]);
    let unseen = game.add("sentry", "red", TARGET);
    game.edit().add_zone(Zone::new([5000.0, 15_000.0], 300.0, [Ban::Fighting])).unwrap();
    let cases = [
        (TARGET, Work::air_strike(1), JobReason::NoneSuitable),
        ([29_000.0, 10_000.0], Work::shelling(1), JobReason::OutOfRange),
        ([5100.0, 5000.0], Work::shelling(1), JobReason::FriendsNear),
        ([5000.0, 15_000.0], Work::shelling(1), JobReason::Forbidden),
        (TARGET, Work::shelling(1).on_contact(unseen), JobReason::NoTarget),
        (TARGET, Work::reinforcements(None, 1), JobReason::Unanswered),
    ];
    let calls = cases.map(|(at, work, reason)| (game.call(at, work), reason));
    game.run(11);
    for (call, reason) in calls {
        assert_eq!(game.ending(call), Some((JobOutcome::Failed(reason), 0)));
    }
}

#[test]
fn calls_wait_for_a_busy_gun_and_for_one_that_must_rearm() {
    let mut game = Game::unwatched(1);
    game.on_call("artillery", GUNS);
    let [first, second] = [40, 2].map(|rounds| game.call(TARGET, Work::shelling(rounds)));
    game.run(1);
    let waiting = game.world().job(second).unwrap();
    assert_eq!((waiting.stage, waiting.reason), (JobStage::Deferred, Some(JobReason::Busy)));
    game.run(800);
    assert_eq!(
        [first, second].map(|call| game.ending(call)),
        [40, 2].map(|n| Some((JobOutcome::Completed, n)))
    );
}

#[test]
fn a_cancelled_call_stops_the_guns_and_a_lost_gun_is_replaced() {
    let mut game = Game::unwatched(1);
    let guns = [GUNS, [1000.0, 10_000.0]].map(|at| game.on_call("artillery", at));
    let call = game.call(TARGET, Work::shelling(5));
    game.run(25);
    game.edit().remove_group(guns[0], Sink::Deleted).unwrap();
    game.run(100);
    assert_eq!((game.ending(call), game.impacts().len()), (Some((JobOutcome::Completed, 5)), 5));

    let call = game.call(TARGET, Work::shelling(20));
    game.run(15);
    game.edit().end_job(call, JobOutcome::Cancelled).unwrap();
    game.run(100);
    assert_eq!(game.impacts().len(), 6);
}

#[test]
fn a_call_comes_before_a_target_of_the_guns_own_choosing() {
    let mut game = Game::unwatched(1);
    let guns = game.on_call("artillery", GUNS);
    game.add("sentry", "blue", [9600.0, 10_000.0]);
    game.add("rifle-squad", "red", TARGET);
    game.run(25);
    assert_eq!(game.world().jobs_naming(guns).count(), 1);
    let call = game.call([6000.0, 6000.0], Work::shelling(2));
    game.run(25);
    assert_eq!(game.ending(call), Some((JobOutcome::Completed, 2)));
}

#[test]
fn guns_that_have_seen_nobody_hold_their_fire() {
    let mut game = Game::unwatched(1);
    game.on_call("artillery", GUNS);
    game.on_call("plane", GUNS);
    game.add("tank", "red", TARGET);
    game.run(300);
    assert_eq!((game.impacts().len(), game.world().jobs().len()), (0, 0));
}

#[test]
fn shots_scatter_as_their_ordnance_says() {
    let mut misses = Vec::new();
    for seed in 0..10 {
        let mut game = Game::unwatched(seed);
        let guns = game.add("artillery", "blue", GUNS);
        game.edit().order(guns, Order::shell([17_000.0, 10_000.0], 40)).unwrap();
        game.run(460);
        misses
            .extend(game.impacts().iter().map(|(_, at)| at.distance([17_000.0, 10_000.0].into())));
    }
    let deviation = (misses.iter().map(|metres| metres * metres).sum::<f64>() / 2.0 / 400.0).sqrt();
    assert!(misses.len() == 400 && (deviation - 80.0).abs() < 6.0, "{deviation}");
}

#[test]
fn shells_hit_friends_and_parked_vehicles_but_spare_a_truce() {
    let mut game = Game::unwatched(1);
    let guns = game.add("artillery", "blue", [9000.0, 10_000.0]);
    let [friends, spared] = [(); 2].map(|()| game.add("rifle-squad", "blue", TARGET));
    let parked = game.edit().add_vehicle(NewVehicle::new("truck", TARGET)).unwrap();
    game.edit().set_truce(spared, Span::from_hours(1)).unwrap();
    game.edit().order(guns, Order::shell(TARGET, 40)).unwrap();
    game.run(450);
    assert!(game.health(friends) < 8.0);
    assert_eq!(game.health(spared), 8.0);
    assert!(game.world().vehicle(parked).is_none_or(|it| it.damage(Part::Hull) > 0.0));
}

#[test]
fn air_defence_fires_on_a_jet_as_it_makes_its_passes() {
    let is_hurt = |seed, is_defended: bool| {
        let mut game = Game::unwatched(seed);
        let jet = game.add("plane", "blue", GUNS);
        game.add(if is_defended { "anti-air" } else { "rifle-squad" }, "red", [10_000.0, 11_000.0]);
        game.edit().order(jet, Order::strike(TARGET, 4)).unwrap();
        game.run(300);
        let aircraft = game.world().group(jet).and_then(|it| it.vehicles().next());
        aircraft.is_none_or(|it| it.damage(Part::Hull) > 0.0)
    };
    let hurt =
        [false, true].map(|is_defended| (0..10).filter(|seed| is_hurt(*seed, is_defended)).count());
    // A jet fires back, and sometimes wrecks the gun before it is hit itself.
    assert!(hurt[0] == 0 && hurt[1] >= 4, "{hurt:?}");
}

fn watcher() -> Vec<ScriptedPlayer> {
    vec![ScriptedPlayer::new(ObserverKind::Foot, [Point::new(10_500.0, 10_000.0)], 0.0)]
}

/// A runtime in which a real squad is about to be shelled, with the squad and the bodies' host.
fn real_squad_under_fire() -> (Game, GroupId) {
    let mut game = Game::new(field(1, &[]), watcher());
    let (guns, squad) =
        (game.add("artillery", "blue", GUNS), game.add("rifle-squad", "red", TARGET));
    game.edit().order(guns, Order::shell(TARGET, 30)).unwrap();
    game.run(20);
    assert!(game.world().group(squad).unwrap().is_real());
    (game, squad)
}

#[test]
fn a_shell_among_real_units_is_a_request_that_a_host_may_ignore() {
    let (mut game, squad) = real_squad_under_fire();
    let runtime = game.sandbox.runtime_mut();
    let (mut asked, mut landed) = (Vec::new(), Vec::new());
    for _ in 0..400 * 40 {
        runtime.advance(Span::from_millis(25));
        while let Some(request) = runtime.poll_request() {
            if let Request::Impact { at, time, .. } = request {
                assert_eq!(request.ticket(), None);
                assert!(time - runtime.world().now() > Span::from_millis(2900));
                asked.push((at, time));
            }
        }
        while let Some((time, event)) = runtime.poll_event() {
            if let Event::Impact { at, .. } = event {
                landed.push((at, time));
            }
        }
    }
    assert_eq!((asked.len(), landed.len()), (30, 30));
    assert!(
        asked
            .iter()
            .zip(landed)
            .all(|(asked, (at, time))| asked.0 == at && time - asked.1 < Span::from_millis(25))
    );
    assert_eq!(game.health(squad), 8.0);
}

#[test]
fn the_stand_in_host_lands_the_shells_that_it_is_asked_to() {
    let (mut game, squad) = real_squad_under_fire();
    game.run(400);
    assert!(game.health(squad) < 6.0);
}

#[test]
fn the_auditor_finds_a_shell_that_the_host_was_not_told_of() {
    let (mut game, squad) = real_squad_under_fire();
    let bodies: Vec<_> = game.sandbox.bodies().collect();
    let (runtime, mut auditor) = (game.sandbox.runtime_mut(), Auditor::default());
    let violation = (0..400).find_map(|_| {
        runtime.advance(Span::from_secs(1));
        while let Some((_, event)) = runtime.poll_event() {
            auditor.event(runtime, &event).unwrap();
        }
        auditor.before_reports(runtime, bodies.clone()).err()
    });
    assert!(
        matches!(violation.unwrap().breach, Breach::ImpactUntold { group, .. } if group == squad)
    );
}

#[test]
fn a_jet_flies_on_past_a_real_enemy() {
    let settings = [("spawn.max_groups", "1"), ("spawn.air_defence.enabled", "false")];
    let mut game = Game::new(field(1, &settings), watcher());
    let squad = game.add("rifle-squad", "red", TARGET);
    game.sandbox.runtime_mut().pin(squad, true).unwrap();
    let jet = game.add("plane", "blue", GUNS);
    game.edit().order(jet, Order::patrol([GUNS, [18_000.0, 10_000.0]])).unwrap();
    game.run(2);
    for _ in 0..300 {
        game.run(1);
        let jet = game.world().group(jet).unwrap();
        assert!(!jet.is_real() && jet.velocity().length() >= jet.least_speed());
    }
    let met =
        |(_, event): &(WorldTime, Event)| matches!(event, Event::World(WorldEvent::Met { .. }));
    assert!(game.events.iter().any(met));
}

#[test]
fn a_jet_with_no_orders_goes_home_whether_it_is_real_or_not() {
    for is_real in [false, true] {
        let mut game = Game::unwatched(1);
        let jet = NewGroup::new("plane", "blue", Pose::new(TARGET, 1000.0, 0.0));
        let jet = game.edit().add_group(jet).unwrap();
        game.sandbox.runtime_mut().pin(jet, is_real).unwrap();
        game.run(5);
        for _ in 0..50 {
            let from = game.world().place_of(jet).unwrap();
            game.run(1);
            assert!(from.distance(game.world().place_of(jet).unwrap()) >= 72.0, "{is_real}");
        }
        game.run(200);
        let jet = game.world().group(jet).unwrap();
        assert!(jet.is_at_base() && !jet.is_airborne() && jet.is_real() == is_real);
    }
}

#[test]
fn a_jet_with_nowhere_to_land_does_not_stay_real() {
    let mut game = Game::unwatched(1);
    let jet = NewGroup::new("plane", "red", Pose::new(TARGET, 1000.0, 0.0));
    let jet = game.edit().add_group(jet).unwrap();
    for is_pinned in [true, false] {
        game.sandbox.runtime_mut().pin(jet, is_pinned).unwrap();
        game.run(120);
        let jet = game.world().group(jet).unwrap();
        assert!(jet.is_circling());
        assert_eq!(jet.is_real(), is_pinned);
    }
}

#[test]
fn aircraft_that_spawn_in_the_air_keep_clear_of_each_other() {
    let flight = TemplateDefinition::new("flight", &["crewman:4"], &["plane:4"]);
    let mut runtime = field(1, &[]).template(flight).build().unwrap();
    for template in ["plane", "plane", "flight", "flight", "plane"] {
        let group = runtime.edit().add_group(NewGroup::new(template, "blue", GUNS)).unwrap();
        runtime.edit().order(group, Order::move_to(TARGET)).unwrap();
    }
    runtime.advance(Span::from_secs(20));
    let groups: Vec<_> = runtime.world().groups().map(Group::id).collect();
    groups.into_iter().for_each(|group| runtime.pin(group, true).unwrap());
    let mut poses = Vec::new();
    for _ in 0..2000 {
        runtime.advance(Span::from_millis(25));
        while let Some(request) = runtime.poll_request() {
            if let Request::Spawn { body: Body::Vehicle(_), pose, .. } = request {
                poses.push(pose);
            }
            request
                .ticket()
                .into_iter()
                .for_each(|it| runtime.answer(it, alife_runtime::Answer::Done).unwrap());
        }
    }
    assert_eq!(poses.len(), 11);
    for (number, one) in poses.iter().enumerate() {
        assert_eq!(one.height, 1000.0);
        assert!(poses[..number].iter().all(|other| other.place.distance(one.place) >= 100.0));
    }
}

fn battle() -> Vec<Command> {
    let on_call =
        |template| Command::add_group(NewGroup::new(template, "blue", GUNS).role(Support::ROLE));
    let add = |template, side, at: [f64; 2]| Command::add_group(NewGroup::new(template, side, at));
    vec![
        on_call("artillery"),
        on_call("plane"),
        on_call("helicopter"),
        add("sentry", "blue", [4600.0, 10_000.0]),
        add("rifle-squad", "red", [5000.0, 10_000.0]),
        add("tank", "red", [5600.0, 10_400.0]),
        add("anti-air", "red", [7000.0, 11_000.0]),
        Command::post_job(NewJob::new("blue", [5000.0, 8000.0], Work::air_strike(2))),
    ]
}

#[test]
fn all_of_it_survives_a_resume_at_any_tick() {
    let build = || {
        field(3, &[("time.tick", "100ms"), ("spawn.air_defence.enabled", "false")]).build().unwrap()
    };
    let mut twin = Twin::new(build(), build());
    for command in battle() {
        twin.apply(&Input::command(Controller::HOST, command)).unwrap();
    }
    twin.apply(&Input::Ticks(2400)).unwrap();
    let world = twin.steady().world();
    let spent = |group: &Group<'_>| group.shots_left() < group.most_shots();
    assert!(world.groups().filter(spent).count() >= 2 && world.ledger().dead() > 0);
}

#[test]
fn a_call_is_carried_through_restarts() {
    let mut game = Game::unwatched(1);
    let guns = game.on_call("artillery", GUNS);
    let call = game.call(TARGET, Work::shelling(6));
    for _ in 0..30 {
        let save = game.sandbox.snapshot().unwrap().to_bytes().unwrap();
        game.sandbox.load(&save, &LoadOptions::restart()).unwrap();
        game.run(3);
    }
    assert_eq!(game.ending(call), Some((JobOutcome::Completed, 6)));
    assert_eq!(game.world().group(guns).unwrap().shots_left(), 34);
}
