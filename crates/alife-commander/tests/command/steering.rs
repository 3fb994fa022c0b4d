//! The host steers a commander, and asks why.

use alife_commander::*;
use alife_runtime::*;

use crate::game::*;

/// Blue's Port, with an empty site 2 km north and an empty one of red's 5 km east.
fn two_targets(settings: &str) -> Game {
    let sites = [
        site("Port", [2000, 4000], "blue"),
        site("Farm", [2000, 6000], ""),
        site("Fort", [7000, 4000], "red"),
    ];
    Game::new(settings, &[sites.concat(), blue(12, "Port")])
}

#[test]
fn a_forbidden_site_is_left_alone_until_it_is_allowed() {
    let mut game = two_targets("");
    let farm = game.site("Farm");
    game.run(5);
    assert!(game.all::<OperationStarted>().iter().any(|it| it.site == farm));
    game.tell(SetObjective::new("blue", farm, Objective::Forbidden)).unwrap();
    game.run(180);
    assert_eq!((game.owner("Farm"), game.owner("Fort")), ("", "blue"));
    assert_eq!(game.assessment("Farm").decision, Decision::Forbidden);

    game.tell(SetObjective::new("blue", farm, Objective::Normal)).unwrap();
    game.until(180, |game| game.owner("Farm") == "blue");
}

#[test]
fn an_objective_is_taken_and_held_even_outside_the_area() {
    let mut game = two_targets("area = { around = ['Port'], radius = 2500 }");
    game.run(180);
    assert_eq!((game.owner("Farm"), game.owner("Fort")), ("blue", "red"));
    let fort = game.site("Fort");
    game.tell(SetObjective::new("blue", fort, Objective::Priority)).unwrap();
    game.until(180, |game| game.owner("Fort") == "blue" && game.bound_for("Fort") >= 2);
}

#[test]
fn a_group_with_the_hosts_orders_is_left_alone_and_comes_back_when_they_end() {
    let mut game = two_targets("");
    game.run(5);
    let scout = game.started(OperationKind::Scout)[0].groups[0];
    game.edit().replace_orders(scout, Order::hold(Span::from_mins(30))).unwrap();
    let place = game.world().place_of(scout);
    game.run(29);
    assert_eq!(game.world().place_of(scout), place);
    assert_eq!(game.ended(OperationKind::Scout)[0].outcome, OperationOutcome::CalledOff);
    game.until(10, |game| game.world().place_of(scout) != place);
}

#[test]
fn the_host_takes_groups_and_gives_them_back() {
    let mut game = two_targets("");
    game.run(5);
    let all: Vec<GroupId> = game.groups("blue").iter().map(|it| it.id()).collect();
    game.tell(AssignGroups::take(all.clone())).unwrap();
    game.restart();
    game.run(60);
    assert!(
        game.groups("blue").iter().all(|it| it.role().is_none() && it.orders().next().is_none())
    );
    assert_eq!((game.plan_of("blue").groups, game.plan_of("blue").operations.len()), (0, 0));

    game.tell(AssignGroups::give(all, "blue")).unwrap();
    game.until(180, |game| game.owner("Fort") == "blue");
}

#[test]
fn a_bad_message_is_refused_by_name() {
    let mut game = two_targets("");
    let (farm, enemy) = (game.site("Farm"), game.put("sentry", "red", [13_000.0, 100.0]));
    let refusals = [
        game.tell(SetObjective::new("green", farm, Objective::Priority)),
        game.tell(SetObjective::new("blue", SiteId::new(999).unwrap(), Objective::Priority)),
        game.tell(AssignGroups::give([enemy], "blue")),
        game.tell(Message::from_json("retreat", "{}")),
        game.runtime().set("commander.blue.boldness", "9"),
    ];
    let causes = [
        "no commander `green`; there are: blue",
        "no site 999",
        "not of the side",
        "not `retreat`",
        "`commander.blue.boldness`",
    ];
    for (refusal, cause) in refusals.into_iter().zip(causes) {
        let text = refusal.unwrap_err().to_string();
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn explain_gives_the_plan_and_the_belief_behind_it() {
    let mut game = Game::new("", &port_and_fort(20, 3));
    game.until(240, |game| game.phases(OperationKind::Assault).contains(&Phase::Assault));
    let assault = game.started(OperationKind::Assault).pop().unwrap();
    let text = game.sandbox.runtime().explain(assault.groups[0]).unwrap().to_string();
    for part in [
        "under commander blue",
        "assault on Fort, planned against 3.0 squads",
        "phase assault",
        "was looked into",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let plan = game.plan_of("blue").to_string();
    assert!(plan.contains("Fort (attacking) is believed to have 3.0 squads"), "{plan}");
}

#[test]
fn two_commanders_of_a_side_keep_to_their_own_areas_and_groups() {
    let south = "[[commander]]\nside = 'blue'\nname = 'south'\narea.around = ['Dock']\n".to_owned();
    let sites = [
        ("Port", [2000, 7000], "blue"),
        ("Farm", [4000, 7000], ""),
        ("Dock", [2000, 1000], "blue"),
        ("Mine", [4000, 1000], ""),
    ];
    let sites = sites.map(|(name, at, owner)| site(name, at, owner)).concat();
    let mut game = Game::new(
        "name = 'north'\narea.around = ['Port']",
        &[south, sites, blue(4, "Port"), blue(7, "Dock")],
    );
    game.until(90, |game| game.owner("Farm") == "blue" && game.owner("Mine") == "blue");
    assert_eq!(["north", "south"].map(|name| game.plan_of(name).strength.round()), [4.0, 7.0]);
    for started in game.all::<OperationStarted>() {
        assert_eq!(
            started.site,
            game.site(if started.commander == "north" { "Farm" } else { "Mine" })
        );
    }
}

#[test]
fn a_bold_commander_attacks_where_a_timid_one_waits() {
    let attacks = |settings| {
        let mut game = Game::new(settings, &port_and_fort(20, 6)).unaudited();
        game.run(120);
        game.phases(OperationKind::Assault).contains(&Phase::Assault)
    };
    assert_eq!(["boldness = 2", "boldness = 0.5"].map(attacks), [true, false]);
}
