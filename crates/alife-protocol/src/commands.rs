//! Commands: the world's, the runtime's inputs, and a few of the protocol's own.

use alife_behaviour::victory::{DeclareWinner, Victory};
use alife_runtime::world::Sides;
use alife_runtime::{Body, Command, Controller, Incarnation, Input, Runtime, Span, World};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::description::{COMMAND, Description, Owner};
use crate::read::{Names, Reader};
use crate::script::{Script, ScriptDefinition, TurnResult};
use crate::{Error, replay};

/// The most host time that one command lets pass, so that a wrong unit cannot hang the game.
const LONGEST_FRAME: Span = Span::from_hours(1);

/// The commands that are neither the world's nor the runtime's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProtocolCommand {
    /// Lets a frame of host time pass, of up to an hour. It stops early when a script has its turn.
    Advance {
        /// How long the frame is.
        span: Span,
    },
    /// Gives some of the world's commands in order, or none if any would be refused.
    Batch {
        /// The commands.
        commands: Vec<Command>,
    },
    /// Adds a behaviour or an activator that the host runs, in turns. Add the same ones in the same
    /// order before a load.
    AddScript {
        /// What it is called, and when it has a turn.
        script: ScriptDefinition,
    },
    /// Ends the turn of the script that has one, and goes on with the frame.
    EndTurn {
        /// What the script leaves behind.
        #[serde(default)]
        result: TurnResult,
    },
    /// Ends a game that has a victory, unless it has ended already.
    DeclareWinner {
        /// The sides that have won. With none, it is a draw.
        #[serde(default)]
        sides: Sides,
    },
    /// Starts to record a replay, in place of any so far. The question `replay` gives its page. It
    /// changes no hash, and a load starts it afresh.
    StartReplay {
        /// The page's title.
        #[serde(default)]
        title: String,
        /// How much of the latest host time it keeps. By default, an hour.
        keep: Option<Span>,
    },
    /// Stops recording a replay, and frees its memory.
    StopReplay {},
}

/// What a command gave back.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "CommandReply"))]
#[non_exhaustive]
pub struct Reply {
    /// The id of what it made, or of the order that it gave. For a batch, the first of those.
    pub id: Option<u64>,
    /// For each command of a batch, such an id, or 0.
    pub ids: Vec<u64>,
    /// The bodies that were handed over.
    pub bodies: Vec<HandedOver>,
}

/// A body that the host already has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HandedOver {
    /// The member or the vehicle.
    pub body: Body,
    /// What the host's reports on it must name.
    pub incarnation: Incarnation,
}

/// A command that has been read.
#[derive(Debug, Clone)]
pub(crate) enum AnyCommand {
    World(Command),
    Runtime(Input),
    Protocol(ProtocolCommand),
}

impl AnyCommand {
    pub(crate) fn read(reader: &mut Reader<'_>, given: &Value) -> Result<Self, Error> {
        let commands = &Description::get().types[COMMAND];
        let (case, arguments) = reader.case(commands, "command", given)?;
        // A script waits for what has yet to come, and may claim what has just died.
        if ["add_script", "end_turn"].contains(&case.name.as_str()) {
            (reader.names, reader.keeps_patterns) = (Names::Any, true);
        }
        let value = reader.case_value(case, arguments)?;
        let batched = value["batch"]["commands"].as_array().into_iter().flatten();
        let names = batched.filter_map(|command| command.as_object()?.keys().next());
        let mut batched = names.filter_map(|name| commands.field(name));
        if let Some(other) = batched.find(|case| case.owner != Some(Owner::World)) {
            let cause =
                format!("`batch` takes only the world's commands, and not `{}`", other.name);
            return Err(Error::Invalid(cause));
        }
        let command = match case.owner {
            Some(Owner::World) => serde_json::from_value(value).map(Self::World),
            Some(Owner::Runtime) => serde_json::from_value(value).map(Self::Runtime),
            _ => serde_json::from_value(value).map(Self::Protocol),
        };
        command.map_err(|cause| Error::Invalid(format!("`{}`: {cause}", case.name)))
    }

    pub(crate) fn apply(self, runtime: &mut Runtime, by: &Controller) -> Result<Reply, Error> {
        let mut reply = Reply::default();
        match self {
            Self::World(command) => reply.id = runtime.edit_as(by).apply(command)?.id(),
            Self::Runtime(input) => {
                if let alife_runtime::Reply::Bodies(bodies) = runtime.apply(input)? {
                    let bodies = bodies.into_iter();
                    reply.bodies = bodies
                        .map(|(body, incarnation)| HandedOver { body, incarnation })
                        .collect();
                }
            }
            Self::Protocol(ProtocolCommand::Batch { commands }) => {
                let replies = runtime.edit_as(by).apply_all(commands)?;
                reply.id = replies.iter().find_map(|reply| reply.id());
                reply.ids = replies.iter().map(|reply| reply.id().unwrap_or(0)).collect();
            }
            Self::Protocol(ProtocolCommand::Advance { span }) => advance(runtime, span)?,
            Self::Protocol(ProtocolCommand::AddScript { script }) => {
                runtime.add_behaviour(Script::new(script)?)?;
            }
            Self::Protocol(ProtocolCommand::EndTurn { result }) => {
                Script::end_turn(runtime, result)?
            }
            Self::Protocol(ProtocolCommand::DeclareWinner { sides }) => {
                if runtime.behaviour::<Victory>().is_none() {
                    let cause = "`declare_winner` needs a scenario that has `[victory]`";
                    return Err(Error::Invalid(cause.into()));
                }
                runtime.apply(declare_winner(runtime.world(), sides))?;
            }
            Self::Protocol(ProtocolCommand::StartReplay { title, keep }) => {
                replay::start(runtime, &title, keep)?
            }
            Self::Protocol(ProtocolCommand::StopReplay {}) => replay::stop(runtime),
        }
        Ok(reply)
    }
}

pub(crate) fn declare_winner(world: &World, sides: Sides) -> Input {
    let winners = world.sides().filter(|side| sides.contains(*side));
    let names = winners.map(|side| world.side_name(side).into());
    Input::tell(Victory::NAME, DeclareWinner::new(names.collect()))
}

pub(crate) fn advance(runtime: &mut Runtime, frame: Span) -> Result<(), Error> {
    if frame > LONGEST_FRAME {
        let cause = format!("a frame lasts at most {LONGEST_FRAME}; skip longer times");
        return Err(Error::Invalid(cause));
    }
    // A host that forgot a turn would otherwise see its world stand still, and never hear why.
    if let Some(name) = runtime.waiting_behaviour() {
        return Err(alife_runtime::Error::FrameUnfinished(Some(name.into())).into());
    }
    runtime.advance(frame);
    Ok(())
}
