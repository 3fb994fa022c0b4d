//! Trade: the goods of each sale to or by a group were really handed over.

use std::collections::BTreeMap;

use alife_runtime::{Entity, Event, GroupId, Runtime, WorldEvent};
use alife_trade::{Trade, Traded};

use super::Breach;

#[derive(Debug, Default)]
pub(super) struct Sales {
    /// The last goods that each group took from a site or gave to one.
    last_handover: BTreeMap<GroupId, (String, u64)>,
}

impl Sales {
    #[expect(clippy::wildcard_enum_match_arm, reason = "only goods that change hands matter")]
    pub(super) fn notice(&mut self, runtime: &Runtime, event: &Event) -> Result<(), Breach> {
        match event {
            Event::World(
                WorldEvent::Loaded { group, site: Some(_), good, count, .. }
                | WorldEvent::Delivered { group, site: Some(_), good, count, .. },
            ) => _ = self.last_handover.insert(*group, (good.clone(), *count)),
            Event::World(WorldEvent::GroupGone { group, .. }) => {
                self.last_handover.remove(group);
            }
            Event::Behaviour { from, event, .. } if from == Trade::NAME => {
                let Ok(Traded { buyer, seller, good, count, .. }) = event.read() else {
                    return Ok(());
                };
                let ((Entity::Group(group), _) | (_, Entity::Group(group))) = (buyer, seller)
                else {
                    return Ok(());
                };
                let is_whole = self.last_handover.remove(&group) == Some((good.clone(), count));
                if !is_whole && runtime.counters().events_dropped == 0 {
                    return Err(Breach::SaleNotHandedOver { group, good, count });
                }
            }
            _ => {}
        }
        Ok(())
    }
}
