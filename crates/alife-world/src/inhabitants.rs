//! The people of a site, kept as a number, and what they think of each side.

use alloc::collections::BTreeMap;
use alloc::format;

use crate::content::{Catalogue, SiteDefinition};
use crate::entity::SideId;
use crate::error::Error;

pub(crate) const MOST_PEOPLE: u32 = 1_000_000_000;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Inhabitants {
    /// Those who are at home. Whoever has been drawn out is a member, and is not counted here.
    pub(crate) population: u32,
    /// A side that they are indifferent to has no entry.
    pub(crate) attitudes: BTreeMap<SideId, f64>,
}

impl Inhabitants {
    /// Those that a definition describes, checked.
    pub(crate) fn new(site: &SiteDefinition, catalogue: &Catalogue) -> Result<Self, Error> {
        check_population(site.population.into())?;
        let mut inhabitants = Self { population: site.population, ..Self::default() };
        for (side, &attitude) in &site.attitudes {
            check_attitude(&site.name, attitude)?;
            inhabitants.set_attitude(catalogue.side(side)?, attitude);
        }
        Ok(inhabitants)
    }

    pub(crate) fn set_attitude(&mut self, side: SideId, attitude: f64) {
        if attitude == 0.0 {
            self.attitudes.remove(&side);
        } else {
            self.attitudes.insert(side, attitude);
        }
    }
}

pub(crate) fn check_population(count: u64) -> Result<u32, Error> {
    let count = u32::try_from(count).ok().filter(|count| *count <= MOST_PEOPLE);
    count.ok_or(Error::TooMany { what: "people in a site", limit: MOST_PEOPLE.into() })
}

pub(crate) fn check_attitude(site: &str, attitude: f64) -> Result<(), Error> {
    let invalid =
        || Error::invalid(format!("an attitude of site `{site}`"), "must be from -1 to 1");
    (-1.0..=1.0).contains(&attitude).then_some(()).ok_or_else(invalid)
}
