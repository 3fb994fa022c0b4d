//! What supply promises, from a scenario file to a stand-in host.

mod calls;
mod danger;
mod game;
mod hauling;
mod orders;
mod scenarios;
mod siege;
