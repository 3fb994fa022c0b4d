//! Where the groups of a force, or some parked vehicles, may start.

use alife_core::Place;
use alife_navigation::Element;
use alife_world::World;

use crate::atlas::Atlas;
use crate::description::Description;
use crate::document::Entry;
use crate::problem::Problems;
use crate::spot::Spot;
use crate::standing_ground::Area;
use crate::territory::Territory;

/// The radius of a table that names none, in metres.
const USUAL_RADIUS: f64 = 500.0;

/// The keys that `[[force]]` and `[[parked]]` share.
#[derive(Clone, Copy)]
pub(crate) struct Spread<'a> {
    pub(crate) around: Option<&'a Spot>,
    pub(crate) at_sites: bool,
    pub(crate) radius: Option<f64>,
    pub(crate) map: Option<&'a str>,
    pub(crate) side: Option<&'a str>,
}

impl<'a> Spread<'a> {
    fn is_wide(self) -> bool {
        self.around.is_none() && !self.at_sites
    }

    /// Reports the faults of these keys, and says whether they can still be used.
    pub(crate) fn check<T>(self, table: &Entry<T>, problems: &mut Problems) -> bool {
        if self.at_sites && self.around.is_some() {
            problems.add(table.at("at_sites"), "give `at_sites` or `around`, not both");
        }
        if self.is_wide() && self.radius.is_some() && table.is_whole {
            problems.add(table.at("radius"), "`radius` needs `around` or `at_sites`");
        }
        table.within("radius", self.radius, 0.0..=1_000_000.0, problems)
    }

    /// Adds these keys to what a table says, and the territory if it keeps to one. With no `map`, it is on the `first_map`.
    pub(crate) fn describe(
        self,
        description: Description,
        first_map: &str,
        territory: &Territory,
    ) -> Description {
        let Territory { sides, across, gap } = territory;
        let across = across.map_or(String::new(), |metres| format!("; across {metres}"));
        let shares =
            self.home(territory).map(|_| format!("{}; gap {gap}{across}", sides.join(", ")));
        description
            .with("around", self.around.map(Spot::exact))
            .with("at_sites", self.at_sites.then_some(true))
            .with("radius", self.radius.filter(|radius| *radius != USUAL_RADIUS))
            .with("map", Some(self.map.unwrap_or(first_map)))
            .with("territory", shares)
    }

    /// The side whose territory it keeps to, if any.
    pub(crate) fn home(self, territory: &Territory) -> Option<&'a str> {
        self.side.filter(|side| self.is_wide() && territory.includes(side))
    }

    pub(crate) fn areas(self, atlas: &Atlas, world: &World) -> Result<Vec<Area>, String> {
        let radius = self.radius.unwrap_or(USUAL_RADIUS);
        let disc = |centre: Place| Area { map: centre.map, disc: Some((centre.point, radius)) };
        let maps = atlas.maps_called(self.map);
        if let Some(spot) = self.around {
            let on_each = maps.iter().map(|map| atlas.locate(spot, Some(&map.name)));
            let mut centres = on_each.collect::<Result<Vec<Place>, String>>()?;
            centres.dedup();
            return Ok(centres.into_iter().map(disc).collect());
        }
        if !self.at_sites {
            return Ok(maps.iter().map(|map| Area { map: map.id, disc: None }).collect());
        }
        let side = self.side.and_then(|side| world.side_named(side).ok());
        let sites =
            || world.sites().filter(|site| maps.iter().any(|map| map.id == site.place().map));
        let has_own = side.is_some() && sites().any(|site| site.owner() == side);
        let wanted = sites().filter(|site| !has_own || site.owner() == side);
        let areas: Vec<Area> = wanted.map(|site| disc(site.place())).collect();
        if areas.is_empty() { Err("`at_sites` needs a site on its map".into()) } else { Ok(areas) }
    }

    /// Says that `what` has nowhere to start.
    pub(crate) fn nowhere_to_start(
        self,
        what: &str,
        element: Element,
        territory: &Territory,
    ) -> String {
        let lacking =
            if element == Element::Water { "water to float on" } else { "ground to stand on" };
        let radius = self.radius.unwrap_or(USUAL_RADIUS);
        let place = match (self.around, self.home(territory)) {
            (Some(spot), _) => format!("within {radius} m of [{spot}]"),
            _ if self.at_sites => format!("within {radius} m of its sites"),
            (None, Some(side)) => format!("in the territory of `{side}`"),
            (None, None) => "on its map".into(),
        };
        format!("`{what}` has no {lacking} {place}")
    }
}
