//! Drawing a site's people out when an observer comes near, and returning them afterwards.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use alife_core::NameCount;
use alife_world::{Command, Entity, Group, NewGroup, NewMember, Place, SiteId, Span};

use super::{Turn, timetable_named};
use crate::memory::{Request, Resident};
use crate::settings::TOWNSFOLK;

/// A site's edge is taken to be at most so many metres from its middle.
pub(super) const WIDEST_SITE: f64 = 1000.0;
/// People go back in when the nearest observer is so many times as far as brought them out.
const RELEASE_FACTOR: f64 = 1.25;
/// How often a group is looked at while it waits to go back in.
const CHECK_RETURN: Span = Span::from_secs(15);

impl Turn<'_> {
    pub(super) fn look_for_visitors(&mut self) {
        let (range, senses) = (self.settings.range, self.view.senses);
        let (mut near, mut kept) = (BTreeSet::new(), BTreeSet::new());
        let mut starts: Vec<(Place, f64)> = Vec::new();
        if self.world.inhabited_sites(None).next().is_some()
            || !self.memory.working.visited.is_empty()
        {
            senses.observers(&mut |observer| starts.push((observer.pose.place, 0.0)));
        }
        for position in 0..starts.len() {
            let (from, mut add) = (starts[position].0, |exit, so_far| starts.push((exit, so_far)));
            senses.exits(from, range * RELEASE_FACTOR, &mut add);
        }
        for (start, so_far) in starts {
            senses.spend(50);
            let searched = range * RELEASE_FACTOR + WIDEST_SITE - so_far;
            self.world.for_each_site_within(start, searched, |site, distance| {
                let gap = so_far + distance - site.radius();
                near.extend((gap <= range && site.population() > 0).then(|| site.id()));
                kept.extend((gap <= range * RELEASE_FACTOR).then(|| site.id()));
            });
        }
        let working = &mut self.memory.working;
        let left: Vec<SiteId> = working.visited.difference(&kept).copied().collect();
        for town in left {
            working.visited.remove(&town);
            working.to_draw.remove(&town);
            for group in self.memory.residents.drawn_from(town).collect::<Vec<_>>() {
                self.memory.residents.review_by(group, self.now);
            }
        }
        // A site is drawn from once in a visit, so nobody appears in the place of those who are killed.
        for town in near {
            if working.visited.insert(town) {
                working.to_draw.insert(town);
            }
        }
    }

    /// The classes of the members of one group of townsfolk.
    fn household(&self) -> Vec<&str> {
        let template = self.world.templates().find(|it| it.name == self.settings.template);
        let entries = template.into_iter().flat_map(|it| &it.members).map(|it| NameCount::new(it));
        let each =
            entries.map(|it| core::iter::repeat_n(it.name(), it.count().unwrap_or(1) as usize));
        each.flatten().collect()
    }

    /// Puts a site's people where their timetable has them now.
    pub(super) fn draw_people(&mut self, town: SiteId) {
        let (world, settings) = (self.world, self.settings);
        let timetable = timetable_named(self.timetables, TOWNSFOLK).map(|it| &self.timetables[it]);
        let (Some(site), Some(timetable), Ok(mode)) =
            (world.site(town), timetable, world.template_mode(&settings.template))
        else {
            return;
        };
        let residents = &self.memory.residents;
        let out =
            residents.drawn_from(town).filter_map(|id| world.group(id).zip(residents.get(id)));
        let (sizes, homes): (Vec<usize>, Vec<Place>) =
            out.map(|(group, resident)| (group.size(), resident.home)).unzip();
        let room = (settings.drawn as usize).saturating_sub(sizes.iter().sum());
        let mut wanted = room.min(site.population() as usize);
        let household: Vec<NewMember> = self.household().into_iter().map(NewMember::new).collect();
        let at = &timetable.day[timetable.entry_at(world.time_of_day())].at;
        for number in 0..settings.drawn {
            if wanted == 0 {
                return;
            }
            let chance =
                self.view.chance.purpose("home").subject(town.get()).subject(number.into());
            let home = self.open_spot(site.place(), site.radius(), mode, chance);
            let Some(home) = home.filter(|home| !homes.contains(home)) else { continue };
            let spot = Some(self.spot_for(at, home, mode));
            let spot = spot.filter(|spot| self.view.senses.is_connected(mode, home, *spot));
            let mut group =
                NewGroup::new(&settings.template, &settings.faction, spot.unwrap_or(home));
            group.members = household[..household.len().min(wanted)].into();
            wanted -= group.members.len();
            let ticket = self.commands.send(Command::draw_people(town, group.role(TOWNSFOLK)));
            self.memory.working.requests.insert(ticket, Request::Draw { town, home });
        }
    }

    /// The site that a group was drawn from, if no observer is near that any more.
    fn deserted_town(&self, resident: &Resident) -> Option<SiteId> {
        let is_deserted = |town: &SiteId| !self.memory.working.visited.contains(town);
        resident.town.filter(|town| is_deserted(town) && self.world.contains(*town))
    }

    /// Whether the game has made something of a group or of a member, which returning it would lose.
    fn is_marked(&self, group: Group<'_>) -> bool {
        let has_marks =
            |entity| self.world.key(entity).is_some() || !self.world.data(entity).is_empty();
        has_marks(Entity::from(group.id()))
            || group.members().any(|it| it.is_essential() || has_marks(it.id().into()))
            || group.vehicles().next().is_some()
    }

    /// Returns a group to its site's population if it is time for that, and says whether it was.
    pub(super) fn return_to_town(&mut self, group: Group<'_>, resident: &Resident) -> bool {
        let town =
            self.deserted_town(resident).filter(|_| !group.is_real() && !self.is_marked(group));
        town.iter().for_each(|town| self.commands.push(Command::return_people(group.id(), *town)));
        town.is_some()
    }

    /// One that is still real when its town is deserted must be looked at again soon.
    pub(super) fn longest_wait(&self, group: Group<'_>, resident: &Resident) -> Span {
        let is_waiting = self.deserted_town(resident).is_some() && group.is_real();
        if is_waiting { CHECK_RETURN } else { Span::from_hours(24) }
    }
}
