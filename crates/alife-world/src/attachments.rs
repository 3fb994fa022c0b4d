//! What the host hangs on anything: a unique key, its own bytes, and counts of goods.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Entity, Error, World};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Attachment {
    pub(crate) key: Option<String>,
    pub(crate) data: Vec<u8>,
    pub(crate) goods: BTreeMap<String, u64>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Attachments {
    pub(crate) held: BTreeMap<Entity, Attachment>,
    keys: BTreeMap<String, Entity>,
}

impl Attachments {
    pub(crate) fn forget(&mut self, entity: Entity) {
        if let Some(Attachment { key: Some(key), .. }) = self.held.remove(&entity) {
            self.keys.remove(&key);
        }
    }

    /// An attachment with nothing left in it is dropped, so that equal worlds save equally.
    fn change(&mut self, entity: Entity, change: impl FnOnce(&mut Attachment)) {
        let attachment = self.held.entry(entity).or_default();
        change(attachment);
        attachment.goods.retain(|_, count| *count > 0);
        if *attachment == Attachment::default() {
            self.held.remove(&entity);
        }
    }

    pub(crate) fn set_count(&mut self, holder: Entity, good: &str, count: u64) {
        self.change(holder, |attachment| _ = attachment.goods.insert(good.into(), count));
    }

    pub(crate) fn check_key_is_free(&self, key: &str, owner: Option<Entity>) -> Result<(), Error> {
        match self.keys.get(key) {
            Some(holder) if Some(*holder) != owner => {
                Err(Error::NameTaken { what: "key", name: key.into() })
            }
            _ => Ok(()),
        }
    }
}

impl World {
    /// The most bytes that the host can attach to one entity.
    pub const MAX_DATA: usize = 1 << 20;

    /// Whatever has this key.
    pub fn by_key(&self, key: &str) -> Option<Entity> {
        self.attachments.keys.get(key).copied()
    }

    /// The entity's key.
    pub fn key(&self, entity: impl Into<Entity>) -> Option<&str> {
        self.attachments.held.get(&entity.into())?.key.as_deref()
    }

    /// The host's bytes on the entity.
    pub fn data(&self, entity: impl Into<Entity>) -> &[u8] {
        self.attachments.held.get(&entity.into()).map_or(&[], |attachment| &attachment.data)
    }

    /// The goods that the entity holds, by name.
    pub fn goods(&self, holder: impl Into<Entity>) -> impl Iterator<Item = (&str, u64)> {
        let held = self.attachments.held.get(&holder.into()).into_iter();
        held.flat_map(|attachment| &attachment.goods).map(|(good, count)| (good.as_str(), *count))
    }

    /// How many of one good the entity holds.
    pub fn goods_count(&self, holder: impl Into<Entity>, good: &str) -> u64 {
        let held = self.attachments.held.get(&holder.into());
        held.and_then(|attachment| attachment.goods.get(good)).copied().unwrap_or(0)
    }

    pub(crate) fn set_key(&mut self, entity: Entity, key: Option<String>) -> Result<(), Error> {
        self.require(entity)?;
        key.iter().try_for_each(|key| self.attachments.check_key_is_free(key, Some(entity)))?;
        if let Some(old) = self.key(entity).map(String::from) {
            self.attachments.keys.remove(&old);
        }
        self.attachments.keys.extend(key.clone().map(|key| (key, entity)));
        self.attachments.change(entity, |attachment| attachment.key = key);
        Ok(())
    }

    pub(crate) fn set_data(&mut self, entity: Entity, data: Vec<u8>) -> Result<(), Error> {
        self.require(entity)?;
        if data.len() > Self::MAX_DATA {
            return Err(Error::TooMany {
                what: "bytes on one entity",
                limit: Self::MAX_DATA as u64,
            });
        }
        self.attachments.change(entity, |attachment| attachment.data = data);
        Ok(())
    }

    fn count_after(&self, holder: Entity, good: &str, change: i64) -> Result<u64, Error> {
        self.require(holder)?;
        let held = self.goods_count(holder, good);
        match held.checked_add_signed(change) {
            Some(count) if count <= alife_core::MAX_ID => Ok(count),
            _ if change < 0 => {
                let wanted = change.unsigned_abs();
                Err(Error::TooFewGoods { holder, good: good.into(), held, wanted })
            }
            _ => Err(Error::TooMany { what: "of one good", limit: alife_core::MAX_ID }),
        }
    }

    pub(crate) fn add_goods(
        &mut self,
        holder: Entity,
        good: &str,
        count: i64,
    ) -> Result<(), Error> {
        let count = self.count_after(holder, good, count)?;
        self.attachments.set_count(holder, good, count);
        Ok(())
    }

    pub(crate) fn move_goods(
        &mut self,
        from: Entity,
        to: Entity,
        good: &str,
        count: u64,
    ) -> Result<(), Error> {
        let count = i64::try_from(count).unwrap_or(i64::MAX);
        let left = self.count_after(from, good, -count)?;
        if from != to {
            let received = self.count_after(to, good, count)?;
            self.attachments.set_count(from, good, left);
            self.attachments.set_count(to, good, received);
        }
        Ok(())
    }
}
