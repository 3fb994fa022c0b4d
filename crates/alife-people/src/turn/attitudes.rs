//! What killings, shortages and deliveries do to a site's attitudes.

use alloc::string::String;

use alife_world::behaviour::MessageType;
use alife_world::{Attitude, Command, Entity, GroupId, Place, SideId, Site, SiteId, World};
use serde::{Deserialize, Serialize};

use super::Turn;
use super::towns::WIDEST_SITE;
use crate::memory::Memory;
use crate::messages::AttitudeChanged;
use crate::people::People;

/// The fields that matter here of the event `traded`, which is another behaviour's.
#[derive(Serialize, Deserialize)]
pub(super) struct Sale {
    site: SiteId,
    buyer: Entity,
    seller: Entity,
    good: String,
    count: u64,
}

impl MessageType for Sale {
    const KIND: &str = "traded";
}

fn shift(memory: &mut Memory, site: SiteId, side: SideId, change: f64) {
    if change != 0.0 {
        *memory.working.shifts.entry((site, side)).or_default() += change;
    }
}

impl People {
    fn has_people(&self, site: Site<'_>) -> bool {
        site.population() > 0 || self.memory.residents.drawn_from(site.id()).next().is_some()
    }

    /// A site resents the killing of one of its own anywhere, and of any civilian near it.
    pub(super) fn note_killing(
        &mut self,
        world: &World,
        (group, side): (GroupId, SideId),
        at: Place,
        killers: SideId,
    ) {
        let resident = self.memory.residents.get(group);
        // The group may have ended with this member, and its side's own faction then stands for it.
        let of_side = || world.factions().iter().find(|it| it.name == world.side_name(side));
        let faction = world.group(group).map(|it| it.faction()).or_else(of_side);
        if resident.is_none() && !faction.is_some_and(|it| it.civilian) {
            return;
        }
        let (place, watch) = (resident.map_or(at, |it| it.home), self.settings.watch);
        let hears_of_it = |site: Site<'_>| {
            self.has_people(site) && site.place().distance(place) <= site.radius() + watch
        };
        let nearest = || Some(world.nearest_site(place, watch + WIDEST_SITE, hears_of_it)?.id());
        if let Some(site) = resident.and_then(|it| it.town).or_else(nearest) {
            shift(&mut self.memory, site, killers, -self.settings.killing);
        }
    }

    /// A side gains by what it takes off a site's lack of a good, and loses by what it adds to that, so
    /// that selling a site its own goods gains nothing. `count` is negative for goods that left.
    pub(super) fn note_delivery(
        &mut self,
        world: &World,
        site: SiteId,
        side: SideId,
        (good, count): (&str, f64),
    ) {
        let Some(site) = world.site(site).filter(|it| self.has_people(*it)) else { return };
        let economy = site.economy();
        let used_in_a_day = 24.0 * (economy.consumption(good) - economy.output(good));
        let need = used_in_a_day.max(economy.wants.get(good).map_or(0.0, |it| *it as f64));
        if need > 0.0 {
            let stock = world.goods_count(site.id(), good) as f64;
            let covered = |stock: f64| (stock / need).clamp(0.0, 1.0);
            let gain = self.settings.delivery * (covered(stock) - covered(stock - count));
            shift(&mut self.memory, site.id(), side, gain);
        }
    }

    /// A group's deal is a load or a delivery already, but a player's is not.
    pub(super) fn note_sale(&mut self, world: &World, sale: &Sale) {
        for (party, sign) in [(sale.seller, 1.0), (sale.buyer, -1.0)] {
            if let Entity::Player(player) = party
                && let Some(side) = world.player(player).and_then(|it| it.side())
            {
                self.note_delivery(world, sale.site, side, (&sale.good, sign * sale.count as f64));
            }
        }
    }
}

impl Turn<'_> {
    pub(super) fn resent_shortage(&mut self, site: Site<'_>) {
        if let Some(owner) = site.owner().filter(|_| site.is_short()) {
            let hours = self.memory.working.round.covers.as_secs_f64() / 3600.0;
            shift(self.memory, site.id(), owner, -self.settings.shortage * hours);
        }
    }

    pub(super) fn shift_attitudes(&mut self) {
        for ((id, side), change) in core::mem::take(&mut self.memory.working.shifts) {
            let Some(site) = self.world.site(id) else { continue };
            let before = site.attitude(side);
            let attitude = (before + change).clamp(-1.0, 1.0);
            if attitude == before {
                continue;
            }
            self.commands.push(Command::set_attitude(id, self.world.side_name(side), attitude));
            if Attitude::of(attitude) != Attitude::of(before) {
                self.commands.emit(AttitudeChanged { site: id, side, attitude, at: site.place() });
            }
        }
    }
}
