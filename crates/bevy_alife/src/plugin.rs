//! The systems, and the order that they run in.

use alife_runtime::Span;
use bevy_app::{App, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Time;

use crate::reports::{self, Departures};
use crate::{Alife, AlifeEvent, AlifeRefusal, AlifeRequest, bodies, mirror, observers, requests};

/// Runs the [`Alife`] resource, whenever there is one. It needs Bevy's `TimePlugin`.
///
/// The world goes by `Time`, so it stops and speeds up with `Time<Virtual>`.
#[derive(Debug)]
pub struct AlifePlugin {
    schedule: InternedScheduleLabel,
}

impl Default for AlifePlugin {
    /// Runs in `PreUpdate`, so that `Update` can dress a body in the frame that it appears.
    fn default() -> Self {
        Self::in_schedule(PreUpdate)
    }
}

impl AlifePlugin {
    /// Runs in another schedule, such as `FixedPreUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

/// The plugin's systems, in the order that they run.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlifeSystems {
    /// Tells the world of the observers, and of what the game has done to bodies. A save holds what
    /// has been reported.
    Report,
    /// Lets the frame's time pass.
    Advance,
    /// Spawns and despawns bodies, updates their components, and writes the messages.
    Apply,
}

impl Plugin for AlifePlugin {
    fn build(&self, app: &mut App) {
        use AlifeSystems::{Advance, Apply, Report};
        let report = (
            bodies::sync_with_world,
            reports::report_departures,
            (observers::report, reports::report_changes).chain().run_if(resource_exists::<Alife>),
        );
        // A system of the game's may load a save between the sets.
        let apply = (
            bodies::sync_with_world,
            requests::carry_out,
            (mirror::update, mirror::pass_on_events).chain().run_if(resource_exists::<Alife>),
        );
        app.init_resource::<Departures>()
            .init_resource::<bodies::Generation>()
            .add_message::<AlifeEvent>()
            .add_message::<AlifeRequest>()
            .add_message::<AlifeRefusal>()
            .add_observer(reports::note_departure)
            .configure_sets(self.schedule, (Report, Advance, Apply).chain())
            .add_systems(self.schedule, report.chain().in_set(Report))
            .add_systems(self.schedule, advance.run_if(resource_exists::<Alife>).in_set(Advance))
            .add_systems(self.schedule, apply.chain().in_set(Apply));
    }
}

/// The runtime counts microseconds. Rounding the total, not each frame, keeps it from drifting.
fn advance(mut alife: ResMut<Alife>, time: Res<Time>) {
    let (start, end) = (time.elapsed().saturating_sub(time.delta()), time.elapsed());
    alife.advance(Span::from_micros((end.as_micros() - start.as_micros()) as u64));
}
