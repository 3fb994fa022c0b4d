//! What a route keeps away from while it is tidied.

use alife_path::{Overlay, Patch};

use super::{Bend, Land};
use crate::Shape;

/// A shortcut may cross ground that route memory makes less than this many times dearer.
const HARMLESS: f32 = 1.05;

/// What a route keeps away from.
#[derive(Clone, Copy)]
pub(crate) struct Caution<'a> {
    pub(crate) marks: &'a [Shape],
    pub(crate) overlay: &'a dyn Overlay,
    pub(crate) is_varied: bool,
    /// Whether the mover knows of no danger and no obstacle on the whole map.
    pub(crate) is_clear: bool,
}

impl Caution<'_> {
    /// Whether a shortcut may cross a patch.
    #[inline]
    pub(super) fn is_safe(&self, patch: Patch) -> bool {
        self.is_clear || self.overlay.factor(patch) < HARMLESS
    }
}

impl Land<'_> {
    /// Whether some legs keep out of a mover's danger and obstacles.
    pub(super) fn is_harmless(&self, bends: &[Bend], caution: Caution<'_>) -> bool {
        if caution.is_clear {
            return true;
        }
        let patches = self.frame.patches();
        bends.windows(2).all(|leg| {
            self.spend(1 + caution.marks.len() as u64 / 4);
            let is_safe = |[x, y]: [u32; 2], _, _| caution.is_safe(Patch::new(x, y));
            !caution.marks.iter().any(|mark| mark.meets_leg(leg[0].at, leg[1].at))
                && patches.trace(leg[0].at, leg[1].at, is_safe)
        })
    }
}
