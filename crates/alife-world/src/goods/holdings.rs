//! How many of each good each entity holds. Every change is also counted in the ledger.

use alloc::collections::BTreeMap;
use alloc::string::String;

use super::ledger::GoodsLedger;
use crate::entity::Entity;
use crate::error::Error;

#[derive(Debug, Clone, Default)]
pub(crate) struct Goods {
    /// It has no zero counts and no empty holders, so that equal worlds save equally.
    held: BTreeMap<Entity, BTreeMap<String, u64>>,
    pub(crate) ledger: GoodsLedger,
}

impl Goods {
    pub(crate) fn holders(&self) -> impl Iterator<Item = Entity> {
        self.held.keys().copied()
    }

    pub(crate) fn has_any(&self, holder: Entity) -> bool {
        self.held.contains_key(&holder)
    }

    pub(crate) fn held_by(&self, holder: Entity) -> impl Iterator<Item = (&str, u64)> {
        self.held.get(&holder).into_iter().flatten().map(|(good, count)| (good.as_str(), *count))
    }

    pub(crate) fn count(&self, holder: Entity, good: &str) -> u64 {
        self.held.get(&holder).and_then(|goods| goods.get(good)).copied().unwrap_or(0)
    }

    /// How many the holder would have after a change, unless that is too few or too many.
    pub(crate) fn count_after(
        &self,
        holder: Entity,
        good: &str,
        change: i64,
    ) -> Result<u64, Error> {
        changed_count(holder, good, self.count(holder, good), change)
    }

    /// Creates or uses up goods until the holder has so many.
    pub(crate) fn set_count(&mut self, holder: Entity, good: &str, count: u64) {
        let before = self.count(holder, good);
        self.store(holder, good, count);
        if count < before {
            self.ledger.use_up(good, before - count);
        } else {
            self.ledger.create(good, count - before);
        }
    }

    /// Moves goods between two different holders: all that were asked for, or none.
    pub(crate) fn transfer(
        &mut self,
        from: Entity,
        to: Entity,
        good: &str,
        count: i64,
    ) -> Result<(), Error> {
        let left = self.count_after(from, good, -count)?;
        let received = self.count_after(to, good, count)?;
        self.store(from, good, left);
        self.store(to, good, received);
        Ok(())
    }

    /// Gives all of a holder's goods to another, and returns what they were. Those that the other
    /// has no room for are destroyed, and so are all if there is no other.
    pub(crate) fn transfer_all(
        &mut self,
        from: Entity,
        to: Option<Entity>,
    ) -> BTreeMap<String, u64> {
        let goods = self.held.remove(&from).unwrap_or_default();
        for (good, &count) in &goods {
            let mut lost = count;
            if let Some(to) = to {
                let sum = self.count(to, good) + count;
                lost = sum.saturating_sub(alife_core::MAX_ID);
                self.store(to, good, sum - lost);
            }
            self.ledger.destroy(good, lost);
        }
        goods
    }

    /// Counts all of a holder's goods as expired, and returns what they were.
    pub(crate) fn expire(&mut self, holder: Entity) -> BTreeMap<String, u64> {
        let goods = self.held.remove(&holder).unwrap_or_default();
        for (good, count) in &goods {
            self.ledger.expire(good, *count);
        }
        goods
    }

    /// Writes a count. The caller keeps the ledger true.
    fn store(&mut self, holder: Entity, good: &str, count: u64) {
        let goods = self.held.entry(holder).or_default();
        if count > 0 {
            goods.insert(good.into(), count);
        } else {
            goods.remove(good);
        }
        if goods.is_empty() {
            self.held.remove(&holder);
        }
    }

    /// Checks that what everyone holds is what was created and has not been used or destroyed.
    pub(crate) fn audit(&self) -> Result<(), Error> {
        self.ledger.audit(self.held.values().flatten())
    }
}

/// How many of a good are left when so many that a holder has are changed, unless that is refused.
pub(crate) fn changed_count(
    holder: Entity,
    good: &str,
    held: u64,
    change: i64,
) -> Result<u64, Error> {
    match held.checked_add_signed(change) {
        Some(count) if count <= alife_core::MAX_ID => Ok(count),
        _ if change < 0 => {
            let wanted = change.unsigned_abs();
            Err(Error::TooFewGoods { holder, good: good.into(), held, wanted })
        }
        _ => Err(Error::TooMany { what: "of one good", limit: alife_core::MAX_ID }),
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn the_audit_finds_goods_that_appear_or_vanish_uncounted() {
        let ann = Entity::Player(alife_core::PlayerId::new(1).unwrap());
        let mut sound = Goods::default();
        sound.set_count(ann, "gold", 5);
        assert_eq!(sound.audit(), Ok(()));
        for (good, count) in [("gold", 0), ("gold", 6), ("salt", 1)] {
            let mut goods = sound.clone();
            goods.store(ann, good, count);
            assert!(goods.audit().unwrap_err().to_string().contains(good));
        }
    }
}
