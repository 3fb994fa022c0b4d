use crate::*;

/// A horde of three is tried each second, in centimetres with north along −Y.
const FARM: &CStr = c"terrain.open = [4000, 4000]
side = [{ name = 'blue' }]
[hordes]
interval = '1s'
chance_percent = 100
min_players = 1
min_size = 3
max_size = 3
location = [{ name = 'Farm', at = [1000, 1000], radius = 50, loadout = 'Farmers' }]
[[hordes.loadout]]
name = 'Farmers'
classes = [{ class = 'Walker' }]
attachments = [{ class = 'Hat', chance_percent = 100 }]
loot = [{ class = 'Bandage', chance_percent = 100, quantity = [2, 2], condition = [40, 40] }]";

fn on_map(east: f64, north: f64) -> AlifePose {
    at(east * 100.0, north * -100.0)
}

/// The world, and a player who is 500 m from the farm.
fn farm() -> (World, u64) {
    let axes = AlifeAxes {
        convention: ALIFE_CONVENTION_Z_UP_LEFT_HANDED_CENTIMETRES,
        ..Default::default()
    };
    let world = World::new(&sized!(AlifeDefinition { scenario: FARM.as_ptr(), axes })).unwrap();
    let (join, mut player) = (cr#"{"join_player": {"name": "Ann"}}"#, 0);
    world.ok(unsafe { alife_command(world.0, null(), join.as_ptr(), &mut player) });
    let observer = sized!(AlifeObserver { id: 1, player, pose: on_map(1500.0, 1000.0) });
    world.ok(unsafe { alife_observe(world.0, &observer, 1, null_mut()) });
    (world, player)
}

fn hordes(world: &World) -> Vec<AlifeHorde> {
    let (mut hordes, mut count) = ([sized!(AlifeHorde {}); 4], 0);
    world.ok(unsafe { alife_hordes(world.0, hordes.as_mut_ptr(), 4, &mut count) });
    hordes[..count as usize].to_vec()
}

#[track_caller]
fn check_held_off(world: &World, reason: &str) {
    world.run(3);
    let skipped = world.events(ALIFE_EVENT_HORDE_SKIPPED);
    assert_eq!(skipped.last().map(|event| text(event.detail)).as_deref(), Some(reason));
    assert!(hordes(world).is_empty());
}

#[test]
fn a_horde_is_listed_dressed_and_dismissed() {
    let (world, _) = farm();
    let spawn = world.run(5).into_iter().find(|it| it.kind == ALIFE_REQUEST_SPAWN).unwrap();
    let [horde] = hordes(&world)[..] else { panic!("there should be one horde") };
    assert_eq!(
        [horde.location, horde.phase, spawn.class_name].map(text),
        ["Farm", "formed", "Walker"]
    );
    assert_eq!((horde.members, horde.pose.y, horde.radius), (3, -100_000.0, 5000.0));

    let (mut items, mut goods, mut count) =
        ([sized!(AlifeItem {}); 2], [sized!(AlifeGood {}); 2], 0);
    let AlifeEntity { kind, id } = spawn.body;
    world.ok(unsafe { alife_outfit(world.0, id, items.as_mut_ptr(), 2, &mut count) });
    let outfit = items.map(|item| (text(item.class_name), item.worn, item.quantity));
    assert_eq!(outfit, [("Hat".into(), 1, 1), ("Bandage".into(), 0, 2)]);
    assert_eq!(items[1].condition, 40.0);
    world.ok(unsafe { alife_goods(world.0, kind, id, goods.as_mut_ptr(), 2, &mut count) });
    assert!(goods.iter().any(|good| text(good.name) == "Bandage" && good.count == 2));

    world.ok(unsafe { alife_dismiss_horde(world.0, horde.id) });
    world.run(3);
    let ended = world.events(ALIFE_EVENT_HORDE_ENDED)[0];
    assert_eq!((ended.number, text(ended.detail)), (horde.id, "dismissed".into()));
    let stale = unsafe {
        [
            alife_dismiss_horde(world.0, horde.id),
            alife_outfit(world.0, id, null_mut(), 0, &mut count),
            alife_goods(world.0, kind, id, null_mut(), 0, &mut count),
        ]
    };
    assert_eq!(stale, [ALIFE_STATUS_STALE; 3]);
}

#[test]
fn each_kind_of_area_holds_hordes_off_until_it_is_removed() {
    for (kind, east, reason) in [
        (ALIFE_AREA_SAFE_ZONE, 1550.0, "no-exposed-player"),
        (ALIFE_AREA_TERRITORY, 1550.0, "no-exposed-player"),
        (ALIFE_AREA_EVENT, 1050.0, "no-location"),
    ] {
        let (world, player) = farm();
        let area = sized!(AlifeArea {
            kind,
            key: 7,
            pose: on_map(east, 1000.0),
            radius: 6000.0,
            players: &player,
            player_count: usize::from(kind == ALIFE_AREA_TERRITORY),
        });
        world.ok(unsafe { alife_set_areas(world.0, &area, 1, null_mut()) });
        check_held_off(&world, reason);
        world.ok(unsafe { alife_remove_area(world.0, kind, 7) });
        world.run(2);
        assert_eq!(hordes(&world).len(), 1);
    }
}

#[test]
fn a_dead_player_starts_no_horde_until_they_respawn() {
    let (world, player) = farm();
    world.ok(unsafe { alife_player_died(world.0, player, ALIFE_ENTITY_NONE, 0) });
    check_held_off(&world, "no-exposed-player");
    world.ok(unsafe { alife_player_respawned(world.0, player) });
    world.run(2);
    assert_eq!(hordes(&world).len(), 1);
    assert_eq!(unsafe { alife_player_respawned(world.0, player + 1) }, ALIFE_STATUS_STALE);
}

#[test]
fn a_world_without_hordes_lists_none_and_refuses_areas() {
    let (world, area) = (World::field(), sized!(AlifeArea { radius: 1.0 }));
    assert!(hordes(&world).is_empty());
    assert_eq!(unsafe { alife_set_areas(world.0, &area, 1, null_mut()) }, ALIFE_STATUS_REFUSED);
    assert_eq!(world.error(), "areas[0]: hordes are off");
}
