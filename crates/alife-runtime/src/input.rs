//! Everything that a host can tell the runtime, as methods and as plain data.

use std::ops::Range;

use alife_horde::{Area, HordeId, Shelter};
use alife_infected::HordeMessage;
use alife_navigation::Edit;
use alife_spawn::KillBox;
use alife_systems::spawning::{HOST_CLAIMS, Spawning};
use alife_systems::{behaviours, routing};
use alife_world::behaviour::{Action, ActionReply, Refusal, Response};
use serde::{Deserialize, Serialize};

use crate::{
    Answer, Body, Claim, Command, Controller, Editor, Entity, Error, Gate, Incarnation, Message,
    MessageType, Observer, ObserverId, Place, PlayerId, Report, Request, Runtime, SkipStops, Span,
    SpawnPoint, SpawnTerms, Ticket, WorldEvent, WorldTime,
};

/// So many pending events are checked for being passed on early. It has an end, so that the check
/// costs little when they cannot be.
const MANY_EVENTS: Range<usize> = 1024..2048;

/// What an [`Input`] gave back.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// Nothing.
    Done,
    /// What a command gave.
    Command(alife_world::Reply),
    /// The bodies that were handed over.
    Bodies(Vec<(Body, Incarnation)>),
    /// The request that was taken.
    Request(Option<Request>),
}

impl From<()> for Reply {
    fn from((): ()) -> Self {
        Self::Done
    }
}

impl From<Vec<(Body, Incarnation)>> for Reply {
    fn from(bodies: Vec<(Body, Incarnation)>) -> Self {
        Self::Bodies(bodies)
    }
}

impl MessageType for Input {
    const KIND: &str = "input";
}

/// A behaviour can give any input but `Ticks`, `Command`, `PollRequest` and `PassOnEvents`, as if it were the host.
/// Those of one tick are carried out after its other actions.
impl From<Input> for Action {
    fn from(input: Input) -> Self {
        Self::tell(behaviours::RUNTIME, input)
    }
}

/// Declares each input once, as a variant and as a method.
macro_rules! inputs {
    (|$runtime:ident| $($(#[$doc:meta])+ $variant:ident: fn $name:ident($($(#[$field:meta])* $argument:ident: $type:ident $(<$of:tt>)?),*) -> $reply:ty $body:block)+) => {
        /// A call on the runtime as data. Replaying a [recording](Runtime::start_recording) from the
        /// same start gives the same world. Each is made by a function named as the method is.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the fields are the arguments of the method of the same name")]
        pub enum Input {
            /// So many ticks passed.
            Ticks(u64),
            /// A controller gave a command.
            #[non_exhaustive]
            Command { by: Controller, command: Command },
            /// The host took a request.
            PollRequest,
            $($(#[$doc])+ #[non_exhaustive] $variant { $($(#[$field])* $argument: $type $(<$of>)?),* },)+
            /// The events of the commands so far were [passed on](Runtime::pass_on_events).
            PassOnEvents,
        }

        impl Input {
            /// A controller gives a command.
            pub fn command(by: Controller, command: Command) -> Self {
                Self::Command { by, command }
            }

            $(
                $(#[$doc])+
                pub fn $name($($argument: alife_world::__parameter!($type $(<$of>)?)),*) -> Self {
                    Self::$variant { $($argument: alife_world::__argument!($argument: $type $(<$of>)?)),* }
                }
            )+
        }

        /// What each input does, without the recording and the settling around a call of the host's.
        mod effects {
            use super::*;

            $(pub(super) fn $name($runtime: &mut Runtime, $($argument: $type $(<$of>)?),*) -> Result<$reply, Error> $body)+
        }

        impl Runtime {
            /// Carries out the input that a behaviour has sent to the runtime.
            pub(crate) fn take_input(&mut self, message: &Message) -> Response {
                match message.read()? {
                    Input::Ticks(_) | Input::Command { .. } | Input::PollRequest | Input::PassOnEvents => {
                        return Err(Refusal::Invalid("only the host can give that input".into()));
                    }
                    $(Input::$variant { $($argument),* } => effects::$name(self, $($argument),*).map(drop)?,)+
                }
                Ok(ActionReply::Done)
            }

            /// Makes a call that came as data.
            pub fn apply(&mut self, input: Input) -> Result<Reply, Error> {
                match input {
                    Input::Ticks(ticks) => {
                        self.run_ticks(ticks);
                        Ok(Reply::Done)
                    }
                    Input::Command { by, command } => Ok(Reply::Command(self.editor(&by).apply(command)?)),
                    Input::PassOnEvents => {
                        self.pass_on_events();
                        Ok(Reply::Done)
                    }
                    Input::PollRequest => Ok(Reply::Request(self.poll_request())),
                    $(Input::$variant { $($argument),* } => self.$name($(alife_world::__argument!(lend $argument: $type $(<$of>)?)),*).map(Reply::from),)+
                }
            }

            $(
                $(#[$doc])+
                pub fn $name(&mut self, $($argument: alife_world::__parameter!($type $(<$of>)?)),*) -> Result<$reply, Error> {
                    $(let $argument = alife_world::__argument!($argument: $type $(<$of>)?);)*
                    if let Some(journal) = &mut self.journal {
                        journal.inputs().push(Input::$variant { $($argument: Clone::clone(&$argument)),* });
                    }
                    self.settle();
                    let reply = effects::$name(self, $($argument),*);
                    self.settle();
                    self.follow_up();
                    reply
                }
            )+
        }
    };
}

inputs! { |runtime|
    /// Adds an observer, or says where it is now. If it is a player in person, that places them too.
    Observe: fn observe(observer: Observer) -> () { Spawning::observe(&mut runtime.parts, observer) }
    /// Says that an observer jumped to where it now is, so that groups may appear right beside it.
    ObserverTeleported: fn observer_teleported(observer: ObserverId) -> () { Ok(runtime.parts.spawner.teleported(observer)?) }
    /// Says that an observer died where it now is, so that groups near there linger.
    ObserverDied: fn observer_died(observer: ObserverId) -> () { Ok(runtime.parts.spawner.observer_died(observer)?) }
    /// Removes an observer and its claims.
    RemoveObserver: fn remove_observer(observer: ObserverId) -> () { Ok(runtime.parts.spawner.remove_observer(observer)?) }
    /// Gives the host's frames a second, so that spawning pauses when it struggles.
    SetFrameRate: fn set_frame_rate(rate: f64) -> () {
        runtime.parts.spawner.set_frame_rate(rate)?;
        runtime.host.frame_rate = Some(rate);
        Ok(())
    }
    /// Answers a request. A late answer is fine, and a second one is a harmless error.
    Answer: fn answer(ticket: Ticket, #[serde(default = "done")] answer: Answer) -> () { Spawning::answer(&mut runtime.parts, ticket, answer) }
    /// Writes back what became of a real body.
    Report: fn report(report: Report) -> () { alife_systems::report::apply(&mut runtime.parts, &mut runtime.spawning, &mut runtime.fights, report) }
    /// Asks for a group or a vehicle to be real, or renews the claim with the same key.
    Claim: fn claim(claim: Claim) -> () { runtime.spawning.claim_for(&mut runtime.parts, HOST_CLAIMS, claim) }
    /// Takes back the claim with this key. The group may still linger.
    Release: fn release(entity: Entity, #[serde(default)] key: u32) -> () { Spawning::release(&mut runtime.parts, entity, HOST_CLAIMS, key) }
    /// Keeps a group or a vehicle real, past the cap if need be, or stops doing so.
    Pin: fn pin(entity: Entity, #[serde(default = "yes")] pinned: bool) -> () { runtime.spawning.pin(&mut runtime.parts, entity, pinned) }
    /// Drops the pin and the claims on a group or a vehicle, and despawns it without its linger.
    Dismiss: fn dismiss(entity: Entity) -> () { runtime.spawning.dismiss(&mut runtime.parts, entity) }
    /// Says that the host already has the bodies of a group or a vehicle that it has just added, and
    /// gives the incarnation of each. Unless something claims it, it then goes virtual.
    HandOver: fn hand_over(entity: Entity) -> Vec<(Body, Incarnation)> { runtime.spawning.hand_over(&mut runtime.parts, entity) }
    /// Gives a group or a vehicle spawn terms of its own, or puts it back on its template's.
    SetTerms: fn set_terms(entity: Entity, terms: Option<SpawnTerms>) -> () { runtime.spawning.set_terms(&mut runtime.parts, entity, terms) }
    /// Adds, changes or removes the ambient spawn point with this key. One that is spent stays spent.
    SetSpawnPoint: fn set_spawn_point(key: u32, point: Option<SpawnPoint>) -> () {
        Spawning::set_spawn_point(&mut runtime.parts, key, point)
    }
    /// Says what the map marker with this key reads. Text such as `KILLBOX 2km` makes a kill box, and
    /// any other ends it.
    SetMarker: fn set_marker(key: u32, at: Place, text: String) -> () {
        Spawning::set_marker(&mut runtime.parts, key, at, &text)
    }
    /// Adds, changes or removes the kill box with this key. Markers have the same keys.
    SetKillBox: fn set_kill_box(key: u32, kill_box: Option<KillBox>) -> () {
        Spawning::set_kill_box(&mut runtime.parts, key, kill_box)
    }
    /// Changes the ground. Groups whose routes that breaks plan again, and those left where they cannot stand are moved.
    EditTerrain: fn edit_terrain(edit: Edit) -> () {
        routing::edit(&mut runtime.parts, edit).map(|()| runtime.fights.ground_changed())
    }
    /// Changes a live setting by its dotted key.
    Set: fn set(key: String, value: String) -> () { runtime.change_settings(&[(key, value)]) }
    /// Changes several live settings together, or none.
    SetAll: fn set_all(changes: Vec<(String, String)>) -> () { runtime.change_settings(&changes) }
    /// Skips so much world time, in place of any still owed. Real groups are released first, and
    /// nothing spawns until it ends. Keep calling [`advance`](Runtime::advance) and answering requests
    /// while any is [owed](Runtime::time_owed). Zero ends a skip where it is.
    Skip: fn skip(span: Span) -> () {
        runtime.clock.skip(&mut runtime.parts, span);
        runtime.parts.events.skip_watch = None;
        Ok(())
    }
    /// As [`skip`](Runtime::skip), but it ends early at an event, or when an enemy comes near a player.
    SkipUntil: fn skip_until(span: Span, stops: SkipStops) -> () {
        stops.check(&runtime.parts.world)?;
        runtime.clock.skip_until(&mut runtime.parts, span, stops);
        Ok(())
    }
    /// Adds a gate, which saves keep. Groups that were stalled plan again.
    AddGate: fn add_gate(gate: Gate) -> () { runtime.gate_changes.add(&mut runtime.parts, gate) }
    /// Removes every gate with an end within `radius` metres of `from`, and its other as near to `to` if
    /// that is given. Groups whose routes pass it plan again.
    RemoveGate: fn remove_gate(from: Place, to: Option<Place>, #[serde(default = "one_metre")] radius: f64) -> () {
        runtime.gate_changes.remove(&mut runtime.parts, from, to, radius)
    }
    /// Gives every later save a section of the host's own, in place of any of that name.
    Attach: fn attach(name: String, #[serde(default)] version: u32, data: Vec<u8>) -> () {
        crate::snapshot::attach(&mut runtime.kept, &name, version, data)
    }
    /// Says that a player died. Until they respawn they start no horde and are not hunted, and if a
    /// zombie killed them their body may rise.
    PlayerDied: fn player_died(player: PlayerId, killer: Option<Entity>) -> () {
        let event = runtime.host.player_died(&runtime.parts.world, player, killer)?;
        event.into_iter().for_each(|event| runtime.behaviours.on_runtime_event(runtime.parts.world.now(), event));
        Ok(())
    }
    /// Says that a dead player lives again.
    PlayerRespawned: fn player_respawned(player: PlayerId) -> () {
        let event = runtime.host.player_respawned(&runtime.parts.world, player)?;
        event.into_iter().for_each(|event| runtime.behaviours.on_runtime_event(runtime.parts.world.now(), event));
        Ok(())
    }
    /// Adds, changes or removes the safe zone or territory with this key, in which players start no horde.
    SetShelter: fn set_shelter(key: u32, shelter: Option<Shelter>) -> () { runtime.tell_hordes(HordeMessage::SetShelter { key, shelter }) }
    /// Adds, moves or removes the event of the host's own with this key, over which no horde starts.
    SetEventArea: fn set_event_area(key: u32, area: Option<Area>) -> () { runtime.tell_hordes(HordeMessage::SetEventArea { key, area }) }
    /// Begins to remove a horde now.
    DismissHorde: fn dismiss_horde(horde: HordeId) -> () { runtime.tell_hordes(HordeMessage::Dismiss(horde)) }
    /// Gives a message, which is a value of any [`MessageType`](crate::MessageType), to the behaviour
    /// with this name. If it refuses, the error has its reason.
    Tell: fn tell(behaviour: String, message: Message) -> () { runtime.behaviours.deliver(&runtime.parts.world, &behaviour, &message) }
}

fn yes() -> bool {
    true
}

fn one_metre() -> f64 {
    1.0
}

fn done() -> Answer {
    Answer::Done
}

impl Runtime {
    /// Changes the world as the host: groups, orders, vehicles, players, sites and goods.
    pub fn edit(&mut self) -> Editor<'_> {
        static HOST: Controller = Controller::HOST;
        self.edit_as(&HOST)
    }

    /// Changes the world as a commander or a script with leases of its own.
    pub fn edit_as<'a>(&'a mut self, by: &'a Controller) -> Editor<'a> {
        // New orders for a whole army would otherwise make one long tick. Other events wait, since
        // they may be of a change that the host has only half made.
        let pending = self.parts.world.pending_events();
        let is_of_orders = |(_, event): &(WorldTime, WorldEvent)| {
            matches!(event, WorldEvent::OrderEnded { .. } | WorldEvent::Rerouted { .. })
        };
        if MANY_EVENTS.contains(&pending.len()) && pending.iter().all(is_of_orders) {
            self.pass_on_events();
        }
        self.editor(by)
    }

    /// Does now what the next tick would begin with, which is to act on the commands given since the
    /// last. Call it after filling a large world, so that the first frame is not a long one.
    pub fn pass_on_events(&mut self) {
        self.journal.iter_mut().for_each(|journal| journal.inputs().push(Input::PassOnEvents));
        self.settle();
    }

    fn editor<'a>(&'a mut self, by: &'a Controller) -> Editor<'a> {
        let editor = self.parts.world.edit_as(by);
        match &mut self.journal {
            Some(journal) => editor.journal(&mut journal.commands),
            None => editor,
        }
    }

    /// The next thing that the host must do. Requests are kept until they are polled.
    pub fn poll_request(&mut self) -> Option<Request> {
        let request = self.spawning.poll_request()?;
        self.journal.iter_mut().for_each(|journal| journal.inputs().push(Input::PollRequest));
        Some(request)
    }
}
