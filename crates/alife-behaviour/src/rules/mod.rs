//! The causes and consequences. Where two want the same group, the one registered first has it.

mod calls;
mod capture;
mod dispatch;
mod failure;
mod goods;
pub(crate) mod hunt;
mod look;
mod regroup;
pub(crate) mod replacements;
mod roles;
mod turn;

use alife_react::{Bus, Error};

use crate::domain::StockDomain;

pub(crate) fn register(bus: &mut Bus<StockDomain>) -> Result<(), Error> {
    capture::register(bus)?;
    replacements::register(bus)?;
    turn::register(bus)?;
    look::register(bus)?;
    calls::register(bus)?;
    hunt::register(bus)
}
