//! Where the virtual meets the real.

use alife_runtime::*;

use crate::host::Host;

fn wounds(host: &Host, group: GroupId) -> f64 {
    8.0 - host.group(group).members().map(|member| member.health()).sum::<f64>()
}

/// A real squad at the edge of a player's radius, and a virtual enemy that walks up to it.
fn approach(changes: &[&str]) -> (Host, GroupId, GroupId) {
    let mut host = Host::field(changes);
    let (real, walker) = (
        host.add("rifle-squad", "blue", [2450.0, 1000.0]),
        host.add("rifle-squad", "red", [2750.0, 1000.0]),
    );
    host.stand([1000.0, 1000.0]);
    host.run(5);
    host.runtime.edit().order(walker, Order::move_to([1000.0, 1000.0])).unwrap();
    host.run(45);
    (host, real, walker)
}

#[test]
fn a_virtual_group_that_meets_a_real_enemy_halts_and_is_made_real() {
    let (host, real, walker) = approach(&[]);
    assert!(host.group(walker).is_real() && host.group(walker).place().point.x > 2700.0);
    let why = host.runtime.explain(walker).unwrap();
    assert_eq!(why.spawn.importance, Importance::High);
    assert!(why.to_string().contains(" m and a real enemy"), "{why}");
    assert_eq!(
        (wounds(&host, real), wounds(&host, walker), host.runtime.totals().fights_started),
        (0.0, 0.0, 0)
    );
}

#[test]
fn with_no_slot_it_withdraws_and_neither_side_is_hurt() {
    let (mut host, real, walker) =
        approach(&["spawn.max_groups=1", "spawn.eviction_distance=5000"]);
    assert_eq!(host.runtime.explain(walker).unwrap().faces, Some(real));
    host.run(120);
    assert!(!host.group(walker).is_real() && host.group(walker).place().point.x > 2800.0);
    assert_eq!((wounds(&host, real), wounds(&host, walker)), (0.0, 0.0));
}

#[test]
fn a_fight_passes_to_the_host_when_a_player_walks_up_and_back_when_they_leave() {
    let mut host = Host::field(&["combat.speed=0.25", "combat.retreat=false"]);
    let groups = [
        host.add("rifle-squad", "blue", [2000.0, 2000.0]),
        host.add("rifle-squad", "red", [2200.0, 2000.0]),
    ];
    host.run(20);
    assert_eq!(host.runtime.fights().len(), 1);

    host.stand([1000.0, 2000.0]);
    host.run(5);
    let handed_over = groups.map(|group| wounds(&host, group));
    host.run(300);
    assert_eq!(
        (host.runtime.fights().len(), groups.map(|group| wounds(&host, group))),
        (0, handed_over)
    );

    host.leave();
    assert_eq!((host.runtime.fights().len(), host.runtime.totals().fights_started), (1, 2));
    host.run(1800);
    assert!(host.runtime.world().groups().count() < 2);
}

#[test]
fn a_fight_far_from_every_player_does_not_keep_itself_real() {
    let (mut host, ..) = approach(&["combat.speed=0.1", "combat.retreat=false"]);
    host.stand([19_000.0, 19_000.0]);
    host.run(90);
    let spawned = host.runtime.totals().members_spawned;
    assert!(host.bodies.is_empty() && host.runtime.fights().len() == 1);
    host.run(120);
    assert_eq!(host.runtime.totals().members_spawned, spawned);
}
