//! Turning supply on for a scenario that speaks of it.

use alife_world::{Economy, SupplySettings};

use crate::document::Node;

/// Turns supply on if a site's economy names a good that pays for it, and with supply all that can
/// run out. A switch that the scenario sets stays as it is.
pub(crate) fn imply_settings(
    root: &Node,
    mut economies: impl Iterator<Item = Economy>,
    supply: &mut SupplySettings,
) {
    let is_unsaid = |key: &str| root.find(&format!("world.supplies.{key}")).is_none();
    if is_unsaid("from_stock") {
        let paying = [&supply.good, supply.good_for_fuel(), supply.good_for_ammunition()];
        let names_one = |economy: Economy| economy.goods().iter().any(|good| paying.contains(good));
        supply.from_stock = economies.any(names_one);
    }
    let switches = [
        ("fuel", &mut supply.fuel),
        ("ammunition", &mut supply.ammunition),
        ("thirst", &mut supply.thirst),
    ];
    for (key, switch) in switches {
        *switch |= supply.from_stock && is_unsaid(key);
    }
}
