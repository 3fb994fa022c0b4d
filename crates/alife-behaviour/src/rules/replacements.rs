//! Sites raise groups in place of those that were lost.

use alloc::vec::Vec;

use alife_react::{Bus, Cascade, Error};
use alife_world::{Command, FactionDefinition, NewGroup, Site, Source};

use crate::billets::{Billet, full_size};
use crate::desk::{Desk, Life, Prompt, Scene};
use crate::{Conduct, Recruitment, derelicts};

/// How many of a side's sites are tried for each group.
const TRIES: usize = 16;

/// A faction, by position, that has lost groups and may raise some now.
struct ShortHanded(usize);

pub(super) fn register(bus: &mut Bus<Life>) -> Result<(), Error> {
    bus.add_cause_with("short-handed", |prompt, scene, desk, cascade| {
        if matches!(prompt, Prompt::Muster) {
            short_handed(scene, desk).for_each(|faction| cascade.publish(ShortHanded(faction)));
        }
    })?;
    bus.add_consequence("replace", replace)
}

pub(crate) fn short_handed(scene: &Scene<'_>, desk: &Desk<'_>) -> impl Iterator<Item = usize> {
    let is_due = |faction: &FactionDefinition| {
        let rules = &scene.tuning.conduct(&faction.name).replacements;
        let last = || desk.memory.musters.get(&faction.name);
        rules.source != Recruitment::None
            && last().is_none_or(|last| scene.now >= *last + rules.interval)
            && desk.memory.billets.0.iter().any(|b| b.vacant > 0 && b.faction == faction.name)
    };
    scene.world.factions().iter().enumerate().filter(move |(_, f)| is_due(f)).map(|(at, _)| at)
}

fn replace(short: &ShortHanded, scene: &Scene<'_>, desk: &mut Desk<'_>, _: &mut Cascade) -> bool {
    let world = scene.world;
    let Some(faction) = world.factions().get(short.0) else { return false };
    let Ok(side) = world.side_named(&faction.side) else { return false };
    let conduct = scene.tuning.conduct(&faction.name);
    let rules = &conduct.replacements;
    desk.memory.musters.insert(faction.name.clone(), scene.now);
    let least = price(conduct, 1);
    let raises = |site: &Site<'_>| {
        site.owner() == Some(side)
            && (rules.kinds.is_empty() || rules.kinds.iter().any(|kind| kind == site.kind()))
            && (least == 0 || stock_for(scene, desk, conduct, *site) >= least)
    };
    let mut sites: Vec<_> = world.sites().filter(raises).collect();
    let (mut rolls, mut raised) = (scene.rolls("replace", short.0 as u64), false);
    for _ in 0..rules.groups {
        let vacancies = desk.memory.billets.0.iter();
        let weight = |b: &Billet| if b.faction == faction.name { f64::from(b.vacant) } else { 0.0 };
        let Some(at) = rolls.weighted(vacancies.map(weight)) else { break };
        let billet = desk.memory.billets.0[at].clone();
        for _ in 0..TRIES.min(sites.len()) {
            let site = sites.swap_remove(rolls.below(sites.len() as u64) as usize);
            let watched = site.radius() + rules.clearance;
            let is_clear = !scene.is_threatened(side, site, rules.clearance)
                && scene.players().all(|(_, place)| place.distance(site.place()) > watched);
            if is_clear && raise(scene, desk, &billet, site).is_some() {
                desk.memory.billets.0[at].vacant -= 1;
                desk.memory.raised.push(at as u32);
                derelicts::clear_away(scene, desk, at as u32);
                raised = true;
                break;
            }
        }
    }
    raised
}

fn price(conduct: &Conduct, members: usize) -> u64 {
    let rules = &conduct.replacements;
    if rules.source == Recruitment::Stock { u64::from(rules.price) * members as u64 } else { 0 }
}

/// What a site can spend. Two factions of a side may draw on it in one tick, before either has paid.
fn stock_for(scene: &Scene<'_>, desk: &Desk<'_>, conduct: &Conduct, site: Site<'_>) -> u64 {
    let has_paid = desk.commands.as_slice().iter().any(
        |command| matches!(command, Command::AddGoods { holder, .. } if *holder == site.id().into()),
    );
    if has_paid { 0 } else { scene.world.goods_count(site.id(), &conduct.goods.name) }
}

fn raise(scene: &Scene<'_>, desk: &mut Desk<'_>, billet: &Billet, site: Site<'_>) -> Option<()> {
    let (world, conduct) = (scene.world, scene.tuning.conduct(&billet.faction));
    let price = price(conduct, full_size(world, &billet.template)?);
    (world.goods_count(site.id(), &conduct.goods.name) >= price).then_some(())?;
    let mode = world.template_mode(&billet.template).ok()?;
    let ground = scene.senses.standing_near(mode, site.place(), site.radius())?;
    if price > 0 {
        let good = conduct.goods.name.as_str();
        desk.commands.push(Command::add_goods(site.id(), good, -(price as i64)));
    }
    let group = NewGroup::new(billet.template.as_str(), billet.faction.as_str(), ground);
    desk.commands
        .push(Command::add_group(group.role(billet.role.name()).source(Source::Replacement)));
    Some(())
}
