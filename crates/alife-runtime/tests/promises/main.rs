//! What the runtime promises.

mod boundary;
mod fights;
mod host;
mod lifecycle;
mod routes;
mod war;
