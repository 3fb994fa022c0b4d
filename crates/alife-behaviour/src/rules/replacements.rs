//! Sites raise groups in place of those that were lost.

use alloc::vec::Vec;

use alife_react::{Bus, Cascade, Error};
use alife_world::{Command, FactionDefinition, NewGroup, Place, SideId, Site, Source};

use crate::bookkeeping::vehicles;
use crate::domain::StockDomain;
use crate::input::RuleInput;
use crate::memory::GroupKind;
use crate::output::RuleOutput;
use crate::settings::{FactionSettings, Recruitment};
use crate::trigger::Trigger;

/// How many of a side's sites are tried for each group.
const SITES_TRIED: usize = 16;

/// A faction, by position, that has lost groups and may raise some now.
struct FactionDue(usize);

pub(super) fn register(bus: &mut Bus<StockDomain>) -> Result<(), Error> {
    bus.add_cause_with("short-handed", |trigger, input, output, cascade| {
        if matches!(trigger, Trigger::ReplacementCheck) {
            factions_due(input, output).for_each(|faction| cascade.publish(FactionDue(faction)));
        }
    })?;
    bus.add_consequence("replace", replace)
}

/// The positions of the factions that have lost groups and may raise some now.
pub(crate) fn factions_due(
    input: &RuleInput<'_>,
    output: &RuleOutput<'_>,
) -> impl Iterator<Item = usize> {
    let is_due = |faction: &FactionDefinition| {
        let rules = &input.settings.for_faction(&faction.name).replacements;
        let last = || output.memory.last_replacements.get(&faction.name);
        let is_owed = |kind: &GroupKind| kind.lost > 0 && kind.faction == faction.name;
        rules.source != Recruitment::None
            && last().is_none_or(|last| input.now >= *last + rules.interval)
            && output.memory.group_kinds.all.iter().any(is_owed)
    };
    let factions = input.world.factions().iter().enumerate();
    factions.filter(move |(_, faction)| is_due(faction)).map(|(position, _)| position)
}

fn replace(
    due: &FactionDue,
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    _: &mut Cascade,
) -> bool {
    let world = input.world;
    let Some(faction) = world.factions().get(due.0) else { return false };
    let Ok(side) = world.side_named(&faction.side) else { return false };
    let settings = input.settings.for_faction(&faction.name);
    let rules = &settings.replacements;
    output.memory.last_replacements.insert(faction.name.clone(), input.now);
    let mut sites = raising_sites(input, output, settings, side);
    let (mut rolls, mut has_raised) = (input.rolls("replace", due.0 as u64), false);
    for _ in 0..rules.groups {
        let kinds = &output.memory.group_kinds.all;
        let weight = |kind: &GroupKind| {
            if kind.faction == faction.name { f64::from(kind.lost) } else { 0.0 }
        };
        let Some(position) = rolls.weighted(kinds.iter().map(weight)) else { break };
        let kind = kinds[position].clone();
        for _ in 0..SITES_TRIED.min(sites.len()) {
            let site = sites.swap_remove(rolls.below(sites.len() as u64) as usize);
            if is_clear(input, side, site, rules.clearance)
                && raise(input, output, &kind, site).is_some()
            {
                output.memory.group_kinds.all[position].lost -= 1;
                output.memory.kinds_being_raised.push(position as u32);
                vehicles::remove_abandoned(input, output, position as u32);
                has_raised = true;
                break;
            }
        }
    }
    has_raised
}

/// The sites of a side that are of a kind to raise groups, and have anything to pay with.
fn raising_sites<'a>(
    input: &RuleInput<'a>,
    output: &RuleOutput<'_>,
    settings: &FactionSettings,
    side: SideId,
) -> Vec<Site<'a>> {
    let (kinds, least) = (&settings.replacements.kinds, price(settings, 1));
    let raises = |site: &Site<'_>| {
        site.owner() == Some(side)
            && (kinds.is_empty() || kinds.iter().any(|kind| kind == site.kind()))
            && (least == 0 || stock_for(input, output, settings, *site) >= least)
    };
    input.world.sites().filter(raises).collect()
}

/// Whether every enemy and every player is at least so far from a site's edge.
fn is_clear(input: &RuleInput<'_>, side: SideId, site: Site<'_>, clearance: f64) -> bool {
    let is_far = |place: Place| place.distance(site.place()) > site.radius() + clearance;
    !input.has_enemy_near(side, site, clearance) && input.players().all(|(_, place)| is_far(place))
}

/// What a faction pays for something that has this price in the world.
fn price(settings: &FactionSettings, listed: u64) -> u64 {
    let rules = &settings.replacements;
    if rules.source == Recruitment::Stock { listed.saturating_mul(rules.price.into()) } else { 0 }
}

/// What a site can spend. It spends only once in a tick, since the world does not yet show what
/// another faction of its side has just paid.
fn stock_for(
    input: &RuleInput<'_>,
    output: &RuleOutput<'_>,
    settings: &FactionSettings,
    site: Site<'_>,
) -> u64 {
    let has_paid = output.commands.as_slice().iter().any(
        |command| matches!(command, Command::BuyGroup { site: payer, .. } if *payer == site.id()),
    );
    if has_paid { 0 } else { input.world.goods_count(site.id(), &settings.goods.name) }
}

/// Pays for a group and adds it at a site, unless the site cannot pay or has no ground for it.
fn raise(
    input: &RuleInput<'_>,
    output: &mut RuleOutput<'_>,
    kind: &GroupKind,
    site: Site<'_>,
) -> Option<()> {
    let (world, settings) = (input.world, input.settings.for_faction(&kind.faction));
    let price = price(settings, world.template_price(&kind.template).ok()?);
    if world.goods_count(site.id(), &settings.goods.name) < price {
        return None;
    }
    let mode = world.template_mode(&kind.template).ok()?;
    let ground = input.senses.standing_near(mode, site.place(), site.radius())?;
    let group = NewGroup::new(kind.template.as_str(), kind.faction.as_str(), ground);
    let group = group.role(kind.role.name()).source(Source::Replacement);
    output.commands.push(Command::buy_group(site.id(), group, Some(&settings.goods.name), price));
    Some(())
}
