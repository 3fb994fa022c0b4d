//! A fight as it is saved. Fixed-point numbers are saved as their bits.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Fight, GroupEntry, Tactics, present};
use crate::error::within;
use crate::group::{SIDES, check_side};
use crate::number::{Fixed, to_f64};
use crate::unit::FARTHEST;
use crate::{Catalogue, Damage, Error, Fighter, GroupStatus, Outcome, Seat, UnitId};

/// No fighter goes as many metres forward as this, even after enemies who join behind others.
const FARTHEST_ADVANCE: f64 = 1e9;

/// All of a [`Fight`], with units by name. It is durable, and there is no resume tier: a restored
/// fight goes on exactly as the original would.
///
/// ```
/// use alife_combat::{Fight, Fighter, Group, Rules};
///
/// let rules = Rules::default();
/// let sniper = Fighter::new(1, rules.catalogue().require("sniper")?).health(4000);
/// let mut fight = Fight::new(7);
/// fight.join(&rules, Group::new(1, 0), [sniper])?;
///
/// let record = fight.record(rules.catalogue())?;
/// assert_eq!(Fight::restore(&record, rules.catalogue())?.fighter(1), Some(&sniper));
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FightRecord {
    seed: u64,
    rounds: u64,
    closed: u64,
    quiet: u64,
    outcome: Option<Outcome>,
    /// Each side that has enemies, with their mask.
    enemies: Vec<(u8, u32)>,
    units: Vec<String>,
    groups: Vec<GroupRecord>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct GroupRecord {
    key: u64,
    side: u8,
    status: StatusRecord,
    openness: u64,
    edge: u64,
    arrival: u64,
    heart: u64,
    shaken: u64,
    fighters: Vec<FighterRecord>,
}

/// A group's status. Fields are saved by position, so what the first release lacked is in a
/// variant of this.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
enum StatusRecord {
    Fighting,
    Retreating,
    Eliminated,
    Detailed {
        status: GroupStatus,
        tactics: Tactics,
        advance: u64,
        /// That of each fighter, or nothing if none has gone forward.
        advances: Vec<u64>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct FighterRecord {
    key: u64,
    /// A position in the record's own list of names.
    unit: u16,
    health: u16,
    ammunition: Option<u16>,
    skill: u8,
    essential: bool,
    autonomous: bool,
    seat: Option<Seat>,
    damage: Damage,
}

impl FighterRecord {
    fn new(fighter: &Fighter, unit: u16) -> Self {
        let Fighter { key, health, ammunition, skill, essential, autonomous, seat, damage, .. } =
            *fighter;
        Self { key, unit, health, ammunition, skill, essential, autonomous, seat, damage }
    }

    fn fighter(&self, units: &[UnitId]) -> Result<Fighter, Error> {
        let Self { key, unit, health, ammunition, skill, essential, autonomous, seat, damage } =
            *self;
        let unit = *units.get(usize::from(unit)).ok_or(Error::ForeignUnit(unit))?;
        Ok(Fighter { key, unit, health, ammunition, skill, essential, autonomous, seat, damage })
    }
}

impl GroupRecord {
    fn new(entry: &GroupEntry, fighters: Vec<FighterRecord>, advances: Vec<u64>) -> Self {
        Self {
            key: entry.key,
            side: entry.side,
            status: StatusRecord::Detailed {
                status: entry.status,
                tactics: entry.tactics,
                advance: entry.advance.to_bits(),
                advances,
            },
            openness: entry.openness.to_bits(),
            edge: entry.edge.to_bits(),
            arrival: entry.arrival.to_bits(),
            heart: entry.morale_capacity,
            shaken: entry.morale_lost,
            fighters,
        }
    }

    fn entry(&self, closed: Fixed) -> Result<GroupEntry, Error> {
        let [openness, edge, arrival] =
            [self.openness, self.edge, self.arrival].map(Fixed::from_bits);
        check_side(self.side)?;
        within("the share of hits that pass cover", to_f64(openness), 0.25, 1.0)?;
        within("edge", to_f64(edge), 0.09, 10.0)?;
        within("distance", to_f64(arrival.saturating_sub(closed)), 0.0, FARTHEST)?;
        let (status, tactics, advance) = match self.status {
            StatusRecord::Fighting => (GroupStatus::Fighting, Tactics::default(), 0),
            StatusRecord::Retreating => (GroupStatus::Retreating, Tactics::default(), 0),
            StatusRecord::Eliminated => (GroupStatus::Eliminated, Tactics::default(), 0),
            StatusRecord::Detailed { status, tactics, advance, .. } => (status, tactics, advance),
        };
        within("the wait of a group", to_f64(tactics.wait()), 0.0, 3600.0)?;
        Ok(GroupEntry {
            key: self.key,
            side: self.side,
            status,
            gone: false,
            on_field: false,
            slots: 0..0,
            openness,
            edge,
            fire_factor: edge,
            speed_in_pursuit: Fixed::ZERO,
            tactics,
            arrival,
            advance: Fixed::from_bits(advance),
            morale_capacity: self.heart,
            morale_lost: self.shaken,
        })
    }
}

impl Fight {
    /// The fight's state for a save.
    ///
    /// # Errors
    /// If `catalogue` lacks one of its units.
    pub fn record(&self, catalogue: &Catalogue) -> Result<FightRecord, Error> {
        // In order of first use, so that the bytes do not depend on the catalogue's order.
        let mut units: Vec<UnitId> = Vec::new();
        let mut fighter_record = |fighter: &Fighter| {
            let position =
                units.iter().position(|&unit| unit == fighter.unit).unwrap_or_else(|| {
                    units.push(fighter.unit);
                    units.len() - 1
                });
            FighterRecord::new(fighter, position as u16)
        };
        let group_record = |entry: &GroupEntry| {
            let fighters = present(&self.slots[entry.range()]).map(&mut fighter_record).collect();
            GroupRecord::new(entry, fighters, self.advances(entry).map(Fixed::to_bits).collect())
        };
        let groups = self.groups.iter().filter(|entry| !entry.gone).map(group_record).collect();
        let names = units.iter().map(|&unit| catalogue.known(unit).map(|unit| unit.name.clone()));
        Ok(FightRecord {
            seed: self.seed,
            rounds: self.rounds,
            closed: self.closed.to_bits(),
            quiet: self.quiet.to_bits(),
            outcome: self.outcome,
            enemies: (0..SIDES as u8).zip(self.enemies).filter(|(_, mask)| *mask != 0).collect(),
            units: names.collect::<Result<_, _>>()?,
            groups,
        })
    }

    /// The fight that a record holds.
    ///
    /// # Errors
    /// If the record is not sound, or the catalogue lacks one of its units.
    pub fn restore(record: &FightRecord, catalogue: &Catalogue) -> Result<Self, Error> {
        let units = record.units.iter().map(|name| catalogue.require(name));
        let units = units.collect::<Result<Vec<_>, _>>()?;
        let mut fight = Self::new(record.seed);
        for &(side, enemies) in &record.enemies {
            fight.set_enemies(side, enemies)?;
        }
        let closed = Fixed::from_bits(record.closed);
        for group in &record.groups {
            let fighters = group.fighters.iter();
            let fighters = fighters.map(|saved| saved.fighter(&units)?.checked(catalogue));
            fight.admit(group.entry(closed)?, fighters)?;
            if let StatusRecord::Detailed { advances, .. } = &group.status {
                advances.iter().try_for_each(|bits| {
                    within("an advance", to_f64(Fixed::from_bits(*bits)), 0.0, FARTHEST_ADVANCE)
                        .map(drop)
                })?;
                fight.place_last_group(advances.iter().copied().map(Fixed::from_bits));
            }
        }
        (fight.rounds, fight.closed) = (record.rounds, closed);
        (fight.quiet, fight.outcome) = (Fixed::from_bits(record.quiet), record.outcome);
        Ok(fight)
    }
}
