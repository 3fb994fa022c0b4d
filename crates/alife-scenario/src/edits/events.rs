//! Listing the edits to a scenario's events. They need no merge, since a save holds no definitions.

use std::collections::BTreeMap;

use alife_protocol::json;
use alife_protocol::triggers::Trigger;
use alife_runtime::WorldTime;
use alife_world::merge::{EditKind, EditReport};

use crate::{Scenario, events};

/// All that each event says, by its name.
pub(crate) type KnownEvents = BTreeMap<String, String>;

fn described(trigger: &Trigger) -> String {
    json!(trigger).to_string()
}

pub(crate) fn known_events(scenario: &Scenario) -> KnownEvents {
    let triggers = events::triggers(&scenario.events);
    triggers.iter().map(|trigger| (trigger.name.clone(), described(trigger))).collect()
}

pub(super) fn report(
    old: Option<&KnownEvents>,
    scenario: &Scenario,
    now: WorldTime,
    report: &mut EditReport,
) {
    let mut removed = old.cloned().unwrap_or_default();
    for trigger in events::triggers(&scenario.events) {
        let before = removed.remove(&trigger.name);
        if before.as_ref() == Some(&described(&trigger)) {
            continue;
        }
        let is_over = trigger.every.is_none()
            && now > WorldTime::ZERO
            && trigger.at.is_some_and(|at| WorldTime::ZERO + at <= now);
        if is_over {
            report.note_unapplied(EditKind::Event, &trigger.name, "its time has passed");
        } else {
            let detail = if before.is_some() { "changed" } else { "added" };
            report.note_applied(EditKind::Event, &trigger.name, detail);
        }
    }
    for name in removed.keys() {
        report.note_applied(EditKind::Event, name, "removed, with any commands still to be given");
    }
}
