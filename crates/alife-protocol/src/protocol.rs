//! The calls that a binding makes.

use alife_runtime::{Controller, Coordinates, Event, Request, Runtime, Span};
use serde::Serialize;
use serde_json::Value;

use crate::Error;
use crate::commands::{self, AnyCommand};
use crate::description::{ANSWER, Description, QUESTION, REPLY, REQUEST, Type};
use crate::positions::HostAxes;
use crate::questions::Question;
use crate::read::Reader;
use crate::script::Script;
use crate::write::Writer;

/// Carries commands and questions to a runtime as JSON, and brings answers, requests and events back.
///
/// By default a position's x is east, its y is north and its z is above the ground, in metres.
#[derive(Debug, Clone, Copy, Default)]
pub struct Protocol<'a> {
    host: HostAxes<'a>,
}

impl<'a> Protocol<'a> {
    /// A protocol whose positions are in a host's axes.
    pub fn in_axes(coordinates: &'a Coordinates) -> Self {
        Self { host: HostAxes(Some(coordinates)) }
    }

    /// Who gives a command that names this controller, or none. In a script's turn that is the script,
    /// and otherwise the host.
    pub fn controller(runtime: &Runtime, name: Option<&str>) -> Controller {
        let script =
            name.or(runtime.waiting_behaviour()).and_then(|it| runtime.behaviour_named(it));
        let named = || name.map_or(Controller::HOST, |name| Controller::named(name.to_owned()));
        script.map_or_else(named, Script::controller)
    }

    /// Lets a frame pass, as the command `advance` does.
    pub fn advance(runtime: &mut Runtime, frame: Span) -> Result<(), Error> {
        commands::advance(runtime, frame)
    }

    /// Carries out a command, which is written `{"name": {arguments}}`, and gives its reply.
    pub fn command(
        &self,
        runtime: &mut Runtime,
        controller: Option<&str>,
        command: &Value,
    ) -> Result<Value, Error> {
        let read = AnyCommand::read(&mut Reader::new(runtime.world(), self.host), command)?;
        let reply = read.apply(runtime, &Self::controller(runtime, controller));
        let reply = reply.map_err(|error| self.with_field(runtime, command, error))?;
        self.write(runtime, REPLY, &reply)
    }

    /// The error with the name of the field, if the world refused a name or a position in one.
    fn with_field(&self, runtime: &Runtime, command: &Value, error: Error) -> Error {
        let Error::Runtime(alife_runtime::Error::World(refusal)) = &error else { return error };
        let mut reader = Reader::new(runtime.world(), self.host);
        reader.refusal = Some(refusal);
        AnyCommand::read(&mut reader, command).err().unwrap_or(error)
    }

    /// Answers a question, which is written as a command is. The answer is `{"name": answer}`.
    pub fn ask(&self, runtime: &Runtime, question: &Value) -> Result<Value, Error> {
        let mut reader = Reader::new(runtime.world(), self.host);
        let (case, arguments) =
            reader.case(&Description::get().types[QUESTION], "question", question)?;
        let question: Question = serde_json::from_value(reader.case_value(case, arguments)?)
            .map_err(|cause| Error::Invalid(format!("`{}`: {cause}", case.name)))?;
        self.write(runtime, ANSWER, &question.answer(runtime)?)
    }

    /// An event of this runtime, as `{"name": {fields}}`.
    pub fn event(&self, runtime: &Runtime, event: &Event) -> Result<Value, Error> {
        Writer::new(runtime.world(), self.host).value(&Type::Event, serde_json::to_value(event)?)
    }

    /// A request of this runtime, as `{"name": {fields}}`.
    pub fn request(&self, runtime: &Runtime, request: &Request) -> Result<Value, Error> {
        self.write(runtime, REQUEST, request)
    }

    fn write(
        &self,
        runtime: &Runtime,
        type_name: &str,
        value: &impl Serialize,
    ) -> Result<Value, Error> {
        Writer::new(runtime.world(), self.host).named(type_name, serde_json::to_value(value)?)
    }
}
