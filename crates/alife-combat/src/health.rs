//! The scale of health, morale and damage.

/// Full health or morale, and the damage of a wrecked part.
pub const FULL: u16 = 10_000;
