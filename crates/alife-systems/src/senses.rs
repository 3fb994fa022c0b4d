//! What behaviours and hosts can ask of terrain and combat.

use alife_core::{GroupId, Place, PlayerId, Pose};
use alife_navigation::{Navigation, Request};
use alife_spawn::{Observer, Spawner};
use alife_terrain::Cover;
use alife_world::behaviour::{Forecast, Ground, Senses};
use alife_world::knowledge::Contact;
use alife_world::{SideId, World};

use crate::fighting::Fights;
use crate::host_state::HostState;
use crate::knowledge::memory_of;
use crate::settings::HostSettings;
use crate::work_meter::WorkMeter;
use crate::{Parts, gates, routing};

// What each sort of question costs, in work units. The manual lists them.
const LOOKUP: u64 = 5;
const SEARCH: u64 = 50;
const FORECAST: u64 = 200;

/// [`Senses`] over the runtime's own parts.
#[derive(Debug)]
pub struct Surroundings<'a> {
    pub(crate) world: &'a World,
    navigation: &'a Navigation,
    spawner: &'a Spawner,
    fights: &'a Fights,
    host: &'a HostState,
    host_settings: &'a HostSettings,
    pub(crate) meter: WorkMeter,
}

impl<'a> Surroundings<'a> {
    /// Senses with no limit on their work.
    #[inline]
    pub fn new(
        Parts { world, navigation, spawner, .. }: &'a Parts,
        fights: &'a Fights,
        host: &'a HostState,
        host_settings: &'a HostSettings,
    ) -> Self {
        let meter = WorkMeter::unlimited();
        Self { world, navigation, spawner, fights, host, host_settings, meter }
    }
}

impl Senses for Surroundings<'_> {
    fn can_reach(&self, group: GroupId, to: Place) -> bool {
        self.meter.charge(SEARCH);
        let request = self
            .world
            .group(group)
            .map(|g| routing::request_for(self.navigation, g, g.place(), to));
        request.is_some_and(|request| self.navigation.is_reachable(request))
    }

    fn standing_near(&self, mode: &str, place: Place, within: f64) -> Option<Place> {
        self.meter.charge(SEARCH);
        self.navigation.nearest_standing(self.navigation.mode_id(mode).ok()?, place, within)
    }

    fn can_see(&self, from: Place, to: Place) -> bool {
        self.meter.charge(SEARCH);
        self.navigation.can_see(from.into(), to.into())
    }

    fn exits(&self, from: Place, radius: f64, visit: &mut dyn FnMut(Place, f64)) {
        self.meter.charge(SEARCH);
        gates::sensed_exits(self.navigation, from, radius, visit);
    }

    fn forecast(&self, ours: &[GroupId], theirs: &[GroupId]) -> Option<Forecast> {
        self.meter.charge(FORECAST);
        let party = |groups| self.fights.party_of(self.navigation, self.world, groups);
        self.fights.forecast(self.world, party(ours)?, party(theirs)?)
    }

    fn forecast_against(
        &self,
        ours: &[GroupId],
        theirs: &[&Contact],
        defends: bool,
    ) -> Option<Forecast> {
        self.meter.charge(FORECAST);
        let theirs = self.fights.party_of_contacts(self.navigation, self.world, theirs, defends)?;
        let ours = self.fights.party_of(self.navigation, self.world, ours)?;
        self.fights.forecast(self.world, ours, theirs)
    }

    fn danger(&self, side: SideId, place: Place) -> f64 {
        self.meter.charge(LOOKUP);
        self.navigation.danger(memory_of(side), place).into()
    }

    fn ground(&self, Place { map, point }: Place) -> Option<Ground> {
        self.meter.charge(LOOKUP);
        let terrain = self.navigation.map(map)?.terrain().filter(|it| it.contains(point))?;
        let mut ground = Ground::default();
        ground.height = terrain.height(point);
        ground.slope = terrain.gradient(point).length();
        ground.depth = terrain.depth(point);
        ground.is_wooded = terrain.cover(point) == Cover::Woods;
        ground.is_built_up = terrain.cover(point) == Cover::Buildings;
        ground.is_road = terrain.road(point).is_some();
        Some(ground)
    }

    fn fresh_water_near(&self, Place { map, point }: Place, within: f64) -> Option<Place> {
        self.meter.charge(SEARCH);
        let bank = self.navigation.map(map)?.terrain()?.fresh_water_near(point, within)?;
        Some(Place::new(map, bank))
    }

    fn can_stand(&self, mode: &str, place: Place) -> bool {
        self.meter.charge(LOOKUP);
        self.navigation.mode_id(mode).is_ok_and(|mode| self.navigation.can_stand(mode, place))
    }

    fn is_blocked(&self, place: Place) -> bool {
        self.meter.charge(LOOKUP);
        self.navigation.is_blocked(place)
    }

    fn open_near(
        &self,
        mode: &str,
        place: Place,
        within: f64,
        accept: &dyn Fn(Place) -> bool,
    ) -> Option<Place> {
        self.meter.charge(SEARCH);
        self.navigation.nearest_open(self.navigation.mode_id(mode).ok()?, place, within, accept)
    }

    fn is_connected(&self, mode: &str, from: Place, to: Place) -> bool {
        self.meter.charge(SEARCH);
        self.navigation.mode_id(mode).is_ok_and(|mode| {
            self.navigation.is_open_between(mode, from, to)
                || self.navigation.is_reachable(Request::new(mode, from, to))
        })
    }

    fn line_of_sight(&self, from: Pose, to: Pose) -> bool {
        self.meter.charge(SEARCH);
        self.navigation.line_of_sight(from, to)
    }

    fn observers(&self, visit: &mut dyn FnMut(&Observer)) {
        self.spawner.observers().for_each(visit);
    }

    fn is_dead(&self, player: PlayerId) -> bool {
        self.host.dead_players.contains(&player)
    }

    fn frame_rate(&self) -> Option<f64> {
        self.host.frame_rate
    }

    fn is_spawning_held(&self) -> bool {
        self.spawner.is_suspended() || self.spawner.is_paused()
    }

    fn host_checks_spots(&self) -> bool {
        self.host_settings.checks_spots
    }

    fn host_checks_sight(&self) -> bool {
        self.host_settings.checks_sight
    }

    fn work_left(&self) -> u64 {
        self.meter.note_use();
        self.meter.allowance.saturating_sub(self.meter.spent())
    }

    fn spend(&self, units: u64) {
        self.meter.note_use();
        self.meter.charge(units);
    }
}
