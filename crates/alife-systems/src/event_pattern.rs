//! Picking out events by their kind and by some of their fields.

use alife_world::Event as WorldEvent;
use alife_world::behaviour::{Message, RuntimeEvent};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// The name that all events of behaviours' own have.
const BEHAVIOUR: &str = "behaviour";

/// A kind of event, and the values that some of its fields must have.
///
/// ```
/// use alife_systems::EventPattern;
/// use alife_world::GroupId;
///
/// let convoy = GroupId::new(7).unwrap();
/// let pattern = EventPattern::new("arrived").with("group", convoy);
/// assert_ne!(pattern, EventPattern::new("arrived"));
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "SavedPattern", into = "SavedPattern")]
pub struct EventPattern {
    name: String,
    fields: Map<String, Value>,
}

/// The fields are text, since a save's encoding cannot hold a value of unknown shape.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
struct SavedPattern {
    name: String,
    fields: String,
}

impl TryFrom<SavedPattern> for EventPattern {
    type Error = serde_json::Error;

    fn try_from(SavedPattern { name, fields }: SavedPattern) -> Result<Self, Self::Error> {
        Ok(Self { name, fields: serde_json::from_str(&fields)? })
    }
}

impl From<EventPattern> for SavedPattern {
    fn from(EventPattern { name, fields }: EventPattern) -> Self {
        Self { name, fields: Value::Object(fields).to_string() }
    }
}

impl EventPattern {
    /// Every world or runtime event of one variant, named in snake case: `fight_started`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), fields: Map::new() }
    }

    /// Every event of a behaviour's own that has this [`KIND`](alife_world::behaviour::MessageType).
    /// Its field `from` is the behaviour's name, and `data` is the event.
    pub fn of_behaviour(kind: &str) -> Self {
        Self::new(BEHAVIOUR).with("kind", kind)
    }

    /// Only those whose field has this value, or is a list that holds it. Where the value is a map,
    /// only the keys that it has are compared.
    #[must_use]
    pub fn with(mut self, field: impl Into<String>, value: impl Serialize) -> Self {
        // A value that JSON cannot hold is in no event, and neither is a list that holds null.
        let value = serde_json::to_value(value).unwrap_or_else(|_| json!([null]));
        self.fields.insert(field.into(), value);
        self
    }

    /// Whether it picks out this event of the world.
    pub fn matches(&self, event: &WorldEvent) -> bool {
        self.matches_variant(event)
    }

    /// Whether it picks out this event of spawning, of fights or of a behaviour.
    pub fn matches_runtime(&self, event: &RuntimeEvent) -> bool {
        if let RuntimeEvent::Behaviour { from, event, .. } = event {
            self.name == BEHAVIOUR && self.matches_message(from, event)
        } else {
            self.matches_variant(event)
        }
    }

    fn matches_variant(&self, event: &impl Serialize) -> bool {
        serde_variant::to_variant_name(event).is_ok_and(|name| name == self.name)
            && (self.fields.is_empty()
                || serde_json::to_value(event)
                    .is_ok_and(|event| has_fields(&event[&self.name], &self.fields)))
    }

    fn matches_message(&self, from: &str, event: &Message) -> bool {
        self.fields.get("kind").is_none_or(|kind| kind == event.kind())
            && serde_json::from_str::<Value>(event.json()).is_ok_and(|data| {
                let event = json!({ "from": from, "kind": event.kind(), "data": data });
                has_fields(&event, &self.fields)
            })
    }
}

fn has_fields(found: &Value, wanted: &Map<String, Value>) -> bool {
    wanted.iter().all(|(key, wanted)| found.get(key).is_some_and(|found| holds(found, wanted)))
}

fn holds(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Array(_), Value::Array(wanted)) => wanted.iter().all(|item| holds(found, item)),
        (Value::Array(items), _) => items.iter().any(|item| holds(item, wanted)),
        (_, Value::Object(wanted)) => has_fields(found, wanted),
        (Value::Number(found), Value::Number(wanted)) => found.as_f64() == wanted.as_f64(),
        _ => found == wanted,
    }
}
