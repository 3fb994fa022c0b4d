//! What a route keeps away from while it is tidied.

use alife_path::Overlay;

use crate::Shape;

/// What a route keeps away from.
#[derive(Clone, Copy)]
pub(crate) struct Caution<'a> {
    pub(crate) marks: &'a [Shape],
    pub(crate) overlay: &'a dyn Overlay,
    pub(crate) is_varied: bool,
}
