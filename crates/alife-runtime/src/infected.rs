//! The names by which hosts know two of the behaviours: hordes and the outbreak.

use alife_horde::outbreak::{Goods, Outbreak};
use alife_horde::{Area, Director, Shelter};
use alife_infected::{HordeMessage, HordeNews, Hordes, Infection, OutbreakNews};
use alife_systems::behaviours::Behaviours;

use crate::{Behaviour, Error, Event, HordesDefinition, Runtime, RuntimeSettings};

/// What the two are made from, besides their settings.
#[derive(Debug, Default)]
pub(crate) struct InfectedDefinition {
    pub(crate) hordes: Option<HordesDefinition>,
    pub(crate) goods: Vec<Goods>,
}

impl InfectedDefinition {
    /// Whichever of the two are on.
    pub(crate) fn behaviours(
        self,
        settings: &RuntimeSettings,
    ) -> Result<Vec<Box<dyn Behaviour>>, Error> {
        let mut behaviours = Vec::<Box<dyn Behaviour>>::new();
        if let Some(hordes) = self.hordes {
            behaviours.push(Box::new(Hordes::new(hordes, settings.hordes.clone())?));
        }
        if !settings.outbreak.factions.is_empty() {
            behaviours.push(Box::new(Infection::new(settings.outbreak.clone(), self.goods)?));
        }
        Ok(behaviours)
    }
}

/// [`RuntimeSettings`] has a field for each of the two. This copies their own settings into those.
pub(crate) fn copy_settings(behaviours: &Behaviours, settings: &mut RuntimeSettings) {
    if let Some(hordes) = behaviours.get::<Hordes>() {
        settings.hordes = hordes.director().settings().clone();
    }
    if let Some(infection) = behaviours.get::<Infection>() {
        settings.outbreak = infection.outbreak().settings().clone();
    }
}

/// The factions that the outbreak lists now, and did not under some saved settings.
pub(crate) fn new_zombies(saved: &[(String, String)], present: &RuntimeSettings) -> Vec<String> {
    let listed = saved.iter().filter(|(key, _)| key == "outbreak.factions");
    let listed: Vec<&str> = listed.flat_map(|(_, names)| names.split(',').map(str::trim)).collect();
    let factions = present.outbreak.factions.iter();
    factions.filter(|name| !listed.contains(&name.as_str())).cloned().collect()
}

/// An event as the host gets it. Those of the two behaviours have variants of their own.
pub(crate) fn for_host(event: Event) -> Event {
    let Event::Behaviour { from, event: message, .. } = &event else { return event };
    match from.as_str() {
        Hordes::NAME => message.read().map_or(event, |HordeNews(news)| Event::Horde(news)),
        Infection::NAME => match message.read() {
            Ok(OutbreakNews::Rose { victim, member, group, at }) => {
                Event::Rose { victim, member, group, at }
            }
            Ok(OutbreakNews::TownFell { site, cause }) => Event::TownFell { site, cause },
            Ok(OutbreakNews::Cache { site, at, change }) => Event::Cache { site, at, change },
            Ok(_) | Err(_) => event,
        },
        _ => event,
    }
}

impl Runtime {
    /// The hordes, if they are on. Members and players go by the numbers of their ids.
    pub fn hordes(&self) -> Option<&Director> {
        self.behaviour().map(Hordes::director)
    }

    /// The outbreak, if it is on. Towns go by the numbers of their sites' ids.
    pub fn outbreak(&self) -> Option<&Outbreak> {
        self.behaviour().map(Infection::outbreak)
    }

    pub(crate) fn tell_hordes(&mut self, message: HordeMessage) -> Result<(), Error> {
        self.hordes().ok_or(Error::NoHordes)?;
        // A message cannot hold a number that is not finite, so a circle is checked before it is sent.
        let circle = if let HordeMessage::SetShelter { shelter, .. } = &message {
            shelter.as_ref().map(Shelter::area)
        } else if let HordeMessage::SetEventArea { area, .. } = &message {
            *area
        } else {
            None
        };
        circle.map(Area::checked).transpose()?;
        self.behaviours.deliver(&self.parts.world, Hordes::NAME, &message.into())
    }
}
