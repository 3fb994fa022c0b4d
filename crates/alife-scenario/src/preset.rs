//! The scenarios that are built in.

use crate::problem::Origin;

/// A built-in scenario, to run as it is, to copy, or to build on with `preset = "name"`.
///
/// ```
/// use alife_scenario::{Preset, Source};
///
/// let preset = Preset::named("outbreak").unwrap();
/// assert_eq!(Source::from(preset).read()?.name(), "Outbreak");
/// # Ok::<(), alife_scenario::Problems>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Preset {
    name: &'static str,
    text: &'static str,
}

macro_rules! presets {
    ($($name:literal),+) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../presets/", $name, ".toml")) }),+]
    };
}

impl Preset {
    /// Every preset, the default first.
    pub const ALL: &'static [Self] = presets![
        "island",
        "three-way",
        "invasion",
        "insurgency",
        "air-war",
        "convoy",
        "ambient",
        "zone",
        "survival",
        "wilds",
        "frontier",
        "outbreak",
        "continent",
        "world-war"
    ];

    /// The preset of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.name == name)
    }

    /// What the command line and scenario files call it.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is, in one line.
    pub fn summary(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }

    /// Its file, comments and all.
    pub fn text(self) -> &'static str {
        self.text
    }

    /// What messages call it.
    pub(crate) fn label(self) -> String {
        format!("preset {}", self.name)
    }

    pub(crate) fn wrote(origin: &Origin) -> bool {
        Self::ALL.iter().any(|preset| *origin.file == preset.label())
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|preset| preset.name)
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self::ALL[0]
    }
}
