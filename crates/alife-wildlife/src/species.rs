//! A species, and the checks on a list of them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::settings::{SettingError, Settings};

use crate::diet::{self, Diet, FOODS};
use crate::settings::SpeciesSettings;

/// A kind of animal. Every group of its [template](Self::template) is one of its herds.
#[derive(Debug, Clone, PartialEq)]
pub struct Species {
    name: String,
    pub(crate) settings: SpeciesSettings,
}

impl Species {
    /// The most species in one world.
    pub const LIMIT: usize = 64;

    /// A species with the default settings, which grazes by day.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), settings: SpeciesSettings::default() }
    }

    /// Sets what it eats: `grass`, `browse`, `carrion`, and the species that it hunts.
    #[must_use]
    pub fn eats(mut self, foods: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.eats = foods.into_iter().map(Into::into).collect();
        self
    }

    /// Replaces all of its settings.
    #[must_use]
    pub fn with_settings(self, settings: SpeciesSettings) -> Self {
        Self { settings, ..self }
    }

    /// Changes one setting, written as in a scenario file.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self, SettingError> {
        self.settings.set(key, value)?;
        Ok(self)
    }

    /// Its name in diets, settings, events and saves.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it lives.
    pub fn settings(&self) -> &SpeciesSettings {
        &self.settings
    }

    /// The name of the template of its herds.
    pub fn template(&self) -> &str {
        self.settings.template.as_deref().unwrap_or(&self.name)
    }

    /// What is wrong with the names and the diets of some species that are to share a world. Each
    /// problem comes with the position of its species.
    pub fn problems(all: &[Self]) -> Vec<(usize, SettingError)> {
        if all.len() > Self::LIMIT {
            let cause = format!("there are {} species; the limit is {}", all.len(), Self::LIMIT);
            return [(Self::LIMIT, SettingError::invalid("name", cause))].into();
        }
        let diets: Vec<Diet> = all.iter().map(|species| Diet::of(species, all)).collect();
        let mut problems = Vec::new();
        for (number, species) in all.iter().enumerate() {
            let mut add = |key, cause| problems.push((number, SettingError::invalid(key, cause)));
            let (name, earlier) = (species.name(), &all[..number]);
            if name.is_empty() || name.trim() != name || name.contains([',', ':']) {
                add("name", format!("`{name}` is blank, or has `,`, `:` or a space at one end"));
            } else if FOODS.contains(&name) {
                add("name", format!("`{name}` is a food, so no species can have that name"));
            } else if earlier.iter().any(|it| it.name == name) {
                add("name", format!("there is already a species `{name}`"));
            } else if let Some(other) =
                earlier.iter().find(|it| it.template() == species.template())
            {
                add("template", format!("`{}` is that of `{}` too", other.template(), other.name));
            }
            for food in &species.settings.eats {
                if !FOODS.contains(&food.as_str()) && all.iter().all(|it| it.name != *food) {
                    add("eats", format!("`{food}` is not grass, browse, carrion or a species"));
                }
            }
            if diet::hunts_itself(number, &diets) {
                add("eats", format!("`{name}` would hunt itself, or something that hunts it"));
            }
        }
        problems
    }
}
