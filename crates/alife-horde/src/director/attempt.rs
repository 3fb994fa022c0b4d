//! The repeating attempt to start a horde, and the places that bear on it.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

use alife_core::{Chance, Place, Span, WorldTime};
use serde::{Deserialize, Serialize};

use super::Director;
use super::roaming::Roaming;
use crate::scene::anyone_within;
use crate::{Area, Error, Horde, HordeEvent, HordeId, Location, Phase, Player, SkipReason};

/// A place where players count as online but activate no horde.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Shelter {
    /// It shelters everyone, and no member of a horde appears in it.
    SafeZone(Area),
    /// It shelters its own players.
    #[non_exhaustive]
    Territory {
        /// Where it is.
        area: Area,
        /// The ids of the players whose territory it is.
        players: Vec<u64>,
    },
}

impl Shelter {
    /// The territory of the players with these ids.
    pub fn territory(area: Area, players: Vec<u64>) -> Self {
        Self::Territory { area, players }
    }

    /// Where it is.
    pub fn area(&self) -> Area {
        let (Self::SafeZone(area) | Self::Territory { area, .. }) = self;
        *area
    }

    fn covers(&self, player: &Player) -> bool {
        let admits = match self {
            Self::SafeZone(_) => true,
            Self::Territory { players, .. } => players.contains(&player.id),
        };
        admits && player.body.is_some_and(|body| self.area().contains(body))
    }
}

pub(super) fn in_safe_zone(shelters: &BTreeMap<u64, Shelter>, place: Place) -> bool {
    shelters.values().any(|it| matches!(it, Shelter::SafeZone(area) if area.contains(place)))
}

impl Director {
    /// Adds or changes a shelter, under an id of yours.
    ///
    /// # Errors
    ///
    /// If its circle is not a real one.
    pub fn set_shelter(&mut self, id: u64, shelter: Shelter) -> Result<(), Error> {
        shelter.area().checked()?;
        self.shelters.insert(id, shelter);
        Ok(())
    }

    /// Every shelter, in order of id.
    pub fn shelters(&self) -> impl Iterator<Item = (u64, &Shelter)> {
        self.shelters.iter().map(|(id, shelter)| (*id, shelter))
    }

    /// Removes a shelter, and says whether it was there.
    pub fn remove_shelter(&mut self, id: u64) -> bool {
        self.shelters.remove(&id).is_some()
    }

    /// Whether a safe zone covers a place. No member of a horde appears in one.
    pub fn is_in_safe_zone(&self, place: Place) -> bool {
        in_safe_zone(&self.shelters, place)
    }

    /// Adds or moves one of the game's other events, such as a gas cloud, under an id of yours. No
    /// horde starts at a location that overlaps it.
    ///
    /// # Errors
    ///
    /// If its circle is not a real one.
    pub fn set_event_area(&mut self, id: u64, area: Area) -> Result<(), Error> {
        self.other_events.insert(id, area.checked()?);
        Ok(())
    }

    /// Removes one of the game's other events, and says whether it was there.
    pub fn remove_event_area(&mut self, id: u64) -> bool {
        self.other_events.remove(&id).is_some()
    }

    /// The oldest horde that a new event here would overlap.
    pub fn horde_overlapping(&self, event: Area) -> Option<HordeId> {
        self.hordes.iter().find(|horde| horde.area().overlaps(event)).map(Horde::id)
    }

    /// When the next attempt is due, unless `max_hordes` is 0.
    pub fn next_attempt(&self) -> Option<WorldTime> {
        (self.settings.max_hordes > 0).then(|| self.timer + self.settings.interval)
    }

    pub(super) fn attempt_if_due(&mut self, now: WorldTime, players: &[Player]) {
        let Some(due) = self.next_attempt() else {
            self.timer = now;
            return;
        };
        if now < due {
            return;
        }
        // A jump of the clock makes one attempt, and the timer keeps its rhythm.
        let late = (now - due).as_micros();
        self.timer = due + Span::from_micros(late - late % self.settings.interval.as_micros());
        self.attempts += 1;
        match self.attempt(players) {
            Ok(horde) => {
                let (location, size) = (horde.location.clone(), horde.size);
                self.outbox.event(HordeEvent::Started { horde: horde.id, location, size });
                self.last_horde = horde.id.get();
                self.hordes.push(horde);
            }
            Err(reason) => self.outbox.event(HordeEvent::Skipped(reason)),
        }
    }

    fn attempt(&self, players: &[Player]) -> Result<Horde, SkipReason> {
        let settings = &self.settings;
        let chance = Chance::new(self.seed).purpose("horde attempt").subject(self.attempts);
        let below_cap = self.hordes.len() < settings.max_hordes as usize;
        let id = HordeId::new(self.last_horde + 1).filter(|_| below_cap);
        let id = id.ok_or(SkipReason::TooManyHordes)?;
        if settings.only_near_players && players.len() < settings.min_players as usize {
            return Err(SkipReason::TooFewPlayers);
        }
        let exposed: Vec<Player> = players.iter().copied().filter(|p| self.is_exposed(p)).collect();
        if settings.only_near_players && exposed.is_empty() {
            return Err(SkipReason::NoExposedPlayer);
        }
        if chance.purpose("go ahead").between(1, 100) > settings.chance_percent {
            return Err(SkipReason::Unlucky);
        }
        let room = settings.max_population.saturating_sub(self.reserved());
        if room < settings.min_size {
            return Err(SkipReason::NoRoom);
        }
        let locations = self.catalogue.locations().iter();
        let eligible: Vec<_> = locations.filter(|at| self.is_eligible(at, &exposed)).collect();
        let location = chance.purpose("location").pick(&eligible).ok_or(SkipReason::NoLocation)?;
        let size = chance.purpose("size").between(settings.min_size, settings.max_size.min(room));
        let loadout = self.catalogue.choose_loadout(location, chance.purpose("loadout"));
        Ok(new_horde(id, location, loadout, size))
    }

    fn is_exposed(&self, player: &Player) -> bool {
        player.body.is_some()
            && !player.sheltered
            && !self.shelters.values().any(|shelter| shelter.covers(player))
    }

    fn is_eligible(&self, location: &Location, exposed: &[Player]) -> bool {
        let (area, settings) = (location.area(), &self.settings);
        location.enabled
            && !self.hordes.iter().any(|horde| horde.location == location.name)
            && (settings.release_locations || !self.spent_locations.contains(&location.name))
            && !self.other_events.values().any(|event| event.overlaps(area))
            && (!settings.only_near_players
                || settings.activation_radius == 0.0
                || anyone_within(exposed, area.centre, settings.activation_radius))
    }
}

fn new_horde(id: HordeId, location: &Location, loadout: &str, size: u32) -> Horde {
    Horde {
        id,
        location: location.name.clone(),
        loadout: loadout.into(),
        home: location.area(),
        centre: location.area().centre,
        size,
        created: 0,
        phase: Phase::Forming,
        members: BTreeMap::new(),
        corpses: VecDeque::new(),
        rolls: 0,
        is_virtual: false,
        has_roamed: false,
        wasted_tries: 0,
        births: Vec::new(),
        roaming: Roaming::default(),
    }
}
