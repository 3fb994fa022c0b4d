//! Adding and moving goods, and ending loot.

use super::order_queue;
use crate::entity::Entity;
use crate::error::Error;
use crate::event::Event;
use crate::state::State;

/// How many of a good a holder would have after a change, unless the change would be refused.
pub(crate) fn count_after(
    state: &State,
    holder: Entity,
    good: &str,
    change: i64,
) -> Result<u64, Error> {
    if !state.can_hold_goods(holder) {
        return Err(Error::Unknown(holder));
    }
    state.goods.count_after(holder, good, change)
}

pub(crate) fn add_goods(
    state: &mut State,
    holder: Entity,
    good: &str,
    count: i64,
) -> Result<(), Error> {
    let after = count_after(state, holder, good, count)?;
    set_goods(state, holder, good, after);
    Ok(())
}

/// Creates or uses up goods until the holder has so many.
pub(super) fn set_goods(state: &mut State, holder: Entity, good: &str, count: u64) {
    let before = state.goods.count(holder, good);
    state.goods.set_count(holder, good, count);
    if count < before {
        report_if_emptied(state, holder);
    }
}

pub(crate) fn move_goods(
    state: &mut State,
    from: Entity,
    to: Entity,
    good: &str,
    count: u64,
) -> Result<(), Error> {
    let count = i64::try_from(count).unwrap_or(i64::MAX);
    count_after(state, from, good, -count)?;
    if from != to {
        count_after(state, to, good, count)?;
        state.goods.transfer(from, to, good, count)?;
        if count > 0 {
            report_if_emptied(state, from);
        }
    }
    Ok(())
}

/// Lets those who are on their way to a holder's goods know that the last have been taken.
pub(super) fn report_if_emptied(state: &mut State, holder: Entity) {
    if state.goods.has_any(holder) {
        return;
    }
    if let Entity::Site(site) = holder {
        state.emit(Event::SiteEmptied { site });
    } else {
        end_loot(state, holder);
    }
}

/// Takes loot off the list. Whatever goods it still has expire.
pub(super) fn end_loot(state: &mut State, holder: Entity) {
    let Some(at) = state.loot.remove(holder) else { return };
    let expired = state.goods.expire(holder);
    state.emit(Event::LootGone { holder, at, expired });
    order_queue::fail_orders_naming(state, holder);
}
