//! Fitting a save to a definition that has been edited since.
//!
//! Three versions are compared: the definition that the save was made under, the saved state, and
//! the present definition. What only the definition changed applies, and what play changed stands.
//! `alife-runtime` does this on every load. To do it for a world alone, keep a [`Baseline`] beside
//! each record:
//!
//! ```
//! use alife_world::merge::{Baseline, Baselines, EditReport, merge_relations};
//! use alife_world::record::Remap;
//! use alife_world::{Definition, MapDefinition, SideDefinition, World};
//!
//! let mut definition = Definition::default();
//! definition.maps.push(MapDefinition::new("field", [1000.0, 1000.0]));
//! definition.sides = vec![SideDefinition::new("blue"), SideDefinition::new("red")];
//! let at_peace = World::new(&definition)?;
//! let (old, record) = (Baseline::of(&at_peace, Vec::new()), at_peace.durable_record());
//!
//! definition.sides[0].enemies.push("red".into());
//! let at_war = World::new(&definition)?;
//! let (present, remap) = (Baseline::of(&at_war, Vec::new()), Remap::default());
//! let mut loaded = at_war.restore(&record, None, &remap)?;
//! let mut report = EditReport::default();
//! merge_relations(&mut loaded, Baselines::new(Some(&old), &present, &remap), &[], &mut report);
//! assert_eq!(report.applied[0].name, "blue to red");
//! # Ok::<(), alife_world::Error>(())
//! ```

mod baseline;
mod economy;
mod events;
mod inhabitants;
mod maps;
mod relations;
mod renumber;
mod report;
mod settings;
mod sites;

pub use baseline::{Baseline, Baselines};
pub use events::EventTranslation;
pub use maps::MapChanges;
pub use relations::merge_relations;
pub use report::{EditKind, EditReport, ScenarioEdit};
pub use settings::{PresentSettings, SavedSettings, SettingOverride, SettingsMerge};
pub use sites::{GeneratedSite, SitesMerge};
