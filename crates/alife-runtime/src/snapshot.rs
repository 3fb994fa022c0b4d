//! The runtime's state as sections of a save.

use alife_navigation::Map;
use alife_save::{Digest, Error as SaveError, Save, Schema, Section};
use alife_spawn::Terms;
use alife_systems::behaviours::{BehaviourSections, BehavioursResume, OpenTickets};
use alife_systems::clock::Clock;
use alife_systems::event::TotalsRecord;
use alife_systems::fighting::{FightsRecord, FightsResume};
use alife_systems::gate_changes::GateChanges;
use alife_systems::host_state::HostState;
use alife_systems::routing::Routing;
use alife_systems::shells::Shells;
use alife_systems::skip_stops::SkipWatch;
use alife_systems::spawning::SpawningResume;
use alife_world::merge::Baseline;
use alife_world::record::{DurableRecord, Outline, ResumeRecord};
use serde::{Deserialize, Serialize};

use crate::deferred::Deferred;
use crate::unread::UnreadEvents;
use crate::{Entity, Error, Runtime, Span, Totals, WorldTime};

/// Raised by every change to how the simulation goes. Hashes hold within one revision, and so does
/// an exact resume; a save from another loads as a restart.
pub const SIMULATION_REVISION: u32 = 4;

const RESUME: Section<'static> = Section::optional("resume", SIMULATION_REVISION);
const REMAINDER: Section<'static> = Section::optional("remainder", 1);
const BASELINE: Section<'static> = Section::optional("baseline", 1);
const EVENTS: Section<'static> = Section::optional("events", SIMULATION_REVISION);
const TICKETS: Section<'static> = Section::optional("tickets", 1);
const GATES: Section<'static> = Section::optional("gates", 1);
const SKIP_STOPS: Section<'static> = Section::optional("skip-stops", 1);
/// Saves of format 1 have it, in place of the sections of two behaviours.
const INFECTED: Section<'static> = Section::optional("infected", 1);
pub(crate) const BEHAVIOUR: &str = "behaviour/";
const HOST: &str = "host/";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) seed: u64,
    pub(crate) clock: Clock,
    pub(crate) totals: TotalsRecord,
    /// A fingerprint of each map.
    pub(crate) maps: Vec<u64>,
}

/// Declares the durable sections, each once.
macro_rules! durable {
    ($($name:ident: $type:ty = $version:literal,)+) => {
        #[derive(Debug, Clone, Serialize, Deserialize)]
        pub(crate) struct Durable { $(pub(crate) $name: $type,)+ }

        impl Durable {
            const SECTIONS: &[Section<'static>] = &[$(Section::required(stringify!($name), $version)),+];

            fn write(&self, save: &mut Save<'_>) -> Result<(), SaveError> {
                $(save.put(Section::required(stringify!($name), $version), &self.$name)?;)+
                Ok(())
            }

            fn read(save: &Save<'_>) -> Result<Self, SaveError> {
                Ok(Self { $($name: save.get(Section::required(stringify!($name), $version))?,)+ })
            }
        }
    };
}

durable! {
    runtime: Header = 1,
    settings: Vec<(String, String)> = 1,
    world: Deferred<DurableRecord> = 2,
    routes: alife_navigation::DurableRecord = 1,
    fights: FightsRecord = 2,
    spawn: alife_spawn::DurableRecord = 1,
    terms: Vec<(Entity, Terms)> = 1,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Resume {
    pub(crate) content: u64,
    pub(crate) world: Deferred<ResumeRecord>,
    pub(crate) routes: alife_navigation::ResumeRecord,
    pub(crate) routing: Routing,
    pub(crate) fights: FightsResume,
    pub(crate) shells: Shells,
    pub(crate) spawn: alife_spawn::ResumeRecord,
    pub(crate) spawning: SpawningResume,
    pub(crate) behaviours: BehavioursResume,
    pub(crate) host: HostState,
}

/// All of a runtime's state at one moment, apart from the runtime. Taking it is quick, since it
/// shares most of the world until that changes. Encoding it is the slow part, and can be done on
/// another thread while the game goes on.
///
/// It also works with serde, for people to read and tools to compare, in a form that any release may
/// change. Only what [`to_bytes`](Self::to_bytes) gives has versions and checksums, and loads later.
///
/// ```
/// use alife_runtime::*;
///
/// let new_game = || Runtime::builder().map("field", Map::open(900.0, 900.0)).build();
/// let mut game = new_game()?;
/// game.advance(Span::from_secs(5));
/// let mut snapshot = game.snapshot()?;
/// snapshot.attach("quests", 1, b"the mill".to_vec())?;
/// let bytes = std::thread::spawn(move || snapshot.to_compressed_bytes()).join().unwrap()?;
///
/// let mut later = new_game()?;
/// later.load(&bytes, &LoadOptions::restart())?;
/// assert_eq!(later.world().now(), game.world().now());
/// assert_eq!(later.attachment("quests"), Some((1, &b"the mill"[..])));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) durable: Durable,
    pub(crate) behaviours: BehaviourSections,
    pub(crate) tickets: Vec<OpenTickets>,
    pub(crate) gates: GateChanges,
    pub(crate) skip_watch: Option<SkipWatch>,
    pub(crate) resume: Option<Resume>,
    /// Saves of the first format have none.
    pub(crate) baseline: Option<Baseline>,
    pub(crate) events: Option<UnreadEvents>,
    #[serde(skip)]
    pub(crate) remainder: Span,
    /// The host's own sections, and any others that nothing here reads.
    #[serde(skip)]
    pub(crate) kept: Save<'static>,
}

pub(crate) fn fingerprint(map: &Map) -> u64 {
    match map {
        Map::Terrain(terrain) => terrain.fingerprint(),
        Map::Places { points, links, .. } => {
            alife_save::digest(&(points, links)).unwrap_or_default()
        }
        other => alife_save::digest(&other.size()).unwrap_or_default(),
    }
}

fn host_section<'a>(kept: &'a Save<'_>, name: &str) -> Option<(u32, &'a [u8])> {
    kept.find(&format!("{HOST}{name}")).map(|(section, bytes)| (section.version(), bytes))
}

pub(crate) fn attach(
    kept: &mut Save<'static>,
    name: &str,
    version: u32,
    bytes: Vec<u8>,
) -> Result<(), Error> {
    let name = format!("{HOST}{name}");
    kept.retain(|section| section.name() != name);
    Ok(kept.put_bytes(Section::optional(&name, version), bytes)?)
}

impl Runtime {
    /// Copies all state, and the events that are still unread. Terrain is fingerprinted, not copied.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.require_frame_ended()?;
        let events = Some(UnreadEvents::of(&self.parts)).filter(|events| events.count() > 0);
        let (baseline, kept) = (Some(self.baseline.clone()), self.kept.clone());
        let (durable, resume) = self.world().pending_records();
        let hashed = self.hashed_state(Deferred::pending(durable), Deferred::pending(resume))?;
        Ok(Snapshot { baseline, events, kept, ..hashed })
    }

    /// The part of a snapshot that its hash covers.
    fn hashed_state(
        &self,
        world: Deferred<DurableRecord>,
        world_resume: Deferred<ResumeRecord>,
    ) -> Result<Snapshot, Error> {
        let (navigation, spawner) = (self.navigation(), self.spawner());
        let (fights, fights_resume) = self.fights.records()?;
        let maps = navigation.maps().map(fingerprint).collect();
        let durable = Durable {
            runtime: Header {
                seed: self.seed,
                clock: self.clock,
                totals: self.totals().into(),
                maps,
            },
            settings: self
                .describe_settings()
                .into_iter()
                .map(|setting| (setting.key, setting.value))
                .collect(),
            world,
            routes: navigation.durable_record(),
            fights,
            spawn: spawner.durable_record(),
            terms: self.spawning.terms.record(),
        };
        let resume = Resume {
            content: self.content,
            world: world_resume,
            routes: navigation.resume_record(),
            routing: self.routing.clone(),
            fights: fights_resume,
            shells: self.shells.clone(),
            spawn: spawner.resume_record(),
            spawning: self.spawning.live.clone(),
            behaviours: self.behaviours.resume_record(),
            host: self.host.clone(),
        };
        Ok(Snapshot {
            durable,
            behaviours: self.behaviours.sections(),
            tickets: self.behaviours.open_tickets(),
            gates: self.gate_changes.clone(),
            skip_watch: self.parts.events.skip_watch.clone(),
            resume: Some(resume),
            baseline: None,
            events: None,
            remainder: self.remainder,
            kept: Save::new(),
        })
    }

    /// A save as bytes, for [`load`](Self::load). A [`snapshot`](Self::snapshot) can also be
    /// compressed, take attachments, or be written on another thread.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        self.snapshot()?.to_bytes()
    }

    /// A hash of all state, the same on every platform within one [`SIMULATION_REVISION`]. It leaves
    /// out unread events, host time that does not yet make a tick, and the host's own sections.
    pub fn state_hash(&self) -> Result<u64, Error> {
        let (durable, resume) = (self.world().durable_record(), self.world().resume_record());
        self.hashed_state(Deferred::finished(durable), Deferred::finished(resume))?.state_hash()
    }

    /// The version and bytes that the host has [attached](Self::attach), or that the save last loaded had.
    pub fn attachment(&self, name: &str) -> Option<(u32, &[u8])> {
        host_section(&self.kept, name)
    }

    /// The names of all [attachments](Self::attachment).
    pub fn attachment_names(&self) -> Vec<String> {
        let sections = self.kept.sections();
        sections.filter_map(|(it, _)| it.name().strip_prefix(HOST).map(String::from)).collect()
    }
}

impl Snapshot {
    /// Reads a save, checking every length and checksum and running any migrations.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut save = Save::from_bytes(bytes)?;
        let events = save.find(EVENTS.name()).map(|(section, bytes)| {
            UnreadEvents::from_bytes(bytes, section.version() == EVENTS.version())
        });
        save.retain(|section| section.name() != EVENTS.name());
        save.retain(|section| {
            section.name() != RESUME.name() || section.version() == RESUME.version()
        });
        let schema = Durable::SECTIONS
            .iter()
            .chain(&[RESUME, REMAINDER, BASELINE, TICKETS, GATES, SKIP_STOPS, INFECTED])
            .copied()
            .fold(Schema::new(), Schema::section);
        // The world's record starts with its own format, and reads the earlier one itself.
        let schema = schema.migration_of_bytes("world", 1, |bytes| Ok(bytes.to_vec()));
        // The second version ends with a list of losses, and an empty list is one zero.
        let schema = schema.migration_of_bytes("fights", 1, |bytes| Ok([bytes, &[0]].concat()));
        let save = schema.upgrade(save)?;
        let mut kept = schema.unknown(&save);
        let behaviours = kept.sections().filter_map(|(section, bytes)| {
            Some((
                section.name().strip_prefix(BEHAVIOUR)?.to_owned(),
                section.version(),
                bytes.to_vec(),
            ))
        });
        let mut behaviours: BehaviourSections = behaviours.collect();
        if let Some((_, bytes)) = save.find(INFECTED.name()) {
            let sections = alife_infected::split_infected_section(bytes);
            let unreadable = |_| Error::Inconsistent("its section `infected` cannot be read");
            behaviours.extend(sections.map_err(unreadable)?);
        }
        let tickets = save.get_optional(TICKETS)?.unwrap_or_default();
        kept.retain(|section| !section.name().starts_with(BEHAVIOUR));
        let (resume, remainder) =
            (save.get_optional(RESUME)?, save.get_optional(REMAINDER)?.unwrap_or_default());
        let (durable, baseline) = (Durable::read(&save)?, save.get_optional(BASELINE)?);
        let gates = save.get_optional(GATES)?.unwrap_or_default();
        let skip_watch = save.get_optional(SKIP_STOPS)?;
        Ok(Self {
            durable,
            behaviours,
            tickets,
            gates,
            skip_watch,
            resume,
            baseline,
            events,
            remainder,
            kept,
        })
    }

    fn sections(&self) -> Result<Save<'_>, Error> {
        let mut save = Save::new();
        self.durable.write(&mut save)?;
        self.resume.iter().try_for_each(|resume| save.put(RESUME, resume))?;
        save.put(REMAINDER, &self.remainder)?;
        if !self.tickets.is_empty() {
            save.put(TICKETS, &self.tickets)?;
        }
        if !self.gates.is_empty() {
            save.put(GATES, &self.gates)?;
        }
        self.skip_watch.iter().try_for_each(|watch| save.put(SKIP_STOPS, watch))?;
        self.baseline.iter().try_for_each(|baseline| save.put(BASELINE, baseline))?;
        if let Some(events) = &self.events {
            save.put_bytes(EVENTS, events.to_bytes()?)?;
        }
        for (name, version, bytes) in &self.behaviours {
            save.put_bytes(
                Section::optional(&format!("{BEHAVIOUR}{name}"), *version),
                bytes.as_slice(),
            )?;
        }
        save.keep(&self.kept);
        Ok(save)
    }

    /// The save, for a file of its own or a part of the game's.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        Ok(self.sections()?.to_bytes())
    }

    /// The same save compressed, which takes longer.
    pub fn to_compressed_bytes(&self) -> Result<Vec<u8>, Error> {
        Ok(self.sections()?.to_compressed_bytes())
    }

    /// Adds a section of the host's own, in place of any of that name. Later saves keep it.
    pub fn attach(&mut self, name: &str, version: u32, bytes: Vec<u8>) -> Result<(), Error> {
        attach(&mut self.kept, name, version, bytes)
    }

    /// The version and bytes of a section of the host's own.
    pub fn attachment(&self, name: &str) -> Option<(u32, &[u8])> {
        host_section(&self.kept, name)
    }

    /// See [`Runtime::state_hash`].
    pub fn state_hash(&self) -> Result<u64, Error> {
        let mut digest = Digest::new();
        let Self { durable, behaviours, tickets, gates, skip_watch, resume, .. } = self;
        let encoded = digest.add_value(&(durable, behaviours, tickets, gates, skip_watch, resume));
        Ok(encoded.map_err(|_| Error::Inconsistent("it cannot be encoded"))?.finish())
    }

    /// The world's time.
    pub fn time(&self) -> WorldTime {
        self.durable.world.time()
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.durable.runtime.seed
    }

    /// How much had happened.
    pub fn totals(&self) -> Totals {
        self.durable.runtime.totals.totals()
    }

    /// How many groups, members, vehicles, players and sites it holds, each under its plural.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.durable.world.counts()
    }

    /// Where its groups, sites, parked vehicles and players are, which needs no definition.
    pub fn outline(&self) -> Outline<'_> {
        self.durable.world.outline()
    }

    /// Whether it has this revision's resume tier.
    pub fn can_resume(&self) -> bool {
        self.resume.is_some()
    }
}
