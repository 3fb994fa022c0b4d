//! What the world promises.

mod chaos;
mod random_commands;
