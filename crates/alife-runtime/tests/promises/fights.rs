//! Virtual fights in the world.

use alife_runtime::world::{Ban, Zone};
use alife_runtime::*;

use crate::host::{Host, builder};

const WEST: [f64; 2] = [2000.0, 2000.0];
const EAST: [f64; 2] = [2200.0, 2000.0];

fn duel(blue: &str, red: &str, changes: &[&str]) -> (Host, GroupId, GroupId) {
    let mut host = Host::field(changes);
    let (blue, red) = (host.add(blue, "blue", WEST), host.add(red, "red", EAST));
    (host, blue, red)
}

#[test]
fn hostile_groups_fight_within_the_range_and_not_beyond_it() {
    for (east, setting, fights) in [
        (255.0, "combat.range=255", 1),
        (256.0, "combat.range=255", 0),
        (390.0, "combat.range=400", 1),
    ] {
        let mut host = Host::field(&[setting]);
        host.add("rifle-squad", "blue", WEST);
        host.add("rifle-squad", "red", [WEST[0] + east, WEST[1]]);
        host.run(2);
        assert_eq!(host.runtime.fights().len(), fights, "{east} m");
    }
}

#[test]
fn the_loser_usually_runs_with_most_of_its_members_and_recovers() {
    let (mut host, blue, red) = duel("rifle-squad", "rifle-squad", &[]);
    host.run(600);
    assert_eq!(host.count(|event| matches!(event, Event::World(WorldEvent::Diverted { .. }))), 1);
    assert!(host.members(blue).len() + host.members(red).len() > 8);
    assert!(host.group(blue).place().distance(host.group(red).place()) > 600.0);
    assert!(
        [blue, red]
            .iter()
            .all(|group| host.group(*group).truce().is_none() && !host.group(*group).is_engaged())
    );
}

#[test]
fn events_say_who_killed_whom_and_the_remains_lie_for_a_while() {
    let (mut host, blue, red) =
        duel("rifle-squad", "sentry", &["combat.retreat=false", "fights.remains_last=10m"]);
    let (shooters, victims) = (host.members(blue), host.members(red));
    host.run(2);
    assert!(
        host.runtime
            .fights()
            .all(|fight| fight.firing() > 0 && fight.place() == [2100.0, 2000.0].into())
    );
    host.run(300);
    let by_blue = |by: Entity| shooters.iter().any(|shooter| by == Entity::from(*shooter));
    let kills = host.count(|event| matches!(*event, Event::World(WorldEvent::Killed { group, by: Some(by), .. }) if group == red && by_blue(by)));
    assert_eq!(kills, 2);
    assert!(
        victims.iter().all(|victim| host
            .runtime
            .remains()
            .any(|remains| remains.body == Body::from(*victim)))
    );
    host.run(600);
    assert_eq!(host.runtime.remains().count(), 0);
}

#[test]
fn fights_merge_through_meetings_and_each_that_starts_ends() {
    let mut host = Host::field(&["combat.speed=0.1"]);
    for (side, east) in [("blue", 2000.0), ("red", 2100.0), ("blue", 2500.0), ("red", 2600.0)] {
        host.add("rifle-squad", side, [east, 2000.0]);
    }
    host.run(2);
    assert_eq!(host.runtime.fights().len(), 2);
    host.add("rifle-squad", "red", [2450.0, 2000.0]);
    host.add("rifle-squad", "blue", [2300.0, 2000.0]);
    host.add("rifle-squad", "blue", [2180.0, 2000.0]);
    host.add("rifle-squad", "red", [2250.0, 2000.0]);
    host.run(2);
    assert!(host.runtime.fights().map(|fight| fight.groups().count()).sum::<usize>() == 8);
    host.runtime.set("combat.speed", "1.75").unwrap();
    host.run(3600);
    let started = host.count(|event| matches!(event, Event::FightStarted { .. }));
    assert_eq!(
        (started, host.runtime.fights().len()),
        (host.count(|event| matches!(event, Event::FightEnded { .. })), 0)
    );
}

#[test]
fn a_group_can_be_kept_out_of_virtual_combat_for_a_time_or_by_a_zone() {
    let (mut host, blue, _) = duel("rifle-squad", "rifle-squad", &[]);
    host.runtime.edit().set_truce(blue, Span::from_secs(60)).unwrap();
    host.run(59);
    let zone = host.runtime.edit().add_zone(Zone::new(EAST, 50.0, [Ban::Fighting])).unwrap();
    host.run(60);
    assert_eq!(host.runtime.totals().fights_started, 0);
    host.runtime.edit().remove_zone(zone).unwrap();
    host.run(2);
    assert_eq!(host.runtime.fights().len(), 1);
}

#[test]
fn peace_ends_a_fight() {
    let (mut host, ..) = duel("rifle-squad", "rifle-squad", &[]);
    host.run(3);
    host.runtime.edit().set_relation("blue", "red", 0.0).unwrap();
    host.run(3);
    assert_eq!(host.runtime.fights().len(), 1, "red still attacks, so blue replies");
    host.runtime.edit().set_relation("red", "blue", 0.0).unwrap();
    host.run(3);
    assert_eq!(host.runtime.fights().len(), 0);
}

#[test]
fn groups_that_cannot_hurt_each_other_go_on_their_way() {
    let (mut host, blue, _) = duel("civilians", "civilians", &[]);
    host.runtime.edit().order(blue, Order::move_to([3000.0, 2000.0])).unwrap();
    host.run(900);
    assert_eq!(
        (host.group(blue).place(), host.runtime.totals().fights_started),
        ([3000.0, 2000.0].into(), 0)
    );
}

#[test]
fn a_named_character_is_downed_off_screen_and_never_killed() {
    let mut host = Host::field(&["combat.retreat=false"]);
    let trader =
        NewGroup::new("civilians", "red", EAST).member(NewMember::new("civilian").named("trader"));
    let trader = host.runtime.edit().add_group(trader).unwrap();
    host.add("rifle-squad", "blue", WEST);
    host.run(1800);
    assert!(host.count(|event| matches!(event, Event::World(WorldEvent::Downed { .. }))) > 0);
    assert_eq!((host.members(trader).len(), host.runtime.world().ledger().dead()), (1, 0));
}

#[test]
fn defenders_of_their_own_site_have_the_edge_and_the_forecast_knows_it() {
    let held = SiteDefinition::new("farm", WEST).owner("blue");
    let forecasts = [None, Some(held)].map(|site| {
        let mut host = Host::new(
            site.into_iter().fold(builder(Map::open(5000.0, 5000.0), &[]), RuntimeBuilder::site),
        );
        let (blue, red) =
            (host.add("rifle-squad", "blue", WEST), host.add("rifle-squad", "red", EAST));
        host.runtime.senses().forecast(&[blue], &[red]).unwrap()
    });
    assert!(
        (forecasts[0].win - forecasts[0].loss).abs() < 0.01 && forecasts[1].win > 0.6,
        "{forecasts:?}"
    );
    assert!(forecasts[0].our_losses > 0.5 && forecasts[0].duration > Span::from_secs(5));
}

#[test]
fn an_aircraft_that_crashes_within_two_minutes_of_a_hit_is_the_attackers() {
    for (seconds, credited) in [(119, true), (121, false)] {
        let mut host = Host::field(&[]);
        let (group, ace) =
            (host.add("plane", "red", WEST), host.runtime.edit().join_player("ace").unwrap());
        let plane = host.group(group).vehicles().next().unwrap().id();
        host.stand([1000.0, 2000.0]);
        host.run(5);
        host.report(plane, |report| report.attacker(ace));
        host.run(seconds);
        host.report(plane, Report::killed);
        host.run(1);
        let by_ace = |event: &Event| matches!(*event, Event::World(WorldEvent::VehicleGone { by, .. }) if by == Some(ace.into()));
        assert_eq!(host.count(by_ace) == 1, credited);
    }
}

#[test]
fn real_fights_are_written_down_unless_a_player_took_a_hand() {
    for interferes in [false, true] {
        let (mut host, blue, red) =
            duel("fire-team", "sentry", &["fights.record=true", "combat.speed=0.1"]);
        let player = host.runtime.edit().join_player("ann").unwrap();
        host.stand([1000.0, 2000.0]);
        host.run(10);
        let (blues, reds) = (host.members(blue), host.members(red));
        host.report(blues[1], |report| report.attacker(reds[0]).killed());
        host.run(20);
        let killer = if interferes { Entity::from(player) } else { blues[0].into() };
        reds.into_iter()
            .for_each(|red| host.report(red, |report| report.attacker(killer).killed()));
        host.run(3);
        let fights = host.runtime.take_recorded_fights();
        assert_eq!(fights.len(), usize::from(!interferes));
        for fight in fights {
            assert_eq!(
                fight.rosters().each_ref().map(ToString::to_string),
                ["rifleman:3 machine-gunner:1", "rifleman:2"]
            );
            assert!(
                fight.left() == [3, 0] && (25.0..=30.0).contains(&fight.seconds()),
                "{fight:?}"
            );
        }
    }
}

#[test]
fn meetings_past_the_budget_wait_their_turn_through_a_save_and_none_is_lost() {
    let mut host = Host::field(&["fights.budget=800"]);
    for pair in 0..10 {
        let north = 500.0 + 600.0 * f64::from(pair);
        host.add("rifle-squad", "blue", [WEST[0], north]);
        host.add("rifle-squad", "red", [EAST[0], north]);
    }
    let runtime = &mut host.runtime;
    runtime.advance(Span::from_secs(1));
    assert_eq!((runtime.fights().len(), runtime.counters().fight_backlog), (2, 17));
    let snapshot = runtime.snapshot().unwrap();
    for options in [LoadOptions::resume(), LoadOptions::restart()] {
        runtime.restore(snapshot.clone(), &options).unwrap();
        runtime.advance(Span::from_secs(2));
        assert_eq!(runtime.fights().len(), 10);
    }
}

#[test]
fn those_who_part_while_their_meeting_waits_do_not_fight() {
    let (mut host, ..) = duel("rifle-squad", "rifle-squad", &["fights.budget=1"]);
    host.add("rifle-squad", "blue", [WEST[0], 5000.0]);
    let last = host.add("rifle-squad", "red", [EAST[0], 5000.0]);
    host.runtime.advance(Span::from_secs(1));
    host.runtime.edit().teleport(last, [7000.0, 7000.0]).unwrap();
    host.run(3);
    assert_eq!(host.runtime.totals().fights_started, 1);
}

#[test]
fn a_mechanised_squad_outlives_its_carrier_and_is_safe_in_it_from_rifles() {
    let (mut host, blue, _) = duel("mechanised-squad", "tank", &[]);
    let carrier = host.group(blue).vehicles().next().unwrap().id();
    while host.runtime.world().contains(carrier) {
        assert!(host.runtime.world().now().as_secs_f64() < 600.0);
        host.run(1);
    }
    assert!((1..=6).contains(&host.members(blue).len()));
    host.runtime.world().audit().unwrap();

    let (mut host, blue, _) = duel("mechanised-squad", "zombies", &[]);
    host.run(600);
    assert!(host.group(blue).members().all(|it| it.health() == 1.0 && it.vehicle().is_some()));
}
