//! Random things that a host might tell a side.

use alife_runtime::world::{Stimulus, StimulusKind};
use alife_runtime::{Chance, Command, Entity, Order, Runtime, Span};

use super::actions::{any, any_group};
use super::worlds::{one_of, place};

const SIDES: [&str; 3] = ["blue", "red", "green"];

pub(super) fn command(runtime: &Runtime, chance: &mut Chance) -> Option<Command> {
    let (side, at) = (one_of(chance, &SIDES), place(runtime, chance));
    let (group, other) = (any_group(runtime, chance)?, any_group(runtime, chance)?);
    let player = any(chance, runtime.world().players()).filter(|_| chance.happens(0.2));
    let target = player.map_or(other.into(), |player| Entity::from(player.id()));
    Some(match chance.below(8) {
        0 => Command::keep_contacts(side, chance.happens(0.7)),
        1 => Command::report_sighting(side, target),
        2 => Command::report_clear(side, at, 600.0),
        3 => Command::mark_danger(side, at, chance.range(0.0, 3.0)),
        4 => Command::replace_orders(group, Order::move_to(at).cautious()),
        5 => Command::replace_orders(group, Order::chase(target, Span::from_mins(2)).by_contact()),
        // Green shares what it knows while it is a friend.
        6 => Command::set_relation("green", side, one_of(chance, &[-1.0, 0.0, 1.0, 1.0])),
        _ => {
            let shot =
                Stimulus::new(StimulusKind::Gunfire, runtime.world().place_of(target)?, 2000.0);
            Command::stimulate(shot.by(target))
        }
    })
}
