//! A crate depends only on crates on the floors below its own.

use anyhow::Result;

use crate::metadata::{self, MAIN_MANIFEST, Package};
use crate::shell::report;

/// From floor 0 up.
const FLOORS: [&[&str]; 9] = [
    &["alife-core", "alife-rate"],
    &[
        "alife-combat",
        "alife-horde",
        "alife-path",
        "alife-react",
        "alife-save",
        "alife-spatial",
        "alife-spawn",
        "alife-terrain",
    ],
    &["alife-navigation", "alife-world"],
    &[
        "alife-behaviour",
        "alife-commander",
        "alife-infected",
        "alife-people",
        "alife-quartermaster",
        "alife-support",
        "alife-systems",
        "alife-trade",
        "alife-wildlife",
    ],
    &["alife-runtime"],
    &["alife-replay"],
    &["alife-protocol"],
    &["alife-sandbox", "alife-scenario"],
    &["alife-cli", "alife-ffi", "bevy_alife"],
];

/// These are on no floor. They are never published, and serve only the tests and the checks.
const SUPPORT: [&str; 3] = ["alife-fuzz-seeds", "alife-testkit", "xtask"];

pub(crate) fn check() -> Result<()> {
    report(metadata::packages(MAIN_MANIFEST)?.iter().flat_map(problems).collect())
}

fn floor(name: &str) -> Option<usize> {
    FLOORS.iter().position(|crates| crates.contains(&name))
}

fn problems(package: &Package) -> Vec<String> {
    let name = package.name.as_str();
    if SUPPORT.contains(&name) {
        let problem = format!("{name} only supports the workspace, so it needs `publish = false`");
        return package.is_published().then_some(problem).into_iter().collect();
    }
    let Some(own) = floor(name) else {
        return vec![format!("{name} is on no floor; give it one in xtask/src/floors.rs")];
    };
    let built_with = package.dependencies.iter().filter(|dependency| !dependency.is_for_tests());
    built_with
        .filter_map(|dependency| {
            let place = match floor(&dependency.name) {
                Some(theirs) if theirs >= own => format!("floor {theirs}"),
                None if dependency.path.is_some() => "no floor".to_owned(),
                _ => return None,
            };
            Some(format!("{name} (floor {own}) may not depend on {} ({place})", dependency.name))
        })
        .collect()
}
