//! What the sandbox promises, and what it shows of the runtime.

mod checkers;
mod host;
mod saves;
mod trials;
mod war;
