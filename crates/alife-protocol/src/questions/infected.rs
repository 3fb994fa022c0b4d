//! Answers about hordes and the outbreak.

use alife_core::Item;
use alife_runtime::horde::outbreak::{Fall, Marker, Outbreak};
use alife_runtime::horde::{Area, Director, HordeId, Phase};
use alife_runtime::{MemberId, Place, Runtime, SiteId};

use super::answer;

answer! {
    /// A horde.
    HordeInfo {
        /// Its id.
        id: HordeId,
        /// The name of the location where it formed.
        location: String,
        /// The ground that it covers.
        area: Area,
        /// How many members it is to have.
        size: u32,
        /// Those that it has.
        members: Vec<MemberId>,
        /// How far it has got.
        phase: Phase,
        /// Whether it moves as data, out of every player's range.
        is_roaming: bool,
    }
}

pub(super) fn hordes(runtime: &Runtime) -> Vec<HordeInfo> {
    let hordes = runtime.hordes().into_iter().flat_map(Director::hordes).map(|horde| HordeInfo {
        id: horde.id(),
        location: horde.location().into(),
        area: horde.area(),
        size: horde.size(),
        members: horde.members().filter_map(|member| MemberId::new(member.id)).collect(),
        phase: horde.phase(),
        is_roaming: horde.is_virtual(),
    });
    hordes.collect()
}

answer! {
    /// The outbreak.
    OutbreakInfo {
        /// The towns that can fall to it.
        towns: Vec<TownInfo>,
        /// The supply caches.
        caches: Vec<CacheInfo>,
    }
}

answer! {
    /// A town that can fall to the outbreak.
    TownInfo {
        /// Its site.
        site: Option<SiteId>,
        /// How many people it has.
        people: u32,
        /// How it fell, if it has.
        fallen: Option<Fall>,
    }
}

answer! {
    /// A supply cache.
    CacheInfo {
        /// The site of its town.
        town: Option<SiteId>,
        /// Where it is.
        at: Place,
        /// What it was filled with.
        items: Vec<Item>,
        /// Whether a player has found it.
        is_found: bool,
        /// Whether all has been taken.
        is_emptied: bool,
        /// How a map should show it.
        marker: Marker,
    }
}

impl OutbreakInfo {
    pub(super) fn of(outbreak: &Outbreak) -> Self {
        let towns = outbreak.towns().map(|town| TownInfo {
            site: SiteId::new(town.id()),
            people: town.people(),
            fallen: town.fallen(),
        });
        let caches = outbreak.caches().iter().map(|cache| CacheInfo {
            town: SiteId::new(cache.town()),
            at: cache.place(),
            items: cache.items().to_vec(),
            is_found: cache.is_found(),
            is_emptied: cache.is_emptied(),
            marker: cache.marker(),
        });
        Self { towns: towns.collect(), caches: caches.collect() }
    }
}
