//! The result of a fight that the game really played.

use crate::error::within;
use crate::{Error, Roster};

const LONGEST_SECONDS: f64 = 31_536_000.0;

/// Who fought, who survived and how long it took. No survivors on a side means a fight to the last.
#[derive(Debug, Clone, PartialEq)]
pub struct RecordedFight {
    rosters: [Roster; 2],
    left: [u32; 2],
    seconds: f64,
}

impl RecordedFight {
    /// A fight between `a` and `b`, with the survivors of each.
    ///
    /// # Errors
    /// If a roster is empty, more survived than fought, or it did not take from no time to a year.
    pub fn new(
        a: Roster,
        b: Roster,
        a_left: u32,
        b_left: u32,
        seconds: f64,
    ) -> Result<Self, Error> {
        within("the size of `a`", a.total().into(), 1.0, Roster::MOST_FIGHTERS.into())?;
        within("the size of `b`", b.total().into(), 1.0, Roster::MOST_FIGHTERS.into())?;
        within("`a_left`", a_left.into(), 0.0, a.total().into())?;
        within("`b_left`", b_left.into(), 0.0, b.total().into())?;
        within("`seconds`", seconds, 0.0, LONGEST_SECONDS)?;
        Ok(Self { rosters: [a, b], left: [a_left, b_left], seconds })
    }

    /// The rosters of `a` and `b`.
    pub fn rosters(&self) -> &[Roster; 2] {
        &self.rosters
    }

    /// The survivors of `a` and `b`.
    pub fn left(&self) -> [u32; 2] {
        self.left
    }

    /// How long it took.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether a side was wiped out.
    pub fn is_to_the_last(&self) -> bool {
        self.left.contains(&0)
    }
}
