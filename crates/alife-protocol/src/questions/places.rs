//! Answers about sites, zones, spawn points and kill boxes.

use std::collections::BTreeMap;

use alife_runtime::spawn::KillBox;
use alife_runtime::world::{SideId, Site, Zone, ZoneId};
use alife_runtime::{Place, Runtime, SiteId, World, WorldTime};

use super::{Circle, answer};

answer! {
    /// A site.
    SiteInfo {
        /// Its id.
        id: SiteId,
        /// Its name.
        name: String,
        /// Its key.
        key: Option<String>,
        /// What it is, in the host's words.
        kind: String,
        /// Its centre.
        at: Place,
        /// Its radius in metres.
        radius: f64,
        /// The side that holds it.
        owner: Option<SideId>,
        /// When it last changed hands.
        owned_since: WorldTime,
        /// The goods in it.
        stock: BTreeMap<String, u64>,
    }
}

impl SiteInfo {
    pub(super) fn of(world: &World, site: Site<'_>) -> Self {
        Self {
            id: site.id(),
            name: site.name().into(),
            key: world.key(site.id()).map(String::from),
            kind: site.kind().into(),
            at: site.place(),
            radius: site.radius(),
            owner: site.owner(),
            owned_since: site.owned_since(),
            stock: world.goods(site.id()).map(|(good, count)| (good.into(), count)).collect(),
        }
    }
}

pub(super) fn sites(
    world: &World,
    owner: Option<SideId>,
    circle: Option<Circle>,
) -> impl Iterator<Item = SiteInfo> {
    let mut sites = Vec::new();
    match circle {
        Some((centre, radius)) => {
            world.for_each_site_within(centre, radius, |site, distance| {
                sites.push((distance, site))
            });
        }
        None => sites.extend(world.sites().map(|site| (0.0, site))),
    }
    sites.retain(|(_, site)| owner.is_none() || site.owner() == owner);
    sites.sort_by(|(near, one), (far, other)| near.total_cmp(far).then(one.id().cmp(&other.id())));
    sites.into_iter().map(|(_, site)| SiteInfo::of(world, site))
}

answer! {
    /// A zone, with its id.
    ZoneInfo {
        /// Its id.
        id: ZoneId,
        /// The zone, as it could be added again.
        zone: Zone,
    }
}

impl ZoneInfo {
    pub(super) fn of((id, zone): (ZoneId, &Zone)) -> Self {
        Self { id, zone: zone.clone() }
    }
}

answer! {
    /// An ambient spawn point.
    SpawnPointInfo {
        /// Its key.
        key: u64,
        /// Where it is.
        at: Place,
        /// Whether it has made its group.
        is_spent: bool,
    }
}

pub(super) fn spawn_points(runtime: &Runtime) -> impl Iterator<Item = SpawnPointInfo> {
    let points = runtime.spawner().spawn_points();
    points.map(|(key, point, is_spent)| SpawnPointInfo { key, at: point.place, is_spent })
}

answer! {
    /// A kill box, with its key.
    KillBoxInfo {
        /// Its key.
        key: u64,
        /// The kill box, as it could be set again.
        kill_box: KillBox,
    }
}

pub(super) fn kill_boxes(runtime: &Runtime) -> Vec<KillBoxInfo> {
    let boxes = runtime.spawner().kill_boxes();
    boxes.map(|(key, kill_box)| KillBoxInfo { key, kill_box: *kill_box }).collect()
}
