//! The rarer things that a host tells the lifecycle, and is asked by it.

use alife_runtime::spawn::{Activator, Claims, Scene, SetKind};
use alife_runtime::*;

use crate::host::{Host, TICK, builder};

const CAMP: [f64; 2] = [2000.0, 2000.0];
const FAR: [f64; 2] = [19_000.0, 19_000.0];

/// Runs a host that gives its own answers, and lists what it was asked.
fn answering(
    runtime: &mut Runtime,
    seconds: u64,
    answer: impl Fn(&Request) -> Answer,
) -> Vec<Request> {
    let mut asked = Vec::new();
    for _ in 0..seconds * 40 {
        runtime.advance(TICK);
        while let Some(request) = runtime.poll_request() {
            request
                .ticket()
                .into_iter()
                .for_each(|ticket| runtime.answer(ticket, answer(&request)).unwrap());
            asked.push(request);
        }
    }
    asked
}

#[test]
fn groups_linger_where_a_player_died_and_longer_while_their_leader_fights_on() {
    for (alert, real_after_three_minutes) in [(false, false), (true, true)] {
        let mut host = Host::field(&["fights.enabled=false"]);
        let group = host.add("sentry", "blue", CAMP);
        host.add("sentry", "red", [2300.0, 2000.0]);
        host.stand([1700.0, 2000.0]);
        host.run(5);
        host.report(host.members(group)[0], |report| report.alert(alert));
        host.runtime.observer_died(ObserverId::new(1).unwrap()).unwrap();
        host.stand(FAR);
        host.run(110);
        assert_eq!(host.runtime.stage(group), Stage::Lingering);
        host.run(60);
        assert_eq!(host.group(group).is_real(), real_after_three_minutes);
    }
}

#[test]
fn spawning_pauses_while_the_frame_rate_is_low() {
    let mut host = Host::field(&[]);
    host.add("sentry", "blue", CAMP);
    host.stand([1000.0, 2000.0]);
    for (rate, bodies) in [(10.0, 0), (19.0, 0), (20.0, 2)] {
        host.runtime.set_frame_rate(rate).unwrap();
        host.run(5);
        assert_eq!(host.bodies.len(), bodies, "at {rate} frames a second");
    }
}

#[derive(Clone)]
struct Searchlight;

impl Activator for Searchlight {
    fn name(&self) -> &str {
        "searchlight"
    }

    fn claim(&mut self, scene: &Scene<'_>, claims: &mut Claims<'_>) {
        scene.world().near(CAMP.into(), 100.0, SetKind::Any, &mut |set, _| {
            claims.add(set, Importance::Normal)
        });
    }
}

#[test]
fn a_users_activator_claims_as_ours_do_and_again_after_a_restart() {
    let mut host = Host::new(builder(Map::open(5000.0, 5000.0), &[]).activator(Searchlight));
    let lit = host.add("sentry", "blue", CAMP);
    host.add("sentry", "blue", [2200.0, 2000.0]);
    for _ in 0..2 {
        host.run(5);
        assert_eq!(
            (host.runtime.real_groups().collect::<Vec<_>>(), host.bodies.len()),
            (vec![lit], 2)
        );
        let save = host.runtime.snapshot().unwrap().to_bytes().unwrap();
        host.runtime.load(&save, &LoadOptions::restart()).unwrap();
        host.bodies.clear();
    }
}

#[test]
fn the_host_can_correct_or_veto_a_spawn_spot() {
    let doorstep = Pose::new([2004.0, 2001.0], 0.5, 90.0);
    for (verdict, poses) in
        [(Answer::Moved(doorstep), vec![doorstep; 2]), (Answer::Blocked, Vec::new())]
    {
        let mut host = Host::field(&["host.checks_spots=true", "spawn.guards.check_spot=true"]);
        host.add("sentry", "blue", CAMP);
        host.stand([1000.0, 2000.0]);
        let asked = answering(&mut host.runtime, 10, |request| {
            if let Request::CheckSpot { .. } = request { verdict } else { Answer::Done }
        });
        let spawns = asked.iter().filter_map(|request| {
            if let Request::Spawn { pose, .. } = request { Some(*pose) } else { None }
        });
        assert_eq!(spawns.collect::<Vec<_>>(), poses);
    }
}

#[test]
fn a_vehicle_that_settles_underground_is_frozen_and_then_removed_and_its_crew_lives() {
    let mut host = Host::field(&[]);
    let group = host.add("tank", "blue", CAMP);
    host.stand([1000.0, 2000.0]);
    let buried = |request: &Request| match request {
        Request::Inspect { .. } => Answer::settled(true, 0.0),
        _ => Answer::Done,
    };
    let asked = answering(&mut host.runtime, 20, buried);
    assert!(asked.iter().any(|request| matches!(request, Request::Freeze { .. })));
    assert_eq!(host.runtime.world().vehicles().count(), 1);
    answering(&mut host.runtime, 300, buried);
    assert_eq!((host.runtime.world().vehicles().count(), host.members(group).len()), (0, 3));
}

#[test]
fn air_combat_makes_flying_aircraft_and_anti_air_real_anywhere_and_vehicles_once_airborne() {
    let mut host =
        Host::field(&["spawn.air_combat.enabled=true", "spawn.air_defence.enabled=false"]);
    let [gun, flying, parked] =
        ["anti-air", "helicopter", "helicopter"].map(|template| host.add(template, "red", FAR));
    let tank = host.add("tank", "red", [8000.0, 2000.0]);
    host.add("sentry", "red", [3000.0, 2000.0]);
    host.runtime.edit().order(flying, Order::move_to([19_000.0, 1000.0])).unwrap();
    for (height, real) in [(0.0, vec![gun, flying]), (300.0, vec![gun, flying, tank])] {
        let pilot = Observer::new(
            ObserverId::new(1).unwrap(),
            ObserverKind::Plane,
            Pose::new(CAMP, height, 0.0),
        );
        host.runtime.observe(pilot).unwrap();
        host.run(10);
        assert_eq!(host.runtime.real_groups().collect::<Vec<_>>(), real);
    }
    assert!(!host.group(parked).is_real());
}
