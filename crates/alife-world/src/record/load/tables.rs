//! Rebuilding tables with the ids that they were saved with, and checking the links into them.

use alloc::format;
use alloc::vec::Vec;

use crate::error::Error;
use crate::record::format::{Layout, TableRecord};
use crate::storage::{Key, Row, Table};

pub(super) fn ensure_sound(holds: bool, fault: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Inconsistent(fault.into())) }
}

pub(super) fn table_from_layout<T: Row>(layout: &Layout, rows: usize) -> Result<Table<T>, Error> {
    let table =
        Table::with_layout(&layout.stamps, &layout.free).filter(|table| table.len() == rows);
    table.ok_or_else(|| Error::Inconsistent(format!("its {} do not match their slots", T::PLURAL)))
}

/// A blank table, and the key of each saved row.
pub(super) type TableWithRows<'a, T, R> = (Table<T>, Vec<(Key<T>, &'a R)>);

pub(super) fn table_with_rows<T: Row, R>(
    saved: &TableRecord<R>,
) -> Result<TableWithRows<'_, T, R>, Error> {
    let table = table_from_layout(&saved.layout, saved.rows.len())?;
    let rows = table.keys().zip(&saved.rows).collect();
    Ok((table, rows))
}

pub(super) fn key_in_use<T: Row>(table: &Table<T>, slot: u32) -> Result<Key<T>, Error> {
    let key = Some(Key::at(slot)).filter(|key| table.holds(*key));
    key.ok_or_else(|| Error::Inconsistent(format!("it links to {} that are gone", T::PLURAL)))
}
