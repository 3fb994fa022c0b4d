//! Everything that a behaviour can ask for, and what it hears back.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Edit;
use alife_spawn::{Guards, Incarnation, Pool};
use serde::{Deserialize, Serialize};

use super::{Body, Claim, Message, MessageError, SpawnTerms, Trip, TripPlan};
use crate::{
    BatchError, Command, Entity, Error, GroupId, JobId, MemberId, OrderId, Reply, SiteId, VehicleId,
};

/// Something that a behaviour asks the runtime for. Those that the host can also do are described
/// at the runtime's method of the same name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Action {
    /// Changes the world.
    Command(Command),
    /// Gives some commands in order, of which all apply or none. See
    /// [`Editor::apply_all`](crate::Editor::apply_all).
    Batch(Vec<Command>),
    /// Asks for a group or a vehicle to be real, or renews the behaviour's claim with the same key.
    Claim(Claim),
    /// Takes back the behaviour's claim with this key.
    Release { entity: Entity, key: u32 },
    /// Keeps a group or a vehicle real, past the cap if need be, or stops doing so.
    Pin { entity: Entity, pinned: bool },
    /// Drops the pin and the claims on a group or a vehicle, and despawns it without its linger.
    Dismiss(Entity),
    /// Gives a group or a vehicle spawn terms of its own, or puts it back on its template's.
    SetTerms { entity: Entity, terms: Option<SpawnTerms> },
    /// Has the host clear away what is left of a body that died on screen.
    RemoveCorpse { body: Body, incarnation: Incarnation },
    /// Adds a spawn pool, or changes the one of that name. A lowered cap removes nothing.
    DefinePool(Pool),
    /// Adds a spawn source with its own guards, or changes the one of that name.
    DefineSource { name: String, guards: Guards },
    /// Changes the ground.
    EditTerrain(Edit),
    /// Plans a journey. The reply comes in this tick or a later one.
    PlanTrip(Trip),
    /// Gives a message to the behaviour with this name, which may refuse it.
    Tell { to: String, message: Message },
    /// Announces an event of the behaviour's own to the host and to every behaviour.
    Emit(Message),
}

impl Action {
    /// Gives a message to the behaviour with this name.
    pub fn tell(to: impl Into<String>, message: impl Into<Message>) -> Self {
        Self::Tell { to: to.into(), message: message.into() }
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Claim> for Action {
    fn from(claim: Claim) -> Self {
        Self::Claim(claim)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::EditTerrain(edit)
    }
}

impl From<Trip> for Action {
    fn from(trip: Trip) -> Self {
        Self::PlanTrip(trip)
    }
}

/// What came of an [`Action`].
pub type Response = Result<ActionReply, Refusal>;

/// What an [`Action`] gave back.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ActionReply {
    /// Nothing.
    Done,
    /// What a command gave.
    Command(Reply),
    /// What each command of a batch gave.
    Batch(Vec<Reply>),
    /// How a journey would go.
    Trip(TripPlan),
}

impl ActionReply {
    /// What its command gave, or each command of its batch.
    pub fn replies(&self) -> &[Reply] {
        match self {
            Self::Command(reply) => core::slice::from_ref(reply),
            Self::Batch(replies) => replies,
            Self::Done | Self::Trip(_) => &[],
        }
    }

    /// Everything that its commands created or found, in order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> + '_ {
        self.replies().iter().filter_map(|reply| match reply {
            Reply::Entity(entity) => Some(*entity),
            Reply::Done | Reply::Order(_) | Reply::Job(_) => None,
        })
    }

    /// The first group that was created.
    pub fn group(&self) -> Option<GroupId> {
        self.entities().find_map(|it| if let Entity::Group(id) = it { Some(id) } else { None })
    }

    /// The first member that was added to a group.
    pub fn member(&self) -> Option<MemberId> {
        self.entities().find_map(|it| if let Entity::Member(id) = it { Some(id) } else { None })
    }

    /// The first empty vehicle that was created.
    pub fn vehicle(&self) -> Option<VehicleId> {
        self.entities().find_map(|it| if let Entity::Vehicle(id) = it { Some(id) } else { None })
    }

    /// The first site that was added.
    pub fn site(&self) -> Option<SiteId> {
        self.entities().find_map(|it| if let Entity::Site(id) = it { Some(id) } else { None })
    }

    /// The first order that was given.
    pub fn order(&self) -> Option<OrderId> {
        self.replies()
            .iter()
            .find_map(|it| if let Reply::Order(id) = it { Some(*id) } else { None })
    }

    /// The first job that was posted.
    pub fn job(&self) -> Option<JobId> {
        self.replies().iter().find_map(|it| if let Reply::Job(id) = it { Some(*id) } else { None })
    }

    /// How the journey would go.
    pub fn trip(&self) -> Option<&TripPlan> {
        if let Self::Trip(plan) = self { Some(plan) } else { None }
    }
}

/// Why an [`Action`] was refused. A refusal changes nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Refusal {
    /// The world refused it.
    #[error(transparent)]
    World(#[from] Error),
    /// The world refused one command of a batch.
    #[error(transparent)]
    Batch(#[from] BatchError),
    /// A message or an event does not hold what it was made from.
    #[error(transparent)]
    Message(#[from] MessageError),
    /// The spawn lifecycle refused it.
    #[error(transparent)]
    Spawn(#[from] alife_spawn::Error),
    /// An edit, a way of moving or some spawn terms make no sense.
    #[error("{0}")]
    Invalid(String),
    /// No behaviour has the name that a message was sent to.
    #[error("there is no behaviour `{0}`")]
    UnknownBehaviour(String),
    /// The behaviour that a message was sent to did not take it.
    #[error("behaviour `{by}`: {cause}")]
    Declined { by: String, cause: String },
    /// The behaviour already waits for as many trips as it may. Ask again when one is answered.
    #[error("{0} trips are being planned already")]
    TooManyTrips(usize),
    /// The game was saved before it was carried out, and then restarted. Send it again if it is still
    /// wanted.
    #[error("the game was restarted before it was carried out")]
    Restarted,
}
