//! Skipping the glances that could change nothing gives the same contacts, for far less work.

use alife_world::record::Remap;

use super::*;

const TEMPLATES: [&str; 7] =
    ["rifle-squad", "sentry", "tank", "motorised-squad", "helicopter", "plane", "radar"];

fn anywhere(chance: &mut Chance) -> [f64; 2] {
    [chance.range(5000.0, 13_000.0), chance.range(0.0, 6000.0)]
}

fn mixed_war(chance: &mut Chance) -> World {
    let mut world = plain_with(|definition| {
        let mut radar = TemplateDefinition::new("radar", &["crewman"], &[]);
        radar.sight = Some(5000.0);
        definition.templates.push(radar);
        definition.settings.knowledge.always = true;
        definition.settings.calendar.rate = 100.0;
    });
    for number in 0..16 {
        let template = chance.pick(&TEMPLATES).unwrap();
        world.put(template, ["blue", "red"][number % 2], anywhere(chance));
    }
    world
}

fn meddle(world: &World, chance: &mut Chance) -> Command {
    let groups: Vec<_> = world.groups().collect();
    let group = *chance.pick(&groups).unwrap();
    let (id, pace) = (group.id(), *chance.pick(Pace::ALL).unwrap());
    match chance.below(12) {
        0..=4 => Command::replace_orders(id, Order::move_to(anywhere(chance)).pace(pace)),
        5 => Command::replace_orders(id, Order::garrison(world.mill())),
        6 => Command::replace_orders(id, Order::hold(Span::from_secs(30)).stance(Stance::Ambush)),
        7 => Command::teleport(id, anywhere(chance)),
        8 => Command::kill(group.leader().id(), None),
        9 => Command::dismount(id),
        10 => Command::set_owner(world.mill(), Some(*chance.pick(&["blue", "red"]).unwrap())),
        _ => Command::add_group(NewGroup::new(
            *chance.pick(&TEMPLATES).unwrap(),
            "red",
            anywhere(chance),
        )),
    }
}

/// Every group is glanced at once in five seconds. So whatever has been in sight, or out of it, for
/// all of the last five must be known to be.
#[test]
fn contacts_agree_with_a_search_of_all_pairs() {
    let mut checked = [0, 0];
    for seed in 0..12 {
        let chance = &mut Chance::new(seed);
        let mut world = mixed_war(chance);
        let mut steady = std::collections::BTreeMap::new();
        for _ in 0..8000 {
            if chance.happens(0.02) {
                let command = meddle(&world, chance);
                _ = world.edit().apply(command);
            }
            world.advance(Span::from_millis(100));
            for target in world.groups() {
                let enemy =
                    world.sides().find(|it| world.enemies_of(*it).contains(target.side())).unwrap();
                let is_seen =
                    world.groups().any(|it| it.side() == enemy && it.sees(target, &OpenGround));
                let (was_seen, since) = steady.entry(target.id()).or_insert((is_seen, world.now()));
                if std::mem::replace(was_seen, is_seen) != is_seen {
                    *since = world.now();
                } else if world.now() - *since > Span::from_millis(5100) {
                    let in_sight = world.contact(enemy, target.id()).is_some_and(|it| it.in_sight);
                    assert_eq!(in_sight, is_seen, "seed {seed}, {target:?} at {:?}", world.now());
                    checked[usize::from(is_seen)] += 1;
                }
            }
        }
        assert_eq!(world.audit(), Ok(()));
    }
    assert!(checked.iter().all(|count| *count > 100_000), "{checked:?}");
}

#[test]
fn a_world_that_reloads_at_any_tick_knows_the_same() {
    for (seed, budget) in [(1, 40_000), (2, 30)] {
        let chance = &mut Chance::new(seed);
        let mut world = mixed_war(chance);
        let mut settings = world.settings().clone();
        settings.knowledge.budget = budget;
        world.configure(settings).unwrap();
        let mut twin = world.clone();
        for _ in 0..1500 {
            if chance.happens(0.1) {
                let command = meddle(&world, chance);
                assert_eq!(world.edit().apply(command.clone()), twin.edit().apply(command));
            }
            twin = twin
                .restore(&twin.durable_record(), Some(&twin.resume_record()), &Remap::default())
                .unwrap();
            let step = Span::from_millis(chance.below(400));
            [&mut world, &mut twin].into_iter().for_each(|it| it.advance(step));
            assert_eq!(world.events(), twin.events());
        }
        assert!(view(&world, "blue").contacts().count() > 0);
        assert_eq!(
            (world.durable_record(), world.resume_record()),
            (twin.durable_record(), twin.resume_record())
        );
    }
}

/// The work of ten minutes for two armies of 100 squads, once they have had their first look.
fn work(is_read: bool, gap: f64, on_patrol: bool, add: impl FnOnce(&mut World)) -> u64 {
    let mut world = plain_with(|definition| {
        let mut radar = TemplateDefinition::new("radar", &["crewman"], &[]);
        radar.sight = Some(40_000.0);
        definition.templates.push(radar);
        definition.settings.knowledge.always = is_read;
    });
    for number in 0..200 {
        let [x, y] = [1000.0 + gap * f64::from(number % 2), 200.0 * f64::from(number)];
        let squad = world.put("rifle-squad", ["blue", "red"][number as usize % 2], [x, y]);
        if on_patrol {
            world.give(squad, Order::patrol([[x, y + 100.0], [x, y]]));
        }
    }
    add(&mut world);
    world.run(10);
    let before = world.counters().sight_work;
    world.run(600);
    world.counters().sight_work - before
}

#[test]
fn work_is_spent_only_where_something_moves_near_an_enemy_and_somebody_reads() {
    let near = work(true, 400.0, true, |_| {});
    let far = work(true, 9000.0, true, |_| {});
    assert!(far * 20 < near && far > 0, "{far} and {near}");
    assert_eq!(work(true, 300.0, false, |_| {}), 0, "armies at rest in plain sight");
    assert_eq!(work(false, 400.0, true, |_| {}), 0, "nobody reads");
}

/// Makes a world large, with groups that are far from all the others.
fn add_multitude(world: &mut World) {
    for number in 0..20_000 {
        world.put("sentry", "blue", [30_000.0 + f64::from(number / 200), f64::from(number % 200)]);
    }
}

#[test]
fn in_a_large_world_walkers_far_apart_are_looked_at_less_often() {
    let [small, large] = [work(true, 600.0, true, |_| {}), work(true, 600.0, true, add_multitude)];
    assert!(large * 2 < small, "{large} and {small}");
}

#[test]
fn in_a_large_world_a_contact_is_at_most_15_percent_of_its_distance_behind() {
    let mut world = plain_with(|definition| definition.settings.knowledge.always = true);
    add_multitude(&mut world);
    let eye = world.put("sentry", "blue", [1000.0, 1000.0]);
    let squad = world.put("rifle-squad", "red", [2500.0, 1100.0]);
    world.give(squad, Order::move_to([1000.0, 1100.0]));
    let mut farthest_behind = 0.0_f64;
    for _ in 0..1000 {
        world.run(1);
        let place = world.get(squad).place();
        let distance = place.distance(world.get(eye).place());
        match known(&world, "blue", squad) {
            Some(contact) => {
                let behind = contact.place.distance(place);
                assert!(behind <= 0.15 * (distance + behind) + 7.0, "{behind} at {distance}");
                farthest_behind = farthest_behind.max(behind);
            }
            None => assert!(distance > 750.0 * 0.85, "unseen at {distance}"),
        }
    }
    assert!(farthest_behind > 30.0, "{farthest_behind}");
}

#[test]
fn one_long_sight_adds_nothing_for_those_beyond_it() {
    let far = work(true, 9000.0, true, |_| {});
    let with_radar =
        work(true, 9000.0, true, |world| _ = world.put("radar", "blue", [49_000.0, 49_000.0]));
    assert!(with_radar <= far + far / 20, "{with_radar} against {far}");
}

#[test]
fn ten_times_the_crowd_takes_about_ten_times_the_work_and_all_of_it_is_seen() {
    let [small, large] = [1200, 12_000].map(|count| {
        let mut world = plain_with(|definition| {
            definition.settings.knowledge.always = true;
            definition.settings.meeting_range = Some(0.0);
        });
        let chance = &mut Chance::new(1);
        for number in 0..count {
            let [at, to] = [(); 2].map(|()| chance.point_within(HOME.into(), 150.0));
            let group = world.put("sentry", ["blue", "red"][number % 2], at);
            world.give(group, Order::move_to(to));
        }
        world.run(40);
        assert_eq!(view(&world, "blue").contacts().filter(|it| it.in_sight).count(), count / 2);
        world.counters().sight_work
    });
    assert!(large < 12 * small, "{large} against {small}");
}
