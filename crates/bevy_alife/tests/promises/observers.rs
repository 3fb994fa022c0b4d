use bevy_alife::OnMap;
use bevy_alife::runtime::{MapId, Place};

use crate::*;

fn velocity(game: &mut Game) -> Point {
    game.alife().spawner().observers().next().unwrap().velocity
}

#[test]
fn a_despawned_observer_lets_its_groups_go() {
    let (mut game, _, player) = Game::meeting("sentry");
    game.entity(player).despawn();
    game.run(35);
    assert_eq!((game.bodies(), game.alife().spawner().observers().count()), (vec![], 0));
}

#[test]
fn velocity_is_measured_from_the_transform_and_a_jump_has_none() {
    let mut game = Game::new();
    let player = game.player(NEAR);
    for step in 0..20u8 {
        game.put(player, NEAR + Vec3::NEG_Z * f32::from(step));
        game.app.update();
    }
    assert!(velocity(&mut game).distance(Point::new(0.0, 10.0)) < 0.01);
    game.put(player, FAR);
    game.entity(player).get_mut::<AlifeObserver>().unwrap().mark_teleported();
    for _ in 0..5 {
        game.app.update();
        assert_eq!(velocity(&mut game), Point::default());
    }
}

#[test]
fn only_after_a_teleport_do_groups_appear_beside_the_player() {
    for is_marked in [false, true] {
        let mut game = Game::new();
        game.add("sentry");
        let player = game.player(FAR);
        game.run(31);
        game.put(player, AT_CAMP);
        if is_marked {
            game.entity(player).get_mut::<AlifeObserver>().unwrap().mark_teleported();
        }
        game.run(6);
        assert_eq!(game.bodies().len(), if is_marked { 2 } else { 0 });
    }
}

#[test]
fn an_observer_sees_only_its_own_map() {
    let runtime = plain().map("cave", Map::open(4000.0, 4000.0)).build().unwrap();
    let (mut game, cave) = (Game::of(Alife::new(runtime)), MapId::new(2).unwrap());
    game.alife().set_origin(cave, Vec3::NEG_Y * 100.0).unwrap();
    let group = NewGroup::new("sentry", "red", Place::new(cave, CAMP));
    let (squad, player) = (game.alife().edit().add_group(group).unwrap(), game.player(NEAR));
    game.run(3);
    assert_eq!(game.bodies(), []);
    game.entity(player).insert(OnMap(cave));
    game.run(6);
    let (_, leader) = game.members(squad)[0];
    assert_eq!(game.get::<OnMap>(leader), &OnMap(cave));
    assert_eq!(game.get::<Transform>(leader).translation.y, -100.0);
}

#[test]
fn an_observer_that_is_nowhere_is_refused_once_and_keeps_its_groups() {
    let (mut game, _, player) = Game::meeting("sentry");
    game.put(player, Vec3::INFINITY);
    game.run(35);
    assert_eq!(game.heard().refusals, [(player, "a position must be finite".into())]);
    assert_eq!(game.bodies().len(), 2);
}

#[test]
fn groups_linger_where_an_observer_died() {
    for is_marked in [false, true] {
        let (mut game, _, player) = Game::meeting("sentry");
        if is_marked {
            game.put(player, AT_CAMP);
            game.entity(player).get_mut::<AlifeObserver>().unwrap().mark_died();
            game.app.update();
        }
        game.entity(player).despawn();
        game.run(50);
        assert_eq!(game.bodies().len(), if is_marked { 2 } else { 0 });
    }
}
