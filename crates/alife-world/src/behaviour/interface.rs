//! The trait of whatever decides what happens.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use alife_core::Outfit;
use alife_core::settings::{Setting, SettingError};

use super::{Commands, DeclaredSettings, Loading, Message, RuntimeEvent, Setup, View, Wake};
use crate::{Event, Group, GroupId, MemberId, Place, World};

/// Why a behaviour refused something. Any error or text converts to it with `?` or `into`.
pub type BehaviourError = Box<dyn core::error::Error + Send + Sync>;

/// A rule of the world's own life. The stock ones have no more access than yours.
///
/// Only [`name`](Self::name) and [`tick`](Self::tick) must be written. The runtime calls
/// [`prepare`](Self::prepare) and [`start`](Self::start) once, as it is built, and then `tick`.
///
/// ```
/// use alife_world::behaviour::*;
/// use alife_world::{Command, Event};
///
/// /// Pays a bounty into each site that is taken.
/// struct Bounty;
///
/// impl Behaviour for Bounty {
///     fn name(&self) -> &str {
///         "bounty"
///     }
///
///     fn wake(&self) -> Wake {
///         Wake::NEVER
///     }
///
///     fn wakes_for(&self, event: &Event) -> bool {
///         matches!(event, Event::Captured { .. })
///     }
///
///     fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
///         for (_, event) in view.events {
///             if let Event::Captured { site, .. } = event {
///                 commands.push(Command::add_goods(*site, "supplies", 20));
///             }
///         }
///     }
/// }
/// assert_eq!(Bounty.wake(), Wake::NEVER);
/// ```
pub trait Behaviour: Any + Send + Sync {
    /// Its name in saves, settings, leases and messages, which must not change.
    fn name(&self) -> &str;

    /// Whether it gives way to the host's orders, as a [stock controller](crate::Controller::stock).
    fn gives_way(&self) -> bool {
        true
    }

    /// Adds what it needs to the world's definition, before that is checked and built.
    fn prepare(&mut self, _setup: &mut Setup) -> Result<(), BehaviourError> {
        Ok(())
    }

    /// Looks at the world that has just been built. An error stops the build.
    fn start(&mut self, _world: &World) -> Result<(), BehaviourError> {
        Ok(())
    }

    /// Reads what has happened and decides. It is called in its first tick, and in each in which its
    /// [time has come](Self::wake), it has an event, a reply or a message, or a setting has changed.
    /// Its commands apply at the start of the next tick, and are checked as the host's are.
    fn tick(&mut self, view: &View<'_>, commands: &mut Commands);

    /// When it next wants a tick, if nothing wakes it before. It is asked again after each call
    /// that may have changed it. The default is every tick of world time.
    fn wake(&self) -> Wake {
        Wake::EVERY_TICK
    }

    /// Whether an event of the world wakes it before its time. One that does not may pass unseen.
    fn wakes_for(&self, _event: &Event) -> bool {
        true
    }

    /// The same for an event of spawning, of fights or of a behaviour.
    fn wakes_for_runtime(&self, _event: &RuntimeEvent) -> bool {
        true
    }

    /// Whether its commands apply as soon as [`tick`](Self::tick) returns. If any has a reply, `tick`
    /// is then [called again](View::is_follow_up), up to eight times, so that nobody sees a job of
    /// several steps half done. It is also called when the runtime has been built or restarted, and
    /// at the end of each tick or call of the host's in which it has news. What the host does through
    /// an editor reaches it with the next of those.
    fn acts_at_once(&self) -> bool {
        false
    }

    /// Whether the host must do something for it before another tick runs. It is asked after
    /// [`tick`](Self::tick) and after a message from the host. While it is true the runtime's
    /// `advance` returns early, which is how a script in another language gets its turn.
    fn waits_for_host(&self) -> bool {
        false
    }

    /// The work units that it may spend in each tick. See
    /// [`Senses::work_left`](super::Senses::work_left). With `u32::MAX` nothing is charged.
    fn budget(&self) -> u32 {
        10_000
    }

    /// Takes a message, or says why not and changes nothing. `from` is the name of the behaviour that
    /// sent it, or `None` for the host. A message that it takes wakes it for the next tick.
    fn receive(
        &mut self,
        _world: &World,
        _from: Option<&str>,
        _message: &Message,
    ) -> Result<(), BehaviourError> {
        Err("it takes no messages".into())
    }

    /// Whether a body of this group may appear at a place. It is asked just before each spawn, and
    /// one that any behaviour forbids is tried again later.
    fn allows_spawn(&self, _group: Group<'_>, _at: Place) -> bool {
        true
    }

    /// What the host should dress a member in, if this behaviour has chosen that.
    fn outfit(&self, _member: MemberId) -> Option<&Outfit> {
        None
    }

    /// The version and bytes of its save section. The same state must give the same bytes.
    fn save(&self) -> Option<(u32, Vec<u8>)> {
        None
    }

    /// Takes back what [`save`](Self::save) gave, or says why it cannot. With `None`, the save had no
    /// section of its name, and it starts afresh in the loaded world.
    fn load(
        &mut self,
        _loading: &Loading<'_>,
        _section: Option<(u32, &[u8])>,
    ) -> Result<(), String> {
        Ok(())
    }

    /// As [`load`](Self::load), which it calls by default, with an error of any type. The host gets an
    /// [`Error`](crate::Error) of the world, such as `MissingContent`, as that type.
    fn restore(
        &mut self,
        loading: &Loading<'_>,
        section: Option<(u32, &[u8])>,
    ) -> Result<(), BehaviourError> {
        Ok(self.load(loading, section)?)
    }

    /// Its counts of work done and waiting, by name. The runtime offers each as `name.counter`.
    fn counters(&self) -> Vec<(String, u64)> {
        Vec::new()
    }

    /// What it has the group doing, if anything, in a few words such as `taking Mosta`.
    fn explain(&self, _world: &World, _group: GroupId) -> Option<String> {
        None
    }

    /// Its settings, as a struct that [`settings!`](super::settings!) declared. With this and
    /// [`declared_settings_mut`](Self::declared_settings_mut), the methods below need not be written.
    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        None
    }

    /// The same struct, to be changed.
    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        None
    }

    /// Its settings. The runtime offers each as `name.key`, and saves them.
    fn settings(&self) -> Vec<Setting> {
        self.declared_settings().map(DeclaredSettings::present).unwrap_or_default()
    }

    /// Its settings as they are when nobody has changed any. In a save that does not record what it
    /// was built with, a setting at its default gives way to the present value.
    fn default_settings(&self) -> Vec<Setting> {
        self.declared_settings().map(DeclaredSettings::defaults).unwrap_or_default()
    }

    /// Changes one of its settings, or nothing.
    fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        self.declared_settings_mut().ok_or_else(|| SettingError::unknown(key))?.change(key, value)
    }

    /// Forgets a setting that it lists only once that is set. A load calls this when the behaviour
    /// was built with such a setting at the time of the save, and is no longer.
    fn unset(&mut self, key: &str) -> Result<(), SettingError> {
        Err(SettingError::unknown(key))
    }

    /// Called once after some settings have been changed together. If it refuses them, as it does by
    /// default when they contradict each other, they are changed back.
    fn apply_settings(&mut self) -> Result<(), SettingError> {
        self.declared_settings().map_or(Ok(()), DeclaredSettings::check)
    }
}
