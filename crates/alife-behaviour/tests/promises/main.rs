//! What stock behaviour promises.

mod field;
mod sites;
