//! Whether one of two hostile groups opens fire on the other, by sight, weapons and stances.

use std::cell::LazyCell;

use alife_combat::{Approach, Armament};
use alife_core::Stance;
use alife_navigation::Navigation;
use alife_world::knowledge::Landscape;
use alife_world::{Diversion, Group, WeaponRanges, World};

use super::flight::{is_running, running_speed};
use super::walls::can_touch;
use super::{Fights, party};
use crate::knowledge::Ground;

/// Within so many metres a fold in the ground hides nobody, since they hear each other.
const EARSHOT: f64 = 100.0;

/// How a fight between two groups opens.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opening {
    /// The position in the pair of the one who fires first.
    pub(super) opener: usize,
    /// The other's surprise, from 0 to 1.
    pub(super) surprise: f64,
    /// How far apart the two can fight, in metres.
    pub(super) range: f64,
}

/// The farthest at which a group starts a fight. A range that a user has set leaves it no weapon range.
pub(super) fn farthest_opening(group: Group<'_>) -> f64 {
    party(group).map(|it| it.weapon_range().max(it.meeting_range())).fold(0.0, f64::max)
}

/// How far off a group could see another, if no hill were between them.
fn sight_of(navigation: &Navigation, group: Group<'_>, target: Group<'_>) -> f64 {
    group.sight_range(target, Ground(navigation).cover(target.place()))
}

/// Whether a group has another in sight. Indoors they find each other round corners.
pub(super) fn sees(navigation: &Navigation, group: Group<'_>, target: Group<'_>) -> bool {
    let [group, target] = [group, target].map(|it| it.carrier().unwrap_or(it));
    let distance = group.place().distance(target.place());
    distance <= sight_of(navigation, group, target) && is_unobstructed(navigation, group, target)
}

fn is_unobstructed(navigation: &Navigation, group: Group<'_>, target: Group<'_>) -> bool {
    group.place().distance(target.place()) <= EARSHOT
        || navigation.is_indoors(group.place())
        || group.has_line_of_sight(target, &Ground(navigation))
}

fn is_drawing_near(group: Group<'_>, target: Group<'_>) -> bool {
    (group.place().point - target.place().point).dot(target.velocity() - group.velocity()) > 0.0
}

impl Fights {
    /// Has fights open at the range of weapons, or with `false` only within the meeting range.
    pub fn set_long_range(&mut self, world: &mut World, is_long: bool) {
        self.has_long_range = is_long;
        let ranges = match is_long && self.settings.enabled {
            true => self.units.weapon_ranges(world, self.rules.catalogue()),
            false => WeaponRanges::default(),
        };
        world.set_weapon_ranges(ranges);
    }

    /// The stance by which a group opens fire. One that is fighting already has no reason to wait.
    pub(super) fn opening_stance(&self, group: Group<'_>) -> Stance {
        let stance = group.stance();
        if stance.halts() && self.fight_of(group.id()).is_some() {
            Stance::Engage
        } else if stance == Stance::Ambush && !group.lies_in_wait() {
            Stance::HoldFire
        } else {
            stance
        }
    }

    fn armament(&self, world: &World, group: Group<'_>) -> Armament {
        let fighters = party(group).flat_map(|group| self.units.fighters(world, group));
        Armament::of(self.rules.catalogue(), fighters)
    }

    /// How the fight opens, if either of two groups so far apart fires on the other now. Walls are
    /// left to the caller.
    pub(super) fn opening(
        &self,
        navigation: &Navigation,
        world: &World,
        pair: [Group<'_>; 2],
        distance: f64,
    ) -> Option<Opening> {
        let pair = pair.map(|group| group.carrier().unwrap_or(group));
        // A side may be hostile to itself, but a fight is between sides, and would end in its first round.
        if pair[0].side() == pair[1].side() {
            return None;
        }
        // One that is still running from its last fight is not drawn back into it from afar.
        let is_routed = pair
            .iter()
            .any(|it| matches!(it.diversion(), Some(Diversion::Rout | Diversion::Withdrawal)));
        let farthest =
            pair.map(|it| if is_routed { it.meeting_range() } else { farthest_opening(it) });
        let sights =
            [0, 1].map(|at| LazyCell::new(move || sight_of(navigation, pair[at], pair[1 - at])));
        let may_open = [0, 1].map(|at| {
            distance <= farthest[at]
                && world.enemies_of(pair[at].side()).contains(pair[1 - at].side())
                && distance <= *sights[at]
                && !matches!(self.opening_stance(pair[at]), Stance::HoldFire | Stance::Flee)
                && is_unobstructed(navigation, pair[at], pair[1 - at])
        });
        // Most pairs end here, before their members are read.
        if may_open == [false; 2] {
            return None;
        }
        let limits = [0, 1].map(|at| sights[at].min(farthest[at]));
        let stances = pair.map(|group| self.opening_stance(group));
        let arms = pair.map(|group| self.armament(world, group));
        let approaches = [0, 1].map(|at| {
            let (group, other) = (pair[at], pair[1 - at]);
            let reach = arms[at].reach(&arms[1 - at]);
            // One that has seen the other and is still there has nowhere to run.
            let is_cornered =
                stances[at] == Stance::Flee && !is_running(group) && sees(navigation, group, other);
            let speed = if is_cornered { 0.0 } else { running_speed(group) };
            let is_cut_off = || arms[at].has_melee() && !can_touch(navigation, group, other);
            let is_near = reach.is_some_and(|reach| distance <= reach.max(Approach::CLOSES_FROM));
            match is_near && is_cut_off() {
                true => Approach::new(
                    stances[at],
                    limits[at],
                    arms[at].without_melee().reach(&arms[1 - at]),
                    speed,
                ),
                false => Approach::new(stances[at], limits[at], reach, speed),
            }
        });
        let opens = |at: &usize| {
            let range = self.opening_range(
                &approaches[*at],
                &approaches[1 - at],
                [pair[*at], pair[1 - at]],
            );
            may_open[*at] && range.is_some_and(|range| distance <= range)
        };
        // An ambush comes first, or one who stumbled on it between two looks would spoil it.
        let order = if stances[1] == Stance::Ambush { [1, 0] } else { [0, 1] };
        let opener = order.into_iter().find(opens)?;
        let mut victim = approaches[1 - opener];
        victim.sight = *sights[1 - opener];
        Some(Opening {
            opener,
            surprise: victim.surprise(&approaches[opener], distance),
            range: approaches.iter().filter_map(Approach::fights_at).fold(distance, f64::max),
        })
    }

    /// From how far one group fires on another as they move now.
    fn opening_range(
        &self,
        ours: &Approach,
        theirs: &Approach,
        [group, target]: [Group<'_>; 2],
    ) -> Option<f64> {
        let range = ours.opens_at(theirs, self.rules.settings())?;
        if ours.stance != Stance::Ambush {
            return Some(range);
        }
        // An ambush waits only for as long as its target comes nearer.
        let reach = ours.fights_at()?;
        Some(match (self.fight_of(target.id()).is_some(), is_drawing_near(group, target)) {
            (true, _) => reach,
            (false, true) => range,
            (false, false) => range.max(reach.min(Approach::CLOSES_FROM)),
        })
    }
}
