//! The events that the page lists, and the deaths and shots that it marks on the map.

use std::collections::BTreeMap;

use alife_runtime::horde::{HordeEvent, HordeId};
use alife_runtime::world::{Fate, SideId};
use alife_runtime::{Event, GroupId, Place, Runtime, SiteId, Span, World, WorldEvent, WorldTime};
use serde::Serialize;

use crate::even_sample::EvenSample;
use crate::news::{News, Topic};
use crate::track::{Spot, spot};
use crate::words::{name_of, whereabouts};

/// A group's shots are told of as one, until it has been silent for so long.
const FIRE_PAUSE: Span = Span::from_mins(3);

#[derive(Debug, Serialize)]
struct Entry {
    time: f64,
    at: Spot,
    side: Option<usize>,
    /// The group to select, or else the site.
    group: Option<u64>,
    site: Option<u64>,
    text: String,
}

impl Entry {
    fn new(time: WorldTime, at: Place, side: Option<SideId>, text: String) -> Self {
        let side = side.map(SideId::index);
        Self { time: time.as_secs_f64(), at: spot(at), side, group: None, site: None, text }
    }

    fn of_group(self, group: impl Into<Option<GroupId>>) -> Self {
        Self { group: group.into().map(GroupId::get), ..self }
    }

    fn of_site(self, site: impl Into<Option<SiteId>>) -> Self {
        Self { site: site.into().map(SiteId::get), ..self }
    }
}

#[derive(Debug, Serialize)]
struct Shot {
    time: f64,
    lands: f64,
    side: usize,
    from: Spot,
    aim: Spot,
    scatter: f64,
}

type Entries = EvenSample<Entry, 4000>;

/// Each kind is thinned by itself, so that the common ones never crowd out the rare.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Feed {
    captures: Entries,
    operations: Entries,
    missions: Entries,
    fire: Entries,
    supply: Entries,
    life: Entries,
    fights: Entries,
    losses: Entries,
    hordes: Entries,
    spawns: EvenSample<Entry, 20_000>,
    /// The second, the spot, the side, and whether the group was real.
    deaths: EvenSample<(u64, Spot, usize, bool), 40_000>,
    shots: EvenSample<Shot, 20_000>,
    /// Where each horde formed, which the event of its end does not say.
    #[serde(skip)]
    horde_places: BTreeMap<HordeId, Place>,
    #[serde(skip)]
    last_shots: BTreeMap<GroupId, WorldTime>,
}

impl Feed {
    pub(crate) fn note(&mut self, runtime: &Runtime, time: WorldTime, event: &Event) {
        let world = runtime.world();
        match *event {
            Event::World(ref event) => {
                self.note_war(world, time, event);
                self.note_supply(world, time, event);
            }
            Event::FightStarted { groups, at, .. } => self.fights.offer(|| {
                let [one, other] = groups.map(|group| group_name(world, group));
                let text = format!("{one} fights {other} {}", whereabouts(world, at));
                Entry::new(time, at, None, text).of_group(groups[0])
            }),
            Event::Horde(HordeEvent::Formed { horde, ref location, size, .. }) => {
                let Some(horde) = runtime.hordes().and_then(|all| all.horde(horde)) else { return };
                let text = format!("a horde of {size} forms at {location}");
                self.horde_places.insert(horde.id(), horde.area().centre);
                self.hordes.offer(|| Entry::new(time, horde.area().centre, None, text));
            }
            Event::Horde(HordeEvent::Ended { horde, ref location, .. }) => {
                let Some(at) = self.horde_places.remove(&horde) else { return };
                let text = format!("the horde of {location} is gone");
                self.hordes.offer(|| Entry::new(time, at, None, text));
            }
            Event::Behaviour { ref event, .. } => {
                let Some(News { topic, side, at, group, text, .. }) = News::of(world, event) else {
                    return;
                };
                let list = match topic {
                    Topic::Operation => &mut self.operations,
                    Topic::Mission => &mut self.missions,
                    Topic::Life => &mut self.life,
                };
                list.offer(|| Entry::new(time, at, side, text).of_group(group));
            }
            Event::TownFell { site, .. } => {
                let Some(site) = world.site(site) else { return };
                let text = format!("{} falls to the outbreak", site.name());
                self.captures
                    .offer(|| Entry::new(time, site.place(), None, text).of_site(site.id()));
            }
            _ => {}
        }
    }

    fn note_war(&mut self, world: &World, time: WorldTime, event: &WorldEvent) {
        match *event {
            WorldEvent::Captured { site, side, from, .. } => {
                let Some(site) = world.site(site) else { return };
                let (name, [taker, loser]) =
                    (site.name(), [side, from].map(|it| it.map(|it| world.side_name(it))));
                let text = match (taker, loser) {
                    (Some(taker), Some(loser)) => format!("{taker} takes {name} from {loser}"),
                    (Some(taker), None) => format!("{taker} takes {name}"),
                    (None, _) => format!("{name} is left to nobody"),
                };
                self.captures
                    .offer(|| Entry::new(time, site.place(), side, text).of_site(site.id()));
            }
            WorldEvent::GroupGone { group, side, at, fate: Fate::Destroyed, .. } => {
                self.losses.offer(|| {
                    let (loser, near) = (world.side_name(side), whereabouts(world, at));
                    let text = format!("{loser} loses group {group} {near}");
                    Entry::new(time, at, Some(side), text).of_group(group)
                });
            }
            WorldEvent::Taken { group: id, .. } | WorldEvent::Released { group: id, .. } => {
                let real = matches!(event, WorldEvent::Taken { .. });
                let Some(group) = world.group(id) else { return };
                self.spawns.offer(|| {
                    let becomes = if real { "real" } else { "virtual" };
                    let text = format!("{} becomes {becomes}", group_name(world, id));
                    Entry::new(time, group.place(), Some(group.side()), text).of_group(id)
                });
            }
            WorldEvent::Killed { group, side, at, .. } => {
                let is_real = world.group(group).is_some_and(|group| group.is_real());
                let second = time.as_micros() / 1_000_000;
                self.deaths.offer(|| (second, spot(at), side.index(), is_real));
            }
            WorldEvent::Fired { group, side, from, aim, scatter, lands, .. } => {
                self.shots.offer(|| Shot {
                    time: time.as_secs_f64(),
                    lands: lands.as_secs_f64(),
                    side: side.index(),
                    from: spot(from),
                    aim: spot(aim),
                    scatter: scatter.round(),
                });
                if self.last_shots.insert(group, time).is_none_or(|last| time - last > FIRE_PAUSE) {
                    let (name, near) = (group_name(world, group), whereabouts(world, aim));
                    let text = format!("{name} opens fire on a target {near}");
                    self.fire.offer(|| Entry::new(time, aim, Some(side), text).of_group(group));
                }
            }
            _ => {}
        }
    }

    fn note_supply(&mut self, world: &World, time: WorldTime, event: &WorldEvent) {
        let (site, text) = match *event {
            WorldEvent::Delivered { group, to, site, ref good, count, at, .. } => {
                return self.supply.offer(|| {
                    let (name, to) = (group_name(world, group), name_of(world, to));
                    let text = format!("{name} delivers {count} {good} to {to}");
                    Entry::new(time, at, world.group(group).map(|it| it.side()), text).of_site(site)
                });
            }
            WorldEvent::SiteShort { site, ref good, .. } => (site, format!("runs out of {good}")),
            WorldEvent::SiteRelieved { site, .. } => (site, "is supplied again".into()),
            _ => return,
        };
        let Some(site) = world.site(site) else { return };
        let text = format!("{} {text}", site.name());
        self.supply.offer(|| Entry::new(time, site.place(), site.owner(), text).of_site(site.id()));
    }

    /// Drops what happened before a second of world time.
    pub(crate) fn forget(&mut self, before: f64) {
        let Self {
            captures, operations, missions, fire, supply, life, fights, losses, hordes, ..
        } = self;
        for list in [captures, operations, missions, fire, supply, life, fights, losses, hordes] {
            list.retain(|entry| entry.time >= before);
        }
        self.spawns.retain(|entry| entry.time >= before);
        self.deaths.retain(|(second, ..)| *second as f64 >= before);
        self.shots.retain(|shot| shot.lands >= before);
        self.last_shots.retain(|_, time| time.as_secs_f64() >= before);
    }
}

fn group_name(world: &World, id: GroupId) -> String {
    match world.group(id) {
        Some(group) => format!("{} {} {id}", group.faction().name, group.template()),
        None => format!("group {id}"),
    }
}
