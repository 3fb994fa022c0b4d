//! Keeping the memory true to the world, and turning what happens into triggers for the rules.
//!
//! All of it runs outside the bus's rate limits, so no event is dropped.

pub(crate) mod events;
pub(crate) mod intruders;
pub(crate) mod reasons;
pub(crate) mod site_checks;
pub(crate) mod triggers;
pub(crate) mod vehicles;
