//! Sites, and who held each when.

use std::collections::BTreeMap;

use alife_runtime::world::SideId;
use alife_runtime::{SiteId, World};
use serde::{Serialize, Serializer};

use super::Frame;
use super::track::{Spot, spot};

#[derive(Serialize)]
struct Site {
    name: String,
    at: Spot,
    radius: f64,
    /// From its first frame, each change of hands.
    owners: Vec<(Frame, Option<usize>)>,
    last: Frame,
}

#[derive(Default)]
pub(super) struct Sites(BTreeMap<SiteId, Site>);

impl Sites {
    pub(super) fn sample(&mut self, world: &World, frame: Frame) {
        for site in world.sites() {
            let record = self.0.entry(site.id()).or_insert_with(|| Site {
                name: site.name().into(),
                at: spot(site.place()),
                radius: site.radius().round(),
                owners: Vec::new(),
                last: frame,
            });
            let owner = site.owner().map(SideId::index);
            if record.owners.last().is_none_or(|(_, held_by)| *held_by != owner) {
                record.owners.push((frame, owner));
            }
            record.last = frame;
        }
    }
}

impl Serialize for Sites {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.values())
    }
}
