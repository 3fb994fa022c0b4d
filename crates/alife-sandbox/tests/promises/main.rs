//! What the sandbox promises, and what it shows of the runtime.

mod host;
mod war;
