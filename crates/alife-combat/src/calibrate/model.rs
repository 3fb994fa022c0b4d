//! The parameters of the fit, and the catalogue that they stand for.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::sample::{Measures, RulesByRetreat, Sample};
use crate::catalogue::folded;
use crate::definition::ARMOURS;
use crate::error::within;
use crate::number::{Fixed, to_f64};
use crate::unit::FARTHEST;
use crate::{
    Catalogue, CatalogueDefinition, CombatSettings, DamageDefinition, Error, RecordedFight, Rules,
    Span, Unit, UnitDefinition, UnitId, WeaponDefinition,
};

/// A typical fight is simulated in at most so many rounds.
const ROUNDS: f64 = 50.0;
/// A unit's wounds go as this power of its toughness.
const WOUNDS_EXPONENT: f64 = 0.7;
const MOST_UNITS: f64 = 100.0;
/// A rifle that no armour stops, for units whose records the stock weapons cannot explain.
const ALL_ROUND: &str = "all-round";
/// Units never break if at least this share of the fights were to the last.
const TO_THE_LAST_SHARE: f64 = 0.9;

/// One number of the fit: a logarithm of a factor on a starting value, except where its name says.
#[derive(Debug, Clone, Copy)]
pub(super) struct Parameter {
    /// The unit whose fights it changes, or `None` for all.
    pub unit: Option<UnitId>,
    /// The mean of its prior distribution. `spread` is the standard deviation.
    pub prior: f64,
    pub spread: f64,
    pub least: f64,
    pub greatest: f64,
}

const PACE: usize = 0;
const NERVE: usize = 1;
/// The speed of all units, on one that crosses a quarter of the field in a typical fight.
const SPEED: usize = 2;
/// The `falloff` itself.
const FALLOFF: usize = 3;
/// The `front_depth`, on the width of the field.
const FRONT_DEPTH: usize = 4;
const SHARED: usize = 5;

// The parameters of each unit.
const ATTACK: usize = 0;
const TOUGHNESS: usize = 1;
const EXPOSURE: usize = 2;
/// Its reach, as a share of the width of the field.
const REACH: usize = 3;
const OWN_SPEED: usize = 4;
const PER_UNIT: usize = 5;

/// How damage becomes deaths, which least squares cannot fit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Luck {
    /// The `wounds` of a unit of the mean toughness.
    pub wounds: u8,
    pub focus: u8,
}

/// Which of the recorded units have their weapons replaced by [`ALL_ROUND`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Arming {
    Own,
    NewUnits,
    AllUnits,
}

#[derive(Debug, Clone)]
pub(super) struct RecordedUnit {
    pub id: UnitId,
    pub start: Unit,
    pub is_new: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Model {
    /// The starting catalogue, with the new units added.
    base: Catalogue,
    settings: CombatSettings,
    pub subjects: Vec<RecordedUnit>,
    pub parameters: Vec<Parameter>,
    pub values: Vec<f64>,
    pub luck: Luck,
    /// Each subject's `wounds`. They change only with the luck, so that the fit is smooth.
    wounds: Vec<u8>,
    pub arming: Arming,
    pub never_breaks: bool,
    typical_seconds: f64,
}

impl Model {
    pub(super) fn new(rules: &Rules, fights: &[RecordedFight]) -> Result<Self, Error> {
        let mut seen = BTreeSet::new();
        let entries = fights.iter().flat_map(RecordedFight::rosters).flat_map(|r| r.entries());
        let names = entries.map(|(name, _)| name).filter(|name| seen.insert(folded(name)));
        let mut names: Vec<&str> = names.collect();
        within("the number of kinds of unit in the fights", names.len() as f64, 1.0, MOST_UNITS)?;
        names.sort_by_cached_key(|name| folded(name));
        let units = names.iter().copied().map(UnitDefinition::new).collect();
        let mut base = rules.catalogue().clone();
        base.apply(&CatalogueDefinition { units, ..CatalogueDefinition::default() })?;

        let mut durations: Vec<f64> = fights.iter().map(RecordedFight::seconds).collect();
        durations.sort_by(f64::total_cmp);
        let to_the_last = fights.iter().filter(|fight| fight.is_to_the_last()).count();
        let parameter = |unit, spread, limit: f64| Parameter {
            unit,
            prior: 0.0,
            spread,
            least: -limit,
            greatest: limit,
        };
        let mut model = Self {
            settings: rules.settings().clone(),
            subjects: Vec::new(),
            parameters: vec![
                parameter(None, 5.0, 7.0),
                parameter(None, 1.0, 3.0),
                Parameter { prior: 0.5, ..parameter(None, 1.0, 4.0) },
                Parameter { prior: 0.3, least: 0.0, greatest: 0.9, ..parameter(None, 0.2, 0.0) },
                Parameter { prior: -1.5, least: -4.0, ..parameter(None, 1.5, 3.0) },
            ],
            values: Vec::new(),
            luck: Luck { wounds: 3, focus: 4 },
            wounds: vec![3; names.len()],
            arming: Arming::Own,
            never_breaks: fights.len() >= 10
                && to_the_last as f64 >= TO_THE_LAST_SHARE * fights.len() as f64,
            typical_seconds: durations.get(fights.len() / 2).map_or(1.0, |median| median.max(1.0)),
            base,
        };
        // A long fight ends much the same in fewer, longer rounds.
        let round = Span::from_secs_f64((model.typical_seconds / ROUNDS).min(86_400.0));
        model.settings.round = model.settings.round.max(round);
        for name in names {
            let id = model.base.require(name)?;
            let start = model.base.known(id)?.clone();
            model.subjects.push(RecordedUnit {
                id,
                start,
                is_new: rules.catalogue().id(name).is_none(),
            });
            let strength = parameter(Some(id), 1.0, 6.0);
            let reach = Parameter { prior: 0.6, least: 0.01, ..parameter(Some(id), 0.3, 1.0) };
            let (exposure, speed) = (parameter(Some(id), 0.4, 4.0), parameter(Some(id), 0.4, 3.0));
            model.parameters.extend([strength, strength, exposure, reach, speed]);
        }
        model.values = model.parameters.iter().map(|parameter| parameter.prior).collect();
        Ok(model)
    }

    pub(super) fn base(&self) -> &Catalogue {
        &self.base
    }

    pub(super) fn round_seconds(&self) -> f64 {
        self.settings.round.as_secs_f64()
    }

    pub(super) fn armed(&self, arming: Arming) -> Self {
        Self { arming, ..self.clone() }
    }

    /// The same with other luck. A tougher unit takes more wounds, as it takes more hits in a game.
    pub(super) fn with_luck(&self, luck: Luck) -> Self {
        let toughness: Vec<f64> = self
            .changes()
            .units
            .iter()
            .map(|unit| libm::log(unit.toughness.unwrap_or(1.0)))
            .collect();
        let mean = toughness.iter().sum::<f64>() / toughness.len() as f64;
        let wounds = |toughness: &f64| {
            let wounds = f64::from(luck.wounds) * libm::exp(WOUNDS_EXPONENT * (toughness - mean));
            if luck.wounds == 1 { 1 } else { libm::round(wounds).clamp(1.0, 100.0) as u8 }
        };
        Self { luck, wounds: toughness.iter().map(wounds).collect(), ..self.clone() }
    }

    /// The armings worth trying besides the units' own: none unless some unit cannot be hurt by another.
    pub(super) fn other_armings(&self) -> Vec<Arming> {
        let cannot_hurt_some_unit = |subject: &RecordedUnit| {
            let firepower = self.base.profile(subject.id).firepower(None, Fixed::ZERO);
            let armours = self.subjects.iter().map(|target| target.start.armour as usize);
            armours.map(|armour| firepower[armour]).any(|fire| fire == 0)
        };
        let mut armings = Vec::new();
        armings.extend(
            self.subjects
                .iter()
                .any(|s| s.is_new && cannot_hurt_some_unit(s))
                .then_some(Arming::NewUnits),
        );
        armings.extend(
            self.subjects
                .iter()
                .any(|s| !s.is_new && cannot_hurt_some_unit(s))
                .then_some(Arming::AllUnits),
        );
        armings
    }

    pub(super) fn is_rearmed(&self, subject: &RecordedUnit) -> bool {
        self.arming == Arming::AllUnits || self.arming == Arming::NewUnits && subject.is_new
    }

    /// Starts the pace where the durations come out about right, since it may be far from 1.
    pub(super) fn set_pace_from(&mut self, samples: &[Sample]) -> Result<(), Error> {
        for _ in 0..3 {
            let guesses = self.predict(samples)?;
            let mut excess: Vec<f64> = guesses
                .iter()
                .zip(samples)
                .map(|(guess, sample)| guess[3] - sample.seen[3])
                .collect();
            excess.sort_by(f64::total_cmp);
            let pace = self.values[PACE] + excess.get(excess.len() / 2).unwrap_or(&0.0);
            self.values[PACE] =
                pace.clamp(self.parameters[PACE].least, self.parameters[PACE].greatest);
        }
        Ok(())
    }

    pub(super) fn predict(&self, samples: &[Sample]) -> Result<Vec<Measures>, Error> {
        let rules = self.rules()?;
        Ok(samples.iter().map(|sample| sample.predict(&rules)).collect())
    }

    pub(super) fn rules(&self) -> Result<RulesByRetreat, Error> {
        self.rules_with(&self.changes())
    }

    pub(super) fn finished_rules(&self) -> Result<RulesByRetreat, Error> {
        self.rules_with(&self.finished_changes())
    }

    pub(super) fn unfitted_rules(&self) -> RulesByRetreat {
        RulesByRetreat::new(self.base.clone(), &self.settings)
    }

    fn rules_with(&self, changes: &CatalogueDefinition) -> Result<RulesByRetreat, Error> {
        Ok(RulesByRetreat::new(self.base.clone().changed(changes)?, &self.settings))
    }

    /// What the values make of the starting catalogue.
    fn changes(&self) -> CatalogueDefinition {
        let scaled =
            |start: f64, log: f64, least, most| (start * libm::exp(log)).clamp(least, most);
        let pace = scaled(self.base.pace(), self.values[PACE], 0.001, 1000.0);
        let field = self.settings.range.max(1.0);
        let typical_speed = 0.25 * field / (self.typical_seconds * self.settings.speed * pace);
        let each = self.values[SHARED..].chunks_exact(PER_UNIT);
        let unit = |((subject, values), wounds): ((&RecordedUnit, &[f64]), &u8)| {
            let is_rearmed = self.is_rearmed(subject);
            let start = &subject.start;
            // A unit whose weapons are replaced starts from a rifleman's values, and not from its own.
            let from = |value: f64| if is_rearmed { 1.0 } else { value };
            UnitDefinition {
                weapons: is_rearmed.then(|| vec![String::from(ALL_ROUND)]),
                attack: Some(scaled(from(start.attack), values[ATTACK], 0.0, 1000.0)),
                toughness: Some(scaled(from(start.toughness), values[TOUGHNESS], 0.001, 1000.0)),
                exposure: Some(scaled(from(start.exposure), values[EXPOSURE], 0.01, 100.0)),
                reach: Some((field * values[REACH]).min(FARTHEST)),
                speed: Some(scaled(
                    typical_speed,
                    self.values[SPEED] + values[OWN_SPEED],
                    0.01,
                    1000.0,
                )),
                wounds: Some(*wounds),
                nerve: Some(scaled(start.nerve.min(0.99), self.values[NERVE], 0.01, 0.99)),
                ..UnitDefinition::new(start.name.clone())
            }
        };
        let all_round = WeaponDefinition {
            damage: DamageDefinition::from_armours([0.03; ARMOURS]),
            ..WeaponDefinition::new(ALL_ROUND)
        };
        CatalogueDefinition {
            pace: Some(pace),
            closing_speed: None,
            focus: Some(self.luck.focus),
            positions: Some(true),
            front_depth: Some(scaled(field, self.values[FRONT_DEPTH], 0.01, 1e6)),
            falloff: Some(self.values[FALLOFF]),
            weapons: (self.arming != Arming::Own).then_some(all_round).into_iter().collect(),
            units: self.subjects.iter().zip(each).zip(&self.wounds).map(unit).collect(),
        }
    }

    /// The changes as they are handed over: rounded, and keeping what the records cannot show.
    pub(super) fn finished_changes(&self) -> CatalogueDefinition {
        let mut changes = self.changes();
        for (unit, subject) in changes.units.iter_mut().zip(&self.subjects) {
            // Firing from the start shows only that its reach is at least the starting distance.
            if unit.reach.is_some_and(|reach| reach >= self.settings.range) {
                let ranges =
                    self.base.profile(subject.id).weapons.iter().map(|weapon| weapon.range);
                let own = ranges.max().map_or(0.0, to_f64);
                unit.reach = Some(own.max(libm::ceil(self.settings.range)));
            }
            if self.never_breaks || subject.start.nerve >= 1.0 {
                unit.nerve = Some(1.0);
            }
            let values = [&mut unit.attack, &mut unit.toughness, &mut unit.exposure];
            values
                .into_iter()
                .chain([&mut unit.reach, &mut unit.nerve, &mut unit.speed])
                .for_each(round);
        }
        [&mut changes.pace, &mut changes.front_depth, &mut changes.falloff]
            .into_iter()
            .for_each(round);
        changes
    }
}

/// Rounds to four figures, which is more precise than any fit.
fn round(value: &mut Option<f64>) {
    *value = value.and_then(|value| alloc::format!("{value:.3e}").parse().ok());
}
