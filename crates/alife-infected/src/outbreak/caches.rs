//! Supply caches: sites of the kind `cache`, whose goods anyone can take.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Item, Place, Ticket};
use alife_horde::Answer;
use alife_horde::outbreak::{Cache, CacheChange, CacheId, Outbreak};
use alife_world::behaviour::{ActionReply, Commands, Response};
use alife_world::{Command, Site, SiteDefinition, World};

use super::news::OutbreakNews;
use crate::content::give_items;

fn name_of(cache: CacheId) -> String {
    format!("Supply cache {cache}")
}

fn site_of(world: &World, cache: CacheId) -> Option<Site<'_>> {
    world.site_named(&name_of(cache))
}

pub(super) fn exists(world: &World, cache: CacheId) -> bool {
    site_of(world, cache).is_some()
}

pub(super) fn announce(
    world: &World,
    commands: &mut Commands,
    cache: CacheId,
    change: CacheChange,
) {
    if let Some(site) = site_of(world, cache) {
        commands.emit(OutbreakNews::Cache { site: site.id(), at: site.place(), change });
    }
}

pub(super) fn remove(world: &World, commands: &mut Commands, cache: CacheId) {
    announce(world, commands, cache, CacheChange::Gone);
    if let Some(site) = site_of(world, cache) {
        commands.push(Command::remove_site(site.id()));
    }
}

/// The command that adds a cache's site, still empty.
pub(super) fn add_site(world: &World, cache: CacheId, at: Place, radius: f64) -> Command {
    let mut site = SiteDefinition::new(name_of(cache), at.point);
    site.map = world.maps().get(at.map.index()).map(|map| map.name.clone());
    site.kind = "cache".into();
    site.radius = radius;
    Command::add_site(site)
}

/// The caches whose sites have been asked for. The replies come within the same tick.
#[derive(Debug, Clone, Default)]
pub(super) struct NewCaches {
    /// By the command's ticket: that of the outbreak's request, and what the cache is to hold.
    awaited: BTreeMap<Ticket, (Ticket, Vec<Item>)>,
}

impl NewCaches {
    pub(super) fn expect(&mut self, command: Ticket, request: Ticket, items: Vec<Item>) {
        self.awaited.insert(command, (request, items));
    }

    /// Fills a new site, and gives the answer to the outbreak's request.
    pub(super) fn on_reply(
        &mut self,
        commands: &mut Commands,
        (ticket, response): &(Ticket, Response),
    ) -> Option<(Ticket, Answer)> {
        let (request, items) = self.awaited.remove(ticket)?;
        let Some(site) = response.as_ref().ok().and_then(ActionReply::site) else {
            return Some((request, Answer::Failed));
        };
        give_items(commands, site.into(), &items);
        Some((request, Answer::Done))
    }
}

/// Tells the outbreak what is left in each cache. One whose site is gone has nothing.
pub(super) fn report_contents(world: &World, outbreak: &mut Outbreak) {
    for cache in outbreak.caches().iter().map(Cache::id).collect::<Vec<_>>() {
        let goods = site_of(world, cache).into_iter().flat_map(|site| world.goods(site.id()));
        let items = (goods.filter(|(good, _)| !good.is_empty()))
            .map(|(good, count)| Item::new(good, count.try_into().unwrap_or(u32::MAX)));
        // The cache is the outbreak's own and each item has a class, so this is not refused.
        _ = outbreak.handle_cache_items(world.now(), cache, items.collect());
    }
}
