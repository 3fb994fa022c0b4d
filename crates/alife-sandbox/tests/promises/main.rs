//! What the sandbox promises, and what it shows of the runtime.

mod checkers;
mod distant_sites;
mod failed_orders;
mod fire_support;
mod frozen;
mod ground;
mod host;
mod losses;
mod patches;
mod saves;
#[path = "../scene/mod.rs"]
mod scene;
mod towns;
mod trials;
mod unseen;
mod war;
mod wildlife;
