//! The budget holds however much happens, and bookkeeping is never dropped.

use alife_behaviour::{Behaviour, Errand};
use alife_core::Chance;
use alife_world::*;

use crate::field::{Field, at, site};

/// A noise at a new place each time, far from x = 1000, so that no cooldown holds it back.
fn din(field: &mut Field, n: u32) {
    let place = [8000.0 + 300.0 * f64::from(n % 39), 300.0 * f64::from(n / 39 % 66)];
    field.stimulate(Stimulus::new(StimulusKind::Noise, place, 10.0));
}

fn flood(field: &mut Field, seconds: u32) {
    for tick in 0..seconds * 4 {
        (0..10).for_each(|n| din(field, tick * 10 + n));
        field.tick();
    }
}

#[test]
fn a_flood_of_noise_stays_within_its_budget_and_starves_no_other_class() {
    let mut field = Field::still(&[]).with("budget.noises", "60").with("budget.dial", "0");
    let (avenger, victim) =
        (field.squad("blue", "hunt", 1000.0), field.add("sentry", "blue", "", 2000.0));
    let killers = field.squad("red", "", 2100.0);
    flood(&mut field, 60);
    let noises = field.stock.bus_counters().class("noises").unwrap();
    assert!((60..=70).contains(&noises.admitted) && noises.throttled > 2000, "{noises:?}");
    field.kill(victim, 2, Some(killers.into()));
    flood(&mut field, 1);
    assert_eq!(field.errand(avenger), Errand::Revenge(killers.into()));
}

#[test]
fn noise_near_a_player_is_heeded_amid_a_flood_from_afar() {
    let mut field = Field::still(&[]).with("budget.noises", "60");
    let group = field.squad("blue", "roam", 1000.0);
    field.player("blue", at(2500.0));
    flood(&mut field, 60);
    let noises = field.stock.bus_counters().class("noises").unwrap();
    assert!((30..=40).contains(&noises.admitted) && noises.gated > 2000, "{noises:?}");
    field.stimulate(Stimulus::new(StimulusKind::Noise, at(1800.0), 1000.0));
    flood(&mut field, 1);
    assert_eq!(field.errand(group), Errand::Investigate);
}

#[test]
fn the_foreground_can_be_a_players_whole_map() {
    for (map, is_gated) in [("plain", false), ("cellar", true)] {
        let mut field = Field::still(&[]).with("budget.foreground", "map");
        field.player("blue", Place::new(field.world.map_named(map).unwrap(), [10.0, 10.0]));
        flood(&mut field, 10);
        assert_eq!(field.stock.bus_counters().class("noises").unwrap().gated > 0, is_gated);
    }
}

#[test]
fn the_same_noise_again_and_again_spends_one_token_and_draws_one_group() {
    let mut field = Field::still(&[]);
    (0..3).for_each(|_| _ = field.squad("blue", "roam", 1000.0));
    for _ in 0..50 {
        field.stimulate(Stimulus::new(StimulusKind::Noise, at(1800.0), 1000.0));
        field.run(1);
    }
    assert_eq!(field.stock.bus_counters().class("noises").unwrap().admitted, 1);
    assert_eq!(field.acted("investigate"), 1);
}

#[test]
fn with_no_budget_for_reactions_sites_are_still_taken_and_groups_go_on() {
    let sites: Vec<_> = (0..40).map(|n| site(&n.to_string(), 400.0 * f64::from(n + 1))).collect();
    let mut field =
        Field::new(&sites).with("budget.surveys_per_tick", "1").with("budget.turns_per_tick", "1");
    for class in ["looks", "alarms", "noises", "deaths", "losses", "wounds", "pickups"] {
        field = field.with(&format!("budget.{class}"), "0");
    }
    (0..20).for_each(|n| _ = field.squad("blue", "advance", 400.0 + 800.0 * f64::from(n)));
    field.tick();
    let is_order = |command: &&Command| matches!(command, Command::ReplaceOrders { .. });
    assert_eq!(field.pending.as_slice().iter().filter(is_order).count(), 1);
    field.run(3 * 3600);
    assert!(field.world.sites().all(|site| site.owner().is_some()));
    assert!(field.stock.bus_counters().classes.iter().all(|(_, class)| class.admitted == 0));
}

#[test]
fn ticks_in_which_nothing_happens_put_nothing_to_the_bus_and_allocate_nothing() {
    let sites: Vec<_> =
        (0..40).map(|n| site(&n.to_string(), 400.0 * f64::from(n + 1)).owner("blue")).collect();
    let mut field = Field::new(&sites);
    (0..40).for_each(|n| _ = field.squad("blue", "guard", 400.0 * f64::from(n + 1)));
    field.run(60);
    let (before, chance) = (field.stock.bus_counters(), Chance::new(1));
    for _ in 0..4000 {
        field.world.advance(Span::from_millis(25));
        let view = View::new(&field.world, &[], &field.ground, &chance);
        let made = allocation_counter::measure(|| field.stock.tick(&view, &mut field.pending));
        assert_eq!(made.count_total, 0);
    }
    assert_eq!(field.stock.bus_counters(), before);
}

#[test]
fn wide_searches_for_a_site_take_fewer_turns_a_tick_and_all_get_theirs() {
    let sites: Vec<_> =
        (0..1000).map(|n| site(&n.to_string(), 3000.0 + 15.0 * f64::from(n))).collect();
    let mut field = Field::new(&sites);
    field.ground.shore = Some(2000.0);
    (0..40).for_each(|_| _ = field.squad("blue", "advance", 1000.0));
    field.tick();
    let waiting = |field: &Field| {
        field.stock.counters().into_iter().find(|(name, _)| name == "turns_waiting").unwrap().1
    };
    assert_eq!((field.acted("duty"), waiting(&field)), (1, 39));
    field.run(10);
    assert_eq!((field.acted("duty"), waiting(&field)), (40, 0));
}

#[test]
fn groups_under_host_orders_and_real_garrisons_cost_nothing_while_nothing_happens() {
    let mut field = Field::new(&[site("camp", 1000.0).owner("blue")]);
    let [garrison, away] = [1000.0, 5000.0].map(|x| field.squad("blue", "guard", x));
    field.world.edit().order(away, Order::hold(Span::MAX)).unwrap();
    field.run(60);
    field.world.set_real(garrison, true).unwrap();
    field.player("blue", at(1000.0));
    field.run(10);
    let (before, chance) = (field.stock.bus_counters(), Chance::new(1));
    for _ in 0..3600 {
        field.world.advance(Span::from_secs(1));
        let view = View::new(&field.world, &[], &field.ground, &chance);
        let made = allocation_counter::measure(|| field.stock.tick(&view, &mut field.pending));
        assert_eq!(made.count_total, 0);
    }
    assert_eq!(field.stock.bus_counters(), before);
}

#[test]
fn it_asks_for_no_tick_until_something_is_due_or_a_setting_changes() {
    let mut field = Field::new(&[]);
    field.tick();
    assert!(field.stock.wake().world.unwrap() > field.world.now());
    field.stock.set("capture.time", "5s").unwrap();
    assert!(field.stock.wake().world.unwrap() <= field.world.now());
}
