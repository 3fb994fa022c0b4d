//! Why input was refused.

use alife_core::settings::SettingError;
use alife_core::{MapId, Place};

/// Why input was refused. Nothing has changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range, or cannot be changed now.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A mode's definition makes no sense.
    #[error("mode `{name}`: {cause}")]
    #[non_exhaustive]
    Mode {
        /// The mode's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// No mode has this name or id.
    #[error("there is no mode `{0}`")]
    UnknownMode(String),
    /// A map's definition makes no sense.
    #[error("map {map}: {cause}")]
    #[non_exhaustive]
    Map {
        /// The map's number.
        map: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// There must be from 1 to 65,535 maps.
    #[error("there are {0} maps, but there must be from 1 to 65,535")]
    MapCount(usize),
    /// No map has this id.
    #[error("there is no map {0}")]
    UnknownMap(MapId),
    /// A place is NaN, infinite or too far off its map.
    #[error("{0} is not on the map")]
    OffMap(Place),
    /// An edit's shape makes no sense.
    #[error("the edit's shape {0}")]
    Shape(&'static str),
    /// A saved record is damaged, or belongs to another world.
    #[error("saved routes: {0}")]
    Record(&'static str),
    /// Baked grids are damaged, or were baked for something else.
    #[error("baked routes: {0}")]
    Baked(&'static str),
}
