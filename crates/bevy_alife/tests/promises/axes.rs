use bevy_alife::runtime::{MapId, Pose, Terrain};

use crate::*;

fn plateau() -> Alife {
    let terrain = Terrain::builder(10, 10, [100.0, 100.0], vec![50.0; 100]).build().unwrap();
    Alife::new(Runtime::builder().map("plateau", terrain).build().unwrap())
}

#[test]
fn each_convention_puts_a_pose_where_it_says_and_takes_it_back() {
    use Convention::{YUpLeftHanded, YUpRightHanded, ZUp, ZUpLeftHandedCentimetres};
    let facing_east = Pose::new([300.0, 400.0], 2.0, 90.0);
    for (convention, position, north) in [
        (YUpRightHanded, [300.0, 52.0, -400.0], Vec3::NEG_Z),
        (YUpLeftHanded, [300.0, 52.0, 400.0], Vec3::Z),
        (ZUp, [300.0, 400.0, 52.0], Vec3::Y),
        (ZUpLeftHandedCentimetres, [30_000.0, -40_000.0, 5200.0], Vec3::NEG_Y),
    ] {
        let axes = Axes::new(convention).with_origin([10.0, 20.0, 30.0]).unwrap();
        let alife = plateau().with_axes(axes);
        let transform = alife.transform(facing_east).unwrap();
        assert_eq!(transform.translation, Vec3::from(position) + Vec3::new(10.0, 20.0, 30.0));
        assert!((transform.rotation * north).distance(Vec3::X) < 1e-6, "{convention:?}");
        let back = alife.pose(MapId::FIRST, transform).unwrap();
        assert_eq!((back.place, back.height), (facing_east.place, 2.0));
        assert!((back.heading - 90.0).abs() < 1e-4);
    }
}

#[test]
fn a_game_with_its_own_ground_counts_heights_from_that() {
    let flat = plateau().above_ground().with_axes(Axes::new(Convention::ZUp));
    let transform = flat.transform(Pose::new([300.0, 400.0], 2.0, 0.0)).unwrap();
    assert_eq!(transform.translation, Vec3::new(300.0, 400.0, 2.0));
}

#[test]
fn an_origin_shift_moves_routes_and_nobody_on_the_map() {
    let (mut game, squad, player) = Game::meeting("sentry");
    game.alife().edit().order(squad, Order::move_to([3100.0, 1000.0])).unwrap();
    game.run(1);
    let (before, members) = (game.point(squad), game.members(squad));
    game.alife().set_origin(MapId::FIRST, -AT_CAMP).unwrap();
    for entity in [members[0].1, members[1].1, player] {
        game.put(entity, game.get::<Transform>(entity).translation - AT_CAMP);
    }
    game.run(1);
    assert!(game.point(squad).distance(before) < 0.01);
    let goal = game.get::<Route>(members[0].1).waypoints().last().unwrap().position;
    assert_eq!(goal, Vec3::X * 100.0);
}
