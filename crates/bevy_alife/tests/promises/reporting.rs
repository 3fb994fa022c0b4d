use bevy_alife::Ammunition;
use bevy_alife::runtime::Span;

use crate::*;

#[test]
fn moves_wounds_and_spent_rounds_outlast_a_despawn() {
    let (mut game, squad, player) = Game::meeting("sentry");
    let (member, entity) = game.members(squad)[1];
    let post = Transform::from_xyz(3040.0, 0.0, -1030.0).with_rotation(Quat::from_rotation_y(1.0));
    game.entity(entity).insert((post, Ammunition(7)));
    game.hurt(entity, 0.5, None);
    game.leave(player);
    game.come_back(player);

    let entity = game.alife().entity(member).unwrap();
    assert!(game.get::<Transform>(entity).translation.distance(post.translation) < 0.01);
    assert!(game.get::<Transform>(entity).rotation.angle_between(post.rotation) < 0.01);
    assert!((game.get::<Health>(entity).get() - 0.5).abs() < 0.01);
    assert_eq!(game.get::<Ammunition>(entity), &Ammunition(7));
}

#[test]
fn scratches_add_up_though_the_world_rounds_health() {
    let (mut game, squad, _) = Game::meeting("sentry");
    let (member, entity) = game.members(squad)[0];
    for _ in 0..200 {
        game.hurt(entity, 0.0005, None);
        game.app.update();
    }
    assert!((game.get::<Health>(entity).get() - 0.9).abs() < 0.001);
    assert!((game.alife().world().member(member).unwrap().health() - 0.9).abs() < 0.01);
}

#[test]
fn the_killed_leave_a_corpse_name_their_killer_and_stay_dead() {
    let (mut game, squad, player) = Game::meeting("fire-team");
    let [leader, second, third, _] = game.members(squad)[..] else { panic!() };
    game.hurt(leader.1, 2.0, Some(player));
    game.run(1);
    game.hurt(second.1, 1.0, Some(third.1));
    game.run(1);
    let ann = game.alife().player(player).unwrap();
    assert_eq!(game.deaths(), [(leader.0, Some(ann.into())), (second.0, Some(third.0.into()))]);
    assert!(game.has::<Dead>(leader.1) && !game.has::<Route>(leader.1));

    game.entity(second.1).despawn();
    game.leave(player);
    assert_eq!(game.bodies(), [leader.0.into()]);
    game.entity(leader.1).despawn();
    game.come_back(player);
    assert_eq!((game.bodies().len(), game.size(squad), game.deaths().len()), (2, 2, 2));
}

#[test]
fn a_despawn_by_the_game_kills_at_no_health_and_otherwise_deletes() {
    let (mut game, squad, player) = Game::meeting("fire-team");
    let [first, second, third, fourth] = game.members(squad)[..] else { panic!() };
    game.hurt(first.1, 1.0, None);
    game.entity(first.1).despawn();
    game.entity(second.1).despawn();
    game.entity(third.1).remove::<AlifeBody>();
    game.leave(player);
    game.come_back(player);
    assert_eq!(game.deaths(), [(first.0, None)]);
    assert_eq!(game.bodies(), [fourth.0.into()]);
    assert!(game.has::<Transform>(third.1), "it is the game's own now");
}

#[test]
fn an_essential_member_who_was_despawned_as_dead_gets_up_again() {
    let (mut game, squad, _) = Game::meeting("sentry");
    let (member, entity) = game.members(squad)[1];
    game.alife().edit().set_essential(member, true).unwrap();
    game.hurt(entity, 1.0, None);
    game.entity(entity).despawn();
    game.run(1);
    assert_eq!((game.alife().entity(member), game.size(squad)), (None, 2));

    game.alife().advance(Span::from_mins(11));
    game.run(1);
    let entity = game.alife().entity(member).unwrap();
    assert!(game.get::<Health>(entity).get() > 0.0);
}

#[test]
fn a_body_off_the_map_is_refused_once_and_can_still_die() {
    for nowhere in [Vec3::NAN, Vec3::splat(1e7)] {
        let (mut game, squad, _) = Game::meeting("sentry");
        let (member, entity) = game.members(squad)[0];
        let before = game.point(member);
        game.put(entity, nowhere);
        game.run(1);
        assert_eq!(game.heard().refusals.iter().map(|it| it.0).collect::<Vec<_>>(), [entity]);
        assert_eq!(game.point(member), before);
        game.hurt(entity, 1.0, None);
        game.run(1);
        assert_eq!(game.deaths(), [(member, None)]);
    }
}

#[test]
fn a_child_is_reported_in_world_space() {
    let (mut game, squad, _) = Game::meeting("sentry");
    let (member, entity) = game.members(squad)[0];
    let level = game.app.world_mut().spawn(Transform::from_translation(AT_CAMP)).id();
    game.entity(entity).insert((ChildOf(level), Transform::from_xyz(10.0, 0.0, -20.0)));
    game.run(1);
    assert_eq!(game.point(member), Point::new(3010.0, 1020.0));
}
