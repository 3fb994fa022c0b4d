//! A fight in progress: its state, and the order of a round.

mod fire;
mod index;
mod membership;
mod morale;
mod positions;
mod record;
mod tactics;
mod targeting;

use alloc::vec::Vec;
use core::ops::Range;

use alife_core::Chance;

pub use self::fire::Attack;
use self::index::KeyIndex;
pub(crate) use self::positions::DEPTH;
pub use self::record::FightRecord;
use self::tactics::Tactics;
use self::targeting::TargetLists;
use crate::group::{SIDES, check_side};
use crate::number::{Fixed, to_f64};
use crate::{Error, Event, FULL, Fighter, GroupState, GroupStatus, Outcome, Rules};

const NONE: u32 = u32::MAX;

/// A fighter and its place in the fight.
#[derive(Debug, Clone)]
struct FighterEntry {
    fighter: Fighter,
    /// Its group's position, or `NONE` once it has been taken out.
    group: u32,
    /// The position of the vehicle that it is in, by the target lists.
    ride: u32,
    /// Who hit it this round.
    hit_by: u32,
    /// The metres that it has gone forward, in a fight with positions.
    advance: Fixed,
    crewed: bool,
    occupied: bool,
}

/// A group and its place in the fight.
#[derive(Debug, Clone)]
struct GroupEntry {
    key: u64,
    side: u8,
    status: GroupStatus,
    /// Whether it has left. Its entry stays until `compact` runs.
    gone: bool,
    /// Whether any of it was on the field when the target lists were last built.
    on_field: bool,
    slots: Range<u32>,
    /// The share of hits that its cover lets through.
    openness: Fixed,
    edge: Fixed,
    /// Its edge times what its side gains by flanking, as the target lists last found it.
    fire_factor: Fixed,
    /// How fast it runs or follows, as the lists last found it while any group was pursued.
    speed_in_pursuit: Fixed,
    tactics: Tactics,
    /// The value of the fight's `closed` at which this group is at close quarters.
    arrival: Fixed,
    /// The most that any of it has gone forward, in a fight with positions.
    advance: Fixed,
    /// The losses that take its morale from full to nothing, in health times `morale_weight`.
    morale_capacity: u64,
    /// The losses so far, in the same unit.
    morale_lost: u64,
}

impl GroupEntry {
    #[inline(always)]
    fn range(&self) -> Range<usize> {
        self.slots.start as usize..self.slots.end as usize
    }

    fn state(&self, closed: Fixed) -> GroupState {
        let left =
            u128::from(self.morale_capacity.saturating_sub(self.morale_lost)) * u128::from(FULL);
        let morale_capacity = u128::from(self.morale_capacity.max(1));
        GroupState {
            key: self.key,
            side: self.side,
            status: self.status,
            morale: ((left + morale_capacity / 2) / morale_capacity) as u16,
            distance: to_f64(
                self.arrival
                    .saturating_sub(closed)
                    .saturating_sub(self.advance.saturating_mul_int(2)),
            ),
        }
    }
}

/// Any number of groups on up to 32 sides, fighting in rounds.
///
/// Say who is hostile with [`set_enemies`](Self::set_enemies), [`join`](Self::join) the groups, and
/// call [`step`](Self::step) once for each `round` of the settings until there is an
/// [`outcome`](Self::outcome). Anything can be changed between rounds, and a change reopens a fight
/// that had ended. The fallen and the retreating stay listed until they [`leave`](Self::leave).
///
/// What happens depends only on the seed, the rules and the calls made, never on the keys.
///
/// ```
/// use alife_combat::{Fight, Fighter, Group, Outcome, Rules};
///
/// let rules = Rules::default();
/// let rifleman = rules.catalogue().require("rifleman")?;
/// let mut fight = Fight::new(7);
/// for (side, keys) in [(0, 0..12), (1, 12..14)] {
///     fight.set_enemies(side, 0b11)?;
///     fight.join(&rules, Group::new(side.into(), side), keys.map(|key| Fighter::new(key, rifleman)))?;
/// }
/// while fight.outcome().is_none() {
///     fight.step(&rules);
/// }
/// assert!(matches!(fight.outcome(), Some(Outcome::Decided { holders: 0b01, .. })));
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Fight {
    seed: u64,
    rounds: u64,
    /// The metres closed so far.
    closed: Fixed,
    /// The seconds at close quarters since anyone was hit.
    quiet: Fixed,
    outcome: Option<Outcome>,
    enemies: [u32; SIDES],
    groups: Vec<GroupEntry>,
    slots: Vec<FighterEntry>,
    group_index: KeyIndex,
    fighter_index: KeyIndex,
    targeting: TargetLists,
    hit: Vec<u32>,
    /// Who goes forward in this round, and how far.
    steps: Vec<(u32, Fixed)>,
    events: Vec<Event>,
    work: u64,
    firing: u32,
}

impl Fight {
    /// The most fighters in one fight, and the most groups.
    pub(crate) const MOST_FIGHTERS: usize = 1_000_000;

    /// An empty fight in which nobody is hostile.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Makes this the same as a new fight, but keeps its memory.
    pub fn reset(&mut self, seed: u64) {
        (self.seed, self.rounds) = (seed, 0);
        (self.closed, self.quiet) = (Fixed::ZERO, Fixed::ZERO);
        (self.work, self.firing, self.enemies) = (0, 0, [0; SIDES]);
        self.groups.clear();
        self.slots.clear();
        self.group_index.clear();
        self.fighter_index.clear();
        self.events.clear();
        self.changed();
    }

    /// Sets the sides that `side` fires on, a bit each. They reply only if their own masks say so.
    /// A side's own bit is ignored.
    ///
    /// # Errors
    /// If `side` is over 31.
    pub fn set_enemies(&mut self, side: u8, enemies: u32) -> Result<(), Error> {
        check_side(side)?;
        let enemies = enemies & !(1 << side);
        if core::mem::replace(&mut self.enemies[usize::from(side)], enemies) != enemies {
            self.changed();
        }
        Ok(())
    }

    /// Resolves one round, in which everyone fires at once, and says what happened. It allocates
    /// nothing. Once the fight has ended it does nothing.
    pub fn step(&mut self, rules: &Rules) -> &[Event] {
        self.step_where(rules, |_| true)
    }

    /// As [`step`](Self::step), on ground that may come between the groups. `can_hit` is asked about
    /// each attack that is about to wound, and one that it refuses misses.
    pub fn step_where(&mut self, rules: &Rules, can_hit: impl Fn(Attack) -> bool) -> &[Event] {
        self.events.clear();
        (self.work, self.firing) = (0, 0);
        if self.outcome.is_some() {
            return &self.events;
        }
        self.update_target_lists(rules);
        self.work = self.groups.len() as u64;
        self.fire(rules, Chance::new(self.seed).subject(self.rounds), &can_hit);
        let has_positions = rules.catalogue().has_positions();
        let is_closing = match has_positions {
            true => self.advance_fighters(rules),
            false => self.closed < self.targeting.last_arrival,
        };
        if !self.hit.is_empty() {
            self.quiet = Fixed::ZERO;
            self.report_hits(rules);
        } else if !is_closing {
            self.quiet = self.quiet.saturating_add(rules.seconds);
        }
        self.count_down(rules);
        if rules.settings().retreat {
            let first_event = self.events.len();
            self.rout_beaten_groups(rules);
            self.begin_pursuits(rules, first_event);
        }
        self.update_target_lists(rules);
        self.report_groups();
        self.rounds = self.rounds.saturating_add(1);
        // Stopping once all have arrived keeps the sum in range however long the fight lasts.
        let limit = self.targeting.last_arrival.max(self.closed);
        if !has_positions {
            self.closed = self.closed.saturating_add(rules.stride).min(limit);
        }
        self.outcome = self.decide_outcome(rules);
        self.events.extend(self.outcome.map(Event::Ended));
        &self.events
    }

    /// What happened in the last round.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How the fight ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How many rounds have been fought.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// The work units of the last round: about one for each group, fighter and aimed shot looked at.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// How many fighters had an enemy to fire on in the last round: how loud the fight is.
    pub fn firing(&self) -> u32 {
        self.firing
    }

    /// Every group, in the order of joining.
    pub fn groups(&self) -> impl Iterator<Item = GroupState> {
        self.groups.iter().filter(|entry| !entry.gone).map(|entry| entry.state(self.closed))
    }

    /// The group with that key.
    pub fn group(&self, key: u64) -> Option<GroupState> {
        self.group_index.get(key).map(|at| self.groups[at].state(self.closed))
    }

    /// Every fighter, in the order of joining.
    pub fn fighters(&self) -> impl Iterator<Item = &Fighter> {
        present(&self.slots)
    }

    /// The fighters of one group; none if it is not in the fight.
    pub fn fighters_of(&self, group: u64) -> impl Iterator<Item = &Fighter> {
        present(&self.slots[self.group_index.get(group).map_or(0..0, |at| self.groups[at].range())])
    }

    /// The fighter with that key.
    pub fn fighter(&self, key: u64) -> Option<&Fighter> {
        self.fighter_index.get(key).map(|at| &self.slots[at].fighter)
    }

    /// The key of the group that a fighter belongs to.
    pub fn group_of(&self, fighter: u64) -> Option<u64> {
        self.fighter_index.get(fighter).map(|at| self.groups[self.slots[at].group as usize].key)
    }

    fn changed(&mut self) {
        self.outcome = None;
        self.targeting.expire();
    }

    fn report_groups(&mut self) {
        for entry in &mut self.groups {
            let group = entry.key;
            match (entry.status, entry.on_field) {
                (GroupStatus::Eliminated, true) => entry.status = GroupStatus::Fighting,
                (GroupStatus::Fighting, false) => {
                    let mut slots = self.slots[entry.range()].iter();
                    if slots.any(|slot| slot.ride != NONE) {
                        entry.status = GroupStatus::Retreating;
                        self.events.push(Event::Broke { group });
                    } else {
                        entry.status = GroupStatus::Eliminated;
                        self.events.push(Event::Eliminated { group });
                    }
                }
                (GroupStatus::Pursued, false) => {
                    entry.status = GroupStatus::Eliminated;
                    self.events.push(Event::Eliminated { group });
                }
                _ => {}
            }
        }
    }

    fn decide_outcome(&self, rules: &Rules) -> Option<Outcome> {
        let holders = self.targeting.sides;
        if self.targeting.has_pursued {
            None
        } else if !sides_in(holders).any(|side| self.enemies[side] & holders != 0) {
            Some(Outcome::Decided { holders })
        } else if self.targeting.shooters.is_empty() || self.quiet >= rules.lull {
            Some(Outcome::Stalemate)
        } else {
            None
        }
    }
}

fn present(slots: &[FighterEntry]) -> impl Iterator<Item = &Fighter> {
    slots.iter().filter(|slot| slot.group != NONE).map(|slot| &slot.fighter)
}

fn sides_in(mut mask: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let side = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        side
    })
}
