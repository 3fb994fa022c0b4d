//! Keeping up with what happens, and with the replies to what was sent.

use alife_world::behaviour::{ActionReply, Commands, RuntimeEvent, TripPlan, View};
use alife_world::{Entity, Event, Fate, GroupId, Outcome};

use super::travel::is_dangerous;
use crate::memory::{Caravan, Loss, Memory, Request, Stage, Way};
use crate::trade::Trade;

pub(crate) fn is_of_interest(memory: &Memory, event: &Event) -> bool {
    let is_caravan = |group: GroupId| memory.caravans().contains_key(&group);
    match *event {
        Event::GroupAdded { .. }
        | Event::SiteAdded { .. }
        | Event::SiteRemoved { .. }
        | Event::Changed { entity: Entity::Group(_) | Entity::Site(_), .. } => true,
        Event::OrderEnded { group, outcome, .. } => {
            outcome != Outcome::Cancelled && is_caravan(group)
        }
        Event::GroupGone { group, .. }
        | Event::Engaged { group, .. }
        | Event::Diverted { group, .. }
        | Event::Stalled { group, .. }
        | Event::LeaseEnded { group, .. } => is_caravan(group),
        _ => false,
    }
}

impl Trade {
    pub(crate) fn take_notes(&mut self, view: &View<'_>, commands: &mut Commands) {
        for (time, event) in view.events {
            if !is_of_interest(&self.memory, event) {
                continue;
            }
            match *event {
                Event::GroupAdded { group, .. }
                | Event::Changed { entity: Entity::Group(group), .. } => {
                    view.world.group(group).into_iter().for_each(|it| self.adopt(it, *time));
                }
                Event::SiteAdded { site, .. }
                | Event::Changed { entity: Entity::Site(site), .. } => {
                    self.memory.working.changed_sites.insert(site);
                }
                Event::SiteRemoved { site, .. } => {
                    self.memory.funded.remove(&site);
                    view.world
                        .sides()
                        .for_each(|side| _ = self.memory.beliefs.visits.remove(&(side, site)));
                }
                Event::GroupGone { group, fate, .. } => {
                    let lost = self.memory.take(group).filter(|_| fate == Fate::Destroyed);
                    self.memory.counts.lost += u64::from(lost.is_some());
                    if let Some(Caravan { books, .. }) = lost {
                        self.memory.losses.push(Loss { time: *time, books });
                        self.memory.working.next_replacement = Some(*time);
                    }
                }
                Event::OrderEnded { group, .. }
                | Event::Engaged { group, .. }
                | Event::Diverted { group, .. }
                | Event::Stalled { group, .. }
                | Event::LeaseEnded { group, .. } => self.memory.review_by(group, *time),
                _ => {}
            }
        }
        for (time, event) in view.runtime_events {
            if let RuntimeEvent::FightStarted { groups, .. } = event {
                groups.iter().for_each(|group| self.memory.note_attack(*group, *time));
            }
        }
        for (ticket, response) in view.replies {
            match (self.memory.working.requests.remove(ticket), response) {
                (Some(Request::Sale(sale)), Ok(_)) => {
                    self.memory.counts.sales += 1;
                    commands.emit(sale);
                }
                (Some(Request::Robbery(robbery)), Ok(_)) => {
                    self.memory.counts.robbed += 1;
                    commands.emit(robbery);
                }
                (Some(Request::Trip(group)), _) => {
                    let Some(mut caravan) = self.memory.take(group) else { continue };
                    if let Stage::Asking { to, ticket: asked } = caravan.stage
                        && asked == *ticket
                    {
                        let plan = response.as_ref().ok().and_then(ActionReply::trip);
                        caravan.ways.insert(to, self.judge_way(view, group, plan));
                        caravan =
                            Caravan { stage: Stage::Choosing, due: view.world.now(), ..caravan };
                    }
                    self.memory.put(group, caravan);
                }
                (Some(Request::Sale(_) | Request::Robbery(_)), Err(_)) | (None, _) => {}
            }
        }
    }

    fn judge_way(&self, view: &View<'_>, group: GroupId, plan: Option<&TripPlan>) -> Way {
        let plan = plan.filter(|plan| plan.arrives);
        let Some((plan, group)) = plan.zip(view.world.group(group)) else { return Way::Closed };
        if plan.metres > group.fuel_range() {
            return Way::Closed;
        }
        let route = plan.waypoints.iter().map(|waypoint| waypoint.place);
        match is_dangerous(view, group, route, self.settings.risk) {
            true => Way::Dangerous,
            false => Way::Takes(plan.time),
        }
    }
}
