//! Taking on groups that the host made itself.

use alloc::vec::Vec;

use alife_core::Place;

use crate::Error;
use crate::error::{check_distance, check_place};

/// A group or an empty vehicle that is in the host, as a hand-over sees it.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct LiveGroup {
    /// Your number for it.
    pub key: u64,
    /// Where each living member is, or where the empty vehicle is.
    pub places: Vec<Place>,
    /// Whether it is an empty vehicle.
    pub empty_vehicle: bool,
    /// Whether a player is in it or rides with it, or it holds a slot that a player may take.
    pub has_player: bool,
    /// Whether it is in the world already.
    pub managed: bool,
    /// Whether it is marked never to be virtualised.
    pub ignored: bool,
    /// Whether the mission's author picked it out, to opt it in or out.
    pub picked: bool,
}

impl LiveGroup {
    /// An AI group with living members at these places.
    pub fn new(key: u64, places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self { key, places: places.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Why it can never be handed over, if there is a reason.
    pub fn exclusion(&self) -> Option<Exclusion> {
        let reasons = [
            (self.ignored, Exclusion::Ignored),
            (self.has_player, Exclusion::HasPlayer),
            (self.managed, Exclusion::Managed),
            (self.places.is_empty(), Exclusion::NobodyAlive),
        ];
        reasons.into_iter().find(|(holds, _)| *holds).map(|(_, reason)| reason)
    }
}

/// Why a live group is not taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exclusion {
    /// It is marked never to be virtualised, which beats being picked.
    Ignored,
    /// It has a player, or a player's slot.
    HasPlayer,
    /// It is in the world already.
    Managed,
    /// It has no living member.
    NobodyAlive,
}

/// Which live groups to hand over.
///
/// ```
/// use alife_spawn::*;
///
/// let sentries = LiveGroup::new(1, [[10.0, 0.0], [12.0, 0.0]]);
/// let mut escort = LiveGroup::new(2, [[50.0, 0.0]]);
/// escort.has_player = true;
/// let selection = Handover::All.select([&sentries, &escort])?;
/// assert_eq!(selection.groups, [1]);
/// assert_eq!(selection.excluded, [(2, Exclusion::HasPlayer)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Handover {
    /// All that are offered.
    All,
    /// Those with any living member within so many flat metres of a place.
    Within {
        /// The place.
        centre: Place,
        /// The metres.
        radius: f64,
    },
    /// Those that were picked.
    OptIn,
    /// Those that were not picked.
    OptOut,
}

/// What a [`Handover`] takes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The keys of the groups to take.
    pub groups: Vec<u64>,
    /// The keys of the empty vehicles to take.
    pub vehicles: Vec<u64>,
    /// Those that it would have taken, but must not.
    pub excluded: Vec<(u64, Exclusion)>,
}

impl Handover {
    /// Chooses among live groups. Add each to your world, then call [`Spawner::hand_over`](crate::Spawner::hand_over).
    pub fn select<'a>(
        self,
        offered: impl IntoIterator<Item = &'a LiveGroup>,
    ) -> Result<Selection, Error> {
        if let Self::Within { centre, radius } = self {
            check_place("a hand-over's centre", centre)?;
            check_distance("a hand-over's radius", Some(radius))?;
            if radius == 0.0 {
                return Err(Error::invalid("a hand-over's radius", "must be more than 0"));
            }
        }
        let covers = |group: &&LiveGroup| match self {
            Self::All => true,
            Self::Within { centre, radius } => {
                group.places.iter().any(|place| centre.distance(*place) <= radius)
            }
            Self::OptIn => group.picked,
            Self::OptOut => !group.picked,
        };
        let mut selection = Selection::default();
        for group in offered.into_iter().filter(covers) {
            match group.exclusion() {
                Some(reason) => selection.excluded.push((group.key, reason)),
                None if group.empty_vehicle => selection.vehicles.push(group.key),
                None => selection.groups.push(group.key),
            }
        }
        Ok(selection)
    }
}
