//! The events that the page lists, and the deaths that it marks on the map.

use std::collections::BTreeMap;

use alife_runtime::horde::{HordeEvent, HordeId};
use alife_runtime::world::{Fate, SideId};
use alife_runtime::{Event, GroupId, Place, Runtime, World, WorldEvent, WorldTime};
use serde::Serialize;

use super::even_sample::EvenSample;
use super::track::{Spot, spot};
use crate::operation_news::operation_news;

#[derive(Serialize)]
struct Entry {
    time: f64,
    at: Spot,
    side: Option<usize>,
    /// The group to select.
    group: Option<u64>,
    text: String,
}

impl Entry {
    fn new(
        time: WorldTime,
        at: Place,
        side: Option<SideId>,
        group: Option<GroupId>,
        text: String,
    ) -> Self {
        let (side, group) = (side.map(SideId::index), group.map(GroupId::get));
        Self { time: time.as_secs_f64(), at: spot(at), side, group, text }
    }
}

/// Each kind is even_sample by itself, so that the common ones never crowd out the rare.
#[derive(Default, Serialize)]
pub(super) struct Feed {
    captures: EvenSample<Entry, 4000>,
    operations: EvenSample<Entry, 4000>,
    fights: EvenSample<Entry, 4000>,
    losses: EvenSample<Entry, 4000>,
    spawns: EvenSample<Entry, 20_000>,
    hordes: EvenSample<Entry, 4000>,
    /// The second, the spot, the side, and whether the group was real.
    deaths: EvenSample<(u64, Spot, usize, bool), 40_000>,
    /// Where each horde formed, which the event of its end does not say.
    #[serde(skip)]
    horde_places: BTreeMap<HordeId, Place>,
}

impl Feed {
    #[expect(clippy::wildcard_enum_match_arm, reason = "the page lists only a few kinds of event")]
    pub(super) fn note(&mut self, runtime: &Runtime, time: WorldTime, event: &Event) {
        let world = runtime.world();
        match *event {
            Event::World(ref event) => self.note_world(world, time, event.clone()),
            Event::FightStarted { groups, at, .. } => self.fights.offer(|| {
                let [one, other] = groups.map(|group| name_of(world, group));
                let text = format!("{one} fights {other}{}", whereabouts(world, at));
                Entry::new(time, at, None, Some(groups[0]), text)
            }),
            Event::Horde(HordeEvent::Formed { horde, ref location, size, .. }) => {
                let Some(horde) = runtime.hordes().and_then(|all| all.horde(horde)) else { return };
                let text = format!("a horde of {size} forms at {location}");
                self.horde_places.insert(horde.id(), horde.area().centre);
                self.hordes.offer(|| Entry::new(time, horde.area().centre, None, None, text));
            }
            Event::Horde(HordeEvent::Ended { horde, ref location, .. }) => {
                let Some(at) = self.horde_places.remove(&horde) else { return };
                let text = format!("the horde of {location} is gone");
                self.hordes.offer(|| Entry::new(time, at, None, None, text));
            }
            Event::Behaviour { ref event, .. } => {
                if let Some(news) = operation_news(world, event) {
                    self.operations.offer(|| {
                        Entry::new(time, news.at, Some(news.side), news.group, news.text)
                    });
                }
            }
            Event::TownFell { site, .. } => {
                let Some(site) = world.site(site) else { return };
                let text = format!("{} falls to the outbreak", site.name());
                self.hordes.offer(|| Entry::new(time, site.place(), None, None, text));
            }
            _ => {}
        }
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "the page lists only a few kinds of event")]
    fn note_world(&mut self, world: &World, time: WorldTime, event: WorldEvent) {
        match event {
            WorldEvent::Captured { site, side, from, .. } => {
                let Some(site) = world.site(site) else { return };
                let (name, [taker, loser]) =
                    (site.name(), [side, from].map(|it| it.map(|it| world.side_name(it))));
                let text = match (taker, loser) {
                    (Some(taker), Some(loser)) => format!("{taker} takes {name} from {loser}"),
                    (Some(taker), None) => format!("{taker} takes {name}"),
                    (None, _) => format!("{name} is left to nobody"),
                };
                self.captures.offer(|| Entry::new(time, site.place(), side, None, text));
            }
            WorldEvent::GroupGone { group, side, at, fate: Fate::Destroyed, .. } => {
                self.losses.offer(|| {
                    let (loser, near) = (world.side_name(side), whereabouts(world, at));
                    let text = format!("{loser} loses group {group}{near}");
                    Entry::new(time, at, Some(side), Some(group), text)
                });
            }
            WorldEvent::Taken { group: id, .. } | WorldEvent::Released { group: id, .. } => {
                let real = matches!(event, WorldEvent::Taken { .. });
                let Some(group) = world.group(id) else { return };
                self.spawns.offer(|| {
                    let becomes = if real { "real" } else { "virtual" };
                    let text = format!("{} becomes {becomes}", name_of(world, id));
                    Entry::new(time, group.place(), Some(group.side()), Some(id), text)
                });
            }
            WorldEvent::Killed { group, side, at, .. } => {
                let is_real = world.group(group).is_some_and(|group| group.is_real());
                let second = time.as_micros() / 1_000_000;
                self.deaths.offer(|| (second, spot(at), side.index(), is_real));
            }
            _ => {}
        }
    }
}

fn name_of(world: &World, id: GroupId) -> String {
    match world.group(id) {
        Some(group) => format!("{} {} {id}", group.faction().name, group.template()),
        None => format!("group {id}"),
    }
}

fn whereabouts(world: &World, at: Place) -> String {
    let site = world.nearest_site(at, 2500.0, |_| true);
    site.map_or_else(String::new, |site| format!(" near {}", site.name()))
}
