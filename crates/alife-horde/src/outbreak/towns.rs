//! Towns, and how they fall.

use alloc::string::{String, ToString};
use core::ops::Bound;

use alife_core::WorldTime;
use serde::{Deserialize, Serialize};

use super::{Outbreak, OutbreakEvent, Surroundings, TownSettings};
use crate::{Area, Error};

/// Spreads the counting of a large map's towns over several ticks.
const MOST_COUNTED_A_TICK: usize = 8;

/// The rule by which a town fell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Fall {
    /// Less than `fall_below` of its people were left.
    Depopulated,
    /// Less than `besieged_fall_below` were left, with zombies near.
    Besieged,
    /// It had no count of people, and zombies entered it.
    Entered,
}

/// A town that can fall, and can hold a cache.
#[derive(Debug, Clone, PartialEq)]
pub struct Town {
    pub(super) id: u64,
    pub(super) name: String,
    pub(super) area: Area,
    pub(super) people: u32,
    pub(super) fallen: Option<Fall>,
}

impl Town {
    /// A standing town, under an id of yours, whose people have not been counted.
    pub fn new(id: u64, name: impl Into<String>, area: Area) -> Self {
        Self { id, name: name.into(), area, people: 0, fallen: None }
    }

    /// The same town, with the people that it had before the outbreak.
    #[must_use]
    pub fn with_people(self, people: u32) -> Self {
        Self { people, ..self }
    }

    /// Your id for it.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its circle.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The most people that it is known to have had, or 0 if it has no count.
    pub fn people(&self) -> u32 {
        self.people
    }

    /// How it fell, if it has.
    pub fn fallen(&self) -> Option<Fall> {
        self.fallen
    }

    fn count(&mut self, settings: &TownSettings, world: &mut impl Surroundings) -> Option<Fall> {
        let left = world.people_in(self);
        self.people = self.people.max(left.unwrap_or(0));
        if self.people == 0 {
            return world.has_zombies(self.area).then_some(Fall::Entered);
        }
        let share = f64::from(left?) / f64::from(self.people);
        if share < settings.fall_below {
            return Some(Fall::Depopulated);
        }
        let near = Area::new(self.area.centre, settings.siege_distance);
        (share < settings.besieged_fall_below && world.has_zombies(near)).then_some(Fall::Besieged)
    }
}

impl Outbreak {
    /// Every town, in order of id.
    pub fn towns(&self) -> impl ExactSizeIterator<Item = &Town> {
        self.towns.values()
    }

    /// One town.
    pub fn town(&self, id: u64) -> Option<&Town> {
        self.towns.get(&id)
    }

    /// Adds a town.
    ///
    /// # Errors
    ///
    /// If its id is taken, or its circle is not a real one.
    pub fn add_town(&mut self, town: Town) -> Result<(), Error> {
        let wrong = |cause| Error::definition("town", &town.name, cause);
        town.area.checked().map_err(|error| wrong(error.to_string()))?;
        if self.towns.contains_key(&town.id) {
            return Err(wrong("another town has its id".into()));
        }
        self.towns.insert(town.id, town);
        Ok(())
    }

    /// Gives a town another circle, and says whether it was there. One that has fallen stays fallen.
    ///
    /// # Errors
    ///
    /// If the circle is not a real one.
    pub fn move_town(&mut self, id: u64, area: Area) -> Result<bool, Error> {
        area.checked()?;
        Ok(self.towns.get_mut(&id).map(|town| town.area = area).is_some())
    }

    /// Removes a town, and says whether it was there. Its cache goes once no player is near.
    pub fn remove_town(&mut self, id: u64) -> bool {
        self.towns.remove(&id).is_some()
    }

    pub(super) fn count_towns(&mut self, now: WorldTime, world: &mut impl Surroundings) {
        let after = match self.pacing.last_counted {
            Some(town) => Bound::Excluded(town),
            None if now >= self.pacing.next_count => {
                self.pacing.next_count = now + self.settings.towns.interval;
                Bound::Unbounded
            }
            None => return,
        };
        let rest = self.towns.range_mut((after, Bound::Unbounded)).map(|(_, town)| town);
        let mut standing = rest.filter(|town| town.fallen.is_none());
        for _ in 0..MOST_COUNTED_A_TICK {
            let town = standing.next();
            self.pacing.last_counted = town.as_ref().map(|town| town.id);
            let Some(town) = town else { break };
            town.fallen = town.count(&self.settings.towns, world);
            if let Some(cause) = town.fallen {
                self.outbox.event(OutbreakEvent::TownFell { town: town.id, cause });
            }
        }
    }
}
