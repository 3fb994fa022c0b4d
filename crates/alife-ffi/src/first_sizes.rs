//! The size that each struct had when it was first released, which programs built then still pass.

use std::any::TypeId;
use std::mem::offset_of;

use crate::{AlifeEdit, AlifeEvent};

/// The least `size` that a caller may have been built with. A struct that gains a field needs a line here.
pub(crate) fn first_size<T: 'static>() -> usize {
    let grown = [
        (TypeId::of::<AlifeEdit>(), offset_of!(AlifeEdit, height)),
        (TypeId::of::<AlifeEvent>(), offset_of!(AlifeEvent, other_group)),
    ];
    let found = grown.into_iter().find(|(grown, _)| *grown == TypeId::of::<T>());
    found.map_or(size_of::<T>(), |(_, size)| size)
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::first_size;
    use crate::*;

    #[test]
    fn every_struct_is_taken_at_the_size_that_it_was_released_with() {
        assert_eq!(first_size::<AlifeLine>(), 40);
        assert_eq!(first_size::<AlifeMap>(), 128);
        assert_eq!(first_size::<AlifeDefinition>(), 112);
        assert_eq!(first_size::<AlifeObserver>(), 112);
        assert_eq!(first_size::<AlifeReport>(), 184);
        assert_eq!(first_size::<AlifeRequest>(), 136);
        assert_eq!(first_size::<AlifeAnswer>(), 72);
        assert_eq!(first_size::<AlifeEvent>(), 128);
        assert_eq!(first_size::<AlifeClaim>(), 56);
        assert_eq!(first_size::<AlifeNewGroup>(), 96);
        assert_eq!(first_size::<AlifeStimulus>(), 72);
        assert_eq!(first_size::<AlifeEdit>(), 104);
        assert_eq!(first_size::<AlifeOrder>(), 128);
        assert_eq!(first_size::<AlifeBody>(), 176);
        assert_eq!(first_size::<AlifeGood>(), 24);
        assert_eq!(first_size::<AlifeGroup>(), 160);
        assert_eq!(first_size::<AlifeQuery>(), 72);
        assert_eq!(first_size::<AlifeWaypoint>(), 56);
        assert_eq!(first_size::<AlifeArea>(), 80);
        assert_eq!(first_size::<AlifeHorde>(), 88);
        assert_eq!(first_size::<AlifeItem>(), 32);
        assert_eq!(first_size::<AlifeSummary>(), 56);
        assert_eq!(first_size::<AlifeSite>(), 88);
        assert_eq!(first_size::<AlifeFight>(), 64);
        assert_eq!(first_size::<AlifeRemains>(), 80);
        assert_eq!(first_size::<AlifeLoadOptions>(), 32);
        assert_eq!(first_size::<AlifeLimit>(), 48);
        assert_eq!(first_size::<AlifeTrip>(), 96);
        assert_eq!(first_size::<AlifeRoute>(), 32);
    }
}
