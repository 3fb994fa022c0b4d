//! Whom zombies go for, and what they do to them. These rules keep no state.

use alife_core::{Place, Span};

use super::OutbreakSettings;

/// Someone whom zombies might hunt.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Prey {
    /// Your id for them, or for their group.
    pub id: u64,
    /// Where they are.
    pub place: Place,
    /// Soldiers are hunted before anyone else.
    pub is_soldier: bool,
    /// Zombies cannot hurt anyone in a vehicle, and so do not hunt them.
    pub in_vehicle: bool,
}

impl Prey {
    /// A soldier on foot.
    pub fn soldier(id: u64, place: impl Into<Place>) -> Self {
        Self { id, place: place.into(), is_soldier: true, in_vehicle: false }
    }

    /// Anyone else on foot.
    pub fn civilian(id: u64, place: impl Into<Place>) -> Self {
        Self { is_soldier: false, ..Self::soldier(id, place) }
    }
}

/// What a group of zombies should do now.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Hunt {
    /// Go for this prey.
    Chase(Prey),
    /// Go back to this post, or stay at it.
    Hold(Place),
    /// There is nobody to hunt: go on with whatever it was doing.
    Nothing,
}

/// The figures for the game's own biting. It should name the zombie as the killer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Bite {
    /// The damage of each, where 1 kills.
    pub damage: f64,
    /// How near the zombie must be, in metres.
    pub range: f64,
    /// The time between one zombie's bites.
    pub interval: Span,
}

impl OutbreakSettings {
    /// Whether a faction's groups are zombies.
    pub fn is_zombie(&self, faction: &str) -> bool {
        self.factions.iter().any(|zombies| zombies == faction)
    }

    /// The figures for a real zombie's bites.
    pub fn bite(&self) -> Bite {
        Bite { damage: self.bite_damage, range: self.bite_range, interval: self.bite_interval }
    }

    /// What one zombie does in a round of virtual combat to a target in a vehicle, or on foot.
    pub fn melee_damage_to(&self, in_vehicle: bool) -> f64 {
        if in_vehicle { 0.0 } else { self.melee_damage }
    }

    /// What zombies at `place` should do. `prey` must have everyone within `hunt_range`, in any
    /// order. They chase the nearest soldier, or else the nearest of anyone.
    pub fn hunt(&self, place: Place, prey: impl IntoIterator<Item = Prey>) -> Hunt {
        best_prey(place, place, self.hunt_range, prey).map_or(Hunt::Nothing, Hunt::Chase)
    }

    /// As [`hunt`](Self::hunt), for zombies that garrison `post`. They chase only what is within
    /// `garrison_range` of the post, and otherwise go back to it.
    pub fn guard(&self, place: Place, post: Place, prey: impl IntoIterator<Item = Prey>) -> Hunt {
        best_prey(place, post, self.garrison_range, prey).map_or(Hunt::Hold(post), Hunt::Chase)
    }
}

fn best_prey(
    hunter: Place,
    centre: Place,
    range: f64,
    prey: impl IntoIterator<Item = Prey>,
) -> Option<Prey> {
    let in_reach =
        |prey: &Prey| range > 0.0 && !prey.in_vehicle && centre.distance(prey.place) <= range;
    prey.into_iter().filter(in_reach).min_by(|a, b| {
        let nearer = hunter.distance(a.place).total_cmp(&hunter.distance(b.place));
        b.is_soldier.cmp(&a.is_soldier).then(nearer).then(a.id.cmp(&b.id))
    })
}
