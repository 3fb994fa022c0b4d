//! Parked vehicles that were added, changed or removed since a save.

use alife_core::{Chance, Point, VehicleId};
use alife_runtime::EditKind;
use alife_world::merge::EditReport;
use alife_world::record::Remap;
use alife_world::{Part, World};
use serde::{Deserialize, Serialize};

use super::context::MergeContext;
use super::pairs::Pairs;
use crate::Scenario;
use crate::deployment::Deployment;
use crate::description::Description;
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
    /// How many of the count had nowhere to stand.
    left_out: u32,
}

impl PlacedParked {
    /// A lot whose vehicles are taken to be there, though which they are is not known.
    pub(crate) fn assumed(plan: &ParkedPlan, scenario: &Scenario) -> Self {
        let description = plan.describe(scenario.first_map(), &scenario.header.territory);
        Self { description, locked: plan.locked, vehicles: Vec::new(), left_out: 0 }
    }

    /// A lot that has just been given these vehicles.
    pub(crate) fn new(
        plan: &ParkedPlan,
        scenario: &Scenario,
        vehicles: Vec<(VehicleId, Point)>,
    ) -> Self {
        let left_out = plan.count.saturating_sub(vehicles.len() as u32);
        Self { vehicles, left_out, ..Self::assumed(plan, scenario) }
    }

    fn placed_count(&self) -> u32 {
        self.description.count.saturating_sub(self.left_out)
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

/// Applies the edits to every `[[parked]]`, and returns what the next save is to know of them.
pub(super) fn merge(
    context: &mut MergeContext<'_>,
    old: Option<&[PlacedParked]>,
    scenario: &Scenario,
) -> Vec<PlacedParked> {
    let describe = |plan: &Entry<ParkedPlan>| PlacedParked::assumed(plan, scenario);
    let wanted: Vec<PlacedParked> = scenario.parked.iter().map(describe).collect();
    let Some(old) = old else {
        for parked in &wanted {
            let detail = format!("they are taken to be placed, as {}", EditReport::NO_BASELINE);
            context.report.note_unapplied(EditKind::Parked, &parked.description.label(), detail);
        }
        return wanted;
    };
    let (world, remap) = (context.deployment.runtime.world(), context.remap);
    let old: Vec<_> = old.iter().map(|it| it.under_present_names(world, remap)).collect();
    let mut pairs = Pairs::new(&old, &wanted, |parked| parked.description.count);
    pairs.by(|it| (it.description.content(), it.locked));
    pairs.by(|it| (&it.description.side, &it.description.kind, &it.description.details));
    pairs.by(|it| (&it.description.side, &it.description.kind));
    pairs.by(|it| (&it.description.side, &it.description.details));
    pairs.by(|it| (&it.description.kind, &it.description.details));

    for gone in pairs.removed().map(|at| &old[at]) {
        let removed = remove_unused(&mut context.deployment, &mut gone.vehicles.clone(), u32::MAX);
        report_removal(&gone.description, removed, gone.placed_count(), context.report);
    }
    let mut merged = Vec::new();
    for (at, (plan, wanted)) in scenario.parked.iter().zip(&wanted).enumerate() {
        let before = pairs.old_of(at).map(|at| &old[at]);
        let mut lot = wanted.clone();
        let kept = before.map_or(0, |before| keep_vehicles(context, before, &mut lot));
        lot.left_out = lot.description.count.saturating_sub(kept);
        let is_unedited = !context.has_other_edits
            && before.is_some_and(|before| before.description == lot.description);
        if lot.left_out > 0 && !(plan.optional && is_unedited) {
            let chance = context.chance.subject(at as u64).purpose("parked");
            add_vehicles(context, plan, chance, &mut lot);
        }
        merged.push(lot);
    }
    merged
}

fn report_removal(parked: &Description, removed: u32, due: u32, report: &mut EditReport) {
    if removed > 0 {
        report.note_applied(EditKind::Parked, &parked.label(), format!("{removed} removed"));
    }
    if removed < due {
        let detail = format!("{} left alone, as play may have used them", due - removed);
        report.note_unapplied(EditKind::Parked, &parked.label(), detail);
    }
}

/// Passes a saved lot's vehicles on to the lot that it has become, and removes those that this has no
/// place for. It returns how many count towards the new lot, those that were used or lost included.
fn keep_vehicles(
    context: &mut MergeContext<'_>,
    before: &PlacedParked,
    lot: &mut PlacedParked,
) -> u32 {
    let (was, now) = (&before.description, &lot.description);
    let is_alike = (&was.side, &was.kind, &was.details) == (&now.side, &now.kind, &now.details);
    let due = before.placed_count().saturating_sub(if is_alike { now.count } else { 0 });
    lot.vehicles.clone_from(&before.vehicles);
    let removed = remove_unused(&mut context.deployment, &mut lot.vehicles, due);
    report_removal(now, removed, due, context.report);
    let kept = before.placed_count() - removed;
    if before.locked != lot.locked {
        set_locks(&mut context.deployment, lot, kept, context.report);
    }
    kept
}

/// Places the vehicles that a lot lacks, and lists those that have nowhere to stand.
fn add_vehicles(
    context: &mut MergeContext<'_>,
    plan: &Entry<ParkedPlan>,
    chance: Chance,
    lot: &mut PlacedParked,
) {
    let (label, mut problems) = (lot.description.label(), Problems::default());
    let added = context.deployment.park(plan, lot.left_out, chance, &mut problems);
    lot.left_out -= added.len() as u32;
    if !added.is_empty() {
        context.report.note_applied(EditKind::Parked, &label, format!("{} placed", added.len()));
    }
    if lot.left_out > 0 {
        let detail = format!("{} not placed: {}", lot.left_out, problems.first_cause());
        context.report.note_unapplied(EditKind::Parked, &label, detail);
    }
    lot.vehicles.extend(added);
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
