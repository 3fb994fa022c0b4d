//! Tables and keys that need something which the scenario lacks.

use alife_behaviour::Role;
use alife_runtime::Runtime;

use crate::Scenario;
use crate::forces::PATROL;
use crate::problem::Problems;

pub(super) fn check(scenario: &Scenario, runtime: &Runtime, problems: &mut Problems) {
    check_forces(scenario, runtime, problems);
    crate::support::check(&scenario.forces, runtime, problems);
    check_infected(scenario, runtime, problems);
    for zone in scenario.zones.iter().filter(|zone| zone.bans.is_empty()) {
        problems.warn(zone.at("bans"), "this zone does nothing, as it bans nothing");
    }
    if scenario.header.territory.sides.is_empty()
        && let Some(origin) = scenario.written_settings.written_at("territory")
        && scenario.written_settings.find("territory.sides").is_none()
    {
        problems.warn(origin, "`territory` does nothing without `sides`");
    }
    if !scenario.settings.spawn.kill_boxes.enabled
        && let Some(kill_box) = scenario.kill_boxes.first()
    {
        let cause = "kill boxes do nothing, as `spawn.kill_boxes.enabled` is false";
        problems.warn(kill_box.origin(), cause);
    }
    for (what, name, origin) in scenario.spawning.unused() {
        problems.warn(origin, format!("{what} `{name}` does nothing, as no `[[terms]]` names it"));
    }
}

fn check_forces(scenario: &Scenario, runtime: &Runtime, problems: &mut Problems) {
    let world = runtime.world();
    for force in &scenario.forces {
        let orders = force.orders.as_deref();
        if force.patrol_radius.is_some() && orders != Some(PATROL) {
            let cause = "`patrol_radius` does nothing without `orders = \"patrol\"`";
            problems.warn(force.at("patrol_radius"), cause);
        }
        let side = scenario.sides.side_of(force.faction());
        if orders == Some(Role::Hunt.name())
            && world.side_named(side).is_ok_and(|side| world.enemies_of(side).is_empty())
        {
            let cause = format!("`{side}` has nobody to hunt, as it has no `enemies`");
            problems.warn(force.at("orders"), cause);
        }
    }
}

fn check_infected(scenario: &Scenario, runtime: &Runtime, problems: &mut Problems) {
    let written = &scenario.written_settings;
    if let Some(director) = runtime.hordes()
        && director.catalogue().locations().iter().all(|location| !location.enabled)
    {
        problems.warn(written.at("hordes"), "no horde can form, as no location is enabled");
    }
    let outbreak = &scenario.settings.outbreak;
    if runtime.outbreak().is_none() {
        return;
    }
    let hordes = scenario.hordes.iter().map(|hordes| hordes.faction());
    let mut factions = scenario.forces.iter().map(|force| force.faction()).chain(hordes);
    if !scenario.forces.is_empty() && !factions.any(|faction| outbreak.is_zombie(faction)) {
        let cause = "the outbreak has no zombies, as no force or horde is of its `factions`";
        problems.warn(written.at("outbreak.factions"), cause);
    }
    if outbreak.caches.enabled && runtime.world().sites().all(|site| site.kind() != "town") {
        let cause = "no cache can be hidden, as there is no site of the kind `town`";
        problems.warn(written.at("outbreak.caches.enabled"), cause);
    }
    if !scenario.goods.is_empty() && written.find("outbreak.caches.enabled").is_none() {
        let cause = "`outbreak.goods` does nothing, as `outbreak.caches.enabled` is false";
        problems.warn(written.at("outbreak"), cause);
    }
}
