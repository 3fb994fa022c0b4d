//! What a member, a vehicle or a group had when it left the world.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::entity::Entity;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Possessions {
    pub(crate) key: Option<String>,
    pub(crate) data: Vec<u8>,
    pub(crate) goods: BTreeMap<String, u64>,
}

/// The key, data and goods that something had when it left the world.
// It is boxed so that it adds one word to every event, and most of the dead have nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(from = "BelongingsFields", into = "BelongingsFields")]
pub struct Belongings(Option<Box<(Possessions, Option<Entity>)>>);

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
struct BelongingsFields {
    /// Its key, which is now free for another.
    key: Option<String>,
    /// The host's bytes on it.
    data: Vec<u8>,
    /// The goods that it held.
    goods: BTreeMap<String, u64>,
    /// Who got those goods: a corpse, a wreck, or the group that it merged into.
    goods_holder: Option<Entity>,
}

impl From<BelongingsFields> for Belongings {
    fn from(BelongingsFields { key, data, goods, goods_holder }: BelongingsFields) -> Self {
        Self::new(Possessions { key, data, goods }, goods_holder)
    }
}

impl From<Belongings> for BelongingsFields {
    fn from(belongings: Belongings) -> Self {
        let (Possessions { key, data, goods }, goods_holder) = *belongings.0.unwrap_or_default();
        Self { key, data, goods, goods_holder }
    }
}

impl Belongings {
    pub(crate) fn new(possessions: Possessions, goods_holder: Option<Entity>) -> Self {
        Self((possessions != Possessions::default()).then(|| Box::new((possessions, goods_holder))))
    }

    fn possessions(&self) -> Option<&Possessions> {
        self.0.as_deref().map(|(possessions, _)| possessions)
    }

    /// Its key, which is now free for another.
    pub fn key(&self) -> Option<&str> {
        self.possessions()?.key.as_deref()
    }

    /// The host's bytes on it.
    pub fn data(&self) -> &[u8] {
        self.possessions().map_or(&[], |possessions| &possessions.data)
    }

    /// The goods that it held, by name.
    pub fn goods(&self) -> impl Iterator<Item = (&str, u64)> {
        let goods = self.possessions().into_iter().flat_map(|possessions| &possessions.goods);
        goods.map(|(good, count)| (good.as_str(), *count))
    }

    /// Who got those goods: a corpse or a wreck as [`Loot`](crate::Loot), or the group that it
    /// merged into. With none it had no goods, or it was removed and they were destroyed.
    pub fn goods_holder(&self) -> Option<Entity> {
        self.0.as_deref()?.1
    }
}
