//! One commander.

use alloc::format;
use alloc::string::String;

use alife_world::{SideId, World};

use crate::memory::Memory;
use crate::settings::{CommanderSettings, Style};

/// One commander, to be given to [`Commanders`](crate::Commanders).
///
/// ```
/// use alife_commander::{Commander, CommanderSettings, Style};
///
/// let mut settings = CommanderSettings::default();
/// settings.area.around = vec!["Mosta".into()];
/// let north = Commander::new("red").named("north").with_settings(settings).style(Style::Occupy);
/// assert_eq!((north.name(), north.settings().style), ("north", Style::Occupy));
/// ```
#[derive(Debug, Clone)]
pub struct Commander {
    pub(crate) name: String,
    /// The name of its side, or of the one faction whose groups it takes.
    pub(crate) faction: String,
    pub(crate) settings: CommanderSettings,
    /// It is known once there is a world.
    pub(crate) side: Option<SideId>,
    pub(crate) memory: Memory,
}

impl Commander {
    /// A commander of a side, or of one faction of a side, whose name it has.
    pub fn new(side: impl Into<String>) -> Self {
        let faction = side.into();
        let (settings, memory) = Default::default();
        Self { name: faction.clone(), faction, settings, side: None, memory }
    }

    /// Gives it a name of its own, as each of a side's several commanders needs.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets its style.
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.settings.style = style;
        self
    }

    /// Replaces all of its settings.
    #[must_use]
    pub fn with_settings(self, settings: CommanderSettings) -> Self {
        Self { settings, ..self }
    }

    /// Its name in settings, saves, messages and events.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its settings.
    pub fn settings(&self) -> &CommanderSettings {
        &self.settings
    }

    pub(crate) fn find_side(&mut self, world: &World) -> Result<(), String> {
        let faction = world.factions().iter().find(|it| it.name == self.faction);
        self.side = faction.and_then(|it| world.side_named(&it.side).ok());
        match self.side {
            Some(_) => Ok(()),
            None => {
                Err(format!("there is no side `{}` for commander `{}`", self.faction, self.name))
            }
        }
    }

    /// Whether it takes the groups of only one faction of its side.
    pub(crate) fn is_of_faction(&self, world: &World) -> bool {
        self.side.is_some_and(|side| world.side_name(side) != self.faction)
    }
}
