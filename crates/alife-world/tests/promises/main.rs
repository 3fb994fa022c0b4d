//! What the world promises.

mod chaos;
mod far_meetings;
mod random_commands;
