//! `alife explain`.

use std::path::PathBuf;

use alife_commander::{Commander, Commanders};
use alife_replay::words::{whereabouts, with_names};
use alife_runtime::world::{Belongings, Fate, Outcome, SideId, UnitKind};
use alife_runtime::{Event, GroupId, Place, Runtime, Span, World, WorldEvent, WorldTime};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{Output, clock, count, progress, seconds, warn};
use crate::scenario_options::ScenarioOptions;
use crate::simulation::{HostOptions, Simulation};
use crate::table::Table;

/// How much of a group's past is shown to people.
const MOST_MOMENTS: usize = 20;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// A scenario file, a folder with a scenario.toml, or a preset's name
    scenario: PathBuf,
    /// When, from the start of the run
    #[arg(long, value_name = "DURATION")]
    at: Span,
    /// The group's id, as events and the replay give it
    #[arg(long, value_name = "ID", value_parser = group_id, required_unless_present_any = ["commander", "all"])]
    group: Option<GroupId>,
    /// In place of a group: a commander's name, which is its side's unless it was given one
    #[arg(long, value_name = "NAME", conflicts_with = "group")]
    commander: Option<String>,
    /// In place of a group: every group as it is then, without its past
    #[arg(long, conflicts_with_all = ["group", "commander"])]
    all: bool,
    /// The seed, in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: ScenarioOptions,
    #[command(flatten)]
    host: HostOptions,
}

fn group_id(text: &str) -> Result<GroupId, &'static str> {
    text.parse().ok().and_then(GroupId::new).ok_or("an id is a whole number from 1")
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let &Arguments { at, group, .. } = arguments;
    let ready = arguments.options.source(Some(&arguments.scenario), arguments.seed)?.build()?;
    ready.warnings.iter().for_each(warn);
    let mut simulation = Simulation::start(ready, &arguments.host)?;
    if arguments.all {
        simulation.run(at, &progress("running", 0), |_, _| Ok(()))?;
        return explain_all(simulation.runtime(), output);
    }
    let Some(group) = group else {
        return explain_commander(
            simulation,
            at,
            arguments.commander.as_deref().unwrap_or_default(),
            output,
        );
    };
    let world = simulation.runtime().world();
    let mut history = History { group, moments: Vec::new() };
    if let Some(start) = world.group(group) {
        history.note(world.now(), format!("starts {}", whereabouts(world, start.place())));
    }
    simulation.run(at, &progress("running", 0), |runtime, events| {
        events.iter().for_each(|(time, event)| history.notice(runtime, *time, event));
        Ok(())
    })?;

    let runtime = simulation.runtime();
    let world = runtime.world();
    if !world.contains(group) && history.moments.is_empty() {
        let ids = || world.groups().map(|group| group.id());
        let range = ids()
            .min()
            .zip(ids().max())
            .map(|(a, b)| format!("; their ids are between {a} and {b}"));
        let groups = count(ids().count());
        return Err(Failure::input(format!(
            "none of the {groups} groups at {at} is group {group}{}",
            range.unwrap_or_default()
        )));
    }
    let (mut json, text) = present_state(runtime, group);
    let past = history.moments.iter();
    json["history"] = past
        .map(|(time, what, times)| json!({ "t": seconds(*time), "what": what, "times": times }))
        .collect();
    output.result(&json, || format!("{text}\n\n{}", history.table()))
}

/// A group as it is now, for scripts and for people.
fn present_state(runtime: &Runtime, group: GroupId) -> (Value, String) {
    let (world, explanation) = (runtime.world(), runtime.explain(group).ok());
    let role = world.group(group).and_then(|group| group.role());
    let text = explanation
        .as_ref()
        .map_or_else(|| format!("Group {group} is gone."), |it| with_names(runtime, it));
    let orders =
        explanation.iter().flat_map(|now| &now.orders).map(|it| with_names(runtime, &it.task));
    let json = json!({
        "group": group,
        "time_s": seconds(world.now()),
        "alive": explanation.is_some(),
        "at": explanation.as_ref().map(|now| now.place.point),
        "map": explanation.as_ref().map(|now| &world.maps()[now.place.map.index()].name),
        "activity": explanation.as_ref().map(|now| now.activity),
        "real": world.group(group).is_some_and(|group| group.is_real()),
        "role": role,
        "orders": orders.collect::<Vec<String>>(),
        "diversion": explanation.as_ref().and_then(|now| now.diversion),
        "goods": explanation.as_ref().map(|now| &now.goods),
        "why": text,
    });
    (json, text + &role.map(|role| format!("\nRole: {role}.")).unwrap_or_default())
}

fn explain_all(runtime: &Runtime, output: Output) -> Result<(), Failure> {
    let mut ids: Vec<GroupId> = runtime.world().groups().map(|group| group.id()).collect();
    ids.sort_unstable();
    let (groups, texts): (Vec<_>, Vec<_>) =
        ids.into_iter().map(|id| present_state(runtime, id)).unzip();
    output.result(&json!({ "groups": groups }), || texts.join("\n\n"))
}

fn explain_commander(
    mut simulation: Simulation,
    at: Span,
    name: &str,
    output: Output,
) -> Result<(), Failure> {
    let plan = |runtime: &Runtime| {
        let commanders = runtime.behaviour::<Commanders>();
        commanders.and_then(|all| all.plan(runtime.world(), name)).ok_or_else(|| {
            let names: Vec<&str> =
                commanders.iter().flat_map(|all| all.commanders()).map(Commander::name).collect();
            let known = if names.is_empty() {
                "the scenario has none".into()
            } else {
                format!("there are: {}", names.join(", "))
            };
            Failure::input(format!("there is no commander `{name}`; {known}"))
        })
    };
    // A wrong name is refused before the run.
    plan(simulation.runtime())?;
    simulation.run(at, &progress("running", 0), |_, _| Ok(()))?;
    let plan = plan(simulation.runtime())?;
    output.result(&plan, || plan.to_string())
}

fn killer_in_words(world: &World, side: Option<SideId>, kind: Option<UnitKind>) -> String {
    let Some(side) = side.map(|side| world.side_name(side)) else { return String::new() };
    match kind {
        Some(kind) => format!(" by {side}'s {}", world.unit_kind_name(kind)),
        None => format!(" by {side}"),
    }
}

fn goods_in_words(belongings: &Belongings) -> String {
    let Some(holder) = belongings.goods_holder() else { return String::new() };
    let goods: Vec<_> = belongings.goods().map(|(good, count)| format!("{count} {good}")).collect();
    format!(", and leaves {} with {holder}", goods.join(", "))
}

/// What happened to one group. The same thing several times in a row is one entry, with a count.
struct History {
    group: GroupId,
    moments: Vec<(WorldTime, String, u32)>,
}

impl History {
    fn note(&mut self, time: WorldTime, what: String) {
        match self.moments.last_mut().filter(|(_, last, _)| *last == what) {
            Some((.., times)) => *times += 1,
            None => self.moments.push((time, what, 1)),
        }
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "a history tells only of some kinds of event"
    )]
    fn notice(&mut self, runtime: &Runtime, time: WorldTime, event: &Event) {
        let (world, id) = (runtime.world(), self.group);
        let what = match event {
            Event::Spawned { group, .. } if *group == Some(id) => "a body is spawned".into(),
            Event::Despawned { group, .. } if *group == Some(id) => "a body is despawned".into(),
            Event::FightStarted { fight, groups, at, .. } if groups.contains(&id) => {
                format!("starts fight {fight} {}", whereabouts(world, *at))
            }
            Event::FightEnded { fight, groups, winner, .. } if groups.contains(&id) => match winner
            {
                Some(side) => format!("fight {fight} is won by {}", world.side_name(*side)),
                None => format!("fight {fight} ends"),
            },
            Event::World(event) => match self.in_words(world, event) {
                Some(what) => what,
                None => return,
            },
            _ => return,
        };
        self.note(time, what);
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "a history tells only of some kinds of event"
    )]
    fn in_words(&self, world: &World, event: &WorldEvent) -> Option<String> {
        use WorldEvent::*;
        let (id, near) = (self.group, |at: Place| whereabouts(world, at));
        Some(match *event {
            GroupAdded { group, .. } if group == id && self.moments.is_empty() => {
                "is created".into()
            }
            GroupGone { group, at, fate, by_side, by_kind, ref belongings, .. } if group == id => {
                let by = killer_in_words(world, by_side, by_kind);
                format!("is {fate} {}{by}{}", near(at), goods_in_words(belongings))
            }
            VehicleGone {
                group, fate: Fate::Destroyed, by_side, by_kind, ref belongings, ..
            } if group == Some(id) => {
                let by = killer_in_words(world, by_side, by_kind);
                format!("has a vehicle destroyed{by}{}", goods_in_words(belongings))
            }
            Diverted { group, reason, .. } if group == id => format!("is diverted: {reason}"),
            Arrived { group, at, .. } if group == id => format!("arrives {}", near(at)),
            Crossed { group, at, .. } if group == id => format!("leaves a gate {}", near(at)),
            Killed { group, ref belongings, .. } if group == id => {
                format!("loses a member{}", goods_in_words(belongings))
            }
            Met { group, other, .. } if group == id => format!("meets group {other}"),
            Stalled { group, .. } if group == id => "can get no nearer to its goal".into(),
            OrderEnded { group, outcome: Outcome::Failed(why), .. } if group == id => {
                format!("fails an order: {why}")
            }
            _ => return None,
        })
    }

    fn table(&self) -> Table {
        let earlier = self.moments.len().saturating_sub(MOST_MOMENTS);
        let mut table = Table::default();
        if earlier > 0 {
            table.row([&"", &format!("… {} earlier, which --json lists …", count(earlier))]);
        }
        for (time, what, times) in &self.moments[earlier..] {
            let times = if *times > 1 { format!(" (×{times})") } else { String::new() };
            table.row([&clock(*time), &format!("{what}{times}")]);
        }
        table
    }
}
