#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod beliefs;
mod deal;
mod loads;
mod market;
mod memory;
mod messages;
mod record;
mod settings;
mod trade;
mod turn;

pub use market::{Price, Quote};
pub use messages::{Buy, Robbed, Sell, Traded};
pub use settings::TradeSettings;
pub use trade::Trade;

/// The rules of prices and caravans.
///
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../manual/trade.md")]
#[doc = include_str!("../manual/rustdoc-style.html")]
pub mod manual {}
