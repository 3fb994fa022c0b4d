//! An order, and how it can end.

use alloc::boxed::Box;
use core::fmt;

use alife_core::{GroupId, Place, SiteId, Span, Stance, VehicleId};
use serde::{Deserialize, Serialize};

use super::logistics::{Consignment, Lift, default_limit};
use super::target::Target;
use crate::entity::Entity;

/// What a group is to do. The functions of [`Order`] make each.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Task {
    /// Go to a place.
    #[non_exhaustive]
    Move { to: Place },
    /// Stay put for so much world time.
    #[non_exhaustive]
    Hold {
        /// For how long.
        #[serde(default = "Span::forever")]
        span: Span,
    },
    /// Stay put until this time of day.
    #[non_exhaustive]
    HoldUntil { time: Span },
    /// Go round these places. It ends only with a lap that finds another order queued behind it.
    #[non_exhaustive]
    Patrol { places: Box<[Place]> },
    /// Go to a site and stay there, until another order is queued behind this one.
    #[non_exhaustive]
    Garrison { site: SiteId },
    /// Go to a vehicle and get in.
    #[non_exhaustive]
    Board { vehicle: VehicleId },
    /// Set down the passengers here; with none, get out.
    #[non_exhaustive]
    Unload,
    /// Follow a group, member, vehicle or player until it is caught.
    #[non_exhaustive]
    Chase {
        /// Whom to follow.
        target: Entity,
        /// How much world time to give it.
        #[serde(default = "Span::forever")]
        limit: Span,
    },
    /// Keep near a group, member, vehicle or player, as a recruit or an escort does.
    #[non_exhaustive]
    Follow {
        /// Whom to keep near.
        target: Entity,
        /// For how much world time.
        #[serde(default = "default_limit")]
        limit: Span,
    },
    /// Go to a holder and take as many of its goods as fit.
    Load(Box<Consignment>),
    /// Go to a holder and give it cargo.
    Deliver(Box<Consignment>),
    /// Fetch a group, wait until it is aboard, carry it to a place and set it down.
    Transport(Box<Lift>),
    /// Fire shells at a place or a contact, from where the group stands.
    #[non_exhaustive]
    Shell {
        /// What to hit.
        target: Box<Target>,
        /// How many in all. With 0, six from each gun.
        #[serde(default)]
        rounds: u16,
    },
    /// Fly to a place or a contact and make passes over it, and then go to rearm.
    #[non_exhaustive]
    Strike {
        /// What to hit.
        target: Box<Target>,
        /// How many. With 0, as many as it has ordnance for.
        #[serde(default)]
        passes: u16,
    },
    /// Go to a base and take on shells or bombs.
    #[non_exhaustive]
    Rearm {
        /// The base.
        site: SiteId,
    },
}

impl Task {
    /// The goods that it loads or delivers.
    pub fn consignment(&self) -> Option<&Consignment> {
        if let Self::Load(goods) | Self::Deliver(goods) = self { Some(goods) } else { None }
    }

    /// What it is to hit, if it is to shell or to strike.
    pub fn target(&self) -> Option<Target> {
        if let Self::Shell { target, .. } | Self::Strike { target, .. } = self {
            Some(**target)
        } else {
            None
        }
    }

    /// The entity that it depends on.
    pub fn subject(&self) -> Option<Entity> {
        match *self {
            Self::Garrison { site } | Self::Rearm { site } => Some(site.into()),
            Self::Board { vehicle } => Some(vehicle.into()),
            Self::Chase { target, .. } | Self::Follow { target, .. } => Some(target),
            Self::Load(ref goods) | Self::Deliver(ref goods) => Some(goods.holder),
            Self::Transport(ref lift) => Some(lift.group.into()),
            Self::Move { .. }
            | Self::Hold { .. }
            | Self::HoldUntil { .. }
            | Self::Patrol { .. }
            | Self::Shell { .. }
            | Self::Strike { .. }
            | Self::Unload => None,
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { to } => write!(f, "move to {to}"),
            Self::Hold { span: Span::MAX } => f.write_str("hold"),
            Self::Hold { span } => write!(f, "hold for {span}"),
            Self::HoldUntil { time } => {
                let minutes = time.as_micros() / 60_000_000;
                write!(f, "hold until {:02}:{:02}", minutes / 60, minutes % 60)
            }
            Self::Patrol { places } => write!(f, "patrol {} points", places.len()),
            Self::Garrison { site } => write!(f, "garrison site {site}"),
            Self::Board { vehicle } => write!(f, "board vehicle {vehicle}"),
            Self::Unload => f.write_str("unload"),
            Self::Shell { target, rounds: 0 } => write!(f, "shell {target}"),
            Self::Shell { target, rounds } => write!(f, "shell {target} with {rounds} rounds"),
            Self::Strike { target, passes: 0 } => write!(f, "strike {target}"),
            Self::Strike { target, passes } => write!(f, "strike {target} in {passes} passes"),
            Self::Rearm { site } => write!(f, "rearm at site {site}"),
            Self::Chase { target, limit: Span::MAX } => write!(f, "chase {target}"),
            Self::Chase { target, limit } => write!(f, "chase {target} for up to {limit}"),
            Self::Follow { target, limit: Span::MAX } => write!(f, "follow {target}"),
            Self::Follow { target, limit } => write!(f, "follow {target} for {limit}"),
            Self::Load(goods) => write!(f, "load {goods} at {}", goods.holder),
            Self::Deliver(goods) => write!(f, "deliver {goods} to {}", goods.holder),
            Self::Transport(lift) => write!(f, "transport group {} to {}", lift.group, lift.to),
        }
    }
}

alife_core::choice! {
    /// How hard a group pushes.
    pub enum Pace {
        /// Cautious.
        Slow = "slow",
        /// Its marching or cruising speed.
        #[default]
        Normal = "normal",
        /// In a hurry.
        Fast = "fast",
    }
}

/// A task, and the manner of doing it.
///
/// ```
#[doc = example_world!()]
/// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "blue", [100.0, 100.0]))?;
/// world.edit().order(squad, Order::move_to([600.0, 100.0]).pace(Pace::Fast).within(50.0))?;
/// world.edit().order(squad, Order::hold(Span::from_hours(1)))?;
/// world.advance(Span::from_mins(5));
/// assert_eq!(world.group(squad).unwrap().activity(), Activity::Holding);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Order {
    /// What to do.
    pub task: Task,
    /// How fast.
    #[serde(default)]
    pub pace: Pace,
    /// How the group fights while this is the order in hand, if not as it otherwise does.
    #[serde(default)]
    pub stance: Option<Stance>,
    /// How near is near enough, in metres.
    #[serde(default)]
    pub radius: f32,
    /// Whether it goes to the back of the queue when it is done, which makes a routine.
    #[serde(default)]
    pub repeats: bool,
    /// Whether it is dropped when the group next goes from real to virtual.
    #[serde(default)]
    pub temporary: bool,
    /// Whether its route goes round what the side remembers as dangerous, even with `routes.memory`
    /// off.
    #[serde(default)]
    pub cautious: bool,
    /// Whether a chase goes to where the side last saw or heard its target, and not to where that
    /// is. It fails once the side has no contact.
    #[serde(default)]
    pub by_contact: bool,
}

impl From<Task> for Order {
    fn from(task: Task) -> Self {
        Self {
            task,
            pace: Pace::Normal,
            stance: None,
            radius: 0.0,
            repeats: false,
            temporary: false,
            cautious: false,
            by_contact: false,
        }
    }
}

impl Order {
    /// Go to a place.
    pub fn move_to(place: impl Into<Place>) -> Self {
        Task::Move { to: place.into() }.into()
    }

    /// Stay put for a time; [`Span::MAX`] is until told otherwise.
    pub fn hold(span: Span) -> Self {
        Task::Hold { span }.into()
    }

    /// Stay put until a time of day. In a routine that reaches it late, it is done at once.
    pub fn hold_until(time_of_day: Span) -> Self {
        Task::HoldUntil { time: time_of_day }.into()
    }

    /// Go round two or more places.
    pub fn patrol(places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Task::Patrol { places: places.into_iter().map(Into::into).collect() }.into()
    }

    /// Go to a site and stay there.
    pub fn garrison(site: SiteId) -> Self {
        Task::Garrison { site }.into()
    }

    /// Go to a vehicle and get in.
    pub fn board(vehicle: VehicleId) -> Self {
        Task::Board { vehicle }.into()
    }

    /// Set down the passengers; with none, get out.
    pub fn unload() -> Self {
        Task::Unload.into()
    }

    /// Follow a target until it is caught or the time is up.
    pub fn chase(target: impl Into<Entity>, limit: Span) -> Self {
        Task::Chase { target: target.into(), limit }.into()
    }

    /// Keep near a target for a day, or for its [`limit`](Self::limit).
    pub fn follow(target: impl Into<Entity>) -> Self {
        Task::Follow { target: target.into(), limit: default_limit() }.into()
    }

    /// Go to a holder and take as many of its goods as fit, or only some [`goods`](Self::goods).
    ///
    /// ```
    #[doc = example_world!()]
    /// let port = world.edit().add_site(SiteDefinition::new("Port", [500.0, 500.0]))?;
    /// let fort = world.edit().add_site(SiteDefinition::new("Fort", [4000.0, 500.0]))?;
    /// world.edit().add_goods(port, "fuel", 900)?;
    /// let convoy = world.edit().add_group(NewGroup::new("convoy", "blue", [100.0, 100.0]))?;
    /// world.edit().order(convoy, Order::load(port).goods("fuel", 600))?;
    /// world.edit().order(convoy, Order::deliver(fort))?;
    /// world.advance(Span::from_mins(5));
    /// assert_eq!(world.goods_count(fort, "fuel"), 600);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn load(from: impl Into<Entity>) -> Self {
        Task::Load(Self::all_goods(from.into())).into()
    }

    /// Go to a holder and give it all the cargo, or only some [`goods`](Self::goods).
    pub fn deliver(to: impl Into<Entity>) -> Self {
        Task::Deliver(Self::all_goods(to.into())).into()
    }

    fn all_goods(holder: Entity) -> Box<Consignment> {
        Box::new(Consignment { holder, good: None, count: None, limit: default_limit() })
    }

    /// Fetch a group that is on foot, carry it to a place and set it down.
    ///
    /// ```
    #[doc = example_world!()]
    /// let squad = world.edit().add_group(NewGroup::new("rifle-squad", "blue", [900.0, 100.0]))?;
    /// let crew = world.edit().add_group(NewGroup::new("helicopter", "blue", [100.0, 100.0]))?;
    /// world.edit().order(crew, Order::transport(squad, [4000.0, 4000.0]))?;
    /// world.advance(Span::from_mins(3));
    /// assert_eq!(world.place_of(squad), Some([4000.0, 4000.0].into()));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn transport(group: GroupId, to: impl Into<Place>) -> Self {
        Task::Transport(Box::new(Lift { group, to: to.into(), limit: default_limit() })).into()
    }

    /// Has a load or a delivery move only one good, and at most so many of it.
    #[must_use]
    pub fn goods(mut self, good: &str, count: impl Into<Option<u64>>) -> Self {
        if let Task::Load(goods) | Task::Deliver(goods) = &mut self.task {
            (goods.good, goods.count) = (Some(good.into()), count.into());
        }
        self
    }

    /// Sets how much world time it has, if it is to chase, follow, load, deliver or transport.
    #[must_use]
    pub fn limit(mut self, span: Span) -> Self {
        if let Task::Chase { limit, .. } | Task::Follow { limit, .. } = &mut self.task {
            *limit = span;
        } else if let Task::Load(goods) | Task::Deliver(goods) = &mut self.task {
            goods.limit = span;
        } else if let Task::Transport(lift) = &mut self.task {
            lift.limit = span;
        }
        self
    }

    /// Fire so many shells at a place or a contact, or with 0 six from each gun.
    ///
    /// ```
    #[doc = example_world!()]
    /// let guns = world.edit().add_group(NewGroup::new("artillery", "blue", [100.0, 100.0]))?;
    /// world.edit().order(guns, Order::shell([4000.0, 900.0], 3))?;
    /// world.advance(Span::from_mins(1));
    /// let shots = world.drain_events().filter(|(_, event)| matches!(event, Event::Fired { .. }));
    /// assert_eq!(shots.count(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn shell(target: impl Into<Target>, rounds: u16) -> Self {
        Task::Shell { target: Box::new(target.into()), rounds }.into()
    }

    /// Make so many passes over a place or a contact, or with 0 as many as there is ordnance for.
    pub fn strike(target: impl Into<Target>, passes: u16) -> Self {
        Task::Strike { target: Box::new(target.into()), passes }.into()
    }

    /// Go to a base and take on shells or bombs.
    pub fn rearm(site: SiteId) -> Self {
        Task::Rearm { site }.into()
    }

    /// Sets the pace.
    #[must_use]
    pub fn pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Sets how the group fights while this is the order in hand.
    #[must_use]
    pub fn stance(self, stance: Stance) -> Self {
        Self { stance: Some(stance), ..self }
    }

    /// Sets the arrival radius, in metres.
    #[must_use]
    pub fn within(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Makes it part of a routine, which does at most one order a second.
    #[must_use]
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Makes its route go round what the side remembers as dangerous. The side then keeps contacts.
    #[must_use]
    pub fn cautious(self) -> Self {
        Self { cautious: true, ..self }
    }

    /// Makes a chase follow the side's contact on its target. The side then keeps contacts.
    #[must_use]
    pub fn by_contact(self) -> Self {
        Self { by_contact: true, ..self }
    }

    /// The entity whose end makes it fail. A contact outlasts a target that dies out of sight.
    pub(crate) fn subject(&self) -> Option<Entity> {
        self.task.subject().filter(|_| !self.by_contact)
    }

    /// Makes it last only while the group is real.
    #[must_use]
    pub fn temporary(self) -> Self {
        Self { temporary: true, ..self }
    }
}

/// How an order ended.
///
/// ```
/// use alife_world::{Failure, Outcome};
///
/// assert_eq!(Outcome::Failed(Failure::NoBoat).to_string(), "failed: no-boat");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It was done.
    Completed,
    /// Its goal was out of reach, so it was done at the closest point.
    Closest,
    /// It was cleared or replaced, or its group is gone.
    Cancelled,
    /// It could not be done.
    Failed(Failure),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Completed => f.write_str("completed"),
            Self::Closest => f.write_str("closest"),
            Self::Cancelled => f.write_str("cancelled"),
            Self::Failed(failure) => write!(f, "failed: {failure}"),
        }
    }
}

alife_core::choice! {
    /// Why an order could not be done.
    pub enum Failure {
        /// No route leads any nearer.
        #[default]
        Unreachable = "unreachable",
        /// The way is across water, and there is no boat.
        NoBoat = "no-boat",
        /// What it named is gone.
        TargetGone = "target-gone",
        /// Its time ran out.
        TimedOut = "timed-out",
        /// A zone forbids the way.
        Forbidden = "forbidden",
        /// The group's boat or aircraft cannot move.
        Stranded = "stranded",
        /// There are too few seats.
        NoSeat = "no-seat",
        /// The vehicle is locked, an enemy's, or of the wrong kind.
        CannotBoard = "cannot-board",
        /// There is no ground near enough to unload on.
        NoGround = "no-ground",
        /// There are none of the goods to load or deliver.
        NoGoods = "no-goods",
        /// There is no room for any of the goods.
        NoRoom = "no-room",
        /// The other party is an enemy, or has fallen to one.
        Hostile = "hostile",
        /// The group has no guns to shell with, or no aircraft to strike with.
        Unarmed = "unarmed",
        /// It has no shell or bomb left.
        NoAmmunition = "no-ammunition",
        /// The target is too near, too far, or on another map.
        OutOfRange = "out-of-range",
        /// The side has no such contact on the ground.
        NoTarget = "no-target",
        /// The group has broken, has a truce, or is all down.
        OutOfAction = "out-of-action",
        /// The site is not of a kind at which the group can rearm, or is not a friend's.
        NoBase = "no-base",
    }
}
