//! What people promise, played in a host that says yes.

mod attitudes;
mod game;
mod routines;
mod saves;
mod towns;
