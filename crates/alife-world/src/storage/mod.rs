//! The containers that the world is kept in.

mod expiring;
mod growth;
mod hash_table;
mod pages;
mod shared;
mod table;
mod wheel;

pub(crate) use expiring::Expiring;
pub(crate) use hash_table::{HashTable, sorted};
pub(crate) use pages::{OwnPage, SharedPage};
pub(crate) use shared::Shared;
pub(crate) use table::{Key, Row, Table, id_number, row};
pub(crate) use wheel::{Sweep, Wheel};
