//! The save section of either behaviour: a durable record, and then what a resume also needs.

use alloc::vec::Vec;

use alife_world::behaviour::{BehaviourError, Loading, SectionError};
use alife_world::{MemberId, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// It follows the durable record alone. The rest is read only within one simulation revision.
const VERSION: u32 = 1;

pub(crate) fn write(durable: &impl Serialize, resume: &impl Serialize) -> Option<(u32, Vec<u8>)> {
    Some((VERSION, postcard::to_allocvec(&(durable, resume)).ok()?))
}

/// The durable record with the present ids of its maps, and the rest if the load is a resume.
pub(crate) fn read<Durable: Serialize + DeserializeOwned, Resume: DeserializeOwned>(
    loading: &Loading<'_>,
    (version, bytes): (u32, &[u8]),
) -> Result<(Durable, Option<Resume>), BehaviourError> {
    SectionError::check_version(version, VERSION)?;
    let (durable, rest) = postcard::take_from_bytes(bytes).map_err(SectionError::damaged)?;
    let resume = loading
        .resumed
        .then(|| postcard::from_bytes(rest))
        .transpose()
        .map_err(SectionError::damaged)?;
    Ok((loading.places_in(durable)?, resume))
}

/// Which of these members are not in the world. A save made just after a command holds the news of it
/// as events, and a restart drops those.
pub(crate) fn missing_members(world: &World, members: impl Iterator<Item = u64>) -> Vec<u64> {
    members.filter(|id| !MemberId::new(*id).is_some_and(|member| world.contains(member))).collect()
}
