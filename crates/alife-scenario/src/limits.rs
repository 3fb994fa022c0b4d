//! The limits on what a scenario's tables add up to, which are checked before anything is built.

use alife_world::TemplateDefinition;

use crate::catalogue::Kinds;
use crate::document::Entry;
use crate::forces::ForcePlan;
use crate::parked::ParkedPlan;
use crate::problem::Problems;
use crate::zones::ZonePlan;

/// This is enough for the greatest number of groups, each of the largest stock template.
const MOST_MEMBERS: u64 = 60_000_000;
/// These two are the world's own limits.
const MOST_VEHICLES: u64 = 16_000_000;
const MOST_ZONES: usize = 4096;

pub(crate) fn check(
    kinds: &Kinds,
    forces: &[Entry<ForcePlan>],
    parked: &[Entry<ParkedPlan>],
    zones: &[Entry<ZonePlan>],
    problems: &mut Problems,
) {
    let mut check_total = |what, list: fn(&TemplateDefinition) -> &[String], others: u64, limit| {
        let in_force = |force: &Entry<ForcePlan>| {
            let template = kinds.definition.templates.iter().find(|it| it.name == force.template);
            // A spawn point makes its group only when a player comes near.
            let each = template.filter(|_| !force.ambient).map_or(0, |it| count(list(it)));
            u64::from(force.count) * each
        };
        let total = forces.iter().map(in_force).fold(others, u64::saturating_add);
        if let Some(largest) = forces.iter().max_by_key(|it| in_force(it)).filter(|_| total > limit)
        {
            let cause = format!("the scenario has {total} {what} in all; the limit is {limit}");
            problems.add_past_limit(largest.at("count"), cause);
        }
    };
    let parked = parked.iter().map(|plan| u64::from(plan.count)).sum();
    check_total("members", |template| &template.members, 0, MOST_MEMBERS);
    check_total("vehicles", |template| &template.vehicles, parked, MOST_VEHICLES);
    if let Some(extra) = zones.get(MOST_ZONES) {
        problems.add_past_limit(extra.origin(), format!("there can be at most {MOST_ZONES} zones"));
    }
}

/// How many a template's list such as `["rifleman:2", "medic"]` stands for.
fn count(entries: &[String]) -> u64 {
    let number = |entry: &String| alife_core::NameCount::new(entry).count();
    entries.iter().map(|entry| number(entry).map_or(1, u64::from)).sum()
}
