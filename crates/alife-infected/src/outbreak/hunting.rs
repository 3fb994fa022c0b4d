//! Zombie groups, each of which looks for prey once a second.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_core::{GroupId, Place, PlayerId, Point, Span, Ticket, WorldTime};
use alife_horde::Player;
use alife_horde::outbreak::{Hunt, OutbreakSettings, Prey};
use alife_world::behaviour::{ActionReply, Commands, Response, View};
use alife_world::{
    Activity, Ban, Command, Diversion, Entity, Filter, Group, Order, OrderId, Outcome, Pace,
    SideId, Sides, Task, World,
};
use serde::{Deserialize, Serialize};

use super::packs::{Packs, square_of};
use super::prey::{Look, PreyIndex};
use super::retries::Retries;

/// The work units of one pack's look for prey.
const WORK_PER_LOOK: u64 = 40;
/// Ids fit in 53 bits, which leaves this one to tell players from groups.
const PLAYER: u64 = 1 << 62;
/// Within this many metres a chase has arrived, and the rest is the host's or the fight's. It is the
/// furthest at which the world completes one, or the same chase would be ordered every second.
const CAUGHT: f64 = 11.0;
/// A group stays with prey that it has caught while that is within this many metres. It may have
/// walked on for a second before it looks again.
const BESIDE: f64 = 16.0;
/// Such a stay is renewed. It ends by itself in case the group stops being one of zombies.
const STAY: Span = Span::from_mins(5);
/// The hunt itself ends a chase when its prey is out of range. With a limit, a chase after prey that
/// is behind a wall would fail and be ordered again without end.
const CHASE_LIMIT: Span = Span::MAX;

/// An order that the hunt has put ahead of a group's own.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Chase {
    order: OrderId,
    /// With none, it is on its way back.
    target: Option<Entity>,
    /// Where a garrison stood before it gave chase.
    post: Option<Place>,
}

fn post_of(group: Group<'_>) -> Option<Place> {
    let (_, order) = group.orders().next().filter(|_| group.activity() == Activity::Holding)?;
    matches!(order.task, Task::Garrison { .. } | Task::Hold { .. } | Task::HoldUntil { .. })
        .then(|| group.place())
}

fn entity_of(prey: Prey) -> Option<Entity> {
    match prey.id & PLAYER {
        0 => GroupId::new(prey.id).map(Entity::from),
        _ => PlayerId::new(prey.id ^ PLAYER).map(Entity::from),
    }
}

/// A pack whose turn it is to look.
#[derive(Debug, Clone, Copy)]
struct Hunter {
    id: GroupId,
    here: Place,
    post: Option<Place>,
    look: Look,
    /// The sides that it goes for.
    sides: Sides,
    /// Its side, unless it already stands in a zone that is closed to that.
    kept_out_as: Option<SideId>,
}

impl Hunter {
    /// Hunters with the same key share a search.
    fn search_key(&self) -> (u64, u32, Option<SideId>) {
        (square_of(self.post.unwrap_or(self.here)), self.sides.bits(), self.kept_out_as)
    }
}

/// The orders that the hunt has given.
#[derive(Debug, Clone, Default)]
pub(super) struct Chases {
    in_hand: BTreeMap<GroupId, Chase>,
    /// Those whose ids are not known yet, by their tickets. The replies come within the same tick.
    awaited: BTreeMap<Ticket, NewChase>,
    pub(super) retries: Retries,
}

#[derive(Debug, Clone, Copy)]
struct NewChase {
    group: GroupId,
    target: Option<Entity>,
    post: Option<Place>,
}

impl FromIterator<(GroupId, Chase)> for Chases {
    fn from_iter<I: IntoIterator<Item = (GroupId, Chase)>>(in_hand: I) -> Self {
        Self { in_hand: in_hand.into_iter().collect(), ..Self::default() }
    }
}

impl Chases {
    pub(super) fn in_hand(&self) -> impl Iterator<Item = (GroupId, Chase)> + '_ {
        self.in_hand.iter().map(|(group, chase)| (*group, *chase))
    }

    pub(super) fn forget(&mut self, group: GroupId) {
        self.in_hand.remove(&group);
    }

    /// Takes note that one of a group's orders has failed, which may be its chase.
    pub(super) fn on_failure(&mut self, world: &World, group: GroupId, order: OrderId) {
        let chase = self.in_hand.get(&group).filter(|chase| chase.order == order);
        if let Some(target) = chase.and_then(|chase| chase.target) {
            self.retries.note_failure(world, group, target);
        }
    }

    /// Has each pack whose turn falls in this tick look for prey.
    pub(super) fn hunt(
        &mut self,
        view: &View<'_>,
        commands: &mut Commands,
        settings: &OutbreakSettings,
        packs: &mut Packs,
        players: &[Player],
        tick: u64,
    ) {
        let world = view.world;
        let mut hunters: Vec<_> =
            packs.due(tick).filter_map(|id| self.hunter(world, settings, id)).collect();
        view.senses.spend(hunters.len() as u64 * WORK_PER_LOOK);
        hunters.sort_by_key(Hunter::search_key);
        let (mut prey, mut index) = (Vec::new(), PreyIndex::default());
        for together in hunters.chunk_by(|a, b| a.search_key() == b.search_key()) {
            prey.clear();
            gather_prey(world, packs, players, together[0], circle_around(together), &mut prey);
            index.fill(&prey);
            for &Hunter { id, here, post, look, .. } in together {
                let hunt = match post {
                    Some(post) => settings.guard(here, post, index.best(look)),
                    None => settings.hunt(here, index.best(look)),
                };
                if let Some(group) = world.group(id) {
                    self.steer(commands, group, post, hunt, world.now());
                }
                packs.follow(id, post.unwrap_or(here));
            }
        }
    }

    /// Learns the id of an order that was given, unless it was refused.
    pub(super) fn on_reply(&mut self, (ticket, response): &(Ticket, Response)) {
        if let Some(NewChase { group, target, post }) = self.awaited.remove(ticket)
            && let Some(order) = response.as_ref().ok().and_then(ActionReply::order)
        {
            self.in_hand.insert(group, Chase { order, target, post });
        }
    }

    /// Makes a group's first order match the hunt.
    fn steer(
        &mut self,
        commands: &mut Commands,
        group: Group<'_>,
        post: Option<Place>,
        hunt: Hunt,
        now: WorldTime,
    ) {
        let id = group.id();
        let earlier = self.in_hand.get(&id).copied();
        let unfinished = earlier.filter(|chase| group.orders().any(|(it, _)| it == chase.order));
        let (target, goal) = match hunt {
            Hunt::Chase(prey) => (entity_of(prey), Some(prey.place)),
            Hunt::Hold(post) => (None, Some(post)),
            _ => (None, None),
        };
        let has_same_target = earlier.is_some_and(|chase| chase.target == target);
        let is_beside_prey = target.is_some()
            && has_same_target
            && goal.is_some_and(|goal| goal.distance(group.place()) <= BESIDE);
        if let Some(chase) = unfinished {
            let has_lost_its_catch = is_a_hold(group, chase.order) && !is_beside_prey;
            if has_same_target && goal.is_some() && !has_lost_its_catch {
                return;
            }
            commands.push(Command::end_order(id, chase.order, Outcome::Cancelled));
        }
        let goal = goal.filter(|goal| goal.distance(group.place()) > CAUGHT);
        // Its own orders would lead it away from the prey, and the next look would send it back.
        let must_stay =
            group.activity() == Activity::Travelling && (is_beside_prey || goal.is_none());
        let has_gone_back = earlier.is_some_and(|chase| chase.target.is_none());
        let order = match (target, goal) {
            (Some(_), _) if must_stay => Order::hold(STAY),
            (Some(target), Some(prey)) => {
                if !self.retries.allow(id, target, prey.distance(group.place()), now) {
                    return;
                }
                Order::chase(target, CHASE_LIMIT).pace(Pace::Fast)
            }
            (Some(_), None) => return,
            (None, Some(post)) if !has_gone_back => Order::move_to(post),
            (None, _) => return self.forget(id),
        };
        let reason = if target.is_some() { Diversion::Hunt } else { Diversion::Return };
        self.forget(id);
        let ticket = commands.send(Command::divert(id, order, reason));
        self.awaited.insert(ticket, NewChase { group: id, target, post });
    }

    /// `None` if the pack is not free to hunt.
    fn hunter(&self, world: &World, settings: &OutbreakSettings, id: GroupId) -> Option<Hunter> {
        let is_free = |group: &Group<'_>| {
            let is_leased = group.lease().is_some_and(|(holder, _)| !holder.is_stock());
            !is_leased && !group.is_engaged() && group.carrier().is_none() && !group.is_stranded()
        };
        let group = world.group(id).filter(is_free)?;
        let here = group.place();
        let post = self.in_hand.get(&id).map_or_else(|| post_of(group), |chase| chase.post);
        let range = post.map_or(settings.hunt_range, |_| settings.garrison_range);
        let look = Look { from: here.point, centre: post.unwrap_or(here).point, range };
        // Off screen only enemies can be bitten, so only real zombies go for anyone else.
        let sides = if group.is_real() { Sides::ALL } else { world.at_odds_with(group.side()) };
        let kept_out_as = Some(group.side()).filter(|side| !world.forbids(Ban::Entry, *side, here));
        Some(Hunter { id, here, post, look, sides, kept_out_as })
    }
}

/// A centre and a radius that take in all that some hunters of one square can go for.
fn circle_around(hunters: &[Hunter]) -> (Place, f64) {
    let first = hunters[0].post.unwrap_or(hunters[0].here);
    let sum = hunters.iter().fold(Point::default(), |sum, hunter| sum + hunter.look.centre);
    let centre = sum / hunters.len() as f64;
    let reaches = hunters.iter().map(|it| it.look.centre.distance(centre) + it.look.range);
    // The extra metre is for rounding.
    (Place::new(first.map, centre), reaches.fold(0.0, f64::max) + 1.0)
}

fn gather_prey(
    world: &World,
    packs: &Packs,
    players: &[Player],
    Hunter { sides, kept_out_as, .. }: Hunter,
    (centre, range): (Place, f64),
    found: &mut Vec<Prey>,
) {
    let mut add = |id, place, is_soldier, in_vehicle| {
        let mut prey = Prey::civilian(id, place);
        (prey.is_soldier, prey.in_vehicle) = (is_soldier, in_vehicle);
        // A chase into a zone that is closed to the hunter would fail at once, every second.
        if !kept_out_as.is_some_and(|side| world.forbids(Ban::Entry, side, place)) {
            found.push(prey);
        }
    };
    world.for_each_group_within(centre, range, &Filter::sides(sides), |group, _| {
        if packs.faction(group.id()).is_none() && group.can_act() {
            let rides = group.members().all(|member| member.vehicle().is_some());
            add(group.id().get(), group.place(), !group.faction().civilian, rides);
        }
    });
    for living in players {
        let place = living.place().filter(|place| place.distance(centre) <= range);
        let player = place.and_then(|_| world.player(PlayerId::new(living.id())?));
        let Some((place, player)) = place.zip(player) else { continue };
        let side = player.side().map(|side| world.side_name(side));
        let faction = world.factions().iter().find(|faction| Some(&*faction.name) == side);
        let is_soldier = faction.is_some_and(|faction| !faction.civilian);
        add(living.id() | PLAYER, place, is_soldier, player.vehicle().is_some());
    }
}

fn is_a_hold(group: Group<'_>, id: OrderId) -> bool {
    group.orders().any(|(other, order)| other == id && matches!(order.task, Task::Hold { .. }))
}
