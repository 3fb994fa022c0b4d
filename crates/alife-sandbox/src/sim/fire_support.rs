//! Random calls for fire, orders to fire, and other jobs.

use alife_runtime::world::{Force, JobOutcome, JobReason, NewJob, Target, Work};
use alife_runtime::{Chance, Command, NewGroup, Order, Runtime, Span};
use alife_support::Support;

use super::actions::{any, any_group};
use super::worlds::{one_of, place};

/// Adds guns or an aircraft, on call or not.
fn add_asset(runtime: &mut Runtime, chance: &mut Chance) -> Option<()> {
    let template = one_of(chance, &["artillery", "artillery", "plane", "helicopter", "drone"]);
    let mut group =
        NewGroup::new(template, one_of(chance, &["blue", "red"]), place(runtime, chance));
    group.role = chance.happens(0.6).then(|| Support::ROLE.into());
    runtime.edit().add_group(group).ok().map(drop)
}

fn command(runtime: &Runtime, chance: &mut Chance) -> Option<Command> {
    let (world, victim) = (runtime.world(), any_group(runtime, chance)?);
    let (at, count) = (world.place_of(victim)?, one_of(chance, &[0, 1, 3]));
    let target = if chance.happens(0.7) { Target::from(at) } else { victim.into() };
    let armed = any(chance, world.groups().filter(|group| group.most_shots() > 0));
    let job = any(chance, world.jobs()).map(|job| job.id);
    let post = |chance: &mut Chance, work| {
        let job = NewJob::new(one_of(chance, &["blue", "red"]), at, work);
        Command::post_job(job.asked_by(victim).limit(Span::from_secs(1 + chance.below(300))))
    };
    Some(match chance.below(12) {
        0..=3 if armed?.force() == Force::Air => {
            Command::insert_order(armed?.id(), Order::strike(target, count))
        }
        0..=3 => Command::insert_order(armed?.id(), Order::shell(target, count)),
        4 => Command::insert_order(armed?.id(), Order::rearm(any(chance, world.sites())?.id())),
        5 | 6 => post(chance, Work::shelling(count)),
        7 => post(chance, Work::air_strike(count).on_contact(victim)),
        8 => post(chance, Work::mission("escort", Some(victim.into()))),
        9 => Command::accept_job(job?, vec![victim.into()], Span::from_secs(30)),
        10 => Command::defer_job(job?, JobReason::Busy),
        _ => Command::end_job(job?, JobOutcome::Cancelled),
    })
}

pub(super) fn meddle(runtime: &mut Runtime, chance: &mut Chance) {
    if chance.happens(0.25) {
        add_asset(runtime, chance);
    } else if let Some(command) = command(runtime, chance) {
        _ = runtime.edit().apply(command);
    }
}
