//! What each role does when nothing else calls. This never waits for admission, so nobody is stuck.

use alife_react::{Bus, Cascade, Error};
use alife_world::{Activity, Group, GroupId, Order, Span};

use crate::desk::{Desk, Life, PATIENCE, Prompt, Scene};
use crate::search::is_inside;
use crate::{Errand, Role};

/// How long a group with nothing to do waits before it thinks again.
const IDLE: Span = Span::from_mins(2);

struct Due(GroupId);

pub(crate) fn register(bus: &mut Bus<Life>) -> Result<(), Error> {
    bus.add_cause("turn", |prompt, _| match prompt {
        Prompt::Turn(group) => Some(Due(*group)),
        _ => None,
    })?;
    bus.add_consequence("duty", take_turn)
}

fn take_turn(due: &Due, scene: &Scene<'_>, desk: &mut Desk<'_>, _: &mut Cascade) -> bool {
    let group = scene.world.group(due.0);
    let (Some(group), Some(role), Some(assignment)) =
        (group, group.and_then(Role::of), desk.memory.assignment(due.0))
    else {
        desk.memory.release(due.0);
        return false;
    };
    if !scene.may_task(due.0) {
        desk.note(group, Errand::Away, PATIENCE);
        return false;
    }
    let conduct = scene.conduct(group);
    let site = assignment.errand.site().and_then(|site| scene.world.site(site));
    let wanted = site.filter(|site| scene.covets(group.side(), conduct, *site));
    let moving =
        !matches!(group.activity(), Activity::Idle | Activity::Holding | Activity::Stalled);
    match (assignment.errand, wanted) {
        (Errand::Advance(_), Some(_)) if moving => {
            desk.memory.set_turn(due.0, scene.now + PATIENCE);
            return false;
        }
        (Errand::Advance(_), Some(site)) if is_inside(group, site) => {
            desk.memory.suspect(site.id(), scene.now);
            desk.halt(group, Errand::Take(site.id()), PATIENCE);
        }
        (Errand::Advance(_), Some(_)) => desk.halt(group, Errand::Rest, IDLE),
        _ if role == Role::Advance && advance(scene, desk, group, assignment.errand) => {}
        _ => desk.halt(group, Errand::Rest, IDLE),
    }
    true
}

fn advance(scene: &Scene<'_>, desk: &mut Desk<'_>, group: Group<'_>, last: Errand) -> bool {
    let (conduct, side) = (scene.conduct(group), group.side());
    let rules = &conduct.advance;
    if let Errand::Take(site) = last
        && scene.world.site(site).is_some_and(|site| site.owner() == Some(side))
        && desk.memory.crowd(site, side).garrison < rules.garrison
    {
        desk.send(group, Errand::Garrison(site), Order::garrison(site));
        desk.memory.set_turn(group.id(), scene.now + rules.garrison_time);
        return true;
    }
    if !rules.enabled {
        return false;
    }
    let target = scene.best_site(group, rules.range, |site, distance| {
        let crowding = || rules.spread * f64::from(desk.memory.crowd(site.id(), side).all);
        scene.covets(side, conduct, site).then(|| distance + crowding())
    });
    let Some((site, spot)) = target else { return false };
    desk.send(group, Errand::Advance(site.id()), Order::move_to(spot));
    true
}
