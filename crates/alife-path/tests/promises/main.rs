//! The promises of the land search.

mod bad_input;
mod baking;
mod charts;
mod edits;
mod ground;
mod movingai;
mod overlays;
mod routes;
mod sharing;
mod slices;
mod smoothing;
