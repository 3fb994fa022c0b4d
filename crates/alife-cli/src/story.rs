//! What happened in a run, told for people.

use std::collections::{BTreeMap, BTreeSet};

use alife_behaviour::victory::{GameResult, VictoryReason};
use alife_replay::news::News;
use alife_replay::words::{landmark, whereabouts};
use alife_runtime::horde::HordeEvent;
use alife_runtime::world::{Fate, SideId, Sides};
use alife_runtime::{Event, Runtime, World, WorldEvent, WorldTime};
use alife_trade::Traded;

use crate::output::{clock, count, counted, extent};
use crate::sketch::sketch;
use crate::summary::{Side, Summary, game_result};
use crate::table::Table;

/// The most moments that are told. A longer story keeps its start and its end.
const MOST_MOMENTS: usize = 16;
/// The most goods whose totals are told.
const MOST_GOODS: usize = 6;

#[derive(Debug)]
pub(crate) struct Story {
    opening: String,
    before: Vec<Side>,
    moments: Vec<(WorldTime, String)>,
    moments_left_out: u64,
    deliveries: u64,
    sales: u64,
    has_seen_a_fight: bool,
    has_seen_a_spawn: bool,
    /// The sides whose end has been told.
    fallen: BTreeSet<SideId>,
    /// The dead of each side.
    dead: BTreeMap<SideId, u64>,
    /// The dead near each site.
    dead_near: BTreeMap<String, u64>,
}

impl Story {
    pub(crate) fn begin(name: &str, runtime: &Runtime, players: usize) -> Self {
        let world = runtime.world();
        let ground = match world.maps() {
            [map] => extent(map.size.into()),
            maps => counted(maps.len(), "map"),
        };
        let all = world.census(Sides::ALL);
        let opening = format!(
            "{name}, seed {}\n{ground} with {}, {} ({}) and {}.",
            runtime.seed(),
            counted(world.sites().count(), "site"),
            counted(all.groups, "group"),
            counted(all.members, "member"),
            counted(players, "scripted player"),
        );
        Self {
            opening,
            before: Side::all(runtime),
            moments: Vec::new(),
            moments_left_out: 0,
            deliveries: 0,
            sales: 0,
            has_seen_a_fight: runtime.totals().fights_started > 0,
            has_seen_a_spawn: runtime.totals().members_spawned > 0,
            fallen: BTreeSet::new(),
            dead: BTreeMap::new(),
            dead_near: BTreeMap::new(),
        }
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "the story tells only of a few turning points"
    )]
    pub(crate) fn notice(&mut self, world: &World, time: WorldTime, event: &Event) {
        let moment = match event {
            Event::FightStarted { at, .. } if !self.has_seen_a_fight => {
                self.has_seen_a_fight = true;
                format!("The first shots off screen are fired {}.", whereabouts(world, *at))
            }
            Event::Spawned { group: Some(group), at, .. } if !self.has_seen_a_spawn => {
                self.has_seen_a_spawn = true;
                format!(
                    "A player comes close to group {group}, {}, and it becomes real.",
                    whereabouts(world, *at)
                )
            }
            Event::Horde(HordeEvent::Formed { location, size, .. }) => {
                format!("A horde of {size} has formed at {location}.")
            }
            Event::Horde(HordeEvent::Ended { location, .. }) => {
                format!("The horde of {location} is gone.")
            }
            Event::World(WorldEvent::SiteShort { site, good, .. }) => {
                format!(
                    "{} runs out of {good}.",
                    world.site(*site).map_or("A site", |it| it.name())
                )
            }
            Event::World(WorldEvent::SiteRelieved { site, .. }) => {
                format!("{} is supplied again.", world.site(*site).map_or("A site", |it| it.name()))
            }
            Event::World(WorldEvent::Delivered { .. }) => {
                self.deliveries += 1;
                return;
            }
            Event::Behaviour { event, .. } => {
                self.sales += u64::from(event.is::<Traded>());
                let news = News::of(world, event).filter(|news| news.is_turning_point);
                let Some(news) = news else { return };
                format!("{}.", capital(&news.text))
            }
            Event::TownFell { site, .. } => {
                format!("{} falls.", world.site(*site).map_or("A town", |site| site.name()))
            }
            Event::World(WorldEvent::Captured { site, side: Some(side), from, .. }) => {
                let site = world.site(*site).map_or("a site", |site| site.name());
                let from = from.map(|from| format!(" from {}", world.side_name(from)));
                format!(
                    "{} takes {site}{}.",
                    capital(world.side_name(*side)),
                    from.unwrap_or_default()
                )
            }
            Event::World(WorldEvent::GroupGone { side, at, fate: Fate::Destroyed, .. })
                if world.census(*side).groups == 0 && self.fallen.insert(*side) =>
            {
                format!(
                    "The last of {} is gone, {}.",
                    world.side_name(*side),
                    whereabouts(world, *at)
                )
            }
            Event::World(WorldEvent::Killed { side, at, .. }) => {
                *self.dead.entry(*side).or_default() += 1;
                if let Some(site) = landmark(world, *at) {
                    *self.dead_near.entry(site.name().into()).or_default() += 1;
                }
                return;
            }
            _ => return,
        };
        if self.moments.len() == MOST_MOMENTS {
            self.moments.remove(MOST_MOMENTS / 2);
            self.moments_left_out += 1;
        }
        self.moments.push((time, moment));
    }

    pub(crate) fn tell(&self, runtime: &Runtime, summary: &Summary) -> String {
        let map =
            sketch(runtime).map(|map| format!("At {}:\n\n{map}", clock(runtime.world().now())));
        let parts = [
            self.opening.clone(),
            self.timeline().to_string(),
            map.unwrap_or_default(),
            self.standings(runtime.world(), summary).to_string(),
            game_result(runtime).map(verdict).unwrap_or_default(),
            self.totals(summary),
        ];
        let parts = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty());
        parts.collect::<Vec<&str>>().join("\n\n")
    }

    fn timeline(&self) -> Table {
        let mut table = Table::default();
        for (index, (time, moment)) in self.moments.iter().enumerate() {
            if index == MOST_MOMENTS / 2 && self.moments_left_out > 0 {
                table.row([&"", &format!("… and {} more …", count(self.moments_left_out))]);
            }
            table.row([&clock(*time), moment]);
        }
        table
    }

    fn standings(&self, world: &World, summary: &Summary) -> Table {
        if summary.sides.is_empty() {
            return Table::default();
        }
        let change = |before: u64, after: u64| format!("{} → {}", count(before), count(after));
        let mut table = Table::headed(["side", "groups", "members", "dead", "sites"]);
        for ((side, before), after) in world.sides().zip(&self.before).zip(&summary.sides) {
            table.row([
                &after.name,
                &change(before.groups, after.groups),
                &change(before.members, after.members),
                &count(self.dead.get(&side).copied().unwrap_or(0)),
                &change(before.sites, after.sites),
            ]);
        }
        table
    }

    fn totals(&self, summary: &Summary) -> String {
        let Summary { members, spawn, .. } = summary;
        let worst = self.dead_near.iter().max_by_key(|(_, dead)| **dead);
        let worst = worst.map(|(site, dead)| format!("; {} fell around {site}", count(*dead)));
        let mut table = Table::default();
        let mut row = |topic: &str, text: String| table.row([&topic, &text]);
        row(
            "off screen",
            format!(
                "{} and {}{}",
                counted(summary.routes.planned, "route"),
                counted(summary.fights.started, "fight"),
                worst.unwrap_or_default(),
            ),
        );
        row(
            "near players",
            format!(
                "{} spawned and {} despawned, at most {} at once",
                counted(spawn.spawned, "member"),
                count(spawn.despawned),
                counted(spawn.peak_real_groups, "group"),
            ),
        );
        let [created, alive, dead, removed] =
            [members.created, members.alive, members.dead, members.removed].map(count);
        row(
            "members",
            format!("{created} created = {alive} alive + {dead} dead + {removed} removed"),
        );
        if self.deliveries > 0 {
            row("deliveries", count(self.deliveries));
        }
        if self.sales > 0 {
            row("sales", count(self.sales));
        }
        for good in summary.goods.iter().filter(|good| good.used > 0).take(MOST_GOODS) {
            let [created, used, destroyed, held] =
                [good.created, good.used, good.destroyed, good.held].map(count);
            row(
                &good.name,
                format!("{created} created = {held} held + {used} used + {destroyed} destroyed"),
            );
        }
        row("state hash", summary.state_hash.clone());
        table.to_string()
    }
}

fn verdict(result: Option<&GameResult>) -> String {
    let Some(GameResult { winners, reason, time, .. }) = result else {
        return "Nobody has won yet.".into();
    };
    let why = match reason {
        VictoryReason::LastStanding if winners.is_empty() => "nobody is left",
        VictoryReason::LastStanding => "no enemy is left",
        VictoryReason::Sites => "the sites are held",
        VictoryReason::TimeLimit => "the time is up",
        VictoryReason::Declared => "an event says so",
        other => other.name(),
    };
    let outcome = match &winners[..] {
        [] => "It is a draw".into(),
        [winner] => format!("{} wins", capital(winner)),
        several => format!("{} win", capital(&several.join(" and "))),
    };
    format!("{outcome} at {}: {why}.", clock(*time))
}

fn capital(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
