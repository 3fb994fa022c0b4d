//! Forces that were added, retuned or removed since a save. Each is placed once, and only once.

use alife_runtime::EditKind;
use alife_world::merge::EditReport;
use alife_world::record::Remap;
use alife_world::{Loading, World};

use super::context::MergeContext;
use super::force_pairs::pair;
use super::known_force::{ForceStatus, KnownForce};
use crate::description::Description;
use crate::document::Entry;
use crate::forces::ForcePlan;
use crate::problem::Problems;

/// Places the forces that are new, and returns all that the next save is to know of.
pub(super) fn merge(
    context: &mut MergeContext<'_>,
    old: Option<&[KnownForce]>,
    forces: &[(&Entry<ForcePlan>, Description)],
) -> Vec<KnownForce> {
    let wanted: Vec<KnownForce> =
        forces.iter().map(|(_, force)| KnownForce::new(force, ForceStatus::Placed)).collect();
    let Some(old) = old else {
        for (_, force) in forces {
            let detail = format!("it is taken to be placed, as {}", EditReport::NO_BASELINE);
            context.report.note_unapplied(EditKind::Force, &force.label(), detail);
        }
        return wanted;
    };
    let world = context.deployment.runtime.world();
    let known: Vec<KnownForce> =
        old.iter().map(|force| under_present_names(force, world, &wanted, context.remap)).collect();
    let pairs = pair(&known, &wanted, world);

    let mut merged = Vec::new();
    for (at, (plan, force)) in forces.iter().enumerate() {
        let status = match pairs.old_of(at).map(|old| &known[old]) {
            Some(before) if before.status != ForceStatus::LeftOut => {
                report_already_placed(before, force, context.report);
                Some(ForceStatus::Placed)
            }
            Some(before)
                if plan.optional
                    && !context.has_other_edits
                    && before.description.differences(force).is_empty() =>
            {
                Some(ForceStatus::LeftOut)
            }
            Some(_) | None => place(context, plan, force, at),
        };
        merged.extend(status.map(|status| KnownForce::new(force, status)));
    }
    for KnownForce { description, status } in pairs.removed().map(|at| &known[at]) {
        if *status == ForceStatus::Placed {
            let detail = "the scenario no longer has it, but its groups stay";
            context.report.note_unapplied(EditKind::Force, &description.label(), detail);
        }
        if *status != ForceStatus::LeftOut {
            merged.push(KnownForce::new(description, ForceStatus::Removed));
        }
    }
    merged
}

/// Places a force that has no groups yet. One that fails and is not optional gets no status, so that
/// it is new to the next load too.
fn place(
    context: &mut MergeContext<'_>,
    plan: &Entry<ForcePlan>,
    force: &Description,
    position: usize,
) -> Option<ForceStatus> {
    let chance = context.chance.purpose("force").subject(position as u64);
    let (label, mut problems) = (force.label(), Problems::default());
    let count = context.deployment.place_force(plan, chance, &mut problems);
    let report = &mut *context.report;
    if count == 0 {
        let detail = format!("it is not placed: {}", problems.first_cause());
        report.note_unapplied(EditKind::Force, &label, detail);
        return plan.optional.then_some(ForceStatus::LeftOut);
    }
    report.note_applied(EditKind::Force, &label, format!("{count} placed, for {}", force.side));
    if problems.any() {
        let detail = format!("some are not placed: {}", problems.first_cause());
        report.note_unapplied(EditKind::Force, &label, detail);
    }
    Some(ForceStatus::Placed)
}

/// Lists a force whose groups are placed, if it has been retuned or put back.
fn report_already_placed(before: &KnownForce, force: &Description, report: &mut EditReport) {
    let keys = before.description.differences(force);
    let mut detail = match (before.status == ForceStatus::Removed, keys.is_empty()) {
        (false, true) => return,
        (false, false) => format!("its groups are placed, and the change to {keys} alters none"),
        (true, _) => "it was placed once already".into(),
    };
    let old = &before.description;
    let may_be_new = before.status == ForceStatus::Removed
        || (&old.side, &old.kind) != (&force.side, &force.kind);
    if force.name.is_none() && may_be_new {
        let old = old.label();
        detail += &format!("; if it is not `{old}` but a new force, add a copy with a `name`");
    }
    report.note_unapplied(EditKind::Force, &force.label(), detail);
}

fn under_present_names(
    saved: &KnownForce,
    world: &World,
    wanted: &[KnownForce],
    remap: &Remap,
) -> KnownForce {
    let (loading, force) = (Loading::restart(world, remap), &saved.description);
    let is_wanted =
        |name: &str| wanted.iter().any(|force| force.description.name.as_deref() == Some(name));
    let name = force.name.as_deref().map(|name| remap.resolve(name, is_wanted).unwrap_or(name));
    let description = Description {
        name: name.map(String::from),
        side: loading.faction(&force.side).unwrap_or(&force.side).into(),
        kind: loading.template(&force.kind).unwrap_or(&force.kind).into(),
        ..force.clone()
    };
    KnownForce { description, status: saved.status }
}
