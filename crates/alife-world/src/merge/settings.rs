//! The merge of settings.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::settings::{Setting, SettingError, Settings};

use super::baseline::Baselines;
use super::report::{EditKind, EditReport, cause_of_conflict, stays};
use crate::record::Remap;

/// The one setting that matters only at a world's first moment.
const CALENDAR_START: &str = "world.calendar.start";

type Values = BTreeMap<String, String>;

/// How a save's settings differ from those in force.
#[derive(Debug, Clone)]
pub struct SavedSettings {
    /// Each live setting that differs, with its saved value.
    pub saved: Vec<(String, String)>,
    /// The same, with their present values.
    pub present: Vec<(String, String)>,
    /// Whether all that are not live are the same, as a resume needs.
    pub has_same_rules: bool,
}

impl SavedSettings {
    /// Compares them by key. A key that is in only one of the two lists is left out.
    pub fn compare(saved: &[(String, String)], present: &[Setting]) -> Self {
        let mut compared = Self { saved: Vec::new(), present: Vec::new(), has_same_rules: true };
        for (key, value) in saved {
            match present.iter().find(|it| it.key == *key).filter(|it| it.value != *value) {
                Some(setting) if setting.live => {
                    compared.saved.push((key.clone(), value.clone()));
                    compared.present.push((key.clone(), setting.value.clone()));
                }
                Some(_) => compared.has_same_rules = false,
                None => {}
            }
        }
        compared
    }
}

/// A live setting that was given for one run. It counts as changed in play, so it wins over a save's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SettingOverride {
    /// Its dotted path.
    pub key: String,
    /// Its value for this run.
    pub value: String,
    /// The value that the definition alone gives it, if any.
    pub written: Option<String>,
}

/// The defaults that were different in the first release, whose saves have no baseline.
const FIRST_DEFAULTS: [(&str, &str); 1] = [("routes.budget", "25000")];

/// The settings of the game that a save is loaded into, its behaviours' included.
#[derive(Debug, Clone, Copy)]
pub struct PresentSettings<'a> {
    /// As they are now.
    pub in_force: &'a [Setting],
    /// As they are when nobody has changed any.
    pub defaults: &'a [Setting],
    /// Those that win whatever the save holds.
    pub overrides: &'a [SettingOverride],
}

/// A live setting that is to take another value than the saved one.
#[derive(Debug, Clone)]
struct Change {
    key: String,
    saved: Option<String>,
    /// With none, a behaviour is to forget the key.
    wanted: Option<String>,
    /// A default that the save's release lacked, or had another of, is no edit.
    is_edit: bool,
}

/// The live settings that a load changes.
#[derive(Debug, Clone, Default)]
pub struct SettingsMerge {
    own: Vec<Change>,
    of_behaviours: Vec<Change>,
}

fn shown(value: Option<&String>) -> String {
    value.map_or("unset".into(), |value| format!("`{value}`"))
}

/// What a saved key is now. One of its parts may be the name of a faction that has been renamed.
fn present_key(saved: &str, present: &Values, remap: &Remap) -> String {
    if present.contains_key(saved) {
        return saved.into();
    }
    let parts: Vec<&str> = saved.split('.').collect();
    let with_part =
        |at: usize, name: &str| [&parts[..at], &[name], &parts[at + 1..]].concat().join(".");
    let renamed = (0..parts.len()).find_map(|at| {
        let name = remap.resolve(parts[at], |name| present.contains_key(&with_part(at, name)))?;
        Some(with_part(at, name))
    });
    renamed.unwrap_or_else(|| saved.into())
}

fn values<'a>(settings: impl Iterator<Item = &'a Setting>) -> Values {
    settings.map(|setting| (setting.key.clone(), setting.value.clone())).collect()
}

impl SettingsMerge {
    /// Decides every setting, and lists those whose saved value stands against the definition's.
    ///
    /// With no old baseline, a saved value that is the default counts as nobody's choice.
    pub fn plan(
        Baselines { old, present, remap }: Baselines<'_>,
        saved: &[(String, String)],
        settings: PresentSettings<'_>,
        is_of_behaviour: impl Fn(&str) -> bool,
        report: &mut EditReport,
    ) -> Self {
        let renamed =
            |key: &str, value: &String| (present_key(key, &present.settings, remap), value.clone());
        let saved: Values = saved.iter().map(|(key, value)| renamed(key, value)).collect();
        let old: Option<Values> =
            old.map(|old| old.settings.iter().map(|(key, value)| renamed(key, value)).collect());
        let defaults = values(settings.defaults.iter());
        let first_defaults: Values =
            FIRST_DEFAULTS.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let fixed = values(settings.in_force.iter().filter(|setting| !setting.live));
        let overrides: Values =
            settings.overrides.iter().map(|it| (it.key.clone(), it.value.clone())).collect();
        // A behaviour may list a key only while it is set, so one that has left the list is an edit.
        let dropped = old.as_ref().unwrap_or(&saved).keys().filter(|key| is_of_behaviour(key));
        let keys: BTreeSet<&String> =
            present.settings.keys().chain(overrides.keys()).chain(dropped).collect();

        let mut merge = Self::default();
        for key in keys {
            let (saved, default) = (saved.get(key), defaults.get(key));
            if let Some(value) = fixed.get(key) {
                report_fixed(key, saved, value, report);
                continue;
            }
            let wanted = overrides.get(key).or(present.settings.get(key));
            let first_default = first_defaults.get(key).or(default);
            let before = old.as_ref().map_or(saved.and(first_default), |old| old.get(key));
            let is_overridden = overrides.contains_key(key);
            let is_unedited = old.is_some() && before == wanted && !is_overridden;
            if saved == wanted || is_unedited {
                continue;
            }
            if saved != before && !is_overridden {
                let cause = cause_of_conflict(old.is_some());
                let detail = stays("it", shown(saved), shown(wanted), cause);
                report.note_unapplied(EditKind::Setting, key, detail);
                continue;
            }
            let change = Change {
                key: key.clone(),
                saved: saved.cloned(),
                wanted: wanted.cloned(),
                is_edit: wanted != default || (saved.is_some() && (old.is_some() || is_overridden)),
            };
            if is_of_behaviour(key) {
                merge.of_behaviours.push(change);
            } else {
                merge.own.push(change);
            }
        }
        merge
    }

    /// The saved settings with every change that can stand beside what play has set.
    pub fn apply_to<S: Settings>(&self, saved: &S, report: &mut EditReport) -> S {
        let mut settings = saved.clone();
        let apply = |changes: &[&Change]| {
            let mut changed = settings.clone();
            for Change { key, wanted, .. } in changes {
                wanted.iter().try_for_each(|value| changed.set(key, value))?;
            }
            changed.validate().map(|()| settings = changed)
        };
        apply_all_that_fit(&self.own, apply, report);
        settings
    }

    /// The changes to behaviours' settings. A key that comes with no value is to be forgotten.
    pub fn of_behaviours(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.of_behaviours.iter().map(Change::key_and_value)
    }

    /// Changes the behaviours' settings, once they have loaded their own sections. `set_all` makes
    /// some changes together, or none.
    pub fn apply_to_behaviours(
        &self,
        mut set_all: impl FnMut(&[(&str, Option<&str>)]) -> Result<(), SettingError>,
        report: &mut EditReport,
    ) {
        let apply = |changes: &[&Change]| {
            set_all(&changes.iter().map(|change| change.key_and_value()).collect::<Vec<_>>())
        };
        apply_all_that_fit(&self.of_behaviours, apply, report);
    }
}

/// Makes as many of some changes as `apply` takes, and reports each. It makes all that it is given,
/// or none.
fn apply_all_that_fit(
    changes: &[Change],
    mut apply: impl FnMut(&[&Change]) -> Result<(), SettingError>,
    report: &mut EditReport,
) {
    let mut left: Vec<&Change> = changes.iter().collect();
    if left.is_empty() || apply(&left).is_ok() {
        return left.iter().for_each(|change| change.report(Ok(()), report));
    }
    // One change may make room for another, as a greatest size does for a least.
    while let Some(at) = (0..left.len()).find(|at| apply(&left[*at..=*at]).is_ok()) {
        left.remove(at).report(Ok(()), report);
    }
    for change in left {
        change.report(apply(&[change]), report);
    }
}

/// Play cannot change a setting that is not live, so the present value always holds.
fn report_fixed(key: &str, saved: Option<&String>, present: &String, report: &mut EditReport) {
    let Some(saved) = saved.filter(|saved| *saved != present) else { return };
    if key == CALENDAR_START {
        let detail = "it is for a new world, and the saved calendar goes on";
        report.note_unapplied(EditKind::Setting, key, detail);
    } else {
        let detail = format!("it was `{saved}`, and is now `{present}`");
        report.note_applied(EditKind::Setting, key, detail);
    }
}

impl Change {
    fn key_and_value(&self) -> (&str, Option<&str>) {
        (&self.key, self.wanted.as_deref())
    }

    fn report(&self, outcome: Result<(), SettingError>, report: &mut EditReport) {
        let (saved, wanted) = (shown(self.saved.as_ref()), shown(self.wanted.as_ref()));
        match outcome {
            Ok(()) if !self.is_edit => {}
            Ok(()) => {
                let detail = format!("it was {saved}, and is now {wanted}");
                report.note_applied(EditKind::Setting, &self.key, detail);
            }
            Err(cause) => {
                let detail = format!("it stays {saved}, as {wanted} is refused: {cause}");
                report.note_unapplied(EditKind::Setting, &self.key, detail);
            }
        }
    }
}
