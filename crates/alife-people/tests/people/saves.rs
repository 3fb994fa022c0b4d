//! Skips and saves.

use alife_people::People;
use alife_runtime::*;

use crate::game::*;

/// All that the world and the behaviour hold. The host's clock is left out, as a skip takes less of it.
fn state(game: &Game) -> impl PartialEq + use<> {
    (postcard::to_allocvec(&game.world().durable_record()).unwrap(), game.people().save())
}

#[test]
fn a_skipped_week_equals_a_played_one() {
    let [mut played, mut skipped] = [0, 1].map(|_| Game::new(30));
    played.put_miller();
    skipped.put_miller();
    played.minutes(7 * 24 * 60);
    skipped.runtime.skip(Span::from_hours(7 * 24)).unwrap();
    while skipped.runtime.time_owed() > Span::ZERO {
        skipped.runtime.advance(Span::from_secs(1));
    }
    assert_eq!(skipped.world().now(), played.world().now());
    assert!(state(&skipped) == state(&played));
}

#[test]
fn resuming_is_the_same_as_never_having_stopped() {
    let [mut steady, mut reloading] = [0, 1].map(|_| Game::new(30));
    steady.put_miller();
    reloading.put_miller();
    for step in 0..200 {
        for game in [&mut steady, &mut reloading] {
            game.stand_at(if step % 7 < 3 { [3600.0, 1000.0] } else { FAR_AWAY });
            game.seconds(1 + step % 3 * 400);
        }
        let save = reloading.runtime.save().unwrap();
        reloading = Game::new(30);
        assert!(reloading.runtime.load(&save, &LoadOptions::resume()).unwrap().resumed);
        assert_eq!(reloading.runtime.state_hash().unwrap(), steady.runtime.state_hash().unwrap());
    }
}

#[test]
fn a_restart_keeps_homes_and_loses_nobody_who_was_out() {
    let mut game = Game::new(30);
    let miller = game.put_miller();
    game.until(12, 0);
    game.stand_at([3000.0, 1000.0]);
    game.seconds(1);
    assert_eq!(game.heads(), (6, 24));
    let save = game.runtime.save().unwrap();
    let mut later = Game::new(30);
    later.runtime.load(&save, &LoadOptions::restart()).unwrap();
    later.until(23, 0);
    assert_eq!((later.heads(), later.place(miller)), ((30, 0), HOME.into()));
}

#[test]
fn an_edit_to_a_population_adds_to_what_is_left_of_it() {
    let mut game = Game::new(30);
    let town = game.town().id();
    game.runtime.edit().set_population(town, 21).unwrap();
    let mut later = Game::new(50);
    let loaded =
        later.runtime.load(&game.runtime.save().unwrap(), &LoadOptions::restart()).unwrap();
    assert_eq!((later.heads(), loaded.applied.len()), ((41, 0), 1));
}

#[test]
fn a_cut_in_a_population_that_is_more_than_those_at_home_is_listed() {
    let mut game = Game::new(30);
    game.stand_at([3000.0, 1000.0]);
    game.seconds(2);
    let mut later = Game::new(10);
    let loaded =
        later.runtime.load(&game.runtime.save().unwrap(), &LoadOptions::restart()).unwrap();
    assert_eq!(later.heads(), (0, 24));
    assert!(loaded.unapplied[0].to_string().contains("falls by 6, not 20"));
}

#[test]
fn a_damaged_section_is_refused_or_loses_nobodys_timetable() {
    let mut game = Game::new(30);
    let miller = game.put_miller();
    game.stand_at([3000.0, 1000.0]);
    game.minutes(1);
    let (version, bytes) = game.people().save().unwrap();
    let (mut chance, mut refused) = (Chance::new(1), 0);
    for _ in 0..300 {
        let mut damaged = bytes.clone();
        damaged[chance.below(bytes.len() as u64) as usize] = chance.bits() as u8;
        let (mut people, remap) = (People::new([crate::game::miller()]), Default::default());
        match people.restore(&Loading::restart(game.world(), &remap), Some((version, &damaged))) {
            Ok(()) => assert!(people.routine(game.world(), miller).is_some()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}
