//! Activators: rules that want sets real, and the claims that their scans leave.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::{fmt, mem};

use alife_core::{Chance, HostTime, Span};
use serde::{Deserialize, Serialize};

use crate::air::{AirCombat, AirDefence};
use crate::kill_box::KillBoxes;
use crate::observer::Watcher;
use crate::{Error, Importance, KillBox, Observer, Policy, SetId, SpawnSettings, Spawner, World};

/// A rule that wants sets real. Air combat, air defence and kill boxes are three.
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
    world: &'a dyn World,
    settings: &'a SpawnSettings,
    watchers: &'a [Watcher],
    kill_boxes: &'a BTreeMap<u64, KillBox>,
    now: HostTime,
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
        self.watchers.iter().map(|watcher| &watcher.observer)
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
        self.watchers.iter().any(|watcher| watcher.riding == Some(set))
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
    held: &'a [Held],
    wanted: &'a mut Vec<(SetId, Importance)>,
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

/// One observer's or activator's claim on a set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Held {
    pub(crate) set: SetId,
    #[serde(skip)]
    pub(crate) slot: usize,
    pub(crate) importance: Importance,
    /// From the observer, at its last scan.
    pub(crate) distance: f64,
    /// The widest release distance that it has had, so that boarding a plane drops nothing near.
    pub(crate) release: f64,
    /// A wider one for a set claimed ahead, which closes in as the observer does.
    pub(crate) lead: f64,
}

impl Held {
    pub(crate) fn new(set: SetId, slot: usize, importance: Importance) -> Self {
        Self { set, slot, importance, distance: 0.0, release: 0.0, lead: 0.0 }
    }
}

pub(crate) fn find(held: &[Held], set: SetId) -> Option<usize> {
    held.binary_search_by_key(&set, |held| held.set).ok()
}

/// The first moment after `now` in a key's own phase of the interval, so that scans spread out.
pub(crate) fn next_scan(now: HostTime, interval: Span, mut key: Chance) -> HostTime {
    let interval = interval.as_micros().max(1);
    let since_last = (now.as_micros() + key.below(interval)) % interval;
    now + Span::from_micros(interval - since_last)
}

/// An activator and its claims.
pub(crate) struct Scanner {
    pub(crate) name: String,
    /// `None` for one that is in the save, until it is registered again.
    pub(crate) activator: Option<Box<dyn Activator>>,
    pub(crate) section: Option<(u32, Vec<u8>)>,
    pub(crate) scan_at: HostTime,
    /// In order of set.
    pub(crate) held: Vec<Held>,
}

impl Scanner {
    pub(crate) fn built_in() -> Vec<Self> {
        let with = |activator: Box<dyn Activator>| {
            let mut scanner = Self::named(activator.name());
            scanner.activator = Some(activator);
            scanner
        };
        vec![with(Box::new(AirCombat)), with(Box::new(AirDefence)), with(Box::new(KillBoxes))]
    }

    fn named(name: &str) -> Self {
        let (name, scan_at) = (name.into(), HostTime::ZERO);
        Self { name, activator: None, section: None, scan_at, held: Vec::new() }
    }
}

impl fmt::Debug for Scanner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Spawner {
    /// Registers an activator. After [`restore`](Self::restore), and before the next tick, this
    /// gives it back its save section and its claims.
    pub fn add_activator(&mut self, mut activator: Box<dyn Activator>) -> Result<(), Error> {
        let name = String::from(activator.name());
        let scanner = self.scanner_named(&name);
        if scanner.activator.is_some() {
            return Err(Error::DuplicateActivator(name));
        }
        if let Some((version, bytes)) = &scanner.section {
            activator.load(*version, bytes).map_err(|cause| Error::Activator { name, cause })?;
        }
        (scanner.activator, scanner.section) = (Some(activator), None);
        self.scan_at = HostTime::ZERO;
        Ok(())
    }

    /// The first registered activator of this type, for what only it can tell.
    pub fn activator<A: Activator>(&self) -> Option<&A> {
        let mut registered =
            self.scanners.iter().filter_map(|scanner| scanner.activator.as_deref());
        registered.find_map(|activator| (activator as &dyn Any).downcast_ref())
    }

    pub(crate) fn scanner_named(&mut self, name: &str) -> &mut Scanner {
        let found = self.scanners.binary_search_by(|scanner| scanner.name.as_str().cmp(name));
        let index = found.unwrap_or_else(|index| {
            self.scanners.insert(index, Scanner::named(name));
            index
        });
        &mut self.scanners[index]
    }

    /// Runs the activators that are due, and says when the next is.
    pub(crate) fn scan_activators(&mut self, world: &dyn World) -> HostTime {
        let mut next = HostTime::NEVER;
        for index in 0..self.scanners.len() {
            if self.scanners[index].scan_at <= self.now {
                self.scan_activator(index, world);
            }
            next = next.min(self.scanners[index].scan_at);
        }
        next
    }

    fn scan_activator(&mut self, index: usize, world: &dyn World) {
        let (settings, now) = (&self.settings, self.now);
        let scanner = &mut self.scanners[index];
        let phase = Chance::new(0).purpose(&scanner.name);
        scanner.scan_at = next_scan(now, settings.scan_interval, phase);
        let mut wanted = mem::take(&mut self.scratch.wanted);
        let mut linger = Span::ZERO;
        if let Some(activator) = &mut scanner.activator {
            let (watchers, kill_boxes) = (self.watchers.as_slice(), &self.kill_boxes);
            let scene = Scene { world, settings, watchers, kill_boxes, now };
            activator.claim(&scene, &mut Claims { held: &scanner.held, wanted: &mut wanted });
            linger = activator.linger(settings);
        }
        wanted.sort_unstable_by_key(|&(set, importance)| (set, core::cmp::Reverse(importance)));
        wanted.dedup_by_key(|(set, _)| *set);
        self.counters.work = self.counters.work.wrapping_add(wanted.len() as u64);

        let mut held = mem::take(&mut scanner.held);
        held.retain(|held| {
            let kept = wanted.binary_search_by_key(&held.set, |(set, _)| *set);
            let kept = kept.is_ok_and(|at| wanted[at].1 == held.importance);
            if !kept {
                self.linger_after_claim(held.slot, linger);
                self.let_go(held);
            }
            kept
        });
        let kept = held.len();
        for (set, importance) in wanted.drain(..) {
            if find(&held[..kept], set).is_none()
                && let Some(facts) = world.set(set)
            {
                let claim = Held::new(set, self.track(set, &facts), importance);
                self.take_hold(&claim);
                held.push(claim);
            }
        }
        held.sort_unstable_by_key(|held| held.set);
        self.scanners[index].held = held;
        self.scratch.wanted = wanted;
    }

    pub(crate) fn take_hold(&mut self, held: &Held) {
        let count = &mut self.sets[held.slot].scanned[held.importance as usize];
        *count += 1;
        if *count == 1 {
            self.sets.touch(held.slot);
        }
    }

    pub(crate) fn let_go(&mut self, held: &Held) {
        let count = &mut self.sets[held.slot].scanned[held.importance as usize];
        *count -= 1;
        if *count == 0 {
            self.sets.touch(held.slot);
        }
    }

    fn held_lists(&mut self) -> impl Iterator<Item = &mut Vec<Held>> {
        let observers = self.watchers.iter_mut().map(|watcher| &mut watcher.held);
        observers.chain(self.scanners.iter_mut().map(|scanner| &mut scanner.held))
    }

    pub(crate) fn drop_scanned_claims(&mut self) {
        self.held_lists().for_each(Vec::clear);
        self.sets.clear_scanned();
    }

    pub(crate) fn drop_scanned_claims_on(&mut self, slot: usize) {
        let set = self.sets[slot].id;
        if mem::take(&mut self.sets[slot].scanned) != [0; 4] {
            for list in self.held_lists() {
                if let Some(at) = find(list, set) {
                    list.remove(at);
                }
            }
        }
    }
}
