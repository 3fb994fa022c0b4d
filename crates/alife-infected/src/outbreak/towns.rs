//! Sites of the kind `town`, and the civilians who live in them.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use alife_core::{GroupId, Place, SiteId};
use alife_horde::Area;
use alife_horde::outbreak::{Outbreak, Surroundings, Town};
use alife_world::behaviour::View;
use alife_world::{Filter, Group, Site, World};

use super::packs::Packs;

const TOWN: &str = "town";
/// How far a cache is moved to find valid ground, in metres.
const HIDING_REACH: f64 = 50.0;

/// Each civilian group's town: the one that it first stood in. Those who pass through never count.
#[derive(Debug, Clone, Default)]
pub(super) struct Residents {
    homes: BTreeMap<GroupId, SiteId>,
    by_town: BTreeMap<SiteId, BTreeSet<GroupId>>,
}

impl Residents {
    pub(super) fn homes(&self) -> impl Iterator<Item = (GroupId, SiteId)> + '_ {
        self.homes.iter().map(|(group, town)| (*group, *town))
    }

    pub(super) fn add(&mut self, group: GroupId, town: SiteId) {
        let home = *self.homes.entry(group).or_insert(town);
        self.by_town.entry(home).or_default().insert(group);
    }

    pub(super) fn forget(&mut self, group: GroupId) {
        if let Some(groups) = self.homes.remove(&group).and_then(|town| self.by_town.get_mut(&town))
        {
            groups.remove(&group);
        }
    }

    fn of<'a>(&'a self, world: &'a World, town: u64) -> impl Iterator<Item = Group<'a>> {
        let groups = SiteId::new(town).and_then(|town| self.by_town.get(&town));
        groups.into_iter().flatten().filter_map(|group| world.group(*group))
    }
}

fn area_of(site: Site<'_>) -> Area {
    Area::new(site.place(), site.radius())
}

impl Residents {
    /// Gives a new group of civilians the town that it stands in.
    pub(super) fn settle_in(
        &mut self,
        world: &World,
        outbreak: &Outbreak,
        packs: &Packs,
        id: GroupId,
    ) {
        let is_civilian =
            |group: &Group<'_>| group.faction().civilian && packs.faction(id).is_none();
        let Some(group) = world.group(id).filter(is_civilian) else { return };
        let around = outbreak.towns().filter(|town| town.area().contains(group.place()));
        let distance = |town: &Town| town.area().centre.distance(group.place());
        let nearest = around.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        if let Some(town) = nearest.and_then(|town| SiteId::new(town.id())) {
            self.add(id, town);
        }
    }

    /// Brings the outbreak's towns into line with the world's sites.
    pub(super) fn review_towns(&mut self, world: &World, outbreak: &mut Outbreak, packs: &Packs) {
        let present_area = |town: &Town| {
            let site = SiteId::new(town.id()).and_then(|site| world.site(site));
            site.filter(|site| site.kind() == TOWN).map(area_of)
        };
        let changed = outbreak.towns().filter(|town| present_area(town) != Some(town.area()));
        let changed: Vec<_> = changed.map(|town| (town.id(), present_area(town))).collect();
        for (town, area) in changed {
            if area.is_none_or(|area| outbreak.move_town(town, area).is_err()) {
                outbreak.remove_town(town);
            }
        }
        let is_new =
            |site: &Site<'_>| site.kind() == TOWN && outbreak.town(site.id().get()).is_none();
        let founded: Vec<_> = world.sites().filter(is_new).collect();
        for site in &founded {
            // A site's id is new and its circle is real, so this is not refused.
            _ = outbreak.add_town(Town::new(site.id().get(), site.name(), area_of(*site)));
        }
        for site in founded {
            let inside = world.groups_within(site.place(), site.radius(), &Filter::default());
            inside.into_iter().for_each(|group| self.settle_in(world, outbreak, packs, group));
        }
    }
}

/// The world as the outbreak sees it.
pub(super) struct TownSurroundings<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) packs: &'a Packs,
    pub(super) residents: &'a Residents,
    pub(super) siege_distance: f64,
}

impl Surroundings for TownSurroundings<'_> {
    fn has_zombies(&mut self, area: Area) -> bool {
        let mut any = false;
        self.view.world.for_each_group_within(
            area.centre,
            area.radius,
            &Filter::default(),
            |group, _| {
                any |= self.packs.faction(group.id()).is_some();
            },
        );
        any
    }

    /// Those who are away are still its people, unless zombies stand between them and home.
    fn people_in(&mut self, town: &Town) -> Option<u32> {
        let near = Area::new(town.area().centre, self.siege_distance.max(town.area().radius));
        let is_besieged = self.has_zombies(near);
        let left = self.residents.of(self.view.world, town.id()).filter(|group| {
            self.packs.faction(group.id()).is_none()
                && (!is_besieged || near.contains(group.place()))
        });
        Some(left.map(|group| group.size() as u32).sum())
    }

    fn hiding_place(&mut self, _: &Town, proposed: Place) -> Option<Place> {
        self.view.senses.standing_near("foot", proposed, HIDING_REACH)
    }
}
