//! An insurgent's new groups, which come out of the towns that think well of its side.

use alloc::vec::Vec;

use alife_core::NameCount;
use alife_world::{Command, NewGroup, Place, Point, Site, SiteId};

use super::purchases::{CLEARANCE, Offer};
use super::{ROLE, Turn};
use crate::memory::Request;

/// A town that is wholly on its side has a group ready this often, in seconds, and others less often.
const RECRUITING_TIME: f64 = 1200.0;

impl<'a> Turn<'a> {
    /// The sites of its area that have people at home, or have had enough to have attitudes.
    fn towns(&self) -> impl Iterator<Item = Site<'a>> {
        let world = self.world;
        let sites = self.memory.working.sites.keys().filter_map(move |site| world.site(*site));
        sites.filter(|site| site.population() > 0 || site.attitudes().next().is_some())
    }

    pub(super) fn recruits_in_towns(&self) -> bool {
        self.is_insurgent() && self.towns().next().is_some()
    }

    /// Where a town's recruits gather. They slip out of one that the side does not hold.
    fn meeting_place(&self, town: Site<'_>, mode: &str) -> Option<Place> {
        let (senses, Place { map, point }) = (self.view.senses, town.place());
        let middle = senses.standing_near(mode, town.place(), town.radius())?;
        let distance = town.radius() + 2.0 * CLEARANCE;
        let outside =
            [0.0, 90.0, 180.0, 270.0].map(|way| point + Point::from_heading(way) * distance);
        let inside = self.may_post_to(town.id()).then_some(point);
        inside.into_iter().chain(outside).find_map(|point| {
            let at = senses.standing_near(mode, Place::new(map, point), town.radius())?;
            let is_clear = self.enemies_near(at, CLEARANCE).is_empty();
            (is_clear && senses.is_connected(mode, middle, at)).then_some(at)
        })
    }

    /// Raises one group in a town that has it ready, and arms it out of a site's stock.
    pub(super) fn recruit(
        &mut self,
        offer: &mut Offer,
        good: &str,
        purses: &mut Vec<(SiteId, u64)>,
    ) -> bool {
        let template = self.world.templates().find(|it| it.name == offer.template);
        let members = template.into_iter().flat_map(|it| &it.members);
        let size: u32 = members.filter_map(|entry| NameCount::new(entry).count()).sum();
        let purse = purses.iter().position(|(_, stock)| *stock >= offer.price);
        let (Some(purse), Ok(mode)) = (purse, self.world.template_mode(&offer.template)) else {
            return false;
        };
        self.spend(self.memory.working.sites.len() as u64);
        let share = self.settings.reaction_time.as_secs_f64() / RECRUITING_TIME;
        let chance =
            self.view.chance.purpose("recruits").purpose(self.name).subject(self.now.as_micros());
        let is_ready = |town: &Site<'a>| {
            let mut chance = chance.subject(town.id().get()).subject(purses.len() as u64);
            town.population() >= size && chance.happens(town.attitude(self.side) * share)
        };
        let with_place = |town: Site<'a>| Some((town.id(), self.meeting_place(town, mode)?));
        let found = self.towns().filter(is_ready).take(16).find_map(with_place);
        let Some((town, ground)) = found else { return false };
        let (armoury, _) = purses.remove(purse);
        let group = NewGroup::new(&offer.template, &offer.faction, ground).role(ROLE);
        let pay = Command::add_goods(armoury, good, -(offer.price as i64));
        let ticket = self.commands.send_batch([pay, Command::draw_people(town, group)]);
        self.memory.working.tickets.insert(ticket, Request::Purchase);
        offer.has += 1;
        true
    }
}
