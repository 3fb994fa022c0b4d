//! The warnings of `check` about a world that has been built, for what is allowed but seldom meant.

use alife_runtime::Runtime;
use alife_runtime::navigation::Request;
use alife_runtime::world::{Group, Site};

use crate::output::position;

/// Only an even sample of this many groups on foot is tested.
const SAMPLE: usize = 64;

pub(crate) fn world_warnings(runtime: &Runtime) -> Vec<String> {
    cut_off_sites(runtime).chain(stranded_sides(runtime)).chain(oversized(runtime)).collect()
}

fn walkers<'a>(runtime: &'a Runtime, wanted: impl Fn(&Group<'a>) -> bool) -> Vec<Group<'a>> {
    let all = || runtime.world().groups().filter(|group| group.mode() == "foot" && wanted(group));
    all().step_by(all().count() / SAMPLE + 1).collect()
}

fn any_reaches(runtime: &Runtime, groups: &[Group<'_>], site: &Site<'_>) -> bool {
    let navigation = runtime.navigation();
    groups.iter().any(|group| {
        navigation.mode_id(group.mode()).is_ok_and(|mode| {
            let goal = navigation.nearest_standing(mode, site.place(), site.radius());
            goal.is_some_and(|goal| {
                navigation.is_reachable(Request::new(mode, group.place(), goal))
            })
        })
    })
}

fn cut_off_sites(runtime: &Runtime) -> impl Iterator<Item = String> {
    let sample = walkers(runtime, |_| true);
    let is_cut_off =
        move |site: &Site<'_>| !sample.is_empty() && !any_reaches(runtime, &sample, site);
    runtime.world().sites().filter(is_cut_off).map(|site| {
        let at = position(site.place().point);
        format!("site `{}` at {at} cannot be reached on foot", site.name())
    })
}

fn stranded_sides(runtime: &Runtime) -> impl Iterator<Item = String> {
    let world = runtime.world();
    let is_stranded = move |side: &_| {
        let sample =
            walkers(runtime, |group| group.side() == *side && group.role() == Some("advance"));
        let mut goals = world.sites().filter(|site| site.owner() != Some(*side)).peekable();
        !sample.is_empty()
            && goals.peek().is_some()
            && !goals.any(|site| any_reaches(runtime, &sample, &site))
    };
    world.sides().filter(is_stranded).map(|side| {
        format!("`{}` advances, but can walk to no site that is not its own", world.side_name(side))
    })
}

fn oversized(runtime: &Runtime) -> Option<String> {
    let most = runtime.settings().spawn.max_members?;
    let group = runtime.world().groups().find(|group| group.members().count() > most as usize)?;
    let template = group.template();
    Some(format!("a `{template}` has more members than `spawn.max_members`, which is {most}"))
}
