//! Settings, by struct and by key.

use alife_core::settings::{Setting, SettingError, Settings};

use crate::{Error, Runtime, RuntimeSettings, infected};

impl Runtime {
    /// The settings in force.
    pub fn settings(&self) -> &RuntimeSettings {
        &self.settings
    }

    /// Every setting with its key, unit, range and value, the behaviours' included.
    pub fn describe_settings(&self) -> Vec<Setting> {
        let own = self.settings.describe().into_iter();
        own.filter(|it| !self.behaviours.owns(&it.key)).chain(self.behaviours.settings()).collect()
    }

    /// Changes several live settings together, or none, so that one may depend on another.
    pub(crate) fn change_settings(&mut self, changes: &[(String, String)]) -> Result<(), Error> {
        let described = self.describe_settings();
        let (mut settings, mut of_behaviours) = (self.settings.clone(), Vec::new());
        for (key, value) in changes {
            // A behaviour may take a key that it does not list.
            match described.iter().find(|setting| setting.key == *key) {
                // Setting one of the runtime's own to the value that it has can change another.
                Some(known)
                    if known.value == *value && (!known.live || self.behaviours.owns(key)) => {}
                Some(known) if !known.live => return Err(SettingError::not_live(key).into()),
                _ if self.behaviours.owns(key) => of_behaviours.push((&**key, Some(&**value))),
                _ => settings.set(key, value)?,
            }
        }
        settings.validate()?;
        self.behaviours.set_all(&self.parts.world, &of_behaviours)?;
        if settings.routes != self.settings.routes {
            self.parts.navigation.configure(settings.routes.clone())?;
        }
        if settings.spawn != self.settings.spawn {
            self.parts.spawner.configure(settings.spawn.clone())?;
        }
        self.parts.world.configure(settings.for_world())?;
        self.fights.rules_mut().set_settings(settings.combat.clone())?;
        self.adopt(settings);
        Ok(())
    }

    /// Takes up settings that the crates and the behaviours already have.
    pub(crate) fn adopt(&mut self, settings: RuntimeSettings) {
        self.fights.configure(&mut self.parts.world, settings.fights.clone());
        self.fights.set_long_range(&mut self.parts.world, settings.has_long_range());
        self.spawning.settings = settings.host.clone();
        self.parts.events.capacity = settings.host.max_events as usize;
        self.settings = settings;
        infected::copy_settings(&self.behaviours, &mut self.settings);
    }
}
