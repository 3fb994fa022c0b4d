//! The world as plain serde data, for saves.
//!
//! [`DurableRecord`] is durable: it names its content, so it loads into a world whose definition
//! has changed. [`ResumeRecord`] adds the work in hand, so that going on is the same as never
//! having stopped. Indexes and schedules are in neither.

mod format;
mod knowledge;
mod load;
mod outline;
mod pending;
mod remap;
mod rows;
mod save;
mod translate;

pub use format::{DurableRecord, ResumeRecord};
pub use outline::{GroupOutline, Outline, SiteOutline};
pub use pending::Pending;
pub use remap::Remap;

use self::rows::Rows;
use crate::error::Error;
use crate::world::World;

impl World {
    /// A copy of all durable state. The same state always gives the same record.
    pub fn durable_record(&self) -> DurableRecord {
        rows::add_to_durable(save::durable_without_rows(&self.state), Rows::of(&self.state))
    }

    /// A copy of the work in hand.
    pub fn resume_record(&self) -> ResumeRecord {
        rows::add_to_resume(save::resume_without_rows(&self.state), Rows::of(&self.state))
    }

    /// Both records of this moment, with most of the copying left for [`Pending::finish`], which
    /// any thread may call while the world goes on.
    pub fn pending_records(&self) -> (Pending<DurableRecord>, Pending<ResumeRecord>) {
        pending::begin(&self.state)
    }

    /// A new world with this one's definition and a record's state.
    ///
    /// With the [`ResumeRecord`] it goes on exactly as the saved one would have. Without, it is a
    /// restart: real groups are virtual where they were last reported, no fight holds anyone,
    /// players are offline, and routes that were being planned are asked for again.
    ///
    /// Sites that the definition has gained are added. Names that it has lost must be in `remap`.
    ///
    /// ```
    #[doc = example_world!()]
    /// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
    /// let saved = world.durable_record();
    ///
    /// // A later version of the game has another name for the side.
    /// definition.sides = vec![SideDefinition::new("west")];
    /// let remap = record::Remap::default().rename("blue", "west");
    /// let loaded = World::new(&definition)?.restore(&saved, None, &remap)?;
    /// assert_eq!(loaded.group(squad).unwrap().faction().name, "west");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn restore(
        &self,
        record: &DurableRecord,
        resume: Option<&ResumeRecord>,
        remap: &Remap,
    ) -> Result<Self, Error> {
        Ok(Self { state: load::restore(&self.state, record, resume, remap)? })
    }
}
