//! Runs the script's steps in Rust, and writes each down.

use std::collections::BTreeSet;

use alife_protocol::description::{COMMAND, EVENT, QUESTION, REQUEST};
use alife_protocol::{Description, Protocol, Value, json};
use alife_runtime::{Axes, Convention, Coordinates, LoadOptions, Runtime};
use alife_scenario::Source;

use crate::steps::Step;

/// The replays use the same axes, which are unlike the map's in every way.
const CONVENTION: Convention = Convention::ZUpLeftHandedCentimetres;
const ORIGIN: [f64; 3] = [-150_000.0, 150_000.0, 300.0];

/// A host whose every call is written down.
#[derive(Default)]
pub(crate) struct Recorder {
    pub(crate) steps: Vec<Step>,
    world: Option<(Runtime, Coordinates)>,
    saved: Vec<u8>,
    /// The cases that have been used or seen, each after the name of its union.
    seen: BTreeSet<String>,
    /// The requests and the events of the present world, oldest first.
    pub(crate) requests: Vec<Value>,
    pub(crate) events: Vec<Value>,
}

fn case_name(value: &Value) -> &str {
    let key = || value.as_object()?.keys().next().map(String::as_str);
    value.as_str().or_else(key).unwrap_or_default()
}

impl Recorder {
    fn world(&mut self) -> (&mut Runtime, Protocol<'_>) {
        let (runtime, coordinates) = self.world.as_mut().expect("a scene begins with `create`");
        (runtime, Protocol::in_axes(coordinates))
    }

    fn note(&mut self, action: &'static str, input: Value, result: Value) {
        self.steps.push(Step { action, input, result });
    }

    fn see(&mut self, union: &str, case: &Value) {
        self.seen.insert(format!("{union} {}", case_name(case)));
    }

    /// Makes a world from a scenario, in place of the present one.
    #[track_caller]
    pub(crate) fn create(&mut self, scenario: &str) {
        let built = Source::text("scenario", scenario, "").build();
        let runtime = built.unwrap_or_else(|problems| panic!("{problems}")).runtime;
        let axes = Axes::new(CONVENTION).with_origin(ORIGIN).unwrap();
        let coordinates = Coordinates::new(axes, runtime.navigation());
        (self.world, self.requests, self.events) = (Some((runtime, coordinates)), vec![], vec![]);
        self.note("create", scenario.into(), true.into());
    }

    /// The position in the host's axes of a point on the ground.
    pub(crate) fn at(east: f64, north: f64) -> Value {
        json!({ "x": ORIGIN[0] + east * 100.0, "y": ORIGIN[1] - north * 100.0 })
    }

    fn attempt(&mut self, action: &'static str, input: Value) -> Result<Value, String> {
        let (runtime, protocol) = self.world();
        let (union, result) = match action {
            "command" => (COMMAND, protocol.command(runtime, None, &input)),
            _ => (QUESTION, protocol.ask(runtime, &input)),
        };
        let result = result.map_err(|cause| cause.to_string());
        if result.is_ok() {
            self.see(union, &input);
        }
        self.note(action, input, result.clone().unwrap_or_else(|cause| json!({ "error": cause })));
        result
    }

    /// Gives a command, and returns the id of what it made, if anything.
    #[track_caller]
    pub(crate) fn command(&mut self, command: Value) -> Value {
        match self.attempt("command", command.clone()) {
            Ok(reply) => reply["id"].clone(),
            Err(cause) => panic!("{command}: {cause}"),
        }
    }

    /// Gives a command that must be refused.
    #[track_caller]
    pub(crate) fn refused(&mut self, command: Value) {
        assert!(self.attempt("command", command).is_err(), "it was accepted");
    }

    /// Asks a question, and returns the answer.
    #[track_caller]
    pub(crate) fn ask(&mut self, question: Value) -> Value {
        match self.attempt("ask", question.clone()) {
            Ok(answer) => answer[case_name(&question)].clone(),
            Err(cause) => panic!("{question}: {cause}"),
        }
    }

    /// Asks for the turn of a script, whose events count as seen.
    #[track_caller]
    pub(crate) fn turn(&mut self) -> Value {
        let turn = self.ask(json!("turn"));
        turn["events"]
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|it| self.see(EVENT, &it["event"]));
        turn
    }

    /// Takes the requests, and leaves them unanswered.
    pub(crate) fn poll_requests(&mut self) -> Vec<Value> {
        let (runtime, protocol) = self.world();
        let next =
            || runtime.poll_request().map(|request| protocol.request(runtime, &request).unwrap());
        let requests: Vec<Value> = std::iter::from_fn(next).collect();
        requests.iter().for_each(|request| self.see(REQUEST, request));
        self.requests.extend(requests.clone());
        self.note("requests", Value::Null, requests.clone().into());
        requests
    }

    /// Takes the events.
    pub(crate) fn poll_events(&mut self) {
        let (runtime, protocol) = self.world();
        let next =
            || runtime.poll_event().map(|(_, event)| protocol.event(runtime, &event).unwrap());
        let events: Vec<Value> = std::iter::from_fn(next).collect();
        events.iter().for_each(|event| self.see(EVENT, event));
        self.events.extend(events.clone());
        self.note("events", Value::Null, events.into());
    }

    /// Runs so many seconds. `answer` is given each request's name, and says what to answer, if anything.
    pub(crate) fn run_answering(&mut self, seconds: u32, answer: impl Fn(&str) -> Option<Value>) {
        for _ in 0..seconds * 2 {
            self.command(json!({ "advance": 0.5 }));
            while self.world().0.waiting_behaviour().is_some() {
                self.turn();
                self.command(json!("end_turn"));
            }
            while let requests @ [_, ..] = &self.poll_requests()[..] {
                for request in requests {
                    let (name, ticket) =
                        (case_name(request), &request[case_name(request)]["ticket"]);
                    if let Some(answer) = answer(name).filter(|_| !ticket.is_null()) {
                        // An earlier answer may have withdrawn this request, and the refusal is compared too.
                        _ = self.attempt(
                            "command",
                            json!({ "answer": { "ticket": ticket, "answer": answer } }),
                        );
                    }
                }
            }
        }
        self.poll_events();
    }

    /// Runs so many seconds, and does all that is asked.
    pub(crate) fn run(&mut self, seconds: u32) {
        self.run_answering(seconds, |_| Some(json!("done")));
    }

    /// Skips so much world time, such as `10m`.
    pub(crate) fn skip(&mut self, span: &str) {
        self.command(json!({ "skip": span }));
        while self.ask(json!("summary"))["time_owed"] != 0.0 {
            self.run(1);
        }
    }

    /// The fields of the last event of a kind.
    #[track_caller]
    pub(crate) fn last_event(&self, kind: &str) -> Value {
        let found = self.events.iter().rev().find(|event| case_name(event) == kind);
        found.unwrap_or_else(|| panic!("there has been no `{kind}`"))[kind].clone()
    }

    /// Keeps a save, for [`load`](Self::load).
    pub(crate) fn save(&mut self) {
        self.saved = self.world().0.save().unwrap();
        self.note("save", Value::Null, true.into());
    }

    /// Resumes the last save.
    #[track_caller]
    pub(crate) fn load(&mut self) {
        let saved = self.saved.clone();
        assert!(self.world().0.load(&saved, &LoadOptions::resume()).unwrap().resumed);
        self.note("load", Value::Null, true.into());
    }

    /// Every command, question, event and request that has not been used or seen.
    pub(crate) fn left_out(&self) -> Vec<String> {
        let all = [COMMAND, QUESTION, EVENT, REQUEST].into_iter().flat_map(|union| {
            Description::get().types[union]
                .fields
                .iter()
                .map(move |case| format!("{union} {}", case.name))
        });
        all.filter(|case| !self.seen.contains(case)).collect()
    }
}
