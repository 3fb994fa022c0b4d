//! A pause and resume threshold pair.

use crate::Error;

/// Pauses when a reading passes one threshold and resumes only at another, so that a reading which
/// hovers does not flap.
///
/// ```
/// let mut spawning = alife_rate::Hysteresis::pause_below(20, 30)?;
/// let paused = [25, 19, 25, 30].map(|frame_rate| spawning.update(frame_rate));
/// assert_eq!(paused, [false, true, true, false]);
/// # Ok::<(), alife_rate::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "HysteresisRecord"))]
pub struct Hysteresis {
    above: bool,
    pause: u64,
    resume: u64,
    paused: bool,
}

impl Hysteresis {
    /// Pauses at readings above `pause`, and resumes at `resume` or below. It starts unpaused.
    ///
    /// # Errors
    /// If `resume` is above `pause`.
    pub const fn pause_above(pause: u64, resume: u64) -> Result<Self, Error> {
        Self { above: true, pause, resume, paused: false }.checked()
    }

    /// Pauses at readings below `pause`, and resumes at `resume` or above. It starts unpaused.
    ///
    /// # Errors
    /// If `resume` is below `pause`.
    pub const fn pause_below(pause: u64, resume: u64) -> Result<Self, Error> {
        Self { above: false, pause, resume, paused: false }.checked()
    }

    /// Takes a reading, and says whether it is now paused.
    #[inline]
    pub const fn update(&mut self, reading: u64) -> bool {
        self.paused = self.is_beyond(reading, if self.paused { self.resume } else { self.pause });
        self.paused
    }

    /// Whether it is paused.
    pub const fn is_paused(&self) -> bool {
        self.paused
    }

    /// Changes both thresholds from the next reading on, or neither.
    ///
    /// # Errors
    /// If `resume` is a reading that would pause it.
    pub const fn set_thresholds(&mut self, pause: u64, resume: u64) -> Result<(), Error> {
        match (Self { pause, resume, ..*self }).checked() {
            Ok(changed) => *self = changed,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    #[inline]
    const fn is_beyond(&self, reading: u64, threshold: u64) -> bool {
        if self.above { reading > threshold } else { reading < threshold }
    }

    const fn checked(self) -> Result<Self, Error> {
        if self.is_beyond(self.resume, self.pause) {
            return Err(Error::Thresholds { pause: self.pause, resume: self.resume });
        }
        Ok(self)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Hysteresis", deny_unknown_fields)]
struct HysteresisRecord {
    above: bool,
    pause: u64,
    resume: u64,
    paused: bool,
}

#[cfg(feature = "serde")]
impl TryFrom<HysteresisRecord> for Hysteresis {
    type Error = Error;

    fn try_from(record: HysteresisRecord) -> Result<Self, Error> {
        let HysteresisRecord { above, pause, resume, paused } = record;
        Self { above, pause, resume, paused }.checked()
    }
}
