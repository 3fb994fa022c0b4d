//! All the settings, and what they come to for each faction.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::settings::{Setting, SettingError, Settings};
use alife_world::{FactionDefinition, World};

use super::budget::Budget;
use super::faction::FactionSettings;

/// For each faction or side, the text of each setting in which it differs.
pub(crate) type Exceptions = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Debug, Clone, Default)]
pub(crate) struct StockSettings {
    pub(crate) budget: Budget,
    pub(crate) common: FactionSettings,
    pub(crate) exceptions: Exceptions,
    /// Whether a setting has changed since the last tick.
    pub(crate) is_changed: bool,
    /// The world's factions and their sides; empty until a world has been seen.
    factions: BTreeMap<String, String>,
    /// The settings of each faction that differs from the common ones.
    resolved: BTreeMap<String, FactionSettings>,
}

impl StockSettings {
    pub(crate) fn for_faction(&self, faction: &str) -> &FactionSettings {
        self.resolved.get(faction).unwrap_or(&self.common)
    }

    /// The greatest that a setting is for any faction.
    pub(crate) fn greatest(&self, setting: impl Fn(&FactionSettings) -> f64) -> f64 {
        self.resolved.values().map(&setting).fold(setting(&self.common), f64::max)
    }

    pub(crate) fn factions(&self) -> impl Iterator<Item = &String> {
        self.factions.keys()
    }

    /// Learns which factions there are.
    pub(crate) fn learn_factions(&mut self, world: &World) {
        let named = |faction: &FactionDefinition| (faction.name.clone(), faction.side.clone());
        self.factions = world.factions().iter().map(named).collect();
        self.resolve();
    }

    /// Works out each faction's settings. Its own exceptions override its side's, and those
    /// override the common settings.
    fn resolve(&mut self) {
        self.resolved.clear();
        for (faction, side) in &self.factions {
            let layers = [side, faction].into_iter().filter_map(|name| self.exceptions.get(name));
            for (key, text) in layers.flatten() {
                let settings =
                    self.resolved.entry(faction.clone()).or_insert_with(|| self.common.clone());
                let applied = settings.set(key, text);
                debug_assert!(applied.is_ok(), "an exception is checked when it is set");
            }
        }
    }

    pub(crate) fn describe(&self) -> Vec<Setting> {
        let under = |section: &str, mut setting: Setting| {
            setting.key = format!("{section}.{}", setting.key);
            setting
        };
        let mut all = self.common.describe();
        all.extend(self.budget.describe().into_iter().map(|setting| under("budget", setting)));
        for (faction, exceptions) in &self.exceptions {
            for (key, text) in exceptions {
                let Ok(mut setting) = self.common.setting(key) else { continue };
                setting.value.clone_from(text);
                all.push(under(&format!("faction.{faction}"), setting));
            }
        }
        all
    }

    pub(crate) fn set(&mut self, key: &str, text: &str) -> Result<(), SettingError> {
        let outcome = match key.split_once('.') {
            _ if key.ends_with("goods.name") && text.trim().is_empty() => {
                Err(SettingError::invalid(key, "a good needs a name"))
            }
            Some(("budget", rest)) => self.budget.set(rest, text),
            Some(("faction", rest)) => self.set_for_faction(rest, text),
            _ => self.common.set(key, text),
        };
        // The error names the whole key, rather than the part that was looked up.
        outcome.map_err(|error| {
            if let SettingError::Invalid { cause, .. } = error {
                SettingError::invalid(key, cause)
            } else {
                SettingError::unknown(key)
            }
        })?;
        self.is_changed = true;
        self.resolve();
        Ok(())
    }

    fn set_for_faction(&mut self, path: &str, text: &str) -> Result<(), SettingError> {
        // A faction's name may hold dots, but the key after it holds exactly one.
        let dot = path.rmatch_indices('.').nth(1).filter(|(at, _)| *at > 0);
        let (at, _) = dot.ok_or_else(|| SettingError::unknown(path))?;
        let (faction, key) = (&path[..at], &path[at + 1..]);
        let mut trial = FactionSettings::default();
        trial.set(key, text)?;
        if !self.factions.is_empty() && !self.factions.contains_key(faction) {
            return Err(no_such_faction(faction, key));
        }
        let value = trial.setting(key)?.value;
        self.exceptions.entry(faction.into()).or_default().insert(key.into(), value);
        Ok(())
    }

    /// Puts a faction back on its side's or the common value of `faction.NAME.KEY`.
    pub(crate) fn remove_exception(&mut self, path: &str) {
        for (faction, exceptions) in &mut self.exceptions {
            exceptions.retain(|key, _| format!("faction.{faction}.{key}") != path);
        }
        self.exceptions.retain(|_, exceptions| !exceptions.is_empty());
        self.is_changed = true;
        self.resolve();
    }

    /// Refuses a setting that names what the world lacks.
    pub(crate) fn check(&self, world: &World) -> Result<(), SettingError> {
        for (faction, exceptions) in &self.exceptions {
            if world.factions().iter().all(|known| known.name != *faction) {
                let key = exceptions.keys().next().map_or("", String::as_str);
                return Err(no_such_faction(faction, key));
            }
        }
        Ok(())
    }
}

fn no_such_faction(faction: &str, key: &str) -> SettingError {
    SettingError::invalid(
        format!("faction.{faction}.{key}"),
        format!("there is no side or faction `{faction}`"),
    )
}
