//! A site tells the sides that it is friendly to of the enemies that its people see.

use alloc::vec::Vec;

use alife_world::{Attitude, Command, Entity, Filter, Place, SideId, Site};

use super::Turn;

/// A site tells a side of at most so many of the nearest in one round.
const MOST_REPORTS: usize = 16;

impl Turn<'_> {
    pub(super) fn tell_friends(&mut self, site: Site<'_>) {
        for (side, attitude) in site.attitudes() {
            if Attitude::of(attitude) != Attitude::Friendly || !self.world.keeps_contacts(side) {
                continue;
            }
            for (distance, target, place) in self.enemies_near(site, side) {
                if distance <= site.radius() || self.view.senses.can_see(site.place(), place) {
                    self.commands
                        .push(Command::report_sighting(self.world.side_name(side), target));
                    self.memory.working.sightings = self.memory.working.sightings.wrapping_add(1);
                }
            }
        }
    }

    /// The nearest enemies of a side that a site's people could see, if no hill hid them.
    fn enemies_near(&self, site: Site<'_>, side: SideId) -> Vec<(f64, Entity, Place)> {
        let settings = self.world.settings();
        let night = settings.knowledge.night.min(settings.night_visibility);
        let light = settings.visibility * if self.world.is_night() { night } else { 1.0 };
        let (centre, range) = (site.place(), site.radius() + self.settings.watch * light);
        let (mut found, mut read) = (Vec::new(), 0);
        let enemies = Filter::sides(self.world.at_odds_with(side));
        self.world.for_each_group_within(centre, range, &enemies, |group, distance| {
            read += 1;
            let is_hidden = group.lies_in_wait() && distance > site.radius();
            if !is_hidden && group.carrier().is_none() {
                found.push((distance, Entity::from(group.id()), group.place()));
            }
        });
        for player in self.world.players().filter(|it| it.is_online()) {
            read += 1;
            let place =
                player.place().filter(|it| it.map == centre.map && it.distance(centre) <= range);
            let place = place.filter(|_| Attitude::of(player.standing(side)) == Attitude::Hostile);
            found.extend(place.map(|place| (place.distance(centre), player.id().into(), place)));
        }
        self.view.senses.spend(50 + 4 * read);
        found.sort_unstable_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        found.truncate(MOST_REPORTS);
        found
    }
}
