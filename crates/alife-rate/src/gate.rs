//! The Bresenham gate: a ratio between two streams, kept by one bounded error term.

use fixed::types::U16F16;

use crate::{Bucket, Error, Rate, Share};

/// One of the two streams that a [`Gate`] balances. There will never be a third.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stream {
    /// What matters most, such as events near a player.
    Foreground,
    /// Everything else.
    Background,
}

/// Admits two streams in a ratio, with no division.
///
/// One stream *leads*: it always passes, and earns credit for the other, which *follows*. Credit is
/// bounded, so a busy spell is never let out later as a flood. When the leader is slow or silent,
/// the follower still passes at the *floor* rate.
///
/// ```
/// use alife_rate::{Gate, Rate, Stream};
///
/// let mut gate = Gate::new(4, 1, Rate::NEVER);
/// let mut background = 0;
/// for _ in 0..100 {
///     assert!(gate.admit(0, Stream::Foreground));
///     background += (0..50).filter(|_| gate.admit(0, Stream::Background)).count();
/// }
/// assert_eq!(background, 25);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "GateRecord"))]
pub struct Gate {
    leader: Stream,
    /// The credit that a follower's event costs: the leader's side of the ratio.
    cost: u16,
    /// The credit that a leader's event earns: the follower's side of the ratio.
    gain: u16,
    burst: u16,
    credit: u32,
    floor: Bucket,
}

impl Gate {
    /// Lets `background` events through for every `foreground` ones, and never holds the background
    /// below `floor`. With a `foreground` of zero, everything passes.
    pub const fn new(foreground: u16, background: u16, floor: Rate) -> Self {
        let (cost, gain, floor) = (foreground, background, floor_bucket(floor, 1));
        Self { leader: Stream::Foreground, cost, gain, burst: 1, credit: 0, floor }
    }

    /// A gate from a dial of −10 to 10. At `n` the ratio is `n` to `10 − n`: 8 is 4:1, 5 is 1:1, 10
    /// leaves only the floor and 0 passes everything. Negative values are [mirrored](Self::mirrored).
    ///
    /// # Errors
    /// If the dial is out of range.
    pub const fn from_dial(dial: i8, floor: Rate) -> Result<Self, Error> {
        let turn = dial.unsigned_abs() as u16;
        if turn > 10 {
            return Err(Error::Dial(dial));
        }
        let gate = Self::new(turn, 10 - turn, floor);
        Ok(if dial < 0 { gate.mirrored() } else { gate })
    }

    /// A gate at which the foreground has this share of what passes while both streams are busy. A
    /// share of 1 leaves the background only the floor, and 0 passes everything.
    ///
    /// ```
    /// use alife_rate::{Gate, Rate, Share, Stream};
    ///
    /// let mut gate = Gate::from_share(Share::lit("0.75"), Rate::NEVER)?;
    /// let mut both = |_: &u32| gate.admit(0, Stream::Foreground) && gate.admit(0, Stream::Background);
    /// assert_eq!((0..300).filter(&mut both).count(), 100);
    /// # Ok::<(), alife_rate::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the share is over 1.
    pub const fn from_share(foreground: Share, floor: Rate) -> Result<Self, Error> {
        match Share::ONE.checked_sub(foreground) {
            Some(background) => Ok(Self::new(foreground.to_bits(), background.to_bits(), floor)),
            None => Err(Error::Share(foreground)),
        }
    }

    /// The leading stream's share of what passes while both are busy, rounded down. It is 0 for a gate
    /// that passes everything.
    pub fn share(&self) -> Share {
        let both = u32::from(self.cost) + u32::from(self.gain);
        U16F16::from_num(self.cost).checked_div_int(both).map_or(Share::ZERO, U16F16::to_num)
    }

    /// The same gate with the two streams' parts swapped.
    #[must_use]
    pub const fn mirrored(mut self) -> Self {
        self.leader = match self.leader {
            Stream::Foreground => Stream::Background,
            Stream::Background => Stream::Foreground,
        };
        self
    }

    /// Lets the follower bank credit for `burst` events rather than one. Raise it when the streams
    /// come in batches, such as once a frame. Zero counts as one.
    #[must_use]
    pub const fn with_burst(mut self, burst: u16) -> Self {
        self.burst = if burst == 0 { 1 } else { burst };
        self.floor = floor_bucket(self.floor.rate(), self.burst);
        self.bank(self.credit);
        self
    }

    /// Whether the event passes. A refusal changes nothing.
    #[inline]
    #[must_use = "the event may have been refused"]
    pub fn admit(&mut self, now: u64, stream: Stream) -> bool {
        if self.leads(stream) {
            self.bank(self.credit.saturating_add(self.gain as u32));
        } else if self.credit >= self.cost as u32 {
            self.credit -= self.cost as u32;
            // What passes on credit counts towards the floor, which would otherwise add to the ratio.
            self.floor.take_up_to_one(now);
        } else {
            return self.floor.has_token(now) && self.floor.try_take(now);
        }
        true
    }

    /// What [`admit`](Self::admit) would say, for when a later check may yet refuse the event.
    #[inline]
    pub fn would_admit(&self, now: u64, stream: Stream) -> bool {
        self.leads(stream) || self.credit >= self.cost as u32 || self.floor.has_token(now)
    }

    /// Takes the ratio, burst and floor of `settings` from `now` on. Credit is kept as far as it
    /// fits, unless the other stream now leads.
    pub fn retune(&mut self, now: u64, settings: &Self) {
        let kept = if self.leads(settings.leader) && self.cost != 0 {
            self.credit as u64 * settings.cost as u64 / self.cost as u64
        } else {
            0
        };
        self.floor.set_rate(now, settings.floor.rate(), settings.floor.burst());
        (self.leader, self.burst) = (settings.leader, settings.burst);
        (self.cost, self.gain) = (settings.cost, settings.gain);
        self.bank(kept.try_into().unwrap_or(u32::MAX));
    }

    /// Moves to a clock that reads `now` at the latest moment seen, such as one that restarted.
    pub fn rebase(&mut self, now: u64) {
        self.floor.rebase(now);
    }

    #[inline]
    const fn leads(&self, stream: Stream) -> bool {
        stream as u8 == self.leader as u8
    }

    /// Just enough that a follower which keeps pressing loses no credit.
    #[inline]
    const fn most_credit(&self) -> u32 {
        (self.burst as u32 * self.cost as u32 + self.gain as u32).saturating_sub(1)
    }

    #[inline]
    const fn bank(&mut self, credit: u32) {
        self.credit = if credit < self.most_credit() { credit } else { self.most_credit() };
    }
}

/// A bucket starts full, so one that never refills must hold nothing.
const fn floor_bucket(rate: Rate, burst: u16) -> Bucket {
    Bucket::new(rate, if rate.tokens() == 0 { 0 } else { burst as u32 })
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Gate", deny_unknown_fields)]
struct GateRecord {
    leader: Stream,
    cost: u16,
    gain: u16,
    burst: u16,
    credit: u32,
    floor: Bucket,
}

#[cfg(feature = "serde")]
impl TryFrom<GateRecord> for Gate {
    type Error = &'static str;

    fn try_from(record: GateRecord) -> Result<Self, Self::Error> {
        let GateRecord { leader, cost, gain, burst, credit, floor } = record;
        if burst == 0 || floor.burst() != floor_bucket(floor.rate(), burst).burst() {
            return Err("a saved gate's burst is zero or differs from its floor's");
        }
        let gate = Self { leader, cost, gain, burst, credit, floor };
        if credit > gate.most_credit() {
            return Err("a saved gate has more credit than it can bank");
        }
        Ok(gate)
    }
}
