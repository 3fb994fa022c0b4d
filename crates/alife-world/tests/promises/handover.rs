use alife_world::*;

use crate::scene::*;

fn report(world: &mut World, group: GroupId, at: [f64; 2]) {
    world.write_member_pose(world.get(group).leader().id(), at.into()).unwrap();
}

#[test]
fn a_real_group_keeps_its_route_and_goes_on_from_wherever_it_is_released() {
    let mut world = plain();
    let squad = world.blue("sentry");
    let order = world.give(squad, Order::move_to(east(1000.0)));
    world.run(100);
    let route = world.get(squad).waypoints().to_vec();
    world.set_real(squad, true).unwrap();
    world.run(100);
    assert_near(world.easting(squad), 140.0, 0.01);
    assert_eq!(world.get(squad).waypoints(), route);
    assert_eq!(world.edit().teleport(squad, HOME), Err(Error::Real(squad.into())));
    report(&mut world, squad, [2000.0, 1140.0]);
    world.set_real(squad, false).unwrap();
    world.run(50);
    assert_near(world.get(squad).place().distance([2000.0, 1070.0].into()), 0.0, 0.01);
    world.run(51);
    assert_eq!(world.endings(), [(order, Outcome::Completed)]);
}

#[test]
fn a_real_patrol_takes_an_insert_ahead_of_its_loop_and_completes_it_by_report() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.give(squad, Order::patrol([east(200.0), HOME]));
    world.set_real(squad, true).unwrap();
    world.run(1);
    report(&mut world, squad, east(195.0));
    assert_eq!(world.get(squad).goal(), Some(HOME.into()));
    world.events();
    let errand = world.edit().insert_order(squad, Order::move_to(east(600.0))).unwrap();
    world.run(1);
    assert!(world.events().iter().any(|event| matches!(event, Event::Rerouted { .. })));
    assert!(world.get(squad).waypoints().iter().map(|step| step.place).eq([east(600.0).into()]));
    report(&mut world, squad, east(590.0));
    world.run(1);
    assert_eq!(world.endings(), [(errand, Outcome::Completed)]);
    assert_eq!(world.get(squad).goal(), Some(HOME.into()));
}

#[test]
fn intent_crosses_the_boundary_both_ways_unless_it_is_temporary() {
    let mut world = plain();
    let horde = world.blue("zombies");
    let noise = world.give(horde, Order::move_to(east(900.0)));
    world.set_real(horde, true).unwrap();
    let later = world.give(horde, Order::move_to(HOME));
    world.edit().insert_order(horde, Order::hold(Span::MAX).temporary()).unwrap();
    world.set_real(horde, false).unwrap();
    assert!(world.get(horde).orders().map(|(id, _)| id).eq([noise, later]));
}

#[test]
fn sentries_keep_their_exact_posts_until_the_group_moves() {
    let mut world = plain();
    let squad = world.blue("sentry");
    let (guard, tower) = (world.roll_of(squad)[1], Pose::new(east(12.5), 9.25, 270.0));
    world.set_real(squad, true).unwrap();
    world.write_member_pose(guard, tower).unwrap();
    world.set_real(squad, false).unwrap();
    world.give(squad, Order::hold(Span::from_secs(60)));
    world.give(squad, Order::move_to(east(900.0)));
    world.run(59);
    let mut world = world.restarted();
    assert_eq!(world.member(guard).unwrap().post(), Some(tower));
    world.run(2);
    assert_eq!(world.member(guard).unwrap().post(), None);
}

#[test]
fn a_fight_holds_a_group_and_its_orders_wait() {
    let mut world = plain();
    let squad = world.blue("sentry");
    world.give(squad, Order::move_to(east(900.0)));
    for engaged in [false, true, false] {
        world.set_engaged(squad, engaged).unwrap();
        world.run(100);
    }
    assert_near(world.easting(squad), 280.0, 0.01);
}
