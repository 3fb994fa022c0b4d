//! All the state of the behaviour.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use alife_world::behaviour::Ticket;
use alife_world::{GroupId, SideId, SiteId, Span, WorldTime};
use serde::{Deserialize, Serialize};

use crate::beliefs::{Beliefs, Intent};
use crate::messages::{Robbed, Traded};

/// A group with the role `trade`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Caravan {
    pub(crate) side: SideId,
    pub(crate) books: Books,
    pub(crate) stage: Stage,
    /// When it is next looked at.
    pub(crate) due: WorldTime,
    /// Whether it has been attacked since it was last at peace. One that flees is never engaged.
    pub(crate) is_attacked: bool,
    pub(crate) intents: Vec<Intent>,
    /// The goods that it has sold in this call at a market.
    pub(crate) sold_here: Vec<String>,
    /// What it has learnt of the way to each market from where it now is.
    pub(crate) ways: BTreeMap<SiteId, Way>,
}

/// What a caravan keeps through a restart.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Books {
    pub(crate) faction: String,
    pub(crate) template: String,
    pub(crate) last_market: Option<SiteId>,
    /// The least that it will take for one of each good in its cargo.
    pub(crate) least_prices: BTreeMap<String, f64>,
}

impl Books {
    /// What is left of a least price after each failure to sell at it.
    const MARKDOWN: f64 = 0.9;

    pub(crate) fn mark_down(&mut self) {
        self.least_prices.values_mut().for_each(|least| *least *= Self::MARKDOWN);
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Way {
    Takes(Span),
    Closed,
    Dangerous,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// It has somebody else's orders, or has yet to be looked at.
    Away,
    /// It sells its goods in the order of their names, from the one after this.
    Selling {
        at: SiteId,
        after: Option<String>,
    },
    Choosing,
    /// It waits to learn the way to a market.
    Asking {
        to: SiteId,
        ticket: Ticket,
    },
    Buying {
        at: SiteId,
        to: SiteId,
        list: Vec<(String, u64)>,
    },
    Travelling {
        to: SiteId,
        deadline: WorldTime,
    },
    Waiting(Hindrance),
}

/// Why a caravan stays where it is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hindrance {
    NoProfit,
    NoMarket,
    NoWay,
    Danger,
    Robbed,
}

/// A caravan that is to be replaced.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Loss {
    pub(crate) time: WorldTime,
    pub(crate) books: Books,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) sales: u64,
    pub(crate) journeys: u64,
    pub(crate) turned_back: u64,
    pub(crate) robbed: u64,
    pub(crate) lost: u64,
}

/// What a ticket was sent for.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Request {
    Sale(Traded),
    Robbery(Robbed),
    Trip(GroupId),
}

/// What only a resume needs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Working {
    pub(crate) requests: BTreeMap<Ticket, Request>,
    /// The sales that a host or a behaviour has asked for, and that are made in the next call.
    pub(crate) agreed: Vec<Traded>,
    /// The sites that may have become markets.
    pub(crate) changed_sites: BTreeSet<SiteId>,
    pub(crate) has_started: bool,
    /// When the caravans that were lost are next looked at, if before the next hour.
    pub(crate) next_replacement: Option<WorldTime>,
    pub(crate) work: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    caravans: BTreeMap<GroupId, Caravan>,
    timers: BTreeSet<(WorldTime, GroupId)>,
    pub(crate) beliefs: Beliefs,
    /// The markets that have had their chance of starting funds.
    pub(crate) funded: BTreeSet<SiteId>,
    pub(crate) losses: Vec<Loss>,
    /// When money is next levelled.
    pub(crate) next_hour: WorldTime,
    pub(crate) counts: Counts,
    pub(crate) working: Working,
}

impl Memory {
    pub(crate) fn caravans(&self) -> &BTreeMap<GroupId, Caravan> {
        &self.caravans
    }

    pub(crate) fn put(&mut self, group: GroupId, caravan: Caravan) {
        self.take(group);
        self.timers.insert((caravan.due, group));
        self.beliefs.count(caravan.side, &caravan.intents, 1);
        self.caravans.insert(group, caravan);
    }

    /// Takes a caravan out. Its own intents then count for nothing in what its side expects.
    pub(crate) fn take(&mut self, group: GroupId) -> Option<Caravan> {
        let caravan = self.caravans.remove(&group)?;
        self.timers.remove(&(caravan.due, group));
        self.beliefs.count(caravan.side, &caravan.intents, -1);
        Some(caravan)
    }

    /// Has a group looked at by this time, if it is a caravan.
    pub(crate) fn review_by(&mut self, group: GroupId, time: WorldTime) {
        if let Some(caravan) = self.caravans.get_mut(&group).filter(|it| it.due > time) {
            self.timers.remove(&(caravan.due, group));
            self.timers.insert((time, group));
            caravan.due = time;
        }
    }

    pub(crate) fn note_attack(&mut self, group: GroupId, time: WorldTime) {
        self.caravans.get_mut(&group).into_iter().for_each(|it| it.is_attacked = true);
        self.review_by(group, time);
    }

    pub(crate) fn next_caravan(&self) -> Option<(WorldTime, GroupId)> {
        self.timers.first().copied()
    }

    /// When there is next something to do.
    pub(crate) fn next_due(&self) -> WorldTime {
        let Working { changed_sites, has_started, .. } = &self.working;
        if !has_started || !changed_sites.is_empty() {
            return WorldTime::ZERO;
        }
        let timers = [self.next_caravan().map(|(due, _)| due), self.working.next_replacement];
        timers.into_iter().flatten().fold(self.next_hour, WorldTime::min)
    }
}

impl Caravan {
    pub(crate) fn new(side: SideId, books: Books, due: WorldTime) -> Self {
        let (intents, sold_here, ways) = Default::default();
        Self { side, books, stage: Stage::Away, due, is_attacked: false, intents, sold_here, ways }
    }
}
