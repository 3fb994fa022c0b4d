//! The spawner sees the world's groups, and the host's reports are written back.

use alife_combat::Rules;
use alife_core::{GroupId, ObserverId, Pose};
use alife_spawn::{Answer, Incarnation, Observer, ObserverKind};
use alife_systems::fighting::Fights;
use alife_systems::spawning::Spawning;
use alife_systems::{Body, Error, FightSettings, Parts, Report, Request, report};

use crate::{TICK, add, group, parts, pass_events};

/// Runs for ten seconds with a host that says yes, and gives what it was asked to spawn.
fn run(parts: &mut Parts, spawning: &mut Spawning) -> Vec<(Body, Incarnation, Pose)> {
    let mut spawned = Vec::new();
    for _ in 0..400 {
        parts.spawner.advance(TICK, &spawning.view(&parts.world, &parts.navigation));
        spawning.gather_requests(parts);
        while let Some(request) = spawning.poll_request() {
            if let Request::Spawn { body, incarnation, pose, .. } = request {
                spawned.push((body, incarnation, pose));
            }
            Spawning::answer(parts, request.ticket().unwrap(), Answer::Done).unwrap();
        }
        while let Some(notice) = parts.spawner.poll_notice() {
            spawning.on_spawner_notice(parts, &notice);
        }
        pass_events(parts, |parts, event| spawning.on_event(parts, event));
        spawning.reconcile(parts);
    }
    spawned
}

/// A team at the water's edge, with a player near enough to make it real.
fn watched() -> (Parts, Spawning, GroupId) {
    let mut parts = parts();
    let team = add(&mut parts, "fire-team", "red", [999.0, 1000.0]);
    let player = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [500.0, 1000.0]);
    Spawning::observe(&mut parts, player).unwrap();
    (parts, Spawning::default(), team)
}

#[test]
fn a_group_near_a_player_becomes_the_hosts_with_each_member_on_dry_ground_of_its_own() {
    let (mut parts, mut spawning, team) = watched();
    let spawned = run(&mut parts, &mut spawning);
    assert!(group(&parts, team).is_real() && spawning.real_groups().eq([team]));
    assert_eq!(spawned.len(), 4);
    for (number, (body, _, pose)) in spawned.iter().enumerate() {
        assert_eq!(parts.world.place_of(*body), Some(pose.place));
        assert!(pose.place.point.x <= 1000.0, "{pose:?}");
        assert!(spawned[..number].iter().all(|it| it.2.place.distance(pose.place) >= 1.2));
    }
}

#[test]
fn a_report_moves_or_kills_a_body_and_one_on_the_dead_is_refused() {
    let (mut parts, mut spawning, team) = watched();
    let (body, incarnation, _) = run(&mut parts, &mut spawning)[3];
    let fights = Fights::new(&parts.world, Rules::default(), FightSettings::default(), TICK, 1);
    let mut fights = fights.unwrap();
    let blank = Report::new(body, incarnation);
    let mut apply = |parts: &mut Parts, it| report::apply(parts, &mut spawning, &mut fights, it);
    apply(&mut parts, blank.clone().pose([900.0, 900.0])).unwrap();
    assert_eq!(parts.world.place_of(body), Some([900.0, 900.0].into()));
    apply(&mut parts, blank.clone().killed()).unwrap();
    assert_eq!(group(&parts, team).size(), 3);
    assert!(matches!(apply(&mut parts, blank), Err(Error::NotRecognised(it)) if it == body));
}
