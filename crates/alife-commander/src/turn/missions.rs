//! Work for players. What is offered follows from what the side knows, and how it ends from what
//! really happens. Neither changes any order.

use alloc::vec::Vec;

use alife_world::knowledge::Contact;
use alife_world::{
    Command, Entity, Force, GroupId, JobId, JobOutcome, JobReason, NewJob, Place, SiteId, Span,
    UnitKind, Work,
};

use super::Turn;
use crate::memory::{Holder, Mission, Request, SiteState};
use crate::messages::Objective;
use crate::news::{MissionEnded, MissionKind, MissionOffered};
use crate::plan::Decision;

/// How long a mission lasts.
const LASTS: Span = Span::from_hours(3);
const CHECK_EVERY: Span = Span::from_secs(5);
/// A site is held once it has been free of threat after this long, or is still its side's after the second.
const HOLD_FOR: [Span; 2] = [Span::from_mins(20), Span::from_hours(2)];
/// A site has no other mission for this long after one was offered.
const BETWEEN_MISSIONS: Span = Span::from_mins(30);
/// The least threat, in squads, that is worth a mission.
const WORTH_HOLDING: f64 = 2.0;
/// Whoever comes within this many metres of a site's edge has scouted it.
const SCOUTING_RANGE: f64 = 100.0;
/// A vehicle that carries so many kilograms makes its group a convoy.
const CARGO_VEHICLE: f64 = 1000.0;
/// The most convoys and guns that are noted between two reviews.
const MOST_SUBJECTS: usize = 64;

impl Turn<'_> {
    fn note_subject(&mut self, group: GroupId, kind: MissionKind) {
        let subjects = &mut self.memory.working.mission_subjects;
        if self.settings.missions > 0 && subjects.len() < MOST_SUBJECTS {
            subjects.insert(group, kind);
        }
    }

    fn is_convoy(&self, contact: &Contact) -> bool {
        let kinds = self.world.vehicle_kinds();
        let mut units = contact.strength.iter().flat_map(|strength| &strength.units);
        units.any(|seen| match seen.kind {
            UnitKind::Vehicle(kind) => kinds
                .get(usize::from(kind))
                .is_some_and(|kind| kind.force.is_land() && kind.capacity >= CARGO_VEHICLE),
            _ => false,
        })
    }

    /// Notes an enemy's convoy or battery that the side has just found.
    pub(super) fn on_contact(&mut self, target: Entity) {
        let Some(contact) = self.known.contact(target) else { return };
        let Some(group) = contact.group() else { return };
        if self.is_convoy(contact) {
            self.note_subject(group, MissionKind::Destroy);
            if let Some(site) =
                self.nearest_site(contact.place).filter(|_| contact.velocity.length() > 0.0)
            {
                self.belief_mut(site).convoy = Some((contact.place, self.now));
            }
        } else if contact.strength.as_ref().is_some_and(|it| it.force == Force::Artillery) {
            self.note_subject(group, MissionKind::Silence);
        }
    }

    /// A side that hears a gun fire knows it for a gun.
    pub(super) fn on_fired(&mut self, group: GroupId) {
        if self.known.contact(group).is_some_and(|contact| !contact.airborne) {
            self.note_subject(group, MissionKind::Silence);
        }
    }

    pub(super) fn on_loaded(&mut self, id: GroupId) {
        let is_convoy = self.world.group(id).is_some_and(|group| {
            group.side() == self.side
                && group.force().is_land()
                && group.vehicles().next().is_some()
        });
        if is_convoy && self.settings.missions > 0 {
            self.note_subject(id, MissionKind::Escort);
            // A convoy does not wait for the next review.
            self.offer_missions_about_groups();
        }
    }

    pub(super) fn on_delivered(&mut self, group: GroupId) {
        let missions = self.memory.durable.missions.iter();
        for (job, mission) in missions.filter(|(_, mission)| mission.about == group.into()) {
            let outcome = match mission.kind {
                MissionKind::Escort => JobOutcome::Completed,
                _ => JobOutcome::Failed(JobReason::TargetGone),
            };
            self.commands.push(Command::end_job(*job, outcome));
        }
    }

    /// The missions that are on the board, or on their way there.
    fn open_missions(&self) -> impl Iterator<Item = &Mission> {
        let posted = self.memory.working.tickets.values().filter_map(|request| match request {
            Request::Mission(mission) => Some(mission),
            _ => None,
        });
        self.memory.durable.missions.values().chain(posted)
    }

    /// Posts a mission if there is room. No kind takes more than a third of that, so that there is a choice.
    fn offer(&mut self, kind: MissionKind, about: Entity, at: Place) -> bool {
        let most = self.settings.missions as usize;
        self.spend(self.memory.durable.missions.len() as u64);
        let same_side =
            self.others.iter().copied().flatten().filter(|it| it.side == Some(self.side));
        let others = same_side.flat_map(|other| other.memory.durable.missions.values());
        if self.memory.durable.began.is_none()
            || self.open_missions().count() >= most
            || self.open_missions().filter(|it| it.kind == kind).count() >= (most / 3).max(1)
            || self.open_missions().chain(others).any(|it| it.about == about)
            || !self.world.contains(about)
        {
            return false;
        }
        let job = NewJob::new(self.side_name(), at, Work::mission(kind.name(), Some(about)));
        let ticket = self.commands.send(Command::post_job(job.answer_within(LASTS).limit(LASTS)));
        let mission = Mission { kind, about, at, offered: self.now };
        self.memory.working.tickets.insert(ticket, Request::Mission(mission));
        true
    }

    fn offer_missions_about_groups(&mut self) {
        for (group, kind) in core::mem::take(&mut self.memory.working.mission_subjects) {
            let own =
                self.known.group(group).filter(|it| !it.cargo().is_empty()).map(|it| it.place());
            if let Some(at) = own.or_else(|| self.known.contact(group).map(|contact| contact.place))
            {
                self.offer(kind, group.into(), at);
            }
        }
    }

    fn mission_at(&self, site: SiteId, state: &SiteState) -> Option<MissionKind> {
        let is_target = !matches!(state.decision, Decision::Distant | Decision::NotHostile);
        match state.holder {
            _ if state.is(Objective::Forbidden) || self.now < state.next_mission => None,
            Holder::Own if state.threat >= WORTH_HOLDING && !self.is_insurgent() => {
                Some(MissionKind::Hold)
            }
            Holder::Own | Holder::Other => None,
            _ if state.decision == Decision::Attacking => Some(MissionKind::Take),
            _ if is_target && !self.has_recent_look(site) => Some(MissionKind::Scout),
            _ => is_target.then_some(MissionKind::Take),
        }
    }

    pub(super) fn offer_missions(&mut self) {
        self.offer_missions_about_groups();
        if self.open_missions().count() >= self.settings.missions as usize {
            return;
        }
        let sites = self.memory.working.sites.iter();
        self.spend(sites.len() as u64);
        let wanted = sites.filter_map(|(site, state)| {
            let is_under_way = state.decision == Decision::Attacking || state.holder == Holder::Own;
            Some((!is_under_way, *site, self.mission_at(*site, state)?, state.place))
        });
        let mut wanted: Vec<_> = wanted.collect();
        wanted.sort_by_key(|(is_later, ..)| *is_later);
        for (_, site, kind, at) in wanted {
            if self.offer(kind, site.into(), at) {
                let next = self.now + BETWEEN_MISSIONS;
                self.change_site(site, |state| state.next_mission = next);
            }
        }
    }

    pub(super) fn on_mission_posted(&mut self, mission: Mission, job: JobId) {
        let Mission { kind, about, at, .. } = mission;
        self.memory.durable.missions.insert(job, mission);
        self.memory.durable.counts.missions += 1;
        self.commands.emit(MissionOffered {
            side: self.side,
            kind,
            about,
            at,
            job,
            commander: self.name.into(),
        });
    }

    pub(super) fn on_mission_ended(
        &mut self,
        job: JobId,
        outcome: JobOutcome,
        answerers: &[Entity],
    ) {
        let Some(Mission { kind, about, .. }) = self.memory.durable.missions.remove(&job) else {
            return;
        };
        let (side, answerers, commander) = (self.side, answerers.into(), self.name.into());
        self.commands.emit(MissionEnded { side, kind, about, outcome, answerers, job, commander });
    }

    pub(super) fn check_missions_if_due(&mut self) {
        if self.memory.durable.missions.is_empty()
            || self.now < self.memory.working.next_mission_check
        {
            return;
        }
        self.memory.working.next_mission_check = self.now + CHECK_EVERY;
        let missions: Vec<_> =
            self.memory.durable.missions.iter().map(|(job, it)| (*job, *it)).collect();
        self.spend(4 * missions.len() as u64);
        for (id, mission) in missions {
            // Only a restart can hide the end of a job.
            let Some(job) = self.world.job(id) else {
                self.on_mission_ended(id, JobOutcome::Cancelled, &[]);
                continue;
            };
            let outcome = match mission.about {
                Entity::Site(site) => self.outcome_at_site(site, &mission, &job.answerers),
                other => self.outcome_for_group(other, mission.kind),
            };
            if let Some(outcome) = outcome {
                self.commands.push(Command::end_job(id, outcome));
            }
        }
    }

    fn outcome_at_site(
        &mut self,
        id: SiteId,
        mission: &Mission,
        answerers: &[Entity],
    ) -> Option<JobOutcome> {
        let Some(site) = self.world.site(id) else {
            return Some(JobOutcome::Failed(JobReason::TargetGone));
        };
        let is_ours = site.owner().is_some_and(|owner| self.known.friends().contains(owner));
        let age = self.now - mission.offered;
        let is_quiet = self.site(id).is_none_or(|state| state.threat < WORTH_HOLDING / 4.0);
        let is_there = |answerer: &Entity| {
            let place = self.world.place_of(*answerer);
            place
                .is_some_and(|place| place.distance(site.place()) <= site.radius() + SCOUTING_RANGE)
        };
        let is_stale = self.site(id).is_some_and(|state| state.is(Objective::Forbidden));
        match mission.kind {
            MissionKind::Hold if !is_ours => Some(JobOutcome::Failed(JobReason::Lost)),
            MissionKind::Hold => {
                (age >= HOLD_FOR[usize::from(!is_quiet)]).then_some(JobOutcome::Completed)
            }
            MissionKind::Scout if answerers.iter().any(is_there) => {
                self.look_into(id, true);
                Some(JobOutcome::Completed)
            }
            // Nobody is robbed of a mission that they have accepted, just because a scout was quicker.
            MissionKind::Scout if is_ours || (answerers.is_empty() && self.has_recent_look(id)) => {
                Some(JobOutcome::Cancelled)
            }
            MissionKind::Take if is_ours => Some(JobOutcome::Completed),
            _ => (is_stale && answerers.is_empty()).then_some(JobOutcome::Cancelled),
        }
    }

    fn outcome_for_group(&self, about: Entity, kind: MissionKind) -> Option<JobOutcome> {
        let group = self.world.group_of(about).and_then(|id| self.world.group(id));
        let is_wrecked = group.is_none_or(|group| group.vehicles().next().is_none());
        let is_unladen = group.is_some_and(|group| group.cargo().is_empty());
        match kind {
            MissionKind::Escort if is_wrecked => Some(JobOutcome::Failed(JobReason::Lost)),
            MissionKind::Escort => is_unladen.then_some(JobOutcome::Cancelled),
            _ => is_wrecked.then_some(JobOutcome::Completed),
        }
    }
}
