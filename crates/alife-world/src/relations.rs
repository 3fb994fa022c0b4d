//! How sides regard each other: directed and graded.

use alloc::vec;
use alloc::vec::Vec;

use crate::content::Catalogue;
use crate::entity::{SideId, Sides};
use crate::error::Error;

alife_core::choice! {
    /// What a graded relation amounts to.
    pub enum Attitude {
        /// −0.5 or less.
        Hostile = "hostile",
        /// In between.
        #[default]
        Neutral = "neutral",
        /// 0.5 or more.
        Friendly = "friendly",
    }
}

impl Attitude {
    /// The attitude of a relation from −1 to 1.
    pub fn of(relation: f64) -> Self {
        match relation {
            ..=-0.5 => Self::Hostile,
            0.5.. => Self::Friendly,
            _ => Self::Neutral,
        }
    }
}

pub(crate) fn check_relation(relation: f64) -> Result<(), Error> {
    let sound = (-1.0..=1.0).contains(&relation);
    sound.then_some(()).ok_or_else(|| Error::invalid("a relation", "must be from -1 to 1"))
}

#[derive(Debug, Clone)]
pub(crate) struct Relations {
    grades: Vec<[f64; SideId::LIMIT]>,
    /// For each side, those that it attacks.
    hostile: [Sides; SideId::LIMIT],
    /// For each side, those that it attacks or that attack it.
    at_odds: [Sides; SideId::LIMIT],
}

impl Relations {
    pub(crate) fn new(catalogue: &Catalogue) -> Result<Self, Error> {
        let none = [Sides::NONE; SideId::LIMIT];
        let grades = vec![[0.0; SideId::LIMIT]; SideId::LIMIT];
        let mut relations = Self { grades, hostile: none, at_odds: none };
        for side in catalogue.sides.entries() {
            let from = catalogue.side(&side.name)?;
            relations.set(from, from, 1.0);
            for (others, grade) in [(&side.friends, 1.0), (&side.enemies, -1.0)] {
                for other in others {
                    let to = catalogue.side(other)?;
                    relations.set(from, to, grade);
                    relations.set(to, from, grade);
                }
            }
        }
        for side in catalogue.sides.entries() {
            for (other, grade) in &side.relations {
                check_relation(*grade)?;
                relations.set(catalogue.side(&side.name)?, catalogue.side(other)?, *grade);
            }
        }
        Ok(relations)
    }

    pub(crate) fn grade(&self, from: SideId, to: SideId) -> f64 {
        self.grades[from.index()][to.index()]
    }

    #[inline]
    pub(crate) fn enemies_of(&self, side: SideId) -> Sides {
        self.hostile[side.index()]
    }

    #[inline]
    pub(crate) fn at_odds_with(&self, side: SideId) -> Sides {
        self.at_odds[side.index()]
    }

    pub(crate) fn set(&mut self, from: SideId, to: SideId, grade: f64) {
        self.grades[from.index()][to.index()] = grade;
        let put = |sides: &mut Sides, side: SideId, on: bool| {
            sides.0 = sides.0 & !Sides::from(side).0 | u32::from(on) << side.index();
        };
        let hostile = Attitude::of(grade) == Attitude::Hostile;
        put(&mut self.hostile[from.index()], to, hostile);
        let at_odds = hostile || self.hostile[to.index()].contains(from);
        put(&mut self.at_odds[from.index()], to, at_odds);
        put(&mut self.at_odds[to.index()], from, at_odds);
    }
}
