//! The words that C programs get for the variants of our enums. Programs compare them, so none may
//! change.

use alife_runtime::CacheChange;
use alife_runtime::horde::outbreak::Fall;
use alife_runtime::horde::{EndReason, Phase};
use alife_runtime::spawn::{DropReason, Hindrance};
use alife_runtime::world::Outcome;

/// The word for a variant that is newer than this crate.
pub(crate) const UNKNOWN: &str = "unknown";

pub(crate) fn of_hindrance(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::PopIn => "pop-in",
        Hindrance::TooNear => "too-near",
        Hindrance::InSight => "in-sight",
        Hindrance::Vetoed => "vetoed",
        Hindrance::Forbidden => "forbidden",
        Hindrance::NoSpot => "no-spot",
        Hindrance::HostFailed => "host-failed",
        Hindrance::TimedOut => "timed-out",
        Hindrance::NoRoom => "no-room",
        Hindrance::TooLarge => "too-large",
        Hindrance::Retired => "retired",
        _ => UNKNOWN,
    }
}

pub(crate) fn of_drop_reason(reason: DropReason) -> &'static str {
    match reason {
        DropReason::Expired => "expired",
        DropReason::NoSlotInTime => "no-slot-in-time",
        DropReason::NoRoom => "no-room",
        DropReason::NobodyNear => "nobody-near",
        DropReason::Gone => "gone",
        DropReason::Dismissed => "dismissed",
        _ => UNKNOWN,
    }
}

pub(crate) fn of_outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Completed => "completed",
        Outcome::Closest => "closest",
        Outcome::Cancelled => "cancelled",
        Outcome::Failed(failure) => failure.name(),
        _ => UNKNOWN,
    }
}

pub(crate) fn of_fall(cause: Fall) -> &'static str {
    match cause {
        Fall::Depopulated => "depopulated",
        Fall::Besieged => "besieged",
        Fall::Entered => "entered",
        _ => UNKNOWN,
    }
}

pub(crate) fn of_cache_change(change: CacheChange) -> &'static str {
    match change {
        CacheChange::Hidden => "hidden",
        CacheChange::Found => "found",
        CacheChange::Emptied => "emptied",
        CacheChange::Marked(_) => "marked",
        CacheChange::Gone => "gone",
        _ => UNKNOWN,
    }
}

pub(crate) fn of_horde_phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Forming => "forming",
        Phase::Formed { .. } => "formed",
        Phase::Ending(_) => "ending",
        _ => UNKNOWN,
    }
}

pub(crate) fn of_horde_end(reason: EndReason) -> &'static str {
    match reason {
        EndReason::Expired => "expired",
        EndReason::AllDead => "all-dead",
        EndReason::Failures => "failures",
        EndReason::Dismissed => "dismissed",
        _ => UNKNOWN,
    }
}
