//! Fitting to recorded fights.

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
/// times each. `--nocapture` shows the errors.
fn check_predictions(game: &Game) -> Calibration {
    let mut dice = Dice(1);
    let csv = write_fights(&record(game, 500, &mut dice));
    let fit = calibrate(&Rules::default(), &read_fights(csv.as_bytes()).unwrap()).unwrap();
    let file = write_units(&fit.changes).unwrap();
    let catalogue = Catalogue::from_definition(&read_units(file.as_bytes()).unwrap()).unwrap();
    assert_eq!(catalogue, fit.catalogue);
    let rules = rules_of(catalogue, |_| {});

    let (mut wins, mut survivors, mut duration) = (0.0, 0.0, 0.0);
    for seed in 0..200 {
        let armies = game.match_up(&mut dice);
        let played: Vec<_> = (0..150).map(|_| game.play(&armies, &mut dice)).collect();
        let mean =
            |of: &dyn Fn(&skirmish::Played) -> f64| played.iter().map(of).sum::<f64>() / 150.0;
        let [a, b] =
            armies.map(|army| Force::parse(&game.roster(&army), rules.catalogue()).unwrap());
        let guess = odds(&rules, &a, &b, 150, seed).unwrap();
        wins += (guess.a_wins - mean(&|each| f64::from(each.winner == Some(0)))).abs() / 200.0;
        survivors +=
            (guess.a_left - mean(&|each| each.left[0].into())).abs() / a.count() as f64 / 400.0;
        survivors +=
            (guess.b_left - mean(&|each| each.left[1].into())).abs() / b.count() as f64 / 400.0;
        duration += (guess.seconds / mean(&|each| each.seconds) - 1.0).abs() / 200.0;
    }
    let [wins, survivors, duration] = [wins, survivors, duration].map(|error| error * 100.0);
    println!("{}: wins {wins:.1}, survivors {survivors:.1}%, duration {duration:.0}%", game.name);
    assert!(wins <= 8.0 && survivors <= 8.0 && duration <= 25.0, "{file}");
    let (before, after) = (fit.before.unwrap(), fit.held_out.unwrap());
    assert_eq!(after.fights, 100);
    assert!(after.survivors < before.survivors && after.wrong_winner < before.wrong_winner);
    fit
}

#[test]
fn a_fit_predicts_a_shooter() {
    let fit = check_predictions(&skirmish::shooter());
    assert_eq!(fit.warnings, [FitWarning::NeverBreaks]);
    let unit = |name: &str| fit.units.iter().find(|unit| unit.name == name).unwrap();
    assert!(unit("marksman").is_new && !unit("rifleman").is_new);
    assert!(unit("marksman").reach > unit("militia").reach);
    assert!(unit("heavy").toughness > 1.5 * unit("militia").toughness);
}

#[test]
fn a_fit_predicts_a_fantasy_melee() {
    check_predictions(&skirmish::fantasy());
}

#[test]
fn a_fit_predicts_slow_fleets_that_focus_their_fire() {
    check_predictions(&skirmish::fleets());
}

#[test]
fn a_fit_predicts_musketeers_who_run_away() {
    assert_eq!(check_predictions(&skirmish::muskets()).warnings, []);
}

#[test]
fn a_fit_predicts_a_game_whose_rifles_hurt_tanks_and_says_so() {
    let fit = check_predictions(&skirmish::arcade());
    assert!(matches!(&fit.warnings[0], FitWarning::Rearmed(units) if units.len() == 4));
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
