//! The containers that the world is kept in.

mod pages;
mod table;
mod wheel;

pub(crate) use table::{Key, Row, Table, row};
pub(crate) use wheel::{Sweep, Wheel};

/// Makes room for one more, growing by an eighth: doubling would waste too much at a million groups.
pub(crate) fn grow<T>(column: &mut alloc::vec::Vec<T>) {
    if column.len() == column.capacity() {
        column.reserve_exact(column.len() / 8 + 8);
    }
}
