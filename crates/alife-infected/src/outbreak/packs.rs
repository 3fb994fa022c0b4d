//! The zombie groups, and the tick of each second in which each looks for prey.
//!
//! Those in one square of a map look in the same tick, so that they can share one search.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_core::{Chance, GroupId, Place, Span};
use alife_horde::outbreak::OutbreakSettings;
use alife_world::World;
use serde::{Deserialize, Serialize};

/// The side of a square, in metres.
const SQUARE: f64 = 500.0;

/// A number for the square that a place is in.
pub(super) fn square_of(place: Place) -> u64 {
    let [column, row] = [place.point.x, place.point.y].map(|metres| (metres / SQUARE) as u16);
    u64::from(place.map.get()) << 32 | u64::from(row) << 16 | u64::from(column)
}

#[derive(Debug, Clone)]
pub(super) struct Packs {
    ticks_a_second: u64,
    packs: BTreeMap<GroupId, Pack>,
    by_turn: BTreeSet<(u64, GroupId)>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Pack {
    /// Its faction's place in the settings.
    faction: usize,
    /// The tick of the second in which it looks. It follows from where it last looked.
    turn: u64,
}

impl Packs {
    pub(super) fn new(tick: Span) -> Self {
        let ticks_a_second = (Span::from_secs(1).as_micros() / tick.as_micros()).max(1);
        Self { ticks_a_second, packs: BTreeMap::new(), by_turn: BTreeSet::new() }
    }

    /// Lists a group or drops it, by the faction that it has now.
    pub(super) fn review(&mut self, world: &World, settings: &OutbreakSettings, id: GroupId) {
        let Some(group) = world.group(id) else { return };
        let Some(faction) = settings.factions.iter().position(|it| *it == group.faction().name)
        else {
            return self.forget(id);
        };
        let turn = self.turn_at(group.place());
        let pack = self.packs.entry(id).or_insert(Pack { faction, turn });
        pack.faction = faction;
        self.by_turn.insert((pack.turn, id));
    }

    pub(super) fn forget(&mut self, group: GroupId) {
        if let Some(pack) = self.packs.remove(&group) {
            self.by_turn.remove(&(pack.turn, group));
        }
    }

    /// It still answers for a group that is gone, until the news of that has come through.
    pub(super) fn faction(&self, group: GroupId) -> Option<usize> {
        self.packs.get(&group).map(|pack| pack.faction)
    }

    pub(super) fn due(&self, tick: u64) -> impl Iterator<Item = GroupId> + '_ {
        let turn = tick % self.ticks_a_second;
        let from_first = GroupId::new(1).into_iter().flat_map(move |lowest| {
            self.by_turn.range((turn, lowest)..).take_while(move |(other, _)| *other == turn)
        });
        from_first.map(|(_, group)| *group)
    }

    fn turn_at(&self, place: Place) -> u64 {
        Chance::new(square_of(place)).below(self.ticks_a_second)
    }

    /// Has a pack look next with the others of the square that it is in now.
    pub(super) fn follow(&mut self, group: GroupId, place: Place) {
        self.set_turn(group, self.turn_at(place));
    }

    /// Every pack, for a save.
    pub(super) fn record(&self) -> Vec<(GroupId, Pack)> {
        self.packs.iter().map(|(group, pack)| (*group, *pack)).collect()
    }

    /// Takes exactly the saved packs. The world may have groups, or lack some, that the outbreak has yet
    /// to be told of.
    pub(super) fn resume(&mut self, saved: Vec<(GroupId, Pack)>) {
        self.packs = saved.into_iter().collect();
        self.by_turn = self.packs.iter().map(|(group, pack)| (pack.turn, *group)).collect();
    }

    fn set_turn(&mut self, group: GroupId, turn: u64) {
        let turn = turn % self.ticks_a_second;
        if let Some(pack) = self.packs.get_mut(&group).filter(|pack| pack.turn != turn) {
            self.by_turn.remove(&(core::mem::replace(&mut pack.turn, turn), group));
            self.by_turn.insert((turn, group));
        }
    }
}
