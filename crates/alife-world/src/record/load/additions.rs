//! Loading what the first format lacks: the count of goods, loot, stances, supply, diversions and kept seats.

use crate::error::Error;
use crate::mechanics::{diversions, goods, production};
use crate::orders::LiftStage;
use crate::record::format::{DurableRecord, Format};
use crate::state::State;

/// In a record of the first format, whatever is held counts as all that was ever created.
pub(super) fn load_goods(state: &mut State, record: &DurableRecord) -> Result<(), Error> {
    if let Format::V2(added) = &record.format {
        for loot in &added.loot {
            state.catalogue.check_place(loot.at)?;
            state.loot.add(*loot);
        }
    }
    for saved in &record.attachments {
        for (good, count) in &saved.goods {
            goods::add_goods(state, saved.entity, good, i64::try_from(*count).unwrap_or(i64::MAX))?;
        }
    }
    if let Format::V2(added) = &record.format {
        state.goods.ledger.accounts = added.goods.clone();
    }
    Ok(())
}

pub(super) fn load_stances(state: &mut State, record: &DurableRecord) -> Result<(), Error> {
    let Format::V2(added) = &record.format else { return Ok(()) };
    for &(group, order, stance) in &added.stances {
        let key = state.roster.groups.find(group)?;
        let row = &mut state.roster.groups[key];
        let Some(order) = order else {
            row.stance = Some(stance);
            continue;
        };
        let mut queue = row.plan.iter_mut().flat_map(|plan| &mut plan.orders);
        let queued = queue.find(|queued| queued.id == order);
        queued.ok_or(Error::UnknownOrder { group, order })?.order.stance = Some(stance);
    }
    Ok(())
}

pub(super) fn load_supply(state: &mut State, record: &DurableRecord) -> Result<(), Error> {
    if let Format::V2(added) = &record.format {
        for (site, saved) in &added.economies {
            production::check_economy(state, *site, &saved.economy)?;
            state.economies.insert(*site, saved.clone());
        }
        for &(order, (group, stage)) in &added.lifts {
            if let LiftStage::SettingDown { at: Some(at), .. } = stage {
                state.catalogue.check_place(at)?;
            }
            state.orders.lifts.insert(order, (group, stage));
        }
    }
    production::update_all_timers(state);
    Ok(())
}

pub(super) fn load_diversions_and_seats(
    state: &mut State,
    record: &DurableRecord,
) -> Result<(), Error> {
    let Format::V2(added) = &record.format else { return Ok(()) };
    for &(group, order, reason) in &added.diversions {
        diversions::set_diversion(state, group, order, reason);
    }
    for &(player, seat) in &added.kept_seats {
        let key = state.roster.players.find(player)?;
        state.catalogue.check_place(seat.at)?;
        state.roster.players[key].kept_seat = Some(seat);
    }
    Ok(())
}
