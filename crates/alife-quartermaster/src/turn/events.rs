//! Taking in events and replies.

use alife_world::behaviour::{Response, Ticket};
use alife_world::{
    Command, Entity, Event, Failure, Fate, GroupId, JobId, JobKind, JobOutcome, JobReason, Outcome,
    SiteId,
};

use super::Turn;
use crate::memory::{Errand, Memory, Need};

/// The kinds of job that it answers.
pub(super) const JOB_KINDS: [JobKind; 3] = [JobKind::Goods, JobKind::Lift, JobKind::Reinforcements];
/// How much danger a side remembers where it lost one of these groups' boats or aircraft. The world
/// remembers losses on land by itself.
const LOSS: f64 = 1.0;

pub(crate) fn is_of_interest(memory: &Memory, event: &Event) -> bool {
    let is_ours = |group: &GroupId| {
        memory.crews.get(*group).is_some() || memory.working.reinforcing.contains_key(group)
    };
    match event {
        Event::GroupAdded { .. } | Event::Changed { entity: Entity::Group(_), .. } => true,
        Event::GroupGone { group, .. }
        | Event::OrderEnded { group, .. }
        | Event::Stalled { group, .. }
        | Event::Loaded { group, .. }
        | Event::Delivered { group, .. }
        | Event::VehicleGone { group: Some(group), .. } => is_ours(group),
        Event::JobPosted { kind, .. } | Event::JobEnded { kind, .. } => JOB_KINDS.contains(kind),
        Event::Captured { .. } => true,
        Event::SiteAdded { .. } => !memory.durable.drops.is_empty(),
        _ => false,
    }
}

impl Turn<'_> {
    /// Finds the groups that the world has at the start, or after a restart.
    pub(super) fn start(&mut self) {
        for group in self.world.groups().filter(|group| group.role().is_some()) {
            self.update_role(group.id());
        }
        for (job, sent) in &self.memory.durable.reinforcements {
            self.memory.working.reinforcing.extend(sent.coming.keys().map(|group| (*group, *job)));
        }
    }

    pub(super) fn on_event(&mut self, event: &Event) {
        if !is_of_interest(self.memory, event) {
            return;
        }
        match *event {
            Event::GroupAdded { group, .. }
            | Event::Changed { entity: Entity::Group(group), .. } => self.update_role(group),
            Event::GroupGone { group, fate, .. } => {
                self.forget_crew(group, fate == Fate::Destroyed);
                self.recheck_reinforcements(group);
            }
            Event::OrderEnded { group, outcome, .. } => {
                self.on_order_ended(group, outcome);
                self.recheck_reinforcements(group);
            }
            Event::Stalled { group, .. } => self.memory.crews.set_due(group, self.now),
            Event::Loaded { group, ref good, .. } => self.on_loaded(group, good),
            Event::Delivered { group, to, ref good, count, .. } => {
                self.on_delivered(group, to, good, count)
            }
            Event::VehicleGone { side: Some(side), kind, at, fate: Fate::Destroyed, .. }
                if self.world.vehicle_kinds().get(kind).is_some_and(|it| !it.force.is_land()) =>
            {
                self.commands.push(Command::mark_danger(self.world.side_name(side), at, LOSS));
            }
            Event::JobPosted { job, .. } => self.serve_soon(Need::Job(job)),
            Event::JobEnded { job, .. } => self.on_job_ended(job),
            Event::Captured { site, .. } => self.on_captured(site),
            Event::SiteAdded { site, .. } => {
                let drop =
                    self.world.site(site).and_then(|it| self.memory.durable.drops.get(it.name()));
                if let Some(&job) = drop {
                    self.serve_soon(Need::Job(job));
                }
            }
            _ => {}
        }
    }

    pub(super) fn on_reply(&mut self, ticket: Ticket, response: &Response) {
        match self.memory.crews.lookups().tickets.get(&ticket) {
            Some(&group) => self.go_on_planning(group, response),
            None => {
                self.on_purchase(ticket, response);
                self.on_base_founded(ticket, response);
            }
        }
    }

    fn on_order_ended(&mut self, group: GroupId, outcome: Outcome) {
        let job = self
            .memory
            .crews
            .mission(group)
            .filter(|it| it.has_set_out)
            .and_then(|it| it.errand.job());
        let is_laden = self.world.group(group).is_some_and(|it| !it.cargo().is_empty());
        if let Some(job) = job.filter(|_| is_laden && outcome == Outcome::Failed(Failure::NoRoom)) {
            self.commands.push(Command::end_job(job, JobOutcome::Failed(JobReason::NoRoom)));
        }
        let is_done = matches!(outcome, Outcome::Completed | Outcome::Closest);
        if is_done && let Some(carrier) = self.world.group(group) {
            let has_more = carrier.orders().next().is_some();
            self.memory.crews.change_mission(group, |mission| {
                if let Errand::Lift { has_carried, .. } = &mut mission.errand {
                    *has_carried = mission.has_set_out && !has_more;
                }
            });
        }
        self.memory.crews.set_due(group, self.now);
    }

    fn on_loaded(&mut self, group: GroupId, good: &str) {
        let cargo = self.world.group(group).and_then(|it| it.cargo().get(good).copied());
        self.memory.crews.change_mission(group, |mission| {
            if let Errand::Haul(haul) = &mut mission.errand
                && haul.to_load.remove(good)
                && let (Some(count), Some(cargo)) = (haul.goods.get_mut(good), cargo)
            {
                *count = cargo.min(*count);
            }
        });
    }

    fn on_delivered(&mut self, group: GroupId, to: Entity, good: &str, count: u64) {
        let Some(Errand::Haul(haul)) = self.memory.crews.mission(group).map(|it| &it.errand) else {
            return;
        };
        if haul.target != to {
            return;
        }
        self.memory.durable.counts.deliveries += 1;
        if let Need::Job(job) = haul.need {
            let done = self.memory.durable.delivered.entry(job).or_default();
            *done = done.saturating_add(count);
            self.commands.push(Command::report_job(job, *done));
        }
        self.memory.crews.change_mission(group, |mission| {
            if let Errand::Haul(haul) = &mut mission.errand {
                haul.goods.remove(good);
            }
        });
    }

    fn on_job_ended(&mut self, job: JobId) {
        self.memory.durable.delivered.remove(&job);
        self.forget_reinforcements(job);
        for group in self.memory.crews.doing(job) {
            self.call_off(group, JobReason::NotNeeded);
        }
    }

    /// Turns back whoever is bound for a site that an enemy has taken.
    fn on_captured(&mut self, site: SiteId) {
        let owner = self.world.site(site).and_then(|site| site.owner());
        for group in self.memory.crews.bound_for(site) {
            let side = self.memory.crews.get(group).map(|crew| crew.side);
            if side
                .zip(owner)
                .is_some_and(|(side, owner)| self.world.at_odds_with(side).contains(owner))
            {
                self.call_off(group, JobReason::TooDangerous);
            }
        }
    }
}
