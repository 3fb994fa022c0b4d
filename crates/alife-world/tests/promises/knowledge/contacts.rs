//! How a contact begins, ages and ends.

use super::*;

/// A blue sentry at home, and a red squad that it has in sight 400 m east.
fn in_sight() -> (World, GroupId, GroupId) {
    let mut world = watched();
    let (eye, squad) = (world.blue("sentry"), world.put("rifle-squad", "red", east(400.0)));
    world.run(6);
    (world, eye, squad)
}

#[test]
fn a_contact_says_who_was_seen_where_when_heading_which_way_and_how_strong() {
    let (mut world, _, squad) = in_sight();
    let found = world.events().into_iter().filter(|it| matches!(it, Event::ContactFound { .. }));
    assert_eq!(found.count(), 1);
    world.give(squad, Order::move_to([1400.0, 5000.0]));
    kill_one(&mut world, squad);
    world.run(20);

    let contact = known(&world, "blue", squad).unwrap();
    assert!(contact.in_sight && world.now() - contact.seen <= Span::from_secs(5));
    assert!(contact.place.distance(world.get(squad).place()) <= 1.4 * 5.0 + 0.01);
    assert_near(contact.velocity.y, 1.4, 0.01);
    let strength = contact.strength.unwrap();
    assert_eq!((strength.members, strength.power), (7, 0.875));
    assert_eq!(strength.units.iter().map(|it| it.count).sum::<u32>(), 7);
    assert_eq!(known(&world, "red", squad), None);
}

fn kill_one(world: &mut World, group: GroupId) {
    let member = world.roll_of(group)[0];
    world.edit().kill(member, None).unwrap();
}

#[test]
fn a_contact_out_of_sight_grows_vague_and_fades_into_the_memory_of_danger() {
    let (mut world, eye, squad) = in_sight();
    world.run(3600);
    assert_eq!(known(&world, "blue", squad).unwrap().age(world.now()), Span::ZERO);
    world.edit().teleport(eye, [30_000.0, 30_000.0]).unwrap();
    world.run(600);
    let (contact, now) = (known(&world, "blue", squad).unwrap(), world.now());
    assert!(!contact.in_sight && !contact.is_current(now));
    assert_near(contact.radius(now), 300.0, 3.0);
    assert_near(contact.confidence(now), 0.625, 0.01);

    world.events();
    world.run(601);
    let events = world.events();
    assert!(matches!(
        events[..],
        [
            Event::ContactEnded { reason: ContactEnd::Faded, .. },
            Event::DangerMarked { weight: 0.25, .. }
        ]
    ));
    assert_eq!(known(&world, "blue", squad), None);
}

#[test]
fn a_contact_is_cleared_by_someone_who_looks_and_finds_nothing() {
    let (mut world, eye, squad) = in_sight();
    world.edit().teleport(eye, east(-600.0)).unwrap();
    world.run(10);
    world.edit().teleport(squad, east(9000.0)).unwrap();
    world.run(300);
    assert_eq!(known(&world, "blue", squad).unwrap().place, east(400.0).into());

    world.give(eye, Order::move_to(east(150.0)));
    world.run(600);
    assert_eq!(ends(&mut world), [ContactEnd::Cleared]);
}

#[test]
fn a_death_in_sight_ends_a_contact_and_one_out_of_sight_does_not() {
    for is_watched in [true, false] {
        let (mut world, eye, squad) = in_sight();
        if !is_watched {
            world.edit().teleport(eye, east(9000.0)).unwrap();
            world.run(30);
        }
        (0..8).for_each(|_| kill_one(&mut world, squad));
        world.run(1);
        assert_eq!(known(&world, "blue", squad).is_none(), is_watched);
        assert_eq!(ends(&mut world) == [ContactEnd::Gone], is_watched);
    }
}

#[test]
fn gunfire_in_earshot_gives_a_rough_place_and_no_strength() {
    let mut world = watched();
    world.blue("sentry");
    let guns = [3000.0, 6000.0].map(|metres| world.put("artillery", "red", east(metres)));
    for gun in guns {
        let shot = Stimulus::new(StimulusKind::Gunfire, world.get(gun).place(), 5000.0);
        world.edit().stimulate(shot.by(gun)).unwrap();
    }
    world.run(1);
    let heard = known(&world, "blue", guns[0]).unwrap();
    let miss = heard.place.distance(east(3000.0).into());
    assert_eq!((heard.source, heard.error, &heard.strength), (ContactSource::Heard, 320.0, &None));
    assert!(miss > 0.0 && miss <= heard.error && !heard.is_current(world.now()));
    assert_eq!(known(&world, "blue", guns[1]), None);
}

#[test]
fn a_killer_gives_itself_away_roughly() {
    let mut world = watched();
    let (victims, sniper) = (world.blue("sentry"), world.put("sentry", "red", east(800.0)));
    let (victim, killer) = (world.roll_of(victims)[0], world.roll_of(sniper)[0]);
    world.edit().kill(victim, Some(killer.into())).unwrap();
    world.run(1);
    assert_eq!(known(&world, "blue", sniper).map(|it| it.error), Some(100.0));
}

#[test]
fn a_host_reports_what_is_seen_and_what_is_clear() {
    let mut world = plain();
    let (enemy, neutral) =
        (world.put("tank", "red", east(9000.0)), world.put("tank", "green", east(9000.0)));
    let (tank, mill) = (world.fleet_of(enemy)[0], world.mill());
    world.edit().report_sighting("blue", tank).unwrap();
    world.edit().report_sighting("blue", neutral).unwrap();
    assert_eq!(
        view(&world, "blue").contacts().map(|it| (it.target, it.source)).collect::<Vec<_>>(),
        [(enemy.into(), ContactSource::Reported)]
    );

    assert!(world.edit().report_sighting("blue", mill).is_err());
    assert!(world.edit().report_sighting("mauve", enemy).is_err());
    assert!(world.edit().report_clear("blue", HOME, f64::NAN).is_err());
    assert!(world.edit().mark_danger("blue", HOME, -1.0).is_err());
    assert!(world.edit().mark_danger("blue", [f64::NAN, 0.0], 1.0).is_err());
    world.edit().report_clear("blue", east(8900.0), 200.0).unwrap();
    assert_eq!(ends(&mut world), [ContactEnd::Cleared]);
}

#[test]
fn players_and_real_groups_see_unless_that_is_left_to_the_host() {
    for host_reports in [false, true] {
        let mut world = watched_with(|it| it.settings.knowledge.host_reports = host_reports);
        let eye = world.blue("sentry");
        world.set_real(eye, true).unwrap();
        let player = world.edit().join_player("Ana").unwrap();
        world.edit().set_player_side(player, Some("blue")).unwrap();
        world.edit().place_player(player, east(20_000.0)).unwrap();
        let tanks = [900.0, 20_900.0].map(|metres| world.put("tank", "red", east(metres)));
        world.run(11);
        assert_eq!(tanks.map(|it| known(&world, "blue", it).is_some()), [!host_reports; 2]);
    }
}

#[test]
fn a_hostile_player_is_seen_and_is_lost_on_leaving() {
    let mut world = watched();
    world.blue("sentry");
    let player = world.edit().join_player("Ana").unwrap();
    world.edit().set_player_side(player, Some("red")).unwrap();
    world.edit().place_player(player, east(600.0)).unwrap();
    world.run(10);
    assert_eq!(known(&world, "blue", player), None);
    world.edit().place_player(player, east(500.0)).unwrap();
    world.run(5);
    assert!(known(&world, "blue", player).unwrap().in_sight);
    world.edit().remove_player(player).unwrap();
    world.run(5);
    assert!(!known(&world, "blue", player).unwrap().in_sight);
}

#[test]
fn peace_ends_contacts_and_war_makes_them() {
    let (mut world, _, squad) = in_sight();
    world.edit().set_relation("blue", "red", 0.0).unwrap();
    world.edit().set_relation("red", "blue", 0.0).unwrap();
    world.run(1);
    assert_eq!(ends(&mut world), [ContactEnd::Peace]);
    world.edit().set_relation("red", "blue", -1.0).unwrap();
    world.run(6);
    assert!(known(&world, "blue", squad).is_some());
    world.edit().set_faction(squad, "green").unwrap();
    world.run(6);
    assert_eq!(ends(&mut world), [ContactEnd::Peace]);
}

#[test]
fn a_chase_by_contact_goes_to_where_the_target_was_even_if_that_has_died_unseen() {
    let mut world = plain();
    let (hunter, prey) = (world.blue("rifle-squad"), world.put("sentry", "red", east(1000.0)));
    world.edit().report_sighting("blue", prey).unwrap();
    world.edit().teleport(prey, [1000.0, 9000.0]).unwrap();
    let chase = world.give(hunter, Order::chase(prey, Span::MAX).by_contact());
    world.run(60);
    world.edit().remove_group(prey, Sink::Deleted).unwrap();
    world = world.restarted();
    world.run(60);
    assert_eq!(world.get(hunter).goal(), Some(east(1000.0).into()));
    world.run(700);
    assert_eq!(world.endings(), [(chase, Outcome::Failed(Failure::TargetGone))]);
    assert!(world.edit().order(hunter, Order::move_to(HOME).by_contact()).is_err());
}
