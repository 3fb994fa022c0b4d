//! The events of people and trade that name a site, with names in place of ids.

use alife_people::{AttitudeChanged, People};
use alife_runtime::{Message, Place, World};
use alife_trade::{Trade, Traded};

use super::Happening;

/// What one of those behaviours announced, with its place.
pub(super) fn describe(world: &World, from: &str, event: &Message) -> Option<(Happening, Place)> {
    if from == Trade::NAME {
        let Traded { site, buyer, seller, good, count, paid, at, .. } = event.read().ok()?;
        let site = world.site(site)?.name().into();
        return Some((Happening::Traded { site, buyer, seller, good, count, paid }, at));
    }
    let news = event.read().ok().filter(|_| from == People::NAME);
    let AttitudeChanged { site, side, attitude, at, .. } = news?;
    let (site, side) = (world.site(site)?.name().into(), world.side_name(side).into());
    Some((Happening::AttitudeChanged { site, side, attitude }, at))
}
