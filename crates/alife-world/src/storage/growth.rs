//! Growing a list in small steps.

use alloc::vec::Vec;

/// Makes room for one more, growing by an eighth: doubling would waste too much at a million
/// groups.
pub(crate) fn reserve_one<T>(column: &mut Vec<T>) {
    if column.len() == column.capacity() {
        column.reserve_exact(column.len() / 8 + 8);
    }
}
