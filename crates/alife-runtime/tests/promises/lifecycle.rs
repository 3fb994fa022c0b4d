//! Groups becoming real and going back, with all that happened to them in between.

use alife_runtime::spawn::{Guards, Pool, Wait};
use alife_runtime::world::{Ban, Part, Sink, Source, Zone};
use alife_runtime::*;

use crate::host::{Host, builder};

const CAMP: [f64; 2] = [2000.0, 2000.0];
const HILL: [f64; 2] = [1000.0, 2000.0];

fn visit(host: &mut Host) {
    host.stand(HILL);
    host.run(10);
}

fn real(template: &str, changes: &[&str]) -> (Host, GroupId) {
    let mut host = Host::field(changes);
    let group = host.add(template, "blue", CAMP);
    visit(&mut host);
    assert_eq!(host.runtime.stage(group), Stage::Real);
    (host, group)
}

fn first_vehicle(host: &Host, group: GroupId) -> VehicleId {
    host.group(group).vehicles().next().unwrap().id()
}

#[test]
fn wounds_ammunition_and_the_hosts_data_are_written_back() {
    let (mut host, group) = real("rifle-squad", &[]);
    let member = host.members(group)[3];
    host.report(member, |report| report.health(0.4).ammunition(17).data(*b"scar"));
    host.leave();
    let world = host.runtime.world();
    let view = world.member(member).unwrap();
    assert_eq!((view.health(), view.ammunition(), world.data(member)), (0.4, 17, &b"scar"[..]));
}

#[test]
fn a_damaged_vehicle_stays_damaged_and_keeps_its_fuel_and_pylons() {
    let (mut host, group) = real("helicopter", &[]);
    let vehicle = first_vehicle(&host, group);
    let pylons = vec!["rockets".to_owned(), String::new()];
    host.report(vehicle, |report| {
        report.damage(Part::Engine, 0.6).fuel(0.25).ammunition(3).pylons(pylons.clone())
    });
    host.leave();
    let save = host.runtime.snapshot().unwrap().to_bytes().unwrap();
    host.runtime.load(&save, &LoadOptions::restart()).unwrap();
    let view = host.runtime.world().vehicle(vehicle).unwrap();
    assert_eq!(
        (view.damage(Part::Engine), view.fuel(), view.ammunition(), view.pylons()),
        (0.6, 0.25, 3, &pylons[..])
    );
}

#[test]
fn the_dead_stay_dead_and_the_deleted_stay_gone_after_a_respawn() {
    let (mut host, group) = real("rifle-squad", &[]);
    let members = host.members(group);
    host.report(members[0], Report::killed);
    host.report(members[1], Report::deleted);
    host.leave();
    visit(&mut host);
    assert_eq!(
        host.bodies.keys().copied().collect::<Vec<_>>(),
        members[2..].iter().map(|m| Body::from(*m)).collect::<Vec<_>>()
    );
    let ledger = host.runtime.world().ledger();
    assert_eq!((ledger.dead(), ledger.removed_by(Sink::Deleted)), (1, 1));
}

#[test]
fn a_report_on_an_earlier_incarnation_or_with_a_senseless_value_changes_nothing() {
    let (mut host, group) = real("sentry", &[]);
    let member = host.members(group)[0];
    let old = host.bodies[&member.into()].0;
    host.leave();
    visit(&mut host);
    let (new, before) = (host.bodies[&member.into()].0, host.runtime.state_hash().unwrap());
    assert!(matches!(
        host.runtime.report(Report::new(member, old).killed()),
        Err(Error::NotRecognised(_))
    ));
    let report = Report::new(member, new).pose([2100.0, 2000.0]);
    for bad in [
        report.clone().health(f64::NAN),
        report.clone().pose([f64::INFINITY, 0.0]),
        report.aboard(VehicleId::new(9)),
    ] {
        assert!(host.runtime.report(bad).is_err());
    }
    assert_eq!(host.runtime.state_hash().unwrap(), before);
}

#[test]
fn sentries_come_back_at_the_top_of_their_tower() {
    let (mut host, group) = real("sentry", &[]);
    let (member, tower) = (host.members(group)[1], Pose::new([2010.0, 2020.0], 12.0, 270.0));
    host.report(member, |report| report.pose(tower));
    host.leave();
    visit(&mut host);
    assert_eq!(host.bodies[&member.into()].1, tower);
}

#[test]
fn only_a_first_spawn_is_flagged_as_such() {
    let (mut host, _) = real("tank", &[]);
    host.leave();
    visit(&mut host);
    let flags = host.requests.iter().filter_map(|request| match request {
        Request::Spawn { first, .. } => Some(*first),
        _ => None,
    });
    assert_eq!(flags.collect::<Vec<_>>(), [[true; 4], [false; 4]].concat());
}

#[test]
fn a_group_that_spawns_on_its_way_is_told_to_follow_it_and_an_idle_one_is_not() {
    let (mut host, group) = real("sentry", &[]);
    let follows = |host: &Host| {
        host.requests.iter().filter(|request| matches!(request, Request::Follow { .. })).count()
    };
    host.leave();
    assert_eq!(follows(&host), 0);
    host.runtime.edit().order(group, Order::move_to([2000.0, 9000.0])).unwrap();
    host.run(5);
    assert_eq!(follows(&host), 0);
    visit(&mut host);
    assert!(host.group(group).is_real());
    assert_eq!(follows(&host), 1);
}

#[test]
fn a_real_group_does_not_move_by_itself_and_goes_on_from_where_it_is_released() {
    let (mut host, group) = real("sentry", &[]);
    host.runtime.edit().order(group, Order::move_to([2000.0, 9000.0])).unwrap();
    host.run(60);
    assert_eq!(host.group(group).place(), CAMP.into());
    assert!(host.requests.iter().any(|request| matches!(request, Request::Follow { .. })));
    host.report(host.members(group)[0], |report| report.pose([2300.0, 2500.0]));
    host.leave();
    let at = host.group(group).place().point;
    assert!(at.y > 2510.0 && at.distance(Point::new(2300.0, 2500.0)) < 60.0, "{at}");
}

#[test]
fn temporary_orders_stay_temporary() {
    let (mut host, group) = real("sentry", &[]);
    let held = host.runtime.edit().order(group, Order::hold(Span::MAX)).unwrap();
    host.runtime.edit().insert_order(group, Order::move_to([2200.0, 2000.0]).temporary()).unwrap();
    host.leave();
    assert_eq!(host.group(group).orders().map(|(id, _)| id).collect::<Vec<_>>(), [held]);
    assert_eq!(host.group(group).place(), CAMP.into());
}

#[test]
fn the_living_respawn_fresh_if_asked_but_a_named_character_never_does() {
    let mut host = Host::field(&["spawn.respawn_fresh=true"]);
    let new = NewGroup::new("sentry", "blue", CAMP)
        .member(NewMember::new("rifleman"))
        .member(NewMember::new("rifleman").named("ada"));
    let group = host.runtime.edit().add_group(new).unwrap();
    visit(&mut host);
    host.members(group)
        .into_iter()
        .for_each(|member| host.report(member, |report| report.health(0.5)));
    host.leave();
    visit(&mut host);
    assert_eq!(
        host.group(group).members().map(|member| member.health()).collect::<Vec<_>>(),
        [1.0, 0.5]
    );
}

#[test]
fn a_vehicle_and_all_aboard_spawn_as_one_set_or_not_at_all() {
    let mut host = Host::field(&["spawn.max_groups=1"]);
    let (convoy, squad) = (host.add("convoy", "blue", CAMP), host.add("rifle-squad", "blue", CAMP));
    let truck = host.group(convoy).vehicles().nth(1).unwrap().id();
    host.runtime.edit().mount(squad, truck).unwrap();
    visit(&mut host);
    assert!(host.bodies.is_empty());
    host.runtime.set("spawn.max_groups", "2").unwrap();
    host.run(45);
    assert_eq!((host.bodies.len(), host.runtime.real_groups().len()), (3 + 4 + 8, 2));

    host.runtime.edit().dismount(squad).unwrap();
    host.run(5);
    assert_eq!(host.bodies.len(), 15, "nobody blinks when a set parts");
    assert_eq!(
        host.requests.iter().filter(|request| matches!(request, Request::Update { .. })).count(),
        8
    );
    host.leave();
    assert_eq!(host.runtime.real_groups().len(), 0);
}

#[test]
fn a_captured_vehicle_stays_real_on_the_drive_home_and_its_record_follows_it() {
    let mut host = Host::field(&["spawn.linger.after_exit=60s"]);
    let car = host.runtime.edit().add_vehicle(NewVehicle::new("car", CAMP)).unwrap();
    let player = host.runtime.edit().join_player("ann").unwrap();
    visit(&mut host);
    host.runtime.edit().seat_player(player, car).unwrap();
    let mut observer = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Vehicle, CAMP);
    observer.player = Some(player);
    for step in 0..100 {
        observer.pose = [2000.0 + f64::from(step) * 100.0, 2000.0].into();
        host.runtime.observe(observer).unwrap();
        host.report(car, |report| report.pose(observer.pose));
        host.run(1);
    }
    assert_eq!(host.runtime.world().place_of(car), Some(observer.pose.place));
    host.runtime.edit().seat_player(player, None).unwrap();
    host.stand([19_000.0, 19_000.0]);
    host.run(55);
    assert_eq!(host.runtime.stage(car), Stage::Lingering);
    host.leave();
}

#[test]
fn a_member_that_the_host_holds_active_keeps_its_group_real() {
    let (mut host, group) = real("sentry", &[]);
    let member = host.members(group)[1];
    host.report(member, |report| report.active(true));
    host.stand([19_000.0, 19_000.0]);
    host.run(120);
    assert_eq!(host.bodies.len(), 2);
    host.report(member, |report| report.active(false));
    host.leave();
}

#[test]
fn commands_on_a_real_group_reach_the_host() {
    let (mut host, group) = real("sentry", &[]);
    let old = host.members(group)[1];
    let new =
        host.runtime.edit().add_member(group, NewMember::new("rifleman"), Source::Placed).unwrap();
    host.runtime.edit().remove_member(old, Sink::Retired).unwrap();
    let half = host.runtime.edit().split(group, [new]).unwrap();
    host.run(5);
    assert!(host.bodies.contains_key(&new.into()) && !host.bodies.contains_key(&old.into()));
    assert!(host.group(half).is_real());
    host.leave();
    let totals = host.runtime.totals();
    assert_eq!((totals.members_spawned, totals.members_despawned), (3, 3));
}

#[test]
fn live_groups_can_be_handed_over_and_go_virtual_when_nobody_is_near() {
    let mut host = Host::field(&[]);
    let group = host
        .runtime
        .edit()
        .add_group(NewGroup::new("tank", "blue", CAMP).source(Source::HandedOver))
        .unwrap();
    let bodies = host.runtime.hand_over(group).unwrap();
    host.bodies
        .extend(bodies.into_iter().map(|(body, incarnation)| (body, (incarnation, CAMP.into()))));
    assert!(host.group(group).is_real() && host.bodies.len() == 4);
    host.leave();
    assert!(!host.group(group).is_real());
}

#[test]
fn templates_and_groups_override_the_radius_and_pools_keep_deer_from_crowding_out_soldiers() {
    let (mut far, mut herd, mut pool) =
        (SpawnTerms::default(), SpawnTerms::default(), Pool::new("animals"));
    (far.radius, herd.pool, pool.max_groups) = (Some(5000.0), Some("animals".into()), Some(1));
    let map = Map::open(20_000.0, 20_000.0);
    let mut host = Host::new(
        builder(map, &["spawn.max_groups=3"])
            .pool(pool)
            .terms("tank", far.clone())
            .terms("civilians", herd),
    );
    let herds =
        [0.0, 10.0, 20.0].map(|east| host.add("civilians", "blue", [1400.0 + east, 2000.0]));
    let [tank, lookout, unseen] =
        ["tank", "sentry", "sentry"].map(|template| host.add(template, "blue", [5000.0, 2000.0]));
    let near = host.add("sentry", "blue", CAMP);
    host.runtime.set_terms(lookout, far).unwrap();
    visit(&mut host);
    assert_eq!(host.runtime.real_groups().collect::<Vec<_>>(), [herds[0], tank, lookout, near]);
    assert_eq!(host.runtime.stage(unseen), Stage::Virtual);
}

#[test]
fn explain_says_where_a_group_stands_in_the_queue() {
    let mut host = Host::field(&["spawn.max_groups=1"]);
    let groups =
        [0.0, 100.0, 200.0].map(|east| host.add("sentry", "blue", [2000.0 + east, 2000.0]));
    visit(&mut host);
    let why = host.runtime.explain(groups[2]).unwrap();
    assert!(matches!(why.spawn.waits_for, Some(Wait::Turn { position: 2, .. })));
    let text = why.to_string();
    assert!(text.contains("2nd in the queue") && text.contains("1 of 1 slots in use"), "{text}");
}

#[test]
fn an_ambient_point_makes_one_patrol_and_never_brings_it_back() {
    let mut host = Host::field(&[]);
    let point = SpawnPoint::new(CAMP, "red", [("sentry", 1.0)]);
    host.runtime.set_spawn_point(1, point.clone()).unwrap();
    assert!(
        host.runtime.set_spawn_point(2, SpawnPoint::new(CAMP, "red", [("sentri", 1.0)])).is_err()
    );
    visit(&mut host);
    assert_eq!(host.runtime.world().ledger().created_by(Source::SpawnPoint), 2);
    host.bodies.clone().into_keys().for_each(|body| host.report(body, Report::killed));
    host.leave();
    host.runtime.set_spawn_point(1, point).unwrap();
    visit(&mut host);
    assert_eq!((host.runtime.world().groups().count(), host.bodies.len()), (0, 0));
}

#[test]
fn a_kill_box_keeps_its_area_real_until_the_marker_goes() {
    let mut host = Host::field(&["spawn.kill_boxes.enabled=true"]);
    let group = host.add("sentry", "red", [8000.0, 2000.0]);
    host.runtime.set_marker(1, [7000.0, 2000.0], "KILLBOX 2km").unwrap();
    visit(&mut host);
    assert!(host.group(group).is_real());
    host.runtime.set_marker(1, [7000.0, 2000.0], "").unwrap();
    host.run(40);
    assert!(!host.group(group).is_real());
}

#[test]
fn anti_air_meets_an_ai_aircraft_with_no_player_near() {
    let mut host = Host::field(&[]);
    let (gun, helicopter) =
        (host.add("anti-air", "red", [9000.0, 3000.0]), host.add("helicopter", "blue", CAMP));
    host.runtime.edit().order(helicopter, Order::move_to([19_000.0, 2000.0])).unwrap();
    host.run(100);
    assert!(host.group(gun).is_real());
    host.run(240);
    assert!(!host.group(gun).is_real());
}

#[test]
fn a_zone_can_forbid_spawning_to_one_side() {
    let mut host = Host::field(&["fights.enabled=false"]);
    let [blue, red] = ["blue", "red"].map(|side| host.add("sentry", side, CAMP));
    host.runtime.edit().add_zone(Zone::new(CAMP, 300.0, [Ban::Spawning]).for_side("red")).unwrap();
    visit(&mut host);
    assert!(host.group(blue).is_real() && !host.group(red).is_real());
}

#[test]
fn terrain_answers_whether_a_spot_is_in_sight_unless_the_host_does() {
    let (mut guards, mut terms) = (Guards::default(), SpawnTerms::default());
    (guards.sight_range, terms.source) = (1200.0, Some("hidden".into()));
    for (setting, asked, spawned) in
        [("host.checks_sight=false", false, 0), ("host.checks_sight=true", true, 2)]
    {
        let map = Map::open(20_000.0, 20_000.0);
        let mut host = Host::new(
            builder(map, &[setting])
                .source("hidden", guards.clone())
                .terms("sentry", terms.clone()),
        );
        host.add("sentry", "blue", CAMP);
        visit(&mut host);
        assert_eq!(
            host.requests.iter().any(|request| matches!(request, Request::CheckSight { .. })),
            asked
        );
        assert_eq!(host.bodies.len(), spawned);
    }
}
