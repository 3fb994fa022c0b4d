//! Skips, saves and edits.

use alife_runtime::*;
use alife_wildlife::Species;

use crate::game::{Game, builder, deer, plain, wolf};

fn stocked() -> Game {
    let mut game = Game::new(plain(3000.0), &[deer(), wolf()]);
    game.spread("deer", 12);
    game.spread("wolf", 3);
    game
}

/// All that the world and the wildlife hold. The host's clock is left out, as a skip takes less of it.
fn state(game: &Game) -> impl PartialEq + use<> {
    (postcard::to_allocvec(&game.world().durable_record()).unwrap(), game.wildlife().save())
}

#[test]
fn a_skipped_week_equals_a_played_one() {
    let (mut played, mut skipped) = (stocked(), stocked());
    played.days(7);
    skipped.runtime.skip(Span::from_hours(7 * 24)).unwrap();
    while skipped.runtime.time_owed() > Span::ZERO {
        skipped.runtime.advance(Span::from_secs(1));
    }
    assert_eq!(skipped.world().now(), played.world().now());
    assert!(played.population("deer").preyed_on > 0);
    assert!(state(&skipped) == state(&played));
}

#[test]
fn resuming_is_the_same_as_never_having_stopped() {
    let (mut steady, mut reloading) = (stocked(), stocked());
    for _ in 0..200 {
        steady.minutes(17);
        reloading.minutes(17);
        let save = reloading.runtime.save().unwrap();
        reloading = Game::new(plain(3000.0), &[deer(), wolf()]);
        assert!(reloading.runtime.load(&save, &LoadOptions::resume()).unwrap().resumed);
        assert_eq!(reloading.runtime.state_hash().unwrap(), steady.runtime.state_hash().unwrap());
    }
}

#[test]
fn a_restart_keeps_forage_and_counts_when_species_and_maps_are_inserted() {
    let mut game = stocked();
    game.days(2);
    let save = game.runtime.save().unwrap();
    let mut settings = RuntimeSettings::default();
    settings.time.tick = Span::from_secs(1);
    let wildlife = alife_wildlife::Wildlife::new([Species::new("hare"), wolf(), deer()]);
    let edited =
        Runtime::builder().settings(settings).map("new", plain(500.0)).map("land", plain(3000.0));
    let sides = ["animals", "people"].map(SideDefinition::new);
    let mut later =
        Game::of(sides.into_iter().fold(edited, RuntimeBuilder::side).behaviour(wildlife));
    later.runtime.load(&save, &LoadOptions::restart()).unwrap();

    for species in ["deer", "wolf"] {
        assert_eq!(later.population(species), game.population(species));
    }
    let middle = Place::new(later.world().map_named("land").unwrap(), [1500.0, 1500.0]);
    let forage = later.wildlife().forage(later.world(), &later.runtime.senses(), middle, 5000.0);
    assert_eq!(forage.unwrap(), game.forage([1500.0, 1500.0], 5000.0));
    later.days(1);
    assert!(later.population("deer").preyed_on > game.population("deer").preyed_on);
}

#[test]
fn a_restart_finds_the_herds_that_came_and_went_since_the_last_tick() {
    let mut game = Game::new(plain(3000.0), &[deer()]);
    let old = game.put("deer", [500.0, 500.0]);
    game.minutes(5);
    game.shoot(&[old]);
    let new = game.put("deer", [900.0, 500.0]);
    let save = game.runtime.save().unwrap();
    game.runtime.load(&save, &LoadOptions::restart()).unwrap();
    game.minutes(5);
    assert_eq!((game.counter("herds"), game.counter("deer.animals")), (1, 8));
    assert!(game.doing(new).starts_with("grazing"));
}

#[test]
fn a_species_can_be_taken_out_of_a_saved_world_if_its_template_stays() {
    let mut game = stocked();
    game.hours(3);
    let save = game.runtime.save().unwrap();
    let mut content = world::Definition::default();
    content.classes.push(world::ClassDefinition::new("wolf", "civilian"));
    content.templates.push(world::TemplateDefinition::new("wolf", &["wolf:4"], &[]));
    content.sides = ["animals", "people"].map(SideDefinition::new).into();
    let mut later = Game::of(builder(plain(3000.0), &[deer()]).content(content));
    later.runtime.load(&save, &LoadOptions::restart()).unwrap();
    later.hours(3);
    assert_eq!(later.counter("herds"), later.herds("deer").len() as u64);
    assert_eq!(later.herds("wolf").len(), 3);
}

#[test]
fn a_damaged_section_is_refused_or_loses_no_herd() {
    let mut game = stocked();
    game.hours(5);
    let (version, bytes) = game.wildlife().save().unwrap();
    let (mut chance, mut refused) = (Chance::new(1), 0);
    for _ in 0..300 {
        let mut damaged = bytes.clone();
        damaged[chance.below(bytes.len() as u64) as usize] = chance.bits() as u8;
        let mut wildlife = alife_wildlife::Wildlife::new([deer(), wolf()]);
        let remap = world::record::Remap::default();
        wildlife.start(game.world()).unwrap();
        match wildlife.restore(&Loading::restart(game.world(), &remap), Some((version, &damaged))) {
            Ok(()) => {
                assert_eq!(wildlife.populations(game.world())[0].animals, game.animals("deer"))
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}
