//! Activators: rules that want sets real, and the claims that their scans leave.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

use alife_core::{HostTime, Span};

use crate::claim::{ScanClaim, find};
use crate::observer::ObserverState;
use crate::{Importance, KillBox, Observer, Policy, SetId, SpawnSettings, World};

/// A rule that wants sets real. Air combat, air defence and kill boxes are three.
///
/// ```
/// use alife_spawn::*;
///
/// /// Keeps whatever is near a radio mast real.
/// struct Mast(Place);
///
/// impl Activator for Mast {
///     fn name(&self) -> &str {
///         "mast"
///     }
///
///     fn claim(&mut self, scene: &Scene<'_>, claims: &mut Claims<'_>) {
///         scene.world().near(self.0, 200.0, SetKind::Any, &mut |set, _| {
///             claims.add(set, Importance::Normal);
///         });
///     }
/// }
///
///
/// let mut world = SimpleWorld::new();
/// world.insert(SetId(1), SimpleSet::on_foot([9000.0, 0.0], [11, 12]));
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
/// spawner.add_activator(Box::new(Mast([9000.0, 100.0].into())))?;
/// spawner.advance(Span::from_millis(25), &world);
/// assert_eq!(spawner.stage(SetId(1)), Stage::Spawning);
/// # Ok::<(), Error>(())
/// ```
pub trait Activator: Any + Send + Sync {
    /// Its name in saves and explanations, which must not change.
    fn name(&self) -> &str;

    /// Names every set that it wants now. It is asked once in each scan interval, and a set that it
    /// leaves out is released.
    fn claim(&mut self, scene: &Scene<'_>, claims: &mut Claims<'_>);

    /// How long a real set stays after this releases it, in host time.
    fn linger(&self, _settings: &SpawnSettings) -> Span {
        Span::ZERO
    }

    /// The version and bytes of its save section, if it has one.
    fn save(&self) -> Option<(u32, Vec<u8>)> {
        None
    }

    /// Takes back what [`save`](Self::save) gave, or says why it cannot.
    fn load(&mut self, _version: u32, _bytes: &[u8]) -> Result<(), String> {
        Ok(())
    }
}

/// What an activator can look at.
pub struct Scene<'a> {
    pub(crate) world: &'a dyn World,
    pub(crate) settings: &'a SpawnSettings,
    pub(crate) observers: &'a [ObserverState],
    pub(crate) kill_boxes: &'a BTreeMap<u64, KillBox>,
    pub(crate) now: HostTime,
}

impl<'a> Scene<'a> {
    /// The world.
    pub fn world(&self) -> &'a dyn World {
        self.world
    }

    /// The spawner's settings.
    pub fn settings(&self) -> &'a SpawnSettings {
        self.settings
    }

    /// Every observer, in order of id.
    pub fn observers(&self) -> impl Iterator<Item = &'a Observer> + use<'a> {
        self.observers.iter().map(|state| &state.observer)
    }

    /// The host time that the spawner has run for, restarts included.
    pub fn elapsed(&self) -> Span {
        self.now - HostTime::ZERO
    }

    /// Every kill box, in order of key.
    pub fn kill_boxes(&self) -> impl Iterator<Item = &'a KillBox> + use<'a> {
        self.kill_boxes.values()
    }

    /// Whether an observer is aboard the set.
    pub fn is_ridden(&self, set: SetId) -> bool {
        self.observers.iter().any(|state| state.riding == Some(set))
    }
}

impl fmt::Debug for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("elapsed", &self.elapsed()).finish_non_exhaustive()
    }
}

/// The sets that an activator wants.
#[derive(Debug)]
pub struct Claims<'a> {
    pub(crate) held: &'a [ScanClaim],
    pub(crate) wanted: &'a mut Vec<(SetId, Importance)>,
}

impl Claims<'_> {
    /// Claims a set, at that importance or its own, whichever is higher.
    pub fn add(&mut self, set: SetId, importance: Importance) {
        self.wanted.push((set, importance));
    }

    /// Whether it claimed the set last time. Hold such sets farther out, and they will not flicker.
    pub fn held(&self, set: SetId) -> bool {
        find(self.held, set).is_some()
    }

    /// Claims a set at its own importance, unless its policy is manual.
    pub(crate) fn add_unless_manual(&mut self, world: &dyn World, set: SetId) {
        if world.set(set).is_some_and(|facts| facts.terms.policy != Policy::Manual) {
            self.add(set, Importance::Low);
        }
    }
}

/// An activator and its claims.
pub(crate) struct ActivatorState {
    pub(crate) name: String,
    /// `None` for one that is in the save, until it is registered again.
    pub(crate) activator: Option<Box<dyn Activator>>,
    pub(crate) section: Option<(u32, Vec<u8>)>,
    pub(crate) scan_at: HostTime,
    /// In order of set.
    pub(crate) held: Vec<ScanClaim>,
}

impl ActivatorState {
    pub(crate) fn named(name: &str) -> Self {
        let (name, scan_at) = (name.into(), HostTime::ZERO);
        Self { name, activator: None, section: None, scan_at, held: Vec::new() }
    }
}

impl fmt::Debug for ActivatorState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner").field("name", &self.name).finish_non_exhaustive()
    }
}
