//! Gates that were added or removed in play.

use alife_core::Place;
use alife_navigation::Gate;
use alife_world::{Loading, Travel};
use serde::{Deserialize, Serialize};

use crate::Parts;
use crate::error::Error;

/// The world rounds a route's points, so a leg's end may be this many metres from its gate's.
const ROUNDING: f64 = 1.0;

/// How the gates in force differ from those that the world was built with.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GateChanges {
    added: Vec<Gate>,
    /// These are kept by value, so that an edit to the scenario cannot make them mean others.
    removed: Vec<Gate>,
}

impl GateChanges {
    /// Whether the gates are as they were built.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }

    /// The gates in force, given those that the world was built with.
    pub fn applied_to(&self, built: &[Gate]) -> Vec<Gate> {
        let kept = built.iter().filter(|gate| !self.removed.contains(gate));
        kept.chain(&self.added).cloned().collect()
    }

    /// The same changes in a world whose maps may have other ids.
    pub fn follow_maps(self, loading: &Loading<'_>) -> Result<Self, Error> {
        // A removed gate whose map is gone needs no removing.
        let removed = self.removed.into_iter().filter_map(|gate| loading.places_in(gate).ok());
        Ok(Self { removed: removed.collect(), added: loading.places_in(self.added)? })
    }

    /// Adds a gate. Groups that were stalled plan again.
    pub fn add(&mut self, parts: &mut Parts, gate: Gate) -> Result<(), Error> {
        let gates = parts.navigation.gates().iter().chain([&gate]).cloned().collect();
        parts.navigation.set_gates(gates)?;
        parts.world.replan(|_, _, _| false);
        self.added.push(gate);
        Ok(())
    }

    /// Removes the gates with an end within a radius of `at`, and the other as near to `to` if that
    /// is given. Groups whose routes pass them plan again.
    pub fn remove(
        &mut self,
        parts: &mut Parts,
        at: Place,
        to: Option<Place>,
        radius: f64,
    ) -> Result<(), Error> {
        let (gone, kept): (Vec<Gate>, Vec<Gate>) =
            parts.navigation.gates().iter().cloned().partition(|gate| joins(gate, at, to, radius));
        if gone.is_empty() {
            let goal = to.map(|to| format!(" and leads to {to}")).unwrap_or_default();
            return Err(Error::NoGate(format!("within {radius} m of {at}{goal}")));
        }
        parts.navigation.set_gates(kept)?;
        parts.world.replan(|_, from, next| {
            matches!(next.travel, Travel::Gate { .. })
                && gone.iter().any(|gate| joins(gate, from, Some(next.place), ROUNDING))
        });
        for gate in gone {
            match self.added.iter().position(|added| *added == gate) {
                Some(position) => drop(self.added.remove(position)),
                None => self.removed.push(gate),
            }
        }
        Ok(())
    }
}

fn joins(gate: &Gate, at: Place, to: Option<Place>, radius: f64) -> bool {
    let [first, second] = gate.ends;
    [(first, second), (second, first)].into_iter().any(|(near, far)| {
        near.distance(at) <= radius && to.is_none_or(|to| far.distance(to) <= radius)
    })
}
