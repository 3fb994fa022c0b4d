//! How far an order has got, in what must outlast an interruption.

use alife_core::{Point, Span, WorldTime};

use super::order::Task;

/// A time that is aligned to four bytes. It keeps a queued order as small as a cache line.
#[derive(Debug, Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Packed<T: Copy>(T);

#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Progress {
    /// There is nothing to remember yet.
    #[default]
    None,
    /// A hold ends, or an order with a limit times out, at this time.
    Deadline(Packed<WorldTime>),
    /// A `hold_until` ends at this reading of the calendar.
    Date(Packed<Span>),
    /// A patrol is heading for the point at this position.
    PatrolPoint(u32),
    /// A garrison has reached its site.
    InGarrison,
    /// A group is going to unload at this point. Saves keep it in single precision.
    UnloadAt([f32; 2]),
    /// A group that is to board found a wall in the way, and is going right up to the vehicle.
    GoingUpToVehicle,
    /// Guns have fired so many rounds.
    RoundsFired(u32),
    /// A strike has got so far.
    Passes(Passes),
}

/// How far a strike has got.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Passes {
    pub(crate) made: u16,
    /// How often the target had moved on when the aircraft got there.
    pub(crate) misses: u8,
    /// The heading on which it is flying out for another pass, in whole degrees.
    pub(crate) away: Option<u16>,
}

impl Progress {
    pub(crate) fn with_deadline(time: WorldTime) -> Self {
        Self::Deadline(Packed(time))
    }

    pub(crate) fn with_date(reading: Span) -> Self {
        Self::Date(Packed(reading))
    }

    pub(crate) fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    pub(crate) fn deadline(self) -> Option<WorldTime> {
        if let Self::Deadline(time) = self { Some(time.0) } else { None }
    }

    pub(crate) fn date(self) -> Option<Span> {
        if let Self::Date(reading) = self { Some(reading.0) } else { None }
    }

    /// The position of a patrol's next point. It starts with the first.
    pub(crate) fn patrol_point(self) -> usize {
        if let Self::PatrolPoint(position) = self { position as usize } else { 0 }
    }

    pub(crate) fn unloading_point(self) -> Option<Point> {
        let Self::UnloadAt([x, y]) = self else { return None };
        Some(Point::new(x.into(), y.into())).filter(|point| point.is_finite())
    }

    pub(crate) fn rounds_fired(self) -> u32 {
        if let Self::RoundsFired(rounds) = self { rounds } else { 0 }
    }

    pub(crate) fn passes(self) -> Passes {
        if let Self::Passes(passes) = self { passes } else { Passes::default() }
    }

    /// The number that a save holds. Zero means none, and the task says how to read any other.
    pub(crate) fn to_saved(self) -> u64 {
        match self {
            Self::None => 0,
            Self::Deadline(time) => { time.0 }.as_micros(),
            Self::Date(reading) => { reading.0 }.as_micros(),
            Self::PatrolPoint(position) => position.into(),
            Self::RoundsFired(rounds) => rounds.into(),
            Self::Passes(Passes { made, misses, away }) => {
                let away = away.map_or(0, |heading| u64::from(heading) + 1);
                away << 24 | u64::from(misses) << 16 | u64::from(made)
            }
            Self::InGarrison | Self::GoingUpToVehicle => 1,
            Self::UnloadAt([x, y]) => {
                (u64::from(x.to_bits()) << 32 | u64::from(y.to_bits())).max(1)
            }
        }
    }

    pub(crate) fn from_saved(saved: u64, task: &Task) -> Self {
        match task {
            _ if saved == 0 => Self::None,
            Task::Move { .. } => Self::None,
            Task::Hold { .. }
            | Task::Rearm { .. }
            | Task::Chase { .. }
            | Task::Follow { .. }
            | Task::Load(_)
            | Task::Deliver(_)
            | Task::Transport(_) => Self::with_deadline(WorldTime::from_micros(saved)),
            Task::HoldUntil { .. } => Self::with_date(Span::from_micros(saved)),
            Task::Patrol { .. } => Self::PatrolPoint(u32::try_from(saved).unwrap_or(u32::MAX)),
            Task::Garrison { .. } => Self::InGarrison,
            Task::Shell { .. } => Self::RoundsFired(u32::try_from(saved).unwrap_or(u32::MAX)),
            Task::Strike { .. } => Self::Passes(Passes {
                made: saved as u16,
                misses: (saved >> 16) as u8,
                away: ((saved >> 24) as u16).checked_sub(1),
            }),
            Task::Board { .. } => Self::GoingUpToVehicle,
            // The origin is saved as 1, since its bits are all zero.
            Task::Unload if saved == 1 => Self::UnloadAt([0.0; 2]),
            Task::Unload => {
                Self::UnloadAt([(saved >> 32) as u32, saved as u32].map(f32::from_bits))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_in_released_saves_keep_their_meaning() {
        let read = |saved: u64, task: Task| {
            let progress = Progress::from_saved(saved, &task);
            assert_eq!(progress.to_saved(), saved);
            progress
        };
        let hold = || Task::Hold { span: Span::MAX };
        assert!(read(0, hold()).is_none());
        assert_eq!(read(7, hold()).deadline(), Some(WorldTime::from_micros(7)));
        assert_eq!(
            read(9, Task::HoldUntil { time: Span::ZERO }).date(),
            Some(Span::from_micros(9))
        );
        assert_eq!(read(3, Task::Patrol { places: [].into() }).patrol_point(), 3);
        let point = |saved| read(saved, Task::Unload).unloading_point();
        assert_eq!(point(0x3f80_0000_4000_0000), Some(Point::new(1.0, 2.0)));
        assert_eq!(point(1), Some(Point::new(0.0, 0.0)));
    }
}
