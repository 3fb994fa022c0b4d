//! What the terrain promises.

mod ascii;
mod features;
mod files;
mod formats;
mod generator;
mod picture;
mod queries;
mod real_data;
