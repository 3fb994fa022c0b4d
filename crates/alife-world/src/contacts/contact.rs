//! What a side knows of one enemy.

use alloc::vec::Vec;

use alife_core::{Place, Point, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::content::Force;
use crate::entity::{Entity, SideId};
use crate::roster::UnitKind;

/// A sighting that nobody keeps up still counts as current for this long.
const CURRENT_FOR: Span = Span::from_secs(10);
/// A target is taken to keep its course for at most this long.
const KEEPS_COURSE_FOR: Span = Span::from_secs(60);

alife_core::choice! {
    /// How a side came by a contact.
    pub enum ContactSource {
        /// A group or a player saw it.
        #[default]
        Seen = "seen",
        /// It was heard, so its place is rough.
        Heard = "heard",
        /// A command reported it.
        Reported = "reported",
    }
}

alife_core::choice! {
    /// Why a side no longer has a contact.
    pub enum ContactEnd {
        /// Nobody has seen or heard it for too long.
        #[default]
        Faded = "faded",
        /// Someone looked where it was, and found nothing.
        Cleared = "cleared",
        /// It was wiped out or removed in plain sight.
        Gone = "gone",
        /// It is no longer an enemy.
        Peace = "peace",
    }
}

/// So many members of one class, or vehicles of one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct UnitCount {
    /// The class, or the kind of vehicle.
    pub kind: UnitKind,
    /// How many.
    pub count: u32,
}

/// What could be seen of an enemy's strength. Wounds, ammunition, morale and the groups that it
/// carries cannot be seen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Strength {
    /// Its members who were not down, crews included.
    pub members: u32,
    /// Its vehicles.
    pub vehicles: u32,
    /// Its kind of force.
    pub force: Force,
    /// A rough measure of the threat that it is, in which a squad of eight counts 1. It is 0 for
    /// civilians, and for a group that is all down.
    pub power: f64,
    /// Its faction, as a position in [`World::factions`](crate::World::factions). A player has none.
    pub faction: Option<usize>,
    /// Its vehicles, and its members who were not their crews.
    pub units: Vec<UnitCount>,
}

/// What a side knows of one enemy group or hostile player. It may be out of date, and the target
/// may be dead.
///
/// ```
#[doc = example_world!()]
/// world.edit().keep_contacts("blue", true)?;
/// world.edit().add_group(NewGroup::new("sentry", "blue", [100.0, 100.0]))?;
/// let tank = world.edit().add_group(NewGroup::new("tank", "red", [1100.0, 100.0]))?;
/// world.advance(Span::from_secs(10));
///
/// let contact = world.contact(world.side_named("blue")?, tank).unwrap();
/// assert!(contact.in_sight && contact.radius(world.now()) == 0.0);
/// assert_eq!(contact.strength.as_ref().unwrap().force, Force::Armour);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Contact {
    /// The group or the player.
    pub target: Entity,
    /// Its side. A player may have none.
    pub side: Option<SideId>,
    /// Where it was.
    pub place: Place,
    /// How it was moving, in metres a second east and north.
    pub velocity: Point,
    /// Whether it was in the air.
    pub airborne: bool,
    /// When it was last seen or heard; while it is in sight, when it was last seen to change.
    pub seen: WorldTime,
    /// Whether a group has it in sight, so that it does not age. What a friend's group sees is as
    /// old as `world.knowledge.share_delay`.
    pub in_sight: bool,
    /// How it was last noticed.
    pub source: ContactSource,
    /// The side that noticed it: the one that holds this contact, or a friend.
    pub noticed_by: SideId,
    /// How far from `place` it may have been even then, in metres.
    pub error: f64,
    /// How fast that distance grows while it is out of sight, in metres a second.
    pub drift: f64,
    /// When it is dropped if it stays out of sight. It means nothing while it is in sight.
    pub expires: WorldTime,
    /// What was seen of its strength, unless it has only ever been heard.
    pub strength: Option<Strength>,
}

impl Contact {
    /// The confidence that is left in a contact when it is dropped.
    pub const LAST_CONFIDENCE: f64 = 0.25;

    /// A squad of riflemen that a side only supposes to stand at a place, such as the garrison of a
    /// site that nobody has looked into. It is for a [forecast](crate::knowledge::SideView::forecast),
    /// and is in nobody's list of contacts. `target` is whatever it is supposed to be at.
    pub fn supposed(by: SideId, target: Entity, side: Option<SideId>, place: Place) -> Self {
        Self {
            target,
            side,
            place,
            velocity: Point::default(),
            airborne: false,
            seen: WorldTime::ZERO,
            in_sight: false,
            source: ContactSource::Reported,
            noticed_by: by,
            error: 0.0,
            drift: 0.0,
            expires: WorldTime::ZERO,
            strength: None,
        }
    }

    /// For how long it has been out of sight and hearing.
    pub fn age(&self, now: WorldTime) -> Span {
        if self.in_sight { Span::ZERO } else { now - self.seen }
    }

    /// Whether it is in sight or was a moment ago, so that its place is good enough to aim at.
    pub fn is_current(&self, now: WorldTime) -> bool {
        self.source != ContactSource::Heard && self.age(now) <= CURRENT_FOR
    }

    /// How far from [`place`](Self::place) it may be by now, in metres.
    pub fn radius(&self, now: WorldTime) -> f64 {
        self.error + self.drift * self.age(now).as_secs_f64()
    }

    /// Where it would be if it had kept its course, for a minute at most. That may be off the map.
    pub fn expected_place(&self, now: WorldTime) -> Place {
        let seconds = self.age(now).min(KEEPS_COURSE_FOR).as_secs_f64();
        Place::new(self.place.map, self.place.point + self.velocity * seconds)
    }

    /// How much to trust it: 1 when it is fresh, falling evenly to
    /// [`LAST_CONFIDENCE`](Self::LAST_CONFIDENCE).
    pub fn confidence(&self, now: WorldTime) -> f64 {
        let life = (self.expires - self.seen).as_secs_f64().max(1e-6);
        1.0 - (1.0 - Self::LAST_CONFIDENCE) * (self.age(now).as_secs_f64() / life).min(1.0)
    }

    /// Its [power](Strength::power). One that has only been heard is taken for a squad.
    pub fn power(&self) -> f64 {
        self.strength.as_ref().map_or(1.0, |strength| strength.power)
    }

    /// The group that it stands for, unless it is a player.
    pub fn group(&self) -> Option<alife_core::GroupId> {
        if let Entity::Group(group) = self.target { Some(group) } else { None }
    }
}
