//! The types that the stock bus is made for.

use alife_react::Domain;

use crate::input::RuleInput;
use crate::output::RuleOutput;
use crate::trigger::Trigger;

#[derive(Debug)]
pub(crate) struct StockDomain;

impl Domain for StockDomain {
    type Event = Trigger;
    type World<'a> = RuleInput<'a>;
    type Output<'a> = RuleOutput<'a>;
}
