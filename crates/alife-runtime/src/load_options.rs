//! What a host says to a load, and what it hears back.

use alife_world::record::Remap;

use crate::ScenarioEdit;

/// How to go back into a save.
///
/// ```
/// use alife_runtime::*;
///
/// let on = |side| Runtime::builder().map("field", Map::open(side, side)).build();
/// let save = on(900.0)?.save()?;
/// assert!(on(900.0)?.load(&save, &LoadOptions::resume())?.resumed);
///
/// let mut options = LoadOptions::resume();
/// assert!(matches!(on(1200.0)?.load(&save, &options), Err(Error::TerrainChanged(_))));
/// options.allow_changed_terrain = true;
/// assert!(!on(1200.0)?.load(&save, &options)?.resumed);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Whether the host still has its bodies, observers and open tickets.
    pub resume: bool,
    /// Whether to keep the present settings, even those that play had changed in the save.
    pub keep_settings: bool,
    /// Whether to load onto maps that have changed, and plan every route again.
    pub allow_changed_terrain: bool,
    /// What became of the names that are no longer defined.
    pub remap: Remap,
}

impl LoadOptions {
    /// After the game was closed: real groups come back as virtual where they were last reported, and
    /// spawn afresh.
    pub fn restart() -> Self {
        Self {
            resume: false,
            keep_settings: false,
            allow_changed_terrain: false,
            remap: Remap::default(),
        }
    }

    /// For a host that saved its own bodies too: going on is the same as never having stopped. If
    /// the revision, the content or the terrain has changed, it is a restart instead.
    pub fn resume() -> Self {
        Self { resume: true, ..Self::restart() }
    }
}

/// How a load went.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// Whether it was an exact resume. If not, the host must drop any bodies that it has, and add its
    /// observers and join its players again.
    pub resumed: bool,
    /// What the scenario, or the builder's input, has changed since the save, and is now in force.
    pub applied: Vec<ScenarioEdit>,
    /// What it has changed to no effect, each with the reason. Show these to whoever edits it.
    pub unapplied: Vec<ScenarioEdit>,
    /// How many unread events of the save are lost, since another release wrote them or they name
    /// what is no longer defined.
    pub events_dropped: u64,
}
