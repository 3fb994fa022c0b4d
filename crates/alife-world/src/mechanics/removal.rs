//! What follows when anything leaves the world: its goods pass on, and the links to it are cut.

use alife_core::{GroupId, Place};

use super::{jobs, order_queue};
use crate::attachments::Attachment;
use crate::entity::Entity;
use crate::goods::{Belongings, Loot, Possessions};
use crate::state::State;

/// Who gets the goods of something that leaves the world.
#[derive(Debug, Clone, Copy)]
pub(crate) enum GoodsRecipient {
    Nobody,
    Group(GroupId),
    /// A corpse or a wreck, and where it lies.
    Remains(Entity, Place),
}

/// Takes the key, data and goods off an entity, and passes the goods on.
pub(super) fn take_belongings(
    state: &mut State,
    entity: Entity,
    recipient: GoodsRecipient,
) -> Belongings {
    let holder = match recipient {
        _ if !state.goods.has_any(entity) => None,
        GoodsRecipient::Nobody => None,
        GoodsRecipient::Group(group) => Some(group.into()),
        GoodsRecipient::Remains(holder, at) => {
            state.loot.add(Loot { holder, at, until: state.now + state.settings.loot_lasts });
            Some(holder)
        }
    };
    let Attachment { key, data } = state.attachments.take(entity);
    let goods = state.goods.transfer_all(entity, holder);
    Belongings::new(Possessions { key, data, goods }, holder)
}

/// Cuts every link to an entity that has just left its table. Its goods are destroyed, unless
/// they lie with it as loot.
pub(super) fn cut_links(state: &mut State, entity: Entity) {
    if state.loot.get(entity).is_none() {
        take_belongings(state, entity, GoodsRecipient::Nobody);
    }
    order_queue::fail_orders_naming(state, entity);
    jobs::cut_links(state, entity);
}
