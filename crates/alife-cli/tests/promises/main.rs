//! The `alife` binary, run as a user runs it.

mod batches;
mod fights;
mod folder;
mod imports;
mod outputs;
mod replay;
mod routes;
mod runs;
mod scenarios;
mod terrain;
mod tutorial;
