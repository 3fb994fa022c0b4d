//! Rate limiters, which need no world.

use std::ffi::c_char;

use alife_rate::{Bucket, Cooldowns, Gate, Hysteresis, Rate, Stream};

use crate::guard::{self, Guard, Handle, call};
use crate::status::{Failure, Result, span, unknown_code};
use crate::{AlifeBool, AlifeStatus, memory};

const MOST_COOLING: usize = 1024;

/// How a limiter decides, and what the `subject` of a question means to it.
pub type AlifeLimitKind = u32;
/// Admits `tokens` in every `seconds`, and saves up `burst`. The subject is ignored.
pub const ALIFE_LIMIT_BUCKET: AlifeLimitKind = 0;
/// Admits subject 0 always, and `background` of any other for every `foreground` of those. The others
/// save up `burst`, and get at least `tokens` in every `seconds`.
pub const ALIFE_LIMIT_GATE: AlifeLimitKind = 1;
/// Admits each subject once in `seconds`. While 1,024 are cooling down it admits no more.
pub const ALIFE_LIMIT_COOLDOWNS: AlifeLimitKind = 2;
/// The subject is a reading. It refuses from one above `pause` until one at `resume` or below.
pub const ALIFE_LIMIT_PAUSE_ABOVE: AlifeLimitKind = 3;
/// The subject is a reading. It refuses from one below `pause` until one at `resume` or above.
pub const ALIFE_LIMIT_PAUSE_BELOW: AlifeLimitKind = 4;

/// What a limiter is made from. Its kind says which fields it uses.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeLimit {
    /// The struct's size.
    pub size: u32,
    /// How it decides.
    pub kind: AlifeLimitKind,
    /// So many tokens come in each period; 0 is none.
    pub tokens: u32,
    /// The most that are saved up; 0 counts as 1. A gate's is at most 65,535.
    pub burst: u32,
    /// The period.
    pub seconds: f64,
    /// The leading stream's part of a gate's ratio, up to 65,535.
    pub foreground: u32,
    /// The following stream's part.
    pub background: u32,
    /// The threshold for pausing.
    pub pause: u64,
    /// The threshold for resuming.
    pub resume: u64,
}

/// A rate limiter.
#[derive(Debug)]
pub struct AlifeLimiter(Guard<Limiter>);

#[derive(Debug)]
pub(crate) enum Limiter {
    Bucket(Bucket),
    Gate(Gate),
    Cooldowns(Box<Cooldowns<MOST_COOLING>>, u64),
    Hysteresis(Hysteresis),
}

impl Handle for AlifeLimiter {
    type State = Limiter;
    fn new(guard: Guard<Limiter>) -> Self {
        Self(guard)
    }
    fn guard(&mut self) -> &mut Guard<Limiter> {
        &mut self.0
    }
}

impl Limiter {
    fn new(limit: AlifeLimit) -> Result<Self> {
        let micros = span(limit.seconds)?.as_micros();
        if limit.tokens > 0 && micros == 0 {
            return Err(Failure::invalid("`tokens` needs a period in `seconds`"));
        }
        let rate = if limit.tokens == 0 { Rate::NEVER } else { Rate::new(limit.tokens, micros) };
        let small = |number: u32| {
            u16::try_from(number)
                .map_err(|_| Failure::invalid("a gate's ratio and burst are at most 65,535"))
        };
        Ok(match limit.kind {
            ALIFE_LIMIT_BUCKET => Self::Bucket(Bucket::new(rate, limit.burst.max(1))),
            ALIFE_LIMIT_GATE => {
                let gate = Gate::new(small(limit.foreground)?, small(limit.background)?, rate);
                Self::Gate(gate.with_burst(small(limit.burst)?))
            }
            ALIFE_LIMIT_COOLDOWNS => Self::Cooldowns(Box::default(), micros),
            ALIFE_LIMIT_PAUSE_ABOVE => Self::Hysteresis(
                Hysteresis::pause_above(limit.pause, limit.resume).map_err(Failure::invalid)?,
            ),
            ALIFE_LIMIT_PAUSE_BELOW => Self::Hysteresis(
                Hysteresis::pause_below(limit.pause, limit.resume).map_err(Failure::invalid)?,
            ),
            kind => return Err(unknown_code("kind of limiter", kind)),
        })
    }

    fn admit(&mut self, now: u64, subject: u64) -> bool {
        match self {
            Self::Bucket(bucket) => bucket.try_take(now),
            Self::Gate(gate) if subject == 0 => gate.admit(now, Stream::Foreground),
            Self::Gate(gate) => gate.admit(now, Stream::Background),
            Self::Cooldowns(cooldowns, micros) => {
                cooldowns.try_start(now, subject, *micros).is_ok()
            }
            Self::Hysteresis(hysteresis) => !hysteresis.update(subject),
        }
    }
}

/// As `alife_create`, for a limiter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_limiter_create(
    limit: *const AlifeLimit,
    handle: *mut *mut AlifeLimiter,
    error: *mut c_char,
    error_capacity: usize,
) -> AlifeStatus {
    guard::create(handle, error, error_capacity, || Limiter::new(memory::read(limit, "limit")?))
}

/// As `alife_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_limiter_destroy(limiter: *mut AlifeLimiter) {
    guard::destroy(limiter);
}

/// As `alife_error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_limiter_error(limiter: *mut AlifeLimiter) -> *const c_char {
    guard::error(limiter)
}

/// Says whether something may happen `now`, in seconds on any clock of yours, and if so counts it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_limiter_admit(
    limiter: *mut AlifeLimiter,
    now: f64,
    subject: u64,
    admitted: *mut AlifeBool,
) -> AlifeStatus {
    call(limiter, |limiter| {
        memory::give(admitted, "admitted", 0)?;
        memory::offer(admitted, limiter.admit(span(now)?.as_micros(), subject).into());
        Ok(())
    })
}
