//! The save section: a durable record, and then what a resume also needs.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::{BehaviourError, Loading, SectionError};
use alife_world::{GroupId, MapId, Place};
use serde::{Deserialize, Serialize};

use crate::carrion::Carcass;
use crate::forage::{Cell, Land};
use crate::herd::Herd;
use crate::memory::{self, Counts, Memory, Vacancy};
use crate::species::Species;

/// It follows the durable record alone. The rest is read only within one simulation revision.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Durable {
    /// The names of the species, which the rest know by their positions here.
    species: Vec<String>,
    herds: BTreeMap<GroupId, Herd>,
    land: Land,
    carrion: Vec<Carcass>,
    counts: BTreeMap<u8, Counts>,
    factions: BTreeMap<(u8, MapId), String>,
    vacancies: BTreeMap<(u8, MapId), Vacancy>,
}

pub(crate) fn write(memory: &Memory, species: &[Species]) -> Option<(u32, Vec<u8>)> {
    let durable = Durable {
        species: species.iter().map(|it| it.name().into()).collect(),
        herds: memory.herds.all().clone(),
        land: memory.land.clone(),
        carrion: memory.carrion.all().copied().collect(),
        counts: memory.counts.clone(),
        factions: memory.factions.clone(),
        vacancies: memory.vacancies.clone(),
    };
    Some((VERSION, postcard::to_allocvec(&(durable, &memory.working)).ok()?))
}

/// What a section says, under the present species and maps. Whatever names one that is gone is dropped.
pub(crate) fn read(
    loading: &Loading<'_>,
    species: &[Species],
    (version, bytes): (u32, &[u8]),
) -> Result<Memory, BehaviourError> {
    SectionError::check_version(version, VERSION)?;
    let (saved, rest) =
        postcard::take_from_bytes::<Durable>(bytes).map_err(SectionError::damaged)?;
    let is_sound = saved.land.is_sound()
        && saved.herds.values().all(Herd::is_sound)
        && saved.counts.values().all(Counts::is_sound)
        && saved.carrion.iter().all(|it| it.meat.is_finite());
    if !is_sound {
        return Err(SectionError::damaged("a number is out of range").into());
    }
    let number_now = |number: u8| {
        let name = saved.species.get(usize::from(number))?;
        species.iter().position(|it| it.name() == name).map(|number| number as u8)
    };
    let map_now = |map: MapId| loading.place(Place::new(map, [0.0, 0.0])).map(|place| place.map);

    let mut memory = Memory::default();
    if loading.resumed {
        memory.working = postcard::from_bytes(rest).map_err(SectionError::damaged)?;
    }
    memory.land.cell_side = saved.land.cell_side;
    for (&cell, &patch) in &saved.land.patches {
        memory.land.patches.extend(map_now(cell.map).map(|map| (Cell { map, ..cell }, patch)));
    }
    for &carcass in &saved.carrion {
        if let Some(at) = loading.place(carcass.at) {
            let species = carcass.species.and_then(number_now);
            memory.carrion.put(Carcass { at, species, ..carcass });
        }
    }
    for (&number, &counts) in &saved.counts {
        memory.counts.extend(number_now(number).map(|number| (number, counts)));
    }
    for (&(number, map), faction) in &saved.factions {
        let key = number_now(number).zip(map_now(map));
        memory.factions.extend(key.zip(loading.faction(faction).map(String::from)));
    }
    for (&(number, _), &vacancy) in &saved.vacancies {
        if let Some((number, at)) = number_now(number).zip(loading.place(vacancy.at)) {
            memory.vacancies.insert((number, at.map), Vacancy { at, ..vacancy });
        }
    }
    let mut ended = Vec::new();
    for (&id, &herd) in &saved.herds {
        let Some((number, home)) = number_now(herd.species).zip(loading.place(herd.home)) else {
            continue;
        };
        let herd = Herd { species: number, home, ..herd };
        // A restart drops the events that were not yet seen, so the world has the last word.
        match loading.world.group(id) {
            _ if loading.resumed => memory.herds.put(id, herd),
            Some(group) if memory::species_of(species, group) == Some(number) => {
                let home = if home.map == group.place().map { home } else { group.place() };
                memory.herds.put(id, Herd { size: group.size() as u32, home, ..herd });
            }
            Some(_) | None => ended.push(herd),
        }
    }
    for herd in ended {
        memory.note_absence(herd.species, herd.home, loading.world.now());
    }
    Ok(memory)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sections_layout_is_the_one_that_old_saves_have() {
        let pinned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.txt");
        alife_testkit::assert_layout::<super::Durable>(pinned, &[]);
    }
}
