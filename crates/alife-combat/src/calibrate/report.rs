//! What a fit found, and how far to trust it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

use super::model::Model;
use super::sample::{RulesByRetreat, Sample, affordable_runs};
use crate::{Catalogue, CatalogueDefinition, Error, odds};

/// A unit seen in fewer fights than this is warned of.
const ENOUGH_FIGHTS: u32 = 30;

/// The result of [`calibrate`](crate::calibrate()).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// The fitted catalogue.
    pub catalogue: Catalogue,
    /// What makes that catalogue from the stock one: the content of the units file.
    pub changes: CatalogueDefinition,
    /// The units that the fights had in them, by name.
    pub units: Vec<FittedUnit>,
    /// How many fights were used.
    pub fights: u32,
    /// The error on fights that the fit had not seen. `None` with fewer than ten fights in all.
    pub held_out: Option<Misfit>,
    /// The starting catalogue's error on the same fights.
    pub before: Option<Misfit>,
    /// What the user should know before relying on it.
    pub warnings: Vec<FitWarning>,
}

/// What was fitted for one unit.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FittedUnit {
    /// Its name.
    pub name: String,
    /// Whether the starting catalogue lacked it.
    pub is_new: bool,
    /// How many of the fights it was in.
    pub fights: u32,
    /// What multiplies the damage of its weapons.
    pub attack: f64,
    /// The damage that kills it.
    pub toughness: f64,
    /// Its range in metres, for fights that start at the `range` setting.
    pub reach: f64,
}

/// How far predictions are from single fights. Luck alone keeps these above zero.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Misfit {
    /// How many fights were predicted.
    pub fights: u32,
    /// The share that the favourite did not win; a draw counts as half.
    pub wrong_winner: f64,
    /// The mean miss in survivors, as a share of their force.
    pub survivors: f64,
    /// The median miss in duration, as a share of the shorter of the two.
    pub duration: f64,
}

/// Something to know about a fit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum FitWarning {
    /// A unit was in too few fights for its values to be trusted.
    #[non_exhaustive]
    LittleData {
        /// Its name.
        unit: String,
        /// How many it was in.
        fights: u32,
    },
    /// These units only ever fought copies of their own force, which says nothing of their strength.
    OnlyMirrored(Vec<String>),
    /// The records show hits that these units' weapons cannot make, so they got one that hurts all.
    Rearmed(Vec<String>),
    /// Nearly all fights were to the last, so the fitted units never break.
    NeverBreaks,
    /// There were too few fights to hold any out.
    NotChecked,
    /// So many of the oldest fights were not used.
    OldestIgnored(u64),
    /// On the fights held out, the fit missed both winners and survivors by more than the start did.
    WorseThanBefore,
}

impl fmt::Display for FitWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LittleData { unit, fights } => write!(
                f,
                "too little data for `{unit}`: it is in {fights} of the fights, and needs {ENOUGH_FIGHTS}"
            ),
            Self::OnlyMirrored(units) => write!(
                f,
                "too little data for {}: both sides always have the same number",
                units.join(", ")
            ),
            Self::Rearmed(units) => write!(
                f,
                "the fights do not fit the weapons of {}, which now hurt any armour",
                units.join(", ")
            ),
            Self::NeverBreaks => {
                f.write_str("nearly all fights were to the last, so the fitted units never retreat")
            }
            Self::NotChecked => {
                f.write_str("with under ten fights, none were held out to check the fit")
            }
            Self::OldestIgnored(count) => write!(f, "the oldest {count} fights were not used"),
            Self::WorseThanBefore => f.write_str(
                "the fitted units predict the held-out fights worse than the old ones; record more",
            ),
        }
    }
}

impl Misfit {
    fn is_worse_than(&self, other: &Self) -> bool {
        self.wrong_winner > other.wrong_winner && self.survivors > other.survivors
    }

    pub(super) fn measure(
        rules: &RulesByRetreat,
        samples: &[Sample],
    ) -> Result<Option<Self>, Error> {
        let (mut wrong_winner, mut survivors, mut durations) = (0.0, 0.0, Vec::new());
        let Some(first) = samples.first() else { return Ok(None) };
        let runs = affordable_runs(samples, rules.of(first).settings().round.as_secs_f64(), 40);
        for (sample, seed) in samples.iter().zip(0..) {
            let [a, b] = &sample.forces;
            let guess = match runs {
                Some(runs) => sample.measures_of(&odds(rules.of(sample), a, b, runs, seed)?),
                None => sample.estimated(rules),
            };
            let [_, lead, sum, duration] = core::array::from_fn(|at| sample.seen[at] - guess[at]);
            let favourite = if guess[0] == 0.5 { 0.5 } else { libm::round(guess[0]) };
            wrong_winner += (sample.seen[0] - favourite).abs();
            survivors += ((sum + lead).abs() + (sum - lead).abs()) / 4.0;
            durations.push(libm::expm1(duration.abs()));
        }
        durations.sort_by(f64::total_cmp);
        let fights = samples.len() as u32;
        Ok(Some(Self {
            fights,
            wrong_winner: wrong_winner / f64::from(fights),
            survivors: survivors / f64::from(fights),
            duration: durations[durations.len() / 2],
        }))
    }
}

impl Calibration {
    pub(super) fn new(
        model: &Model,
        samples: &[Sample],
        held_out: Option<Misfit>,
        before: Option<Misfit>,
        ignored: usize,
    ) -> Result<Self, Error> {
        let catalogue = model.base().clone().changed(&model.finished_changes())?;
        let (mut units, mut warnings) = (Vec::new(), Vec::new());
        let (mut mirrored, mut rearmed) = (Vec::new(), Vec::new());
        for subject in &model.subjects {
            let counts = samples.iter().map(|sample| {
                let stacks = sample.forces.each_ref().map(|force| force.stacks.iter());
                stacks.map(|mut stacks| stacks.find(|s| s.unit == subject.id).map(|s| s.count))
            });
            let fights = counts.clone().filter(|counts| *counts != [None, None]).count() as u32;
            let unit = catalogue.known(subject.id)?;
            let name = unit.name.clone();
            if fights < ENOUGH_FIGHTS {
                warnings.push(FitWarning::LittleData { unit: name.clone(), fights });
            } else if counts.clone().all(|[a, b]| a == b) {
                mirrored.push(name.clone());
            }
            rearmed.extend(model.is_rearmed(subject).then(|| name.clone()));
            let (attack, toughness, reach) =
                (unit.attack, unit.toughness, unit.reach.unwrap_or(0.0));
            units.push(FittedUnit {
                name,
                is_new: subject.is_new,
                fights,
                attack,
                toughness,
                reach,
            });
        }
        warnings.extend((!mirrored.is_empty()).then_some(FitWarning::OnlyMirrored(mirrored)));
        warnings.extend((!rearmed.is_empty()).then_some(FitWarning::Rearmed(rearmed)));
        warnings.extend(model.never_breaks.then_some(FitWarning::NeverBreaks));
        warnings.extend(held_out.is_none().then_some(FitWarning::NotChecked));
        let worse =
            held_out.zip(before).is_some_and(|(after, before)| after.is_worse_than(&before));
        warnings.extend(worse.then_some(FitWarning::WorseThanBefore));
        warnings.extend((ignored > 0).then_some(FitWarning::OldestIgnored(ignored as u64)));
        let (changes, fights) = (catalogue.changes(), samples.len() as u32);
        Ok(Self { catalogue, changes, units, fights, held_out, before, warnings })
    }
}
