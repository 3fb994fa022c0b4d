//! What a world needs in order to have an outbreak.

use alloc::format;
use alloc::vec::Vec;

use alife_combat::{CatalogueDefinition, WeaponDefinition};
use alife_horde::outbreak::OutbreakSettings;
use alife_world::behaviour::{Policy, SettingError, Setup};
use alife_world::{Definition, FactionDefinition};

use crate::content::{ZOMBIE, add_zombie_template};

/// The name of the template, the spawn pool and the source of those who have risen.
pub(super) const RISEN: &str = "risen";

pub(super) fn add_to(setup: &mut Setup, settings: &OutbreakSettings) -> Result<(), SettingError> {
    for name in &settings.factions {
        make_zombies(&mut setup.content, name)?;
    }
    declare_war_on_the_living(&mut setup.content, settings);
    // The dead get up where they fell, whoever is watching, and `max_risen` is their cap.
    add_zombie_template(setup, RISEN, Policy::Proximity);
    let mut bite = WeaponDefinition::new("bite");
    bite.damage.infantry = Some(settings.melee_damage);
    let mut melee = CatalogueDefinition::default();
    melee.weapons.push(bite);
    setup.units.insert(0, melee);
    Ok(())
}

/// Has a side or a faction fight as zombies, unless it has a unit of its own.
fn make_zombies(content: &mut Definition, name: &str) -> Result<(), SettingError> {
    let listed = content.factions.iter().rfind(|faction| faction.name == name).cloned();
    let is_side = content.sides.iter().any(|side| side.name == name);
    let Some(mut faction) = listed.or(is_side.then(|| FactionDefinition::new(name, name))) else {
        let cause = format!("there is no side or faction `{name}`");
        return Err(SettingError::invalid("outbreak.factions", cause));
    };
    faction.unit.get_or_insert(ZOMBIE.into());
    content.factions.push(faction);
    Ok(())
}

/// Puts each listed side at war with every other that is not listed and not its friend.
fn declare_war_on_the_living(content: &mut Definition, settings: &OutbreakSettings) {
    let sides = content.sides.clone();
    for zombies in content.sides.iter_mut().filter(|side| settings.is_zombie(&side.name)) {
        let living = sides.iter().filter(|side| {
            let are_friends =
                side.friends.contains(&zombies.name) || zombies.friends.contains(&side.name);
            !settings.is_zombie(&side.name) && !are_friends
        });
        let living: Vec<_> = living.map(|side| side.name.clone()).collect();
        zombies.enemies.extend(living);
    }
}
