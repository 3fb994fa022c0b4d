//! What passes between the host and the behaviour that stands for its script.

use alife_runtime::behaviour::RuntimeEvent;
use alife_runtime::{
    Entity, GroupId, Importance, Message, MessageType, Span, WorldEvent, WorldTime,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a script is called, and when it has a turn. It also has one in its first tick, after a restart,
/// and when it has been sent a message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScriptDefinition {
    /// Its name in saves, leases and messages, which must not change.
    pub name: String,
    /// It has a turn after each tick in which one of these happens. A key in one stands for
    /// whatever has it then.
    #[serde(default)]
    #[cfg_attr(feature = "schemars", schemars(with = "Vec<alife_runtime::EventPattern>"))]
    pub events: Vec<Value>,
    /// It has a turn this often.
    #[serde(default)]
    pub every: Option<Span>,
    /// Whether its times are on the host's clock, which runs while the world is paused. An activator's
    /// should be.
    #[serde(default)]
    pub on_host_clock: bool,
    /// Whether it may task a group that has orders from the host or the scenario.
    #[serde(default)]
    pub overrules_host: bool,
    /// How much host time something stays claimed after the script leaves it out of its `claims`.
    #[serde(default)]
    pub linger: Span,
}

/// What a script is told at the start of its turn.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it is.
    pub script: String,
    /// The world's time.
    pub time: WorldTime,
    /// Whether this is its first turn in this world, or the first after a restart. It has not seen the
    /// events from before.
    pub is_first: bool,
    /// Whether its `every` or its `wake_in` has come round.
    pub is_due: bool,
    /// The events that it asked for, since its last turn.
    pub events: Vec<TurnEvent>,
    /// The messages that it has been sent.
    pub messages: Vec<TurnMessage>,
    /// The `state` that it last left, from a save too.
    pub state: Option<Value>,
    /// What it last claimed.
    pub claimed: Vec<Entity>,
}

/// An event that a script asked for.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TurnEvent {
    /// When it happened.
    pub time: WorldTime,
    /// What happened.
    #[cfg_attr(feature = "schemars", schemars(with = "Value", extend("x-type" = "event")))]
    pub event: SeenEvent,
}

/// Either kind of event that a behaviour sees.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum SeenEvent {
    /// One of the world's.
    World(WorldEvent),
    /// One of spawning, of fights or of a behaviour.
    Runtime(RuntimeEvent),
}

/// A message to a script.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TurnMessage {
    /// The behaviour that sent it. With none, the host, a script or the scenario did.
    pub from: Option<String>,
    /// What it says.
    pub message: Message,
}

/// What a script leaves behind at the end of its turn.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct TurnResult {
    /// All that it must remember, which is its section of a save. With none, that stays as it was.
    pub state: Option<Value>,
    /// It has one more turn after so long, in place of any that it asked for in this way before.
    pub wake_in: Option<Span>,
    /// Events of its own, which go out in the next tick.
    pub emit: Vec<Message>,
    /// Everything that it wants real now. What it leaves out is released. With no list, nothing changes.
    pub claims: Option<Vec<ScriptClaim>>,
    /// What it has groups doing, for `explain`.
    pub errands: Vec<ScriptErrand>,
}

impl MessageType for TurnResult {
    const KIND: &str = "end_turn";
}

/// Something that a script wants real.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScriptClaim {
    /// A group, a member or a vehicle.
    pub entity: Entity,
    /// It counts as this important, or as its own importance if that is higher.
    #[serde(default)]
    pub importance: Importance,
}

/// What a script has a group doing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScriptErrand {
    /// The group.
    pub group: GroupId,
    /// A few words, such as `taking Mosta`. With none, the group has no errand any more.
    pub text: Option<String>,
}
