//! What a host can read.

use alife_combat::Rules;
use alife_core::Outfit;
use alife_horde::Director;
use alife_navigation::{Navigation, Request as RouteRequest};
use alife_spawn::{Guards, SetId, Spawner};
use alife_systems::senses::Surroundings;
use alife_systems::spawning::{anchor_of, set_of};
use alife_systems::{explain, overlays, reasons, routing};
use alife_world::Group;

use crate::{
    Behaviour, Body, Entity, Error, Event, Explanation, GroupId, HostTime, Incarnation, Layer,
    MapId, Mark, MemberId, Place, Pose, Reasons, Remains, Runtime, Senses, Span, Stage, Totals,
    VirtualFight, World, WorldTime, infected,
};

/// Work done and work waiting, for each system.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Counters {
    /// Orders, movement and meetings.
    pub world: alife_world::Counters,
    /// Routes.
    pub routes: alife_navigation::Counters,
    /// Routes asked for and not yet planned.
    pub route_backlog: u64,
    /// Work units spent on beginning fights and on their rounds.
    pub fight_work: u64,
    /// Meetings that wait their turn, and fights with a round that is overdue.
    pub fight_backlog: u64,
    /// The spawn lifecycle.
    pub spawn: alife_spawn::Counters,
    /// Sets in the spawn queue.
    pub spawn_backlog: u64,
    /// Commands of behaviours that the world refused.
    pub commands_refused: u64,
    /// Work units that were charged to behaviours' budgets.
    pub behaviour_work: u64,
    /// Events that were dropped unread.
    pub events_dropped: u64,
}

impl Runtime {
    /// Groups, members, vehicles, players and sites, as they are now.
    pub fn world(&self) -> &World {
        &self.parts.world
    }

    /// The maps, their routes and each side's memory of them.
    pub fn navigation(&self) -> &Navigation {
        &self.parts.navigation
    }

    /// The spawn lifecycle: observers, pools and stages.
    pub fn spawner(&self) -> &Spawner {
        &self.parts.spawner
    }

    /// The units, weapons and settings of combat.
    pub fn combat_rules(&self) -> &Rules {
        self.fights.rules()
    }

    /// Reachability, standing ground, sight, gates and the odds of a fight.
    pub fn senses(&self) -> impl Senses + '_ {
        Surroundings::new(&self.parts, &self.fights, &self.host, &self.settings.host)
    }

    /// The seed that all chance follows from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The host's clock at the last tick.
    pub fn host_time(&self) -> HostTime {
        self.clock.host
    }

    /// The world time that a [skip](Self::skip) has yet to run.
    pub fn time_owed(&self) -> Span {
        self.clock.owed
    }

    /// The oldest unread event, with its world time.
    pub fn poll_event(&mut self) -> Option<(WorldTime, Event)> {
        self.parts.events.poll().map(|(time, event)| (time, infected::for_host(event)))
    }

    /// Says whether to keep every event until it is read, whatever `host.max_events` says. It suits
    /// a host that logs them all, and is no part of the state or of a save.
    pub fn keep_all_events(&mut self, keep: bool) {
        self.parts.events.is_unbounded = keep;
    }

    /// The groups that the host owns, in order of id.
    pub fn real_groups(&self) -> impl ExactSizeIterator<Item = GroupId> + '_ {
        self.spawning.real_groups()
    }

    /// Where a group, a member or a vehicle is in the spawn lifecycle.
    pub fn stage(&self, entity: impl Into<Entity>) -> Stage {
        set_of(self.world(), entity.into()).map_or(Stage::Gone, |set| self.spawner().stage(set))
    }

    /// The id by which the [spawner](Self::spawner) and activators know the set that a group, a
    /// member or a vehicle spawns in. It changes when others get in or out.
    pub fn set_of(&self, entity: impl Into<Entity>) -> Result<SetId, Error> {
        Ok(set_of(self.world(), entity.into())?)
    }

    /// The group or the empty vehicle that a set is named for.
    pub fn entity_of(set: SetId) -> Option<Entity> {
        anchor_of(set)
    }

    /// The guards that its spawns must pass: those of its source.
    pub fn guards(&self, entity: impl Into<Entity>) -> Option<&Guards> {
        self.spawning.guards(&self.parts, entity.into())
    }

    /// The one appearance of a body that counts, if it has any.
    pub fn incarnation(&self, body: impl Into<Body>) -> Option<Incarnation> {
        self.spawner().incarnation(body.into().into())
    }

    /// Every virtual fight, oldest first.
    pub fn fights(&self) -> impl ExactSizeIterator<Item = &VirtualFight> {
        self.fights.battles()
    }

    /// Takes the real fights that the setting `fights.record` has written down since the last call,
    /// for [`calibrate`](alife_combat::calibrate()).
    pub fn take_recorded_fights(&mut self) -> Vec<alife_combat::RecordedFight> {
        self.fights.take_recorded()
    }

    /// The corpses and wrecks that virtual fights have left, the soonest to go first. For
    /// all that have goods, those on screen too, see [`World::loot`].
    pub fn remains(&self) -> impl Iterator<Item = &Remains> {
        self.fights.remains()
    }

    /// The registered behaviour of this type, for what only it can tell.
    pub fn behaviour<B: Behaviour>(&self) -> Option<&B> {
        self.behaviours.get()
    }

    /// The same by name, where several have one type.
    pub fn behaviour_named<B: Behaviour>(&self, name: &str) -> Option<&B> {
        self.behaviours.named(name)
    }

    /// Every behaviour's counts of work done and waiting, each as `name.counter`.
    pub fn behaviour_counters(&self) -> impl Iterator<Item = (String, u64)> + '_ {
        self.behaviours.counters()
    }

    /// The class, attachments and loot that a behaviour has chosen for a member, as hordes do.
    pub fn outfit(&self, member: MemberId) -> Option<&Outfit> {
        self.behaviours.outfit(member)
    }

    /// Whether a group is crossing water in a borrowed boat, or has stopped in one.
    pub fn is_in_borrowed_boat(&self, group: GroupId) -> bool {
        let group = self.world().group(group);
        group.is_some_and(|it| alife_systems::modes::is_in_borrowed_boat(self.navigation(), it))
    }

    /// Whether no hill, wall or corner of an interior hides two poses from each other.
    pub fn line_of_sight(&self, from: impl Into<Pose>, to: impl Into<Pose>) -> bool {
        self.navigation().line_of_sight(from.into(), to.into())
    }

    /// What a group would ask of [`navigation`](Self::navigation) for a route between two places.
    pub fn route_request(&self, group: Group<'_>, from: Place, to: Place) -> RouteRequest {
        routing::request_for(self.navigation(), group, from, to)
    }

    /// Says why a group is where it is, and in the state that it is in.
    pub fn explain(&self, group: GroupId) -> Result<Explanation, Error> {
        explain::explain(&self.parts, &self.spawning, &self.fights, &self.behaviours, group)
    }

    /// The part of [`explain`](Self::explain) that says why, at a small part of the cost.
    pub fn reasons(&self, group: GroupId) -> Result<Reasons, Error> {
        reasons::reasons(&self.parts, &self.spawning, &self.fights, &self.behaviours, group)
    }

    /// Visits one layer of a map as plain shapes, for debug drawing. It reads every group.
    pub fn overlay(&self, layer: Layer, map: MapId, mut visit: impl FnMut(Mark)) {
        let hordes = self.hordes().into_iter().flat_map(Director::hordes);
        let circles = hordes.map(|horde| (horde.area().centre, horde.area().radius));
        overlays::draw(&self.parts, &self.fights, circles, layer, map, &mut visit);
    }

    /// Builds now what the present groups' routes would otherwise build when first needed, which can
    /// take seconds on a big map. It changes no result.
    pub fn prepare(&self) -> Result<(), Error> {
        routing::prepare(self.world(), self.navigation())
    }

    /// Takes in route grids that [`Navigation::bake`] gave, in place of building them.
    pub fn load_baked(&mut self, bytes: &[u8]) -> Result<(), Error> {
        Ok(self.parts.navigation.load_baked(bytes)?)
    }

    /// How much has happened since the world began.
    pub fn totals(&self) -> Totals {
        self.parts.events.totals
    }

    /// Work done and work waiting.
    pub fn counters(&self) -> Counters {
        Counters {
            world: self.world().counters(),
            routes: self.navigation().counters(),
            route_backlog: self.navigation().backlog() as u64,
            fight_work: self.fights.work,
            fight_backlog: self.fights.backlog(self.world()) as u64,
            spawn: self.spawner().counters(),
            spawn_backlog: self.spawner().count(Stage::Waiting).into(),
            commands_refused: self.behaviours.refused,
            behaviour_work: self.behaviours.work,
            events_dropped: self.parts.events.dropped,
        }
    }
}
