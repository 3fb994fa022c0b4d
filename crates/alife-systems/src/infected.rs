//! Hordes and the outbreak together. Either may be off, and then it costs one test of an option.

use alife_combat::CatalogueDefinition;
use alife_core::settings::{SettingError, Settings};
use alife_core::{HostTime, MemberId, PlayerId};
use alife_horde::outbreak::{Goods, Outbreak};
use alife_horde::{Area, Director, Error as HordeError, Now, Shelter};
use alife_spawn::{Guards, Notice, Policy, Pool, Spawner};
use alife_world::{Definition, Entity, Event as WorldEvent, Loading, World};
use serde::{Deserialize, Serialize};

use crate::Parts;
use crate::error::Error;
use crate::hordes::{Hordes, HordesDefinition, HordesRecord, HordesResume};
use crate::outbreak::{self, Epidemic, EpidemicRecord, EpidemicResume};
use crate::settings::RuntimeSettings;
use crate::spawning::{SpawnTerms, Spawning, TermsBook};
use crate::turnout::Turnout;

/// The stock class and combat unit of the infected.
pub(crate) const ZOMBIE: &str = "zombie";

/// What hordes and the outbreak are made from, besides their settings.
#[derive(Debug, Clone, Default, Serialize)]
pub struct InfectedDefinition {
    /// With none, hordes are off.
    pub hordes: Option<HordesDefinition>,
    /// What fills supply caches.
    pub goods: Vec<Goods>,
}

impl InfectedDefinition {
    /// Adds to the content and the units of combat what is needed by whichever is on.
    pub fn furnish(
        &self,
        settings: &RuntimeSettings,
        content: &mut Definition,
        units: &mut Vec<CatalogueDefinition>,
    ) -> Result<(), Error> {
        self.hordes.iter().for_each(|hordes| hordes.furnish(content));
        outbreak::furnish(&settings.outbreak, content, units)
    }
}

/// The state of both joins.
#[derive(Debug, Clone, Default)]
pub struct Infected {
    /// Hordes, if they are on.
    pub hordes: Option<Hordes>,
    /// The outbreak, if it is on.
    pub epidemic: Option<Epidemic>,
    turnout: Turnout,
}

/// The durable tier.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct InfectedRecord {
    hordes: Option<HordesRecord>,
    outbreak: Option<EpidemicRecord>,
}

impl InfectedRecord {
    /// Whether hordes were on.
    pub fn has_hordes(&self) -> bool {
        self.hordes.is_some()
    }

    /// Gives those who are yet to rise the present names of their factions and classes.
    pub fn follow(&mut self, loading: &Loading<'_>) {
        self.outbreak.iter_mut().for_each(|outbreak| outbreak.follow(loading));
    }
}

/// The resume tier.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct InfectedResume {
    hordes: Option<HordesResume>,
    outbreak: Option<EpidemicResume>,
    dead_players: Vec<PlayerId>,
}

/// Gives the spawner a pool, and a source of the same name.
pub(crate) fn set_aside(spawner: &mut Spawner, pool: Pool, guards: Guards) -> Result<(), Error> {
    spawner.define_source(&pool.name, guards)?;
    // Defining a pool again wakes its queue, which a resumed game must not see.
    if spawner.pools().all(|(_, known)| *known != pool) {
        spawner.define_pool(pool)?;
    }
    Ok(())
}

/// Which of these members are not in the world. A save made just after a command holds the news of it
/// as events, and a restart drops those.
pub(crate) fn missing(world: &World, members: impl Iterator<Item = u64>) -> Vec<u64> {
    members.filter(|id| !MemberId::new(*id).is_some_and(|member| world.contains(member))).collect()
}

/// The terms of those who use the pool and the source of this name.
pub(crate) fn terms_of(name: &str, policy: Policy) -> SpawnTerms {
    let mut terms = SpawnTerms::default();
    (terms.pool, terms.source, terms.policy) = (Some(name.into()), Some(name.into()), policy);
    terms
}

impl Infected {
    /// Starts whichever is on, in a world that the same definition has furnished.
    pub fn new(
        definition: &InfectedDefinition,
        settings: &RuntimeSettings,
        (world, spawner, terms): (&World, &mut Spawner, &mut TermsBook),
        seed: u64,
    ) -> Result<Self, Error> {
        let mut infected = Self::default();
        if let Some(hordes) = &definition.hordes {
            let parts = (world, &mut *spawner, &mut *terms);
            infected.hordes = Some(Hordes::new(hordes, &settings.hordes, parts, seed)?);
        }
        if !settings.outbreak.factions.is_empty() {
            let (goods, parts) = (definition.goods.clone(), (world, spawner, terms));
            infected.epidemic = Some(Epidemic::new(goods, settings, parts, seed)?);
        }
        Ok(infected)
    }

    /// Refuses settings that are not valid, or that the outbreak's goods do not suit.
    pub fn check(&self, settings: &RuntimeSettings) -> Result<(), SettingError> {
        settings.validate()?;
        let Some(epidemic) = &self.epidemic else { return Ok(()) };
        let trial = Outbreak::new(settings.outbreak.clone(), epidemic.outbreak.goods().to_vec(), 0);
        trial.map(drop).map_err(|error| SettingError::invalid("outbreak.caches", error.to_string()))
    }

    /// Takes up settings that are valid in themselves, or changes nothing.
    pub fn configure(
        &mut self,
        spawner: &mut Spawner,
        settings: &RuntimeSettings,
    ) -> Result<(), SettingError> {
        let invalid = |key: &str, cause: String| SettingError::invalid(key, cause);
        if let Some(epidemic) = &mut self.epidemic {
            let taken = epidemic.outbreak.set_settings(settings.outbreak.clone());
            taken.map_err(|error| invalid("outbreak.caches", error.to_string()))?;
        }
        if let Some(hordes) = &mut self.hordes {
            let taken = hordes.director.set_settings(settings.hordes.clone()).map_err(Error::from);
            (taken.and_then(|()| hordes.configure_spawner(spawner)))
                .map_err(|error| invalid("hordes", error.to_string()))?;
        }
        Ok(())
    }

    /// Runs the hordes for one tick of host time.
    pub fn host_tick(&mut self, parts: &mut Parts, spawning: &Spawning, host: HostTime) {
        if let Some(hordes) = &mut self.hordes {
            self.turnout.count(parts);
            let now = Now { world: parts.world.now(), host };
            hordes.tick(parts, spawning, now, &self.turnout.players);
        }
    }

    /// Runs the outbreak for one tick of world time.
    pub fn world_tick(&mut self, parts: &mut Parts, host: HostTime) {
        if let Some(epidemic) = &mut self.epidemic {
            self.turnout.count(parts);
            epidemic.tick(parts, Now { world: parts.world.now(), host }, &self.turnout);
        }
    }

    /// Acts on one of the spawner's notices.
    pub fn heed(&mut self, parts: &mut Parts, notice: &Notice) {
        self.hordes.iter_mut().for_each(|hordes| hordes.heed(parts, notice));
    }

    /// Takes note of something that happened in the world.
    #[inline]
    pub fn notice(&mut self, parts: &mut Parts, event: &WorldEvent) {
        self.hordes.iter_mut().for_each(|hordes| hordes.notice(parts, event));
        self.epidemic.iter_mut().for_each(|epidemic| epidemic.notice(&parts.world, event));
    }

    /// Tells the director something, which is an error if hordes are off.
    pub fn direct(
        &mut self,
        parts: &mut Parts,
        tell: impl FnOnce(&mut Director) -> Result<(), HordeError>,
    ) -> Result<(), Error> {
        let hordes = self.hordes.as_mut().ok_or(Error::NoHordes)?;
        tell(&mut hordes.director)?;
        hordes.pass_on_events(parts);
        Ok(())
    }

    /// Adds, changes or removes a shelter.
    pub fn set_shelter(
        &mut self,
        parts: &mut Parts,
        key: u32,
        shelter: Option<Shelter>,
    ) -> Result<(), Error> {
        self.direct(parts, |director| match shelter {
            Some(shelter) => director.set_shelter(key.into(), shelter),
            None => {
                director.remove_shelter(key.into());
                Ok(())
            }
        })
    }

    /// Adds, moves or removes the area of an event of the host's own.
    pub fn set_event_area(
        &mut self,
        parts: &mut Parts,
        key: u32,
        area: Option<Area>,
    ) -> Result<(), Error> {
        self.direct(parts, |director| match area {
            Some(area) => director.set_event_area(key.into(), area),
            None => {
                director.remove_event_area(key.into());
                Ok(())
            }
        })
    }

    /// Gives the host's frames a second to the spawner and the director.
    pub fn set_frame_rate(&mut self, parts: &mut Parts, rate: f64) -> Result<(), Error> {
        parts.spawner.set_frame_rate(rate)?;
        match self.hordes {
            Some(_) => self.direct(parts, |director| director.handle_frame_rate(rate)),
            None => Ok(()),
        }
    }

    /// Counts a player as dead until they respawn. A second word of the same death does nothing.
    pub fn player_died(
        &mut self,
        world: &World,
        id: PlayerId,
        killer: Option<Entity>,
    ) -> Result<(), Error> {
        let player = world.player(id).ok_or(alife_world::Error::Unknown(id.into()))?;
        if let (true, Some(epidemic)) = (self.turnout.dead.insert(id), &mut self.epidemic) {
            epidemic.player_died(world, player, killer);
        }
        Ok(())
    }

    /// Counts a player as living again.
    pub fn player_respawned(&mut self, world: &World, id: PlayerId) -> Result<(), Error> {
        world.player(id).ok_or(alife_world::Error::Unknown(id.into()))?;
        self.turnout.dead.remove(&id);
        Ok(())
    }

    /// Both tiers of a save.
    pub fn records(&self) -> (InfectedRecord, InfectedResume) {
        let (hordes, outbreak) = (
            self.hordes.as_ref().map(Hordes::records).unzip(),
            self.epidemic.as_ref().map(Epidemic::records).unzip(),
        );
        let dead_players = self.turnout.dead.iter().copied().collect();
        (
            InfectedRecord { hordes: hordes.0, outbreak: outbreak.0 },
            InfectedResume { hordes: hordes.1, outbreak: outbreak.1, dead_players },
        )
    }

    /// The same definition with a save's state, for the world and the spawner of that save.
    pub fn restored(
        &self,
        (world, spawner): (&mut World, &mut Spawner),
        settings: &RuntimeSettings,
        (seed, host): (u64, HostTime),
        (durable, resume): (InfectedRecord, Option<InfectedResume>),
    ) -> Result<Self, Error> {
        let (start, resume) =
            ((seed, Now { world: world.now(), host }), resume.unwrap_or_default());
        let mut infected = Self::default();
        infected.turnout.dead.extend(resume.dead_players);
        if let Some(hordes) = &self.hordes {
            let hordes =
                hordes.restored(world, &settings.hordes, start, (durable.hordes, resume.hordes))?;
            infected.hordes.insert(hordes).configure_spawner(spawner)?;
        }
        if let Some(epidemic) = &self.epidemic {
            let saved = (durable.outbreak, resume.outbreak);
            infected.epidemic = Some(epidemic.restored(world, &settings.outbreak, start, saved)?);
            outbreak::configure_spawner(spawner)?;
        }
        Ok(infected)
    }
}
