//! What the host can attach to any entity: a unique key, and bytes of its own.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::entity::Entity;
use crate::error::Error;

/// The most bytes on one entity.
pub(crate) const MOST_DATA: usize = 1 << 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Attachment {
    pub(crate) key: Option<String>,
    pub(crate) data: Vec<u8>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Attachments {
    by_entity: BTreeMap<Entity, Attachment>,
    by_key: BTreeMap<String, Entity>,
}

impl Attachments {
    pub(crate) fn get(&self, entity: Entity) -> Option<&Attachment> {
        self.by_entity.get(&entity)
    }

    pub(crate) fn entity_with_key(&self, key: &str) -> Option<Entity> {
        self.by_key.get(key).copied()
    }

    /// Every entity that has a key or data.
    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.by_entity.keys().copied()
    }

    /// Refuses a key that anything but `owner` has.
    pub(crate) fn check_key_is_free(&self, key: &str, owner: Option<Entity>) -> Result<(), Error> {
        match self.entity_with_key(key) {
            Some(holder) if Some(holder) != owner => {
                Err(Error::NameTaken { what: "key", name: key.into() })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn set_key(&mut self, entity: Entity, key: Option<String>) -> Result<(), Error> {
        key.iter().try_for_each(|key| self.check_key_is_free(key, Some(entity)))?;
        let attachment = self.take(entity);
        self.put(entity, Attachment { key, ..attachment });
        Ok(())
    }

    pub(crate) fn check_data(data: &[u8]) -> Result<(), Error> {
        if data.len() > MOST_DATA {
            return Err(Error::TooMany { what: "bytes on one entity", limit: MOST_DATA as u64 });
        }
        Ok(())
    }

    pub(crate) fn set_data(&mut self, entity: Entity, data: Vec<u8>) -> Result<(), Error> {
        Self::check_data(&data)?;
        let attachment = self.take(entity);
        self.put(entity, Attachment { data, ..attachment });
        Ok(())
    }

    /// Takes everything off an entity, which frees its key.
    pub(crate) fn take(&mut self, entity: Entity) -> Attachment {
        let attachment = self.by_entity.remove(&entity).unwrap_or_default();
        if let Some(key) = &attachment.key {
            self.by_key.remove(key);
        }
        attachment
    }

    /// An empty attachment is not stored, so that equal worlds save equally.
    fn put(&mut self, entity: Entity, attachment: Attachment) {
        if attachment != Attachment::default() {
            self.by_key.extend(attachment.key.clone().map(|key| (key, entity)));
            self.by_entity.insert(entity, attachment);
        }
    }
}
