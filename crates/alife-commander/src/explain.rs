//! A commander's plan, and a group's part in it, in words and as data.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::{Entity, GroupId, Place, SiteId, Span, World, WorldTime};

use crate::commander::Commander;
use crate::memory::{Duty, Holder, Mission, Operation, Progress};
use crate::news::{MissionKind, OperationKind};
use crate::plan::{Decision, MissionInfo, OperationInfo, Plan, SiteAssessment};
use crate::turn::{believed_defence, believed_threat};

/// The text of a plan lists at most so many sites, and as many operations.
const MOST_LISTED: usize = 40;
/// A mission is said to be near a site within this many metres.
const NEAR_A_SITE: f64 = 4000.0;

fn name_of(world: &World, site: SiteId) -> String {
    world.site(site).map_or_else(|| format!("site {site}"), |site| site.name().into())
}

fn in_minutes(span: Span) -> Span {
    Span::from_mins((span.as_secs_f64() / 60.0 + 0.5) as u64)
}

fn ago(world: &World, time: WorldTime) -> String {
    match in_minutes(world.now() - time) {
        Span::ZERO => "just now".into(),
        span => format!("{span} ago"),
    }
}

fn assess(world: &World, commander: &Commander, site: SiteId) -> Option<SiteAssessment> {
    let (memory, now) = (&commander.memory, world.now());
    let state = memory.working.sites.get(&site)?;
    let belief = memory.durable.beliefs.get(&site).copied().unwrap_or_default();
    let is_own = state.holder == Holder::Own;
    Some(SiteAssessment {
        site,
        owner: state.owner,
        decision: state.decision,
        enemy: match is_own {
            true => believed_threat(&belief, now),
            false => believed_defence(memory, site, now),
        },
        looked: belief.looked.filter(|_| !is_own),
        needs: state.needs,
        has: memory.forces.posted(site),
        lost: belief.losses(now),
    })
}

fn belief_in_words(world: &World, site: &SiteAssessment) -> String {
    let SiteAssessment { enemy, needs, has, .. } = site;
    match (site.decision, site.looked) {
        (Decision::Held | Decision::Undermanned | Decision::GivenUp, _) => {
            format!("has {has:.1} squads and needs {needs:.1}, against a threat of {enemy:.1}")
        }
        (_, Some(time)) => {
            format!(
                "is believed to have {enemy:.1} squads, and was looked into {}",
                ago(world, time)
            )
        }
        (_, None) => format!("is guessed to have {enemy:.1} squads"),
    }
}

fn operation_in_words(world: &World, operation: &Operation) -> String {
    let Operation { number, kind, phase, enemy, .. } = operation;
    let (site, groups) = (name_of(world, operation.site), operation.participants.len());
    let left = in_minutes(operation.deadline - world.now());
    let what = match kind {
        OperationKind::Assault | OperationKind::CounterAttack | OperationKind::Raid => {
            format!("{kind} on {site}, planned against {enemy:.1} squads")
        }
        OperationKind::Strike => format!("strike at {enemy:.1} squads near {site}"),
        OperationKind::Scout => format!("scouting {site}"),
        OperationKind::Ambush | OperationKind::Roadblock => format!("{kind} near {site}"),
        OperationKind::Patrol => format!("patrol to {site}"),
        OperationKind::Withdrawal => format!("withdrawal from {site}, before {enemy:.1} squads"),
    };
    let plural = if groups == 1 { "" } else { "s" };
    format!(
        "operation {number}, {what}: {groups} group{plural}, phase {phase} for up to {left} more"
    )
}

/// Players read this, so it names a site where it would otherwise give a group's id.
fn mission_in_words(world: &World, mission: &Mission, at: Place) -> String {
    let kind = mission.kind;
    if let Entity::Site(site) = mission.about {
        return format!("{kind} {}", name_of(world, site));
    }
    let subject = if kind == MissionKind::Silence { "battery" } else { "convoy" };
    match world.nearest_site(at, NEAR_A_SITE, |_| true) {
        Some(site) => format!("{kind} the {subject} near {}", site.name()),
        None => format!("{kind} the {subject}"),
    }
}

pub(crate) fn group(world: &World, commander: &Commander, group: GroupId) -> Option<String> {
    let memory = &commander.memory;
    let about = |site| {
        let belief = assess(world, commander, site).map(|it| belief_in_words(world, &it));
        let name = name_of(world, site);
        belief.map_or(name.clone(), |belief| format!("{name}, which {belief}"))
    };
    let duty = match memory.forces.duty(group)? {
        Duty::Away => return None,
        Duty::Unplaced => "waiting, as its area has no site".into(),
        Duty::Support => "on call".into(),
        Duty::Idle(site) => format!("waiting for orders near {}", name_of(world, site)),
        Duty::Hide(site) => format!("hiding near {}", name_of(world, site)),
        Duty::Refit(site) => format!("fetching supplies from {}", name_of(world, site)),
        Duty::Post(site) => {
            let (place, site_view) = (world.place_of(group)?, world.site(site)?);
            let is_there = place.distance(site_view.place()) <= site_view.radius();
            format!("{} {}", if is_there { "holding" } else { "reinforcing" }, about(site))
        }
        Duty::Operation(number) => {
            let operation = memory.durable.operations.get(&number)?;
            let participant = operation.participants.iter().find(|it| it.group == group)?;
            let part = match participant.progress {
                Progress::Waiting(..) => "; it waits for the slower groups",
                Progress::Riding => "; it has asked for a lift",
                Progress::Broken => "; it has broken, and falls back",
                Progress::Unordered | Progress::Moving | Progress::Arrived => "",
            };
            let has_target = operation.kind.takes_site() || operation.kind == OperationKind::Scout;
            let target = assess(world, commander, operation.site).filter(|_| has_target);
            let belief = target.map(|it| format!("; the site {}", belief_in_words(world, &it)));
            format!("{}{part}{}", operation_in_words(world, operation), belief.unwrap_or_default())
        }
    };
    Some(format!("under commander {}, {duty}", commander.name))
}

fn reason_in_words(world: &World, commander: &Commander, operation: &Operation) -> String {
    let (site, enemy) = (name_of(world, operation.site), operation.enemy);
    let assessment = assess(world, commander, operation.site);
    let belief = assessment.map_or("is unknown".into(), |it| belief_in_words(world, &it));
    let odds = format!("the force is enough against {enemy:.1}");
    match operation.kind {
        OperationKind::Assault => format!("{site} {belief}; {odds}"),
        OperationKind::CounterAttack => format!("{site} was lost of late, and {belief}; {odds}"),
        OperationKind::Raid => format!("{site} is a weak post, which {belief}; {odds}"),
        OperationKind::Scout => format!("{site} is a target, and {belief}"),
        OperationKind::Strike => format!("{enemy:.1} squads were seen near {site}"),
        OperationKind::Ambush => format!("the enemy is expected on the road near {site}"),
        OperationKind::Roadblock => format!("a road into {site} is to be held"),
        OperationKind::Patrol => format!("the way to {site} is to be watched"),
        OperationKind::Withdrawal => format!("{site} cannot be held against {enemy:.1} squads"),
    }
}

pub(crate) fn operation(world: &World, commander: &Commander, it: &Operation) -> OperationInfo {
    OperationInfo {
        operation: it.number,
        kind: it.kind,
        site: it.site,
        at: it.at,
        phase: it.phase,
        deadline: it.deadline,
        groups: it.participants.iter().map(|participant| participant.group).collect(),
        enemy: it.enemy,
        reason: reason_in_words(world, commander, it),
    }
}

pub(crate) fn plan(world: &World, commander: &Commander) -> Option<Plan> {
    let (memory, side) = (&commander.memory, commander.side?);
    let operations = memory.durable.operations.values().map(|it| operation(world, commander, it));
    let missions = memory.durable.missions.iter().map(|(job, mission)| {
        let is_known = |id: &GroupId| world.group(*id).is_some_and(|it| it.side() == side);
        let own = world.group_of(mission.about).filter(is_known).and_then(|id| world.place_of(id));
        let seen = world.contact(side, mission.about).map(|contact| contact.place);
        let at = own.or(seen).unwrap_or(mission.at);
        MissionInfo {
            job: *job,
            kind: mission.kind,
            about: mission.about,
            at,
            text: mission_in_words(world, mission, at),
        }
    });
    let mut plan = Plan {
        commander: commander.name.clone(),
        side,
        style: commander.settings.style,
        groups: memory.forces.all().len() as u32,
        strength: memory.forces.strength(),
        spare: memory.working.totals.spare.max(0.0),
        sites: memory.working.sites.keys().filter_map(|it| assess(world, commander, *it)).collect(),
        operations: operations.collect(),
        missions: missions.collect(),
        text: String::new(),
    };
    plan.text = plan_in_words(world, commander, &plan);
    Some(plan)
}

fn plan_in_words(world: &World, commander: &Commander, plan: &Plan) -> String {
    let Plan { style, groups, strength, spare, .. } = plan;
    let mut text = format!(
        "Commander {} of {} ({style}) has {groups} groups, as strong as {strength:.1} squads, of which \
         {spare:.1} are spare.",
        plan.commander,
        world.side_name(plan.side),
    );
    let operations = commander.memory.durable.operations.values();
    let sites = plan.sites.iter().filter(|site| site.decision != Decision::Distant).map(|site| {
        format!(
            "{} ({}) {}",
            name_of(world, site.site),
            site.decision,
            belief_in_words(world, site)
        )
    });
    let lists: [(&str, Vec<String>); 3] = [
        ("Operations", operations.map(|it| operation_in_words(world, it)).collect()),
        ("Sites", sites.collect()),
        (
            "Missions",
            plan.missions.iter().map(|it| format!("job {}, {}", it.job, it.text)).collect(),
        ),
    ];
    for (heading, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n{heading}:");
        lines.iter().take(MOST_LISTED).for_each(|line| text += &format!("\n  {line}"));
        if lines.len() > MOST_LISTED {
            text += &format!("\n  and {} more", lines.len() - MOST_LISTED);
        }
    }
    text
}
