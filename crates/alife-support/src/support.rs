//! The behaviour: following events, answering calls, and finding work for the idle.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, DeclaredSettings, Loading, RuntimeEvent, View, Wake,
};
use alife_world::{
    Command, Entity, Event, Force, Group, GroupId, Job, JobId, JobKind, JobOutcome, JobReason,
    JobStage, Order, Outcome, SideId, World, WorldTime,
};

use crate::missions::{self, KINDS, fire_order, is_own, job_of};
use crate::on_call::OnCall;
use crate::targets::{self, Targeted};
use crate::{SupportSettings, answers};

const SECTION_VERSION: u32 = 1;
/// A review costs about this much of the budget, apart from its searches.
const REVIEW_WORK: u64 = 30;
/// A group that has become free looks at so many of the calls that wait.
const MOST_CALLS_TRIED: usize = 64;

/// Has the guns and aircraft with the role `support` answer calls for fire. The crate's front page
/// has an example.
#[derive(Debug, Clone, Default)]
pub struct Support {
    settings: SupportSettings,
    on_call: OnCall,
    /// The calls that have had no answer yet, the most urgent first.
    unanswered: BTreeSet<(Reverse<u8>, JobId)>,
    targeted: Targeted,
}

/// What one tick has decided so far. The world shows it only after the tick.
#[derive(Default)]
struct Decided {
    groups: BTreeSet<GroupId>,
    jobs: BTreeSet<JobId>,
    targets: BTreeSet<(SideId, Entity)>,
}

impl Support {
    /// Its name in settings and saves.
    pub const NAME: &str = missions::NAME;
    /// The role of the groups that it may use.
    pub const ROLE: &str = "support";

    /// The behaviour with these settings.
    pub fn new(settings: SupportSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    fn note_call(&mut self, job: &Job) {
        self.targeted.add(job);
        if job.stage == JobStage::Open {
            self.unanswered.insert((Reverse(job.priority), job.id));
        }
    }

    fn note_role(&mut self, world: &World, id: GroupId, commands: &mut Commands) {
        let Some(group) = world.group(id) else { return self.on_call.remove(id) };
        let is_on_call = group.role() == Some(Self::ROLE);
        if let Some(job) = job_of(world, group).filter(|it| !is_on_call || it.side != group.side())
        {
            commands.push(Command::end_job(job.id, JobOutcome::Failed(JobReason::Interrupted)));
            missions::cease_fire(world, group, commands);
        }
        if is_on_call { self.on_call.add(id, world.now()) } else { self.on_call.remove(id) }
    }

    fn read_events(&mut self, view: &View<'_>, commands: &mut Commands, decided: &mut Decided) {
        let world = view.world;
        let (mut shots, mut outcomes) = (Vec::new(), BTreeMap::new());
        for (time, event) in view.events {
            if !self.wakes_for(event) {
                continue;
            }
            match *event {
                Event::GroupAdded { group, .. }
                | Event::GroupGone { group, .. }
                | Event::Changed { entity: Entity::Group(group), .. } => {
                    self.note_role(world, group, commands);
                }
                Event::JobPosted { job, .. } => {
                    world.job(job).into_iter().for_each(|job| self.note_call(job))
                }
                Event::JobEnded { job, ref answerers, .. } => {
                    self.targeted.remove(job);
                    self.release(world, answerers, commands);
                }
                Event::Fired { group, .. } => shots.push((group, *time)),
                Event::OrderEnded { group, outcome, .. } => _ = outcomes.insert(group, outcome),
                _ => {}
            }
        }
        report_shots(world, shots, commands);
        for (id, outcome) in outcomes {
            let Some(group) = world.group(id) else { continue };
            match job_of(world, group) {
                Some(job) if fire_order(group).is_none() => {
                    commands.push(Command::end_job(job.id, missions::outcome_for(outcome)));
                    decided.groups.insert(id);
                }
                Some(_) => {}
                None => {
                    self.on_call.note_outcome(
                        id,
                        matches!(outcome, Outcome::Failed(_)),
                        world.now(),
                    );
                    self.on_call.review_at(id, world.now());
                }
            }
        }
    }

    /// Calls off those who answered a job that has ended, unless they have another by now.
    fn release(&self, world: &World, answerers: &[Entity], commands: &mut Commands) {
        for group in answerers.iter().filter_map(|it| world.group(world.group_of(*it)?)) {
            if self.on_call.contains(group.id()) && job_of(world, group).is_none() {
                missions::cease_fire(world, group, commands);
            }
        }
    }

    /// Gives a call to the group that would hit soonest, or says why there is none.
    fn answer(&self, view: &View<'_>, job: &Job, commands: &mut Commands, decided: &mut Decided) {
        let at = match answers::aim_of(view, &self.settings, job) {
            Ok(at) => at,
            Err(reason) => return commands.push(Command::decline_job(job.id, reason)),
        };
        let (mut best, mut reason, mut can_rearm) = (None, JobReason::NoneSuitable, false);
        // The behaviour's own call is for the group that chose the target.
        let candidates: Vec<GroupId> = match job.asked_by {
            Some(Entity::Group(asker)) if is_own(job) => [asker].into(),
            _ if is_own(job) => Vec::new(),
            _ => self.on_call.groups().collect(),
        };
        view.senses.spend(candidates.len() as u64);
        let groups = candidates.into_iter().filter_map(|id| view.world.group(id));
        for group in groups.filter(|group| group.side() == job.side) {
            match answers::offer(view, group, job, at) {
                Ok(_) if decided.groups.contains(&group.id()) => reason = JobReason::Busy,
                Ok(time) if best.is_none_or(|(soonest, _)| time < soonest) => {
                    best = Some((time, group))
                }
                Ok(_) => {}
                Err(why) => {
                    can_rearm = can_rearm
                        || (why == JobReason::NoAmmunition && group.nearest_base().is_some());
                    reason = answers::more_hopeful(reason, why);
                }
            }
        }
        if let Some((time, group)) = best {
            answers::accept(view, group, job, time, commands);
            decided.groups.insert(group.id());
            decided.jobs.insert(job.id);
        } else if !is_own(job) && (reason == JobReason::Busy || can_rearm) {
            commands.push(Command::defer_job(job.id, reason));
        } else {
            // A call that has lost its answerer says so, when there is nobody else at all.
            let is_lost = job.reason == Some(JobReason::Lost) && reason == JobReason::NoneSuitable;
            commands
                .push(Command::decline_job(job.id, if is_lost { JobReason::Lost } else { reason }));
        }
    }

    /// Checks on a group's mission, or finds it something to do.
    fn review(
        &self,
        view: &View<'_>,
        group: Group<'_>,
        commands: &mut Commands,
        decided: &mut Decided,
    ) {
        let (world, side) = (view.world, group.side());
        if self.settings.fire_at_will && !world.keeps_contacts(side) {
            commands.push(Command::keep_contacts(world.side_name(side), true));
        }
        if let Some(job) = job_of(world, group) {
            let failure = match fire_order(group) {
                // Its order ended unseen, before a restart.
                None => Some(JobReason::Interrupted),
                Some(_) => answers::aim_of(view, &self.settings, job)
                    .err()
                    .filter(|it| *it == JobReason::FriendsNear),
            };
            if let Some(reason) = failure {
                return commands.push(Command::end_job(job.id, JobOutcome::Failed(reason)));
            }
        }
        if self.take_waiting_call(view, group, commands, decided) {
            return;
        }
        let is_idle = group.orders().next().is_none() && !group.is_engaged();
        if !is_idle || world.may_task(&missions::controller(), group.id()).is_err() {
            return;
        }
        if is_short_of_shots(group)
            && self.on_call.may_rearm(group.id(), world.now())
            && let Some(base) = group.nearest_base()
        {
            return commands.push(Command::order(group.id(), Order::rearm(base.id())));
        }
        if self.settings.fire_at_will && group.shots_left() > 0 && group.truce().is_none() {
            let is_open = |target| {
                !self.targeted.contains(side, target) && !decided.targets.contains(&(side, target))
            };
            if let Some((target, call)) = targets::choose(view, &self.settings, group, is_open) {
                decided.targets.insert((side, target));
                commands.push(Command::post_job(call));
            }
        }
    }

    /// Has a group answer the most urgent of the deferred calls that it can, and says whether it did.
    fn take_waiting_call(
        &self,
        view: &View<'_>,
        group: Group<'_>,
        commands: &mut Commands,
        decided: &mut Decided,
    ) -> bool {
        let kind = if group.force() == Force::Air { JobKind::AirStrike } else { JobKind::Shelling };
        let is_ours = |job: &&Job| {
            view.senses.spend(1);
            job.side == group.side()
                && job.stage == JobStage::Deferred
                && !decided.jobs.contains(&job.id)
        };
        let found =
            view.world.waiting_jobs(kind).filter(is_ours).take(MOST_CALLS_TRIED).find_map(|job| {
                let at = answers::aim_of(view, &self.settings, job).ok()?;
                Some((job, answers::offer(view, group, job, at).ok()?))
            });
        if let Some((job, time)) = found {
            answers::accept(view, group, job, time, commands);
            decided.jobs.insert(job.id);
        }
        found.is_some()
    }
}

/// Aircraft rearm after each sortie, and guns when three quarters of their shells are gone.
fn is_short_of_shots(group: Group<'_>) -> bool {
    let (left, most) = (group.shots_left(), group.most_shots());
    if group.force() == Force::Air { left < most } else { left < most && left * 4 <= most }
}

/// Adds shots to what their jobs have done. Aircraft that let go together make one pass.
fn report_shots(world: &World, mut shots: Vec<(GroupId, WorldTime)>, commands: &mut Commands) {
    shots.sort_unstable();
    for of_group in shots.chunk_by(|one, other| one.0 == other.0) {
        let Some(job) = world.group(of_group[0].0).and_then(|group| job_of(world, group)) else {
            continue;
        };
        let is_strike = job.work.kind() == JobKind::AirStrike;
        let more =
            if is_strike { of_group.chunk_by(PartialEq::eq).count() } else { of_group.len() };
        commands.push(Command::report_job(job.id, job.done.saturating_add(more as u64)));
    }
}

impl Behaviour for Support {
    fn name(&self) -> &str {
        Self::NAME
    }

    /// With that, the world always shows what the behaviour has decided, and a caller hears at once.
    fn acts_at_once(&self) -> bool {
        true
    }

    fn wake(&self) -> Wake {
        // Any time that is past will do. At zero it would run even with its budget overspent.
        let calls = self.unanswered.first().map(|_| WorldTime::from_micros(1));
        calls.or(self.on_call.next_review()).map_or(Wake::NEVER, Wake::at)
    }

    fn wakes_for(&self, event: &Event) -> bool {
        match *event {
            Event::GroupAdded { .. } | Event::Changed { entity: Entity::Group(_), .. } => true,
            Event::JobPosted { kind, .. } | Event::JobEnded { kind, .. } => KINDS.contains(&kind),
            Event::GroupGone { group, .. }
            | Event::Fired { group, .. }
            | Event::OrderEnded { group, .. } => self.on_call.contains(group),
            _ => false,
        }
    }

    fn wakes_for_runtime(&self, _: &RuntimeEvent) -> bool {
        false
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        let mut decided = Decided::default();
        self.read_events(view, commands, &mut decided);
        while view.senses.work_left() > 0
            && let Some((_, id)) = self.unanswered.pop_first()
        {
            if let Some(job) = view.world.job(id).filter(|job| job.stage != JobStage::Accepted) {
                self.answer(view, job, commands, &mut decided);
            }
        }
        // A review waits for a tick of its own, so that a mission which fails at once cannot spin.
        while !view.is_follow_up
            && view.senses.work_left() > 0
            && let Some(id) = self.on_call.take_due(view.world.now())
        {
            view.senses.spend(REVIEW_WORK);
            if let Some(group) = view.world.group(id).filter(|_| !decided.groups.contains(&id)) {
                self.review(view, group, commands, &mut decided);
            }
        }
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        let bytes = postcard::to_allocvec(&(self.on_call.saved(), &self.unanswered)).ok()?;
        Some((SECTION_VERSION, bytes))
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        let (duties, unanswered) = match section {
            Some((SECTION_VERSION, bytes)) => {
                postcard::from_bytes(bytes).map_err(|_| "its section cannot be read")?
            }
            Some(_) => return Err("its section is from a later version".into()),
            None => Default::default(),
        };
        let (world, on_call) = (loading.world, OnCall::from_saved(duties));
        *self = Self { on_call, unanswered, ..Self::new(self.settings.clone()) };
        let calls = world.jobs().filter(|job| KINDS.contains(&job.work.kind()));
        if loading.resumed {
            calls.for_each(|job| self.targeted.add(job));
            return Ok(());
        }
        // Events passed unseen, so the world itself says who is on call and what is asked.
        calls.for_each(|job| self.note_call(job));
        let has_role = |group: &Group<'_>| group.role() == Some(Self::ROLE);
        for id in self.on_call.groups().collect::<Vec<_>>() {
            if world.group(id).filter(has_role).is_none() {
                self.on_call.remove(id);
            }
        }
        world.groups().filter(has_role).for_each(|group| self.on_call.add(group.id(), world.now()));
        Ok(())
    }

    fn counters(&self) -> Vec<(String, u64)> {
        let counts =
            [("on_call", self.on_call.groups().len()), ("unanswered", self.unanswered.len())];
        counts.map(|(name, count)| (name.into(), count as u64)).into()
    }

    fn explain(&self, world: &World, id: GroupId) -> Option<String> {
        let group = world.group(id).filter(|_| self.on_call.contains(id))?;
        let words = match job_of(world, group) {
            Some(job) if is_own(job) => "firing on a target of its own choosing",
            Some(_) => "answering a call for fire",
            None if group.most_shots() == 0 => "on call for fire support, with nothing to fire",
            None if group.shots_left() == 0 && group.nearest_base().is_none() => {
                "out of ammunition, with no base to rearm at"
            }
            None => "on call for fire support",
        };
        Some(words.into())
    }

    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        Some(&self.settings)
    }

    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        Some(&mut self.settings)
    }
}
