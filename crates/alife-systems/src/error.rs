//! Why the runtime refused something.

use alife_combat::Error as CombatError;
use alife_core::settings::SettingError;
use alife_navigation::Error as NavigationError;
use alife_save::Error as SaveError;
use alife_world::behaviour::{BehaviourError, Body};

/// Why the runtime refused something. A refusal changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The world refused it.
    #[error(transparent)]
    World(#[from] alife_world::Error),
    /// A map, a gate, a way of moving or an edit makes no sense.
    #[error(transparent)]
    Navigation(#[from] NavigationError),
    /// The spawn lifecycle refused it. An unknown ticket is harmless.
    #[error(transparent)]
    Spawn(#[from] alife_spawn::Error),
    /// A unit or a weapon makes no sense.
    #[error(transparent)]
    Combat(#[from] CombatError),
    /// A setting is unknown, out of range, or cannot be changed now.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A save is damaged, or from a newer version.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// A report is on a body that the host should not have, or on an earlier appearance of it.
    #[error("{0} is not real in that incarnation")]
    NotRecognised(Body),
    /// No spawn pool or source has that name.
    #[error("there is no spawn {what} `{name}`")]
    #[non_exhaustive]
    UnknownTerms {
        /// `pool` or `source`.
        what: &'static str,
        /// The name asked for.
        name: String,
    },
    /// The terrain is not what the save was made on.
    #[error(
        "map `{0}` has changed since the save; allow changed terrain to load it and plan again"
    )]
    TerrainChanged(String),
    /// A behaviour's name is taken, or it refused the world, a message or its save section.
    #[error("behaviour `{name}`: {cause}")]
    #[non_exhaustive]
    Behaviour {
        /// Which.
        name: String,
        /// What is wrong.
        cause: String,
    },
    /// A save's sections are each sound, but contradict each other.
    #[error("the save is inconsistent: {0}")]
    Inconsistent(&'static str),
    /// A horde's location or loadout, a shelter or a faction's goods make no sense.
    #[error(transparent)]
    Horde(#[from] alife_horde::Error),
    /// The runtime was built without hordes.
    #[error("hordes are off")]
    NoHordes,
    /// No behaviour has the name that a message was sent to.
    #[error("there is no behaviour `{0}`")]
    UnknownBehaviour(String),
    /// No gate is where one was to be removed.
    #[error("there is no gate that ends {0}")]
    NoGate(String),
    /// A frame has stopped for a behaviour that waits for the host, whose name this is if it still does.
    #[error("a frame is unfinished{}", match .0 {
        Some(name) => format!("; do this after the turn of `{name}` has ended"),
        None => "; advance by no time first".into(),
    })]
    FrameUnfinished(Option<String>),
}

impl Error {
    /// A behaviour's refusal. One of a type that has a variant here keeps its type.
    pub fn of_behaviour(name: &str, cause: BehaviourError) -> Self {
        let typed = (cause.downcast().map(|error| Self::World(*error)))
            .or_else(|cause| cause.downcast().map(|error| Self::Setting(*error)))
            .or_else(|cause| cause.downcast().map(|error| Self::Horde(*error)));
        typed
            .unwrap_or_else(|cause| Self::Behaviour { name: name.into(), cause: cause.to_string() })
    }
}

/// Lets `?` on a load choose, within `SaveFile::read`, whether the previous save is to be tried.
impl From<Error> for alife_save::Refusal<Error> {
    fn from(error: Error) -> Self {
        let is_damage = matches!(&error, Error::Save(cause) if cause.is_damage())
            || matches!(error, Error::Inconsistent(_));
        if is_damage { Self::FallBack(error) } else { Self::Stop(error) }
    }
}
