//! What rules read, and the questions that they ask of it. Nothing here changes the memory.

mod context;
mod odds;
mod predicates;
mod search;

pub(crate) use context::{NAME, RuleInput, SearchCost};
pub(crate) use predicates::{
    SITE_OUTSKIRTS, WOUNDED_HEALTH, full_size, has_wounded, holds_ground, is_a_threat, is_inside,
    is_short_of_supplies,
};
