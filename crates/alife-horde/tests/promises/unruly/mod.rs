//! Hosts that follow a script of arbitrary bytes. The property tests and the fuzz targets run them.

pub(crate) mod horde;
pub(crate) mod outbreak;
mod script;
