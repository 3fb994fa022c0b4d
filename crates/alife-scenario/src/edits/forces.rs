//! Forces that were added, retuned or removed since a save. Each is placed once, and only once.

use alife_core::Chance;
use alife_runtime::EditKind;
use alife_world::merge::EditReport;
use alife_world::record::Remap;
use alife_world::{Loading, World};

use super::pairs::Pairs;
use super::{Description, Placed};
use crate::Scenario;
use crate::deployment::Deployment;
use crate::problem::Problems;

/// Places the forces that are new. It gives the file's forces that count as placed, and those that
/// were placed and that the file no longer has.
pub(super) fn merge(
    deployment: &mut Deployment<'_>,
    (old, scenario): (Option<&Placed>, &Scenario),
    (remap, chance): (&Remap, &Chance),
    report: &mut EditReport,
) -> (Vec<Description>, Vec<Description>) {
    let (plans, wanted): (Vec<_>, Vec<_>) = scenario.described_forces().unzip();
    let Some(old) = old else {
        for force in &wanted {
            let detail = format!("it is taken to be placed, as {}", EditReport::NO_BASELINE);
            report.note_unapplied(EditKind::Force, &force.label(), detail);
        }
        return (wanted, Vec::new());
    };
    let follow = |force| under_present_names(force, deployment.runtime.world(), &wanted, remap);
    let known: Vec<_> = old.forces.iter().chain(&old.former_forces).map(follow).collect();
    let pairs = pair(&known, old.forces.len(), &wanted);

    let mut placed = Vec::new();
    for (at, (plan, force)) in plans.into_iter().zip(&wanted).enumerate() {
        let mut problems = Problems::default();
        let detail = match pairs.old_of(at) {
            Some(before) if before >= old.forces.len() => Some("it was placed once already".into()),
            Some(before) => {
                let keys = Some(known[before].differences(force)).filter(|keys| !keys.is_empty());
                keys.map(|keys| {
                    format!("its groups are placed, and the change to {keys} alters none")
                })
            }
            None => {
                let chance = chance.purpose("force").subject(at as u64);
                let count = deployment.place_force(plan, chance, &mut problems);
                if count == 0 {
                    let detail = format!("it is not placed: {}", problems.first_cause());
                    report.note_unapplied(EditKind::Force, &force.label(), detail);
                    continue;
                }
                let detail = format!("{count} placed, for {}", force.side);
                report.note_applied(EditKind::Force, &force.label(), detail);
                problems.any().then(|| format!("some are not placed: {}", problems.first_cause()))
            }
        };
        if let Some(detail) = detail {
            report.note_unapplied(EditKind::Force, &force.label(), detail);
        }
        placed.push(force.clone());
    }
    for at in pairs.removed().filter(|at| *at < old.forces.len()) {
        let detail = "the scenario no longer has it, but its groups stay";
        report.note_unapplied(EditKind::Force, &known[at].label(), detail);
    }
    (placed, pairs.removed().map(|at| known[at].clone()).collect())
}

fn under_present_names(
    saved: &Description,
    world: &World,
    wanted: &[Description],
    remap: &Remap,
) -> Description {
    let loading = Loading::restart(world, remap);
    let is_wanted = |name: &str| wanted.iter().any(|force| force.name.as_deref() == Some(name));
    let name = saved.name.as_deref().map(|name| remap.resolve(name, is_wanted).unwrap_or(name));
    Description {
        name: name.map(String::from),
        side: loading.faction(&saved.side).unwrap_or(&saved.side).into(),
        kind: loading.template(&saved.kind).unwrap_or(&saved.kind).into(),
        ..saved.clone()
    }
}

/// Pairs the file's forces with the `known` ones, of which the first `current` were in the file at
/// the save. In doubt two forces are the same, since that cannot double an army.
fn pair<'a>(
    known: &'a [Description],
    current: usize,
    wanted: &'a [Description],
) -> Pairs<'a, Description> {
    let mut pairs = Pairs::new(known, wanted, |force| force.count);
    let is_named = |force: &Description| force.name.is_some();
    let (is_current, is_former) = (|at: usize| at < current, |at: usize| at >= current);

    pairs.by_among(|force| (&force.name, &force.side), |_, old| is_named(old), is_named);
    pairs.by_among(|force| &force.name, |at, old| is_named(old) && is_current(at), is_named);
    pair_unless_both_named(&mut pairs, is_current, Description::content);
    pair_unless_both_named(&mut pairs, is_former, Description::content);
    pair_unless_both_named(&mut pairs, is_current, |it| (&it.side, &it.kind, &it.details));
    pair_unless_both_named(&mut pairs, is_current, |it| (&it.side, it.count, &it.details));
    pair_unless_both_named(&mut pairs, is_current, |it| (&it.side, &it.kind));
    pair_unless_both_named(&mut pairs, is_current, |it| (&it.kind, it.count, &it.details));
    let is_old_unnamed = |at: usize, old: &Description| is_current(at) && !is_named(old);
    pairs.by_among(|force| &force.side, is_old_unnamed, |new| !is_named(new));
    pairs
}

/// A force may gain or lose its name, but two names are two forces.
fn pair_unless_both_named<'a, K: Ord>(
    pairs: &mut Pairs<'a, Description>,
    admits: impl Fn(usize) -> bool,
    key: impl Fn(&'a Description) -> K,
) {
    for (was_named, is_named) in [(false, false), (false, true), (true, false)] {
        let admits_old =
            |at: usize, old: &Description| admits(at) && old.name.is_some() == was_named;
        pairs.by_among(&key, admits_old, |new| new.name.is_some() == is_named);
    }
}
