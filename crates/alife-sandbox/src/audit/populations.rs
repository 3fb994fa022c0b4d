//! Sites' populations: nobody is lost or doubled by being drawn out and returned.

use alife_runtime::world::{Sink, Source};
use alife_runtime::{Entity, Event, Runtime, WorldEvent};

use super::Breach;

#[derive(Debug, Default)]
pub(super) struct Populations {
    /// The last count, and how many events had been dropped by then.
    last: Option<(i128, u64)>,
}

/// All who are at home, with all who ever left and have not come back.
fn count(runtime: &Runtime) -> i128 {
    let (world, ledger) = (runtime.world(), runtime.world().ledger());
    let at_home: i128 = world.inhabited_sites(None).map(|site| i128::from(site.population())).sum();
    at_home + i128::from(ledger.created_by(Source::Population))
        - i128::from(ledger.removed_by(Sink::Population))
}

impl Populations {
    /// Starts afresh when a command may have set a population.
    pub(super) fn notice(&mut self, event: &Event) {
        if let Event::World(
            WorldEvent::Changed { entity: Entity::Site(_), .. }
            | WorldEvent::SiteAdded { .. }
            | WorldEvent::SiteRemoved { .. },
        ) = event
        {
            self.last = None;
        }
    }

    pub(super) fn check(&mut self, runtime: &Runtime) -> Result<(), Breach> {
        let (now, dropped) = (count(runtime), runtime.counters().events_dropped);
        // An event that has yet to be read may be that of such a command.
        let is_complete = runtime.world().pending_events().is_empty();
        match self.last.replace((now, dropped)) {
            Some((before, then)) if before != now && then == dropped && is_complete => {
                Err(Breach::PopulationChanged { by: (now - before) as i64 })
            }
            Some(_) | None => Ok(()),
        }
    }
}
