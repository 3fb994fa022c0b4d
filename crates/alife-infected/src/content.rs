//! What hordes and the outbreak both put into a world.

use alloc::string::String;

use alife_core::Item;
use alife_world::behaviour::{Commands, Guards, Pacing, Policy, Pool, Setup, SpawnTerms};
use alife_world::{Command, Entity, TemplateDefinition};

/// The stock class and combat unit of the infected.
pub(crate) const ZOMBIE: &str = "zombie";

/// A pool whose members appear with no wait between them.
pub(crate) fn unpaced_pool(name: &str) -> Pool {
    let mut pool = Pool::new(name);
    pool.pacing = Some(Pacing::default());
    pool
}

/// Guards that let a body appear however near a player it is.
pub(crate) fn no_guards() -> Guards {
    let mut guards = Guards::default();
    guards.pop_in = 0.0;
    guards
}

/// Adds a template of zombies, with a spawn pool and a source of the same name. The host's own
/// template or terms of that name come first.
pub(crate) fn add_zombie_template(setup: &mut Setup, name: &str, policy: Policy) {
    let mut terms = SpawnTerms::default();
    terms.pool = Some(name.into());
    terms.source = Some(name.into());
    terms.policy = policy;
    setup.content.templates.insert(0, TemplateDefinition::new(name, &[ZOMBIE], &[]));
    setup.terms.insert(0, (String::from(name), terms));
    setup.pools.push(unpaced_pool(name));
    setup.sources.push((name.into(), no_guards()));
}

/// Gives items to a holder as goods, which have no condition.
pub(crate) fn give_items<'a>(
    commands: &mut Commands,
    holder: Entity,
    items: impl IntoIterator<Item = &'a Item>,
) {
    for item in items {
        // An item whose quantity is left to the game counts as one.
        commands.push(Command::add_goods(holder, &item.class, item.quantity.max(1).into()));
    }
}
