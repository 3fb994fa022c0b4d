//! Units and weapons by name.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::error::within;
use crate::unit::{UNKNOWN_UNIT, Unit, UnitProfile, Weapon};
use crate::{CatalogueDefinition, Error, UnitDefinition, WeaponDefinition, stock};

const MOST_ENTRIES: usize = 1 << 16;
const LONGEST_NAME: usize = 100;

/// A unit's position in its [`Catalogue`]. Extending a catalogue keeps ids; saves hold names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) u16);

impl UnitId {
    /// The position, counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The units and weapons that fights are made of. It starts as the stock ones.
///
/// ```
/// use alife_combat::{Catalogue, CatalogueDefinition, UnitDefinition};
///
/// let mut veteran = UnitDefinition::new("veteran");
/// (veteran.like, veteran.attack) = (Some("rifleman".into()), Some(1.5));
/// let mut changes = CatalogueDefinition::default();
/// changes.units.push(veteran);
///
/// let catalogue = Catalogue::from_definition(&changes)?;
/// let id = catalogue.require("Veteran")?;
/// assert_eq!(catalogue.unit(id).map(|unit| unit.attack), Some(1.5));
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Catalogue {
    pace: f64,
    closing_speed: f64,
    focus: u8,
    positions: bool,
    front_depth: f64,
    falloff: f64,
    weapons: BTreeMap<String, Weapon>,
    units: Vec<Unit>,
    ids: BTreeMap<String, UnitId>,
    profiles: Vec<UnitProfile>,
}

/// The form in which names are compared.
pub(crate) fn folded(name: &str) -> String {
    name.to_lowercase()
}

/// What keeps a name from being written in a roster, if anything.
pub(crate) fn fault_in_name(name: &str) -> Option<&'static str> {
    if name.is_empty() {
        Some("has no name")
    } else if name.len() > LONGEST_NAME {
        Some("has a name of over 100 bytes")
    } else if name.contains(|c: char| c.is_control() || c.is_whitespace() || ":,;".contains(c)) {
        Some("has a space, `:`, `,`, `;` or a control character in its name")
    } else {
        None
    }
}

fn fault(kind: &str, name: &str, cause: impl ToString) -> Error {
    Error::Definition { subject: format!("{kind} `{name}`"), cause: cause.to_string() }
}

fn check_names<'a>(kind: &str, names: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    for name in names {
        if let Some(cause) = fault_in_name(name) {
            return Err(fault(kind, name, format!("it {cause}")));
        }
        if !seen.insert(folded(name)) {
            return Err(fault(kind, name, "it is defined twice"));
        }
    }
    Ok(())
}

impl Default for Catalogue {
    fn default() -> Self {
        let units = stock::units();
        let mut catalogue = Self {
            pace: 1.0,
            closing_speed: 3.0,
            focus: 1,
            positions: false,
            front_depth: 100.0,
            falloff: 0.0,
            weapons: stock::weapons().into_iter().map(|each| (each.name.clone(), each)).collect(),
            ids: units.iter().zip(0..).map(|(unit, id)| (unit.name.clone(), UnitId(id))).collect(),
            units,
            profiles: Vec::new(),
        };
        catalogue.compile();
        catalogue
    }
}

impl Catalogue {
    /// The stock catalogue with `changes` applied.
    ///
    /// # Errors
    /// As [`apply`](Self::apply).
    pub fn from_definition(changes: &CatalogueDefinition) -> Result<Self, Error> {
        Self::default().changed(changes)
    }

    /// Whether a unit has a weapon that must touch its target.
    pub fn has_melee_weapon(&self, unit: UnitId) -> bool {
        self.profile(unit).weapons.iter().any(|weapon| weapon.melee)
    }

    /// Whether a unit has a weapon that need not.
    pub fn has_ranged_weapon(&self, unit: UnitId) -> bool {
        self.profile(unit).weapons.iter().any(|weapon| !weapon.melee)
    }

    /// Adds and overrides units and weapons, all or none.
    ///
    /// # Errors
    /// If a name is invalid or comes twice, a value is out of range, or a unit names a weapon or a
    /// unit that is not there.
    pub fn apply(&mut self, changes: &CatalogueDefinition) -> Result<(), Error> {
        *self = self.clone().changed(changes)?;
        Ok(())
    }

    /// Everything in it, for a save. [`from_definition`](Self::from_definition) makes the same
    /// catalogue from that.
    pub fn definition(&self) -> CatalogueDefinition {
        CatalogueDefinition {
            pace: Some(self.pace),
            closing_speed: Some(self.closing_speed),
            focus: Some(self.focus),
            positions: Some(self.positions),
            front_depth: Some(self.front_depth),
            falloff: Some(self.falloff),
            weapons: self.weapons.values().map(Weapon::definition).collect(),
            units: self.units.iter().map(Unit::definition).collect(),
        }
    }

    /// The same without the stock units and weapons that are as they came: a short units file.
    pub fn changes(&self) -> CatalogueDefinition {
        let (mut changes, stock) = (self.definition(), Self::default().definition());
        changes.weapons.retain(|weapon| !stock.weapons.contains(weapon));
        changes.units.retain(|unit| !stock.units.contains(unit));
        changes
    }

    /// The unit of that name, in any case.
    pub fn id(&self, name: &str) -> Option<UnitId> {
        self.ids.get(name).or_else(|| self.ids.get(&folded(name))).copied()
    }

    /// The unit of that name, or an error that lists the names there are.
    ///
    /// # Errors
    /// If it has no such unit.
    pub fn require(&self, name: &str) -> Result<UnitId, Error> {
        self.id(name).ok_or_else(|| {
            let names = self.units.iter().map(|unit| unit.name.as_str());
            let mut known: Vec<&str> = names.take(40).collect();
            known.extend((self.units.len() > known.len()).then_some("and more"));
            Error::UnknownUnit { name: name.into(), known: known.join(", ") }
        })
    }

    /// The unit with that id.
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(id.index())
    }

    /// Every unit, in order of id.
    pub fn units(&self) -> impl ExactSizeIterator<Item = (UnitId, &Unit)> {
        self.units.iter().enumerate().map(|(index, unit)| (UnitId(index as u16), unit))
    }

    /// How fast all fights run.
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// How fast enemies close, in metres a second at pace 1.
    pub fn closing_speed(&self) -> f64 {
        self.closing_speed
    }

    /// How many enemies a shooter compares to fire on the worst hurt.
    pub fn focus(&self) -> u8 {
        self.focus
    }

    /// Whether each fighter has a place of its own in a fight.
    #[inline]
    pub fn has_positions(&self) -> bool {
        self.positions
    }

    /// The metres behind the front at which a fighter draws about a third of the fire.
    pub fn front_depth(&self) -> f64 {
        self.front_depth
    }

    /// The share of its damage that a weapon loses at the end of its range.
    pub fn falloff(&self) -> f64 {
        self.falloff
    }

    #[inline(always)]
    pub(crate) fn profile(&self, id: UnitId) -> &UnitProfile {
        if id.index() < self.profiles.len() { &self.profiles[id.index()] } else { &UNKNOWN_UNIT }
    }

    pub(crate) fn profiles(&self) -> &[UnitProfile] {
        &self.profiles
    }

    pub(crate) fn known(&self, id: UnitId) -> Result<&Unit, Error> {
        self.unit(id).ok_or(Error::ForeignUnit(id.0))
    }

    pub(crate) fn changed(mut self, changes: &CatalogueDefinition) -> Result<Self, Error> {
        self.pace = within("`pace`", changes.pace.unwrap_or(self.pace), 0.001, 1000.0)?;
        let closing_speed = changes.closing_speed.unwrap_or(self.closing_speed);
        self.closing_speed = within("`closing_speed`", closing_speed, 0.01, 1000.0)?;
        self.focus = changes.focus.unwrap_or(self.focus);
        within("`focus`", self.focus.into(), 1.0, 16.0)?;
        self.positions = changes.positions.unwrap_or(self.positions);
        self.front_depth =
            within("`front_depth`", changes.front_depth.unwrap_or(self.front_depth), 0.01, 1e6)?;
        self.falloff = within("`falloff`", changes.falloff.unwrap_or(self.falloff), 0.0, 1.0)?;
        check_names("weapon", changes.weapons.iter().map(|def| &def.name))?;
        check_names("unit", changes.units.iter().map(|def| &def.name))?;
        for def in &changes.weapons {
            self.change_weapon(def).map_err(|cause| fault("weapon", &def.name, cause))?;
        }
        for def in &changes.units {
            self.change_unit(def).map_err(|cause| fault("unit", &def.name, cause))?;
        }
        self.compile();
        Ok(self)
    }

    fn change_weapon(&mut self, def: &WeaponDefinition) -> Result<(), Error> {
        let weapon = self.weapons.entry(folded(&def.name));
        weapon.or_insert_with(|| Weapon::harmless(&def.name)).change(def)
    }

    fn change_unit(&mut self, def: &UnitDefinition) -> Result<(), Error> {
        let existing = self.id(&def.name);
        let like = def.like.as_deref().map(|like| self.require(like)).transpose()?;
        let mut unit = self.known(like.or(existing).unwrap_or(UnitId(0)))?.clone();
        unit.change(def)?;
        if let Some(name) = unit.weapons.iter().find(|w| !self.weapons.contains_key(&folded(w))) {
            return Err(fault("weapon", name, "it is not defined"));
        }
        if let Some(id) = existing {
            unit.name = core::mem::take(&mut self.units[id.index()].name);
            self.units[id.index()] = unit;
        } else {
            within("the number of units", self.units.len() as f64 + 1.0, 0.0, MOST_ENTRIES as f64)?;
            unit.name = def.name.clone();
            self.ids.insert(folded(&def.name), UnitId(self.units.len() as u16));
            self.units.push(unit);
        }
        Ok(())
    }

    fn compile(&mut self) {
        let profile = |unit: &Unit| {
            let weapons = unit.weapons.iter().filter_map(|name| self.weapons.get(&folded(name)));
            UnitProfile::new(unit, weapons)
        };
        self.profiles = self.units.iter().map(profile).collect();
    }
}
