//! The save section: a durable record, and then what a resume also needs.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_world::behaviour::{BehaviourError, Loading, SectionError};
use alife_world::{GroupId, Place, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

use crate::memory::{Memory, Resident, Stage, Working};

/// It follows the durable record alone. The rest is read only within one simulation revision.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Durable {
    /// Each resident's home, and the site that it was drawn from.
    homes: BTreeMap<GroupId, (Place, Option<SiteId>)>,
}

pub(crate) fn write(memory: &Memory) -> Option<(u32, Vec<u8>)> {
    let all = memory.residents.all();
    let durable = Durable { homes: all.iter().map(|(id, it)| (*id, (it.home, it.town))).collect() };
    let stages: Vec<(Stage, WorldTime)> = all.values().map(|it| (it.stage, it.due)).collect();
    Some((VERSION, postcard::to_allocvec(&(durable, (stages, &memory.working))).ok()?))
}

/// What a section says. A home on a map that is gone is dropped.
pub(crate) fn read(
    loading: &Loading<'_>,
    (version, bytes): (u32, &[u8]),
) -> Result<Memory, BehaviourError> {
    SectionError::check_version(version, VERSION)?;
    let (saved, rest) =
        postcard::take_from_bytes::<Durable>(bytes).map_err(SectionError::damaged)?;
    let (stages, working): (Vec<(Stage, WorldTime)>, Working) = match loading.resumed {
        true => postcard::from_bytes(rest).map_err(SectionError::damaged)?,
        false => Default::default(),
    };
    let mut memory = Memory { working, ..Memory::default() };
    let stages = stages.into_iter().chain(core::iter::repeat((Stage::Away, WorldTime::ZERO)));
    for ((group, (home, town)), (stage, due)) in saved.homes.into_iter().zip(stages) {
        if let Some(home) = loading.place(home).filter(|it| loading.world.check_place(*it).is_ok())
        {
            memory.residents.put(group, Resident { home, town, stage, due });
        }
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
