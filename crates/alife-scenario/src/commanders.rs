//! `[[commander]]`: who runs the forces whose `orders` are `command`.

use alife_commander::{Commander, CommanderSettings, Commanders};
use alife_core::settings::Settings;
use alife_world::World;

use crate::document::{Entry, Node, read_settings};
use crate::forces::ForcePlan;
use crate::names::Names;
use crate::problem::Problems;
use crate::sides::Sides;

#[derive(Debug, Clone)]
pub(crate) struct CommanderPlan {
    /// The name of its side or faction.
    faction: String,
    commander: Commander,
    /// Its table, unless only a force's `orders` asked for it.
    table: Option<Node>,
}

fn is_commanded(force: &Entry<ForcePlan>) -> bool {
    force.orders.as_deref() == Some(Commanders::ROLE)
}

/// The commanders of one table, which has one for each side that it names.
fn read_table(
    mut table: Node,
    factions: &Names,
    templates: &Names,
    problems: &mut Problems,
) -> Vec<CommanderPlan> {
    let whole = table.clone();
    let (name, side) = (table.take("name"), table.take("side"));
    let mut settings = CommanderSettings::default();
    read_settings(&table, "commander.", &mut [&mut settings], &["name", "side"], problems);
    templates.require(&settings.buys, whole.at("buys"), problems);
    let Some(side) = side else {
        problems.add(&whole.origin, "a commander needs `side`");
        return Vec::new();
    };
    let sides = serde::Deserialize::deserialize(&side)
        .map_err(|cause| format!("`commander.side`: {cause}"));
    let sides: Vec<String> = problems.note(&side.origin, sides).unwrap_or_default();
    let name = name.map(|name| match name.as_word() {
        Some(_) if sides.len() > 1 => Err("a table with several sides takes no `name`".to_owned()),
        Some(word) => Ok(word.to_owned()),
        None => Err("`commander.name` takes a single value, not a list or a table".to_owned()),
    });
    let name = problems.note(whole.at("name"), name.transpose());
    let Some(name) = name.filter(|_| factions.require(&sides, &side.origin, problems)) else {
        return Vec::new();
    };
    let plan = |faction: String| {
        let commander = Commander::new(&faction).named(name.as_ref().unwrap_or(&faction));
        CommanderPlan {
            faction,
            commander: commander.with_settings(settings.clone()),
            table: Some(whole.clone()),
        }
    };
    sides.into_iter().map(plan).collect()
}

/// The file's commanders, and one with the defaults for each side that has forces for one and none.
pub(crate) fn read(
    root: &mut Node,
    forces: &[Entry<ForcePlan>],
    (sides, templates): (&Sides, &Names),
    problems: &mut Problems,
) -> Vec<CommanderPlan> {
    let (factions, mut plans) = (sides.faction_names(), Vec::<CommanderPlan>::new());
    let add = |plans: &mut Vec<CommanderPlan>,
               plan: CommanderPlan,
               at: &Node,
               problems: &mut Problems| {
        let name = plan.commander.name();
        let is_taken = plans.iter().any(|other| other.commander.name() == name);
        let checked = match is_taken {
            true => Err(format!("there is already a commander `{name}`; give each a `name`")),
            false => Commanders::check_name(name),
        };
        plans.extend(problems.note(at.at("name"), checked).map(|()| plan));
    };
    for table in root.take_tables(Commanders::NAME, problems) {
        for plan in read_table(table.clone(), &factions, templates, problems) {
            add(&mut plans, plan, &table, problems);
        }
    }
    for force in forces.iter().filter(|force| is_commanded(force)) {
        let side = sides.side_of(force.faction());
        if !plans.iter().any(|plan| plan.faction == side || plan.faction == force.faction()) {
            let plan = CommanderPlan {
                faction: side.into(),
                commander: Commander::new(side),
                table: None,
            };
            add(&mut plans, plan, &force.node, problems);
        }
    }
    plans
}

pub(crate) fn behaviour(plans: &[CommanderPlan]) -> Option<Commanders> {
    (!plans.is_empty()).then(|| Commanders::new(plans.iter().map(|plan| plan.commander.clone())))
}

/// Each setting's whole key, with its value.
pub(crate) fn values(plans: &[CommanderPlan]) -> impl Iterator<Item = (String, String)> {
    plans.iter().flat_map(|CommanderPlan { commander, .. }| {
        let key = |key: String| format!("{}.{}.{key}", Commanders::NAME, commander.name());
        commander
            .settings()
            .describe()
            .into_iter()
            .map(move |setting| (key(setting.key), setting.value))
    })
}

/// Refuses the name of a site that is not there, and warns of a commander that has nothing to command.
pub(crate) fn check(
    plans: &[CommanderPlan],
    forces: &[Entry<ForcePlan>],
    world: &World,
    problems: &mut Problems,
) {
    let sites = Names::new("site", world.sites().map(|site| site.name()));
    for CommanderPlan { faction, commander, table } in plans {
        let Some(table) = table else { continue };
        let settings = commander.settings();
        sites.require(&settings.area.around, table.at("area.around"), problems);
        sites.require(&settings.objectives, table.at("objectives"), problems);
        sites.require(&settings.forbidden, table.at("forbidden"), problems);
        let is_its = |force: &Entry<ForcePlan>| {
            let mut factions = world.factions().iter();
            force.faction() == faction
                || factions.any(|it| it.name == force.faction() && it.side == *faction)
        };
        if let Some(origin) = table.written_at("side")
            && settings.buys.is_empty()
            && !forces.iter().any(|force| is_commanded(force) && is_its(force))
        {
            let cause = format!(
                "commander `{}` has no groups, as no force of `{faction}` has `orders = \"command\"`",
                commander.name()
            );
            problems.warn(origin, cause);
        }
    }
}
