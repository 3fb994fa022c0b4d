//! Behaviours' settings, each under its behaviour's name.

use alife_core::settings::{Setting, SettingError};
use alife_world::World;
use alife_world::behaviour::{Behaviour, Loading};

use super::Behaviours;

/// The same error, with its key under a behaviour's name.
fn under_name(name: &str, error: SettingError) -> SettingError {
    let key = format!("{name}.{}", error.key());
    if let SettingError::Invalid { cause, .. } = error {
        SettingError::invalid(key, cause)
    } else if let SettingError::NotLive { .. } = error {
        SettingError::not_live(key)
    } else {
        SettingError::unknown(key)
    }
}

/// How to put one behaviour back as it was before a change.
struct Undo {
    index: usize,
    values: Vec<Setting>,
    /// Only this can undo a key that the behaviour took without having listed it.
    section: Option<(u32, Vec<u8>)>,
}

impl Behaviours {
    /// Every behaviour's settings.
    pub fn settings(&self) -> impl Iterator<Item = Setting> + '_ {
        self.under_names(|behaviour| behaviour.settings())
    }

    /// The same, at their defaults.
    pub fn default_settings(&self) -> impl Iterator<Item = Setting> + '_ {
        self.under_names(|behaviour| behaviour.default_settings())
    }

    fn under_names(
        &self,
        list: fn(&dyn Behaviour) -> Vec<Setting>,
    ) -> impl Iterator<Item = Setting> + '_ {
        self.all.iter().flat_map(move |entry| {
            list(&*entry.behaviour).into_iter().map(|mut setting| {
                setting.key = format!("{}.{}", entry.name(), setting.key);
                setting
            })
        })
    }

    /// The position of the behaviour whose name a key begins with, and the rest of the key.
    fn owner_of<'a>(&self, key: &'a str) -> Option<(usize, &'a str)> {
        let (name, rest) = key.split_once('.')?;
        Some((self.index_of(name)?, rest))
    }

    /// Whether a key begins with a behaviour's name.
    pub fn owns(&self, key: &str) -> bool {
        self.owner_of(key).is_some()
    }

    /// Changes some settings together, or none. A key that comes with no value is forgotten.
    pub fn set_all(
        &mut self,
        world: &World,
        changes: &[(&str, Option<&str>)],
    ) -> Result<(), SettingError> {
        let mut undo = Vec::new();
        let result = changes
            .iter()
            .try_for_each(|&(key, value)| self.set_one(key, value, changes.len(), &mut undo))
            .and_then(|()| undo.iter().try_for_each(|it| self.apply_settings(it.index)));
        for undo in undo {
            match result {
                Ok(()) => self.all[undo.index].wake_up(),
                Err(_) => self.undo(world, undo),
            }
        }
        result
    }

    fn set_one(
        &mut self,
        key: &str,
        value: Option<&str>,
        changes: usize,
        undo: &mut Vec<Undo>,
    ) -> Result<(), SettingError> {
        let (index, key) = self.owner_of(key).ok_or_else(|| SettingError::unknown(key))?;
        let entry = &mut self.all[index];
        if undo.iter().all(|it| it.index != index) {
            let section = if changes > 1 { entry.behaviour.save() } else { None };
            undo.push(Undo { index, values: entry.behaviour.settings(), section });
        }
        let result = match value {
            Some(value) => entry.behaviour.set(key, value),
            None => entry.behaviour.unset(key),
        };
        result.map_err(|error| under_name(entry.name(), error))
    }

    pub(super) fn apply_settings(&mut self, index: usize) -> Result<(), SettingError> {
        let entry = &mut self.all[index];
        entry.behaviour.apply_settings().map_err(|error| under_name(entry.name(), error))
    }

    /// The behaviour held these values and this section a moment ago. If it refuses them now, there
    /// is nothing better to give it, and the caller already has the error that matters.
    fn undo(&mut self, world: &World, Undo { index, values, section }: Undo) {
        let behaviour = &mut self.all[index].behaviour;
        let present = behaviour.settings();
        if present == values {
            return;
        }
        for setting in values.iter().filter(|setting| !present.contains(setting)) {
            _ = behaviour.set(&setting.key, &setting.value);
        }
        _ = behaviour.apply_settings();
        if let Some((version, bytes)) = section {
            _ = behaviour.restore(&Loading::resume(world), Some((version, &bytes)));
        }
    }
}
