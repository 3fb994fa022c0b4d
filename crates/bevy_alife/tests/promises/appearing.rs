use bevy_alife::runtime::world::Sink;
use bevy_alife::runtime::{Answer, Request};

use crate::*;

#[test]
fn a_group_appears_near_an_observer_and_goes_when_it_leaves() {
    let mut game = Game::new();
    let (squad, player) = (game.add("fire-team"), game.player(FAR));
    game.run(3);
    assert_eq!(game.bodies(), []);

    game.come_back(player);
    let (bodies, members) = (game.bodies(), game.members(squad));
    let classes: Vec<_> = members.iter().map(|it| &**game.get::<Class>(it.1)).collect();
    assert_eq!(classes, ["squad-leader", "rifleman", "rifleman", "machine-gunner"]);
    for (rank, &(member, entity)) in members.iter().enumerate() {
        let (body, allegiance) = (game.get::<AlifeBody>(entity), game.get::<Allegiance>(entity));
        assert_eq!((body.id(), body.is_first_spawn()), (member.into(), true));
        assert_eq!((allegiance.group(), allegiance.side_name()), (Some(squad), "blue"));
        assert_eq!(allegiance.is_leader(), rank == 0);
        assert!(game.get::<Transform>(entity).translation.distance(AT_CAMP) < 30.0);
    }

    game.leave(player);
    assert_eq!((game.bodies(), game.size(squad)), (vec![], 4));
    game.come_back(player);
    assert_eq!(game.bodies(), bodies);
    let (_, leader) = game.members(squad)[0];
    assert!(!game.get::<AlifeBody>(leader).is_first_spawn());
}

#[test]
fn an_order_becomes_every_members_route() {
    let (mut game, squad, _) = Game::meeting("sentry");
    let members = game.members(squad);
    assert_eq!(game.get::<Route>(members[0].1).next(), None);
    game.alife().edit().order(squad, Order::move_to([3100.0, 1200.0])).unwrap();
    game.run(1);
    for &(_, entity) in &members {
        let goal = game.get::<Route>(entity).waypoints().last().unwrap().position;
        assert_eq!(goal, Vec3::new(3100.0, 0.0, -1200.0));
    }
    game.alife().edit().clear_orders(squad).unwrap();
    game.run(1);
    assert_eq!(game.get::<Route>(members[1].1).next(), None);
}

#[test]
fn commands_reach_the_components() {
    let (mut game, squad, _) = Game::meeting("fire-team");
    let [leader, second, third, fourth] = game.members(squad)[..] else { panic!() };
    let mut edit = game.alife().edit();
    edit.set_health(leader.0, 0.5).unwrap();
    edit.set_leader(second.0).unwrap();
    edit.set_faction(squad, "red").unwrap();
    edit.kill(third.0, None).unwrap();
    edit.remove_member(fourth.0, Sink::Deleted).unwrap();
    game.run(1);
    assert!((game.get::<Health>(leader.1).get() - 0.5).abs() < 0.01);
    assert!(!game.get::<Allegiance>(leader.1).is_leader());
    assert!(game.get::<Allegiance>(second.1).is_leader());
    assert_eq!(game.get::<Allegiance>(second.1).side_name(), "red");
    assert_eq!(game.bodies(), [leader.0.into(), second.0.into()]);
}

#[test]
fn a_question_that_the_game_asked_for_waits_for_its_answer() {
    let mut game = Game::new();
    game.alife().set("host.checks_spots", "true").unwrap();
    game.alife().set("spawn.guards.check_spot", "true").unwrap();
    let squad = game.add("sentry");
    game.player(NEAR);
    game.run(3);
    assert_eq!(game.bodies(), []);
    let Request::CheckSpot { ticket, body, mut pose, .. } = game.heard().requests[0] else {
        panic!("it should ask about a spot");
    };
    pose.place.point = Point::new(3010.0, 1020.0);
    game.alife().answer(ticket, Answer::Moved(pose)).unwrap();
    game.run(1);
    assert_eq!(game.alife().world().group_of(body), Some(squad));
    let entity = game.alife().entity(body).unwrap();
    assert_eq!(game.get::<Transform>(entity).translation, Vec3::new(3010.0, 0.0, -1020.0));
}

#[test]
fn the_games_own_entities_can_be_handed_over() {
    let mut game = Game::new();
    let (squad, player) = (game.add("sentry"), game.player(NEAR));
    let mut entities = Vec::new();
    for (body, _) in game.alife().hand_over(squad).unwrap() {
        let own = (Transform::from_translation(AT_CAMP + Vec3::X), Health::new(0.25));
        let entity = game.app.world_mut().spawn(own).id();
        game.alife().adopt(entity, body).unwrap();
        assert!(game.alife().adopt(entity, body).is_err());
        entities.push(entity);
    }
    game.run(3);
    let members = game.members(squad);
    assert_eq!(members.iter().map(|it| it.1).collect::<Vec<_>>(), entities);
    assert_eq!(game.bodies().len(), 2);
    game.leave(player);
    assert!(entities.iter().all(|&entity| game.app.world().get_entity(entity).is_err()));
    assert_eq!(game.point(squad), Point::new(3001.0, 1000.0));
    assert!((game.alife().world().member(members[0].0).unwrap().health() - 0.25).abs() < 0.01);
}

#[test]
fn an_observer_of_new_bodies_finds_each_whole_and_may_use_the_world() {
    #[derive(Component)]
    struct Rank(u8);

    let mut game = Game::new();
    game.app.add_observer(
        |added: On<Add<AlifeBody>>,
         bodies: Query<(&AlifeBody, &Class, &Transform, &Health, &Route)>,
         alife: Res<Alife>,
         mut commands: Commands| {
            let Body::Member(id) = bodies.get(added.entity).unwrap().0.id() else { return };
            commands.entity(added.entity).insert(Rank(alife.world().member(id).unwrap().rank()));
        },
    );
    let squad = game.add("sentry");
    game.player(NEAR);
    game.run(6);
    for (member, entity) in game.members(squad) {
        let rank = game.alife().world().member(member).unwrap().rank();
        assert_eq!(game.get::<Rank>(entity).0, rank);
    }
}
