//! A batch applies whole or not at all.

use alife_core::Chance;
use alife_world::*;

use crate::chaos::{self, Dice};
use crate::random_commands::for_seeds;
use crate::scene::{east, plain};

/// Compares a batch with its commands given one by one, and says whether it was taken.
fn check(world: &mut World, by: &Controller, batch: Vec<Command>) -> bool {
    let (before, mut one_by_one) = (chaos::bytes(world), world.clone());
    let mut editor = one_by_one.edit_as(by);
    let expected: Vec<_> = batch.iter().map_while(|it| editor.apply(it.clone()).ok()).collect();
    let taken = expected.len();
    match world.edit_as(by).apply_all(batch.clone()) {
        Ok(replies) => {
            assert_eq!(replies, expected, "{batch:?}");
            assert!(chaos::bytes(world) == chaos::bytes(&one_by_one), "{batch:?}");
            true
        }
        Err(error) => {
            // A random id can be the very one that an earlier command goes on to make.
            let was_guessed = matches!(error.cause, Error::Unknown(id) if one_by_one.contains(id));
            assert!(was_guessed || error.position == taken, "{error}: {batch:?}");
            assert!(chaos::bytes(world) == before, "{batch:?}");
            false
        }
    }
}

#[test]
fn a_random_batch_does_what_its_commands_would_or_nothing() {
    let [taken, refused] = for_seeds(30, |chance: &mut Chance| {
        let (mut world, mut counts) = (chaos::play(chance, 60), [0; 2]);
        for _ in 0..100 {
            let by = Dice::pick(chance, &[Controller::HOST, Controller::stock("a")]);
            let batch = (0..chance.between(2, 3)).map(|_| chaos::command(&world, chance)).collect();
            counts[usize::from(!check(&mut world, &by, batch))] += 1;
        }
        counts
    });
    assert!(taken > 3 && refused > 3, "{taken} {refused}");
}

#[test]
fn each_command_is_checked_against_what_the_earlier_ones_leave() {
    let mut world = plain();
    let squad = || NewGroup::new("rifle-squad", "blue", east(0.0));
    let [one, other] = [(); 2].map(|()| world.edit().add_group(squad()).unwrap());
    world.edit().add_goods(one, "gold", 10).unwrap();
    let pay = |from, to| Command::move_goods(from, to, "gold", 10);
    let keyed = || Command::add_group(squad().key("guards"));
    let march = || Command::order(one, Order::move_to(east(500.0)));
    for (batch, is_taken) in [
        (vec![pay(one, other), pay(one, other)], false),
        (vec![pay(one, other), pay(other, one), pay(one, one)], true),
        (vec![keyed(), keyed()], false),
        (vec![march(); 1001], false),
        (vec![march(); 1000], true),
        (vec![pay(one, other), march()], false),
        (vec![Command::clear_orders(one), march()], true),
        (vec![Command::remove_group(one, Sink::Deleted), march()], false),
        (vec![march(), Command::merge(other, one), keyed()], true),
    ] {
        assert_eq!(check(&mut world, &Controller::HOST, batch), is_taken);
    }
}
