//! What a group's side knows around it, and what its enemies know of it, for an explanation.

use std::fmt;

use alife_core::Span;
use alife_world::knowledge::{Contact, ContactSource, SideView};
use alife_world::{Entity, Group};
use serde::{Deserialize, Serialize};

use crate::Parts;
use crate::knowledge::Ground;

/// So many of the nearest contacts are listed, from within so many metres.
const MOST_LISTED: usize = 3;
const LISTED_RANGE: f64 = 3000.0;

/// One contact, in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ContactSummary {
    /// The name of the side that holds it.
    pub known_to: String,
    /// Whom it is on.
    pub target: Entity,
    /// How it was last noticed.
    pub source: ContactSource,
    /// Whether it is in sight.
    pub in_sight: bool,
    /// For how long it has been out of sight and hearing.
    pub age: Span,
    /// How far its place is from the explained group, in metres. None is on another map.
    pub distance: Option<f64>,
}

/// What a group's side knows around it, and what its enemies know of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Awareness {
    /// The threat that its side believes to be where it is, if the side keeps contacts.
    pub threat: Option<f64>,
    /// Its side's three nearest contacts within 3 km, the nearest first.
    pub knows_of: Vec<ContactSummary>,
    /// Each side's contact on it.
    pub known_by: Vec<ContactSummary>,
}

impl Awareness {
    pub(crate) fn of(Parts { world, navigation, .. }: &Parts, group: Group<'_>) -> Self {
        let (ground, here) = (Ground(navigation), group.place());
        let ours = SideView::new(world, &ground, group.side());
        let summary = |side, contact: &Contact| ContactSummary {
            known_to: world.side_name(side).into(),
            target: contact.target,
            source: contact.source,
            in_sight: contact.in_sight,
            age: contact.age(world.now()),
            distance: Some(contact.place.distance(here)).filter(|metres| metres.is_finite()),
        };
        let near = ours.contacts_near(here, LISTED_RANGE).into_iter().take(MOST_LISTED);
        let on_it =
            world.sides().filter_map(|side| Some(summary(side, world.contact(side, group.id())?)));
        Self {
            threat: world.keeps_contacts(group.side()).then(|| ours.threat(here)),
            knows_of: near.map(|contact| summary(group.side(), contact)).collect(),
            known_by: on_it.collect(),
        }
    }
}

impl ContactSummary {
    fn freshness(&self) -> String {
        match self.in_sight {
            true => "in sight".into(),
            false => format!("{} {:.0} s ago", self.source, self.age.as_secs_f64()),
        }
    }
}

/// It prints as lines that each begin with a line break, and as nothing if there is nothing to say.
impl fmt::Display for Awareness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for it in &self.knows_of {
            let metres = it.distance.unwrap_or_default();
            write!(f, "\nKnows of {}, {metres:.0} m away: {}.", it.target, it.freshness())?;
        }
        if let Some(threat) = self.threat.filter(|threat| *threat >= 0.05) {
            write!(f, "\nBelieved threat here: {threat:.1}.")?;
        }
        for it in &self.known_by {
            write!(f, "\nKnown to {}: {}", it.known_to, it.freshness())?;
            match it.distance {
                Some(metres) if !it.in_sight => write!(f, ", {metres:.0} m from here.")?,
                Some(_) => f.write_str(".")?,
                None => f.write_str(", on another map.")?,
            }
        }
        Ok(())
    }
}
