//! Reviewing every site once a minute, and then serving the needs in order of urgency.

use alloc::vec::Vec;

use alife_world::{Command, Job, JobReason, JobStage, Site, SiteId, Span, Work};

use super::events::JOB_KINDS;
use super::{MOST_PLANNING, NAME, Turn};
use crate::memory::{Need, Sites};
use crate::role::Role;

const INTERVAL: Span = Span::from_secs(60);
/// The work of reviewing one good at one site, and of serving one need apart from its searches.
const REVIEW_WORK: u64 = 20;
const SERVE_WORK: u64 = 100;
/// A call of the lowest priority is as urgent as a site that runs out in this many seconds.
const CALL_SECONDS: u64 = 1800;

impl<'a> Turn<'a> {
    /// Puts a need ahead of the queue.
    pub(super) fn serve_soon(&mut self, need: Need) {
        self.memory.working.round.queue.push_front(need);
    }

    pub(super) fn go_on_with_round(&mut self) {
        let round = &mut self.memory.working.round;
        if round.unreviewed.is_none() && round.queue.is_empty() && self.now >= round.next_at {
            round.next_at = self.now + INTERVAL;
            round.unreviewed =
                Some(self.world.sites().filter(|it| it.owner().is_some()).map(Site::id).collect());
        }
        // The first review comes before any call, or that would find no stock.
        while self.has_time()
            && let Some(unreviewed) = &mut self.memory.working.round.unreviewed
        {
            match unreviewed.pop() {
                Some(site) => self.review(site),
                None => self.finish_review(),
            }
        }
        while self.has_time()
            && self.memory.crews.lookups().tickets.len() < MOST_PLANNING
            && let Some(need) = self.memory.working.round.queue.pop_front()
        {
            self.view.senses.spend(SERVE_WORK);
            self.serve(need);
        }
    }

    fn review(&mut self, id: SiteId) {
        self.view.senses.spend(REVIEW_WORK);
        let Some((site, side)) = self.world.site(id).and_then(|it| Some((it, it.owner()?))) else {
            return;
        };
        self.memory.working.round.sites_found.insert(Sites::All(side), site.place(), id);
        let mut goods = site.economy().goods();
        goods.extend(self.world.goods(id).map(|(good, _)| good));
        for good in goods {
            self.view.senses.spend(REVIEW_WORK);
            let stock = self.stock(site, good);
            let is_low =
                self.memory.crews.has_any(side, Role::Haul) && self.shortfall(site, good).is_some();
            let coming = self.coming(id.into(), good);
            let working = &mut self.memory.working;
            if stock.held > 0 {
                let list = if stock.held > stock.kept { Sites::Sparing } else { Sites::Keeping };
                working.round.sites_found.insert(list(side, good.into()), site.place(), id);
            }
            if is_low {
                let need = Need::Stock(id, good.into());
                let since = working.waiting_since.get(&need).copied().unwrap_or(self.now);
                working.round.needs_found.push((stock.seconds_left(coming), since, need));
            }
        }
    }

    fn finish_review(&mut self) {
        let (world, now, memory) = (self.world, self.now, &mut *self.memory);
        let mut needs = core::mem::take(&mut memory.working.round.needs_found);
        // A job that is under way is looked at too, since it may need more than has been sent.
        let is_ours = |job: &Job| {
            job.stage != JobStage::Accepted
                || job.taken_by.as_ref().is_some_and(|by| by.name() == NAME)
        };
        for job in world.jobs().filter(|job| JOB_KINDS.contains(&job.work.kind()) && is_ours(job)) {
            let seconds =
                if job.priority == 0 { CALL_SECONDS } else { u64::from(u8::MAX - job.priority) };
            needs.push((seconds, job.posted_at, Need::Job(job.id)));
        }
        needs.sort();
        self.view.senses.spend(needs.len() as u64 * REVIEW_WORK);
        let working = &mut memory.working;
        working.waiting_since =
            needs.iter().map(|(_, since, need)| (need.clone(), *since)).collect();
        working.round.queue.extend(needs.into_iter().map(|(.., need)| need));
        working.sites = core::mem::take(&mut working.round.sites_found);
        working.round.unreviewed = None;
        working.failures.retain(|_, (_, until)| now < *until);
        working.last_hindrance.clear();
        // A restart drops the news of a job's end.
        memory.durable.delivered.retain(|job, _| world.job(*job).is_some());
        let calls = memory.durable.reinforcements.keys().copied();
        for job in calls.filter(|job| world.job(*job).is_none()).collect::<Vec<_>>() {
            self.forget_reinforcements(job);
        }
        self.clear_drops_away();
        self.replace_the_lost();
    }

    fn serve(&mut self, need: Need) {
        let job = match need {
            Need::Stock(site, good) => return self.restock(site, &good),
            Need::Job(job) => self.world.job(job),
        };
        let is_free = |job: &&Job| {
            job.stage != JobStage::Accepted
                || job.taken_by.as_ref().is_some_and(|by| by.name() == NAME)
        };
        let Some(job) = job.filter(is_free) else { return };
        match job.work {
            Work::Goods { ref good, count, holder, .. } => {
                self.answer_call_for_goods(job, good, count, holder)
            }
            Work::Lift { group, .. } => self.answer_call_for_lift(job, group),
            Work::Reinforcements { ref template, groups, .. } => {
                self.answer_call_for_reinforcements(job, template.as_deref(), groups)
            }
            _ => {}
        }
    }

    /// Says why a job waits, unless someone is on the way for it or that has been said.
    pub(super) fn put_off(&mut self, job: &Job, reason: JobReason) {
        let is_said = (job.stage, job.reason) == (JobStage::Deferred, Some(reason));
        if !is_said && self.memory.crews.doing(job.id).is_empty() {
            self.commands.push(Command::defer_job(job.id, reason));
        }
    }
}
