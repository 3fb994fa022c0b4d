//! Each published crate builds with no features, and with each one alone.
//!
//! A build of the whole workspace cannot show this, since there one crate turns on another's features.

use anyhow::Result;

use crate::metadata;
use crate::shell::{command, run_all};

pub(crate) fn check() -> Result<()> {
    let mut checks = Vec::new();
    for package in metadata::published(&[])? {
        let alone = package.features.keys().map(|feature| format!("--features {feature}"));
        for features in std::iter::once(String::new()).chain(alone) {
            let name = &package.name;
            checks.push(command(&format!(
                "cargo check --quiet --package {name} --no-default-features {features}"
            )));
        }
    }
    run_all(checks)
}
