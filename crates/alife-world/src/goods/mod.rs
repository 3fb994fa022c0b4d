//! Goods: who holds them, where they came from, and what becomes of them when their holder is gone.

mod belongings;
mod holdings;
mod ledger;
mod loot;

pub use belongings::Belongings;
pub(crate) use belongings::Possessions;
pub(crate) use holdings::Goods;
pub(crate) use holdings::changed_count;
pub(crate) use ledger::Account;
pub use ledger::GoodsTotal;
pub use loot::Loot;
pub(crate) use loot::LootTable;
