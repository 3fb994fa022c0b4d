//! What a species eats, with its names looked up.

use crate::species::Species;

pub(crate) const GRASS: &str = "grass";
pub(crate) const BROWSE: &str = "browse";
pub(crate) const CARRION: &str = "carrion";
/// The foods that are no species.
pub(crate) const FOODS: [&str; 3] = [GRASS, BROWSE, CARRION];

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Diet {
    /// Whether it eats grass, and whether it eats browse.
    pub(crate) plants: [bool; 2],
    /// Whether it eats carrion, as every hunter does.
    pub(crate) eats_meat: bool,
    /// A bit for each species that it hunts.
    prey: u64,
}

impl Diet {
    pub(crate) fn of(species: &Species, all: &[Species]) -> Self {
        let eats = |food: &str| species.settings().eats.iter().any(|it| it == food);
        let hunted = all.iter().take(Species::LIMIT).enumerate().filter(|(_, it)| eats(it.name()));
        let prey = hunted.fold(0, |bits, (number, _)| bits | 1 << number);
        Self { plants: [eats(GRASS), eats(BROWSE)], eats_meat: prey != 0 || eats(CARRION), prey }
    }

    pub(crate) fn eats_plants(self) -> bool {
        self.plants.contains(&true)
    }

    pub(crate) fn is_hunter(self) -> bool {
        self.prey != 0
    }

    /// Whether two diets have a plant or a prey in common.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.prey & other.prey != 0 || (0..2).any(|kind| self.plants[kind] && other.plants[kind])
    }

    pub(crate) fn hunts(self, species: usize) -> bool {
        self.prey >> species & 1 == 1
    }
}

/// Whether a species hunts itself, directly or through its prey. Such a ring would need no plants.
pub(crate) fn hunts_itself(species: usize, diets: &[Diet]) -> bool {
    let mut reached = diets[species];
    for _ in diets {
        let prey = diets.iter().enumerate().filter(|(number, _)| reached.hunts(*number));
        reached.prey = prey.fold(reached.prey, |bits, (_, diet)| bits | diet.prey);
    }
    reached.hunts(species)
}
