//! What a world was built with, which each save holds a copy of.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Point;
use alife_core::settings::Setting;
use serde::{Deserialize, Serialize};

use super::report::{EditKind, EditReport};
use crate::record::Remap;
use crate::{Economy, Site, SiteDefinition, World};

/// What a world was built with. A later load compares it with its own, to tell edits from play.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Baseline {
    /// The text of each setting, by key.
    pub settings: BTreeMap<String, String>,
    pub(super) sides: Vec<String>,
    /// A row for each side, and in it a grade for each.
    pub(super) relations: Vec<Vec<f64>>,
    pub(super) sites: Vec<SiteBaseline>,
    /// A digest of the gates and the ways of moving, which saved routes depend on.
    pub ways: u64,
    /// A digest of the whole definition but for its settings and terrain.
    pub content: u64,
    /// The seed that its scenario file asks for, if it came from one.
    pub seed: Option<u64>,
}

impl Baseline {
    /// The baseline of a world that has just been built. Its digests start at zero, and it has no seed.
    pub fn of(world: &World, settings: Vec<Setting>) -> Self {
        let grades = |from| world.sides().map(|to| world.relation(from, to)).collect();
        Self {
            settings: settings.into_iter().map(|setting| (setting.key, setting.value)).collect(),
            sides: world.sides().map(|side| world.side_name(side).into()).collect(),
            relations: world.sides().map(grades).collect(),
            sites: world.sites().map(|site| SiteBaseline::of(world, site)).collect(),
            ..Self::default()
        }
    }
}

/// The two definitions that a load compares.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Baselines<'a> {
    /// The one that the save was made under. A save of the first format does not record it.
    pub old: Option<&'a Baseline>,
    /// The one that the save is loaded under.
    pub present: &'a Baseline,
    /// What became of the names that are no longer defined.
    pub remap: &'a Remap,
}

impl<'a> Baselines<'a> {
    /// The pair, from its parts.
    pub fn new(old: Option<&'a Baseline>, present: &'a Baseline, remap: &'a Remap) -> Self {
        Self { old, present, remap }
    }

    /// Whether the gates or the ways of moving have changed, so that a saved route may be closed.
    pub fn have_other_ways(&self) -> bool {
        self.old.is_some_and(|old| old.ways != self.present.ways)
    }

    /// Whether anything but settings and terrain has changed.
    pub fn have_other_content(&self) -> bool {
        self.old.is_some_and(|old| old.content != self.present.content)
    }

    /// Lists an edit to the seed. It never applies, since a world keeps the seed that it began with.
    pub fn report_seed(&self, saved: u64, report: &mut EditReport) {
        let Some(wanted) = self.present.seed else { return };
        if wanted != saved && self.old.is_none_or(|old| old.seed != Some(wanted)) {
            let detail = format!("it stays {saved}, not {wanted}, as a world keeps its own");
            report.note_unapplied(EditKind::Setting, "seed", detail);
        }
    }
}

/// A site as a definition has it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct SiteBaseline {
    pub(super) name: String,
    pub(super) map: String,
    pub(super) at: Point,
    pub(super) radius: f64,
    pub(super) kind: String,
    pub(super) owner: Option<String>,
    pub(super) stock: BTreeMap<String, u64>,
    pub(super) economy: Economy,
    pub(super) population: u32,
    pub(super) attitudes: BTreeMap<String, f64>,
}

impl SiteBaseline {
    pub(super) fn of(world: &World, site: Site<'_>) -> Self {
        Self {
            name: site.name().into(),
            map: world.maps()[site.place().map.index()].name.clone(),
            at: site.place().point,
            radius: site.radius(),
            kind: site.kind().into(),
            owner: site.owner().map(|side| world.side_name(side).into()),
            stock: world.goods(site.id()).map(|(good, count)| (good.into(), count)).collect(),
            economy: site.economy().clone(),
            population: site.population(),
            attitudes: (site.attitudes())
                .map(|(side, attitude)| (world.side_name(side).into(), attitude))
                .collect(),
        }
    }

    pub(super) fn has_ground_of(&self, other: &Self) -> bool {
        (&self.map, self.at, self.radius, &self.kind)
            == (&other.map, other.at, other.radius, &other.kind)
    }

    pub(super) fn ground(&self) -> String {
        format!("a `{}` of {} m at {} on `{}`", self.kind, self.radius, self.at, self.map)
    }

    pub(super) fn holder(&self) -> String {
        self.owner.as_ref().map_or("nobody".into(), |side| format!("`{side}`"))
    }

    pub(super) fn count(&self, good: &str) -> u64 {
        self.stock.get(good).copied().unwrap_or(0)
    }

    pub(super) fn definition(&self) -> SiteDefinition {
        let mut site = SiteDefinition::new(&self.name, self.at);
        (site.map, site.radius) = (Some(self.map.clone()), self.radius);
        (site.kind, site.owner) = (self.kind.clone(), self.owner.clone());
        site.stock = self.stock.clone();
        (site.population, site.attitudes) = (self.population, self.attitudes.clone());
        site.with_economy(self.economy.clone())
    }
}
