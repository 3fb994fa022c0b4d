//! Fitting the catalogue to fights that the game really played.
//!
//! The quick estimate is smooth and cheap, so least squares runs on that. Simulated fights then
//! measure how far the estimate is off for each record, and the fit is repeated with that taken
//! out, so that it is the simulation that ends up matching.

mod model;
mod report;
mod sample;
mod solve;

use alloc::vec::Vec;

use alife_core::Chance;

use self::model::{Arming, Luck, Model};
pub use self::report::{Calibration, FitWarning, FittedUnit, Misfit};
use self::sample::{Sample, Scales};
use crate::{Error, RecordedFight, Rules};

/// Only the latest fights are used, since more add time and little else.
const MOST_FIGHTS: usize = 5000;
/// One fight in this many is held out.
const HELD_OUT: usize = 5;
/// The pairs of `wounds` and `focus` that are tried where one hit does not kill, from much luck to little.
const WOUNDS_AND_FOCUS: [(u8, u8); 5] = [(2, 2), (3, 4), (4, 4), (6, 8), (9, 8)];
/// How much better, in squared standard errors, a fit must be to justify replacing weapons.
const EVIDENCE_TO_REARM: f64 = 25.0;

/// Fits the attack, toughness, reach, speed and exposure of each unit in `fights`, and the pace, so
/// that fights with positions under the settings of `rules` end as those did. Its catalogue is the
/// starting point, and a name that it lacks is a new unit.
///
/// The same fights always give the same result. It takes the latest 5,000, of up to 100 kinds of
/// unit. A fifth are held out to measure the error, and then used for the final fit too.
///
/// # Errors
/// If there are no fights, or they have too many kinds of unit.
///
/// ```
/// use alife_combat::{RecordedFight, Rules, calibrate};
///
/// // In the game, four militia always beat six bandits.
/// let fight = RecordedFight::new("militia:4".parse()?, "bandit:6".parse()?, 3, 0, 90.0)?;
/// let calibration = calibrate(&Rules::default(), &vec![fight; 8])?;
/// let attack = |name| calibration.units.iter().find(|unit| unit.name == name).map(|unit| unit.attack);
/// assert!(attack("militia") > attack("bandit"));
/// # Ok::<(), alife_combat::Error>(())
/// ```
pub fn calibrate(rules: &Rules, fights: &[RecordedFight]) -> Result<Calibration, Error> {
    let older = fights.len().saturating_sub(MOST_FIGHTS);
    let fights = &fights[older..];
    if fights.is_empty() {
        return Err(Error::NoFights);
    }
    let start = Model::new(rules, fights)?;
    let samples = fights.iter().map(|fight| Sample::new(fight, start.base()));
    let mut samples = samples.collect::<Result<Vec<_>, _>>()?;
    shuffle(&mut samples);
    let held = if samples.len() >= 2 * HELD_OUT { samples.len() / HELD_OUT } else { 0 };

    let armed = choose_arming(&start, &samples[held..])?;
    let mut model = choose_whether_one_hit_kills(&armed, &samples[held..])?;
    match_simulation(&mut model, &mut samples[held..], 1)?;
    let mut model = choose_luck(&model, &samples[held..])?;
    match_simulation(&mut model, &mut samples[held..], 1)?;
    let unseen = &samples[..held];
    let held_out = Misfit::measure(&model.finished_rules()?, unseen)?;
    let before = Misfit::measure(&start.unfitted_rules(), unseen)?;
    match_simulation(&mut model, &mut samples, 2)?;
    Calibration::new(&model, &samples, held_out, before, older)
}

fn shuffle<T>(items: &mut [T]) {
    let mut chance = Chance::new(0).purpose("held out");
    for last in (1..items.len()).rev() {
        items.swap(last, chance.below(last as u64 + 1) as usize);
    }
}

/// Makes a first fit, with the weapons that explain the records best.
fn choose_arming(start: &Model, samples: &[Sample]) -> Result<Model, Error> {
    let rough = |arming: Arming| -> Result<(f64, Model), Error> {
        let mut model = start.armed(arming);
        model.set_pace_from(samples)?;
        let cost = solve::improve(&mut model, samples, &Scales::rough(), 15)?;
        Ok((cost, model))
    };
    let mut best = rough(Arming::Own)?;
    for arming in start.other_armings() {
        let rival = rough(arming)?;
        if rival.0 + EVIDENCE_TO_REARM < best.0 {
            best = rival;
        }
    }
    Ok(best.1)
}

/// Where one hit kills, the winners lose more members than where the same damage only wounds them.
fn choose_whether_one_hit_kills(model: &Model, samples: &[Sample]) -> Result<Model, Error> {
    let scales = Scales::measure(&model.predict(samples)?, samples);
    let refit = |luck: Luck| -> Result<(f64, Model), Error> {
        let mut model = model.with_luck(luck);
        solve::improve(&mut model, samples, &scales, 6)?;
        Ok((sample::outcome_error(&model.predict(samples)?, samples), model))
    };
    let (wounding, killing) = (refit(model.luck)?, refit(Luck { wounds: 1, focus: 1 })?);
    Ok(if killing.0 < wounding.0 { killing.1 } else { wounding.1 })
}

/// Chooses how damage becomes deaths, so that simulated fights vary as much as the records stray
/// from the fit. What the fit cannot explain thus counts as luck, and keeps its odds modest.
fn choose_luck(model: &Model, samples: &[Sample]) -> Result<Model, Error> {
    let wanted = sample::variance_of_misses(&model.predict(samples)?, samples);
    if model.luck.wounds == 1
        || sample::affordable_runs(samples, model.round_seconds(), 1).is_none()
    {
        return Ok(model.clone());
    }
    let mut best = (f64::INFINITY, model.clone());
    for (wounds, focus) in WOUNDS_AND_FOCUS {
        let candidate = model.with_luck(Luck { wounds, focus });
        let variance = sample::variance_of_luck(&candidate.rules()?, samples)?;
        if (variance - wanted).abs() < best.0 {
            best = ((variance - wanted).abs(), candidate);
        }
        if variance <= wanted {
            break;
        }
    }
    Ok(best.1)
}

fn match_simulation(model: &mut Model, samples: &mut [Sample], passes: u64) -> Result<(), Error> {
    for pass in 0..passes {
        let rules = model.rules()?;
        let runs = sample::affordable_runs(samples, model.round_seconds(), 16);
        let mut seeds = Chance::new(pass);
        for sample in samples.iter_mut() {
            sample.measure_bias(&rules, runs, seeds.bits())?;
        }
        let scales = Scales::measure(&model.predict(samples)?, samples);
        solve::improve(model, samples, &scales, 4)?;
    }
    Ok(())
}
