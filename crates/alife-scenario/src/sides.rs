//! `[[side]]` and `[[faction]]`.

use alife_world::{FactionDefinition, SideDefinition, SideId};

use crate::document::{Entry, Node, decode};
use crate::names::{Names, named_tables};
use crate::problem::Problems;

#[derive(Debug, Clone)]
pub(crate) struct Sides {
    pub(crate) sides: Vec<SideDefinition>,
    pub(crate) factions: Vec<FactionDefinition>,
}

impl Sides {
    pub(crate) fn read(root: &mut Node, problems: &mut Problems) -> Self {
        let tables = named_tables(root, "side", problems).into_iter();
        let sides: Vec<Entry<SideDefinition>> =
            tables.map(|t| decode("side", t, problems)).collect();
        if let Some(extra) = sides.get(SideId::LIMIT) {
            problems.add_past_limit(
                extra.origin(),
                format!("there can be at most {} sides", SideId::LIMIT),
            );
        }
        let names = Names::new("side", sides.iter().map(|side| &side.name));
        for side in sides.iter().take(SideId::LIMIT) {
            check_relations(side, &sides, &names, problems);
        }
        let mut factions = Vec::new();
        for table in named_tables(root, "faction", problems) {
            let mut faction: Entry<FactionDefinition> = decode("faction", table, problems);
            if faction.side.is_empty() && sides.iter().any(|side| side.name == faction.name) {
                faction.value.side = faction.name.clone();
            } else if !faction.has("faction", "side", problems)
                || !names.require([&faction.side], faction.at("side"), problems)
            {
                faction.value.side.clear();
            }
            factions.push(faction.value);
        }
        Self { sides: sides.into_iter().map(|side| side.value).collect(), factions }
    }

    pub(crate) fn names(&self) -> Names {
        Names::new("side", self.sides.iter().map(|side| &side.name))
    }

    pub(crate) fn faction_names(&self) -> Names {
        let factions = self.factions.iter().map(|faction| &faction.name);
        Names::new("side or faction", self.sides.iter().map(|side| &side.name).chain(factions))
    }

    /// A copy without anything that may be at fault, so that the rest of a scenario can still be
    /// checked.
    pub(crate) fn bare(&self) -> Self {
        let sides =
            self.sides.iter().take(SideId::LIMIT).map(|side| SideDefinition::new(&side.name));
        let factions = self.factions.iter().filter(|faction| !faction.side.is_empty());
        Self { sides: sides.collect(), factions: factions.cloned().collect() }
    }

    /// The side that a faction is in. A side is in itself.
    pub(crate) fn side_of<'a>(&'a self, faction: &'a str) -> &'a str {
        self.factions
            .iter()
            .find(|known| known.name == faction)
            .map_or(faction, |found| &found.side)
    }
}

fn check_relations(
    side: &Entry<SideDefinition>,
    all: &[Entry<SideDefinition>],
    names: &Names,
    problems: &mut Problems,
) {
    names.require(&side.enemies, side.at("enemies"), problems);
    names.require(&side.friends, side.at("friends"), problems);
    names.require(side.relations.keys(), side.at("relations"), problems);
    for (other, relation) in &side.relations {
        side.within(&format!("relations.{other}"), Some(*relation), -1.0..=1.0, problems);
    }
    for other in all {
        let are_enemies = side.enemies.contains(&other.name) || other.enemies.contains(&side.name);
        if are_enemies && side.friends.contains(&other.name) {
            let cause =
                format!("`{}` and `{}` are both friends and enemies", side.name, other.name);
            problems.add(side.at("friends"), cause);
        }
    }
}
