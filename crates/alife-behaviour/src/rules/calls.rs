//! Things that happen, and the groups nearby that answer.

use alife_react::{Bus, Cascade, Error};
use alife_world::{Entity, GroupId, Order, Pace, Place, SideId, SiteId, Stimulus};

use super::dispatch::Dispatch;
use crate::domain::StockDomain;
use crate::errand::{Errand, Urgency};
use crate::input::{RuleInput, has_wounded};
use crate::output::RuleOutput;
use crate::trigger::Trigger;

struct UnderAttack {
    site: SiteId,
    owner: SideId,
}

/// Something worth investigating, for those within its range.
struct Disturbance {
    at: Place,
    range: f64,
    by: Option<GroupId>,
}

struct Corpse(Place);

struct WipedOut {
    side: SideId,
    at: Place,
    killer: Entity,
}

struct Theft {
    pickup: Stimulus,
    thief: Entity,
}

struct Wounded(GroupId);

pub(super) fn register(bus: &mut Bus<StockDomain>) -> Result<(), Error> {
    bus.add_cause("site under attack", under_attack)?;
    bus.add_cause("corpse", corpse)?;
    bus.add_cause("disturbance", disturbance)?;
    bus.add_cause("wiped out", wiped_out)?;
    bus.add_cause("theft", theft)?;
    bus.add_cause("wounded", wounded)?;
    bus.add_consequence("reinforce", reinforce)?;
    bus.add_consequence("salvage", salvage)?;
    bus.add_consequence("investigate", investigate)?;
    bus.add_consequence("revenge", revenge)?;
    bus.add_consequence("pursue", pursue)?;
    bus.add_consequence("aid", aid)
}

fn under_attack(trigger: &Trigger, input: &RuleInput<'_>) -> Option<UnderAttack> {
    let Trigger::Alarm(id) = *trigger else { return None };
    Some(UnderAttack { site: id, owner: input.world.site(id)?.owner()? })
}

fn corpse(trigger: &Trigger, _: &RuleInput<'_>) -> Option<Corpse> {
    let Trigger::Death(at) = *trigger else { return None };
    Some(Corpse(at))
}

fn wiped_out(trigger: &Trigger, input: &RuleInput<'_>) -> Option<WipedOut> {
    let Trigger::Loss { side, at, killer } = *trigger else { return None };
    Some(WipedOut { side, at, killer: whom_to_chase(input, killer)? })
}

fn theft(trigger: &Trigger, input: &RuleInput<'_>) -> Option<Theft> {
    let Trigger::Pickup(pickup) = *trigger else { return None };
    Some(Theft { pickup, thief: whom_to_chase(input, pickup.by?)? })
}

fn wounded(trigger: &Trigger, input: &RuleInput<'_>) -> Option<Wounded> {
    let Trigger::Wound(group) = *trigger else { return None };
    has_wounded(input.world.group(group)?).then_some(Wounded(group))
}

fn disturbance(trigger: &Trigger, input: &RuleInput<'_>) -> Option<Disturbance> {
    let heard = |Stimulus { at, range, by, .. }: Stimulus| Disturbance {
        at,
        range,
        by: by.and_then(|by| input.world.group_of(by)),
    };
    match *trigger {
        Trigger::Noise(noise) => Some(heard(noise)),
        Trigger::Pickup(pickup) if pickup.by.is_none() => Some(heard(pickup)),
        Trigger::Death(at) => Some(Disturbance { at, range: f64::INFINITY, by: None }),
        Trigger::Pickup(_)
        | Trigger::Look(_)
        | Trigger::Sighting { .. }
        | Trigger::Alarm(_)
        | Trigger::Loss { .. }
        | Trigger::Wound(_)
        | Trigger::ReplacementCheck
        | Trigger::CaptureCheck(_)
        | Trigger::Turn(_) => None,
    }
}

/// Whom to chase for what an entity did: its group, or else the player.
fn whom_to_chase(input: &RuleInput<'_>, entity: Entity) -> Option<Entity> {
    if let Entity::Player(_) = entity {
        input.world.place_of(entity).map(|_| entity)
    } else {
        input.world.group_of(entity).map(Entity::from)
    }
}

fn reinforce(
    attack: &UnderAttack,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let world = input.world;
    let Some(site) = world.site(attack.site) else { return false };
    let reinforcing = |side| output.memory.assignments.site_counts(attack.site, side).reinforcing;
    let mut dispatch =
        Dispatch::new(|settings| &settings.reinforce, site.place(), Urgency::Pressing);
    dispatch.sides = world.friends_of(attack.owner);
    dispatch.answered = world.sides().map(reinforcing).sum();
    dispatch.send(input, output, |group, _| {
        if !input.is_friendly_site(group, site) {
            return None;
        }
        let order = Order::move_to(input.spot_in(group, site)?).pace(Pace::Fast);
        Some((Errand::Reinforce(attack.site), order))
    })
}

fn salvage(
    corpse: &Corpse,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let dispatch = Dispatch::new(|settings| &settings.salvage, corpse.0, Urgency::Curious);
    dispatch.send(input, output, |group, _| {
        Some((Errand::Salvage, Order::move_to(input.way_near(group, corpse.0)?)))
    })
}

fn investigate(
    heard: &Disturbance,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let mut dispatch = Dispatch::new(|settings| &settings.investigate, heard.at, Urgency::Curious);
    dispatch.range = heard.range;
    dispatch.send(input, output, |group, _| {
        if heard.by == Some(group.id()) {
            return None;
        }
        Some((Errand::Investigate, Order::move_to(input.way_near(group, heard.at)?)))
    })
}

fn revenge(
    loss: &WipedOut,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    // A killing by a friendly group is an accident, but a player is hunted whatever their side.
    if matches!(loss.killer, Entity::Group(_)) && input.is_friend(loss.side, loss.killer) {
        return false;
    }
    let mut dispatch = Dispatch::new(|settings| &settings.revenge, loss.at, Urgency::Pressing);
    dispatch.sides = loss.side.into();
    dispatch.send(input, output, |group, call| {
        Some((Errand::Revenge(loss.killer), input.chase(group, loss.killer, call.time)?))
    })
}

fn pursue(
    theft: &Theft,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let mut dispatch =
        Dispatch::new(|settings| &settings.pursue, theft.pickup.at, Urgency::Pressing);
    dispatch.range = theft.pickup.range;
    dispatch.send(input, output, |group, call| {
        if theft.thief == Entity::Group(group.id()) || input.is_friend(group.side(), theft.thief) {
            return None;
        }
        match input.chase(group, theft.thief, call.time) {
            Some(order) => Some((Errand::Pursue(theft.thief), order)),
            // A theft that was heard through a gate gives no contact, so they go to where it was.
            None => {
                let order = Order::move_to(input.way_near(group, theft.pickup.at)?);
                Some((Errand::Investigate, order.pace(Pace::Fast)))
            }
        }
    })
}

fn aid(
    &Wounded(id): &Wounded,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let Some(patient) = input.world.group(id) else { return false };
    // With supply on, only a site's stock heals.
    if output.errand(id) == Some(Errand::AwaitAid) || input.world.settings().supplies.from_stock {
        return false;
    }
    let mut dispatch = Dispatch::new(|settings| &settings.aid, patient.place(), Urgency::Pressing);
    dispatch.sides = input.world.friends_of(patient.side());
    let is_coming = dispatch.send(input, output, |group, call| {
        if group.id() == id {
            return None;
        }
        Some((Errand::Aid(id), input.chase(group, id.into(), call.time)?))
    });
    if is_coming && output.is_free(input, patient, Urgency::Pressing) {
        output.halt(patient, Errand::AwaitAid, input.settings_of(patient).aid.time);
    }
    is_coming
}
