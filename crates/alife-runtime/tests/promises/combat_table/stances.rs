//! The rows for stances, ground and speed. Blue is the side that each row names first.

use alife_runtime::terrain::Cover;
use alife_runtime::world::{ClassDefinition, TemplateDefinition};
use alife_runtime::*;

use super::Row;
use super::trials::{Plot, Results, Trials};

/// The forecast of a win may miss by this share, of which luck in 200 fights explains up to 0.07.
const FORECAST_ERROR: f64 = 0.15;

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A row on how often blue wins, which the forecast must agree with too.
fn wins(case: &str, least: f64, most: f64, results: &Results) -> Row {
    let (found, forecast) = (results.wins[0], results.forecast.win);
    let asked = match (least > 0.0, most < 1.0) {
        (true, true) => format!("wins {} to {}", percent(least), percent(most)),
        (true, false) => format!("wins at least {}", percent(least)),
        (false, _) => format!("wins at most {}", percent(most)),
    };
    let holds = (least..=most + 1e-9).contains(&found)
        && (found - forecast).abs() <= FORECAST_ERROR
        && results.fought > 0.99;
    Row::new(case, &asked, format!("{}; forecast {}", percent(found), percent(forecast)), holds)
}

fn beside_a_march(stance: Stance) -> Results {
    let scene = |plot: &mut Plot<'_>| {
        plot.add(plot.group("rifle-squad", "blue", [0.0, 70.0]).stance(stance));
        plot.send(plot.group("rifle-squad", "red", [-900.0, 0.0]), [900.0, 0.0]);
    };
    Trials::in_the_open().with(scene).play(25)
}

fn ambushes() -> Vec<Row> {
    let meeting = Trials::in_the_open().with(|plot| {
        plot.send(plot.group("rifle-squad", "blue", [500.0, 0.0]), [-900.0, 0.0]);
        plot.send(plot.group("rifle-squad", "red", [-500.0, 0.0]), [900.0, 0.0]);
    });
    vec![
        wins("A marching squad meets an equal one", 0.4, 0.6, &meeting.play(15)),
        wins(
            "A squad in ambush, against an equal marching one",
            0.75,
            1.0,
            &beside_a_march(Stance::Ambush),
        ),
        wins(
            "The same squad holds its fire, and is seen",
            0.0,
            0.6,
            &beside_a_march(Stance::HoldFire),
        ),
    ]
}

fn tanks_against_rockets(cover: Cover) -> Results {
    let team = TemplateDefinition::new("rocket-team", &["anti-tank:4"], &[]);
    let trials = Trials::on(cover, &[], |builder| builder.template(team)).with(|plot| {
        for north in [-30.0, 30.0] {
            plot.send(plot.group("tank", "blue", [-1600.0, north]), [1600.0, north]);
            plot.send(plot.group("rocket-team", "red", [0.0, north]), [-1600.0, north]);
        }
    });
    trials.play(20)
}

fn tanks() -> Vec<Row> {
    vec![
        wins(
            "Two tanks meet eight anti-tank infantry in the open",
            0.9,
            1.0,
            &tanks_against_rockets(Cover::Open),
        ),
        wins("The same in woods", 0.0, 0.25, &tanks_against_rockets(Cover::Woods)),
        wins("The same in a town", 0.0, 0.25, &tanks_against_rockets(Cover::Buildings)),
    ]
}

/// Fire teams that come from these places attack a squad that has held a site for so long.
fn assault(from: &[[f64; 2]], held_for: Span) -> Results {
    let garrison = |plot: &mut Plot<'_>| {
        let name = format!("{:?}", plot.at([0.0, 0.0]));
        let site = SiteDefinition::new(name, plot.at([0.0, 0.0])).owner("red");
        plot.runtime.edit().add_site(site).unwrap();
        plot.add(plot.group("rifle-squad", "red", [0.0, 0.0]));
    };
    let attack = |plot: &mut Plot<'_>| {
        from.iter().for_each(|at| plot.send(plot.group("fire-team", "blue", *at), [0.0, 0.0]));
    };
    Trials::in_the_open().with(garrison).after(held_for).with(attack).play(20)
}

fn assaults() -> Vec<Row> {
    let (abreast, pincer) = ([[-620.0, 0.0], [-620.0, 10.0]], [[-620.0, 0.0], [0.0, 620.0]]);
    let hour = Span::from_hours(1);
    let [fresh, dug_in, flanked] = [(abreast, Span::ZERO), (abreast, hour), (pincer, hour)]
        .map(|(from, held_for)| assault(&from, held_for));
    let row = |case: &str, asked: &str, results: &Results, holds: bool| {
        let (found, forecast) = (results.wins[0], results.forecast.win);
        let text = format!("{}; forecast {}", percent(found), percent(forecast));
        Row::new(case, asked, text, holds && (found - forecast).abs() <= FORECAST_ERROR)
    };
    vec![
        row(
            "Two fire teams abreast attack a squad that has just taken a site",
            "wins 35% to 65%",
            &fresh,
            (0.35..=0.65).contains(&fresh.wins[0]),
        ),
        row(
            "The same, once it has dug in",
            "wins less often",
            &dug_in,
            dug_in.wins[0] < fresh.wins[0] - 0.1,
        ),
        row(
            "The same, dug in, from two directions",
            "wins more often again",
            &flanked,
            flanked.wins[0] > dug_in.wins[0] + 0.1,
        ),
    ]
}

fn convoy(stance: Stance) -> Results {
    let scene = |plot: &mut Plot<'_>| {
        plot.send(plot.group("convoy", "blue", [-1500.0, 0.0]).stance(stance), [2500.0, 0.0]);
        plot.add(plot.group("gun-squad", "red", [0.0, 50.0]));
    };
    let squad = TemplateDefinition::new("gun-squad", &["rifleman:6", "machine-gunner:2"], &[]);
    Trials::on(Cover::Open, &[], |builder| builder.template(squad)).with(scene).play(10)
}

fn convoys() -> Vec<Row> {
    let [halts, pushes] = [Stance::Engage, Stance::PushThrough].map(convoy);
    let beaten = |results: &Results| percent(results.wins[1]);
    let found = format!(
        "halts {}; beaten {}, forecast {}; {} if it engages",
        percent(pushes.blue_halted),
        beaten(&pushes),
        percent(pushes.forecast.loss),
        beaten(&halts)
    );
    let holds = pushes.blue_halted == 0.0
        && pushes.fought > 0.99
        && pushes.wins[1] < halts.wins[1] - 0.2
        && (pushes.wins[1] - pushes.forecast.loss).abs() <= FORECAST_ERROR;
    vec![Row::new(
        "A convoy pushes through past a squad with two machine guns",
        "it never halts, and is beaten less often",
        found,
        holds,
    )]
}

fn deer_and_wolves(wolves_speed: f64) -> Results {
    let animal = |name: &str, unit, speed| {
        let mut class = ClassDefinition::new(name, unit);
        class.speed = speed;
        class
    };
    let mut herd = TemplateDefinition::new("herd", &["deer:8"], &[]);
    herd.stance = Stance::Flee;
    let content = |builder: RuntimeBuilder| {
        let builder = builder.class(animal("deer", "civilian", 4.0)).class(animal(
            "wolf",
            "zombie",
            wolves_speed,
        ));
        builder.template(herd).template(TemplateDefinition::new("pack", &["wolf:4"], &[]))
    };
    let trials = Trials::on(Cover::Open, &[], content).with(|plot| {
        let herd = plot.add(plot.group("herd", "blue", [0.0, 0.0]));
        let pack = plot.add(plot.group("pack", "red", [-500.0, 0.0]));
        plot.runtime.edit().order(pack, Order::chase(herd, Span::from_mins(5))).unwrap();
    });
    trials.play(8)
}

fn flights() -> Vec<Row> {
    let [slower, faster] = [3.0, 7.0].map(deer_and_wolves);
    let found = |results: &Results| {
        format!("caught {}; forecast {}", percent(results.wins[1]), percent(results.forecast.loss))
    };
    let escapes = slower.fought == 0.0 && slower.blue_halted == 0.0 && slower.forecast.loss == 0.0;
    vec![
        Row::new(
            "Deer flee from slower wolves",
            "they never stop, and get away",
            found(&slower),
            escapes,
        ),
        Row::new(
            "The same from faster wolves",
            "they are caught",
            found(&faster),
            faster.wins[1] > 0.9 && faster.forecast.loss > 0.9,
        ),
    ]
}

fn pursuits() -> Vec<Row> {
    let rout = |changes: &[&str]| {
        let squad = |plot: &mut Plot<'_>| {
            plot.add(plot.group("tank", "blue", [0.0, 0.0]));
            plot.add(plot.group("rifle-squad", "red", [400.0, 0.0]));
        };
        Trials::on(Cover::Open, changes, |builder| builder).with(squad).play(5)
    };
    let (pursued, let_go) = (rout(&[]), rout(&["combat.pursuit=0s"]));
    let (found, forecast) = (pursued.losses[1], pursued.forecast.their_losses);
    let text =
        format!("{found:.1} lost, forecast {forecast:.1}; {:.1} with no pursuit", let_go.losses[1]);
    let holds = found > let_go.losses[1] + 0.5 && (found - forecast).abs() < 0.7;
    vec![Row::new("A tank breaks a squad, and pursues it", "the squad loses more", text, holds)]
}

pub(super) fn rows() -> Vec<Row> {
    [ambushes, tanks, assaults, convoys, flights, pursuits]
        .into_iter()
        .flat_map(|rows| rows())
        .collect()
}
