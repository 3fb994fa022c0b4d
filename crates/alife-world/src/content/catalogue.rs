//! A definition, checked and with its names resolved.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Names;
use super::definition::*;
use crate::error::check_metres;
use crate::roster::MOST_MEMBERS;
use crate::{Error, SideId};

pub(crate) trait Named {
    fn name(&self) -> &str;
}

impl Named for String {
    fn name(&self) -> &str {
        self
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Template {
    pub(crate) definition: TemplateDefinition,
    pub(crate) classes: Vec<u16>,
    pub(crate) vehicles: Vec<u16>,
}

impl Named for Template {
    fn name(&self) -> &str {
        &self.definition.name
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Catalogue {
    pub(crate) maps: Names<MapDefinition>,
    pub(crate) sides: Names<SideDefinition>,
    pub(crate) factions: Names<FactionDefinition>,
    pub(crate) classes: Names<ClassDefinition>,
    pub(crate) magazines: Names<MagazineDefinition>,
    pub(crate) vehicles: Names<VehicleDefinition>,
    pub(crate) templates: Names<Template>,
    pub(crate) sites: Vec<SiteDefinition>,
}

fn gather<T: Named + Clone>(
    what: &'static str,
    entries: &[T],
    check: impl Fn(&T) -> Result<(), &'static str>,
) -> Result<Names<T>, Error> {
    let mut names = Names::new(what);
    for entry in entries {
        check(entry)
            .map_err(|cause| Error::invalid(format!("{what} `{}`", entry.name()), cause))?;
        names.add(entry.clone())?;
    }
    Ok(names)
}

/// For the kinds where a second entry of one name is a slip, not an override.
fn refuse_repeats<T: Named>(names: &Names<T>, entries: &[T]) -> Result<(), Error> {
    let out_of_step = |(number, entry): &(u16, &T)| names.find(entry.name()) != Ok(*number);
    match (0..=u16::MAX).zip(entries).find(out_of_step) {
        Some((_, entry)) => Err(Error::NameTaken { what: names.what(), name: entry.name().into() }),
        None => Ok(()),
    }
}

fn require(sound: bool, cause: &'static str) -> Result<(), &'static str> {
    if sound { Ok(()) } else { Err(cause) }
}

fn check_vehicle(kind: &VehicleDefinition) -> Result<(), &'static str> {
    let speed = kind.force == Force::Static || (0.01..=2000.0).contains(&kind.speed);
    require(speed, "needs a speed from 0.01 to 2000 m/s")?;
    require((1..=kind.seats).contains(&kind.crew), "needs a crew from 1 to its seats")?;
    require((1.0..=1e9).contains(&kind.range), "needs a range from 1 to 1,000,000,000 m")?;
    require((0.0..=1e5).contains(&kind.altitude), "needs an altitude from 0 to 100,000 m")
}

/// Turns `["rifleman:2", "medic"]` into a number for each.
fn expand<T: Named>(names: &Names<T>, entries: &[String]) -> Result<Vec<u16>, Error> {
    let mut numbers = Vec::new();
    for entry in entries {
        let (name, count) = entry.rsplit_once(':').unwrap_or((entry, "1"));
        let count: usize = count.trim().parse().map_err(|_| {
            Error::invalid(format!("`{entry}`"), "needs a whole number after its colon")
        })?;
        if count > MOST_MEMBERS - numbers.len() {
            return Err(Error::TooMany { what: "in a template", limit: MOST_MEMBERS as u64 });
        }
        numbers.extend(core::iter::repeat_n(names.find(name.trim())?, count));
    }
    Ok(numbers)
}

impl Catalogue {
    pub(crate) fn new(definition: &Definition) -> Result<Self, Error> {
        let own_factions =
            definition.sides.iter().map(|s| FactionDefinition::new(&s.name, &s.name));
        let factions: Vec<_> = own_factions.chain(definition.factions.iter().cloned()).collect();
        let mut catalogue = Self {
            maps: gather("map", &definition.maps, |map| {
                let sound = map.size.iter().all(|side| (1.0..=1e7).contains(side));
                require(sound, "must be from 1 to 10,000,000 m each way")
            })?,
            sides: gather("side", &definition.sides, |_| Ok(()))?,
            factions: gather("faction", &factions, |_| Ok(()))?,
            classes: gather("class", &definition.classes, |class| {
                require((0.01..=100.0).contains(&class.speed), "needs a speed from 0.01 to 100 m/s")
            })?,
            magazines: gather("magazine", &definition.magazines, |_| Ok(()))?,
            vehicles: gather("vehicle", &definition.vehicles, check_vehicle)?,
            templates: Names::new("template"),
            sites: definition.sites.clone(),
        };
        refuse_repeats(&catalogue.maps, &definition.maps)?;
        refuse_repeats(&catalogue.sides, &definition.sides)?;
        if definition.maps.is_empty() || definition.maps.len() >= usize::from(u16::MAX) {
            return Err(Error::invalid("a world", "needs from 1 to 65,534 maps"));
        }
        if definition.sides.len() > SideId::LIMIT {
            return Err(Error::TooMany { what: "sides", limit: SideId::LIMIT as u64 });
        }
        for faction in &factions {
            catalogue.side(&faction.side)?;
        }
        for magazine in definition.classes.iter().filter_map(|class| class.magazine.as_ref()) {
            catalogue.magazines.find(magazine)?;
        }
        for template in &definition.templates {
            let template = catalogue.resolve(template)?;
            catalogue.templates.add(template)?;
        }
        Ok(catalogue)
    }

    fn resolve(&self, definition: &TemplateDefinition) -> Result<Template, Error> {
        let what = format!("template `{}`", definition.name);
        let classes = expand(&self.classes, &definition.members)?;
        let vehicles = expand(&self.vehicles, &definition.vehicles)?;
        check_metres(&format!("the range of {what}"), definition.meeting_range.unwrap_or(0.0))?;
        if classes.len() < vehicles.len().max(1) {
            return Err(Error::invalid(what, "needs a member, and one to drive each vehicle"));
        }
        let force = |kind: u16| self.vehicles[kind].force;
        if !vehicles.iter().all(|kind| force(*kind).travels_with(force(vehicles[0]))) {
            return Err(Error::invalid(what, "mixes land, water and air vehicles"));
        }
        Ok(Template { definition: definition.clone(), classes, vehicles })
    }

    pub(crate) fn side(&self, name: &str) -> Result<SideId, Error> {
        Ok(SideId::from_index(self.sides.find(name)?.into()).unwrap_or_default())
    }

    /// A faction's number and its side.
    pub(crate) fn faction(&self, name: &str) -> Result<(u16, SideId), Error> {
        let unknown = |_| Error::UnknownName { what: "side or faction", name: name.into() };
        let faction = self.factions.find(name).map_err(unknown)?;
        Ok((faction, self.side(&self.factions[faction].side)?))
    }
}

impl Force {
    /// Whether it keeps to dry land.
    pub fn is_land(self) -> bool {
        !matches!(self, Self::Naval | Self::Air)
    }

    pub(crate) fn travels_with(self, other: Self) -> bool {
        self == other || (self.is_land() && other.is_land())
    }
}
