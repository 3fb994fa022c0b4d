//! Parked vehicles that were added, changed or removed since a save.

use alife_core::{Chance, Point, VehicleId};
use alife_runtime::EditKind;
use alife_world::merge::EditReport;
use alife_world::record::Remap;
use alife_world::{Part, World};
use serde::{Deserialize, Serialize};

use super::pairs::Pairs;
use super::{Description, Placed};
use crate::Scenario;
use crate::deployment::Deployment;
use crate::document::Entry;
use crate::parked::ParkedPlan;
use crate::problem::Problems;

/// A host's physics may shift a vehicle by this many metres without anyone having used it.
const DRIFT: f64 = 25.0;

/// One `[[parked]]`, with the vehicles that it made.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct PlacedParked {
    description: Description,
    locked: bool,
    /// Each with where it was put. They are fewer than the count if some are not known.
    vehicles: Vec<(VehicleId, Point)>,
}

impl PlacedParked {
    pub(crate) fn new(
        plan: &ParkedPlan,
        scenario: &Scenario,
        vehicles: Vec<(VehicleId, Point)>,
    ) -> Self {
        Self { description: plan.describe(scenario), locked: plan.locked, vehicles }
    }

    fn under_present_names(&self, world: &World, remap: &Remap) -> Self {
        let (mut present, Description { side, kind, .. }) = (self.clone(), &self.description);
        let is_kind = |name: &str| world.vehicle_kinds().iter().any(|kind| kind.name == name);
        present.description.kind = remap.resolve(kind, is_kind).unwrap_or(kind).into();
        present.description.side =
            remap.resolve(side, |name| world.side_named(name).is_ok()).unwrap_or(side).into();
        present
    }
}

/// Whether a vehicle is still as the scenario left it.
fn is_unused(world: &World, (id, put): (VehicleId, Point)) -> bool {
    world.vehicle(id).is_some_and(|vehicle| {
        vehicle.seats().all(|seat| seat.is_none())
            && vehicle.pose().place.point.distance(put) <= DRIFT
            && Part::ALL.iter().all(|part| vehicle.damage(*part) == 0.0)
            && world.key(id).is_none()
            && world.data(id).is_empty()
            && world.goods(id).next().is_none()
    })
}

/// Removes up to so many unused vehicles, the last first, and says how many it did.
fn remove_unused(
    deployment: &mut Deployment<'_>,
    vehicles: &mut Vec<(VehicleId, Point)>,
    most: u32,
) -> u32 {
    let mut removed = 0;
    vehicles.reverse();
    vehicles.retain(|vehicle| {
        let is_removed = removed < most
            && is_unused(deployment.runtime.world(), *vehicle)
            && deployment.runtime.edit().remove_vehicle(vehicle.0).is_ok();
        removed += u32::from(is_removed);
        !is_removed
    });
    vehicles.reverse();
    removed
}

pub(super) fn merge(
    deployment: &mut Deployment<'_>,
    (old, scenario): (Option<&Placed>, &Scenario),
    (remap, chance): (&Remap, &Chance),
    report: &mut EditReport,
) -> Vec<PlacedParked> {
    let describe = |plan: &Entry<ParkedPlan>| PlacedParked::new(plan, scenario, Vec::new());
    let wanted: Vec<PlacedParked> = scenario.parked.iter().map(describe).collect();
    let Some(old) = old else {
        for parked in &wanted {
            let detail = format!("they are taken to be placed, as {}", EditReport::NO_BASELINE);
            report.note_unapplied(EditKind::Parked, &parked.description.label(), detail);
        }
        return wanted;
    };
    let world = deployment.runtime.world();
    let old: Vec<_> = old.parked.iter().map(|it| it.under_present_names(world, remap)).collect();
    let mut pairs = Pairs::new(&old, &wanted, |parked| parked.description.count);
    pairs.by(|it| (it.description.content(), it.locked));
    pairs.by(|it| (&it.description.side, &it.description.kind, &it.description.details));
    pairs.by(|it| (&it.description.side, &it.description.kind));
    pairs.by(|it| (&it.description.side, &it.description.details));
    pairs.by(|it| (&it.description.kind, &it.description.details));

    for PlacedParked { description, vehicles, .. } in pairs.removed().map(|at| &old[at]) {
        let removed = remove_unused(deployment, &mut vehicles.clone(), u32::MAX);
        report_removal(description, (removed, description.count), report);
    }
    let mut placed = Vec::new();
    for (at, (plan, wanted)) in scenario.parked.iter().zip(&wanted).enumerate() {
        let (before, chance) = (pairs.old_of(at).map(|at| &old[at]), chance.subject(at as u64));
        placed.push(update(deployment, (before, wanted), (plan, chance.purpose("parked")), report));
    }
    placed
}

fn report_removal(parked: &Description, (removed, due): (u32, u32), report: &mut EditReport) {
    if removed > 0 {
        report.note_applied(EditKind::Parked, &parked.label(), format!("{removed} removed"));
    }
    if removed < due {
        let detail = format!("{} left alone, as play may have used them", due - removed);
        report.note_unapplied(EditKind::Parked, &parked.label(), detail);
    }
}

/// Makes one `[[parked]]` what it now says. Vehicles that were used or lost count towards it.
fn update(
    deployment: &mut Deployment<'_>,
    (before, wanted): (Option<&PlacedParked>, &PlacedParked),
    (plan, chance): (&Entry<ParkedPlan>, Chance),
    report: &mut EditReport,
) -> PlacedParked {
    let (mut placed, now) = (wanted.clone(), &wanted.description);
    let mut standing = 0;
    if let Some(PlacedParked { description: was, locked, vehicles }) = before {
        placed.vehicles.clone_from(vehicles);
        let is_alike = (&was.side, &was.kind, &was.details) == (&now.side, &now.kind, &now.details);
        let due = if is_alike { was.count.saturating_sub(now.count) } else { was.count };
        let removed = remove_unused(deployment, &mut placed.vehicles, due);
        report_removal(now, (removed, due), report);
        standing = was.count - removed;
        if *locked != wanted.locked {
            set_locks(deployment, &placed, standing, report);
        }
    }
    let (missing, mut problems) = (now.count.saturating_sub(standing), Problems::default());
    if missing > 0 {
        let added = deployment.park(plan, missing, chance, &mut problems);
        if !added.is_empty() {
            report.note_applied(EditKind::Parked, &now.label(), format!("{} placed", added.len()));
        }
        let short = missing - added.len() as u32;
        if short > 0 {
            let detail = format!("{short} not placed: {}", problems.first_cause());
            report.note_unapplied(EditKind::Parked, &now.label(), detail);
            // The next load tries them again.
            placed.description.count -= short;
        }
        placed.vehicles.extend(added);
    }
    placed
}

fn set_locks(
    deployment: &mut Deployment<'_>,
    placed: &PlacedParked,
    standing: u32,
    report: &mut EditReport,
) {
    let mut changed = 0;
    for &vehicle in &placed.vehicles {
        if is_unused(deployment.runtime.world(), vehicle) {
            changed +=
                u32::from(deployment.runtime.edit().set_locked(vehicle.0, placed.locked).is_ok());
        }
    }
    let label = placed.description.label();
    if changed > 0 {
        let state = if placed.locked { "locked" } else { "unlocked" };
        report.note_applied(EditKind::Parked, &label, format!("{changed} {state}"));
    }
    if changed < standing {
        let detail = format!("{} keep their locks, as play may have used them", standing - changed);
        report.note_unapplied(EditKind::Parked, &label, detail);
    }
}
