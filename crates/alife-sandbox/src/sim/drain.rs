//! Once the faults stop and nothing wants anyone real, every queue must empty.

use alife_runtime::horde::Horde;
use alife_runtime::world::{Activity, Force, Group};
use alife_runtime::{Entity, GroupId, Runtime, Span};

use super::actions::KEYS;
use super::asker;
use crate::{Breach, Error, Faults, Sandbox};

/// Past the longest linger, which is seven minutes near a player's death.
const BOUND: Span = Span::from_mins(10);
const SECOND: Span = Span::from_secs(1);

fn let_go(runtime: &mut Runtime) -> Result<(), Error> {
    let calm = [
        ("time.paused", "false"),
        ("time.scale", "1"),
        ("spawn.air_defence.enabled", "false"),
        ("routes.budget", "25000"),
        ("fights.budget", "40000"),
        ("hordes.max_hordes", "0"),
    ];
    runtime.set_all(calm.map(|(key, value)| (key.into(), value.into())))?;
    runtime.set_frame_rate(60.0)?;
    asker::stop(runtime)?;
    super::commander::stop(runtime)?;
    let hordes = runtime.hordes().into_iter().flat_map(|director| director.hordes());
    for horde in hordes.map(Horde::id).collect::<Vec<_>>() {
        runtime.dismiss_horde(horde)?;
    }
    let world = runtime.world();
    let groups = world.groups().map(|group| Entity::from(group.id()));
    for entity in groups.chain(world.vehicles().map(|v| v.id().into())).collect::<Vec<_>>() {
        runtime.set_terms(entity, None)?;
        runtime.pin(entity, false)?;
        (0..KEYS).try_for_each(|key| runtime.release(entity, key))?;
    }
    Ok(())
}

/// An aircraft stays real until it lands. A crew may still be on its way to one, and zombies in one
/// hunt unless they are leased.
fn ground_aircraft(runtime: &mut Runtime) -> Result<(), Error> {
    let flies = |group: &Group<'_>| {
        group.force() == Force::Air && group.lease().is_none_or(|(holder, _)| holder.is_stock())
    };
    for group in runtime.world().groups().filter(flies).map(Group::id).collect::<Vec<_>>() {
        runtime.edit().set_role(group, None)?;
        runtime.edit().clear_orders(group)?;
        runtime.edit().lease(group, BOUND)?;
    }
    Ok(())
}

/// A routine of orders that take no time is always about to begin one, so routines are left out.
fn planning(runtime: &Runtime) -> impl Iterator<Item = GroupId> {
    let plans = |group: &Group<'_>| {
        group.activity() == Activity::Planning && !group.orders().any(|(_, order)| order.repeats)
    };
    runtime.world().groups().filter(plans).map(Group::id)
}

/// The first thing that is not at rest.
fn unrest(sandbox: &Sandbox) -> Option<String> {
    let runtime = sandbox.runtime();
    if let Some(group) = runtime.real_groups().next() {
        return Some(format!("group {group} is still real"));
    }
    if let Some((body, _)) = sandbox.bodies().next() {
        return Some(format!("{body} is still in the host, and {}", runtime.stage(body)));
    }
    let counters = runtime.counters();
    let queues = [
        ("sets in the lifecycle", runtime.spawner().sets().len() as u64),
        ("slots of hordes", runtime.hordes().map_or(0, |director| director.reserved().into())),
        ("dead about to rise", runtime.outbreak().map_or(0, |it| it.rising().len() as u64)),
        ("open tickets", runtime.spawner().open_tickets() as u64),
        ("tickets of a behaviour with no reply, or two", asker::unsettled_tickets(runtime)),
        ("microseconds of a skip", runtime.time_owed().as_micros()),
        ("routes to plan", counters.route_backlog),
        ("overdue fights", counters.fight_backlog),
    ];
    let (what, count) = queues.into_iter().find(|(_, count)| *count > 0)?;
    Some(format!("there are still {count} {what}"))
}

pub(super) fn drain(sandbox: &mut Sandbox) -> Result<(), Error> {
    sandbox.set_faults(Faults::default())?;
    sandbox.set_players(Vec::new())?;
    let_go(sandbox.runtime_mut())?;
    let deadline = sandbox.runtime().host_time() + BOUND;
    let mut waiting: Vec<_> = planning(sandbox.runtime()).collect();
    loop {
        ground_aircraft(sandbox.runtime_mut())?;
        // A chaser can be planning at every whole second, and moving in between.
        sandbox.advance(if waiting.is_empty() {
            SECOND
        } else {
            sandbox.runtime().until_next_tick()
        })?;
        let runtime = sandbox.runtime();
        waiting.retain(|group| planning(runtime).any(|still| still == *group));
        let planner = || waiting.first().map(|group| format!("group {group} is still planning"));
        let Some(mut unrest) = unrest(sandbox).or_else(planner) else { return Ok(()) };
        if runtime.host_time() >= deadline {
            for group in runtime.real_groups().chain(waiting.first().copied()).take(4) {
                unrest = format!("{unrest} ({})", runtime.explain(group)?);
            }
            return Err(Breach::Undrained(unrest).now(runtime).into());
        }
    }
}
