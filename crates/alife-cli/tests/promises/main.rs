//! The `alife` binary, run as a user runs it.

mod desk;
mod fights;
mod routes;
mod terrain;
