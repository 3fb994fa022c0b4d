//! What the runtime promises.

mod behaviours;
mod boundary;
mod combat_table;
mod fights;
mod host;
mod host_signals;
mod knowledge;
mod lifecycle;
mod overlays;
mod remains;
mod rematches;
mod routes;
mod stances;
mod war;
