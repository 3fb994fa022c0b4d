//! How sides regard each other: directed and graded.

use alloc::vec::Vec;

use crate::content::Catalogue;
use crate::{Error, Event, SideId, Sides, World};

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
    pub(crate) hostile: [Sides; SideId::LIMIT],
    /// For each side, those that it attacks or that attack it.
    pub(crate) at_odds: [Sides; SideId::LIMIT],
}

impl Relations {
    pub(crate) fn new(catalogue: &Catalogue) -> Result<Self, Error> {
        let none = [Sides::NONE; SideId::LIMIT];
        let grades = alloc::vec![[0.0; SideId::LIMIT]; SideId::LIMIT];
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

impl World {
    /// How one side regards another, from −1 to 1.
    pub fn relation(&self, from: SideId, to: SideId) -> f64 {
        self.relations.grades[from.index()][to.index()]
    }

    /// The sides that this one attacks.
    pub fn enemies_of(&self, side: SideId) -> Sides {
        self.relations.hostile[side.index()]
    }

    /// The sides that this one attacks or is attacked by.
    pub fn at_odds_with(&self, side: SideId) -> Sides {
        self.relations.at_odds[side.index()]
    }

    /// The sides that this one is friendly to, which is usually also itself.
    pub fn friends_of(&self, side: SideId) -> Sides {
        let friendly =
            |other: &SideId| Attitude::of(self.relation(side, *other)) == Attitude::Friendly;
        self.sides().filter(friendly).collect()
    }

    pub(crate) fn set_relation(&mut self, from: &str, to: &str, grade: f64) -> Result<(), Error> {
        let (from, to) = (self.catalogue.side(from)?, self.catalogue.side(to)?);
        check_relation(grade)?;
        let before = self.relations.hostile;
        self.relations.set(from, to, grade);
        if before != self.relations.hostile {
            self.for_every_group(Self::enlist);
            self.tell(Event::RelationsChanged);
        }
        Ok(())
    }
}
