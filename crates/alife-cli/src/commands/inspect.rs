//! `alife inspect`.

use std::path::PathBuf;

use alife_runtime::Snapshot;
use alife_runtime::save::{self, Listing, SectionInfo};
use indicatif::BinaryBytes;
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::files;
use crate::output::{Output, count, duration, hash, print_json, seconds};
use crate::table::Table;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// A file that `run --save` or a game wrote
    save: PathBuf,
    /// Print all of it as JSON
    #[arg(long)]
    export: bool,
}

pub(super) fn run(
    Arguments { save: path, export }: &Arguments,
    output: Output,
) -> Result<(), Failure> {
    let bytes = files::read_save(path)?;
    let listing = save::inspect(&bytes).map_err(|cause| Failure::in_save(path, cause))?;
    let snapshot = Snapshot::from_bytes(&bytes).map_err(|cause| Failure::in_save(path, cause))?;
    if *export {
        return print_json(&snapshot);
    }
    let state_hash = hash(snapshot.state_hash().map_err(|cause| Failure::in_file(path, cause))?);
    let counts = snapshot.counts().map(|(what, number)| (what.to_owned(), number.into()));
    let json = json!({
        "format": listing.format,
        "bytes": bytes.len(),
        "time_s": seconds(snapshot.time()),
        "seed": snapshot.seed(),
        "state_hash": state_hash,
        "can_resume": snapshot.can_resume(),
        "counts": counts.collect::<Map<String, Value>>(),
        "sections": listing.sections.iter().map(section_json).collect::<Vec<Value>>(),
    });
    output.result(&json, || {
        let (path, size) = (path.display(), BinaryBytes(bytes.len() as u64));
        let (state, sections) = (describe(&snapshot, &state_hash), sections(&listing));
        format!("{path} is intact: {size}, format {}.\n{state}\n{sections}", listing.format)
    })
}

fn section_json(info: &SectionInfo<'_>) -> Value {
    json!({
        "name": info.section.name(),
        "version": info.section.version(),
        "required": info.section.is_required(),
        "bytes": info.size,
        "stored_bytes": info.stored_size,
    })
}

fn describe(snapshot: &Snapshot, state_hash: &str) -> Table {
    let mut table = Table::default();
    table.row([&"time", &duration(snapshot.time().as_secs_f64())]);
    table.row([&"seed", &snapshot.seed()]);
    table.row([&"state hash", &state_hash]);
    table.row([
        &"loads as",
        &if snapshot.can_resume() { "an exact resume or a restart" } else { "a restart" },
    ]);
    snapshot.counts().for_each(|(what, number)| table.row([&what, &count(number)]));
    table
}

fn sections(listing: &Listing<'_>) -> Table {
    let mut table = Table::headed(["section", "version", "bytes", "stored"]);
    for SectionInfo { section, size, stored_size, .. } in &listing.sections {
        table.row([&section.name(), &section.version(), &count(*size), &count(*stored_size)]);
    }
    table
}
