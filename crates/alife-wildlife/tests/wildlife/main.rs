//! What wildlife promises, through the Rust builder.

mod game;
mod grazers;
mod players;
mod predators;
mod saves;
mod species;
