//! What ends a skip before its time is up.

use alife_core::{GroupId, PlayerId, Span};
use alife_world::behaviour::RuntimeEvent;
use alife_world::{Attitude, Event as WorldEvent, Filter, Player, Sides, World};
use serde::{Deserialize, Serialize};

use crate::EventPattern;
use crate::error::Error;

const MOST_PATTERNS: usize = 256;

/// What ends a skip before its time is up.
///
/// ```
/// use alife_systems::{EventPattern, SkipStops};
///
/// let sleep = SkipStops::default().enemy_within(200.0).at(EventPattern::new("captured"));
/// assert_eq!(sleep.events.len(), 1);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct SkipStops {
    /// It stops after the tick in which any of these happens.
    pub events: Vec<EventPattern>,
    /// It stops when a hostile group is within so many metres of a player who is online.
    pub enemy_within: Option<f64>,
    /// The one player whom that is for. With none, it is for all.
    pub player: Option<PlayerId>,
}

impl SkipStops {
    /// Adds an event to stop at.
    #[must_use]
    pub fn at(mut self, event: EventPattern) -> Self {
        self.events.push(event);
        self
    }

    /// Stops when a hostile group is within so many metres of a player.
    #[must_use]
    pub fn enemy_within(self, metres: f64) -> Self {
        Self { enemy_within: Some(metres), ..self }
    }

    /// Refuses stops that could never come about.
    pub fn check(&self, world: &World) -> Result<(), Error> {
        let invalid = |cause| Err(alife_world::Error::invalid("a skip", cause).into());
        if self.events.len() > MOST_PATTERNS {
            return invalid("can stop at no more than 256 events");
        }
        if self.enemy_within.is_some_and(|metres| !(metres.is_finite() && metres > 0.0)) {
            return invalid("needs an `enemy_within` of more than 0 m");
        }
        match self.player {
            Some(_) if self.enemy_within.is_none() => {
                invalid("needs `enemy_within` for its `player`")
            }
            Some(id) if !world.contains(id) => Err(alife_world::Error::Unknown(id.into()).into()),
            _ if self.enemy_within.is_some() && self.watched(world).next().is_none() => {
                invalid("needs a player who is online and has a place, for its `enemy_within`")
            }
            _ => Ok(()),
        }
    }

    fn watched<'a>(&self, world: &'a World) -> impl Iterator<Item = Player<'a>> {
        let only = self.player;
        world.players().filter(move |player| {
            player.is_online()
                && player.place().is_some()
                && only.is_none_or(|it| it == player.id())
        })
    }

    /// The first player with an enemy near, if there is one.
    pub fn enemy_near(&self, world: &World) -> Option<SkipStop> {
        let radius = self.enemy_within?;
        self.watched(world).find_map(|player| {
            let is_hostile = |side: &_| Attitude::of(player.standing(*side)) == Attitude::Hostile;
            let hostile = Filter::sides(world.sides().filter(is_hostile).collect::<Sides>());
            let near = world.groups_within(player.place()?, radius, &hostile).into_iter();
            let group = near.filter_map(|id| world.group(id)).find(|group| group.can_act())?;
            Some(SkipStop::Enemy { player: player.id(), group: group.id() })
        })
    }
}

/// Why a skip ended before its time was up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum SkipStop {
    /// The event happened that is at this `position`, from 0, among those to stop at.
    #[non_exhaustive]
    Event { position: u32 },
    /// A hostile `group` came near `player`.
    #[non_exhaustive]
    Enemy { player: PlayerId, group: GroupId },
}

/// The stops of the skip that is under way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SkipWatch {
    stops: SkipStops,
    /// The first of its events that has happened.
    matched: Option<u32>,
}

impl SkipWatch {
    /// Starts to watch.
    pub fn new(stops: SkipStops) -> Self {
        Self { stops, matched: None }
    }

    pub(crate) fn on_event(&mut self, event: &WorldEvent) {
        self.note(|pattern| pattern.matches(event));
    }

    pub(crate) fn on_runtime_event(&mut self, event: &RuntimeEvent) {
        self.note(|pattern| pattern.matches_runtime(event));
    }

    fn note(&mut self, matches: impl FnMut(&EventPattern) -> bool) {
        let position = || self.stops.events.iter().position(matches).map(|at| at as u32);
        self.matched = self.matched.or_else(position);
    }

    /// Why the skip must stop now, if it must. Enemies are looked for once a second, as groups do.
    pub fn stop(&self, world: &World) -> Option<SkipStop> {
        let is_whole_second =
            world.now().as_micros().is_multiple_of(Span::from_secs(1).as_micros());
        let enemy = || is_whole_second.then(|| self.stops.enemy_near(world)).flatten();
        self.matched.map(|position| SkipStop::Event { position }).or_else(enemy)
    }
}
