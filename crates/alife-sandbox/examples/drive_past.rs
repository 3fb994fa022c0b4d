//! A player drives past a squad while the host misbehaves, with every promise audited.

use alife_runtime::{Map, NewGroup, ObserverKind, Runtime, SideDefinition, Span};
use alife_sandbox::{Error, Faults, LogEntry, Sandbox, ScriptedPlayer};

fn main() -> Result<(), Error> {
    let builder = Runtime::builder().map("plain", Map::open(8000.0, 8000.0));
    let mut runtime = builder.side(SideDefinition::new("blue")).build()?;
    runtime.edit().add_group(NewGroup::new("fire-team", "blue", [4000.0, 500.0]))?;

    let driver = ScriptedPlayer::new(ObserverKind::Vehicle, [[0.0, 0.0], [8000.0, 0.0]], 15.0);
    let mut sandbox = Sandbox::new(runtime, vec![driver])?;
    sandbox.set_faults(Faults::common())?;
    sandbox.set_auditing(true);
    sandbox.advance_with(Span::from_mins(9), |runtime, time, event| {
        if let Some(entry) = LogEntry::of(runtime, time, event) {
            println!("{:7.2} s  {:?}", entry.t, entry.what);
        }
    })?;
    sandbox.audit()
}
