//! The settings of combat, checked and joined with a catalogue.

use alloc::format;
use alloc::string::String;
use core::hash::{Hash, Hasher};

use alife_core::settings::Settings;
use alife_core::{Chance, Span};

use crate::number::{Fixed, from_f64};
use crate::{Catalogue, Error};

alife_core::settings! {
    /// How fights run.
    pub struct CombatSettings {
        /// How far apart groups start, where nothing says what they see. In a runtime, a range that
        /// has been set is the farthest at which any fight opens.
        range: f64 = 255.0, unit("m"), range(0, 100_000), live;
        /// How fast fights run. It changes how long they take and not who wins.
        speed: f64 = 0.75, range(0.1, 1.75), live;
        /// The time from one round to the next. Longer rounds cost less and are coarser.
        round: Span = Span::from_secs(1), unit("world time"), range(0.025, 86_400);
        /// Whether a losing group breaks and retreats. If not, fights are to the last.
        retreat: bool = true, live;
        /// A fight at close quarters ends when nobody has been hit for this long, at speed 1.
        lull: Span = Span::from_mins(10), unit("world time"), range(1, 31_536_000), live;
        /// How long morale takes to recover from nothing to full.
        recovery: Span = Span::from_mins(10), unit("world time"), range(0, 31_536_000), live;
        /// How long a group that broke stays out of fights while it gets away.
        rout: Span = Span::from_mins(2), unit("world time"), range(0, 86_400), live;
        /// How near a group in ambush lets an approaching enemy come.
        ambush_range: f64 = 100.0, unit("m"), range(60, 10_000), live;
        /// How long a group that is ambushed takes to fire back, at speed 1.
        surprise: Span = Span::from_secs(15), unit("world time"), range(0, 3600), live;
        /// What multiplies the fire of a side that attacks from two directions.
        flanking: f64 = 1.4, unit("×"), range(1, 4), live;
        /// How long a group that broke stays under the fire of an enemy twice as fast, at speed 1.
        pursuit: Span = Span::from_secs(15), unit("world time"), range(0, 3600), live;
        /// A crash this soon after a hit is the attacker's kill.
        crash_credit: Span = Span::from_mins(2), unit("world time"), range(0, 3600), live;
    }
    check lull_spans_rounds;
}

fn lull_spans_rounds(settings: &CombatSettings, problem: &mut dyn FnMut(&str, String)) {
    if settings.lull < settings.round * 10 {
        problem("lull", format!("{} is less than ten rounds of {}", settings.lull, settings.round));
    }
}

/// A catalogue and valid settings: all that a fight needs besides its fighters. One serves any
/// number of fights, and can be replaced between rounds.
///
/// ```
/// use alife_combat::{Catalogue, CombatSettings, Rules};
///
/// let mut to_the_last = CombatSettings::default();
/// to_the_last.retreat = false;
/// let rules = Rules::new(Catalogue::default(), to_the_last)?;
/// assert!(!rules.settings().retreat);
/// # Ok::<(), alife_combat::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    catalogue: Catalogue,
    settings: CombatSettings,
    /// The seconds of fighting in a round, after speed and pace.
    pub(crate) seconds: Fixed,
    /// The metres closed in a round.
    pub(crate) stride: Fixed,
    /// The seconds of fighting without a hit that end a fight.
    pub(crate) lull: Fixed,
    /// Tells a fight when what it worked out under other rules is out of date.
    pub(crate) fingerprint: u64,
}

struct Fingerprint(Chance);

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.0 = self.0.subject(chunk.iter().fold(0, |word, &b| word << 8 | u64::from(b)));
        }
    }

    fn finish(&self) -> u64 {
        self.0.clone().bits()
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::of_valid(Catalogue::default(), CombatSettings::default())
    }
}

impl Rules {
    /// Joins a catalogue and settings.
    ///
    /// # Errors
    /// If a setting is out of range or contradicts another.
    pub fn new(catalogue: Catalogue, settings: CombatSettings) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self::of_valid(catalogue, settings))
    }

    pub(crate) fn of_valid(catalogue: Catalogue, settings: CombatSettings) -> Self {
        let seconds = settings.round.as_secs_f64() * settings.speed * catalogue.pace();
        let mut hasher =
            Fingerprint(Chance::new(seconds.to_bits()).subject(settings.flanking.to_bits()));
        (catalogue.profiles(), catalogue.has_positions(), catalogue.front_depth().to_bits())
            .hash(&mut hasher);
        Self {
            seconds: from_f64(seconds),
            stride: from_f64(seconds * catalogue.closing_speed()),
            // A lull is never under ten rounds, whatever the pace.
            lull: from_f64(settings.lull.as_secs_f64().max(10.0 * seconds)),
            fingerprint: hasher.finish(),
            catalogue,
            settings,
        }
    }

    /// The share of its damage that a weapon of that range loses with each metre, with positions.
    #[inline]
    pub(crate) fn falloff_per_metre(&self, range: f64) -> f64 {
        self.catalogue.falloff() / range.min(self.settings.range).max(1e-9)
    }

    /// The units and weapons.
    #[inline]
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The settings.
    #[inline]
    pub fn settings(&self) -> &CombatSettings {
        &self.settings
    }

    /// Replaces the settings.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn set_settings(&mut self, settings: CombatSettings) -> Result<(), Error> {
        *self = Self::new(self.catalogue.clone(), settings)?;
        Ok(())
    }
}
