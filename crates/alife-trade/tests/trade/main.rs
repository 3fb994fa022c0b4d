//! What markets and caravans promise.

mod caravans;
mod danger;
mod game;
mod markets;
mod saves;
