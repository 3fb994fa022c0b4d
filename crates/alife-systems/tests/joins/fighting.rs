//! Meetings become fights, and their losses are written into the world.

use alife_combat::Rules;
use alife_core::GroupId;
use alife_systems::fighting::Fights;
use alife_systems::spawning::Spawning;
use alife_systems::{FightSettings, Parts};

use crate::{ASHORE, TICK, add, group, parts, pass_events, wall};

/// Two hostile squads 60 m apart.
fn facing() -> (Parts, Fights, [GroupId; 2]) {
    let mut parts = parts();
    let squads = [("blue", ASHORE), ("red", [560.0, 1000.0])];
    let squads = squads.map(|(side, at)| add(&mut parts, "rifle-squad", side, at));
    let fights = Fights::new(&parts.world, Rules::default(), FightSettings::default(), TICK, 1);
    (parts, fights.unwrap(), squads)
}

fn run(parts: &mut Parts, fights: &mut Fights, seconds: u32) {
    let spawning = Spawning::default();
    for _ in 0..seconds * 40 {
        parts.world.start_orders();
        parts.world.advance(TICK);
        fights.advance(parts, &spawning);
        pass_events(parts, |parts, event| fights.on_event(parts, &spawning, event));
        fights.reconcile(parts);
    }
}

#[test]
fn enemies_who_meet_are_held_in_one_fight_whose_dead_leave_remains() {
    let (mut parts, mut fights, squads) = facing();
    run(&mut parts, &mut fights, 2);
    let [one, other] = squads.map(|squad| fights.fight_of(squad));
    assert!(one.is_some() && one == other);
    assert!(squads.iter().all(|squad| group(&parts, *squad).is_engaged()));
    for _ in 0..3600 {
        if fights.battles().len() > 0 {
            run(&mut parts, &mut fights, 1);
        }
    }
    let alive: usize = parts.world.groups().map(|group| group.size()).sum();
    assert!(alive < 16 && parts.world.groups().all(|group| !group.is_engaged()));
    assert_eq!(fights.remains().count(), 16 - alive);
}

#[test]
fn a_wall_keeps_enemies_apart_until_it_is_cleared() {
    let (mut parts, mut fights, squads) = facing();
    let mut wall = wall([530.0, 1000.0]);
    parts.navigation.edit(wall.clone()).unwrap();
    run(&mut parts, &mut fights, 10);
    assert!(fights.battles().len() == 0 && fights.is_kept_apart(squads[0]));
    wall.change = alife_navigation::Change::Clear;
    parts.navigation.edit(wall).unwrap();
    fights.ground_changed();
    run(&mut parts, &mut fights, 3);
    assert_eq!(fights.battles().len(), 1);
}

#[test]
fn a_group_that_meets_a_real_enemy_halts_and_fights_nobody() {
    let (mut parts, mut fights, [blue, red]) = facing();
    parts.world.set_real(red, true).unwrap();
    run(&mut parts, &mut fights, 5);
    assert_eq!((fights.battles().len(), fights.opponent_of(blue)), (0, Some(red)));
    assert!(group(&parts, blue).is_engaged());
}
