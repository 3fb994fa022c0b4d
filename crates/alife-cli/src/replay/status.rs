//! What a group is and why, in words, for the page to show when it is selected.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use alife_runtime::spawn::Wait;
use alife_runtime::world::{Group, Task};
use alife_runtime::{Entity, Explanation, Order, Runtime, Stage, World};

/// Each member's class, or vehicle's kind, with a member's health in hundredths.
pub(super) type Roster = Rc<[(String, Option<u8>)]>;
pub(super) type Lines = Rc<[String]>;

#[derive(PartialEq)]
pub(super) struct Status {
    pub(super) side: usize,
    pub(super) is_real: bool,
    /// Its template, kind of force, stage and activity.
    pub(super) labels: Lines,
    pub(super) orders: Lines,
    pub(super) reasons: Lines,
    pub(super) roster: Roster,
}

impl Status {
    pub(super) fn of(runtime: &Runtime, group: Group<'_>) -> Option<Self> {
        let (world, why) = (runtime.world(), runtime.explain(group.id()).ok()?);
        let labels =
            [group.template(), group.force().name(), why.spawn.stage.name(), why.activity.name()];
        let members =
            group.members().map(|it| (it.class().name.clone(), Some(percent(it.health()))));
        let vehicles = group.vehicles().map(|vehicle| (vehicle.kind().name.clone(), None));
        Some(Self {
            side: group.side().index(),
            is_real: group.is_real(),
            labels: labels.map(String::from).into(),
            orders: why.orders.iter().map(|order| order_in_words(world, order)).collect(),
            reasons: reasons(group, &why).into(),
            roster: vehicles.chain(members).collect(),
        })
    }

    /// Takes over the parts that have not changed, to hold them in memory only once.
    pub(super) fn share_with(&mut self, earlier: &Self) {
        fn share<T: PartialEq>(part: &mut Rc<[T]>, earlier: &Rc<[T]>) {
            if part == earlier {
                *part = earlier.clone();
            }
        }
        share(&mut self.labels, &earlier.labels);
        share(&mut self.orders, &earlier.orders);
        share(&mut self.reasons, &earlier.reasons);
        share(&mut self.roster, &earlier.roster);
    }
}

/// A hash of a group's status. It leaves out what changes all the time: health, distances and times left.
pub(super) fn fingerprint(group: Group<'_>, stage: Stage) -> u64 {
    let mut hasher = DefaultHasher::new();
    (stage, group.activity(), group.side(), group.size(), group.is_real()).hash(&mut hasher);
    (group.vehicles().count(), group.truce().is_some(), group.lease().is_some()).hash(&mut hasher);
    group.orders().for_each(|(order, _)| order.hash(&mut hasher));
    hasher.finish()
}

fn percent(share: f64) -> u8 {
    (share * 100.0).ceil() as u8
}

fn order_in_words(world: &World, order: &Order) -> String {
    match (&order.task, order.task.subject().and_then(|it| world.place_of(it))) {
        (Task::Garrison { site, .. }, Some(_)) => {
            format!("garrison {}", world.site(*site).map_or("", |site| site.name()))
        }
        (Task::Move { to, .. }, _) => match world.site_at(*to) {
            Some(site) => format!("move to {}", site.name()),
            None => order.task.to_string(),
        },
        (Task::Load(goods), _) => format!("load {goods} at {}", in_words(world, goods.holder)),
        (Task::Deliver(goods), _) => {
            format!("deliver {goods} to {}", in_words(world, goods.holder))
        }
        (task, _) => task.to_string(),
    }
}

fn in_words(world: &World, holder: Entity) -> String {
    let site = if let Entity::Site(site) = holder { world.site(site) } else { None };
    site.map_or_else(|| holder.to_string(), |site| site.name().into())
}

fn reasons(group: Group<'_>, why: &Explanation) -> Vec<String> {
    let spawn = match why.spawn.waits_for {
        // The page works out the distance, which would be stale at once.
        Some(Wait::Observer { nearest: Some(_), .. }) => "virtual: no player is near enough".into(),
        _ => why.spawn.to_string(),
    };
    [
        Some(spawn),
        why.fight.map(|fight| format!("held by virtual fight {fight}")),
        why.faces.map(|enemy| format!("halted before real enemy group {enemy}")),
        why.carrier.map(|carrier| format!("riding with group {carrier}")),
        why.kept_from.map(|enemy| format!("kept from fighting group {enemy} by a wall or water")),
        why.truce.map(|_| "kept out of virtual fights for now".into()),
        group.role().map(|role| format!("its role is {role}")),
        why.controller.as_ref().map(|controller| format!("leased to {controller}")),
    ]
    .into_iter()
    .flatten()
    .chain(why.errands.iter().cloned())
    .collect()
}
