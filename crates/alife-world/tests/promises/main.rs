//! What the world promises.

mod batches;
mod chaos;
mod damaged_saves;
mod economy;
mod far_meetings;
mod flight;
mod groups;
mod handover;
mod jobs;
mod knowledge;
mod logistics;
mod loot;
mod meetings;
mod orders;
mod ordnance;
mod ownership;
mod patches;
mod places;
mod players;
mod populations;
mod random_commands;
mod routines;
mod saves;
mod scene;
mod supplies;
mod vehicles;
