//! The save section, and fitting it to a world whose content may have changed.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::{BehaviourError, Loading, SectionError};
use alife_world::{GroupId, WorldTime};

use crate::commanders::{Commanders, Handover};
use crate::memory::{Durable, Duty, Memory, Progress, Unit, Working};

/// It follows [`Record`]. What comes after that is read only on a resume.
const VERSION: u32 = 1;

/// Each commander's name, groups and memory; and the host's assignments that are not yet carried out.
type Record = (Vec<(String, BTreeMap<GroupId, Unit>, Durable)>, BTreeMap<GroupId, Option<String>>);

pub(crate) fn write(commanders: &Commanders) -> Option<(u32, Vec<u8>)> {
    let all = || commanders.all.iter().map(|it| (&it.name, &it.memory));
    let durable: Vec<_> = all().map(|(name, it)| (name, it.forces.all(), &it.durable)).collect();
    let working: Vec<_> = all().map(|(_, memory)| &memory.working).collect();
    let whole = ((durable, &commanders.assignments), (working, &commanders.handover));
    Some((VERSION, postcard::to_allocvec(&whole).ok()?))
}

pub(crate) fn read(
    commanders: &mut Commanders,
    loading: &Loading<'_>,
    section: Option<(u32, &[u8])>,
) -> Result<(), BehaviourError> {
    let (record, rest): (Record, _) = match section {
        Some((VERSION, bytes)) => {
            postcard::take_from_bytes(bytes).map_err(SectionError::damaged)?
        }
        Some((saved, _)) => return Err(SectionError::Version { saved, known: VERSION }.into()),
        None => Default::default(),
    };
    let (saved, assignments) = loading.places_in(record)?;
    let names = commanders.all.iter().map(|it| &it.name);
    let is_resumed =
        loading.resumed && section.is_some() && names.eq(saved.iter().map(|(name, ..)| name));
    let (working, handover): (Vec<Working>, Handover) = if is_resumed {
        postcard::from_bytes(rest).map_err(SectionError::damaged)?
    } else {
        Default::default()
    };

    let mut working = working.into_iter();
    let mut memories = BTreeMap::new();
    for (name, units, durable) in saved {
        if units.values().any(|unit| unit.kind as usize >= durable.kinds.len()) {
            return Err(SectionError::damaged("a group is of no known kind").into());
        }
        let working = working.next().unwrap_or_default();
        let mut memory = Memory { durable, working, ..Memory::default() };
        units.into_iter().for_each(|(group, unit)| memory.forces.insert(group, unit));
        if !is_resumed {
            restart(loading, &mut memory);
        }
        memories.insert(name, memory);
    }
    for commander in &mut commanders.all {
        commander.find_side(loading.world)?;
        commander.memory = memories.remove(&commander.name).unwrap_or_default();
    }
    (commanders.assignments, commanders.handover) = (assignments, handover);
    Ok(())
}

/// Its last orders may never have been given, so every group and operation is checked.
fn restart(loading: &Loading<'_>, Memory { forces, durable, working }: &mut Memory) {
    let world = loading.world;
    durable.beliefs.retain(|site, _| world.contains(*site));
    durable.objectives.retain(|site, _| world.contains(*site));
    for kind in &mut durable.kinds {
        // A kind whose names are gone keeps its place in the list, and is never bought.
        if let Some(faction) = loading.faction(&kind.faction).map(String::from) {
            kind.faction = faction;
        }
        if let Some(template) = loading.template(&kind.template).map(String::from) {
            kind.template = template;
        }
    }
    for (number, operation) in &mut durable.operations {
        working.timers.insert((WorldTime::ZERO, *number));
        for participant in &mut operation.participants {
            if participant.progress != Progress::Broken {
                participant.progress = Progress::Unordered;
            }
        }
    }
    let has_no_operation = |unit: &Unit| matches!(unit.duty, Duty::Operation(number) if !durable.operations.contains_key(&number));
    let strays = forces.all().iter().filter(|(_, unit)| has_no_operation(unit));
    for group in strays.map(|(group, _)| *group).collect::<Vec<_>>() {
        forces.change(group, |unit| unit.duty = Duty::Unplaced);
    }
    working.to_check.extend(forces.all().keys());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sections_layout_is_the_one_that_old_saves_have() {
        let pinned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.txt");
        alife_testkit::assert_layout::<Record>(pinned, &[]);
    }
}
