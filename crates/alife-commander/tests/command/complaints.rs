//! What players complain of in other systems' commanders. Each test has one complaint for its first line.

use std::collections::BTreeMap;

use alife_commander::*;
use alife_runtime::*;
use alife_scenario::Source;

use crate::game::*;

/// Blue's side sees every red group now.
fn reveal_red(game: &mut Game) {
    for group in game.groups("red").iter().map(|it| it.id()).collect::<Vec<_>>() {
        game.edit().report_sighting("blue", group).unwrap();
    }
}

/// Piecemeal attacks.
#[test]
fn the_force_sent_follows_from_the_believed_defence() {
    let sent = |reds| {
        let mut game = Game::new("", &port_and_fort(60, reds)).unaudited();
        reveal_red(&mut game);
        game.until(240, |game| game.owner("Fort") == "blue");
        let assaults = game.started(OperationKind::Assault);
        assert_eq!(assaults.len(), 1, "{}", game.diary());
        assaults[0].groups.len()
    };
    let [few, some, many] = [1, 3, 8].map(sent);
    assert!(2 <= few && few < some && some < many && many >= 16, "{few} {some} {many}");
}

#[test]
fn a_garrison_of_any_size_is_attacked_by_an_army_that_can_beat_it() {
    let mut game = Game::new("scouts = false", &port_and_fort(5000, 400)).unaudited();
    reveal_red(&mut game);
    game.until(10, |game| !game.started(OperationKind::Assault).is_empty());
    let sent = game.started(OperationKind::Assault)[0].groups.len();
    assert!(sent > 400, "{sent}");
}

#[test]
fn no_attack_is_made_on_a_defence_that_cannot_be_beaten() {
    let mut game = Game::new("", &port_and_fort(12, 12));
    game.run(180);
    assert_eq!(game.assessment("Fort").decision, Decision::TooStrong, "{}", game.diary());
    assert!(!game.phases(OperationKind::Assault).contains(&Phase::Assault), "{}", game.diary());
}

/// The shortest time within which four fifths of the first assault's groups came within 700 m of the fort.
fn spread_of_arrivals(settings: &str) -> Span {
    let mut tables = port_and_fort(8, 5);
    tables.extend([site("Farm", [3000, 6800], "blue"), blue(12, "Farm")]);
    tables.extend(
        ["tank", "motorised-squad"].map(|template| force("blue", 2, template, "Port", "command")),
    );
    let mut game = Game::new(settings, &tables);
    reveal_red(&mut game);
    game.until(240, |game| !game.started(OperationKind::Assault).is_empty());
    let assault = game.started(OperationKind::Assault).remove(0);
    let has = |game: &Game, template| {
        assault.groups.iter().any(|id| game.world().group(*id).unwrap().template() == template)
    };
    assert!(has(&game, "tank") && has(&game, "rifle-squad"));
    let (mut arrivals, end) = (BTreeMap::new(), game.world().now() + Span::from_hours(2));
    while arrivals.len() < assault.groups.len() && game.world().now() < end {
        game.run_seconds(5);
        let is_there = |id: &&GroupId| {
            game.world()
                .group(**id)
                .is_some_and(|it| it.is_engaged() || it.place().distance(assault.at) <= 700.0)
        };
        for id in assault.groups.iter().filter(is_there) {
            arrivals.entry(*id).or_insert(game.world().now());
        }
    }
    let mut times: Vec<WorldTime> = arrivals.into_values().collect();
    times.sort();
    let most = (4 * assault.groups.len()).div_ceil(5);
    times.windows(most).map(|window| window[most - 1] - window[0]).min().unwrap_or(Span::MAX)
}

/// The vehicles arrive first.
#[test]
fn four_fifths_of_an_assault_reach_it_within_three_minutes() {
    let [together, apart] = ["", "gathers = false"].map(spread_of_arrivals);
    assert!(together <= Span::from_mins(3) && apart > Span::from_mins(10), "{together} {apart}");
}

/// Endless regrouping.
#[test]
fn a_force_that_never_gathers_is_given_up_at_its_deadline() {
    let mut game = Game::new("", &port_and_fort(20, 2));
    reveal_red(&mut game);
    game.until(240, |game| !game.started(OperationKind::Assault).is_empty());
    let gathering =
        game.all::<PhaseBegan>().into_iter().find(|it| it.kind == OperationKind::Assault).unwrap();
    assert_eq!(gathering.phase, Phase::Gather);
    while game.ended(OperationKind::Assault).is_empty() {
        assert!(game.world().now() <= gathering.deadline + Span::from_mins(1));
        for group in game.started(OperationKind::Assault).remove(0).groups {
            game.edit().teleport(group, [2000.0, 4000.0]).unwrap();
        }
        game.run(1);
    }
    assert_eq!(game.ended(OperationKind::Assault)[0].outcome, OperationOutcome::TimedOut);
}

/// Blue's commander holds a port in the west, a mill 1.5 km east of it, and wants nothing else.
fn port_and_mill() -> Game {
    let tables =
        [site("Port", [2000, 4000], "blue"), site("Mill", [3500, 4000], "blue"), blue(14, "Port")];
    let mut game = Game::new("", &tables);
    game.run(40);
    game
}

/// Red squads that march on the mill from 2 km east, and that blue keeps in sight.
fn threaten_mill(game: &mut Game, squads: u32) {
    for _ in 0..squads {
        let squad = game.put("rifle-squad", "red", [5500.0, 4000.0]);
        game.edit().order(squad, Order::move_to([3500.0, 4000.0])).unwrap();
    }
    game.run_seconds(5);
    reveal_red(game);
}

/// It reacts only after the loss.
#[test]
fn a_threat_that_is_seen_draws_reserves_before_a_shot_is_fired() {
    let mut game = port_and_mill();
    assert_eq!(game.bound_for("Mill"), 1);
    threaten_mill(&mut game, 8);
    game.run(2);
    assert!(game.bound_for("Mill") >= 5, "{}", game.diary());
    assert_eq!(game.sandbox.runtime().totals().fights_started, 0);
    game.run(60);
    assert_eq!(game.owner("Mill"), "blue", "{}", game.diary());
}

#[test]
fn a_slow_commander_answers_later() {
    let mut game = port_and_mill();
    game.runtime().set("commander.blue.reaction_time", "15m").unwrap();
    threaten_mill(&mut game, 8);
    game.run(10);
    assert_eq!(game.bound_for("Mill"), 1);
    game.until(6, |game| game.bound_for("Mill") > 1);
}

#[test]
fn a_site_that_cannot_be_held_is_given_up_and_later_taken_back() {
    let mut game = Game::new(
        "",
        &[
            site("Port", [200, 4000], "blue"),
            site("Mill", [3500, 4000], "blue"),
            blue(1, "Mill"),
            blue(11, "Port"),
        ],
    );
    game.run(40);
    threaten_mill(&mut game, 12);
    game.until(60, |game| game.owner("Mill") == "red");
    assert_eq!(game.started(OperationKind::Withdrawal).len(), 1, "{}", game.diary());
    assert_eq!(game.world().census(game.world().side_named("blue").unwrap()).members, 96);

    for group in game.groups("red").iter().skip(1).map(|it| it.id()).collect::<Vec<_>>() {
        game.edit().remove_group(group, world::Sink::default()).unwrap();
    }
    game.until(240, |game| game.owner("Mill") == "blue");
}

/// Shuttling.
#[test]
fn with_no_news_no_group_turns_back() {
    let names = ["A", "B", "C", "D", "E"];
    let places = [[1000, 1000], [1500, 6500], [4500, 4000], [8000, 1500], [8000, 6500]];
    let mut tables: Vec<String> =
        names.iter().zip(places).map(|(name, at)| site(name, at, "blue")).collect();
    tables.extend([
        site("Fort", [13_000, 4000], "red"),
        red(5, "Fort"),
        blue(14, "A"),
        blue(9, "B"),
        blue(3, "E"),
    ]);
    let mut game = Game::new("forbidden = ['Fort']", &tables).unaudited();
    let (mut courses, mut moves) = (BTreeMap::<GroupId, Point>::new(), 0);
    for _ in 0..12 * 60 {
        game.run(1);
        for group in game.groups("blue").into_iter().filter(|it| it.velocity().length() > 0.0) {
            let last = courses.insert(group.id(), group.velocity());
            assert!(
                last.is_none_or(|last| last.dot(group.velocity()) >= 0.0),
                "{}",
                game.sandbox.runtime().explain(group.id()).unwrap()
            );
            moves += usize::from(last.is_none());
        }
    }
    assert!(moves >= 15);
    assert!(game.groups("blue").iter().all(|it| it.still_since().is_some()));
}

/// It cheats.
#[test]
fn what_it_has_not_seen_changes_no_order() {
    let orders = |game: &Game| {
        let of_group = |group: &world::Group<'_>| {
            (
                group.id(),
                group.place(),
                group.orders().map(|(_, it)| it.clone()).collect::<Vec<_>>(),
            )
        };
        game.groups("blue").iter().map(of_group).collect::<Vec<_>>()
    };
    // The twins differ in the strength and the place of red's garrison, and in who holds a far site.
    let mut twins =
        [(2, [6000.0, 4000.0], "red"), (25, [6010.0, 4010.0], "")].map(|(squads, at, owner)| {
            let mut tables = port_and_fort(24, 0);
            tables.extend([site("Farm", [3000, 6800], ""), site("Far", [13_500, 500], "red")]);
            let mut game = Game::new("", &tables);
            game.edit().keep_contacts("blue", true).unwrap();
            game.run_seconds(1);
            // Both have as many groups, so that those that blue forms later have the same ids.
            for squad in 0..25 {
                game.put(
                    "rifle-squad",
                    "red",
                    if squad < squads { at } else { [13_900.0, 7900.0] },
                );
            }
            let far = game.site("Far");
            game.edit().set_owner(far, Some(owner).filter(|it| !it.is_empty())).unwrap();
            game
        });
    let has_news = |game: &Game| {
        game.sandbox.runtime().side_view("blue").is_ok_and(|it| it.contacts().next().is_some())
    };
    while !twins.iter().any(has_news) {
        assert_eq!(orders(&twins[0]), orders(&twins[1]));
        twins.iter_mut().for_each(|game| game.run_seconds(10));
    }
    assert!(twins[0].world().now() > WorldTime::ZERO + Span::from_mins(20));
    assert!(twins[0].all::<OperationStarted>().len() >= 2);
    twins.iter_mut().for_each(|game| game.run(120));
    assert_ne!(orders(&twins[0]), orders(&twins[1]));
}

fn with_purse(blues: u32, reds: u32) -> Game {
    let port = site("Port", [2000, 4000], "blue") + "stock = { funds = 100 }\n";
    let mut game = Game::new(
        "good = 'funds'",
        &[port, site("Fort", [6000, 4000], "red"), blue(blues, "Port"), red(reds, "Fort")],
    );
    reveal_red(&mut game);
    game
}

/// Endless reinforcements.
#[test]
fn every_group_that_it_lacks_is_paid_for() {
    let mut game = with_purse(4, 20);
    game.run(240);
    assert_eq!(
        (
            game.counter("commander.blue.bought"),
            game.world().goods_count(game.site("Port"), "funds")
        ),
        (12, 4)
    );
    assert_eq!(game.world().ledger().created_by(world::Source::Replacement), 96);
}

/// Idle reserves.
#[test]
fn it_buys_nothing_while_what_it_has_will_do() {
    let mut game = with_purse(16, 1);
    game.until(240, |game| game.owner("Fort") == "blue");
    game.run(60);
    assert_eq!(game.counter("commander.blue.bought"), 0, "{}", game.diary());
}

/// Puts the squads of an ambush at a place, and takes them away again once they have beaten someone.
fn spring_ambush(game: &mut Game, at: [f64; 2], squads: u32, is_over: impl Fn(&Game) -> bool) {
    let ambush = || NewGroup::new("rifle-squad", "red", at).stance(Stance::Ambush);
    let ambushers: Vec<GroupId> =
        (0..squads).map(|_| game.edit().add_group(ambush()).unwrap()).collect();
    game.until(240, is_over);
    ambushers
        .into_iter()
        .for_each(|group| _ = game.edit().remove_group(group, world::Sink::default()));
}

/// The same ambush for ever, and a road shunned for ever.
#[test]
fn a_failure_deters_it_and_then_fades() {
    let mut game = Game::new("scouts = false\nloss_limit = 1", &port_and_fort(40, 0)).unaudited();
    spring_ambush(&mut game, [6000.0, 4000.0], 25, |game| {
        !game.ended(OperationKind::Assault).is_empty()
    });
    let (failed, first) = game.timed::<OperationEnded>().remove(0);
    assert_eq!(first.outcome, OperationOutcome::Repulsed);
    game.until(24 * 60, |game| game.owner("Fort") == "blue");
    let again =
        game.timed::<OperationStarted>().into_iter().find(|(time, _)| *time > failed).unwrap().0;
    assert!(again - failed >= Span::from_hours(1), "{}", game.diary());
}

#[test]
fn reserves_go_round_where_one_was_ambushed_until_that_is_forgotten() {
    // The ground is generated, since routes on open ground have no cells to weigh.
    let text = field(
        "forbidden = ['Fort']",
        &[
            site("Port", [2000, 3000], "blue"),
            site("Mill", [4000, 3000], "blue"),
            site("Fort", [5900, 3000], "red"),
        ],
    );
    let folder = flat_land(6000, |_| 3);
    let text = text.replace("terrain.open = [14000, 8000]", "terrain.heights = 'land.asc'");
    let mut game = Game::of(&Source::text("war.toml", text, folder.path())).unaudited();
    let ambush = [3000.0, 3000.0];
    // How near the next squad from the port comes to the place of the ambush.
    let nearest_pass = |game: &mut Game| {
        let squad = game
            .edit()
            .add_group(NewGroup::new("rifle-squad", "blue", [2000.0, 3000.0]).role("command"))
            .unwrap();
        let distances = (0..120).filter_map(|_| {
            game.run_seconds(20);
            game.world().place_of(squad).map(|place| place.distance(ambush.into()))
        });
        let nearest = distances.fold(f64::INFINITY, f64::min);
        _ = game.edit().remove_group(squad, world::Sink::default());
        nearest
    };
    game.edit()
        .add_group(NewGroup::new("rifle-squad", "blue", [2000.0, 3000.0]).role("command"))
        .unwrap();
    spring_ambush(&mut game, ambush, 6, |game| {
        game.sandbox.runtime().totals().fights_started > 0
            && !game.groups("blue").iter().any(|it| it.is_engaged())
    });
    for survivor in game.groups("blue").iter().map(|it| it.id()).collect::<Vec<_>>() {
        game.edit().remove_group(survivor, world::Sink::default()).unwrap();
    }
    assert!(nearest_pass(&mut game) > 250.0);
    game.run(24 * 60);
    assert!(nearest_pass(&mut game) < 100.0);
}

/// One flipping town drains it.
#[test]
fn what_it_spends_on_one_place_is_bounded() {
    let lost_in_twelve_hours = |settings| {
        let mut game = Game::new(settings, &port_and_fort(40, 0)).unaudited();
        let fort = game.site("Fort");
        for _ in 0..12 * 60 {
            game.run(1);
            // Whoever takes the fort is wiped out, and it is red's again.
            if game.owner("Fort") == "blue" {
                let there = game
                    .groups("blue")
                    .into_iter()
                    .filter(|it| it.place().distance([6000.0, 4000.0].into()) < 300.0);
                let members: Vec<MemberId> =
                    there.flat_map(|it| it.members().map(|member| member.id())).collect();
                members.into_iter().for_each(|member| game.edit().kill(member, None).unwrap());
                game.edit().set_owner(fort, Some("red")).unwrap();
            }
        }
        320 - game.world().census(game.world().side_named("blue").unwrap()).members
    };
    let [bounded, unbounded] = ["loss_limit = 0.1", "loss_limit = 1"].map(lost_in_twelve_hours);
    assert!(bounded > 0 && bounded <= 128 && unbounded >= bounded * 3 / 2, "{bounded} {unbounded}");
}

/// It only postures.
#[test]
fn the_stronger_side_attacks_and_wins() {
    let sites = [
        ("A", [2000, 2500], "blue"),
        ("B", [2500, 5500], "blue"),
        ("C", [6000, 2500], "red"),
        ("D", [6500, 5500], "red"),
        ("E", [9500, 4000], "red"),
    ];
    let mut tables: Vec<String> = sites.map(|(name, at, owner)| site(name, at, owner)).into();
    tables.extend([blue(40, "A"), force("red", 18, "rifle-squad", "C", "command")]);
    let mut game = Game::new("", &tables).unaudited();
    game.until(16 * 60, |game| sites.iter().all(|(name, ..)| game.owner(name) == "blue"));
}

#[test]
fn a_target_that_is_many_hours_away_is_attacked_in_the_end() {
    let tables =
        [site("Port", [2000, 4000], "blue"), site("Fort", [35_000, 4000], "red"), blue(9, "Port")];
    let text = field("", &tables).replace("[14000, 8000]", "[40000, 8000]");
    let mut game = Game::of(&Source::text("war.toml", text, "")).unaudited();
    game.until(16 * 60, |game| game.owner("Fort") == "blue");
}

/// Idle reserves, in an army that is too large to be read or moved in one step.
#[test]
fn thousands_in_the_rear_all_set_out_for_the_front_within_a_minute() {
    let mut tables = port_and_fort(0, 1);
    tables.extend([site("Rear", [500, 7000], "blue"), blue(2500, "Rear")]);
    let mut game = Game::new("", &tables).unaudited();
    game.run_seconds(60);
    let has_orders = |group: &&world::Group<'_>| group.orders().next().is_some();
    assert_eq!(game.groups("blue").iter().filter(has_orders).count(), game.groups("blue").len());
}
