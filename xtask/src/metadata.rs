//! What Cargo says of a workspace's packages.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use crate::require_known;
use crate::shell::{Run, command};

pub(crate) const MAIN_MANIFEST: &str = "Cargo.toml";
pub(crate) const BENCH_MANIFEST: &str = "crates/alife-bench/Cargo.toml";
pub(crate) const GAME_MANIFEST: &str = "crates/bevy_alife/top-down/Cargo.toml";
pub(crate) const GODOT_MANIFEST: &str = "crates/alife-godot/Cargo.toml";
pub(crate) const FUZZ_MANIFEST: &str = "fuzz/Cargo.toml";

#[derive(Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) manifest_path: PathBuf,
    pub(crate) categories: Vec<String>,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) features: BTreeMap<String, Vec<String>>,
    pub(crate) targets: Vec<Target>,
    /// The registries that it may go to, if they are limited.
    publish: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub(crate) struct Dependency {
    /// The package's own name, whatever it is renamed to.
    pub(crate) name: String,
    /// The versions that it takes, or `*` if it has only a path.
    pub(crate) req: String,
    kind: Option<String>,
    pub(crate) path: Option<PathBuf>,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    pub(crate) src_path: PathBuf,
    #[serde(default, rename = "required-features")]
    pub(crate) required_features: Vec<String>,
    kind: Vec<String>,
}

impl Package {
    pub(crate) fn is_published(&self) -> bool {
        self.publish.as_ref().is_none_or(|registries| !registries.is_empty())
    }
}

impl Dependency {
    pub(crate) fn is_for_tests(&self) -> bool {
        self.kind.as_deref() == Some("dev")
    }
}

impl Target {
    pub(crate) fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|other| other == kind)
    }
}

/// The members of the workspace that `manifest` is in.
pub(crate) fn packages(manifest: &str) -> Result<Vec<Package>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let json = command("cargo metadata --no-deps --format-version 1 --manifest-path")
        .arg(manifest)
        .read()?;
    Ok(serde_json::from_str::<Metadata>(&json)?.packages)
}

/// The programs of the workspace that `manifest` is in.
pub(crate) fn binaries(manifest: &str) -> Result<Vec<Target>> {
    let targets = packages(manifest)?.into_iter().flat_map(|package| package.targets);
    Ok(targets.filter(|target| target.is("bin")).collect())
}

/// The published packages with these names, or all of them if there are no names.
pub(crate) fn published(names: &[&str]) -> Result<Vec<Package>> {
    let mut packages = packages(MAIN_MANIFEST)?;
    packages.retain(Package::is_published);
    for name in names {
        require_known("published crate", name, packages.iter().map(|package| &*package.name))?;
    }
    packages.retain(|package| names.is_empty() || names.contains(&&*package.name));
    Ok(packages)
}
