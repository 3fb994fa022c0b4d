//! How much of each good has ever entered and left the world.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The totals of one good. `created` is always `used + destroyed + held`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GoodsTotal {
    /// Given by a command, or a site's first stock, income or recipes.
    pub created: u64,
    /// Taken away by a command, or spent on upkeep, recipes, refills and new groups.
    pub used: u64,
    /// Removed from the world with their holder, or expired.
    pub destroyed: u64,
    /// The part of `destroyed` that lay with a corpse or a wreck until its time ran out.
    pub expired: u64,
    /// In the world now, loot included.
    pub held: u64,
}

/// The counts are wide because one holder alone can have 2^53 of a good.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Halves", into = "Halves")]
pub(crate) struct Account {
    created: u128,
    used: u128,
    destroyed: u128,
    expired: u128,
}

/// An account as it is saved, since not every serde format has numbers of 128 bits.
type Halves = [(u64, u64); 4];

impl From<Account> for Halves {
    fn from(Account { created, used, destroyed, expired }: Account) -> Self {
        [created, used, destroyed, expired].map(|count| ((count >> 64) as u64, count as u64))
    }
}

impl From<Halves> for Account {
    fn from(halves: Halves) -> Self {
        let [created, used, destroyed, expired] =
            halves.map(|(high, low)| u128::from(high) << 64 | u128::from(low));
        Self { created, used, destroyed, expired }
    }
}

impl Account {
    /// How many are in the world. It is none if the counts contradict each other, as only in
    /// a forged save.
    fn held(self) -> Option<u128> {
        let is_possible = self.expired <= self.destroyed && self.created <= u128::MAX / 2;
        self.created.checked_sub(self.used)?.checked_sub(self.destroyed).filter(|_| is_possible)
    }

    fn total(self) -> GoodsTotal {
        let narrow = |count| u64::try_from(count).unwrap_or(u64::MAX);
        GoodsTotal {
            created: narrow(self.created),
            used: narrow(self.used),
            destroyed: narrow(self.destroyed),
            expired: narrow(self.expired),
            held: narrow(self.held().unwrap_or(0)),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct GoodsLedger {
    pub(crate) accounts: BTreeMap<String, Account>,
}

impl GoodsLedger {
    pub(crate) fn totals(&self) -> impl Iterator<Item = (&str, GoodsTotal)> {
        self.accounts.iter().map(|(good, account)| (good.as_str(), account.total()))
    }

    pub(crate) fn total(&self, good: &str) -> GoodsTotal {
        self.accounts.get(good).copied().unwrap_or_default().total()
    }

    /// Checks the accounts against every count of a good that anything holds.
    pub(super) fn audit<'a>(
        &self,
        holdings: impl Iterator<Item = (&'a String, &'a u64)>,
    ) -> Result<(), Error> {
        let mut held: BTreeMap<&str, u128> =
            self.accounts.keys().map(|good| (&**good, 0)).collect();
        for (good, count) in holdings {
            *held.entry(good).or_default() += u128::from(*count);
        }
        for (good, held) in held {
            let account = self.accounts.get(good).copied().unwrap_or_default();
            if account.held() != Some(held) {
                let Account { created, used, destroyed, .. } = account;
                return Err(Error::Inconsistent(format!(
                    "{created} of `{good}` were created, but {held} are held, {used} were used and \
                     {destroyed} destroyed"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn create(&mut self, good: &str, count: u64) {
        if count > 0 {
            self.accounts.entry(good.into()).or_default().created += u128::from(count);
        }
    }

    pub(super) fn use_up(&mut self, good: &str, count: u64) {
        if let Some(account) = self.accounts.get_mut(good) {
            account.used += u128::from(count);
        }
    }

    pub(super) fn destroy(&mut self, good: &str, count: u64) {
        if let Some(account) = self.accounts.get_mut(good) {
            account.destroyed += u128::from(count);
        }
    }

    pub(super) fn expire(&mut self, good: &str, count: u64) {
        if let Some(account) = self.accounts.get_mut(good) {
            account.destroyed += u128::from(count);
            account.expired += u128::from(count);
        }
    }
}
