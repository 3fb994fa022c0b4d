//! The behaviour: it tells the outbreak's rules what happens, and turns their requests into commands.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use alife_core::{GroupId, SiteId, Span, Ticket, WorldTime};
use alife_horde::outbreak::{
    CacheChange, Death, Goods, Outbreak, OutbreakEvent, OutbreakRequest, OutbreakSettings, Victim,
};
use alife_horde::{Answer, Error, Now, Player};
use alife_world::behaviour::{
    Behaviour, BehaviourError, Commands, DeclaredSettings, Loading, RuntimeEvent, SettingError,
    Settings, Setup, View,
};
use alife_world::{Entity, Event, NewMember, Outcome, World};

use super::caches::{self, NewCaches};
use super::content;
use super::hunting::Chases;
use super::news::OutbreakNews;
use super::packs::Packs;
use super::record::{InfectionRecord, InfectionResume};
use super::retries::Retries;
use super::rising::Rising;
use super::towns::{Residents, TownSurroundings};
use crate::content::ZOMBIE;
use crate::players::list_online_players;
use crate::section;

/// How often sites are looked at for towns that came or went, and for goods taken from caches.
const SITE_INTERVAL: Span = Span::from_secs(5);
/// The length of a tick until [`Behaviour::prepare`] gives the real one.
const USUAL_TICK: Span = Span::from_millis(25);

/// A zombie outbreak, as a behaviour named `outbreak`. It emits [`OutbreakNews`].
#[derive(Debug, Clone)]
pub struct Infection {
    /// The rules have a copy of these from the last time that they were valid.
    settings: OutbreakSettings,
    outbreak: Outbreak,
    tick: Span,
    packs: Packs,
    chases: Chases,
    residents: Residents,
    rising: Rising,
    new_caches: NewCaches,
    /// Kept between ticks only for its memory.
    players: Vec<Player>,
}

impl Infection {
    /// Its name in saves and settings.
    pub const NAME: &str = "outbreak";

    /// Checks some settings and the goods that fill supply caches, and gives the behaviour.
    pub fn new(settings: OutbreakSettings, goods: Vec<Goods>) -> Result<Self, Error> {
        // The world's seed comes later, with `prepare`.
        Ok(Self::of(Outbreak::new(settings, goods, 0)?, USUAL_TICK))
    }

    fn of(outbreak: Outbreak, tick: Span) -> Self {
        Self {
            settings: outbreak.settings().clone(),
            outbreak,
            tick,
            packs: Packs::new(tick),
            chases: Chases::default(),
            residents: Residents::default(),
            rising: Rising::default(),
            new_caches: NewCaches::default(),
            players: Vec::new(),
        }
    }

    /// The risen, the towns, the caches and the settings. Towns go by the numbers of their sites' ids.
    pub fn outbreak(&self) -> &Outbreak {
        &self.outbreak
    }

    fn new_outbreak(&self, seed: u64) -> Result<Outbreak, Error> {
        Outbreak::new(self.settings.clone(), self.outbreak.goods().to_vec(), seed)
    }

    /// Replaces all state with these rules' own, and finds the zombies in a world.
    fn reset(&mut self, outbreak: Outbreak, world: &World) {
        *self = Self::of(outbreak, self.tick);
        world.groups().for_each(|group| self.packs.review(world, &self.settings, group.id()));
    }

    /// The faction of a group of zombies, which may have just been added or lost.
    fn zombie_faction(&self, world: &World, id: GroupId) -> Option<String> {
        let present = world.group(id).map(|group| &group.faction().name);
        let known = self.packs.faction(id).and_then(|at| self.settings.factions.get(at));
        known.or(present.filter(|name| self.settings.is_zombie(name))).cloned()
    }

    fn report_death(
        &mut self,
        world: &World,
        time: WorldTime,
        death: Death<'_>,
        by: Option<GroupId>,
    ) {
        let killer = by.and_then(|group| self.zombie_faction(world, group));
        let death = killer.as_deref().map_or(death, |faction| death.killed_by(faction));
        // Only a place that is not a number is refused, and the world has none.
        _ = self.outbreak.handle_death(time, death);
    }

    fn on_runtime_event(&mut self, world: &World, time: WorldTime, event: &RuntimeEvent) {
        if let RuntimeEvent::PlayerDied { player, at: Some(at), aboard, by_group, .. } = *event {
            let mut death = Death::new(Victim::Player(player.get()), "", ZOMBIE, at);
            death.in_vehicle = aboard.is_some();
            self.report_death(world, time, death, by_group);
        }
    }

    fn on_event(&mut self, world: &World, time: WorldTime, event: &Event) {
        match *event {
            Event::GroupAdded { group, .. } => {
                self.packs.review(world, &self.settings, group);
                self.residents.settle_in(world, &self.outbreak, &self.packs, group);
            }
            Event::Changed { entity: Entity::Group(group), .. } => {
                self.packs.review(world, &self.settings, group);
            }
            Event::GroupGone { group, .. } => {
                self.packs.forget(group);
                self.residents.forget(group);
                self.chases.forget(group);
                self.chases.retries.forget(group);
            }
            Event::OrderEnded { group, order, outcome: Outcome::Failed(_), .. } => {
                self.chases.on_failure(world, group, order);
            }
            // A way that was barred may now be open.
            Event::ZonesChanged { .. } => self.chases.retries = Retries::default(),
            Event::Killed { group, member, class, at, aboard, by_group, .. } => {
                let faction = self.zombie_faction(world, group).unwrap_or_default();
                let class = world.classes().get(class).map_or(ZOMBIE, |class| &class.name);
                let mut death = Death::new(Victim::Member(member.get()), &faction, class, at);
                death.in_vehicle = aboard.is_some();
                self.report_death(world, time, death, by_group);
            }
            Event::MemberRemoved { member, .. } => {
                self.outbreak.handle_gone(member.get());
            }
            // `wakes_for` lists the same events.
            _ => {}
        }
    }

    /// Runs one tick of world time.
    fn advance(&mut self, view: &View<'_>, commands: &mut Commands) {
        let world = view.world;
        let tick_began = world.now().as_micros().saturating_sub(self.tick.as_micros());
        if tick_began.is_multiple_of(SITE_INTERVAL.as_micros()) {
            self.residents.review_towns(world, &mut self.outbreak, &self.packs);
            caches::report_contents(world, &mut self.outbreak);
        }
        list_online_players(view, &mut self.players);
        let tick = tick_began / self.tick.as_micros();
        self.chases.hunt(view, commands, &self.settings, &mut self.packs, &self.players, tick);
        let mut surroundings = TownSurroundings {
            view,
            packs: &self.packs,
            residents: &self.residents,
            siege_distance: self.settings.towns.siege_distance,
        };
        let now = Now { world: world.now(), host: view.host_time };
        self.outbreak.advance(now, &self.players, &mut surroundings);
    }

    fn carry_out(&mut self, world: &World, commands: &mut Commands, request: OutbreakRequest) {
        match request {
            OutbreakRequest::Raise { ticket, place, faction, class, .. } => {
                let member = NewMember::new(class).post(place);
                self.rising.raise(world, commands, ticket, member, place, faction);
            }
            // After a restart the site is there already, with what was left in it.
            OutbreakRequest::PlaceCache { ticket, cache, .. } if caches::exists(world, cache) => {
                answer(&mut self.outbreak, ticket, Answer::Done);
            }
            OutbreakRequest::PlaceCache { ticket, cache, place, items, .. } => {
                let radius = self.settings.caches.find_distance;
                let command = commands.send(caches::add_site(world, cache, place, radius));
                self.new_caches.expect(command, ticket, items);
            }
            OutbreakRequest::RemoveCache { ticket, cache, .. } => {
                caches::remove(world, commands, cache);
                answer(&mut self.outbreak, ticket, Answer::Done);
            }
            OutbreakRequest::MarkCache { cache, marker, .. } => {
                caches::announce(world, commands, cache, CacheChange::Marked(marker));
            }
            // Each rising is answered in its own tick, so none comes too late and has to be removed.
            _ => {}
        }
    }
}

/// Answers one of the outbreak's requests.
fn answer(outbreak: &mut Outbreak, ticket: Ticket, answer: Answer) {
    // A request whose answer is refused goes on waiting, and then times out as a failure.
    _ = outbreak.answer(ticket, answer);
}

fn announce(world: &World, commands: &mut Commands, event: OutbreakEvent) {
    let (cache, change) = match event {
        OutbreakEvent::Rose { victim, member, .. } => {
            let news = OutbreakNews::rose(world, victim, member);
            return news.into_iter().for_each(|news| commands.emit(news));
        }
        OutbreakEvent::TownFell { town, cause, .. } => {
            let news = SiteId::new(town).map(|site| OutbreakNews::TownFell { site, cause });
            return news.into_iter().for_each(|news| commands.emit(news));
        }
        OutbreakEvent::CacheHidden { cache, .. } => (cache, CacheChange::Hidden),
        OutbreakEvent::CacheFound { cache, .. } => (cache, CacheChange::Found),
        OutbreakEvent::CacheEmptied { cache, .. } => (cache, CacheChange::Emptied),
        // A cache's end is announced with the removal of its site, and the rest are failures of a
        // host that answers late, which this is not.
        _ => return,
    };
    caches::announce(world, commands, cache, change);
}

impl Behaviour for Infection {
    fn name(&self) -> &str {
        Self::NAME
    }

    /// Zombies hunt whatever the host has told them to do.
    fn gives_way(&self) -> bool {
        false
    }

    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        *self = Self::of(self.new_outbreak(setup.seed)?, setup.tick);
        content::add_to(setup, &self.settings)?;
        let goods = postcard::to_allocvec(self.outbreak.goods());
        setup.fingerprint.extend(goods.map_err(|cause| format!("{cause}"))?);
        Ok(())
    }

    fn acts_at_once(&self) -> bool {
        true
    }

    fn wakes_for(&self, event: &Event) -> bool {
        matches!(
            event,
            Event::GroupAdded { .. }
                | Event::Changed { entity: Entity::Group(_), .. }
                | Event::GroupGone { .. }
                | Event::OrderEnded { outcome: Outcome::Failed(_), .. }
                | Event::ZonesChanged { .. }
                | Event::Killed { .. }
                | Event::MemberRemoved { .. }
        )
    }

    fn wakes_for_runtime(&self, event: &RuntimeEvent) -> bool {
        matches!(event, RuntimeEvent::PlayerDied { .. })
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        let world = view.world;
        for reply in view.replies {
            self.chases.on_reply(reply);
            let outbreak = &mut self.outbreak;
            self.rising.on_reply(world, commands, reply, |ticket, it| answer(outbreak, ticket, it));
            if let Some((ticket, it)) = self.new_caches.on_reply(commands, reply) {
                answer(outbreak, ticket, it);
            }
        }
        for (time, event) in view.runtime_events {
            self.on_runtime_event(world, *time, event);
        }
        for (time, event) in view.events {
            self.on_event(world, *time, event);
        }
        if !view.is_follow_up {
            self.advance(view, commands);
        }
        while let Some(request) = self.outbreak.poll_request() {
            self.carry_out(world, commands, request);
        }
        while let Some(event) = self.outbreak.poll_event() {
            announce(world, commands, event);
        }
    }

    fn save(&self) -> Option<(u32, Vec<u8>)> {
        let record = InfectionRecord {
            outbreak: self.outbreak.durable_record(),
            homes: self.residents.homes().collect(),
            chases: self.chases.in_hand().collect(),
        };
        let outbreak = self.outbreak.resume_record();
        let (packs, retries) = (self.packs.record(), self.chases.retries.clone());
        section::write(&record, &InfectionResume { outbreak, packs, retries })
    }

    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        let world = loading.world;
        let Some(section) = section else {
            self.reset(self.new_outbreak(loading.seed)?, world);
            return Ok(());
        };
        let (mut record, resume): (InfectionRecord, _) = section::read(loading, section)?;
        let (settings, goods) = (self.settings.clone(), self.outbreak.goods().to_vec());
        let mut chases_failed = Retries::default();
        if let Some(InfectionResume { outbreak, packs, retries }) = resume {
            chases_failed = retries;
            self.reset(Outbreak::resume(settings, goods, record.outbreak, outbreak)?, world);
            self.packs.resume(packs);
        } else {
            record.follow_restart(loading);
            let now = Now { world: world.now(), host: loading.host_time };
            self.reset(Outbreak::restart(settings, goods, record.outbreak, now)?, world);
            for member in section::missing_members(world, self.outbreak.risen()) {
                self.outbreak.handle_gone(member);
            }
        }
        record.homes.into_iter().for_each(|(group, town)| self.residents.add(group, town));
        self.chases = record.chases.into_iter().collect();
        self.chases.retries = chases_failed;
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
        // What is left to refuse is caches that the goods cannot fill.
        let taken = self.outbreak.set_settings(self.settings.clone());
        taken.map_err(|error| SettingError::invalid("caches", error.to_string()))
    }
}
