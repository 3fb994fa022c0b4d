//! A DayZ server's horde settings, read as they are.

mod config;
mod findings;
mod json;
mod loadouts;

use alife_runtime::HordesDefinition;
use alife_runtime::horde::HordeSettings;

use crate::problem::{Origin, Problem, Problems};
use findings::Findings;
use json::Fields;

/// The hordes of a DayZ server, from its settings file and its file of loadouts.
///
/// ```
/// use alife_scenario::ServerHordes;
///
/// let config = br#"{ "HordeSpawnLocations": [{ "m_Name": "Mill", "m_Position": [500, 0, 700] }] }"#;
/// let hordes = ServerHordes::read(Some(("Config.json", config)), None)?;
/// assert_eq!(hordes.definition.locations[0].name, "Mill");
/// # Ok::<(), alife_scenario::Problems>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ServerHordes {
    /// For [`RuntimeSettings::hordes`](crate::RuntimeSettings::hordes).
    pub settings: HordeSettings,
    /// For [`RuntimeBuilder::hordes`](alife_runtime::RuntimeBuilder::hordes).
    pub definition: HordesDefinition,
    /// What had to be changed or left out, up to [`Problems::LIMIT`].
    pub corrections: Vec<Problem>,
}

impl ServerHordes {
    /// Reads each file that is given, from the name that messages call it and its bytes. A number
    /// that is out of range is corrected; a value that could mean anything is refused.
    pub fn read(
        config: Option<(&str, &[u8])>,
        loadouts: Option<(&str, &[u8])>,
    ) -> Result<Self, Problems> {
        Self::read_beside(config, loadouts, &[])
    }

    /// As `read`, where locations may also name the `other_loadouts`.
    pub(crate) fn read_beside(
        config: Option<(&str, &[u8])>,
        loadouts: Option<(&str, &[u8])>,
        other_loadouts: &[&str],
    ) -> Result<Self, Problems> {
        let findings = &mut Findings::default();
        let open = |(name, bytes): (&str, &[u8]), findings: &mut Findings| {
            Fields::of_file(bytes, &Origin::whole(name), findings)
        };
        let file = loadouts.and_then(|file| open(file, findings));
        let mut loadouts = file.map(|file| loadouts::read(file, findings)).unwrap_or_default();
        // The mod's `Default` is no loadout, but a scenario's own is one.
        let names = loadouts.iter().map(|loadout| loadout.name.as_str());
        let names = names.filter(|name| *name != loadouts::DEFAULT);
        let names: Vec<_> = names.chain(other_loadouts.iter().copied()).collect();
        let file = config.and_then(|file| open(file, findings));
        let (settings, locations) =
            file.map(|file| config::read(file, &names, findings)).unwrap_or_default();
        loadouts::provide_default(&mut loadouts);
        let corrections = findings.corrections.iter().cloned().collect();
        let definition = HordesDefinition::new(locations, loadouts);
        std::mem::take(&mut findings.errors).or(Some(Self { settings, definition, corrections }))
    }
}
