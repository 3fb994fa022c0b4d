//! What the runtime promises.

mod host;
mod war;
