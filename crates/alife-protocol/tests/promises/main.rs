//! The protocol, used as a binding uses it.

mod gates;
mod mistakes;
mod scripts;
mod skips;
mod spellings;

use alife_protocol::{Protocol, Value, json};
use alife_runtime::{Map, Runtime, RuntimeBuilder, SideDefinition, SiteDefinition};

fn builder() -> RuntimeBuilder {
    Runtime::builder()
        .map("field", Map::open(4000.0, 4000.0))
        .map("cave", Map::open(200.0, 200.0))
        .side(SideDefinition::new("blue").enemy("red"))
        .side(SideDefinition::new("red"))
        .site(SiteDefinition::new("Mill", [900.0, 700.0]))
}

struct Game(Runtime);

impl Game {
    /// A field with one group, whose key is `watch`.
    fn new() -> Self {
        Self::of(builder())
    }

    fn of(builder: RuntimeBuilder) -> Self {
        let mut game = Self(builder.build().unwrap());
        game.add("watch", "blue", json!([500, 500]));
        game
    }

    fn add(&mut self, key: &str, side: &str, pose: Value) -> Value {
        self.command(json!({ "add_group": { "template": "sentry", "faction": side, "pose": pose, "key": key } }))
    }

    #[track_caller]
    fn command(&mut self, command: Value) -> Value {
        Protocol::default().command(&mut self.0, None, &command).unwrap()["id"].clone()
    }

    #[track_caller]
    fn refusal(&mut self, command: Value) -> String {
        Protocol::default().command(&mut self.0, None, &command).unwrap_err().to_string()
    }

    #[track_caller]
    fn ask(&self, name: &str, arguments: Value) -> Value {
        Protocol::default().ask(&self.0, &json!({ name: arguments })).unwrap()[name].clone()
    }

    /// Takes the events, and gives the fields of those of one kind.
    fn events(&mut self, kind: &str) -> Vec<Value> {
        let events: Vec<_> = std::iter::from_fn(|| self.0.poll_event()).collect();
        let events =
            events.iter().map(|(_, event)| Protocol::default().event(&self.0, event).unwrap());
        events.filter_map(|event| event.get(kind).cloned()).collect()
    }

    fn finish_skip(&mut self) {
        while self.ask("summary", json!({}))["time_owed"] != 0.0 {
            self.command(json!({ "advance": 0.025 }));
        }
    }

    fn hash(&self) -> u64 {
        self.0.state_hash().unwrap()
    }
}
