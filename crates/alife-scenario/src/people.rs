//! `[people]` and `[[timetable]]`: routines, and the people of sites.

use std::collections::BTreeSet;

use alife_core::Span;
use alife_core::settings::Settings;
use alife_people::{People, PeopleSettings, Timetable};
use alife_protocol::suggest;
use alife_world::behaviour::Setup;
use alife_world::{Behaviour, World};

use crate::catalogue::Kinds;
use crate::document::{Entry, Node, decode, read_settings};
use crate::forces::{self, ForcePlan};
use crate::maps::MapPlan;
use crate::names::{Names, named_tables};
use crate::problem::Problems;
use crate::sites::SitePlan;

pub(crate) const LIST: &str = "timetable";

#[derive(Debug, Clone)]
pub(crate) struct PeoplePlan {
    settings: PeopleSettings,
    /// Whether the file gives `range`, which otherwise follows the spawn radius.
    has_range: bool,
    timetables: Vec<Entry<Timetable>>,
}

/// A timetable that is at fault has a stand-in, so that the forces which name it are not blamed too.
fn read_timetable(table: Node, problems: &mut Problems) -> Entry<Timetable> {
    let name = table.name().unwrap_or_default().to_owned();
    let mut timetable: Entry<Timetable> = decode(LIST, table, problems);
    if forces::order_names().any(|order| order == name) {
        let cause = format!("`{name}` is the name of some `orders`; give the timetable another");
        problems.add(timetable.at("name"), cause);
    }
    if !timetable.is_whole || problems.note(timetable.at("day"), timetable.check()).is_none() {
        timetable.value = Timetable::new(name).entry(Span::ZERO, Timetable::HOME, "");
    }
    timetable
}

impl PeoplePlan {
    /// The behaviour is on if the scenario has its table, a timetable or a population. The template of
    /// townsfolk is then added to `kinds`.
    pub(crate) fn read(
        root: &mut Node,
        (maps, sites): (&[MapPlan], &[SitePlan]),
        kinds: &mut Kinds,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (table, mut settings) = (root.take(People::NAME), PeopleSettings::default());
        let tables = named_tables(root, LIST, problems).into_iter();
        let timetables: Vec<_> = tables.map(|table| read_timetable(table, problems)).collect();
        let is_populated = sites.iter().any(|plan| plan.site().population > 0)
            || maps.iter().any(|plan| plan.settings.town_population > 0);
        let is_named = forces::written(root, LIST).next().is_some();
        if table.is_none() && timetables.is_empty() && !is_populated && !is_named {
            return None;
        }
        let mut setup = Setup::new(kinds.definition.clone(), 0, Span::ZERO);
        problems.note(&root.origin, People::default().prepare(&mut setup));
        kinds.add_templates(setup.content.templates);
        if let Some(table) = &table {
            read_settings(table, "people.", &mut [&mut settings], &[], problems);
            if !kinds.template_names.require([&settings.template], table.at("template"), problems) {
                settings.template = PeopleSettings::default().template;
            }
        }
        let has_range = table.is_some_and(|table| table.get("range").is_some());
        Some(Self { settings, has_range, timetables })
    }

    /// Brings people out where they would spawn, unless the file says otherwise.
    pub(crate) fn follow_spawn_radius(&mut self, radius: f64) {
        if !self.has_range {
            self.settings.range = radius.min(100_000.0);
        }
    }

    pub(crate) fn behaviour(&self) -> People {
        People::new(self.timetables.iter().map(|it| it.value.clone()))
            .with_settings(self.settings.clone())
    }

    pub(crate) fn timetable_names(plan: Option<&Self>) -> Names {
        let people = plan.map(Self::behaviour);
        Names::new(LIST, people.iter().flat_map(People::timetables).map(|it| &it.name))
    }

    /// Each live setting's whole key, with its value.
    pub(crate) fn values(&self) -> impl Iterator<Item = (String, String)> {
        let live = self.settings.describe().into_iter().filter(|setting| setting.live);
        live.map(|setting| (format!("{}.{}", People::NAME, setting.key), setting.value))
    }

    /// Warns of an entry that leads nowhere, and of a timetable that nobody follows.
    pub(crate) fn check(
        &self,
        forces: &[Entry<ForcePlan>],
        world: &World,
        problems: &mut Problems,
    ) {
        let of_sites = world.sites().flat_map(|site| [site.name(), site.kind()]);
        let places: BTreeSet<&str> = of_sites.chain([Timetable::HOME, Timetable::TOWN]).collect();
        let stock = Timetable::townsfolk();
        for timetable in &self.timetables {
            let entries = timetable.day.iter().enumerate();
            for (position, entry) in entries.filter(|(_, it)| !places.contains(it.at.as_str())) {
                let like = suggest::nearest(&entry.at, places.iter().copied());
                let like = like.map(|it| format!(", though there is `{it}`")).unwrap_or_default();
                let cause = format!("no site has the name or the kind `{}`{like}", entry.at);
                problems.warn(timetable.node.at_entry("day", position), cause);
            }
            let name = Some(&timetable.name);
            if timetable.name != stock.name && forces.iter().all(|it| it.role() != name) {
                let cause = format!("no force has the timetable `{}`", timetable.name);
                problems.warn(timetable.origin(), cause);
            }
        }
    }
}
