//! What commanders promise, played in a stand-in host.

mod complaints;
mod game;
mod missions;
mod saves;
mod scenarios;
mod steering;
mod styles;
mod support;
