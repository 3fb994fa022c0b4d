//! Defining sources, and checking a spot against their guards.

use alloc::format;
use alloc::string::String;

use alife_core::Place;
use alife_core::settings::Settings;

use super::Spawner;
use crate::set::Set;
use crate::{Error, Guards, Hindrance, SourceId, World};

impl Spawner {
    /// Adds a source with its own guards, or changes the one of that name.
    pub fn define_source(&mut self, name: &str, guards: Guards) -> Result<SourceId, Error> {
        guards.validate()?;
        if name.is_empty() {
            return Err(Error::invalid("a source's name", "must not be empty"));
        }
        if let Some(id) = self.source(name) {
            self.sources[usize::from(id.0) - 1].1 = guards;
            return Ok(id);
        }
        let id = u16::try_from(self.sources.len() + 1)
            .map_err(|_| Error::invalid("a source", format!("is one more than {}", u16::MAX)))?;
        self.sources.push((String::from(name), guards));
        Ok(SourceId(id))
    }

    /// The source of that name.
    pub fn source(&self, name: &str) -> Option<SourceId> {
        let mut numbered = (1..=u16::MAX).zip(&self.sources);
        numbered.find(|(_, source)| source.0 == name).map(|(id, _)| SourceId(id))
    }

    /// Every named source, with its guards.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &Guards)> {
        self.sources.iter().map(|(name, guards)| (name.as_str(), guards))
    }

    /// A source's guards.
    pub fn guards(&self, source: SourceId) -> &Guards {
        let named = usize::from(source.0).checked_sub(1).and_then(|at| self.sources.get(at));
        named.map_or(&self.settings.guards, |(_, guards)| guards)
    }

    /// The guards that need no word from the host. If they pass, this gives the distance to the
    /// nearest observer.
    pub(super) fn pass_guards(
        &self,
        world: &dyn World,
        set: &Set,
        place: Place,
    ) -> Result<f64, Hindrance> {
        let guards = self.guards(set.terms.source);
        let mut hindrance = world.forbids(set.id, place).then_some(Hindrance::Forbidden);
        let mut nearest = f64::INFINITY;
        for state in self.observers.iter().filter(|w| w.observer.sees(&self.settings)) {
            let distance = world.distance(state.observer.pose.place, place);
            nearest = nearest.min(distance);
            if distance < guards.min_distance {
                hindrance = hindrance.or(Some(Hindrance::TooNear));
            } else if distance < guards.pop_in
                && state.is_past_arrival_grace(self.now, &self.settings)
                && !world.is_hidden(state.observer.pose.place, place)
            {
                hindrance = hindrance.or(Some(Hindrance::PopIn));
            }
        }
        hindrance.filter(|_| !self.has_player_aboard(set.id)).map_or(Ok(nearest), Err)
    }
}
