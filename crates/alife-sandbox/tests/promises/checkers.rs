//! The checkers pass a sound run, and each fails when a fault is planted.

use std::sync::atomic::{AtomicU64, Ordering};

use alife_runtime::world::{Commands, Sink, View};
use alife_runtime::*;
use alife_sandbox::{Auditor, Breach, Error, Faults, Recording, Twin};

use crate::war::{add, builder, empty_island, island, plain, run, save, war, watched};

fn breach(outcome: Result<(), Error>) -> Breach {
    match outcome {
        Err(Error::Violation(violation)) => violation.breach,
        other => panic!("no violation: {other:?}"),
    }
}

fn recorded_war(seconds: u64) -> Recording {
    let mut sandbox = war(1);
    sandbox.set_faults(Faults::common()).unwrap();
    let mut recording = Recording::start(sandbox.runtime_mut()).unwrap();
    for _ in 0..seconds / 10 {
        run(&mut sandbox, 10);
        recording.checkpoint(sandbox.runtime_mut()).unwrap();
    }
    assert!(sandbox.runtime().totals().fights_started > 0 && sandbox.bodies().len() > 0);
    recording
}

#[test]
fn a_twin_that_reloads_at_every_tick_stays_identical() {
    let mut twin = Twin::new(empty_island(1), empty_island(1));
    recorded_war(30).replay_twin(&mut twin).unwrap();
    assert_eq!(twin.steady().world().now().as_secs_f64(), 30.0);
}

#[test]
fn a_recording_in_one_file_replays_to_the_same_hashes() {
    let recording = Recording::from_bytes(&recorded_war(300).to_bytes().unwrap()).unwrap();
    let mut runtime = empty_island(9);
    recording.replay(&mut runtime).unwrap();
    assert_eq!(runtime.world().now().as_secs_f64(), 300.0);
    let moved = SiteDefinition::new("Middle", [9.0, 9.0]);
    let mut other = builder(island(), &[]).site(moved).build().unwrap();
    assert!(matches!(recording.replay(&mut other), Err(Error::ForeignRecording)));
}

/// Hands out goods by a roll, which may be one that no save or seed holds.
struct Gambler(fn(&mut u64) -> u64, u64);

impl Behaviour for Gambler {
    fn name(&self) -> &str {
        "gambler"
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        let roll = (self.0)(&mut self.1) as i64;
        view.world.groups().for_each(|it| commands.push(Command::add_goods(it.id(), "coin", roll)));
    }

    fn load(&mut self, _: &Loading<'_>, _: Option<(u32, &[u8])>) -> Result<(), String> {
        self.1 = 0;
        Ok(())
    }
}

/// How a replay and a twin fare with a gambler.
fn gamble(roll: fn(&mut u64) -> u64) -> [Result<(), Error>; 2] {
    let build = || plain(&[]).behaviour(Gambler(roll, 0)).build().unwrap();
    let mut runtime = build();
    add(&mut runtime, "sentry", "blue", [100.0, 100.0]);
    let mut recording = Recording::start(&mut runtime).unwrap();
    runtime.advance(Span::from_secs(1));
    recording.checkpoint(&mut runtime).unwrap();
    [recording.replay(&mut build()), recording.replay_twin(&mut Twin::new(build(), build()))]
}

#[test]
fn a_planted_random_roll_fails_the_replay_and_the_twin() {
    static UNSEEDED: AtomicU64 = AtomicU64::new(1);
    assert!(gamble(|_| 1).iter().all(Result::is_ok));
    let [replay, twin] = gamble(|_| UNSEEDED.fetch_add(1, Ordering::Relaxed));
    assert!(matches!(breach(replay), Breach::ReplayDiffers { .. }));
    assert!(matches!(breach(twin), Breach::TwinDiffers { .. }));
}

#[test]
fn planted_state_that_a_save_leaves_out_fails_only_the_twin() {
    let [replay, twin] = gamble(|count| {
        *count += 1;
        *count
    });
    replay.unwrap();
    assert!(matches!(breach(twin), Breach::TwinDiffers { .. }));
}

/// A sandbox in which one sentry is real, and its leader.
fn real_sentry() -> (alife_sandbox::Sandbox, GroupId, MemberId) {
    let mut runtime = plain(&[]).build().unwrap();
    let group = add(&mut runtime, "sentry", "blue", [1000.0, 1000.0]);
    let leader = runtime.world().group(group).unwrap().leader().id();
    let mut sandbox = watched(runtime, [500.0, 1000.0]);
    run(&mut sandbox, 5);
    (sandbox, group, leader)
}

/// Does something behind the auditor's back, by taking the events that it would have read.
fn unheard(sandbox: &mut alife_sandbox::Sandbox, deed: impl FnOnce(&mut Runtime)) -> Breach {
    let runtime = sandbox.runtime_mut();
    deed(runtime);
    runtime.advance(runtime.until_next_tick());
    while runtime.poll_event().is_some() {}
    breach(sandbox.advance(Span::from_secs(20)))
}

#[test]
fn a_planted_lost_member_fails_the_audit() {
    let (mut sandbox, group, _) = real_sentry();
    let member = sandbox.runtime().world().group(group).unwrap().members().last().unwrap().id();
    let lose = |runtime: &mut Runtime| runtime.edit().remove_member(member, Sink::Deleted).unwrap();
    assert_eq!(unheard(&mut sandbox, lose), Breach::Lost(member));
}

#[test]
fn a_planted_extra_member_fails_the_audit() {
    let conjure = |runtime: &mut Runtime| _ = add(runtime, "sentry", "blue", [7000.0, 7000.0]);
    assert!(matches!(unheard(&mut real_sentry().0, conjure), Breach::Conjured(_)));
}

#[test]
fn a_planted_move_or_wound_of_a_real_group_fails_the_audit() {
    let (mut sandbox, group, leader) = real_sentry();
    let report = Report::new(leader, sandbox.runtime().incarnation(leader).unwrap());
    let moved =
        unheard(&mut sandbox, |it| it.report(report.clone().pose([1001.0, 1000.0])).unwrap());
    assert!(matches!(moved, Breach::MovedWhileReal { group: it, .. } if it == group));
    let hurt = unheard(&mut real_sentry().0, |it| it.report(report.health(0.5)).unwrap());
    assert_eq!(hurt, Breach::HurtWhileReal(leader.into()));
}

#[test]
fn a_planted_duplicate_or_missing_body_fails_the_audit() {
    type Bodies = Vec<(Body, Incarnation)>;
    let first_breach = |tamper: &dyn Fn(&mut Bodies)| {
        let (mut sandbox, mut auditor) = (real_sentry().0, Auditor::default());
        let mut bodies: Vec<_> = sandbox.bodies().collect();
        tamper(&mut bodies);
        (0..12).find_map(|_| {
            run(&mut sandbox, 10);
            auditor.survey(sandbox.runtime(), bodies.clone()).err().map(|found| found.breach)
        })
    };
    let (body, incarnation) = real_sentry().0.bodies().next().unwrap();
    let stale = Incarnation::new(999).unwrap();
    assert_eq!(first_breach(&|_| {}), None);
    assert_eq!(first_breach(&|it| it.push(it[0])), Some(Breach::Duplicate(body, incarnation)));
    assert_eq!(first_breach(&|it| it.push((body, stale))), Some(Breach::Duplicate(body, stale)));
    assert_eq!(first_breach(&|it| _ = it.remove(0)), Some(Breach::Missing(body, incarnation)));
}

#[test]
fn a_fight_whose_dead_are_reported_twice_fails_the_audit() {
    let (mut runtime, mut auditor) = (plain(&[]).build().unwrap(), Auditor::default());
    add(&mut runtime, "tank", "blue", [1000.0, 1000.0]);
    add(&mut runtime, "zombies", "red", [1200.0, 1000.0]);
    while runtime.poll_event().is_some() {}
    auditor.after_advance(&runtime).unwrap();
    runtime.advance(Span::from_mins(10));
    let events: Vec<Event> = std::iter::from_fn(|| runtime.poll_event()).map(|it| it.1).collect();
    events.iter().for_each(|event| auditor.event(&runtime, event).unwrap());
    auditor.survey(&runtime, []).unwrap();
    let end = events.iter().find(|event| matches!(event, Event::FightEnded { .. })).unwrap();
    auditor.event(&runtime, end).unwrap();
    let found = auditor.survey(&runtime, []).unwrap_err();
    assert_eq!(found.breach, Breach::LossesInvented("red".into()));
}

#[test]
fn a_group_that_is_held_by_nothing_fails_the_audit() {
    let mut runtime = plain(&[]).build().unwrap();
    let group = add(&mut runtime, "sentry", "blue", [1000.0, 1000.0]);
    let mut saved = serde_json::to_value(runtime.snapshot().unwrap()).unwrap();
    saved["resume"]["world"]["engaged"] = serde_json::json!([group]);
    runtime.restore(serde_json::from_value(saved).unwrap(), &LoadOptions::resume()).unwrap();
    let found = Auditor::default().survey(&runtime, []).unwrap_err();
    assert_eq!(found.breach, Breach::HeldByNothing(group));
}

#[test]
fn a_planted_resurrection_fails_the_audit() {
    let (mut sandbox, _, leader) = real_sentry();
    let alive = save(sandbox.runtime());
    sandbox.runtime_mut().edit().kill(leader, None).unwrap();
    run(&mut sandbox, 1);
    let runtime = sandbox.runtime_mut();
    runtime.load(&alive, &LoadOptions::restart()).unwrap();
    assert_eq!(breach(sandbox.advance(Span::from_secs(20))), Breach::Raised(leader.into()));
}

/// Ticks until the first spawn is asked for, and gives the auditor's findings under stricter rules
/// than those that the runtime kept.
fn audit_under(key: &str, value: &str) -> [Option<Breach>; 2] {
    let (mut runtime, mut auditor) = (plain(&[]).build().unwrap(), Auditor::default());
    add(&mut runtime, "sentry", "blue", [1000.0, 1000.0]);
    let observer = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [500.0, 1000.0]);
    runtime.observe(observer).unwrap();
    auditor.before_advance(&runtime);
    runtime.advance(Span::from_secs(1));
    let spawn = runtime.poll_request().unwrap();
    runtime.set(key, value).unwrap();
    [auditor.after_advance(&runtime), auditor.request(&runtime, &spawn)]
        .map(|outcome| outcome.err().map(|found| found.breach))
}

#[test]
fn a_planted_breach_of_a_cap_or_a_guard_fails_the_audit() {
    assert_eq!(audit_under("spawn.max_members", "2"), [None, None]);
    let over_cap = audit_under("spawn.max_members", "1");
    assert!(matches!(over_cap, [Some(Breach::OverCap { used: 2, cap: 1, .. }), None]));
    let too_near = audit_under("spawn.guards.min_distance", "600");
    assert!(matches!(too_near, [None, Some(Breach::GuardBroken { guard: 600.0, .. })]));
}

#[test]
fn a_planted_spawn_in_plain_sight_fails_the_audit() {
    let observer = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [500.0, 1000.0]);
    let watched_for_a_minute = |settings: &[&str], auditor: &mut Auditor| {
        let mut runtime = plain(settings).build().unwrap();
        runtime.observe(observer).unwrap();
        auditor.before_advance(&runtime);
        runtime.advance(Span::from_secs(60));
        add(&mut runtime, "sentry", "blue", [1000.0, 1000.0]);
        runtime.advance(Span::from_secs(2));
        runtime
    };
    let unguarded = watched_for_a_minute(&[], &mut Auditor::default()).poll_request().unwrap();
    for (range, host_answers, is_asked, is_breach) in [
        (400, false, false, false),
        (600, false, false, true),
        (600, true, false, true),
        (600, true, true, false),
    ] {
        let settings = [
            format!("spawn.guards.sight_range={range}"),
            format!("host.checks_sight={host_answers}"),
        ];
        let mut auditor = Auditor::default();
        let mut guarded = watched_for_a_minute(&[&settings[0], &settings[1]], &mut auditor);
        if is_asked {
            let question = guarded.poll_request().unwrap();
            auditor.request(&guarded, &question).unwrap();
        }
        let found = auditor.request(&guarded, &unguarded).err().map(|found| found.breach);
        assert_eq!(matches!(found, Some(Breach::InSight { .. })), is_breach, "{settings:?}");
    }
}

#[test]
fn a_planted_straight_line_into_the_sea_or_over_land_fails_the_audit() {
    let straight = |template: &str, from: [f64; 2], to: [f64; 2]| {
        let mut runtime = builder(island(), &[]).build().unwrap();
        let mode = runtime.world().template_mode(template).unwrap();
        let from = runtime.senses().standing_near(mode, from.into(), 2000.0).unwrap();
        // A route that is planned on open ground, and then loaded onto the island.
        let mut open = builder(Map::open(5000.0, 5000.0), &[]).build().unwrap();
        let group = add(&mut open, template, "blue", from.point.into());
        open.edit().order(group, Order::move_to(to)).unwrap();
        open.advance(Span::from_secs(1));
        let (planned, here) = (save(&open), save(&runtime));
        let (mut forged, here) =
            (save::Save::from_bytes(&planned).unwrap(), save::Save::from_bytes(&here).unwrap());
        forged.retain(|section| section.name() == "world");
        forged.keep(&here);
        runtime.load(&forged.to_bytes(), &LoadOptions::restart()).unwrap();
        Auditor::default().survey(&runtime, []).unwrap_err().breach
    };
    assert!(matches!(straight("sentry", [2500.0, 2500.0], [10.0, 10.0]), Breach::InTheSea { .. }));
    assert!(matches!(
        straight("patrol-boat", [10.0, 10.0], [4990.0, 4990.0]),
        Breach::Aground { .. }
    ));
}

#[test]
fn straight_lines_pass_the_audit_when_pathfinding_is_off() {
    let mut runtime = builder(island(), &["routes.pathfinding=false"]).build().unwrap();
    let group = add(&mut runtime, "sentry", "blue", [2500.0, 2500.0]);
    runtime.edit().order(group, Order::move_to([10.0, 10.0])).unwrap();
    runtime.advance(Span::from_secs(1));
    assert_eq!(runtime.world().group(group).unwrap().waypoints().len(), 1);
    Auditor::default().survey(&runtime, []).unwrap();
}
