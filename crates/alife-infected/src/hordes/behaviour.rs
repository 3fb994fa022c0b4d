//! The behaviour: it tells the director what happens, and turns its requests into commands.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{GroupId, HostTime, MemberId, Outfit, Place, WorldTime};
use alife_horde::{
    Answer, Area, Catalogue, Director, Error, Horde, HordeId, HordeRequest, HordeSettings, Now,
    Phase, Player,
};
use alife_world::behaviour::{
    Action, Behaviour, BehaviourError, Body, Clock, Commands, DeclaredSettings, Loading, Message,
    RuntimeEvent, SettingError, Settings, Setup, View, Wake,
};
use alife_world::{Command, Controller, Event, Group, Outcome, Sink, StimulusKind, World};

use super::definition::{HORDE, HordesDefinition};
use super::formation::{Newcomer, answer, answer_to};
use super::groups::{claim, groups_of, head_for, release};
use super::messages::{HordeMessage, HordeNews};
use super::record::{HordesRecord, Progress};
use super::survey::survey;
use crate::content::{no_guards, unpaced_pool};
use crate::players::list_online_players;
use crate::section;

const SECOND: u64 = 1_000_000;

/// Timed hordes near players, as a behaviour named `hordes`. It takes [`HordeMessage`]s and emits
/// [`HordeNews`].
#[derive(Debug, Clone)]
pub struct Hordes {
    definition: HordesDefinition,
    /// The director has a copy of these from the last time that they were valid.
    settings: HordeSettings,
    director: Director,
    progress: Progress,
    /// Kept between ticks only for its memory.
    players: Vec<Player>,
}

impl Hordes {
    /// Its name in saves, settings and messages.
    pub const NAME: &str = "hordes";

    /// Checks a definition and some settings, and gives the behaviour.
    pub fn new(definition: HordesDefinition, settings: HordeSettings) -> Result<Self, Error> {
        let catalogue = Catalogue::new(definition.locations.clone(), definition.loadouts.clone())?;
        // The world's seed comes later, with `prepare`.
        let director = Director::new(settings.clone(), catalogue, 0, WorldTime::ZERO)?;
        Ok(Self {
            definition,
            settings,
            director,
            progress: Progress::default(),
            players: Vec::new(),
        })
    }

    /// The hordes, their shelters and their settings. Members and players go by the numbers of
    /// their ids.
    pub fn director(&self) -> &Director {
        &self.director
    }

    fn new_director(&self, seed: u64, start: WorldTime) -> Result<Director, Error> {
        Director::new(self.settings.clone(), self.director.catalogue().clone(), seed, start)
    }

    fn has_hordes(&self) -> bool {
        !self.director.hordes().is_empty()
    }

    /// Has the spawner hold the cap and the distances up to the moment of each spawn.
    fn configure_spawner(&self, commands: &mut Commands) {
        let mut pool = unpaced_pool(HORDE);
        pool.max_members = Some(self.settings.max_population);
        commands.push_action(Action::DefinePool(pool));
        let mut guards = no_guards();
        guards.min_distance = self.settings.min_player_distance;
        guards.sight_range = self.settings.sight_distance;
        guards.check_spot = true;
        commands.push_action(Action::DefineSource { name: HORDE.into(), guards });
    }

    fn on_runtime_event(&mut self, world: &World, commands: &mut Commands, event: &RuntimeEvent) {
        let Progress { newcomers, incarnations, .. } = &mut self.progress;
        if let RuntimeEvent::Spawned { body: Body::Member(member), at, incarnation, .. } = *event {
            newcomers.admit(&mut self.director, member);
            if self.director.handle_moved(member.get(), at) == Ok(true) {
                incarnations.insert(member, incarnation);
            }
        } else if let RuntimeEvent::Despawned { body: Body::Member(member), .. } = *event {
            incarnations.remove(&member);
        } else if let RuntimeEvent::SpawnFailed { body: Body::Member(member), hindrance, .. } =
            *event
        {
            newcomers.withdraw(world, commands, &mut self.director, member, answer_to(hindrance));
        }
    }

    fn on_event(&mut self, view: &View<'_>, commands: &mut Commands, event: &Event) {
        let Progress { newcomers, incarnations, failed_walks, .. } = &mut self.progress;
        if let Event::Killed { member, .. } = *event {
            newcomers.admit(&mut self.director, member);
            // One who fell off screen leaves nothing to clear away.
            if incarnations.contains_key(&member) {
                self.director.handle_death(member.get());
            } else {
                self.director.handle_gone(member.get());
            }
        } else if let Event::MemberRemoved { member, .. } = *event {
            newcomers.withdraw(view.world, commands, &mut self.director, member, Answer::Failed);
            self.director.handle_gone(member.get());
        } else if let Event::OrderEnded { group, outcome: Outcome::Failed(_), .. } = *event {
            // The host may have moved some of a horde into any group, and that is sent off too.
            let mut members = view.world.group(group).into_iter().flat_map(Group::members);
            if members.any(|it| self.director.horde_of(it.id().get()).is_some()) {
                failed_walks.note_failure(group, view.world.now());
            }
        } else if failed_walks.is_ended_by(event) {
            failed_walks.end_for(event);
        } else if let Some(noise) = noise_of(event) {
            self.hear(view, noise);
        }
    }

    fn hear(&mut self, view: &View<'_>, noise: Area) {
        if !self.director.hordes().iter().any(Horde::is_virtual) {
            return;
        }
        // The world has checked the noise's place and range, so the director cannot refuse them.
        _ = self.director.handle_noise(noise);
        view.senses.exits(noise.centre, noise.radius, &mut |exit, so_far| {
            let beyond = Area::new(exit, noise.radius - so_far);
            _ = self.director.handle_noise_from(noise.centre, beyond);
        });
    }

    /// Runs one of the director's ticks.
    fn advance(&mut self, view: &View<'_>, commands: &mut Commands) {
        let is_review = view.host_time >= self.progress.next_review;
        self.progress.newcomers.give_up_on_overdue(view, commands, &mut self.director);
        self.report_places(view.world, is_review);
        if let Some(rate) = view.senses.frame_rate() {
            // The runtime has checked the rate already.
            _ = self.director.handle_frame_rate(rate);
        }
        list_online_players(view, &mut self.players);
        self.director.advance(Now { world: view.world.now(), host: view.host_time }, &self.players);
        if is_review {
            let next_second = (view.host_time.as_micros() / SECOND + 1).saturating_mul(SECOND);
            self.progress.next_review = HostTime::from_micros(next_second);
            for horde in self.director.hordes().iter().filter(|horde| !horde.is_virtual()) {
                groups_of(view.world, horde).into_iter().for_each(|group| claim(commands, group));
            }
        }
    }

    /// A forming horde spaces its members out, so it needs their places at every tick.
    fn report_places(&mut self, world: &World, of_all: bool) {
        let place_of = |id| world.place_of(MemberId::new(id)?);
        // The hordes are the director's own and the places are the world's, so neither is refused.
        for position in 0..self.director.hordes().len() {
            let horde = &self.director.hordes()[position];
            let id = horde.id();
            if horde.is_virtual() {
                let first = horde.members().next().filter(|_| of_all);
                if let Some(place) = first.and_then(|member| place_of(member.id)) {
                    _ = self.director.handle_horde_moved(id, place);
                }
            } else if of_all || horde.phase() == Phase::Forming {
                _ = self.director.handle_members_moved(id, place_of);
            }
        }
    }

    fn groups(&self, world: &World, horde: HordeId) -> impl Iterator<Item = GroupId> + use<> {
        self.director.horde(horde).map(|horde| groups_of(world, horde)).into_iter().flatten()
    }

    fn carry_out(&mut self, view: &View<'_>, commands: &mut Commands, request: HordeRequest) {
        let (world, faction) = (view.world, &self.definition.faction);
        match request {
            HordeRequest::Survey { ticket, horde, spots, .. } => {
                let home = self.director.horde(horde).map(Horde::area);
                answer(&mut self.director, ticket, survey(view, faction, home, &spots));
            }
            HordeRequest::Create { ticket, horde, place, outfit, .. } => {
                let deadline = view.host_time + self.settings.timeout;
                let newcomer = Newcomer { ticket, horde, outfit, deadline };
                let group = self.progress.newcomers.group_of(world, &self.director, horde);
                self.progress.newcomers.order(commands, group, faction, place, newcomer);
            }
            HordeRequest::Remove(removal) => {
                for member in removal.members.into_iter().filter_map(MemberId::new) {
                    self.remove(world, commands, member);
                }
                answer(&mut self.director, removal.ticket, Answer::Done);
            }
            HordeRequest::GoVirtual { ticket, horde, .. } => {
                self.groups(world, horde).for_each(|group| release(commands, group));
                answer(&mut self.director, ticket, Answer::Done);
            }
            HordeRequest::GoReal { ticket, horde, .. } => {
                self.groups(world, horde).for_each(|group| claim(commands, group));
                answer(&mut self.director, ticket, Answer::Done);
            }
            HordeRequest::HeadFor { horde, place, .. } => {
                let by = Controller::stock(Self::NAME);
                let may_try = |id: &GroupId| self.progress.failed_walks.may_try(*id, world.now());
                for id in self.groups(world, horde).filter(may_try) {
                    head_for(view, commands, &by, id, place);
                }
            }
            // A kind of request from a later director times out.
            _ => {}
        }
    }

    /// Removes a living member, or clears its corpse away.
    fn remove(&mut self, world: &World, commands: &mut Commands, member: MemberId) {
        let incarnation = self.progress.incarnations.remove(&member);
        if world.contains(member) {
            commands.push(Command::remove_member(member, Sink::Expired));
        } else if let Some(incarnation) = incarnation {
            commands.push_action(Action::RemoveCorpse { body: member.into(), incarnation });
        }
    }
}

/// Where a sound that draws hordes can be heard, if the event is one.
fn noise_of(event: &Event) -> Option<Area> {
    let Event::Stimulus(heard) = event else { return None };
    let is_loud = matches!(heard.kind, StimulusKind::Noise | StimulusKind::Gunfire);
    is_loud.then(|| Area::new(heard.at, heard.range))
}

impl Behaviour for Hordes {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        self.director = self.new_director(setup.seed, WorldTime::ZERO)?;
        self.definition.add_to(setup);
        let definition = postcard::to_allocvec(&self.definition);
        setup.fingerprint.extend(definition.map_err(|cause| format!("{cause}"))?);
        Ok(())
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        let mut locations = self.director.catalogue().locations().iter();
        match locations.find(|it| it.enabled && world.check_place(it.area().centre).is_err()) {
            Some(off_map) => {
                let what = format!("horde location `{}`", off_map.name);
                Err(alife_world::Error::invalid(what, "is not on its map").into())
            }
            None => Ok(()),
        }
    }

    fn acts_at_once(&self) -> bool {
        true
    }

    /// Hordes form at the host's pace. With none about, it only follows the frame rate.
    fn wake(&self) -> Wake {
        let host = if self.has_hordes() { HostTime::ZERO } else { self.progress.next_review };
        Wake::at_host(host).or(self.director.next_attempt().map_or(Wake::NEVER, Wake::at))
    }

    fn wakes_for(&self, event: &Event) -> bool {
        let is_loss = matches!(event, Event::Killed { .. } | Event::MemberRemoved { .. });
        let is_failure = matches!(event, Event::OrderEnded { outcome: Outcome::Failed(_), .. });
        self.has_hordes() && (is_loss || is_failure || noise_of(event).is_some())
            || self.progress.failed_walks.is_ended_by(event)
    }

    fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        use RuntimeEvent::{Despawned, SpawnFailed, Spawned};
        self.has_hordes() && matches!(event, Spawned { .. } | Despawned { .. } | SpawnFailed { .. })
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        if !core::mem::replace(&mut self.progress.is_spawner_configured, true) {
            self.configure_spawner(commands);
        }
        for member in self.progress.left_over.drain(..) {
            commands.push(Command::remove_member(member, Sink::Retired));
        }
        for reply in view.replies {
            self.progress.newcomers.on_reply(view, commands, &mut self.director, reply);
        }
        for (_, event) in view.runtime_events {
            self.on_runtime_event(view.world, commands, event);
        }
        for (_, event) in view.events {
            self.on_event(view, commands, event);
        }
        let is_attempt_due = self.director.next_attempt().is_some_and(|at| at <= view.world.now());
        let is_review_due = view.host_time >= self.progress.next_review;
        let advances = !view.is_follow_up && (view.clock == Clock::Host || is_attempt_due);
        if advances {
            self.advance(view, commands);
        }
        while let Some(request) = self.director.poll_request() {
            self.carry_out(view, commands, request);
        }
        while let Some(event) = self.director.poll_event() {
            commands.emit(HordeNews(event));
        }
        if advances && is_review_due {
            let is_counted = |member: &MemberId| self.director.horde_of(member.get()).is_some();
            self.progress.incarnations.retain(|member, _| is_counted(member));
        }
    }

    fn receive(
        &mut self,
        _: &World,
        _: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        let director = &mut self.director;
        match message.read()? {
            HordeMessage::SetShelter { key, shelter: Some(shelter) } => {
                director.set_shelter(key.into(), shelter)?;
            }
            HordeMessage::SetShelter { key, shelter: None } => {
                director.remove_shelter(key.into());
            }
            HordeMessage::SetEventArea { key, area: Some(area) } => {
                director.set_event_area(key.into(), area)?;
            }
            HordeMessage::SetEventArea { key, area: None } => {
                director.remove_event_area(key.into());
            }
            HordeMessage::Dismiss(horde) => director.dismiss(horde)?,
        }
        Ok(())
    }

    fn allows_spawn(&self, group: Group<'_>, at: Place) -> bool {
        let is_horde = || self.director.horde_of(group.leader().id().get()).is_some();
        !(self.has_hordes() && self.director.is_in_safe_zone(at) && is_horde())
    }

    fn outfit(&self, member: MemberId) -> Option<&Outfit> {
        let counted = || Some(&self.director.horde_of(member.get())?.member(member.get())?.outfit);
        self.progress.newcomers.outfit(member).or_else(counted)
    }

    fn explain(&self, world: &World, group: GroupId) -> Option<String> {
        let horde = self.director.horde_of(world.group(group)?.leader().id().get())?;
        Some(format!("being the horde of {}", horde.location()))
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        let Progress { newcomers, left_over, .. } = &self.progress;
        let uncounted = newcomers.members().chain(left_over.iter().copied()).collect();
        let record = HordesRecord { director: self.director.durable_record(), uncounted };
        section::write(&record, &(self.director.resume_record(), &self.progress))
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        let world = loading.world;
        let Some(section) = section else {
            self.director = self.new_director(loading.seed, world.now())?;
            self.progress = Progress::default();
            return Ok(());
        };
        let (HordesRecord { director: durable, mut uncounted }, resume) =
            section::read(loading, section)?;
        let (settings, catalogue) = (self.settings.clone(), self.director.catalogue().clone());
        if let Some((resume, progress)) = resume {
            self.director = Director::resume(settings, catalogue, durable, resume)?;
            self.progress = progress;
            return Ok(());
        }
        let now = Now { world: world.now(), host: loading.host_time };
        self.director = Director::restart(settings, catalogue, durable, now)?;
        let members = self.director.hordes().iter().flat_map(Horde::members);
        for member in section::missing_members(world, members.map(|member| member.id)) {
            self.director.handle_gone(member);
        }
        uncounted.retain(|member| world.contains(*member));
        self.progress = Progress { left_over: uncounted, ..Progress::default() };
        Ok(())
    }

    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        Some(&self.settings)
    }

    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        Some(&mut self.settings)
    }

    fn apply_settings(&mut self) -> Result<(), SettingError> {
        self.settings.validate()?;
        if self.settings != *self.director.settings() {
            // The director refuses only settings that are not valid.
            _ = self.director.set_settings(self.settings.clone());
            self.progress.is_spawner_configured = false;
        }
        Ok(())
    }
}
