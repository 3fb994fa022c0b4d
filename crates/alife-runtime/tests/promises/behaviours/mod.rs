//! What the runtime promises a behaviour.

mod actions;
mod floods;
mod saves;
mod settings;
mod waking;

use alife_runtime::behaviour::*;
use alife_runtime::*;
use serde::{Deserialize, Serialize};

use crate::host::{Host, builder};

/// Has a [`Puppet`] send these actions in its next tick.
#[derive(Serialize, Deserialize)]
struct Do(Vec<Action>);

impl MessageType for Do {
    const KIND: &str = "do";
}

/// Sends what it is told to, and keeps all that it hears. It has no wake-up time.
struct Puppet {
    name: &'static str,
    acts_at_once: bool,
    to_send: Vec<Action>,
    senders: Vec<Option<String>>,
    replies: Vec<(Ticket, Response)>,
    heard: Vec<RuntimeEvent>,
}

fn puppet(name: &'static str) -> Puppet {
    let (to_send, senders, replies, heard) = Default::default();
    Puppet { name, acts_at_once: false, to_send, senders, replies, heard }
}

impl Behaviour for Puppet {
    fn name(&self) -> &str {
        self.name
    }

    fn wake(&self) -> Wake {
        Wake::NEVER
    }

    fn acts_at_once(&self) -> bool {
        self.acts_at_once
    }

    fn receive(
        &mut self,
        _: &World,
        from: Option<&str>,
        message: &Message,
    ) -> Result<(), BehaviourError> {
        let Do(actions) = message.read()?;
        self.to_send.extend(actions);
        self.senders.push(from.map(String::from));
        Ok(())
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        self.replies.extend_from_slice(view.replies);
        self.heard.extend(view.runtime_events.iter().map(|(_, event)| event.clone()));
        for action in self.to_send.drain(..) {
            commands.send(action);
        }
    }
}

fn field(changes: &[&str]) -> RuntimeBuilder {
    builder(Map::open(20_000.0, 20_000.0), changes)
}

fn with_puppet() -> Host {
    Host::new(field(&[]).behaviour(puppet("puppet")))
}

fn first_puppet(host: &Host) -> &Puppet {
    host.runtime.behaviour().unwrap()
}

/// Has the puppet send one action, and waits for its reply.
fn ask(host: &mut Host, action: impl Into<Action>) -> Response {
    let before = first_puppet(host).replies.len();
    host.runtime.tell("puppet", Do(vec![action.into()])).unwrap();
    host.run(1);
    assert_eq!(first_puppet(host).replies.len(), before + 1);
    first_puppet(host).replies[before].1.clone()
}

fn squad(side: &str) -> Command {
    Command::add_group(NewGroup::new("rifle-squad", side, [1000.0, 1000.0]))
}
