//! A definition, checked and with its names resolved.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{MapId, NameCount, Place, Pose};

use super::definition::{
    ClassDefinition, Definition, FactionDefinition, Force, GoodDefinition, MagazineDefinition,
    MapDefinition, SideDefinition, SiteDefinition, TemplateDefinition, VehicleDefinition,
};
use super::names::{Named, Names};
use super::ordnance::OrdnanceDefinition;
use crate::entity::SideId;
use crate::error::{Error, check_metres};

/// The most members in one group.
pub(crate) const MOST_MEMBERS: usize = 10_000;
/// How far off its map a position may lie, so that an aircraft can turn round.
const MAP_MARGIN: f64 = 5000.0;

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

/// Checks each entry and lists it by name.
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

/// Refuses two entries of one name, for the kinds where that is a mistake rather than an override.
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

fn check_capacity(capacity: f64) -> Result<(), &'static str> {
    require((0.0..=1e12).contains(&capacity), "needs a capacity from 0 to 1,000,000,000,000 kg")
}

fn check_vehicle(kind: &VehicleDefinition) -> Result<(), &'static str> {
    check_capacity(kind.capacity)?;
    let speed = kind.force == Force::Static || (0.01..=2000.0).contains(&kind.speed);
    require(speed, "needs a speed from 0.01 to 2000 m/s")?;
    let can_stay_up = kind.least_speed.is_none_or(|least| (0.0..=kind.speed).contains(&least));
    require(can_stay_up, "needs a `least_speed` from 0 to its speed")?;
    kind.ordnance.iter().try_for_each(OrdnanceDefinition::check)?;
    require((1..=kind.seats).contains(&kind.crew), "needs a crew from 1 to its seats")?;
    require((1.0..=1e9).contains(&kind.range), "needs a range from 1 to 1,000,000,000 m")?;
    require((0.0..=1e5).contains(&kind.altitude), "needs an altitude from 0 to 100,000 m")
}

/// Turns `["rifleman:2", "medic"]` into a number for each.
fn expand<T: Named>(names: &Names<T>, entries: &[String]) -> Result<Vec<u16>, Error> {
    let mut numbers = Vec::new();
    for text in entries {
        let entry = NameCount::new(text);
        let Some(count) = entry.count() else {
            return Err(Error::invalid(
                format!("`{text}`"),
                "needs a whole number after its colon",
            ));
        };
        if count as usize > MOST_MEMBERS - numbers.len() {
            return Err(Error::TooMany { what: "in a template", limit: MOST_MEMBERS as u64 });
        }
        numbers.extend(core::iter::repeat_n(names.find(entry.name())?, count as usize));
    }
    Ok(numbers)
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
    pub(crate) goods: Names<GoodDefinition>,
    pub(crate) sites: Vec<SiteDefinition>,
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
                check_capacity(class.capacity)?;
                require((0.01..=100.0).contains(&class.speed), "needs a speed from 0.01 to 100 m/s")
            })?,
            magazines: gather("magazine", &definition.magazines, |_| Ok(()))?,
            vehicles: gather("vehicle", &definition.vehicles, check_vehicle)?,
            templates: Names::new("template"),
            goods: gather("good", &definition.goods, |good| {
                require(
                    (0.0..=1e9).contains(&good.weight),
                    "needs a weight from 0 to 1,000,000,000 kg",
                )?;
                require(
                    (0.001..=1e9).contains(&good.price),
                    "needs a price from 0.001 to 1,000,000,000",
                )
            })?,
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
        check_metres(&format!("the sight of {what}"), definition.sight.unwrap_or(0.0))?;
        if classes.len() < vehicles.len().max(1) {
            return Err(Error::invalid(what, "needs a member, and one to drive each vehicle"));
        }
        let force = |kind: u16| self.vehicles[kind].force;
        if !vehicles.iter().all(|kind| force(*kind).travels_with(force(vehicles[0]))) {
            return Err(Error::invalid(what, "mixes land, water and air vehicles"));
        }
        Ok(Template { definition: definition.clone(), classes, vehicles })
    }

    /// What one of a good weighs, in kilograms.
    pub(crate) fn weight(&self, good: &str) -> f64 {
        self.goods.get(good).map_or(1.0, |good| good.weight)
    }

    pub(crate) fn usual_price(&self, good: &str) -> f64 {
        self.goods.get(good).map_or_else(|| GoodDefinition::default().price, |good| good.price)
    }

    /// The price of a new group. If `classes` has any, they are its members in place of the template's.
    pub(crate) fn price<'a>(
        &self,
        template: &str,
        classes: impl Iterator<Item = &'a str>,
    ) -> Result<u64, Error> {
        let template = &self.templates[self.templates.find(template)?];
        let chosen: Vec<u16> = classes.map(|it| self.classes.find(it)).collect::<Result<_, _>>()?;
        let classes = if chosen.is_empty() { &template.classes } else { &chosen };
        let members = classes.iter().map(|class| self.classes[*class].price);
        let vehicles = template.vehicles.iter().map(|kind| self.vehicles[*kind].price);
        Ok(template.definition.price.unwrap_or(members.chain(vehicles).map(u64::from).sum()))
    }

    pub(crate) fn side(&self, name: &str) -> Result<SideId, Error> {
        Ok(SideId::from_index(self.sides.find(name)?.into()).unwrap_or_default())
    }

    pub(crate) fn optional_side(&self, name: Option<&str>) -> Result<Option<SideId>, Error> {
        name.map(|name| self.side(name)).transpose()
    }

    pub(crate) fn side_ids(&self) -> impl Iterator<Item = SideId> + Clone + use<> {
        (0..self.sides.entries().len()).filter_map(SideId::from_index)
    }

    pub(crate) fn side_name(&self, side: SideId) -> &str {
        self.sides.entries().get(side.index()).map_or("", |side| &side.name)
    }

    pub(crate) fn map(&self, name: &str) -> Result<MapId, Error> {
        Ok(MapId::from_index(self.maps.find(name)?.into()).unwrap_or(MapId::FIRST))
    }

    pub(crate) fn check_place(&self, place: Place) -> Result<(), Error> {
        let map = self.maps.entries().get(place.map.index());
        let [width, height] = map.ok_or(Error::UnknownMap(place.map))?.size;
        let within = |at: f64, size: f64| (-MAP_MARGIN..=size + MAP_MARGIN).contains(&at);
        let sound = within(place.point.x, width) && within(place.point.y, height);
        sound.then_some(()).ok_or(Error::OffMap(place))
    }

    /// The nearest place to this one that is on its map, or within the margin.
    pub(crate) fn nearest_allowed(&self, place: Place) -> Place {
        let Some(map) = self.maps.entries().get(place.map.index()) else { return place };
        let within = |at: f64, size: f64| at.clamp(-MAP_MARGIN, size + MAP_MARGIN);
        Place::new(
            place.map,
            [within(place.point.x, map.size[0]), within(place.point.y, map.size[1])],
        )
    }

    pub(crate) fn check_pose(&self, pose: Pose) -> Result<(), Error> {
        self.check_place(pose.place)?;
        let sound = pose.height.abs() <= 1e6 && pose.heading.abs() <= 1e6;
        sound.then_some(()).ok_or_else(|| Error::invalid("a height or heading", "must be finite"))
    }

    /// A faction's number and its side.
    pub(crate) fn faction(&self, name: &str) -> Result<(u16, SideId), Error> {
        let unknown = |_| Error::UnknownName { what: "side or faction", name: name.into() };
        let faction = self.factions.find(name).map_err(unknown)?;
        Ok((faction, self.side(&self.factions[faction].side)?))
    }
}
