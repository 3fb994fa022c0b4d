//! Thousands of events at once.

use super::*;

const GROUPS: usize = 10_000;

/// Notes the groups that it is told were added, call by call.
#[derive(Default)]
struct Counter {
    calls: Vec<(Vec<GroupId>, bool)>,
}

impl Behaviour for Counter {
    fn name(&self) -> &str {
        "counter"
    }

    fn tick(&mut self, view: &View<'_>, _: &mut Commands) {
        let added = view.events.iter().filter_map(|(_, event)| match event {
            WorldEvent::GroupAdded { group, .. } => Some(*group),
            _ => None,
        });
        self.calls.push((added.collect(), view.has_more_events));
    }
}

fn empty() -> Runtime {
    field(&[]).behaviour(Counter::default()).build().unwrap()
}

fn fill(game: &mut Runtime) -> Vec<GroupId> {
    let at = |number: usize| [(number % 100) as f64 * 100.0, (number / 100) as f64 * 100.0];
    let add = |number| game.edit().add_group(NewGroup::new("sentry", "blue", at(number))).unwrap();
    (0..GROUPS).map(add).collect()
}

#[test]
fn a_flood_reaches_a_behaviour_whole_and_in_order_over_several_ticks() {
    let mut game = empty();
    let groups = fill(&mut game);
    game.advance(Span::from_millis(100));
    let calls = &game.behaviour::<Counter>().unwrap().calls;
    assert_eq!(calls.iter().flat_map(|call| call.0.clone()).collect::<Vec<_>>(), groups);
    let sizes: Vec<_> = calls.iter().map(|(added, has_more)| (added.len(), *has_more)).collect();
    assert_eq!(sizes, [(8192, true), (1808, false), (0, false), (0, false)]);
}

#[test]
fn a_save_in_the_middle_of_a_flood_keeps_the_rest() {
    let (mut game, mut loaded) = (empty(), empty());
    let groups = fill(&mut game);
    game.advance(Span::from_millis(25));
    let bytes = game.snapshot().unwrap().to_bytes().unwrap();
    loaded.restore(Snapshot::from_bytes(&bytes).unwrap(), &LoadOptions::resume()).unwrap();
    loaded.advance(Span::from_millis(25));
    assert_eq!(loaded.behaviour::<Counter>().unwrap().calls[0].0, groups[8192..]);
}

#[test]
fn new_orders_for_an_army_are_passed_on_as_they_are_given_and_replay_alike() {
    let (mut game, mut replay) = (empty(), empty());
    game.start_recording();
    let groups = fill(&mut game);
    game.pass_on_events();
    for goal in [[500.0, 500.0], [900.0, 900.0]] {
        for group in &groups {
            game.edit().replace_orders(*group, Order::move_to(goal)).unwrap();
        }
    }
    assert!((1..=1024).contains(&game.world().pending_events().len()));
    for input in game.take_recording() {
        replay.apply(input).unwrap();
    }
    assert_eq!(replay.state_hash().unwrap(), game.state_hash().unwrap());
}
