//! One flat list of events, from those of the world, the runtime and the stock behaviours.

use alife_infected::Hordes;
use alife_runtime::{HordeNews, Message, MessageType};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Error;
use crate::description::{Definition, Field, Owner};
use crate::write::split_variant;

/// A behaviour or a script announced an event of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BehaviourEvent {
    /// Its name.
    pub from: String,
    /// What kind of event it is, in its own words.
    pub kind: String,
    /// The event.
    pub data: Option<Value>,
}

/// The value of a message.
pub(crate) fn data_of(message: &Message) -> Value {
    // One that is not JSON is refused when it is sent, so it cannot be here.
    serde_json::from_str(message.json()).unwrap_or_default()
}

pub(crate) fn undescribed(owner: &str, variant: &str) -> Error {
    Error::Invalid(format!("this release of the protocol does not know the {owner} `{variant}`"))
}

/// The case of the description's events that an event is, and its fields. The event is as serde
/// writes the host's, or those that behaviours see.
pub(crate) fn case_of(events: &Definition, event: Value) -> Result<(&Field, Value), Error> {
    let (variant, mut fields) = split_variant(event);
    match variant.as_str() {
        "World" | "Runtime" => case_of(events, fields),
        "Horde" => of_behaviour(events, Hordes::NAME, HordeNews::KIND, fields),
        "Behaviour" | "behaviour" => {
            let message: Message = serde_json::from_value(fields["event"].take())?;
            let from = fields["from"].as_str().unwrap_or_default();
            of_behaviour(events, from, message.kind(), data_of(&message))
        }
        _ => Ok((events.field(&variant).ok_or_else(|| undescribed("event", &variant))?, fields)),
    }
}

fn of_behaviour<'a>(
    events: &'a Definition,
    from: &str,
    message_kind: &str,
    data: Value,
) -> Result<(&'a Field, Value), Error> {
    for case in &events.fields {
        let Some(Owner::Behaviour { name, kind, is_case }) = &case.owner else { continue };
        if name != from || kind != message_kind {
            continue;
        }
        if !is_case {
            return Ok((case, data));
        }
        if data == case.serde_name() || data.get(case.serde_name()).is_some() {
            return Ok((case, split_variant(data).1));
        }
    }
    let event = BehaviourEvent { from: from.into(), kind: message_kind.into(), data: Some(data) };
    Ok((events.field("behaviour").ok_or_else(|| undescribed("event", "behaviour"))?, json!(event)))
}
