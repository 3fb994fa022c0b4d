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

fn lot<'a>(source: &Stall<'a>, target: &Stall<'_>, most: u64) -> Lot<'a> {
    let gains = |count: u64| source.buying_after(count - 1) < target.selling_after(count - 1);
    let count = most_for_which(source.stock.min(most), gains);
    let profit = target.proceeds(count) as f64 - source.cost(count) as f64;
    Lot { good: source.good, count, profit }
}

/// The lots that gain most in so many kilograms, the best for its weight first.
pub(crate) fn best_load<'a>(
    world: &World,
    from: &[Stall<'a>],
    to: &[Stall<'_>],
    mut room: f64,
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
        let lot = lot(source, target, if weight > 0.0 { (room / weight) as u64 } else { u64::MAX });
        if lot.profit > 0.0 {
            room -= weight * lot.count as f64;
            lots.push(lot);
        }
    }
    lots
}

pub(crate) fn profit_of(lots: &[Lot<'_>]) -> f64 {
    lots.iter().map(|lot| lot.profit).sum()
}
