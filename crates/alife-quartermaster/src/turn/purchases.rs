//! Buying groups out of the side's stock: reinforcements that were called for, and replacements.

use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::{Response, Ticket};
use alife_world::{
    Command, Entity, GroupId, Job, JobId, JobOutcome, JobReason, JobStage, NewGroup, NewJob, Order,
    Place, SideId, Site, Source, Span, Work,
};

use super::Turn;
use crate::memory::{Need, Sites};
use crate::role::Role;

/// Reinforcements have arrived once they stop within this many metres of the place.
const ARRIVED_WITHIN: f64 = 200.0;
/// A group is sent so many times before it is given up for stuck.
const MOST_TRIES: u8 = 3;
/// Reinforcements on foot call for a lift if they have this many metres to go.
const LIFT_FROM: f64 = 1000.0;
/// No group is raised where an enemy is known to be within this many metres of a site's edge.
const CLEARANCE: f64 = 300.0;
/// The most replacements that are looked into in one round.
const MOST_REPLACED: usize = 16;

impl<'a> Turn<'a> {
    /// The command that buys a group at the nearest site that can pay, and `accept` takes the ground of.
    fn purchase(
        &self,
        side: SideId,
        group: NewGroup,
        accept: &dyn Fn(&str, Place) -> bool,
    ) -> Result<Command, JobReason> {
        let unknown = |_| JobReason::NoneSuitable;
        let price = self.world.template_price(&group.template).map_err(unknown)?;
        let mode = self.world.template_mode(&group.template).map_err(unknown)?;
        let good: &String = &self.world.settings().supplies.good;
        let can_pay = |site: Site<'_>| {
            let stock = self.unpromised_stock(site, good);
            price == 0 || stock.held >= price.saturating_add(stock.kept / 2)
        };
        let mut reason = JobReason::NoStock;
        let lists = match price {
            0 => [Sites::All(side)].into(),
            _ => {
                Vec::from([Sites::Sparing(side, good.clone()), Sites::Keeping(side, good.clone())])
            }
        };
        for list in lists {
            for (_, site) in self.nearest_sites(side, &list, group.pose.place, can_pay) {
                let within = site.radius() + self.world.settings().reach;
                let ground = self.view.senses.standing_near(mode, site.place(), within);
                if !self
                    .view
                    .side(side)
                    .contacts_near(site.place(), site.radius() + CLEARANCE)
                    .is_empty()
                {
                    reason = JobReason::TooDangerous;
                } else if let Some(ground) = ground.filter(|ground| accept(mode, *ground)) {
                    let mut group = group.source(Source::Replacement);
                    group.pose = ground.into();
                    return Ok(Command::buy_group(site.id(), group, None, None));
                } else {
                    reason = JobReason::NoRoute;
                }
            }
        }
        Err(reason)
    }

    pub(super) fn replace_the_lost(&mut self) {
        let mut lost = core::mem::take(&mut self.memory.durable.lost);
        lost.retain(|_| self.settings.replace);
        let count = lost.len().min(MOST_REPLACED);
        for (kind, ticket) in lost[..count].iter_mut().filter(|(_, ticket)| ticket.is_none()) {
            let faction = self.world.factions().iter().find(|it| it.name == kind.faction);
            let Some(side) = faction.and_then(|it| self.world.side_named(&it.side).ok()) else {
                continue;
            };
            let home =
                kind.home.and_then(|home| self.world.place_of(home)).unwrap_or([0.0; 2].into());
            let group = NewGroup::new(&kind.template, &kind.faction, home).role(kind.role.name());
            *ticket =
                self.purchase(side, group, &|_, _| true).ok().map(|it| self.commands.send(it));
        }
        // Those that cannot be paid for must not keep the rest from their turn.
        lost.rotate_left(count);
        self.memory.durable.lost = lost;
    }

    pub(super) fn on_purchase(&mut self, ticket: Ticket, response: &Response) {
        let bought = response.as_ref().ok().and_then(|reply| reply.group());
        let (durable, working) = (&mut self.memory.durable, &mut self.memory.working);
        durable.counts.bought += u64::from(bought.is_some());
        durable
            .lost
            .retain_mut(|(_, open)| open.take_if(|it| *it == ticket).is_none() || bought.is_none());
        let mut calls = durable.reinforcements.iter_mut();
        let Some((&job, sent)) = calls.find(|(_, sent)| sent.purchase == Some(ticket)) else {
            return;
        };
        sent.purchase = None;
        if let Some(group) = bought {
            sent.raised += 1;
            sent.coming.insert(group, 0);
            working.reinforcing.insert(group, job);
        }
        self.serve_soon(Need::Job(job));
    }

    pub(super) fn recheck_reinforcements(&mut self, group: GroupId) {
        if let Some(&job) = self.memory.working.reinforcing.get(&group) {
            self.serve_soon(Need::Job(job));
        }
    }

    /// Those who are still on their way go on, since they have been paid for.
    pub(super) fn forget_reinforcements(&mut self, job: JobId) {
        for group in self
            .memory
            .durable
            .reinforcements
            .remove(&job)
            .into_iter()
            .flat_map(|it| it.coming.into_keys())
        {
            self.memory.working.reinforcing.remove(&group);
        }
    }

    /// Takes a call for reinforcements as far as it can go for now. It may be called at any time.
    pub(super) fn answer_call_for_reinforcements(
        &mut self,
        job: &Job,
        template: Option<&str>,
        groups: u16,
    ) {
        let mut sent = self.memory.durable.reinforcements.remove(&job.id).unwrap_or_default();
        let (arrived_before, mut longest) = (sent.arrived.len(), None);
        sent.coming.retain(|&id, tries| {
            let group = self.world.group(id).filter(|_| self.may_task(id));
            let is_idle = group.is_some_and(|group| self.is_ready(group));
            let distance = group.map_or(f64::INFINITY, |group| group.place().distance(job.at));
            let has_arrived = is_idle && distance <= ARRIVED_WITHIN;
            sent.arrived.extend(has_arrived.then_some(id));
            let has_given_up = is_idle && *tries >= MOST_TRIES;
            let Some(group) = group.filter(|_| !has_arrived && !has_given_up) else {
                self.memory.working.reinforcing.remove(&id);
                return false;
            };
            if is_idle {
                *tries += 1;
                self.commands.push(Command::replace_orders(
                    id,
                    Order::move_to(job.at).within(50.0).cautious(),
                ));
                let walks_far = group.vehicles().next().is_none() && distance >= LIFT_FROM;
                if walks_far && *tries == 1 && self.memory.crews.has_any(job.side, Role::Transport)
                {
                    let lift = NewJob::new(self.world.side_name(job.side), job.at, Work::lift(id));
                    self.commands.push(Command::post_job(lift.priority(job.priority)));
                }
                longest = longest
                    .max(Some(Span::from_secs_f64(distance.min(1e5) / group.speed().max(0.1))));
            }
            true
        });
        if let Some(time) = longest {
            let answerers =
                sent.coming.keys().chain(&sent.arrived).filter(|it| self.world.contains(**it));
            let answerers: Vec<Entity> = answerers.map(|it| Entity::from(*it)).collect();
            self.commands.push(Command::accept_job(job.id, answerers, time));
        }
        if sent.arrived.len() > arrived_before {
            self.commands.push(Command::report_job(job.id, sent.arrived.len() as u64));
        }
        if sent.raised >= groups && sent.coming.is_empty() {
            let are_all_there = sent.arrived.len() >= usize::from(groups);
            let outcome = if are_all_there {
                JobOutcome::Completed
            } else {
                JobOutcome::Failed(JobReason::Lost)
            };
            if job.stage == JobStage::Open {
                // The board has opened it again, and only whoever holds a job may end it.
                self.commands.push(Command::defer_job(job.id, JobReason::Lost));
            }
            self.commands.push(Command::end_job(job.id, outcome));
        } else if sent.raised < groups && sent.purchase.is_none() {
            let template = template.unwrap_or(&self.settings.reinforcements);
            let group = NewGroup::new(template, self.world.side_name(job.side), job.at);
            let may_ride = self.memory.crews.has_any(job.side, Role::Transport);
            let gets_there = |mode: &str, from: Place| {
                let near = self.view.senses.standing_near(mode, job.at, ARRIVED_WITHIN);
                near.is_some_and(|to| {
                    (may_ride && mode == "foot") || self.view.senses.is_connected(mode, from, to)
                })
            };
            match self.purchase(job.side, group, &gets_there) {
                Ok(command) => sent.purchase = Some(self.commands.send(command)),
                Err(reason @ JobReason::NoneSuitable) => {
                    self.commands.push(Command::decline_job(job.id, reason))
                }
                Err(reason) if sent.coming.is_empty() => self.put_off(job, reason),
                Err(_) => {}
            }
        }
        self.memory.durable.reinforcements.insert(job.id, sent);
    }
}
