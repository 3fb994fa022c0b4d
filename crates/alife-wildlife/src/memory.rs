//! All the state of the behaviour.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;

use alife_core::MAX_ID;
use alife_world::{Chance, Group, MapId, Place, Span, Stance, World, WorldTime};
use serde::{Deserialize, Serialize};

use crate::carrion::Carrion;
use crate::forage::Land;
use crate::herd::{Activity, Herd};
use crate::herds::Herds;
use crate::hours::DAY;
use crate::species::Species;

/// A new herd is first looked at within this time, so that a new world's do not all start at once.
const SETTLING: Span = Span::from_mins(2);
/// The condition of a herd that is placed.
pub(crate) const FIRST_CONDITION: f64 = 0.8;
/// The share of such a herd that a predator could catch.
const FIRST_WEAK: f64 = 0.1;

/// What has become of the animals of one species.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) born: u64,
    pub(crate) immigrated: u64,
    pub(crate) starved: u64,
    pub(crate) died_of_age: u64,
    pub(crate) preyed_on: u64,
    /// Every death, whatever its cause.
    pub(crate) dead: u64,
}

impl Counts {
    pub(crate) fn is_sound(&self) -> bool {
        let Self { born, immigrated, starved, died_of_age, preyed_on, dead } = *self;
        [born, immigrated, starved, died_of_age, preyed_on, dead].iter().all(|it| *it <= MAX_ID)
    }
}

/// A map on which a species has died out.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Vacancy {
    pub(crate) since: WorldTime,
    /// Where its last herd ended.
    pub(crate) at: Place,
    pub(crate) is_announced: bool,
}

/// Something that nearby herds have yet to run from.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub(crate) at: Place,
    pub(crate) radius: f64,
    /// Whether one of them was killed there, so that they remember the place.
    pub(crate) was_fatal: bool,
}

/// What only a resume needs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Working {
    pub(crate) alarms: VecDeque<Alarm>,
    /// When the vacancies are next looked at, if there are any.
    pub(crate) vacancies_due: WorldTime,
    pub(crate) reviews: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub(crate) herds: Herds,
    pub(crate) land: Land,
    pub(crate) carrion: Carrion,
    pub(crate) counts: BTreeMap<u8, Counts>,
    /// The faction of the first herd of each species on each map. Immigrants join it.
    pub(crate) factions: BTreeMap<(u8, MapId), String>,
    pub(crate) vacancies: BTreeMap<(u8, MapId), Vacancy>,
    pub(crate) working: Working,
}

/// The number of the species that a group is a herd of.
pub(crate) fn species_of(all: &[Species], group: Group<'_>) -> Option<u8> {
    all.iter().position(|it| it.template() == group.template()).map(|number| number as u8)
}

impl Memory {
    pub(crate) fn counts_of(&mut self, species: u8) -> &mut Counts {
        self.counts.entry(species).or_default()
    }

    /// Starts to keep a group as a herd, if it is of a species and is not kept already.
    pub(crate) fn adopt(
        &mut self,
        (world, seed): (&World, u64),
        all: &[Species],
        group: Group<'_>,
        now: WorldTime,
    ) {
        let is_new = |_: &u8| self.herds.get(group.id()).is_none();
        let Some(species) = species_of(all, group).filter(is_new) else { return };
        // A hunter with enemies must be told to spare its prey before it meets any.
        let may_open_fire =
            group.stance() == Stance::Engage && !world.enemies_of(group.side()).is_empty();
        let mut chance = Chance::new(seed).purpose("new herd").subject(group.id().get());
        let mut within = |span: Span| now + Span::from_micros(chance.below(span.as_micros()));
        let herd = Herd {
            species,
            size: group.size() as u32,
            home: group.place(),
            activity: Activity::New,
            due: if may_open_fire { now } else { within(SETTLING) },
            counted: now,
            thirsty_at: within(DAY),
            condition: FIRST_CONDITION,
            belly: 0.0,
            births_due: chance.fraction(),
            deaths_due: chance.fraction(),
            weak: group.size() as f64 * FIRST_WEAK + chance.fraction(),
        };
        self.herds.put(group.id(), herd);
        self.note_presence(species, group);
    }

    /// Notes that a species lives on a group's map.
    pub(crate) fn note_presence(&mut self, species: u8, group: Group<'_>) {
        let key = (species, group.place().map);
        self.factions.entry(key).or_insert_with(|| group.faction().name.clone());
        self.vacancies.remove(&key);
    }

    /// Notes that a herd has ended or left at a place, in case it was the last on that map.
    pub(crate) fn note_absence(&mut self, species: u8, at: Place, now: WorldTime) {
        if self.herds.animals_on(species, at.map) == 0 {
            let vacancy = Vacancy { since: now, at, is_announced: false };
            self.vacancies.entry((species, at.map)).or_insert(vacancy);
            self.working.vacancies_due = now;
        }
    }

    /// When there is next something to do.
    pub(crate) fn next_due(&self) -> WorldTime {
        let herds = self.herds.next_due().map(|(due, _)| due);
        let alarms = self.working.alarms.front().map(|_| WorldTime::ZERO);
        let vacancies = (!self.vacancies.is_empty()).then_some(self.working.vacancies_due);
        [herds, alarms, vacancies].into_iter().flatten().min().unwrap_or(WorldTime::NEVER)
    }
}
