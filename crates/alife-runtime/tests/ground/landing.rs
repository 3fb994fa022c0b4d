//! Landing and unloading need ground, and a group that boards is where its vehicle is.

use alife_runtime::navigation::{ModeId, Shape};
use alife_runtime::world::{FactionDefinition, Failure, Outcome};
use alife_runtime::*;

use crate::host::{Host, builder};
use crate::{block, lake, on, outcomes, plain, wall_in};

/// A craft with a team aboard, told to go somewhere and unload.
fn lift(host: &mut Host, template: &str, start: [f64; 2], goal: [f64; 2]) -> [GroupId; 2] {
    let groups = [(template, start), ("fire-team", [990.0, start[1]])];
    let [crew, team] = groups.map(|(template, at)| host.add(template, "red", at));
    let craft = host.group(crew).vehicles().next().unwrap().id();
    host.runtime.edit().mount(team, craft).unwrap();
    host.runtime.edit().order(crew, Order::move_to(goal)).unwrap();
    host.runtime.edit().order(crew, Order::unload()).unwrap();
    [crew, team]
}

fn is_ashore(host: &Host, group: GroupId) -> bool {
    let group = host.group(group);
    !group.is_airborne() && host.runtime.navigation().is_open(ModeId::FOOT, group.place())
}

#[test]
fn a_craft_that_is_told_to_unload_on_a_lake_goes_to_the_nearest_bank_first() {
    for (template, start) in [("helicopter", 990.0), ("patrol-boat", 1010.0)] {
        let mut host = on(lake(1000.0, 3000.0));
        let [crew, team] = lift(&mut host, template, [start, 2000.0], [2000.0, 2600.0]);
        host.run(200);
        assert_eq!(outcomes(&host, crew), [Outcome::Completed; 2]);
        assert!(is_ashore(&host, team) && host.group(team).carrier().is_none());
        assert!(host.group(team).place().distance([2000.0, 3000.0].into()) < 30.0);
        assert!(host.group(team).place().distance(host.group(crew).place()) < 30.0);
    }
}

#[test]
fn unloading_far_from_land_fails_and_everyone_stays_aboard() {
    let shore = [[1000.0, 0.0], [9000.0, 0.0], [9000.0, 9000.0], [1000.0, 9000.0]];
    let sea = terrain::Area::new(terrain::Cover::Water, shore);
    let mut host = on(Terrain::flat(9000.0, 9000.0).area(sea).build().unwrap());
    let [crew, team] = lift(&mut host, "helicopter", [990.0, 4500.0], [4500.0, 4500.0]);
    host.run(90);
    assert_eq!(outcomes(&host, crew), [Outcome::Completed, Outcome::Failed(Failure::NoGround)]);
    assert!(host.group(team).is_airborne());
    host.run(120);
    assert!(is_ashore(&host, crew));
}

#[test]
fn a_helicopter_holds_in_the_air_over_water_and_on_the_ground_over_land() {
    for (goal, hovers) in [([2000.0, 2000.0], true), ([500.0, 900.0], false)] {
        let mut host = on(lake(1000.0, 3000.0));
        let craft = host.add("helicopter", "red", [500.0, 2000.0]);
        host.runtime.edit().order(craft, Order::move_to(goal)).unwrap();
        host.runtime.edit().order(craft, Order::hold(Span::from_mins(10))).unwrap();
        host.run(120);
        assert_eq!(
            (host.group(craft).place(), host.group(craft).is_airborne()),
            (goal.into(), hovers)
        );
    }
}

#[test]
fn a_plane_with_no_engine_lands_on_land_and_is_lost_over_water() {
    for (at, survives) in [([300.0, 2000.0], true), ([2000.0, 2000.0], false)] {
        let mut host = on(lake(1000.0, 3000.0));
        let crew = host.add("plane", "red", Pose::new(at, 1000.0, 0.0));
        let plane = host.group(crew).vehicles().next().unwrap().id();
        host.run(1);
        host.runtime.edit().set_damage(plane, world::Part::Engine, 1.0).unwrap();
        host.run(1);
        let is_airborne = host.runtime.world().vehicle(plane).map(|it| it.is_airborne());
        assert_eq!(is_airborne, survives.then_some(false));
    }
}

#[test]
fn a_crew_that_gets_out_over_water_leaves_its_aircraft_on_land() {
    let mut host = on(lake(1000.0, 3000.0));
    let crew = host.add("helicopter", "red", [500.0, 2000.0]);
    let craft = host.group(crew).vehicles().next().unwrap().id();
    host.runtime.edit().order(crew, Order::move_to([3500.0, 2000.0])).unwrap();
    host.run(15);
    host.runtime.edit().dismount(crew).unwrap();
    host.tick();
    assert!(
        is_ashore(&host, crew) && host.runtime.world().place_of(craft).unwrap().point.x < 1000.0
    );
}

#[test]
fn walkers_whose_crossing_is_called_off_keep_their_boat_and_then_make_for_land() {
    let mut marines = FactionDefinition::new("marines", "blue");
    marines.boats = true;
    let shore = [[1000.0, 0.0], [3000.0, 0.0], [3000.0, 4000.0], [1000.0, 4000.0]];
    let strait = terrain::Area::new(terrain::Cover::Water, shore);
    let ground = Terrain::flat(4000.0, 4000.0).area(strait).build().unwrap();
    let mut host = Host::new(builder(ground, &[]).faction(marines));
    let team = host.add("fire-team", "marines", [990.0, 2000.0]);
    host.runtime.edit().order(team, Order::move_to([3100.0, 2000.0])).unwrap();
    host.run(90);
    host.runtime.edit().clear_orders(team).unwrap();
    host.run(1);
    assert!(host.runtime.is_in_borrowed_boat(team));
    host.run(240);
    assert!(is_ashore(&host, team));
}

#[test]
fn a_team_that_boards_from_the_bank_sails_off() {
    for (by_order, east) in [(true, 1015.0), (false, 1015.0), (true, 1000.5)] {
        let mut host = on(lake(1000.0, 3000.0));
        let boat =
            host.runtime.edit().add_vehicle(NewVehicle::new("boat", [east, 2000.0])).unwrap();
        let team = host.add("fire-team", "red", [950.0, 2000.0]);
        if by_order {
            host.runtime.edit().order(team, Order::board(boat)).unwrap();
        } else {
            host.runtime.edit().mount(team, boat).unwrap();
        }
        host.runtime.edit().order(team, Order::move_to([1500.0, 2000.0])).unwrap();
        host.run(120);
        assert_eq!(host.group(team).place(), [1500.0, 2000.0].into());
    }
}

#[test]
fn nobody_boards_through_a_wall() {
    let board = |build: fn(&mut Host)| {
        let mut host = on(plain());
        build(&mut host);
        let car =
            host.runtime.edit().add_vehicle(NewVehicle::new("car", [1980.0, 2000.0])).unwrap();
        let team = host.add("fire-team", "red", [1965.0, 2000.0]);
        host.runtime.edit().order(team, Order::board(car)).unwrap();
        host.run(10);
        assert!(host.group(team).vehicles().next().is_none());
        host.run(600);
        outcomes(&host, team)
    };
    let sealed = board(|host| wall_in(host, [2020.0, 2000.0], 50.0, 0.0));
    assert_eq!(sealed, [Outcome::Failed(Failure::Unreachable)]);
    let long = board(|host| block(host, Shape::line([1970.0, 1850.0], [1970.0, 2150.0], 1.0), 0.0));
    assert_eq!(long, [Outcome::Completed]);
}

#[test]
fn a_flight_whose_second_aircraft_hovers_over_water_goes_further_inland() {
    let mut host = on(lake(1000.0, 3000.0));
    let [lead, wing] = [(); 2].map(|()| host.add("helicopter", "red", [995.0, 2000.0]));
    host.runtime.edit().merge(lead, wing).unwrap();
    host.stand([500.0, 2000.0]);
    host.run(10);
    let second = host.group(lead).vehicles().nth(1).unwrap().id();
    let report = Report::new(second, host.runtime.incarnation(second).unwrap());
    host.runtime.report(report.pose(Pose::new([1025.0, 2000.0], 150.0, 0.0))).unwrap();
    host.runtime.edit().order(lead, Order::hold(Span::from_secs(1))).unwrap();
    host.run(70);
    let goal = host.group(lead).waypoints().last().expect("it is sent to land").place;
    let column = host.runtime.world().settings().vehicle_spacing;
    assert!(goal.point.x < 1000.0 - column, "{goal}");
}
