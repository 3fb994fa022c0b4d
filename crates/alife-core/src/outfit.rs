//! What a host dresses one member in.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

/// Some of one thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Item {
    /// The game's name for it.
    pub class: String,
    /// How many, or 0 for as many as its class has by default.
    pub quantity: u32,
    /// From 0, ruined, to 100, new.
    pub condition: f64,
}

impl Item {
    /// So many, all new.
    pub fn new(class: impl Into<String>, quantity: u32) -> Self {
        Self { class: class.into(), quantity, condition: 100.0 }
    }

    /// Whether it has a class, and a condition from 0 to 100.
    pub fn is_valid(&self) -> bool {
        !self.class.is_empty() && (0.0..=100.0).contains(&self.condition)
    }
}

/// What one member is, wears and carries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outfit {
    /// What it is.
    pub class: String,
    /// What it wears.
    pub attachments: Vec<Item>,
    /// What it carries.
    pub loot: Vec<Item>,
}

impl Outfit {
    /// An outfit from its parts.
    pub fn new(class: impl Into<String>, attachments: Vec<Item>, loot: Vec<Item>) -> Self {
        Self { class: class.into(), attachments, loot }
    }

    /// Whether it has a class, and every item is valid.
    pub fn is_valid(&self) -> bool {
        !self.class.is_empty() && self.attachments.iter().chain(&self.loot).all(Item::is_valid)
    }
}
