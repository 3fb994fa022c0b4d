//! What rules read, and the questions that they ask of it. Nothing here changes the memory.

mod context;
mod knowledge;
mod odds;
mod predicates;
mod search;

pub(crate) use context::{NAME, RuleInput, SearchCost};
pub(crate) use knowledge::seems_a_threat;
pub(crate) use predicates::{
    SITE_OUTSKIRTS, WOUNDED_HEALTH, full_size, has_wounded, holds_ground, is_inside,
    is_short_of_supplies,
};
