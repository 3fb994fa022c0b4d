//! The save section: a durable record, and then what a resume also needs.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::{BehaviourError, Loading, SectionError};
use alife_world::{GroupId, SiteId, WorldTime};
use serde::{Deserialize, Serialize};

use crate::beliefs::Visit;
use crate::memory::{Books, Caravan, Counts, Loss, Memory, Working};

/// It follows the durable record alone. The rest is read only within one simulation revision.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Durable {
    books: BTreeMap<GroupId, Books>,
    /// What each side, by name, last saw of each market.
    visits: Vec<(String, SiteId, Visit)>,
    funded: BTreeSet<SiteId>,
    losses: Vec<Loss>,
    next_hour: WorldTime,
    counts: Counts,
}

/// `sides` has the sides' names, in the order of their ids.
pub(crate) fn write(memory: &Memory, sides: &[String]) -> Option<(u32, Vec<u8>)> {
    let visits = memory.beliefs.visits.iter().filter_map(|((side, site), visit)| {
        Some((sides.get(side.index())?.clone(), *site, visit.clone()))
    });
    let durable = Durable {
        books: memory.caravans().iter().map(|(id, it)| (*id, it.books.clone())).collect(),
        visits: visits.collect(),
        funded: memory.funded.clone(),
        losses: memory.losses.clone(),
        next_hour: memory.next_hour,
        counts: memory.counts,
    };
    Some((VERSION, postcard::to_allocvec(&(durable, (memory.caravans(), &memory.working))).ok()?))
}

/// What a section says, under the present names. Whatever names one that is gone is dropped.
pub(crate) fn read(
    loading: &Loading<'_>,
    (version, bytes): (u32, &[u8]),
) -> Result<Memory, BehaviourError> {
    SectionError::check_version(version, VERSION)?;
    let (saved, rest) =
        postcard::take_from_bytes::<Durable>(bytes).map_err(SectionError::damaged)?;
    let mut memory = Memory::default();
    (memory.funded, memory.next_hour, memory.counts) =
        (saved.funded, saved.next_hour, saved.counts);
    for (side, site, visit) in saved.visits {
        memory.beliefs.visits.extend(loading.side(&side).map(|side| ((side, site), visit)));
    }
    let renamed = |Loss { time, books }: Loss| {
        let faction = loading.faction(&books.faction)?.into();
        let template = loading.template(&books.template)?.into();
        Some(Loss { time, books: Books { faction, template, ..books } })
    };
    memory.losses = saved.losses.into_iter().filter_map(renamed).collect();
    if loading.resumed {
        let (caravans, working): (BTreeMap<GroupId, Caravan>, Working) =
            postcard::from_bytes(rest).map_err(SectionError::damaged)?;
        memory.working = working;
        caravans.into_iter().for_each(|(id, caravan)| memory.put(id, caravan));
        return Ok(memory);
    }
    let now = loading.world.now();
    for (id, books) in saved.books {
        match loading.world.group(id) {
            Some(group) => memory.put(id, Caravan::new(group.side(), books, now)),
            // A restart drops the events that were not yet seen, so this is the first word of its end.
            None => memory.losses.extend(renamed(Loss { time: now, books })),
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
