//! What a job can ask for.

use alloc::string::String;
use core::fmt;

use alife_core::{GroupId, Span};
use serde::{Deserialize, Serialize};

use crate::entity::Entity;

// Saves keep these by position, so new ones go last.
/// What a job asks for at its place. A function of the same name makes each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Work {
    /// Shell the place.
    #[non_exhaustive]
    Shelling {
        /// How many rounds in all. With 0, whoever answers chooses.
        #[serde(default)]
        rounds: u16,
        /// An enemy to hit in place of the place, wherever the side believes it to be. It names the
        /// side's contact, which may outlast the enemy itself.
        #[serde(default)]
        contact: Option<Entity>,
    },
    /// Strike the place from the air.
    #[non_exhaustive]
    AirStrike {
        /// How many passes. With 0, whoever answers chooses.
        #[serde(default)]
        passes: u16,
        /// An enemy to hit in place of the place, wherever the side believes it to be. It names the
        /// side's contact, which may outlast the enemy itself.
        #[serde(default)]
        contact: Option<Entity>,
    },
    /// Fetch a group, and carry it to the place.
    #[non_exhaustive]
    Lift {
        /// Who is to ride.
        group: GroupId,
    },
    /// Bring goods to the place.
    #[non_exhaustive]
    Goods {
        /// The good's name.
        good: String,
        /// How many.
        count: u64,
        /// Who is to have them, if not the site at the place.
        #[serde(default)]
        holder: Option<Entity>,
    },
    /// Send more groups to the place.
    #[non_exhaustive]
    Reinforcements {
        /// Their template. With none, whoever answers chooses.
        #[serde(default)]
        template: Option<String>,
        /// How many groups.
        #[serde(default = "one")]
        groups: u16,
    },
    /// Anything else, such as a mission for a player. Whoever posts it says when it is done.
    #[non_exhaustive]
    Mission {
        /// What is to be done, in the poster's words: `take`, `escort`, `scout`.
        name: String,
        /// What it concerns. It becomes none when that is gone, and the job goes on.
        #[serde(default)]
        about: Option<Entity>,
    },
}

fn one() -> u16 {
    1
}

alife_core::choice! {
    /// The sort of [`Work`] that a job asks for.
    pub enum JobKind {
        /// Shells from guns.
        #[default]
        Shelling = "shelling",
        /// A strike from the air.
        AirStrike = "air-strike",
        /// A ride for a group.
        Lift = "lift",
        /// A delivery of goods.
        Goods = "goods",
        /// More groups.
        Reinforcements = "reinforcements",
        /// Anything else.
        Mission = "mission",
    }
}

impl Work {
    /// So many shells, or with 0 as many as whoever answers sees fit.
    pub fn shelling(rounds: u16) -> Self {
        Self::Shelling { rounds, contact: None }
    }

    /// So many passes by aircraft, or with 0 as many as whoever answers sees fit.
    pub fn air_strike(passes: u16) -> Self {
        Self::AirStrike { passes, contact: None }
    }

    /// Has shelling or an air strike follow the side's contact on a group or a player.
    #[must_use]
    pub fn on_contact(mut self, target: impl Into<Entity>) -> Self {
        if let Self::Shelling { contact, .. } | Self::AirStrike { contact, .. } = &mut self {
            *contact = Some(target.into());
        }
        self
    }

    /// A ride for a group.
    pub fn lift(group: GroupId) -> Self {
        Self::Lift { group }
    }

    /// Goods for a holder, or with none for the site at the job's place.
    pub fn goods(good: impl Into<String>, count: u64, holder: Option<Entity>) -> Self {
        Self::Goods { good: good.into(), count, holder }
    }

    /// So many groups, of a template or of any.
    pub fn reinforcements(template: Option<&str>, groups: u16) -> Self {
        Self::Reinforcements { template: template.map(String::from), groups }
    }

    /// Work of the poster's own kind.
    pub fn mission(name: impl Into<String>, about: Option<Entity>) -> Self {
        Self::Mission { name: name.into(), about }
    }

    /// Which sort it is.
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Shelling { .. } => JobKind::Shelling,
            Self::AirStrike { .. } => JobKind::AirStrike,
            Self::Lift { .. } => JobKind::Lift,
            Self::Goods { .. } => JobKind::Goods,
            Self::Reinforcements { .. } => JobKind::Reinforcements,
            Self::Mission { .. } => JobKind::Mission,
        }
    }

    /// The entity that it concerns.
    pub fn subject(&self) -> Option<Entity> {
        match *self {
            Self::Lift { group } => Some(group.into()),
            Self::Goods { holder, .. } => holder,
            Self::Mission { about, .. } => about,
            Self::Shelling { .. } | Self::AirStrike { .. } | Self::Reinforcements { .. } => None,
        }
    }
}

impl JobKind {
    /// How long a job of this kind may last, unless its poster says otherwise.
    pub fn default_limit(self) -> Span {
        match self {
            Self::Shelling => Span::from_mins(20),
            Self::AirStrike => Span::from_mins(45),
            Self::Lift => Span::from_hours(3),
            Self::Goods | Self::Reinforcements | Self::Mission => Span::from_hours(8),
        }
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shelling { .. } => f.write_str("shelling"),
            Self::AirStrike { .. } => f.write_str("an air strike"),
            Self::Lift { group } => write!(f, "a lift for group {group}"),
            Self::Goods { good, count, .. } => write!(f, "{count} {good}"),
            Self::Reinforcements { .. } => f.write_str("reinforcements"),
            Self::Mission { name, .. } => write!(f, "the mission `{name}`"),
        }
    }
}
