//! Species that die out on a map, and come back from beyond it.

use alife_world::{Ban, Command, MapId, NewGroup, Place, Point, Source, Span};

use super::Turn;
use crate::memory::Vacancy;
use crate::news::{DiedOut, Immigrated};

/// How often the maps on which a species has died out are looked at.
const CHECK_EVERY: Span = Span::from_mins(10);
/// How many places are tried on each line from the edge of a map to its middle.
const STEPS: u32 = 20;
/// How many such lines are tried at one check.
const LINES: usize = 4;

impl Turn<'_> {
    pub(super) fn review_vacancies(&mut self) {
        self.memory.working.vacancies_due = self.now + CHECK_EVERY;
        for ((number, map), vacancy) in self.memory.vacancies.clone() {
            self.view.senses.spend(5);
            let species = &self.species[usize::from(number)];
            if !vacancy.is_announced {
                self.commands.emit(DiedOut { species: species.name().into(), at: vacancy.at });
                self.memory
                    .vacancies
                    .insert((number, map), Vacancy { is_announced: true, ..vacancy });
            }
            if species.settings().returns_after.is_some_and(|wait| self.now - vacancy.since >= wait)
            {
                self.bring_herd(number, map);
            }
        }
    }

    /// Adds a herd near the edge of a map. If no place suits, the next check tries again.
    fn bring_herd(&mut self, number: u8, map: MapId) -> Option<()> {
        let (world, species) = (self.world, &self.species[usize::from(number)]);
        let faction = self.memory.factions.get(&(number, map))?;
        let side = world.factions().iter().find(|it| it.name == *faction).map(|it| &it.side)?;
        let (side, mode) =
            (world.side_named(side).ok()?, world.template_mode(species.template()).ok()?);
        let suits = |place: &Place| {
            self.view.senses.can_stand(mode, *place)
                && !self.view.senses.is_blocked(*place)
                && !world.forbids(Ban::Entry, side, *place)
                && !world.forbids(Ban::Spawning, side, *place)
                && !self.is_in_sight(*place)
        };
        let size = Point::from(world.maps().get(map.index())?.size);
        let mut chance = self.view.chance.purpose(species.name()).subject(map.get().into());
        chance = chance.subject(self.now.as_micros());
        let at = (0..LINES).find_map(|_| {
            let (along, end) = (chance.fraction(), chance.below(2) as f64);
            let [east, north] = if chance.happens(0.5) { [along, end] } else { [end, along] };
            let edge = Point::new(size.x * east, size.y * north);
            let inwards = (0..STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(STEPS));
            inwards.map(|share| Place::new(map, edge.lerp(size / 2.0, share))).find(suits)
        })?;
        let count = self.traits[usize::from(number)].template_size;
        let herd = NewGroup::new(species.template(), faction, at).source(Source::Immigrated);
        self.commands.push(Command::add_group(herd));
        self.commands.emit(Immigrated { species: species.name().into(), count, at });
        self.memory.counts_of(number).immigrated += u64::from(count);
        Some(())
    }
}
