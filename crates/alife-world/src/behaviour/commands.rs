//! Where a behaviour puts what it wants done.

use alloc::boxed::Box;
use alloc::vec::Vec;

use alife_core::{MAX_ID, Ticket};
use serde::{Deserialize, Serialize};

use super::{Action, Message};
use crate::Command;

/// Where a behaviour puts its commands and other [`Action`]s. They are carried out in order.
///
/// ```
/// use alife_world::behaviour::Commands;
/// use alife_world::{Command, NewGroup};
///
/// let mut commands = Commands::default();
/// commands.push(Command::set_relation("blue", "red", -1.0));
/// let ticket = commands.send(Command::add_group(NewGroup::new("sentry", "red", [9.0, 9.0])));
/// assert_eq!(commands.as_slice().len(), 2);
/// assert!(commands.tickets().eq([ticket]));
/// ```
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Commands {
    /// The single commands, which are kept apart so that they can be read as a slice.
    commands: Vec<Command>,
    steps: Vec<Step>,
    last_ticket: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Step {
    ticket: Option<Ticket>,
    /// With none, it is the next of the commands.
    action: Option<Box<Action>>,
}

impl Commands {
    /// An empty queue whose tickets go on from this many.
    pub fn after(tickets_issued: u64) -> Self {
        Self { last_ticket: tickets_issued, ..Self::default() }
    }

    /// Queues a command that needs no reply. If it is refused, that is only counted.
    pub fn push(&mut self, command: Command) {
        self.commands.push(command);
        self.steps.push(Step { ticket: None, action: None });
    }

    /// Queues any action that needs no reply. If it is refused, that is only counted.
    pub fn push_action(&mut self, action: impl Into<Action>) {
        self.queue(None, action.into());
    }

    /// Queues a command or another action, and gives the ticket that its
    /// [reply](super::View::replies) will have.
    pub fn send(&mut self, action: impl Into<Action>) -> Ticket {
        self.last_ticket = self.last_ticket % MAX_ID + 1;
        let ticket = Ticket::new(self.last_ticket).expect("it is from 1 to MAX_ID");
        self.queue(Some(ticket), action.into());
        ticket
    }

    /// As [`send`](Self::send), for commands of which all apply or none.
    pub fn send_batch(&mut self, commands: impl IntoIterator<Item = Command>) -> Ticket {
        self.send(Action::Batch(commands.into_iter().collect()))
    }

    /// Announces an event of the behaviour's own to the host and to every behaviour. It goes out as
    /// soon as `tick` returns, so a restart cannot lose it.
    pub fn emit(&mut self, event: impl Into<Message>) {
        self.push_action(Action::Emit(event.into()));
    }

    fn queue(&mut self, ticket: Option<Ticket>, action: Action) {
        let action = if let Action::Command(command) = action {
            self.commands.push(command);
            None
        } else {
            Some(Box::new(action))
        };
        self.steps.push(Step { ticket, action });
    }

    /// Whether nothing is queued.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The single commands that are queued. Batches and other actions are left out.
    pub fn as_slice(&self) -> &[Command] {
        &self.commands
    }

    /// Takes the single commands out, in order.
    pub fn drain(&mut self) -> impl Iterator<Item = Command> + '_ {
        self.steps.retain(|step| step.action.is_some());
        self.commands.drain(..)
    }

    /// Takes out the events that were [emitted](Self::emit), in order.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Message> + '_ {
        let is_event = |step: &mut Step| {
            step.ticket.is_none() && matches!(step.action.as_deref(), Some(Action::Emit(_)))
        };
        let has_other_actions = self.steps.len() > self.commands.len();
        let searched = if has_other_actions { self.steps.len() } else { 0 };
        let actions = self.steps.extract_if(..searched, is_event).filter_map(|step| step.action);
        actions.filter_map(|it| if let Action::Emit(event) = *it { Some(event) } else { None })
    }

    /// The tickets of what is queued.
    pub fn tickets(&self) -> impl Iterator<Item = Ticket> + '_ {
        self.steps.iter().filter_map(|step| step.ticket)
    }

    /// How many tickets it has given.
    pub fn tickets_issued(&self) -> u64 {
        self.last_ticket
    }

    /// Takes everything out in order, each with its ticket if it needs a reply.
    pub fn drain_actions(&mut self) -> impl Iterator<Item = (Option<Ticket>, Action)> + '_ {
        let mut commands = self.commands.drain(..);
        self.steps.drain(..).filter_map(move |Step { ticket, action }| {
            let action = action.map(|it| *it).or_else(|| commands.next().map(Action::Command));
            Some((ticket, action?))
        })
    }
}
