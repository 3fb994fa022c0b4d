//! One side of a fight that has not happened, for working out its odds.

use alloc::vec::Vec;

use crate::{Catalogue, Error, FULL, Fighter, Group, Roster, UnitId};

/// Fighters of one unit, taken together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stack {
    pub unit: UnitId,
    pub count: u32,
    /// The sum of their health.
    pub health: u64,
    /// The sum of their fire, in hundredths of an ordinary fighter's.
    pub aim: u64,
}

/// Units and their circumstances, for [`estimate`](crate::estimate()) and [`odds`](crate::odds()).
/// Its vehicles count as crewed. [`clear`](Self::clear) and refill one to avoid allocating.
///
/// ```
/// use alife_combat::{Force, Group, Rules, estimate};
///
/// let rules = Rules::default();
/// let attackers = Force::parse("rifleman:8", rules.catalogue())?;
/// let mut defenders = attackers.clone();
/// defenders.set_posture(Group::new(0, 0).cover(0.8))?;
/// assert!(estimate(&rules, &attackers, &defenders).b_wins > 0.5);
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Force {
    pub(crate) stacks: Vec<Stack>,
    pub(crate) posture: Group,
}

impl Default for Force {
    fn default() -> Self {
        Self { stacks: Vec::new(), posture: Group::new(0, 0) }
    }
}

impl Force {
    /// The fresh force that a roster lists.
    ///
    /// # Errors
    /// If the catalogue lacks one of its units.
    pub fn from_roster(roster: &Roster, catalogue: &Catalogue) -> Result<Self, Error> {
        let mut force = Self::default();
        for (name, count) in roster.entries() {
            force.add(catalogue.require(name)?, count);
        }
        Ok(force)
    }

    /// The fresh force that text such as `rifleman:8 tank:1` lists.
    ///
    /// # Errors
    /// If the text is not a [`Roster`], or the catalogue lacks one of its units.
    pub fn parse(roster: &str, catalogue: &Catalogue) -> Result<Self, Error> {
        Self::from_roster(&roster.parse()?, catalogue)
    }

    /// Empties it and resets its posture, but keeps its memory.
    pub fn clear(&mut self) {
        self.stacks.clear();
        self.posture = Group::new(0, 0);
    }

    /// Adds `count` unhurt, ordinary fighters.
    pub fn add(&mut self, unit: UnitId, count: u32) {
        let each = u64::from(count);
        self.pile(Stack { unit, count, health: each * u64::from(FULL), aim: each * 100 });
    }

    /// Adds a fighter with its health and skill, as if on foot. The fallen are skipped, and one
    /// with no ammunition or a wrecked turret adds no fire.
    pub fn add_fighter(&mut self, fighter: &Fighter) {
        let health = fighter.health.min(FULL.saturating_sub(fighter.damage.hull));
        let is_silent = fighter.ammunition == Some(0) || fighter.damage.turret >= FULL;
        let aim = if is_silent { 0 } else { fighter.aim().min(150) };
        self.pile(Stack {
            unit: fighter.unit,
            count: (health > 0).into(),
            health: health.into(),
            aim,
        });
    }

    /// Gives it all of a group's circumstances but its key, side and bearing, so
    /// `Group::new(0, 0).cover(0.5)` will do.
    ///
    /// # Errors
    /// If one of the group's values is out of range.
    pub fn set_posture(&mut self, group: Group) -> Result<(), Error> {
        group.check().map(|()| self.posture = group)
    }

    /// How many fighters it has.
    pub fn count(&self) -> u64 {
        self.stacks.iter().map(|stack| u64::from(stack.count)).sum()
    }

    fn pile(&mut self, more: Stack) {
        if more.count == 0 {
            return;
        }
        match self.stacks.iter_mut().find(|stack| stack.unit == more.unit) {
            Some(stack) => {
                stack.count = stack.count.saturating_add(more.count);
                stack.health = stack.health.saturating_add(more.health);
                stack.aim = stack.aim.saturating_add(more.aim);
            }
            None => self.stacks.push(more),
        }
    }

    /// Its fighters, each with the mean health and skill of its unit, keyed from `first_key`.
    pub(crate) fn fighters(&self, first_key: u64) -> impl Iterator<Item = Fighter> {
        let alike = |stack: &Stack| {
            let count = u64::from(stack.count);
            let health = (stack.health / count).min(FULL.into()) as u16;
            let mut fighter = Fighter::new(0, stack.unit).health(health).autonomous(true);
            // Too little fire for the lowest skill means that some of them have no ammunition.
            let armed = (stack.aim / 50).min(count);
            fighter.skill = (stack.aim / armed.max(1)).saturating_sub(50).min(100) as u8;
            (0..count).map(move |at| if at < armed { fighter } else { fighter.ammunition(0) })
        };
        let fighters = self.stacks.iter().flat_map(alike);
        fighters.zip(first_key..).map(|(fighter, key)| Fighter { key, ..fighter })
    }
}
