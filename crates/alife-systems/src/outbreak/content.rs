//! What a world needs in order to have an outbreak.

use alife_combat::{CatalogueDefinition, WeaponDefinition};
use alife_core::Span;
use alife_core::settings::SettingError;
use alife_horde::outbreak::{Goods, Outbreak, OutbreakSettings};
use alife_spawn::{Guards, Pacing, Policy, Pool, Spawner};
use alife_world::{Definition, FactionDefinition, TemplateDefinition, World};

use super::{Epidemic, Packs};
use crate::error::Error;
use crate::infected::{ZOMBIE, set_aside, terms_of};
use crate::settings::RuntimeSettings;
use crate::spawning::TermsBook;

/// The name of the template, the spawn pool and the source of those who have risen.
pub const RISEN: &str = "risen";

/// Has the listed factions fight as zombies, and puts each listed side at war with the living.
pub(crate) fn furnish(
    settings: &OutbreakSettings,
    content: &mut Definition,
    units: &mut Vec<CatalogueDefinition>,
) -> Result<(), Error> {
    if settings.factions.is_empty() {
        return Ok(());
    }
    for name in &settings.factions {
        let listed = content.factions.iter().rfind(|faction| faction.name == *name).cloned();
        let own = content.sides.iter().find(|side| side.name == *name);
        let mut faction =
            listed.or(own.map(|_| FactionDefinition::new(name, name))).ok_or_else(|| {
                let cause = format!("there is no side or faction `{name}`");
                SettingError::invalid("outbreak.factions", cause)
            })?;
        faction.unit.get_or_insert(ZOMBIE.into());
        content.factions.push(faction);
    }
    let before = content.sides.clone();
    for zombies in content.sides.iter_mut().filter(|side| settings.is_zombie(&side.name)) {
        let living = before.iter().filter(|side| {
            let are_friends =
                side.friends.contains(&zombies.name) || zombies.friends.contains(&side.name);
            !settings.is_zombie(&side.name) && !are_friends
        });
        zombies.enemies.extend(living.map(|side| side.name.clone()).collect::<Vec<_>>());
    }
    content.templates.insert(0, TemplateDefinition::new(RISEN, &[ZOMBIE], &[]));
    let (mut melee, mut bite) = (CatalogueDefinition::default(), WeaponDefinition::new("bite"));
    bite.damage.infantry = Some(settings.melee_damage);
    melee.weapons.push(bite);
    units.insert(0, melee);
    Ok(())
}

/// The dead get up where they fell, whoever is watching, and `max_risen` is their cap.
pub(crate) fn configure_spawner(spawner: &mut Spawner) -> Result<(), Error> {
    let (mut pool, mut guards) = (Pool::new(RISEN), Guards::default());
    (pool.pacing, guards.pop_in) = (Some(Pacing::default()), 0.0);
    set_aside(spawner, pool, guards)
}

impl Epidemic {
    pub(crate) fn new(
        goods: Vec<Goods>,
        settings: &RuntimeSettings,
        (world, spawner, terms): (&World, &mut Spawner, &mut TermsBook),
        seed: u64,
    ) -> Result<Self, Error> {
        let outbreak = Outbreak::new(settings.outbreak.clone(), goods, seed)?;
        configure_spawner(spawner)?;
        terms.define(world, spawner, RISEN, terms_of(RISEN, Policy::Proximity))?;
        Ok(Self::of(outbreak, world, settings.time.tick))
    }

    pub(super) fn of(outbreak: Outbreak, world: &World, tick: Span) -> Self {
        let packs = Packs::of(world, outbreak.settings(), tick);
        Self { outbreak, residents: Default::default(), chases: Default::default(), tick, packs }
    }
}
