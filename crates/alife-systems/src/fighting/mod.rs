//! Groups and fights: who fights whom, each round's losses, and the boundary with the real.

mod battle_table;
mod blasts;
mod boundary;
mod contacts;
mod failed_flights;
mod fighters;
mod flight;
mod forecast;
mod losses;
mod meeting;
mod movers;
mod opening;
mod posture;
mod record;
mod recorder;
mod remains;
mod rounds;
mod walls;
mod watch;
mod watched;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use alife_combat::{Fight, GroupState, LastHit, Readiness, Rules};
use alife_core::{Chance, GroupId, Place, Span, VehicleId, WorldTime};
pub use alife_world::behaviour::FightId;
use alife_world::{Ban, Entity, Event as WorldEvent, Group, Sides, World};
use boundary::Standoff;
use fighters::Units;
use meeting::Meeting;
pub use record::{FightsRecord, FightsResume};
pub use remains::Remains;

use crate::error::Error;
use crate::event::Event;
use crate::hash_table::{HashTable, sorted};
use crate::settings::FightSettings;
use crate::spawning::{Few, Spawning};
use crate::{Parts, cannot_fail};

/// A virtual fight as it is now, for the sound of distant gunfire or a marker on a map.
#[derive(Debug, Clone)]
pub struct VirtualFight {
    id: FightId,
    at: Place,
    started: WorldTime,
    next_round: WorldTime,
    /// All who have taken part.
    groups: Vec<GroupId>,
    losses: losses::Losses,
    fight: Fight,
}

/// How a group enters a fight.
#[derive(Debug, Clone, Copy)]
struct Entry {
    /// Metres to the enemy.
    distance: f64,
    facing: movers::Facing,
    /// From 0 to 1.
    surprise: f64,
}

/// A group that has been taken out of a fight to join it afresh.
#[derive(Debug, Clone, Copy)]
struct Absence {
    group: GroupId,
    fight: FightId,
    entry: Entry,
}

impl VirtualFight {
    /// Its id.
    pub fn id(&self) -> FightId {
        self.id
    }

    /// Half way between the two groups that began it.
    pub fn place(&self) -> Place {
        self.at
    }

    /// When it began.
    pub fn started(&self) -> WorldTime {
        self.started
    }

    /// The groups that are in it now.
    pub fn groups(&self) -> impl Iterator<Item = GroupId> + '_ {
        self.fight.groups().filter_map(|group| GroupId::new(group.key))
    }

    /// How many fired in the last round: how loud it is.
    pub fn firing(&self) -> u32 {
        self.fight.firing()
    }
}

/// The join's own state.
#[derive(Debug, Clone)]
pub struct Fights {
    /// How fights fit into the world.
    pub settings: FightSettings,
    /// Whether fights open beyond the meeting range.
    has_long_range: bool,
    rules: Rules,
    units: Units,
    tick: Span,
    chance: Chance,
    last_fight: u64,
    battles: battle_table::BattleTable,
    /// Whom each group in a fight faces.
    facings: HashTable<GroupId, movers::Facing>,
    /// The morale of groups that have fought.
    readiness: HashTable<GroupId, Readiness>,
    remains: remains::RemainsList,
    last_hits: BTreeMap<VehicleId, LastHit<Entity>>,
    /// Virtual groups that have met a real enemy.
    standoffs: BTreeMap<GroupId, Standoff>,
    /// Those that wait for their turn to begin or join a fight.
    meetings: VecDeque<Meeting>,
    kept_apart: walls::KeptApart,
    /// The groups that have an enemy in range and are not fighting.
    watched: watched::Watched,
    failed_flights: failed_flights::FailedFlights,
    recorder: recorder::Recorder,
    // The rest is not saved. It is worked out again on a load, or is scratch memory.
    battle_of: HashTable<GroupId, FightId>,
    schedule: BinaryHeap<Reverse<(WorldTime, FightId)>>,
    spare_fights: Vec<Fight>,
    round_events: Vec<alife_combat::Event>,
    /// The fighting groups that commands have changed since the last `reconcile`.
    changed: Vec<GroupId>,
    /// Work units spent on meetings and rounds.
    pub work: u64,
}

/// A group, and those that it carries or is carried with.
fn party(group: Group<'_>) -> impl Iterator<Item = Group<'_>> {
    let carrier = group.carrier().unwrap_or(group);
    [carrier].into_iter().chain(carrier.passengers())
}

fn may_fight(world: &World, group: Group<'_>) -> bool {
    let driver = group.carrier().unwrap_or(group);
    group.truce().or(driver.truce()).is_none()
        && (group.can_act() || party(group).any(Group::can_act))
        && !world.forbids(Ban::Fighting, group.side(), group.place())
}

impl Fights {
    /// No fights yet, among the world's classes and vehicles.
    pub fn new(
        world: &World,
        rules: Rules,
        settings: FightSettings,
        tick: Span,
        seed: u64,
    ) -> Result<Self, Error> {
        Ok(Self {
            units: Units::new(world, rules.catalogue())?,
            settings,
            has_long_range: false,
            rules,
            tick,
            chance: Chance::new(seed).purpose("fights"),
            last_fight: 0,
            battles: battle_table::BattleTable::default(),
            facings: HashTable::default(),
            readiness: HashTable::default(),
            remains: remains::RemainsList::default(),
            last_hits: BTreeMap::new(),
            standoffs: BTreeMap::new(),
            meetings: VecDeque::new(),
            kept_apart: walls::KeptApart::default(),
            watched: watched::Watched::default(),
            failed_flights: failed_flights::FailedFlights::default(),
            recorder: recorder::Recorder::default(),
            battle_of: HashTable::default(),
            schedule: BinaryHeap::new(),
            spare_fights: Vec::new(),
            round_events: Vec::new(),
            changed: Vec::new(),
            work: 0,
        })
    }

    /// The units, weapons and settings of combat.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same, to change the settings.
    pub fn rules_mut(&mut self) -> &mut Rules {
        &mut self.rules
    }

    /// Takes up new settings. If they turn fights on, those who have already met meet anew.
    pub fn configure(&mut self, world: &mut World, settings: FightSettings) {
        if settings.enabled && !self.settings.enabled {
            let have_met = world.groups().filter(|group| group.contact().is_some());
            for group in have_met.map(Group::id).collect::<Vec<_>>() {
                world.meet_again(group);
            }
            self.watched.forget_weighing();
        }
        self.settings = settings;
    }

    /// Every fight, oldest first.
    pub fn battles(&self) -> impl ExactSizeIterator<Item = &VirtualFight> {
        self.battles.values()
    }

    /// The fight that a group is in.
    pub fn fight_of(&self, group: GroupId) -> Option<FightId> {
        self.battle_of.get(&group).copied()
    }

    /// Takes note of something that happened in the world.
    #[expect(clippy::wildcard_enum_match_arm, reason = "most events concern no fight")]
    pub fn on_event(&mut self, parts: &mut Parts, spawning: &Spawning, event: &WorldEvent) {
        self.remains
            .on_event(&parts.world, &self.settings, event, |group| !spawning.has_taken(group));
        self.recorder.on_event(&parts.world, event);
        self.failed_flights.on_event(parts.world.now(), event);
        self.meet_again_if_changed(&mut parts.world, event);
        self.watch_if_real_and_fleeing(&parts.world, event);
        match *event {
            WorldEvent::Met { group, other, distance, .. } if self.settings.enabled => {
                self.meetings.push_back(Meeting { time: parts.world.now(), group, other, distance })
            }
            WorldEvent::Killed { group, member, .. }
            | WorldEvent::MemberRemoved { group, member, .. } => {
                self.remove_fighter(group, member.into());
            }
            WorldEvent::VehicleGone { vehicle, group, .. } => {
                self.last_hits.remove(&vehicle);
                group.into_iter().for_each(|group| self.remove_fighter(group, vehicle.into()));
            }
            WorldEvent::GroupGone { group, .. } => {
                self.leave(parts, group);
                self.end_standoff(parts, group);
                self.readiness.remove(&group);
            }
            WorldEvent::Transferred { from, to, .. } => {
                [from, to].into_iter().for_each(|group| self.note_change(group))
            }
            WorldEvent::MemberAdded { group, .. }
            | WorldEvent::Reseated { group: Some(group), .. } => self.note_change(group),
            WorldEvent::Changed { entity, .. } => {
                parts.world.group_of(entity).into_iter().for_each(|group| self.note_change(group))
            }
            WorldEvent::Teleported { group, .. } | WorldEvent::Taken { group, .. } => {
                let party: Few<_> =
                    parts.world.group(group).into_iter().flat_map(party).map(Group::id).collect();
                for group in party {
                    self.leave(parts, group);
                    self.update_engaged(&mut parts.world, group);
                }
            }
            WorldEvent::RelationsChanged { .. } => self
                .battles
                .values_mut()
                .for_each(|battle| fighters::set_enemies(&parts.world, &mut battle.fight)),
            WorldEvent::ZonesChanged { .. } => {
                self.changed.extend(sorted(&self.battle_of).into_iter().map(|(group, _)| group));
                self.watched.forget_weighing();
            }
            _ => {}
        }
    }

    fn close(
        &mut self,
        Parts { world, events, .. }: &mut Parts,
        battle: VirtualFight,
        holders: Sides,
    ) {
        let VirtualFight { id, at, mut groups, losses, fight, .. } = battle;
        groups.sort_unstable();
        groups.dedup();
        let (winner, losses) = (losses.winner(world, holders), losses.0);
        events.push(
            world.now(),
            Event::FightEnded { fight: id, groups, at, holders, winner, losses },
        );
        self.spare_fights.push(fight);
    }

    fn join(&mut self, parts: &mut Parts, id: FightId, group: GroupId, entry: Entry) {
        let Some(view) = parts.world.group(group) else { return };
        let posture = self.posture(&parts.navigation, &parts.world, view);
        let mut posture = posture.distance(entry.distance).surprise(entry.surprise);
        let opponent = parts.world.group(entry.facing.opponent).filter(|it| it.id() != group);
        posture.bearing = opponent.map(|it| it.place().point.heading_to(view.place().point));
        let Some(battle) = self.battles.get_mut(&id) else { return };
        let side = view.side();
        cannot_fail(battle.fight.set_enemies(side.into(), parts.world.at_odds_with(side).bits()));
        let fighters = self.units.fighters(&parts.world, view);
        // A fight that is full refuses the group, which then stays out of it.
        if battle.fight.join(&self.rules, posture, fighters).is_ok() {
            battle.groups.push(group);
            self.battle_of.insert(group, id);
            battle.losses.of(side);
            self.facings.insert(group, entry.facing);
            self.update_engaged(&mut parts.world, group);
        }
    }

    /// Takes a group out of its fight. The caller then calls `update_engaged`.
    fn leave(&mut self, parts: &mut Parts, group: GroupId) -> Option<(FightId, GroupState)> {
        let id = self.battle_of.remove(&group)?;
        self.facings.remove(&group);
        self.check_within(parts.world.now(), group, Span::from_secs(1));
        let state = self.battles.get_mut(&id)?.fight.leave(group.get()).ok()?;
        self.readiness.insert(group, Readiness::new(state.morale, parts.world.now()));
        Some((id, state))
    }

    fn note_change(&mut self, group: GroupId) {
        if self.battle_of.contains_key(&group) {
            self.changed.push(group);
        }
    }

    /// Brings the fights up to date with the changes that `on_event` was told of. A merge tells of
    /// each member, and the group joins afresh only once. All leave before any joins, since a
    /// member that changed groups cannot be in a fight twice.
    pub fn reconcile(&mut self, parts: &mut Parts) {
        let changed = std::mem::take(&mut self.changed).into_iter();
        let left: Vec<_> = changed.filter_map(|group| self.step_out(parts, group)).collect();
        left.into_iter().for_each(|absence| self.step_back_in(parts, absence));
    }

    /// Takes a group out of its fight so that it can join again as the world then has it.
    fn step_out(&mut self, parts: &mut Parts, group: GroupId) -> Option<Absence> {
        let facing = *self.facings.get(&group)?;
        let fight = &self.battles.get(&self.fight_of(group)?)?.fight;
        let surprise = fight.surprise_left(&self.rules, group.get());
        let (fight, state) = self.leave(parts, group)?;
        Some(Absence { group, fight, entry: Entry { distance: state.distance, facing, surprise } })
    }

    /// Puts it back, if it may still fight. One that was pursued gets away instead.
    fn step_back_in(&mut self, parts: &mut Parts, Absence { group, fight, entry }: Absence) {
        let goes_on = |view: Group<'_>| may_fight(&parts.world, view) && !view.is_real();
        if entry.facing.conduct == movers::Conduct::Pursued {
            self.spare(&mut parts.world, group);
        } else if parts.world.group(group).is_some_and(goes_on) {
            self.join(parts, fight, group, entry);
        }
        self.update_engaged(&mut parts.world, group);
    }

    /// Takes out of a fight a fighter that something other than the fight has killed or removed.
    fn remove_fighter(&mut self, group: GroupId, body: crate::spawning::Body) {
        let Some(battle) = self.fight_of(group).and_then(|id| self.battles.get_mut(&id)) else {
            return;
        };
        let key = fighters::key_of(body);
        if battle.fight.fighter(key).is_some_and(|fighter| fighter.health > 0) {
            cannot_fail(battle.fight.remove(key));
        }
    }

    /// Holds a virtual group where it is while it fights or faces a real enemy, and lets it go after.
    fn update_engaged(&self, world: &mut World, group: GroupId) {
        let faces = self.standoffs.contains_key(&group)
            && world.group(group).is_some_and(|group| !group.is_real());
        let fights = self.battle_of.contains_key(&group)
            && world.group(group).is_some_and(|group| self.is_held(group));
        // A group that is gone is refused, and has nothing to hold.
        _ = world.set_engaged(group, faces || fights);
    }
}
