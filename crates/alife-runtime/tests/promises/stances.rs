//! When fights open, and what each stance does.

use alife_runtime::terrain::{Area, Cover};
use alife_runtime::world::{Diversion, TemplateDefinition};
use alife_runtime::*;

use crate::host::{Host, TICK, builder};

const HERE: [f64; 2] = [5000.0, 5000.0];

fn east(metres: f64) -> [f64; 2] {
    [HERE[0] + metres, HERE[1]]
}

impl Host {
    fn add_as(&mut self, template: &str, side: &str, at: [f64; 2], stance: Stance) -> GroupId {
        self.runtime.edit().add_group(NewGroup::new(template, side, at).stance(stance)).unwrap()
    }

    fn send(&mut self, group: GroupId, order: Order) {
        self.runtime.edit().order(group, order).unwrap();
    }

    /// Runs until a fight starts, for up to so many seconds. Gives who opened it, and from how far.
    fn opening(&mut self, seconds: u64) -> Option<(GroupId, f64)> {
        for _ in 0..seconds * 40 {
            self.events.clear();
            self.tick();
            for event in &self.events {
                if let Event::FightStarted { groups: [opener, other], .. } = *event {
                    return Some((
                        opener,
                        self.group(opener).place().distance(self.group(other).place()),
                    ));
                }
            }
        }
        None
    }

    fn diversions(&self, of: GroupId) -> Vec<Diversion> {
        let reason = |event: &Event| match *event {
            Event::World(WorldEvent::Diverted { group, reason, .. }) if group == of => Some(reason),
            _ => None,
        };
        self.events.iter().filter_map(reason).collect()
    }
}

/// From how far a fight opens when one group comes straight at another, and whether the first opens it.
fn approach(mut host: Host, mover: &str, target: &str) -> Option<(bool, f64)> {
    let mover = host.add(mover, "blue", east(-2100.0));
    host.add(target, "red", HERE);
    host.send(mover, Order::move_to(HERE));
    host.opening(1800).map(|(opener, metres)| (opener == mover, metres))
}

#[track_caller]
fn assert_opens(found: Option<(bool, f64)>, by_mover: bool, range: f64) {
    let late = (range * 0.08).max(30.0);
    let is_right = |(opener, metres): (bool, f64)| {
        opener == by_mover && (range - late..=range).contains(&metres)
    };
    assert!(found.is_some_and(is_right), "{found:?} is not just within {range} m");
}

#[test]
fn a_fight_opens_where_one_side_sees_the_other_and_can_hurt_it() {
    // A squad at rest is seen from 450 m and a moving tank from 1,500 m.
    assert_opens(approach(Host::field(&[]), "tank", "rifle-squad"), true, 450.0);
    assert_opens(approach(Host::field(&[]), "tank", "tank"), false, 1500.0);
    // The machine gun reaches 600 m, and rifles 300 m.
    assert_opens(approach(Host::field(&[]), "rifle-squad", "rifle-squad"), false, 600.0);
    assert_opens(approach(Host::field(&[]), "sentry", "civilians"), true, 300.0);
    assert_eq!(approach(Host::field(&[]), "civilians", "civilians"), None);
}

#[test]
fn cover_and_night_bring_the_opening_closer() {
    let corners = [[0.0, 0.0], [1e4, 0.0], [1e4, 1e4], [0.0, 1e4]];
    let town = Terrain::flat(1e4, 1e4).area(Area::new(Cover::Buildings, corners)).build().unwrap();
    let town = Host::new(builder(town, &["routes.pathfinding=false"]));
    assert_opens(approach(town, "tank", "rifle-squad"), false, 300.0);
    let night = Host::field(&["world.calendar.start=23h"]);
    assert_opens(approach(night, "rifle-squad", "rifle-squad"), false, 300.0);
}

#[test]
fn a_range_that_is_set_in_any_way_caps_the_opening() {
    for (setting, range) in [
        ("combat.range=400", 400.0),
        ("combat.range=255", 255.0),
        ("world.meeting_range=700", 700.0),
        ("fights.long_range=false", 255.0),
    ] {
        let (key, value) = setting.split_once('=').unwrap();
        let mut in_play = Host::field(&[]);
        in_play.runtime.set(key, value).unwrap();
        for host in [Host::field(&[setting]), in_play] {
            let (_, metres) = approach(host, "tank", "tank").unwrap();
            assert!((range - 30.0..=range).contains(&metres), "{setting}: {metres}");
        }
    }
    let mut blind = TemplateDefinition::new("blind", &["crewman:3"], &["tank"]);
    blind.meeting_range = Some(100.0);
    let host = Host::new(builder(Map::open(1e4, 1e4), &[]).template(blind));
    assert_opens(approach(host, "blind", "sentry"), true, 100.0);
}

#[test]
fn a_tank_joins_from_afar_a_fight_that_others_began() {
    let mut host = Host::field(&["combat.speed=0.1"]);
    host.add("rifle-squad", "blue", east(-100.0));
    host.add("rifle-squad", "red", HERE);
    host.run(10);
    let tank = host.add("tank", "blue", east(-700.0));
    host.run(6);
    assert!(host.group(tank).is_engaged() && host.runtime.totals().fights_started == 1);
}

#[test]
fn those_who_hold_their_fire_fight_only_when_attacked() {
    let mut host = Host::field(&[]);
    let blue = host.add_as("rifle-squad", "blue", HERE, Stance::HoldFire);
    let red = host.add_as("rifle-squad", "red", east(100.0), Stance::HoldFire);
    assert_eq!(host.opening(60), None);
    host.runtime.edit().set_stance(red, None).unwrap();
    assert_eq!(host.opening(2).map(|(opener, _)| opener), Some(red));
    host.run(60);
    assert!(host.group(red).members().any(|it| it.health() < 1.0) || host.group(red).size() < 8);
    assert_eq!(host.group(blue).stance(), Stance::HoldFire);
}

#[test]
fn an_ambush_waits_for_the_nearest_point_and_has_the_first_rounds_to_itself() {
    for (aside, range) in [(30.0, 100.0), (200.0, 205.0)] {
        let mut host = Host::field(&[]);
        let hidden = host.add_as("rifle-squad", "blue", [HERE[0], HERE[1] + aside], Stance::Ambush);
        let marching = host.add("rifle-squad", "red", east(-700.0));
        host.send(marching, Order::move_to(east(700.0)));
        let opening = host.opening(900).map(|(opener, metres)| (opener == hidden, metres));
        assert_opens(opening, true, range);
        host.run(19);
        let health = |group| host.group(group).members().map(|it| it.health()).sum::<f64>();
        assert!(health(hidden) == 8.0 && health(marching) < 8.0);
    }
}

#[test]
fn an_ambush_lets_pass_what_it_cannot_hurt() {
    let mut host = Host::field(&[]);
    host.add_as("fire-team", "blue", [HERE[0], HERE[1] + 80.0], Stance::Ambush);
    let tank = host.add("tank", "red", east(-900.0));
    host.send(tank, Order::move_to(east(900.0)));
    assert_eq!(host.opening(180), None);
}

#[test]
fn an_order_to_push_through_keeps_a_group_moving_until_it_has_drawn_away() {
    let mut host = Host::field(&[]);
    let tank = host.add("tank", "blue", east(-1000.0));
    host.add("zombies", "red", HERE);
    host.send(tank, Order::move_to(east(4000.0)).stance(Stance::PushThrough));
    assert!(host.opening(100).is_some());
    while host.runtime.fights().len() > 0 {
        host.tick();
        assert!(host.group(tank).velocity().x > 12.0);
    }
    let ended = host.events.iter().find_map(|event| match event {
        Event::FightEnded { winner, losses, .. } => Some((*winner, losses[1].killed)),
        _ => None,
    });
    assert!(matches!(ended, Some((None, 1..12))), "{ended:?}");
    assert!(host.group(tank).place().point.x > east(400.0)[0]);
}

#[test]
fn one_who_flees_runs_on_sight_and_only_the_faster_catch_it() {
    let mut host = Host::field(&[]);
    let people = host.add_as("civilians", "blue", HERE, Stance::Flee);
    let squad = host.add("rifle-squad", "red", east(-900.0));
    host.send(squad, Order::move_to(east(900.0)));
    host.run(1200);
    assert_eq!(host.runtime.totals().fights_started, 0);
    assert!(host.diversions(people).len() > 1 && host.group(people).orders().count() <= 1);
    assert!(host.group(people).place().distance(host.group(squad).place()) > 500.0);

    let near = host.group(people).place().point + Point::new(0.0, 300.0);
    let cars = host.add("motorised-squad", "red", near);
    host.run(120);
    assert!(host.diversions(cars).contains(&Diversion::Pursuit));
    assert!(host.members(people).len() < 4);
}

#[test]
fn the_faster_winner_pursues_and_the_faster_loser_gets_away() {
    for (winner, loser, is_pursued) in
        [("tank", "fire-team", true), ("rifle-squad", "sentry", false)]
    {
        let mut host = Host::field(&[]);
        let winner = host.add(winner, "blue", HERE);
        let loser = host.add(loser, "red", east(280.0));
        host.run(125);
        assert_eq!(host.diversions(loser), [Diversion::Rout]);
        assert_eq!(host.diversions(winner) == [Diversion::Pursuit], is_pursued);
        assert!(host.group(winner).orders().next().is_none() && host.runtime.fights().len() == 0);
    }
}

#[test]
fn a_garrison_digs_in_while_it_stays_put_and_explain_says_so() {
    let farm = SiteDefinition::new("farm", HERE).owner("blue");
    let mut host = Host::new(builder(Map::open(1e4, 1e4), &["fights.dig_in_time=2m"]).site(farm));
    let inside = host.add_as("rifle-squad", "blue", HERE, Stance::Ambush);
    let outside = host.add("rifle-squad", "blue", east(900.0));
    host.run(60);
    let dug_in = |host: &Host, group| host.runtime.explain(group).unwrap().dug_in;
    assert_eq!([inside, outside].map(|group| dug_in(&host, group)), [0.5, 0.0]);
    let text = host.runtime.explain(inside).unwrap().to_string();
    assert!(text.contains("Stance: ambush.") && text.contains("Dug in: 50%."), "{text}");
    host.send(inside, Order::move_to(east(14.0)));
    host.run(20);
    assert!(dug_in(&host, inside) < 0.1);
}

/// Every stance at work at once.
fn skirmishes() -> Host {
    let mut host = Host::field(&["time.tick=250ms", "combat.speed=1.5"]);
    let scenes = [
        ("rifle-squad", Stance::Ambush, "motorised-squad", Stance::Engage),
        ("rifle-squad", Stance::Engage, "convoy", Stance::PushThrough),
        ("civilians", Stance::Flee, "motorised-squad", Stance::Engage),
        ("fire-team", Stance::HoldFire, "tank", Stance::Engage),
    ];
    for ((blue, waits, red, comes), north) in scenes.into_iter().zip([2e3, 6e3, 1e4, 1.4e4]) {
        host.add_as(blue, "blue", [5000.0, north + 50.0], waits);
        for from in [[4200.0, north], [5000.0, north - 900.0]] {
            let red = host.add(red, "red", from);
            host.send(red, Order::move_to([1e4 - from[0], 2.0 * north - from[1]]).stance(comes));
        }
    }
    host
}

#[test]
fn all_of_it_survives_a_resume_at_every_tick() {
    let (mut steady, mut twin) = (skirmishes(), skirmishes());
    for _ in 0..600 {
        let save = twin.runtime.save().unwrap();
        twin.runtime.load(&save, &LoadOptions::resume()).unwrap();
        for host in [&mut steady, &mut twin] {
            (0..250_000 / TICK.as_micros()).for_each(|_| host.tick());
        }
        assert_eq!(steady.runtime.state_hash().unwrap(), twin.runtime.state_hash().unwrap());
    }
    assert_eq!(steady.events, twin.events);
    for wanted in [Diversion::Rout, Diversion::Flight, Diversion::Pursuit] {
        let is_it = |event: &Event| matches!(event, Event::World(WorldEvent::Diverted { reason, .. }) if *reason == wanted);
        assert!(steady.count(is_it) > 0, "no {wanted}");
    }
}

#[test]
fn the_ends_of_fights_count_every_loss_through_restarts_and_stances_last() {
    let mut host = skirmishes();
    let stances = |host: &Host| -> Vec<_> {
        host.runtime.world().groups().map(|it| (it.own_stance(), it.stance())).collect()
    };
    for _ in 0..60 {
        host.run(10);
        let (before, save) = (stances(&host), host.runtime.save().unwrap());
        host.runtime.load(&save, &LoadOptions::restart()).unwrap();
        assert_eq!(stances(&host), before);
    }
    assert_eq!(host.runtime.fights().len(), 0);
    let (mut seen, mut reported, mut winners) = ([0; 2], [0; 2], 0);
    for event in &host.events {
        match event {
            Event::World(WorldEvent::Killed { side, .. }) => seen[side.index()] += 1,
            Event::FightEnded { winner, holders, losses, .. } => {
                losses.iter().for_each(|it| reported[it.side.index()] += it.killed);
                assert!(winner.is_none_or(|side| holders.contains(side)));
                winners += usize::from(winner.is_some());
            }
            _ => {}
        }
    }
    assert_eq!(seen, reported);
    assert!(seen[0] > 10 && winners >= 3, "{seen:?} {winners}");
}

#[test]
fn one_who_flees_goes_round_an_enemy_that_stands_in_its_way() {
    let mut host = Host::new(builder(Map::open(1e4, 1e4), &[]));
    let walkers = host.add_as("civilians", "blue", HERE, Stance::Flee);
    host.add_as("sentry", "red", east(1000.0), Stance::Engage);
    host.send(walkers, Order::move_to(east(2000.0)));
    host.run(3 * 3600);
    let end = host.runtime.world().place_of(walkers).unwrap();
    assert!(end.distance(east(2000.0).into()) < 10.0, "{:?}", host.diversions(walkers));
}

#[test]
fn one_who_flees_between_two_enemies_gets_out_sideways() {
    let mut host = Host::field(&[]);
    let walkers = host.add_as("civilians", "blue", HERE, Stance::Flee);
    for metres in [-190.0, 200.0] {
        host.add_as("sentry", "red", east(metres), Stance::HoldFire);
    }
    host.run(600);
    assert!(host.diversions(walkers).len() <= 3, "{}", host.diversions(walkers).len());
    assert!((host.group(walkers).place().point.y - HERE[1]).abs() > 400.0);
}

#[test]
fn one_who_flees_runs_past_a_zone_that_bars_it() {
    let mut host = Host::field(&[]);
    let zone = world::Zone::new(east(-500.0), 150.0, [world::Ban::Entry]);
    host.runtime.edit().add_zone(zone).unwrap();
    let walkers = host.add_as("civilians", "blue", HERE, Stance::Flee);
    host.add_as("sentry", "red", east(200.0), Stance::HoldFire);
    host.run(400);
    assert_eq!(host.diversions(walkers), [Diversion::Flight]);
    assert!(host.group(walkers).place().distance(HERE.into()) > 400.0);
}

#[test]
fn a_plane_on_the_ground_is_helpless() {
    let mut host = Host::new(builder(Map::open(1e4, 1e4), &[]));
    host.add_as("plane", "blue", HERE, Stance::Engage);
    let tank = host.add_as("tank", "red", east(800.0), Stance::Engage);
    assert_eq!(host.opening(10).map(|(opener, _)| opener), Some(tank));
    host.run(20);
    let winner = host.events.iter().find_map(|event| match event {
        Event::FightEnded { winner, .. } => *winner,
        _ => None,
    });
    assert_eq!(winner, Some(host.group(tank).side()));
}

#[test]
fn one_that_finds_no_way_to_flee_waits_ever_longer_before_it_tries_again() {
    let mut host = Host::field(&[]);
    for step in 0..12 {
        let at = Point::from(HERE) + Point::from_heading(30.0 * f64::from(step)) * 120.0;
        host.runtime.edit().add_zone(world::Zone::new(at, 60.0, [world::Ban::Entry])).unwrap();
    }
    host.add_as("sentry", "blue", HERE, Stance::Flee);
    host.add_as("sentry", "red", east(200.0), Stance::HoldFire);
    host.run(1200);
    let failures = host.count(|event| {
        matches!(
            event,
            Event::World(WorldEvent::OrderEnded { outcome: world::Outcome::Failed(_), .. })
        )
    });
    assert!((4..=7).contains(&failures), "{failures}");
}

#[test]
fn one_that_is_walled_in_does_not_set_off_to_flee_in_every_tick() {
    use navigation::{Change, Edit, Shape};

    let mut host = Host::field(&[]);
    let corner = |step: i32| Point::from(HERE) + Point::from_heading(90.0 * f64::from(step)) * 20.0;
    for step in 0..4 {
        let wall = Shape::line(corner(step), corner(step + 1), 2.0);
        host.runtime.edit_terrain(Edit::new(MapId::FIRST, Change::Block, wall)).unwrap();
    }
    let penned = host.add_as("sentry", "blue", HERE, Stance::Flee);
    host.add_as("sentry", "red", east(200.0), Stance::HoldFire);
    host.run(1200);
    let flights = host.diversions(penned).len();
    assert!((1..=10).contains(&flights), "{flights}");
}

#[test]
fn a_real_group_that_flees_is_given_a_way_from_the_enemy_that_it_sees() {
    let mut host = Host::field(&[]);
    let scout = host.add_as("sentry", "blue", east(-900.0), Stance::Flee);
    let guards = host.add("rifle-squad", "red", HERE);
    host.send(scout, Order::move_to(HERE));
    host.stand([HERE[0] - 400.0, HERE[1] - 300.0]);
    host.run(10);
    assert!(host.group(scout).is_real() && host.group(guards).is_real());

    let mut metres = 900.0;
    while host.diversions(scout).is_empty() && metres > 0.0 {
        metres -= 2.0;
        for member in host.members(scout) {
            host.report(member, |report| report.pose(east(-metres)));
        }
        host.run(1);
    }
    assert!((400.0..=450.0).contains(&metres), "it turned at {metres} m");
    assert!(host.group(scout).goal().unwrap().distance(HERE.into()) > 800.0);
}

#[test]
fn a_side_that_is_hostile_to_itself_starts_no_empty_fights() {
    let mut host = Host::field(&[]);
    host.runtime.edit().set_relation("blue", "blue", -1.0).unwrap();
    host.add("rifle-squad", "blue", HERE);
    host.add("rifle-squad", "blue", east(100.0));
    assert_eq!(host.opening(120), None);
}
