//! The stand-in host.

use alife_runtime::*;
use alife_sandbox::{Error, Faults, LogEntry, Sandbox, ScriptedPlayer, Teleport};

use crate::war::{add, plain, run, war, watched};

fn faulty_war(seed: u64) -> Sandbox {
    let mut sandbox = war(seed);
    sandbox.set_faults(Faults::common()).unwrap();
    sandbox
}

fn bytes(sandbox: &Sandbox) -> Vec<u8> {
    sandbox.snapshot().unwrap().to_bytes().unwrap()
}

#[test]
fn a_war_with_a_faulty_host_passes_the_audit() {
    let mut sandbox = faulty_war(1);
    sandbox.advance(Span::from_mins(30)).unwrap();
    sandbox.audit().unwrap();
    let (totals, spawn) = (sandbox.runtime().totals(), sandbox.runtime().counters().spawn);
    assert!(totals.fights_started > 3 && totals.members_despawned > 30, "{totals:?}");
    assert!(spawn.failed > 0 && spawn.timed_out > 0, "{spawn:?}");
}

#[test]
fn the_frame_time_changes_nothing() {
    let [short, long] = [16, 50].map(|millis| {
        let mut sandbox = faulty_war(1);
        (0..200_000 / millis).for_each(|_| sandbox.advance(Span::from_millis(millis)).unwrap());
        bytes(&sandbox)
    });
    assert!(short == long);
}

#[test]
fn a_run_that_is_saved_and_loaded_half_way_is_the_same_run() {
    let (mut whole, mut second_half, half) =
        (faulty_war(1), faulty_war(2), Span::from_millis(200_010));
    whole.advance(half).unwrap();
    assert!(whole.bodies().len() > 0);
    assert!(second_half.load(&bytes(&whole), &LoadOptions::resume()).unwrap().resumed);
    whole.advance(half).unwrap();
    second_half.advance(half).unwrap();
    assert!(bytes(&whole) == bytes(&second_half));
}

#[test]
fn auditing_changes_nothing() {
    let [audited, not] = [true, false].map(|on| {
        let mut sandbox = faulty_war(1);
        sandbox.set_auditing(on);
        run(&mut sandbox, 120);
        bytes(&sandbox)
    });
    assert!(audited == not);
}

#[test]
fn after_a_restart_the_host_starts_clean_and_spawns_afresh() {
    let mut sandbox = faulty_war(1);
    run(&mut sandbox, 200);
    let before: Vec<_> = sandbox.bodies().collect();
    assert!(!sandbox.load(&bytes(&sandbox), &LoadOptions::restart()).unwrap().resumed);
    assert_eq!((sandbox.bodies().len(), sandbox.runtime().real_groups().len()), (0, 0));
    run(&mut sandbox, 30);
    assert!(sandbox.bodies().len() > 0 && sandbox.bodies().all(|body| !before.contains(&body)));
}

#[test]
fn a_save_from_another_host_loads_as_a_restart() {
    let mut sandbox = war(1);
    let foreign = crate::war::save(sandbox.runtime());
    assert!(!sandbox.load(&foreign, &LoadOptions::resume()).unwrap().resumed);
}

#[test]
fn a_real_group_marches_at_its_real_speed_and_completes_its_order() {
    let mut runtime = plain(&["world.speed=2"]).build().unwrap();
    let squad = add(&mut runtime, "rifle-squad", "blue", [1000.0, 1000.0]);
    runtime.edit().order(squad, Order::move_to([1000.0, 1500.0])).unwrap();
    let mut sandbox = watched(runtime, [500.0, 1000.0]);
    let north = |sandbox: &Sandbox| sandbox.runtime().world().place_of(squad).unwrap().point.y;
    run(&mut sandbox, 10);
    let start = north(&sandbox);
    run(&mut sandbox, 100);
    assert!((north(&sandbox) - start - 140.0).abs() < 0.01, "{}", north(&sandbox) - start);
    run(&mut sandbox, 300);
    assert_eq!(sandbox.runtime().world().group(squad).unwrap().orders().count(), 0);
}

#[test]
fn a_real_group_is_carried_through_a_gate() {
    let beyond = |x| Place::new(MapId::new(2).unwrap(), [x, 50.0]);
    let gate = Gate::new([1050.0, 1000.0], beyond(10.0), Span::from_secs(5));
    let mut runtime = plain(&[]).map("yard", Map::open(200.0, 200.0)).gate(gate).build().unwrap();
    let squad = add(&mut runtime, "sentry", "blue", [1000.0, 1000.0]);
    runtime.edit().order(squad, Order::move_to(beyond(100.0))).unwrap();
    let mut sandbox = watched(runtime, [800.0, 1000.0]);
    run(&mut sandbox, 150);
    let group = sandbox.runtime().world().group(squad).unwrap();
    assert!(group.members().all(|member| member.place().distance(beyond(100.0)) < 30.0));
    assert_eq!((group.is_real(), sandbox.runtime().totals().members_spawned), (true, 2));
}

#[test]
fn real_enemies_fight_in_the_host() {
    let mut runtime = plain(&[]).build().unwrap();
    add(&mut runtime, "rifle-squad", "blue", [1000.0, 1000.0]);
    let red = add(&mut runtime, "rifle-squad", "red", [1000.0, 1400.0]);
    runtime.edit().order(red, Order::move_to([1000.0, 1000.0])).unwrap();
    let mut sandbox = watched(runtime, [500.0, 1000.0]);
    run(&mut sandbox, 900);
    let runtime = sandbox.runtime();
    assert_eq!((runtime.totals().fights_started, runtime.totals().groups_lost), (0, 1));
    assert_eq!(sandbox.bodies().len() as u64, 16 - runtime.world().ledger().dead());
}

#[test]
fn a_player_goes_there_and_back_and_then_teleports() {
    let mut player =
        ScriptedPlayer::new(ObserverKind::Foot, [[0.0, 0.0], [30.0, 0.0], [30.0, 20.0]], 1.0);
    player.teleports.push(Teleport::new(Span::from_secs(115), [[500.0, 0.0], [600.0, 0.0]]));
    player.side = Some("red".into());
    let mut sandbox = Sandbox::new(plain(&[]).build().unwrap(), vec![player]).unwrap();
    for (seconds, expected) in
        [(40, [30.0, 10.0]), (40, [20.0, 0.0]), (30, [10.0, 0.0]), (10, [505.0, 0.0])]
    {
        run(&mut sandbox, seconds);
        let world = sandbox.runtime().world();
        let player = world.player_named("player 1").unwrap();
        assert!(player.place().unwrap().distance(expected.into()) < 1e-9, "{expected:?}");
        assert_eq!(player.side(), world.side_named("red").ok());
    }
}

#[test]
fn a_bad_script_is_refused_with_its_cause() {
    let scripted = |change: fn(&mut ScriptedPlayer)| {
        let mut player = ScriptedPlayer::new(ObserverKind::Foot, [[0.0, 0.0]], 1.0);
        change(&mut player);
        player
    };
    let to_the_moon = |player: &mut ScriptedPlayer| {
        player.teleports.push(Teleport::new(Span::from_secs(60), [[0.0, 0.0]]));
        player.teleports[0].map = MapId::new(9).unwrap();
    };
    for (player, cause) in [
        (scripted(|it| it.path.clear()), "at least one point"),
        (scripted(|it| it.path[0].x = 1e9), "1000000000"),
        (scripted(|it| it.speed = -1.0), "speed -1"),
        (scripted(|it| it.side = Some("green".into())), "green"),
        (scripted(to_the_moon), "map 9"),
    ] {
        let error = Sandbox::new(plain(&[]).build().unwrap(), vec![player]).unwrap_err();
        assert!(matches!(error, Error::Player { number: 1, .. }));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_log_is_in_order_of_time_with_the_documented_fields() {
    let mut log = Vec::new();
    let keep =
        |runtime: &Runtime, time, event: &Event| log.extend(LogEntry::of(runtime, time, event));
    war(1).advance_with(Span::from_mins(20), keep).unwrap();
    assert!(log.is_sorted_by(|one, next| one.t <= next.t));
    let lines: Vec<_> = log.iter().map(|entry| serde_json::to_value(entry).unwrap()).collect();
    for (event, fields) in [
        ("spawned", "group member at nearest_observer_m"),
        ("despawned", "group member at"),
        ("killed", "group member at"),
        ("arrived", "group at"),
        ("fight_started", "groups at"),
        ("fight_ended", "groups at"),
        ("captured", "site side"),
    ] {
        let line = lines.iter().find(|line| line["event"] == event).expect(event);
        assert!(fields.split(' ').chain(["t"]).all(|field| !line[field].is_null()), "{line}");
    }
}
