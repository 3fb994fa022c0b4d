//! Supply in the random worlds: sites' economies, the quartermaster, and calls on it.

use alife_quartermaster::{FoundBase, Quartermaster, Role};
use alife_runtime::world::{Economy, NewJob, Recipe, Work};
use alife_runtime::{Chance, Command, Entity, Order, Runtime, RuntimeBuilder, Span};

use super::actions::{any, any_group};
use super::worlds::{Mix, one_of, place};

const GOODS: [&str; 3] = ["supplies", "supplies", "gold"];

/// Gives some worlds a quartermaster.
pub(super) fn introduce(builder: RuntimeBuilder, seed: u64, mix: Mix) -> RuntimeBuilder {
    let has_one = mix.includes(&mut Chance::new(seed).purpose("supply"), 0.4);
    if has_one { builder.behaviour(Quartermaster::default()) } else { builder }
}

fn economy(chance: &mut Chance) -> Economy {
    let (good, rate) = (one_of(chance, &GOODS), one_of(chance, &[30.0, 6000.0]));
    match chance.below(4) {
        0 => Economy::default().income(good, rate),
        1 => Economy::default().upkeep(good, rate).wants(good, 300),
        2 => Economy::default().wants(good, 9000),
        _ => Economy::default().recipe(Recipe::new([("supplies", 2)], [("gold", 1)], rate)),
    }
}

fn command(runtime: &Runtime, chance: &mut Chance) -> Option<Command> {
    let world = runtime.world();
    let (group, other) = (any_group(runtime, chance)?, any_group(runtime, chance)?);
    let driver = any(chance, world.groups().filter(|it| it.free_seats() > 0))?.id();
    let (site, at) = (any(chance, world.sites())?.id(), place(runtime, chance));
    let holder = one_of(chance, &[Entity::from(site), site.into(), other.into()]);
    let limit = Span::from_secs(chance.below(600));
    let side = world.side_name(world.group(driver)?.side());
    let job = |work| Command::post_job(NewJob::new(side, at, work));
    Some(match chance.below(16) {
        0 | 1 => Command::set_economy(site, economy(chance)),
        2 => Command::add_goods(site, one_of(chance, &GOODS), 700),
        3 => Command::set_owner(site, Some(side)),
        4..=6 => Command::set_role(driver, Some(one_of(chance, Role::ALL).name())),
        7 => Command::replace_orders(group, Order::follow(other).limit(limit)),
        8 => Command::replace_orders(group, Order::load(holder).limit(limit)),
        9 => Command::order(group, Order::deliver(holder).limit(limit)),
        10 | 11 => Command::replace_orders(driver, Order::transport(other, at).limit(limit)),
        12 => job(Work::lift(other)),
        13 => job(Work::goods("supplies", 50, Some(holder).filter(|_| chance.happens(0.5)))),
        14 => job(Work::reinforcements(Some("sentry"), 2)),
        _ => Command::set_condition(site, 0.0),
    })
}

/// Makes a few changes, since supply needs several to get going. Many are refused.
pub(super) fn meddle(runtime: &mut Runtime, chance: &mut Chance) {
    for _ in 0..4 {
        _ = command(runtime, chance).map(|command| runtime.edit().apply(command));
    }
    if chance.happens(0.1) {
        let base =
            FoundBase::new(one_of(chance, &["Ridge", "North"]), "blue", place(runtime, chance));
        _ = runtime.tell(Quartermaster::NAME, base);
    }
    if chance.happens(0.2) {
        let key = one_of(chance, &["world.supplies.from_stock", "quartermaster.replace"]);
        _ = runtime.set(key, one_of(chance, &["true", "true", "false"]));
    }
}
