//! When a herd is up, and when it lies down.

use alife_world::{GroupId, Span, World};

use crate::settings::SpeciesSettings;

pub(crate) const DAY: Span = Span::from_hours(24);
/// A species is up for at least this much of each calendar day.
pub(crate) const SHORTEST_DAY: Span = Span::from_hours(2);
/// Outside these rates of the calendar nobody sleeps, since a night would last days or minutes.
const RATES_WITH_NIGHTS: core::ops::RangeInclusive<f64> = 0.25..=48.0;
/// Each herd keeps its hours up to so many seconds late, so that all do not get up in one tick.
const LATEST: u64 = 1800;

/// The part of the day that a herd is in, with the world time that is left of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Awake(Span),
    Asleep(Span),
}

/// The calendar time from one time of day forward to another.
fn between(from: Span, to: Span) -> Span {
    let day = DAY.as_micros();
    Span::from_micros((to.as_micros() % day + day - from.as_micros() % day) % day)
}

/// The calendar time for which a species is up each day.
pub(crate) fn waking_time(species: &SpeciesSettings) -> Span {
    Some(between(species.wakes, species.sleeps)).filter(|it| *it > Span::ZERO).unwrap_or(DAY)
}

/// The share of all time for which a species is up.
pub(crate) fn waking_share(species: &SpeciesSettings, world: &World) -> f64 {
    if RATES_WITH_NIGHTS.contains(&world.settings().calendar.rate) {
        waking_time(species).as_secs_f64() / DAY.as_secs_f64()
    } else {
        1.0
    }
}

pub(crate) fn phase(species: &SpeciesSettings, world: &World, herd: GroupId) -> Phase {
    if waking_share(species, world) >= 1.0 {
        return Phase::Awake(Span::MAX);
    }
    let lateness = Span::from_secs(herd.get().wrapping_mul(997) % LATEST);
    let since_waking = between(species.wakes + lateness, world.time_of_day());
    // The extra second makes sure that the phase is over when the herd is next looked at.
    let until = |end: Span| {
        Span::from_secs_f64(
            (end - since_waking).as_secs_f64() / world.settings().calendar.rate + 1.0,
        )
    };
    if since_waking < waking_time(species) {
        Phase::Awake(until(waking_time(species)))
    } else {
        Phase::Asleep(until(DAY))
    }
}
