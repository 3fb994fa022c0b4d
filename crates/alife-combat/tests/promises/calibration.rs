//! Fitting to recorded fights.

use std::f64::consts::SQRT_2;

use alife_combat::{
    Calibration, Catalogue, Error, FitWarning, Force, RecordedFight, Rules, calibrate, odds,
    read_fights, read_units, write_fights, write_units,
};

use crate::rules_of;
use crate::skirmish::{self, Dice, Game};

fn record(game: &Game, fights: usize, dice: &mut Dice) -> Vec<RecordedFight> {
    let fight = |_| {
        let armies = game.match_up(dice);
        let played = game.play(&armies, dice);
        let [a, b] = armies.map(|army| game.roster(&army).parse().unwrap());
        RecordedFight::new(a, b, played.left[0], played.left[1], played.seconds).unwrap()
    };
    (0..fights).map(fight).collect()
}

/// Fits to 500 fights, through both file formats, and compares with 200 new match-ups played 150
/// times each. It gives the mean error in wins, in points. `--nocapture` shows the errors.
fn check_predictions(game: &Game) -> (Calibration, f64) {
    let mut dice = Dice(1);
    let csv = write_fights(&record(game, 500, &mut dice));
    let fit = calibrate(&Rules::default(), &read_fights(csv.as_bytes()).unwrap()).unwrap();
    let file = write_units(&fit.changes).unwrap();
    let catalogue = Catalogue::from_definition(&read_units(file.as_bytes()).unwrap()).unwrap();
    assert_eq!(catalogue, fit.catalogue);
    let rules = rules_of(catalogue, |_| {});

    let (mut wins, mut survivors, mut duration, mut floor) = (0.0, 0.0, 0.0, 0.0);
    for seed in 0..200 {
        let armies = game.match_up(&mut dice);
        let played: Vec<_> = (0..150).map(|_| game.play(&armies, &mut dice)).collect();
        let mean =
            |of: &dyn Fn(&skirmish::Played) -> f64| played.iter().map(of).sum::<f64>() / 150.0;
        let [a, b] =
            armies.map(|army| Force::parse(&game.roster(&army), rules.catalogue()).unwrap());
        let guess = odds(&rules, &a, &b, 150, seed).unwrap();
        wins += (guess.a_wins - mean(&|each| f64::from(each.winner == Some(0)))).abs() / 200.0;
        // Two samples of 150 from the game itself would differ by this much less than two of 75.
        let won = |half: &[skirmish::Played]| half.iter().filter(|it| it.winner == Some(0)).count();
        floor += won(&played[..75]).abs_diff(won(&played[75..])) as f64 / 75.0 / SQRT_2 / 200.0;
        survivors +=
            (guess.a_left - mean(&|each| each.left[0].into())).abs() / a.count() as f64 / 400.0;
        survivors +=
            (guess.b_left - mean(&|each| each.left[1].into())).abs() / b.count() as f64 / 400.0;
        duration += (guess.seconds / mean(&|each| each.seconds) - 1.0).abs() / 200.0;
    }
    let [wins, floor, survivors, duration] =
        [wins, floor, survivors, duration].map(|error| error * 100.0);
    let name = game.name;
    println!(
        "{name}: wins {wins:.2}, floor {floor:.1}, survivors {survivors:.1}%, duration {duration:.0}%"
    );
    assert!(wins <= 8.0 && survivors <= 8.0 && duration <= 25.0, "{file}");
    let (before, after) = (fit.before.unwrap(), fit.held_out.unwrap());
    assert_eq!(after.fights, 100);
    assert!(after.survivors < before.survivors && after.wrong_winner < before.wrong_winner);
    (fit, wins)
}

/// The fits to some games, and their mean error in wins.
fn check_games<const N: usize>(games: [Game; N]) -> ([Calibration; N], f64) {
    let results = std::thread::scope(|scope| {
        let threads = games.each_ref().map(|game| scope.spawn(|| check_predictions(game)));
        threads.map(|thread| thread.join().unwrap())
    });
    let mean = results.iter().map(|(_, wins)| wins).sum::<f64>() / N as f64;
    println!("mean of {N}: {mean:.2}");
    (results.map(|(fit, _)| fit), mean)
}

#[test]
fn a_fit_predicts_five_games_to_within_five_points() {
    use skirmish::{arcade, fantasy, fleets, muskets, shooter};
    let ([shooter, _, _, muskets, arcade], mean) =
        check_games([shooter(), fantasy(), fleets(), muskets(), arcade()]);
    assert!(mean <= 5.0, "{mean}");

    assert_eq!(shooter.warnings, [FitWarning::NeverBreaks]);
    let unit = |name: &str| shooter.units.iter().find(|unit| unit.name == name).unwrap();
    assert!(unit("marksman").is_new && !unit("rifleman").is_new);
    assert!(unit("marksman").reach > unit("militia").reach);
    assert!(unit("heavy").toughness > 1.5 * unit("militia").toughness);
    assert_eq!(muskets.warnings, []);
    assert!(matches!(&arcade.warnings[0], FitWarning::Rearmed(units) if units.len() == 4));
}

#[test]
fn a_fit_predicts_two_games_that_it_was_not_tuned_on() {
    let (_, mean) = check_games([skirmish::ancients(), skirmish::machines()]);
    assert!(mean <= 6.5, "{mean}");
}

#[test]
fn a_fit_to_fights_that_respect_armour_keeps_rifles_off_tanks() {
    let rules = rules_of(Catalogue::default(), |settings| settings.retreat = false);
    let fight = |seed: u32| {
        let a = format!("rifleman:{} anti-tank:{}", 2 + seed % 7, 1 + seed % 3);
        let b = format!("tank:{} militia:{}", seed % 2, 1 + seed % 5);
        let [first, second] =
            [&a, &b.replace("militia", "rifleman")].map(|text| crate::force(&rules, text));
        let run = odds(&rules, &first, &second, 1, seed.into()).unwrap();
        let (a, b) = (a.parse().unwrap(), b.parse().unwrap());
        RecordedFight::new(a, b, run.a_left as u32, run.b_left as u32, run.seconds).unwrap()
    };
    let fit = calibrate(&Rules::default(), &(0..150).map(fight).collect::<Vec<_>>()).unwrap();
    let fitted = rules_of(fit.catalogue, |_| {});
    assert_eq!(crate::fight(&fitted, "militia:20 rifleman:20", "tank:1", 20).b_left, 1.0);
}

#[test]
fn a_unit_with_little_data_is_warned_of() {
    let mut fights = record(&skirmish::muskets(), 120, &mut Dice(2));
    let rare =
        RecordedFight::new("hussar:3".parse().unwrap(), "line:5".parse().unwrap(), 2, 2, 90.0);
    fights.push(rare.unwrap());
    let fit = calibrate(&Rules::default(), &fights).unwrap();
    let [FitWarning::LittleData { unit, fights, .. }] = &fit.warnings[..] else {
        panic!("{:?}", fit.warnings)
    };
    assert_eq!((unit.as_str(), *fights), ("hussar", 1));
    assert!(fit.warnings[0].to_string().contains("`hussar`"));
}

#[test]
fn a_fit_to_noise_that_is_worse_than_its_start_is_warned_of() {
    let mut warned = 0;
    for upsets in 0..10 {
        let fight = |number| {
            let [a, b] =
                ["rifleman:6", "rifleman:4 machine-gunner:1"].map(|it| it.parse().unwrap());
            let [a_left, b_left] = if (number + upsets) % 10 < 6 { [5, 0] } else { [0, 4] };
            RecordedFight::new(a, b, a_left, b_left, 60.0).unwrap()
        };
        let fit = calibrate(&Rules::default(), &(0..10).map(fight).collect::<Vec<_>>()).unwrap();
        let (before, after) = (fit.before.unwrap(), fit.held_out.unwrap());
        let worse = after.wrong_winner > before.wrong_winner && after.survivors > before.survivors;
        assert_eq!(fit.warnings.contains(&FitWarning::WorseThanBefore), worse);
        warned += usize::from(worse);
    }
    assert!((1..10).contains(&warned), "{warned}");
}

#[test]
fn a_handful_of_odd_fights_gives_a_usable_fit_that_says_it_is_unchecked() {
    let csv = "a,b,a_left,b_left,seconds\nx:1,x:1,0,0,0\ncivilian:3,tank:2,3,2,31536000\n";
    let fights = read_fights(csv.as_bytes()).unwrap();
    let fit = calibrate(&Rules::default(), &fights).unwrap();
    assert_eq!(fit.held_out, None);
    assert!(fit.warnings.contains(&FitWarning::NotChecked));
    assert_eq!(Catalogue::from_definition(&fit.changes).unwrap(), fit.catalogue);
    assert_eq!(calibrate(&Rules::default(), &fights).unwrap(), fit);
    assert_eq!(calibrate(&Rules::default(), &[]), Err(Error::NoFights));
}
