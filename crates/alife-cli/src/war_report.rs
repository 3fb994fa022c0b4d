//! The report of kills and operations, which a save of `run` carries so that a later run goes on with it.

use alife_replay::WarReport;
use alife_runtime::{Snapshot, save};

use crate::failure::Failure;

const SECTION: &str = "war-report";
const VERSION: u32 = 1;

pub(crate) fn attach(snapshot: &mut Snapshot, report: &WarReport) -> Result<(), Failure> {
    let bytes = save::encode(report).map_err(Failure::work)?;
    snapshot.attach(SECTION, VERSION, bytes).map_err(Failure::work)
}

/// The report among a save's attachments. A game's save has none.
pub(crate) fn saved<'a>(attachment: impl Fn(&str) -> Option<(u32, &'a [u8])>) -> Option<WarReport> {
    let (_, bytes) = attachment(SECTION).filter(|(version, _)| *version == VERSION)?;
    save::decode(bytes).ok()
}
