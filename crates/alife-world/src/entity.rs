//! The names of things in the world.

use core::fmt;
use core::ops::BitOr;

use alife_core::{GroupId, MemberId, PlayerId, SiteId, VehicleId};
use serde::{Deserialize, Serialize};

alife_core::id! {
    /// One order given to one group.
    OrderId
}

alife_core::id! {
    /// An area that forbids something.
    ZoneId
}

alife_core::id! {
    /// One job on the board.
    JobId
}

/// A side, by its position among the world's sides. Saves keep its name instead.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "u8", into = "u8")]
pub struct SideId(u8);

impl SideId {
    /// How many sides a world can have.
    pub const LIMIT: usize = 32;

    /// The side at this position.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::LIMIT).then_some(Self(index as u8))
    }

    /// The side's position, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u8> for SideId {
    type Error = &'static str;
    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::from_index(index.into()).ok_or("a side's position must be under 32")
    }
}

impl From<SideId> for u8 {
    fn from(side: SideId) -> Self {
        side.0
    }
}

/// A set of sides. Make one from a side, by collecting sides, or with `|`.
///
/// ```
/// use alife_world::{SideId, Sides};
///
/// let [blue, red, green] = [0, 1, 2].map(|index| SideId::from_index(index).unwrap());
/// let both = Sides::from(blue) | red;
/// assert!(both.contains(blue) && both.contains(red) && !both.contains(green));
/// assert!(Sides::NONE.is_empty() && !both.is_empty());
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Sides(pub(crate) u32);

impl Sides {
    /// Every side.
    pub const ALL: Self = Self(u32::MAX);
    /// No side.
    pub const NONE: Self = Self(0);

    /// Whether the side is in the set.
    #[inline]
    pub fn contains(self, side: SideId) -> bool {
        self.0 >> side.0 & 1 == 1
    }

    /// Whether the set has no side.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The set as a mask, with a bit for each side's position.
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl From<SideId> for Sides {
    fn from(side: SideId) -> Self {
        Self(1 << side.0)
    }
}

impl<T: Into<Sides>> BitOr<T> for Sides {
    type Output = Self;
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl FromIterator<SideId> for Sides {
    fn from_iter<I: IntoIterator<Item = SideId>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | Self::from(side).0))
    }
}

macro_rules! entities {
    ($($variant:ident($id:ident) $word:literal,)+) => {
        /// Anything that has an id.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Entity {
            $(#[doc = concat!("A ", $word, ".")] $variant($id),)+
        }

        impl Entity {
            /// The number of its id. Things of different kinds may have the same one.
            pub fn id(self) -> u64 {
                match self { $(Self::$variant(id) => id.get(),)+ }
            }
        }

        $(impl From<$id> for Entity {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        })+

        impl fmt::Display for Entity {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$variant(id) => write!(f, "{} {id}", $word),)+ }
            }
        }
    };
}

entities! {
    Group(GroupId) "group",
    Member(MemberId) "member",
    Vehicle(VehicleId) "vehicle",
    Player(PlayerId) "player",
    Site(SiteId) "site",
    Zone(ZoneId) "zone",
}
