//! Surprise, attacks from several directions, and the pursuit of a group that broke.

use serde::{Deserialize, Serialize};

use super::{Fight, GroupEntry, sides_in};
use crate::flanking::{Direction, Directions, direction_of};
use crate::group::{SIDES, WALKING_SPEED, pursuit_share};
use crate::number::{Fixed, from_f64, times, to_f64};
use crate::{Error, Event, FULL, Group, GroupStatus, Rules, Stance};

/// How a group fights, beyond its cover and its edge. Fixed-point numbers are kept as their bits,
/// since this is saved as it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tactics {
    pub(super) stance: Stance,
    speed: Option<u64>,
    direction: Option<Direction>,
    /// The seconds of fighting left of its surprise, or of its pursuit once it has broken.
    wait: u64,
}

impl Tactics {
    pub(super) fn new(group: &Group, rules: &Rules) -> Self {
        Self {
            stance: group.stance,
            speed: group.speed.map(|speed| from_f64(speed).to_bits()),
            direction: group.bearing.map(direction_of),
            wait: from_f64(group.surprise * rules.settings().surprise.as_secs_f64()).to_bits(),
        }
    }

    #[inline(always)]
    pub(super) fn wait(&self) -> Fixed {
        Fixed::from_bits(self.wait)
    }
}

impl GroupEntry {
    /// Whether it uses its weapons: one that runs does not.
    #[inline(always)]
    pub(super) fn returns_fire(&self) -> bool {
        self.status != GroupStatus::Pursued && self.tactics.stance != Stance::Flee
    }

    /// The share of this round that is left to it after its surprise.
    #[inline(always)]
    pub(super) fn readiness(&self, rules: &Rules) -> Fixed {
        rules
            .seconds
            .saturating_sub(self.tactics.wait())
            .checked_div(rules.seconds)
            .unwrap_or_default()
    }
}

impl Fight {
    /// Changes what a group does in the fight. One that flees does not fire, and one that engages or
    /// ambushes pursues a slower enemy that breaks.
    ///
    /// # Errors
    /// If the group is not in the fight.
    pub fn set_stance(&mut self, group: u64, stance: Stance) -> Result<(), Error> {
        let at = self.group_index.get(group).ok_or(Error::UnknownGroup(group))?;
        if core::mem::replace(&mut self.groups[at].tactics.stance, stance) != stance {
            self.changed();
        }
        Ok(())
    }

    /// The share of the `surprise` setting for which a group has still to wait before it fires.
    pub fn surprise_left(&self, rules: &Rules, group: u64) -> f64 {
        let entry = self.group_index.get(group).map(|at| &self.groups[at]);
        let entry = entry.filter(|it| it.status == GroupStatus::Fighting && it.tactics.wait > 0);
        let whole = rules.settings().surprise.as_secs_f64();
        entry.map_or(0.0, |entry| (to_f64(entry.tactics.wait()) / whole).min(1.0))
    }

    /// Whether one group pursues another that has broken.
    pub fn pursues(&self, group: u64, broken: u64) -> bool {
        let entry = |key| self.group_index.get(key).map(|at| &self.groups[at]);
        entry(group).zip(entry(broken)).is_some_and(|(group, broken)| {
            (group.status, broken.status) == (GroupStatus::Fighting, GroupStatus::Pursued)
                && self.enemies[usize::from(group.side)] & 1 << broken.side != 0
                && group.speed_in_pursuit > broken.speed_in_pursuit
        })
    }

    /// Notes how fast those who are pursued run, and how fast the others would follow.
    pub(super) fn update_pursuit_speeds(&mut self, rules: &Rules) {
        for at in 0..self.groups.len() {
            let entry = &self.groups[at];
            let speed = match entry.status == GroupStatus::Pursued {
                true => self.running_speed(rules, entry),
                false => self.chasing_speed(rules, entry),
            };
            self.groups[at].speed_in_pursuit = from_f64(speed.unwrap_or(0.0));
        }
    }

    /// How fast a group can go now. With a vehicle lost or stuck, some of it walk.
    fn running_speed(&self, rules: &Rules, entry: &GroupEntry) -> Option<f64> {
        let speed = to_f64(Fixed::from_bits(entry.tactics.speed?));
        let must_walk = self.slots[entry.range()].iter().map(|slot| &slot.fighter).any(|it| {
            let is_stuck = it.health == 0 || it.damage.engine.max(it.damage.mobility) == FULL;
            is_stuck && rules.catalogue().profile(it.unit).is_vehicle()
        });
        Some(if must_walk { speed.min(WALKING_SPEED) } else { speed })
    }

    /// The same, for a group that would give chase and has something to fire.
    fn chasing_speed(&self, rules: &Rules, entry: &GroupEntry) -> Option<f64> {
        let is_willing = matches!(entry.tactics.stance, Stance::Engage | Stance::Ambush);
        if !is_willing || entry.status != GroupStatus::Fighting {
            return None;
        }
        let is_armed = self.slots[entry.range()].iter().any(|slot| {
            let profile = rules.catalogue().profile(slot.fighter.unit);
            let fire = profile.firepower(slot.fighter.ammunition, Fixed::ZERO);
            self.can_fire(slot, rules.catalogue()) && fire.iter().any(|fire| !fire.is_zero())
        });
        self.running_speed(rules, entry).filter(|_| is_armed)
    }

    /// Keeps under fire those who broke in this round, if a faster enemy pursues and none of their
    /// side is left to cover them. Their events are those from `first_event` on.
    pub(super) fn begin_pursuits(&mut self, rules: &Rules, first_event: usize) {
        if self.events.len() == first_event {
            return;
        }
        let (mut standing, mut fastest_enemy) = (0_u32, [0.0_f64; SIDES]);
        for entry in
            self.groups.iter().filter(|it| it.on_field && it.status == GroupStatus::Fighting)
        {
            standing |= 1 << entry.side;
            let Some(speed) = self.chasing_speed(rules, entry) else { continue };
            for side in sides_in(self.enemies[usize::from(entry.side)]) {
                fastest_enemy[side] = fastest_enemy[side].max(speed);
            }
        }
        for position in first_event..self.events.len() {
            let Event::Broke { group } = self.events[position] else { continue };
            let Some(at) = self.group_index.get(group) else { continue };
            let entry = &self.groups[at];
            let Some(speed) = self.running_speed(rules, entry) else { continue };
            let share = pursuit_share(fastest_enemy[usize::from(entry.side)], speed);
            let lasts = from_f64(share * rules.settings().pursuit.as_secs_f64());
            if standing & 1 << entry.side == 0 && !lasts.is_zero() {
                let entry = &mut self.groups[at];
                (entry.status, entry.tactics.wait) = (GroupStatus::Pursued, lasts.to_bits());
            }
        }
    }

    /// Lets a round pass for those who are surprised or pursued.
    pub(super) fn count_down(&mut self, rules: &Rules) {
        let nobody_fires = self.firing == 0;
        for entry in &mut self.groups {
            entry.tactics.wait = entry.tactics.wait().saturating_sub(rules.seconds).to_bits();
            if entry.status == GroupStatus::Pursued && (entry.tactics.wait == 0 || nobody_fires) {
                (entry.status, entry.tactics.wait) = (GroupStatus::Retreating, 0);
                self.events.push(Event::Escaped { group: entry.key });
                self.targeting.expire();
            }
        }
    }

    /// Works out each group's edge with what its side and their friends gain by their directions.
    pub(super) fn apply_flanking(&mut self, rules: &Rules) {
        self.groups.iter_mut().for_each(|entry| entry.fire_factor = entry.edge);
        if self.groups.len() < 3 {
            return;
        }
        let (mut by_side, mut present) = ([Directions::default(); SIDES], 0_u32);
        for entry in self.groups.iter().filter(|entry| entry.on_field) {
            present |= 1 << entry.side;
            let Some(direction) = entry.tactics.direction.filter(|_| entry.returns_fire()) else {
                continue;
            };
            let slots = self.slots[entry.range()].iter();
            let firing = slots.filter(|slot| self.can_fire(slot, rules.catalogue())).count();
            by_side[usize::from(entry.side)].add_direction(direction, firing as u32);
        }
        let mut factors = [Fixed::ONE; SIDES];
        for side in sides_in(present) {
            let foes = self.enemies[side] & present;
            let mut together = Directions::default();
            for friend in sides_in(present & !foes).filter(|&it| self.enemies[it] & foes != 0) {
                together.include(&by_side[friend]);
            }
            factors[side] = from_f64(together.factor(rules.settings()));
        }
        for entry in &mut self.groups {
            entry.fire_factor = times(entry.edge, factors[usize::from(entry.side)]);
        }
    }
}
