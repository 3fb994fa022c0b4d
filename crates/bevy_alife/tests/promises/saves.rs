use crate::*;

#[test]
fn a_save_brings_back_the_same_bodies_in_a_new_run_of_the_game() {
    for options in [LoadOptions::restart(), LoadOptions::resume()] {
        let (mut before, squad, _) = Game::meeting("fire-team");
        let [leader, second, ..] = before.members(squad)[..] else { panic!() };
        before.put(leader.1, AT_CAMP + Vec3::X * 40.0);
        before.hurt(leader.1, 0.5, None);
        before.entity(second.1).despawn();
        before.run(1);
        let save = before.alife().save().unwrap();

        let mut after = Game::new();
        assert_eq!(after.alife().load(&save, &options).unwrap().resumed, options.resume);
        let player = after.player(NEAR);
        match options.resume {
            true => after.app.update(),
            false => after.run(6),
        }
        assert_eq!(after.bodies(), before.bodies());
        let entity = after.alife().entity(leader.0).unwrap();
        assert_eq!(after.get::<Transform>(entity).translation, AT_CAMP + Vec3::X * 40.0);
        assert!((after.get::<Health>(entity).get() - 0.5).abs() < 0.01);
        assert_eq!(after.alife().spawner().observers().count(), 1);
        assert!(after.alife().world().player_named("Ann").unwrap().is_online());
        after.leave(player);
        assert_eq!(after.bodies(), []);
    }
}

#[test]
fn a_quick_load_undoes_deaths_and_doubles_nobody() {
    for options in [LoadOptions::restart(), LoadOptions::resume()] {
        let (mut game, crew, _) = Game::meeting("motorised-squad");
        let (save, bodies, members) =
            (game.alife().save().unwrap(), game.bodies(), game.members(crew));
        game.hurt(members[0].1, 1.0, None);
        game.run(1);
        // Not yet reported, and so must not reach the loaded world.
        game.entity(members[1].1).despawn();
        game.alife().load(&save, &options).unwrap();
        assert_eq!(game.alife().entity(members[2].0), None);
        game.run(8);
        assert_eq!((game.bodies(), game.size(crew)), (bodies, 8));
        for (_, entity) in game.members(crew) {
            assert!(game.has::<Aboard>(entity) && !game.has::<Dead>(entity));
        }
    }
}

#[test]
fn a_damaged_save_leaves_every_entity_alone() {
    let (mut game, squad, _) = Game::meeting("sentry");
    let (save, members) = (game.alife().save().unwrap(), game.members(squad));
    assert!(game.alife().load(&save[..save.len() / 2], &LoadOptions::restart()).is_err());
    game.run(1);
    assert_eq!(game.members(squad), members);
}

#[test]
fn a_world_can_be_taken_out_and_another_put_in() {
    let (mut game, squad, _) = Game::meeting("fire-team");
    let old = game.app.world_mut().remove_resource::<Alife>().unwrap();
    game.run(1);
    assert_eq!(game.bodies(), []);

    game.app.insert_resource(Alife::new(plain().build().unwrap()));
    game.add("sentry");
    game.run(6);
    assert_eq!(game.bodies().len(), 2);

    game.app.insert_resource(old);
    game.run(1);
    assert_eq!((game.bodies().len(), game.members(squad).len()), (4, 4));
}
