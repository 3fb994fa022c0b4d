use alife_world::*;

use crate::scene::*;

#[test]
fn nothing_else_may_task_a_leased_group_until_the_lease_is_given_up_or_runs_out() {
    let (mut world, commander) = (plain(), Controller::named("hq"));
    let (squad, other, truck) =
        (world.blue("sentry"), world.blue("sentry"), world.park("truck", HOME));
    let member = world.roll_of(squad)[0];
    world.edit_as(&commander).lease(squad, Span::from_secs(60)).unwrap();
    for command in [
        Command::order(squad, Order::unload()),
        Command::insert_order(squad, Order::unload()),
        Command::replace_orders(squad, Order::unload()),
        Command::clear_orders(squad),
        Command::end_lease(squad),
        Command::mount(squad, truck),
        Command::split(squad, [member]),
        Command::merge(other, squad),
        Command::teleport(squad, east(9.0)),
    ] {
        assert!(matches!(world.edit().apply(command), Err(Error::Leased { .. })));
    }
    world.edit_as(&commander).order(squad, Order::hold(Span::MAX)).unwrap();
    world.run(59);
    assert!(world.restarted().may_task(&Controller::HOST, squad).is_err());
    world.run(1);
    assert!(matches!(world.events().last(), Some(Event::LeaseEnded { .. })));
    world.edit().lease(squad, Span::MAX).unwrap();
    assert!(world.may_task(&commander, squad).is_err());
    world.edit().end_lease(squad).unwrap();
    assert_eq!(world.may_task(&commander, squad), Ok(()));
}

#[test]
fn stock_behaviour_never_overrides_the_host_even_after_a_reload() {
    let (mut world, stock) = (plain(), Controller::stock("reinforce"));
    let (guards, mill) = (world.blue("sentry"), world.mill());
    world.edit_as(&stock).lease(guards, Span::MAX).unwrap();
    world.edit().replace_orders(guards, Order::garrison(mill)).unwrap();
    let mut world = world.restarted();
    let refused = world.edit_as(&stock).replace_orders(guards, Order::move_to(HOME));
    assert_eq!(refused, Err(Error::HostOrders(guards)));
    world.edit().clear_orders(guards).unwrap();
    assert_eq!(world.may_task(&stock, guards), Ok(()));
}
