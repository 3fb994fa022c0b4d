//! The merge of how sides regard each other.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::baseline::Baselines;
use super::report::{EditKind, EditReport, cause_of_conflict, stays};
use crate::record::Remap;
use crate::{SideId, World};

/// The position in `saved` of the side that is now called `name`.
fn saved_position(world: &World, saved: &[String], name: &str, remap: &Remap) -> Option<usize> {
    let is_defined = |name: &str| world.side_named(name).is_ok();
    let renamed = || saved.iter().position(|old| remap.resolve(old, is_defined) == Some(name));
    saved.iter().position(|old| old == name).or_else(renamed)
}

/// Brings a loaded world's relations into line with those that the definition has changed.
///
/// With no old baseline, the only change that can be told is that of the sides which the caller
/// knows to be `newly_hostile`. They go to war with those that they were neutral to.
pub fn merge_relations(
    world: &mut World,
    Baselines { old, present, remap }: Baselines<'_>,
    newly_hostile: &[String],
    report: &mut EditReport,
) {
    let position = |name: &String| saved_position(world, &old?.sides, name, remap);
    let positions: Vec<Option<usize>> = present.sides.iter().map(position).collect();
    let sides: Vec<(SideId, &String)> = world.sides().zip(&present.sides).collect();
    for &(from, from_name) in &sides {
        for &(to, to_name) in &sides {
            let saved = world.relation(from, to);
            let wanted = present.relations[from.index()][to.index()];
            let before = match old {
                Some(old) => positions[from.index()]
                    .zip(positions[to.index()])
                    .and_then(|(from, to)| old.relations.get(from)?.get(to).copied()),
                None => (newly_hostile.contains(from_name) || newly_hostile.contains(to_name))
                    .then_some(0.0),
            };
            if saved == wanted || before == Some(wanted) {
                continue;
            }
            let name = format!("{from_name} to {to_name}");
            let mut edit = world.edit();
            if before == Some(saved) && edit.set_relation(from_name, to_name, wanted).is_ok() {
                let detail = format!("it was {saved}, and is now {wanted}");
                report.note_applied(EditKind::Relation, &name, detail);
            } else {
                let detail = stays("it", saved, wanted, cause_of_conflict(old.is_some()));
                report.note_unapplied(EditKind::Relation, &name, detail);
            }
        }
    }
}
