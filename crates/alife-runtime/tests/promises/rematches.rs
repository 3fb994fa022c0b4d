//! Whatever makes a fight possible again starts it.

use alife_runtime::world::{Ban, Zone};
use alife_runtime::*;

use crate::host::Host;

const HERE: [f64; 2] = [3000.0, 3000.0];

fn east(metres: f64) -> [f64; 2] {
    [HERE[0] + metres, HERE[1]]
}

fn fights(host: &Host) -> u64 {
    host.runtime.totals().fights_started
}

fn downed(host: &mut Host, side: &str, at: [f64; 2]) {
    let hero = NewMember::new("rifleman").named(side);
    let group = host.runtime.edit().add_group(NewGroup::new("sentry", side, at).member(hero));
    let hero = host.members(group.unwrap())[0];
    host.runtime.edit().kill(hero, None).unwrap();
}

#[test]
fn a_member_who_gets_up_beside_an_enemy_fights() {
    let mut host = Host::field(&["world.recovery=1m"]);
    downed(&mut host, "red", HERE);
    host.add("rifle-squad", "blue", east(50.0));
    host.run(59);
    assert_eq!(fights(&host), 0);
    host.run(3);
    assert_eq!(fights(&host), 1);
}

#[test]
fn the_downed_do_not_hide_enemies_from_each_other() {
    let mut host = Host::field(&[]);
    downed(&mut host, "red", east(10.0));
    downed(&mut host, "blue", east(190.0));
    host.add("rifle-squad", "blue", HERE);
    host.add("rifle-squad", "red", east(200.0));
    host.run(8);
    assert_eq!(fights(&host), 1);
}

#[test]
fn enemies_who_leave_a_safe_zone_side_by_side_fight() {
    let mut host = Host::field(&[]);
    host.runtime.edit().add_zone(Zone::new(HERE, 200.0, [Ban::Fighting])).unwrap();
    for (side, start) in [("blue", 0.0), ("red", 30.0)] {
        let group = host.add("rifle-squad", side, east(start));
        host.runtime.edit().order(group, Order::move_to(east(start + 1000.0))).unwrap();
    }
    host.run(100);
    assert_eq!(fights(&host), 0);
    host.run(70);
    assert_eq!(fights(&host), 1);
}

#[test]
fn turning_fights_on_starts_those_between_enemies_who_have_met() {
    let mut host = Host::field(&["fights.enabled=false"]);
    host.add("rifle-squad", "blue", HERE);
    host.add("rifle-squad", "red", east(50.0));
    host.run(5);
    host.runtime.set("fights.enabled", "true").unwrap();
    host.run(2);
    assert_eq!(fights(&host), 1);
}

#[test]
fn those_who_cannot_hurt_each_other_fight_once_a_side_is_resupplied_joined_or_on_foot() {
    let changes: [fn(&mut Editor<'_>, [GroupId; 2]); 3] = [
        |edit, [_, tank]| edit.resupply(tank).unwrap(),
        |edit, [_, tank]| edit.dismount(tank).unwrap(),
        |edit, [sentry, _]| {
            let gunner =
                edit.add_member(sentry, NewMember::new("anti-tank"), world::Source::Placed);
            edit.set_ammunition(gunner.unwrap(), 200).unwrap();
        },
    ];
    for change in changes {
        let mut host = Host::field(&["world.supplies.ammunition=true"]);
        let groups = [host.add("sentry", "blue", HERE), host.add("tank", "red", east(50.0))];
        let tank = host.group(groups[1]).vehicles().next().unwrap().id();
        host.runtime.edit().set_ammunition(tank, 0).unwrap();
        host.run(60);
        assert_eq!((fights(&host), host.runtime.fights().len()), (0, 0));
        change(&mut host.runtime.edit(), groups);
        host.run(3);
        assert_eq!(fights(&host), 1);
    }
}

#[test]
fn a_guard_that_was_routed_goes_back_to_its_post() {
    let mut host = Host::field(&[]);
    let guard = host.add("rifle-squad", "red", HERE);
    host.runtime.edit().order(guard, Order::hold(Span::MAX)).unwrap();
    let raiders = [200.0, 210.0].map(|metres| host.add("rifle-squad", "blue", east(metres)));
    while host.group(guard).diversion().is_none() {
        host.run(1);
    }
    assert!(host.runtime.explain(guard).unwrap().to_string().contains("it broke in a fight"));
    for group in raiders {
        host.runtime.edit().remove_group(group, world::Sink::Deleted).unwrap();
    }
    host.run(200);
    assert!(host.group(guard).place().distance(HERE.into()) > 300.0);
    host.run(600);
    assert_eq!(host.group(guard).place(), HERE.into());
}
