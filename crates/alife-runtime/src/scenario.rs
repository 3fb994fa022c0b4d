//! How a format of scenario takes part in a load, so that the edits to its file apply.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use alife_save::Section;
use alife_world::merge::{EditReport, GeneratedSite, SettingOverride};
use alife_world::record::Remap;

use crate::{Error, Runtime};

const SECTION: &str = "scenario";

/// What a scenario puts into a world once that is built, such as zones and forces.
///
/// A load merges what the builder was given by itself, and then calls this for the rest.
/// `alife-scenario` implements it for its files. Implement it for a format of your own.
///
/// ```
/// use std::sync::Arc;
///
/// use alife_runtime::world::merge::EditReport;
/// use alife_runtime::*;
///
/// /// Its section is one byte: how many squads it has placed.
/// #[derive(Debug)]
/// struct Squads(u8);
///
/// impl Placements for Squads {
///     fn merge(&self, game: &mut Runtime, saved: SavedScenario, _: &mut EditReport) -> (u32, Vec<u8>) {
///         let placed = saved.section.map_or(0, |(_, bytes)| bytes[0]);
///         for _ in placed..self.0 {
///             game.edit().add_group(NewGroup::new("rifle-squad", "blue", [50.0, 50.0])).unwrap();
///         }
///         (1, vec![placed.max(self.0)])
///     }
/// }
///
/// let field = Map::open(100.0, 100.0);
/// let mut game = Runtime::builder().map("field", field).side(SideDefinition::new("blue")).build()?;
/// let empty = game.save()?;
/// let mut link = ScenarioLink::default();
/// link.placements = Some(Arc::new(Squads(2)));
/// game.link_scenario(link, (1, vec![0]))?;
///
/// game.load(&empty, &LoadOptions::restart())?;
/// game.load(&game.save()?, &LoadOptions::restart())?;
/// assert_eq!(game.world().groups().count(), 2);
/// # Ok::<(), Error>(())
/// ```
pub trait Placements: Debug + Send + Sync {
    /// Brings a world that has just been loaded into line with the scenario. It returns the version
    /// and the bytes of its section for later saves.
    fn merge(
        &self,
        runtime: &mut Runtime,
        saved: SavedScenario<'_>,
        report: &mut EditReport,
    ) -> (u32, Vec<u8>);
}

/// What a save knows of the scenario that it was made under.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct SavedScenario<'a> {
    /// The version and bytes of its section, if it has one.
    pub section: Option<(u32, &'a [u8])>,
    /// What became of the names that are no longer defined.
    pub remap: &'a Remap,
    /// Whether the terrain, or any definition that the builder was given, has changed since.
    pub has_other_content: bool,
    /// Whether it had hordes.
    pub had_hordes: bool,
}

/// What a load needs to know of the scenario that a runtime was built from.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ScenarioLink {
    /// What a load asks to place what is new.
    pub placements: Option<Arc<dyn Placements>>,
    /// The sites that the file does not list, by name.
    pub generated_sites: BTreeMap<String, GeneratedSite>,
    /// The live settings that were given for this run, and so win over a save's.
    pub overrides: Vec<SettingOverride>,
    /// The seed in the file, so that a load can list an edit to it.
    pub written_seed: Option<u64>,
}

impl Runtime {
    /// Links a new runtime to the scenario that has just been placed in it. `section` is the version
    /// and the bytes that saves keep for [`Placements::merge`].
    pub fn link_scenario(
        &mut self,
        link: ScenarioLink,
        section: (u32, Vec<u8>),
    ) -> Result<(), Error> {
        for SettingOverride { key, written, .. } in link.overrides.iter().cloned() {
            match written {
                Some(written) => self.baseline.settings.insert(key, written),
                None => self.baseline.settings.remove(&key),
            };
        }
        self.baseline.seed = link.written_seed;
        self.scenario = link;
        self.keep_scenario_section(section)
    }

    /// Has the scenario, if there is one, place what it has gained since the save. This fills in
    /// the `section` of `saved`.
    pub(crate) fn merge_placements(
        &mut self,
        saved: SavedScenario<'_>,
        report: &mut EditReport,
    ) -> Result<(), Error> {
        let Some(placements) = self.scenario.placements.clone() else { return Ok(()) };
        let kept = self.kept.find(SECTION).map(|(it, bytes)| (it.version(), bytes.to_vec()));
        let section = kept.as_ref().map(|(version, bytes)| (*version, bytes.as_slice()));
        let section = placements.merge(self, SavedScenario { section, ..saved }, report);
        self.keep_scenario_section(section)
    }

    fn keep_scenario_section(&mut self, (version, bytes): (u32, Vec<u8>)) -> Result<(), Error> {
        self.kept.retain(|section| section.name() != SECTION);
        Ok(self.kept.put_bytes(Section::optional(SECTION, version), bytes)?)
    }
}
