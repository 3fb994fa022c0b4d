//! The world's state, and the passing of time.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use alife_core::settings::Settings;

use crate::attachments::Attachments;
use crate::calendar::Calendar;
use crate::content::{Catalogue, Names};
use crate::goods::{GoodsLedger, Heir, LootTable};
use crate::orders::{GroundQuestion, Lease};
use crate::players::PlayerRow;
use crate::relations::Relations;
use crate::roster::{GroupKey, GroupRow, MemberRow, RecentDead, VehicleRow};
use crate::sites::SiteRow;
use crate::storage::{Table, Wheel};
use crate::travel::{Detour, Lookout, MapIndex};
use crate::{
    Census, Definition, Entity, Error, Event, GroupId, Ledger, MemberId, Place, Pose, SideId,
    SiteId, Span, VehicleId, WorldSettings, WorldTime, Zone,
};

const SECOND: u64 = 1_000_000;
/// How often orders begin when the world runs by itself.
const OWN_TICK: u64 = 25_000;
/// How far off its map a position may lie, so that an aircraft can turn round.
const MAP_MARGIN: f64 = 5000.0;

/// Everything that lives in a game's world, as data.
///
/// Read it through its getters and queries, change it through [`edit`](Self::edit), let time pass
/// with [`advance`](Self::advance), and take what happened from
/// [`drain_events`](Self::drain_events).
#[derive(Debug, Clone)]
pub struct World {
    pub(crate) now: WorldTime,
    pub(crate) settings: WorldSettings,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) calendar: Calendar,
    pub(crate) relations: Relations,
    pub(crate) ledger: Ledger,
    pub(crate) goods_ledger: GoodsLedger,
    pub(crate) last_order: u64,

    pub(crate) groups: Table<GroupRow>,
    pub(crate) members: Table<MemberRow>,
    pub(crate) vehicles: Table<VehicleRow>,
    pub(crate) players: Table<PlayerRow>,
    pub(crate) sites: Table<SiteRow>,
    pub(crate) zones: Table<Zone>,

    // What few have is kept apart from the rows.
    pub(crate) attachments: Attachments,
    pub(crate) loot: LootTable,
    pub(crate) roles: Names<String>,
    pub(crate) posts: BTreeMap<MemberId, Pose>,
    pub(crate) kits: BTreeMap<MemberId, String>,
    pub(crate) pylons: BTreeMap<VehicleId, Vec<String>>,
    pub(crate) leases: BTreeMap<GroupId, Lease>,
    pub(crate) truces: BTreeMap<GroupId, WorldTime>,
    pub(crate) recoveries: BTreeMap<MemberId, WorldTime>,
    pub(crate) detours: BTreeMap<GroupId, Detour>,
    /// Sites of the definition that were removed, so that a load does not bring them back.
    pub(crate) razed: BTreeSet<String>,

    // Work in hand.
    pub(crate) asks_for_routes: bool,
    pub(crate) starting: VecDeque<GroupId>,
    pub(crate) route_requests: VecDeque<(GroupId, bool)>,
    pub(crate) asks_about_ground: bool,
    pub(crate) ground_questions: VecDeque<(GroupId, GroundQuestion)>,
    pub(crate) recent_dead: RecentDead,
    pub(crate) events: Vec<(WorldTime, Event)>,

    // Derived from the above, and rebuilt by a load.
    pub(crate) maps: Vec<MapIndex>,
    pub(crate) wheel: Wheel,
    pub(crate) lookout: Lookout,
    pub(crate) timers: BTreeSet<(WorldTime, Timer)>,
    /// Which groups have an order that names which entity.
    pub(crate) wanted: BTreeSet<(Entity, GroupId)>,
    pub(crate) site_names: BTreeMap<String, SiteId>,
    pub(crate) widest_site: f64,
    pub(crate) aircraft: BTreeSet<VehicleId>,
    pub(crate) anti_air: BTreeSet<VehicleId>,
    pub(crate) census: [Census; SideId::LIMIT],
    pub(crate) counters: Counters,
    pub(crate) due: Vec<u32>,
    pub(crate) losses: crate::roster::MassLosses,
}

/// What ends by itself, and is too rare for the wheel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Timer {
    Lease(GroupId),
    Truce(GroupId),
    Recovery(MemberId),
    Loot(Entity),
}

/// Work done since the world was built or loaded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Orders begun or taken up again.
    pub orders: u64,
    /// Legs finished.
    pub legs: u64,
    /// Checks of when a hostile could first come in range.
    pub watches: u64,
    /// Exact looks for a hostile.
    pub looks: u64,
    /// Groups waiting now for their turn to begin an order.
    pub order_backlog: u64,
}

impl World {
    /// A world with the definition's sites and nobody in it.
    pub fn new(definition: &Definition) -> Result<Self, Error> {
        let catalogue = Arc::new(Catalogue::new(definition)?);
        let mut world = Self::blank(catalogue, definition.settings.clone())?;
        for site in &definition.sites {
            world.found_site(site, true)?;
        }
        Ok(world)
    }

    pub(crate) fn blank(catalogue: Arc<Catalogue>, settings: WorldSettings) -> Result<Self, Error> {
        settings.validate()?;
        let maps = catalogue.maps.entries().iter().map(MapIndex::new).collect::<Result<_, _>>()?;
        let mut world = Self {
            now: WorldTime::ZERO,
            calendar: Calendar { read: WorldTime::ZERO, reading: settings.calendar.start },
            relations: Relations::new(&catalogue)?,
            settings,
            catalogue,
            ledger: Ledger::default(),
            goods_ledger: GoodsLedger::default(),
            last_order: 0,
            groups: Table::default(),
            members: Table::default(),
            vehicles: Table::default(),
            players: Table::default(),
            sites: Table::default(),
            zones: Table::default(),
            attachments: Attachments::default(),
            loot: LootTable::default(),
            roles: Names::new("role"),
            posts: BTreeMap::new(),
            kits: BTreeMap::new(),
            pylons: BTreeMap::new(),
            leases: BTreeMap::new(),
            truces: BTreeMap::new(),
            recoveries: BTreeMap::new(),
            detours: BTreeMap::new(),
            razed: BTreeSet::new(),
            asks_for_routes: false,
            starting: VecDeque::new(),
            route_requests: VecDeque::new(),
            asks_about_ground: false,
            ground_questions: VecDeque::new(),
            recent_dead: RecentDead::default(),
            events: Vec::new(),
            maps,
            wheel: Wheel::default(),
            lookout: Lookout::default(),
            timers: BTreeSet::new(),
            wanted: BTreeSet::new(),
            site_names: BTreeMap::new(),
            widest_site: 0.0,
            aircraft: BTreeSet::new(),
            anti_air: BTreeSet::new(),
            census: [Census::default(); SideId::LIMIT],
            counters: Counters::default(),
            due: Vec::new(),
            losses: Default::default(),
        };
        world.measure_ranges();
        Ok(world)
    }

    /// The time on the world's clock.
    pub fn now(&self) -> WorldTime {
        self.now
    }

    /// The settings in force.
    pub fn settings(&self) -> &WorldSettings {
        &self.settings
    }

    /// Work done, and work waiting.
    pub fn counters(&self) -> Counters {
        Counters { order_backlog: self.starting.len() as u64, ..self.counters }
    }

    /// Changes the settings. Groups on the move take up a new speed at once.
    pub fn configure(&mut self, settings: WorldSettings) -> Result<(), Error> {
        settings.validate()?;
        if settings.calendar != self.settings.calendar {
            self.calendar = Calendar { read: self.now, reading: self.calendar() };
        }
        let speeds = |s: &WorldSettings| (s.speed, s.slow_pace, s.fast_pace, s.supplies.clone());
        let speeds_change = speeds(&settings) != speeds(&self.settings);
        if speeds_change {
            self.for_every_group(Self::settle_leg);
        }
        let old = core::mem::replace(&mut self.settings, settings);
        if self.settings.supplies.thirst && !old.supplies.thirst {
            let now = self.whole_seconds();
            self.for_every_group(|world, key| world.groups[key].watered_secs = now);
        }
        if speeds_change {
            self.for_every_group(Self::regroup);
            self.for_every_group(Self::resume);
        }
        if old.calendar != self.settings.calendar {
            self.for_every_group(Self::retime_hold);
        }
        self.measure_ranges();
        Ok(())
    }

    /// Lets world time pass: groups move, finish orders and, at each whole second, meet.
    pub fn advance(&mut self, span: Span) {
        let until = (self.now + span).min(WorldTime::from_micros(u64::MAX / 2));
        let grain = if self.asks_for_routes { SECOND } else { OWN_TICK };
        while self.now < until {
            let micros = self.now.as_micros();
            if !self.asks_for_routes && micros.is_multiple_of(OWN_TICK) {
                self.start_orders();
            }
            self.step(until.min(WorldTime::from_micros((micros / grain + 1) * grain)));
        }
    }

    fn step(&mut self, now: WorldTime) {
        self.visit_until(now);
        while let Some(&(time, timer)) = self.timers.first().filter(|(time, _)| *time <= now) {
            self.timers.remove(&(time, timer));
            match timer {
                Timer::Lease(group) => self.end_lease(group),
                Timer::Truce(group) => self.end_truce(group),
                Timer::Recovery(member) => self.recover(member),
                Timer::Loot(holder) => self.end_loot(holder),
            }
        }
        if now.as_micros().is_multiple_of(SECOND) {
            self.recent_dead.expire(now);
            self.look_around();
        }
    }

    /// What has happened since the last call, in order, each with its time.
    pub fn drain_events(&mut self) -> impl Iterator<Item = (WorldTime, Event)> + '_ {
        self.events.drain(..)
    }

    /// What has happened and has not been drained yet.
    pub fn pending_events(&self) -> &[(WorldTime, Event)] {
        &self.events
    }

    /// Trades an empty buffer for the events, so that they can be read while the world is edited.
    pub fn swap_events(&mut self, buffer: &mut Vec<(WorldTime, Event)>) {
        buffer.clear();
        // A burst, such as filling a new world, should not keep its memory for good.
        buffer.shrink_to(1 << 14);
        core::mem::swap(&mut self.events, buffer);
    }

    pub(crate) fn tell(&mut self, event: Event) {
        self.events.push((self.now, event));
    }

    /// For the rare changes that touch everyone.
    pub(crate) fn for_every_group(&mut self, mut change: impl FnMut(&mut Self, GroupKey)) {
        for key in self.groups.slots() {
            if self.groups.holds(key) {
                change(self, key);
            }
        }
    }

    /// Refuses a place that is not finite, on no map, or over 5 km beyond its map's edge.
    pub fn check_place(&self, place: Place) -> Result<(), Error> {
        let map = self.catalogue.maps.entries().get(place.map.index());
        let [width, height] = map.ok_or(Error::UnknownMap(place.map))?.size;
        let within = |at: f64, size: f64| (-MAP_MARGIN..=size + MAP_MARGIN).contains(&at);
        let sound = within(place.point.x, width) && within(place.point.y, height);
        sound.then_some(()).ok_or(Error::OffMap(place))
    }

    /// Refuses a pose that is off the map, or whose height or heading makes no sense.
    pub fn check_pose(&self, pose: Pose) -> Result<(), Error> {
        self.check_place(pose.place)?;
        let sound = pose.height.abs() <= 1e6 && pose.heading.abs() <= 1e6;
        sound.then_some(()).ok_or_else(|| Error::invalid("a height or heading", "must be finite"))
    }

    /// Whether the entity is in the world.
    pub fn contains(&self, entity: impl Into<Entity>) -> bool {
        match entity.into() {
            Entity::Group(id) => self.groups.get(id).is_some(),
            Entity::Member(id) => self.members.get(id).is_some(),
            Entity::Vehicle(id) => self.vehicles.get(id).is_some(),
            Entity::Player(id) => self.players.get(id).is_some(),
            Entity::Site(id) => self.sites.get(id).is_some(),
            Entity::Zone(id) => self.zones.get(id).is_some(),
        }
    }

    pub(crate) fn require(&self, entity: Entity) -> Result<(), Error> {
        self.contains(entity).then_some(()).ok_or(Error::Unknown(entity))
    }

    /// Cuts every link to an entity that has just left its table. Its goods are destroyed, unless
    /// they lie with it as loot.
    pub(crate) fn forget(&mut self, entity: Entity) {
        if self.loot_of(entity).is_none() {
            self.take_belongings(entity, Heir::Nobody);
        }
        self.fail_orders_naming(entity);
    }
}
