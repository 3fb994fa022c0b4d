//! `cargo xtask publish`: uploads each crate that is not out yet, after those that it depends on.

use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::metadata::{self, Package};
use crate::package;
use crate::shell::{Run, command};

/// What the registry has of a crate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Known {
    Nothing,
    OtherVersions,
    ThisVersion,
}

impl Known {
    /// How many such uploads the registry takes at once, and how long each later one must wait.
    fn limit(self) -> (usize, Duration) {
        match self {
            Self::Nothing => (5, Duration::from_mins(10)),
            Self::OtherVersions | Self::ThisVersion => (30, Duration::from_mins(1)),
        }
    }
}

/// The wait before each upload.
fn waits(uploads: &[Known]) -> Vec<Duration> {
    let wait = |(at, known): (usize, &Known)| {
        let (burst, interval) = known.limit();
        let earlier = uploads[..at].iter().filter(|other| *other == known).count();
        if earlier < burst { Duration::ZERO } else { interval }
    };
    uploads.iter().enumerate().map(wait).collect()
}

/// The registry also wants each dev-dependency that has a version.
fn in_order(mut waiting: Vec<Package>) -> Result<Vec<Package>> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_waiting = |name: &str| waiting.iter().any(|other| other.name == name);
        let is_ready = |package: &Package| {
            package.dependencies.iter().all(|it| it.req == "*" || !is_waiting(&it.name))
        };
        let Some(next) = waiting.iter().position(is_ready) else {
            let names: Vec<&str> = waiting.iter().map(|package| &*package.name).collect();
            bail!(
                "some of {} depend on each other; give a dev-dependency only a path",
                names.join(", ")
            );
        };
        ordered.push(waiting.remove(next));
    }
    Ok(ordered)
}

fn is_in_registry(name: &str) -> Result<bool> {
    let output = command(&format!("cargo info --quiet --registry crates-io {name}")).output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success() || log.contains("could not find"),
        "could not ask about {name}: {log}"
    );
    Ok(output.status.success())
}

fn known(package: &Package) -> Result<Known> {
    Ok(match is_in_registry(&package.name)? {
        false => Known::Nothing,
        true if is_in_registry(&format!("{}@{}", package.name, package.version))? => {
            Known::ThisVersion
        }
        true => Known::OtherVersions,
    })
}

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    ensure!(matches!(arguments, [] | ["--dry-run"]), "write `publish` or `publish --dry-run`");
    let (mut names, mut uploads) = (Vec::new(), Vec::new());
    let packages = in_order(metadata::published(&[])?)?;
    for package in &packages {
        match known(package)? {
            Known::ThisVersion => println!("{} {} is already out", package.name, package.version),
            known => {
                names.push(package.name.as_str());
                uploads.push(known);
            }
        }
    }
    let waits = waits(&uploads);
    for (name, wait) in names.iter().zip(&waits) {
        println!(
            "{name} goes up{}",
            if wait.is_zero() {
                "".into()
            } else {
                format!(" {} later", humantime::format_duration(*wait))
            }
        );
    }
    if names.is_empty() {
        return Ok(());
    }
    // A crate that does not build must be found before any other has gone up.
    package::run(&names)?;
    if !arguments.is_empty() {
        return Ok(());
    }
    for (name, wait) in names.into_iter().zip(waits) {
        thread::sleep(wait);
        command(&format!("cargo publish --no-verify --package {name}")).run()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sixth_new_crate_waits_and_a_new_version_among_them_does_not() {
        let mut uploads = [Known::Nothing; 8];
        uploads[6] = Known::OtherVersions;
        let minutes: Vec<u64> = waits(&uploads).iter().map(|wait| wait.as_secs() / 60).collect();
        assert_eq!(minutes, [0, 0, 0, 0, 0, 10, 0, 10]);
    }

    #[test]
    fn the_crates_of_this_workspace_can_go_up_in_order() {
        let mut packages =
            metadata::packages(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")).unwrap();
        packages.retain(Package::is_published);
        let ordered = in_order(packages).unwrap();
        let place = |name| ordered.iter().position(|package| package.name == name).unwrap();
        assert!(
            place("alife-world") < place("alife-runtime")
                && place("alife-runtime") < place("alife-cli")
        );
    }
}
