//! Working out what one site has earned, made and used up since it was last settled.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{MAX_ID, Span, WorldTime};
use serde::{Deserialize, Serialize};

use super::plan::{Economy, Recipe};
use crate::entity::Entity;
use crate::goods::Goods;

/// The share of its output that a ruined site keeps. Since it is above zero, sites that can live
/// on their own or on each other's output always recover.
const RUINED_OUTPUT: f64 = 0.25;
/// A recipe that has waited this long only for goods which come of its own output makes one batch
/// without them.
const RESTART_AFTER: Span = Span::from_hours(6);
/// A shortage is over once the stock covers this share of an hour's upkeep.
const RELIEF_HOURS: f64 = 1.0 / 6.0;

/// One site's goods.
pub(crate) struct Stock<'a> {
    pub(crate) goods: &'a mut Goods,
    pub(crate) site: Entity,
}

impl Stock<'_> {
    fn count(&self, good: &str) -> u64 {
        self.goods.count(self.site, good)
    }

    fn room(&self, economy: &Economy, good: &str) -> u64 {
        economy.storage.get(good).unwrap_or(&MAX_ID).saturating_sub(self.count(good))
    }

    fn create(&mut self, economy: &Economy, good: &str, count: u64) {
        let count = count.min(self.room(economy, good));
        if count > 0 {
            self.goods.set_count(self.site, good, self.count(good) + count);
        }
    }

    /// Uses up so many, or all that there are, and returns how many that was.
    fn use_up(&mut self, good: &str, count: u64) -> u64 {
        let count = count.min(self.count(good));
        if count > 0 {
            self.goods.set_count(self.site, good, self.count(good) - count);
        }
        count
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct RecipeProgress {
    last_ran: WorldTime,
    /// Whether a batch has come due that it lacked the goods for.
    is_waiting: bool,
}

/// A site's economy, and how it has been going.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Production {
    pub(crate) economy: Economy,
    /// From 0, ruined, to 1.
    pub(crate) condition: f64,
    /// The share of its upkeep that it paid when any was last due.
    pub(crate) upkeep_paid: f64,
    /// Whether a shortage has been told of, and its end has not.
    pub(crate) is_short: bool,
    pub(crate) settled: WorldTime,
    /// The time for which upkeep has been charged.
    age: Span,
    /// The time for which it has worked. It runs slower than `age` while the condition is poor.
    worked: Span,
    recipes: Vec<RecipeProgress>,
}

/// How many whole units a rate gives between two readings of a clock. Each reading is rounded
/// down by itself, so no fraction is ever lost.
fn units_between(rate: f64, from: Span, to: Span) -> u64 {
    let total = |time: Span| (rate * time.as_micros() as f64 / 3.6e9) as u64;
    total(to).saturating_sub(total(from))
}

impl Production {
    pub(crate) fn new(now: WorldTime) -> Self {
        Self {
            economy: Economy::NONE,
            condition: 1.0,
            upkeep_paid: 1.0,
            is_short: false,
            settled: now,
            age: Span::ZERO,
            worked: Span::ZERO,
            recipes: Vec::new(),
        }
    }

    pub(crate) fn set_economy(&mut self, economy: Economy, now: WorldTime) {
        if economy.recipes != self.economy.recipes {
            let fresh = RecipeProgress { last_ran: now, is_waiting: false };
            self.recipes = alloc::vec![fresh; economy.recipes.len()];
        }
        if economy.upkeep != self.economy.upkeep {
            self.upkeep_paid = 1.0;
        }
        self.economy = economy;
    }

    /// Whether its numbers are ones that play could have led to.
    pub(crate) fn is_possible(&self, now: WorldTime) -> bool {
        [self.condition, self.upkeep_paid].iter().all(|share| (0.0..=1.0).contains(share))
            && self.settled <= now
            && self.worked <= self.age
            && self.age <= now - WorldTime::ZERO
            && self.recipes.len() == self.economy.recipes.len()
    }

    /// Brings the stock up to `now`, and returns the first good of its upkeep that it lacked.
    /// `comes_of` says whether a good can be made from what a recipe gives.
    pub(crate) fn settle(
        &mut self,
        stock: &mut Stock<'_>,
        now: WorldTime,
        decline: Span,
        comes_of: &dyn Fn(&str, &Recipe) -> bool,
    ) -> Option<String> {
        let elapsed = now - self.settled;
        let output = RUINED_OUTPUT + (1.0 - RUINED_OUTPUT) * self.condition;
        let work = Span::from_micros((elapsed.as_micros() as f64 * output) as u64).min(elapsed);
        let (age, worked) = (self.age + elapsed, self.worked + work);
        let economy = &self.economy;

        let due =
            |(good, rate): (&'_ String, &f64)| (good.clone(), units_between(*rate, self.age, age));
        let upkeep: BTreeMap<String, u64> = economy.upkeep.iter().map(due).collect();
        for (good, rate) in &economy.income {
            stock.create(economy, good, units_between(*rate, self.worked, worked));
        }
        if !self.recipes.is_empty() {
            self.run_recipes(stock, upkeep.clone(), (now, worked), comes_of);
        }
        let lacking = self.pay_upkeep(stock, upkeep);
        (self.age, self.worked, self.settled) = (age, worked, now);

        let change = (elapsed.as_secs_f64() / decline.as_secs_f64()).min(1.0);
        self.condition =
            (self.condition + (self.upkeep_paid - self.condition) * change).clamp(0.0, 1.0);
        if self.condition > 0.99 && self.upkeep_paid == 1.0 {
            self.condition = 1.0;
        }
        lacking
    }

    /// The recipe that has waited longest goes first, and what it is saving up for one batch is
    /// kept from the rest. Otherwise a recipe with small batches would starve one with large.
    fn run_recipes(
        &mut self,
        stock: &mut Stock<'_>,
        upkeep: BTreeMap<String, u64>,
        (now, worked): (WorldTime, Span),
        comes_of: &dyn Fn(&str, &Recipe) -> bool,
    ) {
        let economy = &self.economy;
        let mut turns: Vec<usize> = (0..self.recipes.len()).collect();
        turns.sort_by_key(|at| self.recipes[*at].last_ran);
        let mut waiting: Vec<&Recipe> = Vec::new();
        for at in turns {
            let (recipe, progress) = (&economy.recipes[at], &mut self.recipes[at]);
            let due =
                units_between(recipe.rate, self.worked, worked).max(progress.is_waiting.into());
            // A full store of one product does not stop the others.
            let fits = |(good, count): (&String, &u64)| stock.room(economy, good).div_ceil(*count);
            let due = due.min(recipe.gives.iter().map(fits).max().unwrap_or(0));
            if due == 0 {
                continue;
            }
            let batches_of = |good: &str, count: u64| {
                // Nothing is kept from a recipe that makes what the other one waits for.
                let is_served = |other: &Recipe| other.takes.keys().any(|it| comes_of(it, recipe));
                let rivals = waiting.iter().filter(|other| !is_served(other));
                let saved = rivals.filter_map(|other| other.takes.get(good)).max();
                let kept = saved.unwrap_or(&0).saturating_add(*upkeep.get(good).unwrap_or(&0));
                stock.count(good).saturating_sub(kept) / count
            };
            let limits: Vec<(&String, u64)> =
                recipe.takes.iter().map(|(good, count)| (good, batches_of(good, *count))).collect();
            let batches = limits.iter().map(|(_, limit)| *limit).fold(due, u64::min);
            let restarts = batches == 0
                && now >= progress.last_ran + RESTART_AFTER
                && limits.iter().all(|(good, limit)| *limit > 0 || comes_of(good, recipe));
            progress.is_waiting = batches == 0 && !restarts;
            if progress.is_waiting {
                waiting.push(recipe);
                continue;
            }
            let batches = batches.max(1);
            for (good, _) in limits.iter().filter(|(_, limit)| *limit > 0) {
                stock.use_up(good, recipe.takes[*good] * batches);
            }
            for (good, count) in &recipe.gives {
                // What it went without is not given back.
                let unpaid = if limits.contains(&(good, 0)) { recipe.takes[good] } else { 0 };
                stock.create(economy, good, count.saturating_sub(unpaid).saturating_mul(batches));
            }
            progress.last_ran = now;
        }
    }

    fn pay_upkeep(
        &mut self,
        stock: &mut Stock<'_>,
        upkeep: BTreeMap<String, u64>,
    ) -> Option<String> {
        let (mut least_paid, mut lacking) = (1.0_f64, None);
        for (good, due) in upkeep {
            let paid = match due {
                // A slow upkeep is not due every time, and an empty store then changes nothing.
                0 if stock.count(&good) == 0 && self.economy.upkeep[&good] > 0.0 => {
                    self.upkeep_paid
                }
                0 => 1.0,
                _ => stock.use_up(&good, due) as f64 / due as f64,
            };
            least_paid = least_paid.min(paid);
            if paid < 1.0 && due > 0 {
                lacking.get_or_insert(good);
            }
        }
        self.upkeep_paid = least_paid;
        lacking
    }

    /// Whether it has come out of a shortage for more than a moment.
    pub(crate) fn is_relieved(&self, stock: &Stock<'_>) -> bool {
        let is_covered =
            |(good, rate): (&String, &f64)| stock.count(good) as f64 >= rate * RELIEF_HOURS;
        self.upkeep_paid == 1.0
            && (self.condition == 1.0 || self.economy.upkeep.iter().all(is_covered))
    }
}
