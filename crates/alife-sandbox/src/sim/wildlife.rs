//! Wildlife in the random worlds, and a host that adds herds and changes how they live.

use alife_runtime::{Chance, Error, NewGroup, NewMember, Runtime, RuntimeBuilder, Span};
use alife_wildlife::{Species, Wildlife};

use super::worlds::{Mix, one_of, place};

/// Each is a live setting, with the values that are tried.
const SETTINGS: [(&str, &[&str]); 5] = [
    ("wildlife.forage", &["0", "30", "5000"]),
    ("wildlife.deer.most", &["none", "20"]),
    ("wildlife.deer.returns_after", &["none", "1m"]),
    ("wildlife.wolf.senses", &["50", "5000"]),
    ("wildlife.wolf.wakes", &["5h", "17h", "21h"]),
];

/// Gives some worlds deer and wolves. Their lives are quick, since those worlds are brief.
pub(super) fn introduce(
    builder: RuntimeBuilder,
    seed: u64,
    mix: Mix,
) -> Result<RuntimeBuilder, Error> {
    if !mix.includes(&mut Chance::new(seed).purpose("wildlife"), 0.3) {
        return Ok(builder);
    }
    let quick = |species: Species| species.with("births", "4")?.with("starves_in", "1h");
    let species = [quick(Species::new("deer"))?, quick(Species::new("wolf").eats(["deer"]))?];
    Ok(builder.behaviour(Wildlife::new(species)))
}

pub(super) fn is_on(runtime: &Runtime) -> bool {
    runtime.behaviour::<Wildlife>().is_some()
}

/// Adds some herds side by side, of sizes that will split and merge. Some of this is refused.
pub(super) fn meddle(runtime: &mut Runtime, chance: &mut Chance) {
    let at = place(runtime, chance);
    for species in ["deer", one_of(chance, &["deer", "wolf"]), "wolf"] {
        let mut herd =
            NewGroup::new(species, one_of(chance, &["green", "green", "red", "blue"]), at);
        herd.members = vec![NewMember::new(species); one_of(chance, &[1, 2, 14, 17])];
        _ = runtime.edit().add_group(herd);
    }
    let (key, values) = one_of(chance, &SETTINGS);
    _ = runtime.set(key, one_of(chance, values));
    if chance.happens(0.15) {
        _ = runtime.skip(Span::from_mins(10));
    }
}
