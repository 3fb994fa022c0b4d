//! What the log says of a death or a wreck: who caused it, and what it left.

use std::collections::BTreeMap;

use alife_runtime::behaviour::FightLosses;
use alife_runtime::{Entity, GroupId, World, WorldEvent};
use serde::Serialize;

/// Who caused a loss, and what was left. Whatever is unknown or empty is not written.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// Who did it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Entity>,
    /// Their group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_group: Option<GroupId>,
    /// Their side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_side: Option<String>,
    /// Their class, or their kind of vehicle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_kind: Option<String>,
    /// The key of what was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The host's bytes on it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub data: Vec<u8>,
    /// The goods that it held.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub goods: BTreeMap<String, u64>,
    /// Who got them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goods_holder: Option<Entity>,
}

impl Loss {
    /// The loss that an event tells of, if it is a death, a wreck or a group's end.
    pub(super) fn of(world: &World, event: &WorldEvent) -> Option<Self> {
        use WorldEvent::{GroupGone, Killed, VehicleGone};
        let (Killed { by, by_group, by_side, by_kind, ref belongings, .. }
        | VehicleGone { by, by_group, by_side, by_kind, ref belongings, .. }
        | GroupGone { by, by_group, by_side, by_kind, ref belongings, .. }) = *event
        else {
            return None;
        };
        Some(Self {
            by,
            by_group,
            by_side: by_side.map(|side| world.side_name(side).into()),
            by_kind: by_kind.map(|kind| world.unit_kind_name(kind).into()),
            key: belongings.key().map(String::from),
            data: belongings.data().into(),
            goods: belongings.goods().map(|(good, count)| (good.into(), count)).collect(),
            goods_holder: belongings.goods_holder(),
        })
    }
}

/// What one side lost in a fight.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideLosses {
    /// The side's name.
    pub side: String,
    /// Its members who were killed.
    pub killed: u32,
    /// Its vehicles that were destroyed.
    pub wrecked: u32,
    /// Its groups that broke or were left with nobody standing.
    pub groups_beaten: u32,
}

impl SideLosses {
    pub(super) fn of(world: &World, losses: &FightLosses) -> Self {
        let FightLosses { side, killed, wrecked, groups_beaten, .. } = *losses;
        Self { side: world.side_name(side).into(), killed, wrecked, groups_beaten }
    }
}
