//! What is worth carrying from one market to another.

use alloc::vec::Vec;

use alife_world::World;

use crate::market::{Stall, most_for_which};

/// Some of one good, and what carrying it is expected to gain.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lot<'a> {
    pub(crate) good: &'a str,
    pub(crate) count: u64,
    pub(crate) profit: f64,
}

/// What bounds a load.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Means {
    /// The kilograms that there is room for.
    pub(crate) room: f64,
    /// The money that there is to buy it with.
    pub(crate) to_spend: u64,
    /// The money that the market which it is for can pay.
    pub(crate) to_earn: u64,
}

fn lot<'a>(source: &Stall<'a>, target: &Stall<'_>, most: u64, means: Means) -> Lot<'a> {
    let gains = |count: u64| {
        source.buying_after(count - 1) < target.selling_after(count - 1)
            && source.cost(count) <= means.to_spend
            && target.proceeds(count) <= means.to_earn
    };
    let count = most_for_which(source.stock.min(most), gains);
    let profit = target.proceeds(count) as f64 - source.cost(count) as f64;
    Lot { good: source.good, count, profit }
}

/// The lots that gain most within some means, the best for its weight first.
pub(crate) fn best_load<'a>(
    world: &World,
    from: &[Stall<'a>],
    to: &[Stall<'_>],
    mut means: Means,
) -> Vec<Lot<'a>> {
    let mut pairs = Vec::new();
    for source in from {
        let Ok(found) = to.binary_search_by(|it| it.good.cmp(source.good)) else { continue };
        let gain = to[found].selling_after(0) - source.buying_after(0);
        if gain > 0.0 {
            pairs.push((gain / world.weight(source.good), source, &to[found]));
        }
    }
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut lots = Vec::new();
    for (_, source, target) in pairs {
        let weight = world.weight(source.good);
        let most = if weight > 0.0 { (means.room / weight) as u64 } else { u64::MAX };
        let lot = lot(source, target, most, means);
        if lot.profit > 0.0 {
            means.room -= weight * lot.count as f64;
            means.to_spend -= source.cost(lot.count);
            means.to_earn -= target.proceeds(lot.count);
            lots.push(lot);
        }
    }
    lots
}

pub(crate) fn profit_of(lots: &[Lot<'_>]) -> f64 {
    lots.iter().map(|lot| lot.profit).sum()
}
