//! Every body appears on a spot of its own, on ground that it could have got to.

use alife_runtime::horde::{Area, Loadout, Location, Shelter};
use alife_runtime::navigation::{ModeId, Shape};
use alife_runtime::terrain::{River, Road, RoadClass, Structure};
use alife_runtime::world::{Ban, Zone};
use alife_runtime::*;

use crate::host::{Host, TICK, builder};
use crate::{block, lake, least_gap, on, plain, spots, wall_in};

const HERE: [f64; 2] = [2000.0, 2000.0];
const WATCHER: [f64; 2] = [2000.0, 1400.0];

#[test]
fn groups_and_vehicles_put_on_one_point_appear_apart() {
    let mut host = on(plain());
    for template in ["convoy", "convoy", "rifle-squad", "rifle-squad", "helicopter", "tank"] {
        host.add(template, "red", HERE);
    }
    host.runtime.edit().add_vehicle(NewVehicle::new("car", HERE)).unwrap();
    host.stand(WATCHER);
    host.run(20);
    let all = spots(&host);
    let vehicles: Vec<_> =
        all.iter().copied().filter(|it| matches!(it.0, Body::Vehicle(_))).collect();
    assert_eq!((all.len(), vehicles.len()), (25, 9));
    assert!(least_gap(&all) >= 1.2 && least_gap(&vehicles) >= 8.0, "{all:?}");
}

#[test]
fn spots_are_kept_for_bodies_that_a_slow_host_has_yet_to_make() {
    let mut host = Host::new(builder(plain(), &["spawn.member_interval=0s"]));
    (0..3).for_each(|_| _ = host.add("rifle-squad", "red", HERE));
    host.stand(WATCHER);
    for _ in 0..200 {
        host.runtime.advance(TICK);
        host.requests.extend(std::iter::from_fn(|| host.runtime.poll_request()));
    }
    assert_eq!(spots(&host).len(), 24);
    assert!(least_gap(&spots(&host)) >= 1.2);
}

#[test]
fn bodies_that_were_reported_on_one_point_come_back_apart_and_others_exactly() {
    let mut host = on(plain());
    let squad = host.add("fire-team", "red", HERE);
    host.stand(WATCHER);
    host.run(5);
    let posts = [HERE, HERE, HERE, [2010.0, 2000.25]];
    for (member, post) in host.members(squad).into_iter().zip(posts) {
        host.report(member, |report| report.pose(post));
    }
    host.stand([0.0, 0.0]);
    host.run(40);
    host.requests.clear();
    host.stand(WATCHER);
    host.run(5);
    let back = spots(&host);
    assert_eq!([back[0].1.place, back[3].1.place], [HERE, posts[3]].map(Place::from));
    assert!(least_gap(&back) >= 1.2);
}

#[test]
fn a_crowd_in_a_small_pen_stays_inside_and_one_outside_stays_out() {
    let mut host = on(plain());
    wall_in(&mut host, HERE, 4.0, 0.0);
    let inside = host.add("zombies", "red", HERE);
    host.add("zombies", "red", [2005.0, 2000.0]);
    host.stand(WATCHER);
    host.run(10);
    assert_eq!(spots(&host).len(), 24);
    for (body, pose) in spots(&host) {
        let offset = pose.place.point - HERE.into();
        let is_inside = offset.x.abs().max(offset.y.abs()) < 4.0;
        assert_eq!(is_inside, host.runtime.world().group_of(body) == Some(inside), "{pose:?}");
        assert!(!host.runtime.navigation().is_blocked(pose.place));
    }
}

#[test]
fn a_column_on_a_narrow_slanting_bridge_appears_on_it() {
    let mut bridge = Road::new(RoadClass::Track, [[1850.0, 1900.0], [2150.0, 2100.0]]);
    bridge.structure = Structure::Bridge;
    let river = River::new(200.0, 4.0, [[2000.0, 0.0], [2000.0, 4000.0]]);
    let ground = Terrain::flat(4000.0, 4000.0).river(river).road(bridge).build().unwrap();
    let mut host = on(ground.clone());
    host.add("convoy", "red", HERE);
    host.add("rifle-squad", "red", HERE);
    host.stand(WATCHER);
    host.run(10);
    assert_eq!(spots(&host).len(), 11);
    assert!(spots(&host).iter().all(|it| ground.wading_depth(it.1.place.point) == 0.0));
    assert!(least_gap(&spots(&host)) >= 1.2);
}

#[test]
fn nobody_appears_in_a_zone_that_bars_them() {
    for ban in [Ban::Entry, Ban::Spawning] {
        let mut host = on(plain());
        let zone = Zone::new([2101.0, 2000.0], 100.0, [ban]);
        host.runtime.edit().add_zone(zone.clone()).unwrap();
        host.add("zombies", "red", HERE);
        host.stand(WATCHER);
        host.run(10);
        assert_eq!(spots(&host).len(), 12);
        assert!(!spots(&host).iter().any(|it| zone.contains(it.1.place)));
    }
}

#[test]
fn a_body_whose_spot_the_host_vetoes_is_offered_another() {
    let changes = ["host.checks_spots=true", "spawn.guards.check_spot=true"];
    let mut host = Host::new(builder(plain(), &changes));
    host.add("sentry", "red", HERE);
    host.stand(WATCHER);
    for _ in 0..400 {
        host.runtime.advance(TICK);
        while let Some(request) = host.runtime.poll_request() {
            let is_rock =
                matches!(request, Request::CheckSpot { pose, .. } if pose.place == HERE.into());
            let answer = if is_rock { Answer::Blocked } else { Answer::Done };
            request.ticket().into_iter().for_each(|it| host.runtime.answer(it, answer).unwrap());
            host.requests.push(request);
        }
    }
    assert_eq!(spots(&host).len(), 2);
}

#[test]
fn a_horde_forms_clear_of_water_blocks_walled_camps_and_safe_zones() {
    let changes = "hordes.interval=5s hordes.chance_percent=100 hordes.min_size=80 hordes.max_size=80 \
        hordes.min_players=1 hordes.max_hordes=1 host.checks_sight=true";
    let location = Location::new("Farm", HERE, 120.0);
    let hordes = HordesDefinition::new([location], [Loadout::new("Default").class("Walker", 1.0)]);
    let changes: Vec<_> = changes.split_whitespace().collect();
    let mut host = Host::new(builder(lake(2030.0, 2500.0), &changes).hordes(hordes));
    wall_in(&mut host, [1940.0, 2000.0], 40.0, 0.0);
    block(&mut host, Shape::circle([2000.0, 2080.0], 25.0), 0.0);
    let safe = Area::new([2040.0, 1940.0], 50.0);
    host.runtime.set_shelter(1, Shelter::SafeZone(safe)).unwrap();
    host.stand(WATCHER);
    host.run(60);
    assert_eq!(spots(&host).len(), 80);
    for (_, Pose { place, .. }) in spots(&host) {
        let from_camp = place.point - Point::new(1940.0, 2000.0);
        assert!(from_camp.x.abs().max(from_camp.y.abs()) > 40.0 && !safe.contains(place));
        assert!(host.runtime.navigation().is_open(ModeId::FOOT, place));
    }
}

#[test]
fn bodies_appear_apart_where_a_player_aboard_lifts_the_ban_on_spawning() {
    let mut host = on(plain());
    host.runtime.edit().add_zone(Zone::new(HERE, 200.0, [Ban::Spawning])).unwrap();
    let convoy = host.add("convoy", "red", HERE);
    let truck = host.group(convoy).vehicles().next().unwrap().id();
    let mut rider = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, HERE);
    rider.aboard = Some(Body::from(truck).into());
    host.runtime.observe(rider).unwrap();
    host.run(10);
    assert_eq!(spots(&host).len(), 3);
    assert!(least_gap(&spots(&host)) >= 8.0, "{:?}", spots(&host));
}

#[test]
fn a_member_who_has_strayed_far_keeps_its_spot_even_after_a_resume() {
    for resumes in [false, true] {
        let mut host = on(plain());
        let team = host.add("fire-team", "red", HERE);
        host.stand(WATCHER);
        host.run(5);
        let (stray, far) = (host.group(team).members().last().unwrap().id(), [1000.0, 1400.0]);
        let report = Report::new(stray, host.runtime.incarnation(stray).unwrap());
        host.runtime.report(report.pose(far)).unwrap();
        if resumes {
            let snapshot = host.runtime.snapshot().unwrap();
            host.runtime.restore(snapshot, &LoadOptions::resume()).unwrap();
        }
        host.add("sentry", "red", far);
        host.run(5);
        let newcomers = &spots(&host)[4..];
        assert_eq!(newcomers.len(), 2);
        assert!(newcomers.iter().all(|(_, pose)| pose.place.distance(far.into()) >= 1.2));
    }
}
