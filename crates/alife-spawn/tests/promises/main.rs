//! The promises of `alife-spawn`.

mod activators;
mod cost;
mod faulty_host;
mod game;
mod guards;
mod linger;
mod model;
mod proximity;
mod queue;
mod saves;
mod shapes;
mod sources;
mod tickets;
