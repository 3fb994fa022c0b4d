//! One map prepared for one land mode.

use std::sync::Arc;

use alife_path::Hierarchy;

use super::{Ferries, Footholds, Regions, Shores};
use crate::threads::Lazy;

#[derive(Debug, Clone)]
pub(crate) struct Layer {
    /// It finds the way cell by cell, and knows nothing of parts. Layers with equal costs share one.
    pub(crate) hierarchy: Arc<Hierarchy>,
    pub(crate) footholds: Footholds,
    pub(crate) regions: Regions,
    pub(crate) shores: Lazy<Shores>,
    pub(crate) ferries: Lazy<Ferries>,
}

impl Layer {
    pub(crate) fn new(hierarchy: Arc<Hierarchy>, footholds: Footholds, regions: Regions) -> Self {
        Self { hierarchy, footholds, regions, shores: Lazy::default(), ferries: Lazy::default() }
    }
}
