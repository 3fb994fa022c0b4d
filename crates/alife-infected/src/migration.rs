//! Saves of format 1, in which hordes and the outbreak shared one section of the runtime's.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::hordes::HordesRecord;
use crate::outbreak::InfectionRecord;
use crate::{Hordes, Infection, section};

/// Turns version 1 of the section `infected` into the name, the version and the bytes of a section for
/// each behaviour that was on.
pub fn split_infected_section(bytes: &[u8]) -> Result<Vec<(String, u32, Vec<u8>)>, String> {
    let (hordes, outbreak): (Option<HordesRecord>, Option<InfectionRecord>) =
        postcard::from_bytes(bytes).map_err(|cause| format!("{cause}"))?;
    // Such a save is of an earlier simulation revision, so it is never resumed.
    let sections = [
        hordes.map(|record| (Hordes::NAME, section::write(&record, &()))),
        outbreak.map(|record| (Infection::NAME, section::write(&record, &()))),
    ];
    let named = |(name, section): (&str, Option<(u32, Vec<u8>)>)| {
        let (version, bytes) = section.ok_or("it cannot be encoded again")?;
        Ok((name.into(), version, bytes))
    };
    sections.into_iter().flatten().map(named).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_durable_records_have_the_layout_that_old_saves_have() {
        let pinned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layout.txt");
        alife_testkit::assert_layout::<(HordesRecord, InfectionRecord)>(pinned, &[]);
    }
}
