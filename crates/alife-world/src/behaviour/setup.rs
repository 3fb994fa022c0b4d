//! What a behaviour can add to a world before it is built.

use alloc::string::String;
use alloc::vec::Vec;

use alife_combat::CatalogueDefinition;
use alife_spawn::{Guards, Pool};

use super::SpawnTerms;
use crate::{Definition, Span};

/// The definition of a world, as [`Behaviour::prepare`](super::Behaviour::prepare) may add to it.
///
/// The host's own entries are in each list already. A side or a site cannot be defined twice, so look
/// before you add one. In the other lists a later entry replaces an earlier one of the same name, so
/// insert at the front what the host may override.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Setup {
    /// Sides, factions, classes, vehicles, templates and sites. Leave its maps and settings alone.
    pub content: Definition,
    /// Additions and changes to the units and weapons of combat.
    pub units: Vec<CatalogueDefinition>,
    /// Spawn pools, each with a cap of its own.
    pub pools: Vec<Pool>,
    /// Spawn sources by name, each with guards of its own.
    pub sources: Vec<(String, Guards)>,
    /// The terms on which groups spawn, by the name of a template or a faction.
    pub terms: Vec<(String, SpawnTerms)>,
    /// Whatever else the behaviours were made from, in any stable encoding. If these bytes have
    /// changed since a save, loading it is a restart and not a resume.
    pub fingerprint: Vec<u8>,
    /// The new world's seed.
    pub seed: u64,
    /// The length of a tick.
    pub tick: Span,
}

impl Setup {
    /// Some content, with every list empty.
    pub fn new(content: Definition, seed: u64, tick: Span) -> Self {
        Self {
            content,
            units: Vec::new(),
            pools: Vec::new(),
            sources: Vec::new(),
            terms: Vec::new(),
            fingerprint: Vec::new(),
            seed,
            tick,
        }
    }
}
