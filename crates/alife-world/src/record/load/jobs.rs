//! Loading the board of jobs.

use super::content::Translations;
use super::tables::ensure_sound;
use crate::entity::SideId;
use crate::error::Error;
use crate::jobs::{Job, Work};
use crate::record::format::{DurableRecord, Format};
use crate::record::remap::Remap;
use crate::state::State;

/// The jobs of a side that is no longer defined go with it.
pub(super) fn load_jobs(
    state: &mut State,
    record: &DurableRecord,
    content: &Translations<'_>,
    remap: &Remap,
) -> Result<(), Error> {
    let Format::V2(added) = &record.format else { return Ok(()) };
    ensure_sound(added.last_job <= alife_core::MAX_ID, "a count is impossibly large")?;
    state.jobs.last_id = added.last_job;
    for saved in &added.jobs {
        state.catalogue.check_place(saved.at)?;
        let side = content.sides.lookup(saved.side.index());
        let Some(side) = side.and_then(|side| SideId::from_index(side.into())) else { continue };
        let mut job = Job { side, ..saved.clone() };
        if let Work::Reinforcements { template, .. } = &mut job.work {
            let is_defined = |name: &str| state.catalogue.templates.find(name).is_ok();
            let present = template.as_deref().and_then(|name| remap.resolve(name, is_defined));
            *template = present.map(Into::into);
        }
        state.jobs.insert(job);
    }
    Ok(())
}
