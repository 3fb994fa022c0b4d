//! Height, water, roads and cover for game maps.
