//! Skips and saves.

use alife_runtime::*;
use alife_trade::Trade;

use crate::game::*;

fn builder_of_three() -> RuntimeBuilder {
    builder().site(site("Mine", [6000.0, 2800.0], eats_grain(), 0))
}

fn busy() -> Game {
    let mut game = Game::of(builder_of_three());
    game.put_caravan("caravan");
    game.put_caravan("caravan");
    let bandits = NewGroup::new("fire-team", "bandits", [5000.0, 1500.0]).stance(Stance::Ambush);
    game.runtime.edit().add_group(bandits).unwrap();
    game
}

/// All that the world and the behaviour hold. The host's clock is left out, as a skip takes less of it.
fn state(game: &Game) -> impl PartialEq + use<> {
    (postcard::to_allocvec(&game.world().durable_record()).unwrap(), game.trade().save())
}

#[test]
fn a_skipped_week_equals_a_played_one() {
    let (mut played, mut skipped) = (busy(), busy());
    played.hours(7 * 24);
    skipped.runtime.skip(Span::from_hours(7 * 24)).unwrap();
    while skipped.runtime.time_owed() > Span::ZERO {
        skipped.runtime.advance(Span::from_secs(1));
    }
    assert!(played.counter("sales") > 50 && played.counter("robbed") > 0);
    assert!(state(&skipped) == state(&played));
}

#[test]
fn resuming_is_the_same_as_never_having_stopped() {
    let (mut steady, mut reloading) = (busy(), busy());
    for step in 0..300 {
        for game in [&mut steady, &mut reloading] {
            game.runtime.advance(Span::from_secs(if step < 20 { 1 } else { 97 }));
        }
        let save = reloading.runtime.save().unwrap();
        reloading = Game::of(builder_of_three());
        assert!(reloading.runtime.load(&save, &LoadOptions::resume()).unwrap().resumed);
        assert_eq!(reloading.runtime.state_hash().unwrap(), steady.runtime.state_hash().unwrap());
    }
}

#[test]
fn trade_goes_on_through_restarts_at_any_moment_and_no_money_is_made() {
    let mut game = Game::new();
    game.put_caravan("caravan");
    let money = game.world().goods_total("money");
    for step in 0..300 {
        game.runtime.advance(Span::from_secs(if step % 10 < 9 { 1 + step % 7 } else { 3000 }));
        let save = game.runtime.save().unwrap();
        game = Game::new();
        game.runtime.load(&save, &LoadOptions::restart()).unwrap();
    }
    assert!(game.grain("Town").stock > 300);
    assert_eq!(game.world().goods_total("money"), money);
}

#[test]
fn a_damaged_section_is_refused_or_loses_no_caravan() {
    let mut game = busy();
    game.hours(5);
    let (version, bytes) = game.trade().save().unwrap();
    let (mut chance, mut refused) = (Chance::new(1), 0);
    for _ in 0..300 {
        let mut damaged = bytes.clone();
        damaged[chance.below(bytes.len() as u64) as usize] = chance.bits() as u8;
        let (mut trade, remap) = (Trade::default(), Default::default());
        match trade.restore(&Loading::restart(game.world(), &remap), Some((version, &damaged))) {
            Ok(()) => assert!(trade.counters()[0].1 >= game.caravans().len() as u64),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}
