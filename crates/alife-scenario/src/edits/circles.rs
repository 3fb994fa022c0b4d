//! Zones, kill boxes and shelters: placing them, and merging the edits to them.

use std::collections::{BTreeMap, BTreeSet};

use alife_core::{Place, PlayerId, Point};
use alife_runtime::horde::{Area, Shelter};
use alife_runtime::{EditKind, Error, Runtime};
use alife_spawn::KillBox;
use alife_world::merge::EditReport;
use alife_world::record::Remap;
use alife_world::{Ban, World, Zone, ZoneId};
use serde::{Deserialize, Serialize};

use super::pairs::Pairs;
use crate::problem::{Origin, Problems};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CircleKind {
    Zone,
    KillBox,
    Shelter,
}

/// A zone, a kill box or a shelter, as a file or a world has it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Circle {
    map: String,
    at: Point,
    radius: Option<f64>,
    bans: BTreeSet<Ban>,
    /// A zone's sides, or a shelter's players.
    names: BTreeSet<String>,
}

/// One of the file's circles, with its id or key in the world if it was ever put there.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct PlacedCircle {
    pub(super) circle: Circle,
    key: Option<u64>,
}

impl Circle {
    pub(crate) fn new(world: &World, centre: Place, radius: Option<f64>) -> Self {
        let map = world.maps().get(centre.map.index()).map(|map| map.name.clone());
        let (bans, names) = Default::default();
        Self { map: map.unwrap_or_default(), at: centre.point, radius, bans, names }
    }

    pub(crate) fn with(self, bans: &[Ban], names: &[String]) -> Self {
        Self {
            bans: bans.iter().copied().collect(),
            names: names.iter().cloned().collect(),
            ..self
        }
    }

    fn label(&self) -> String {
        format!("{} on {}", self.at, self.map)
    }

    fn centre_key(&self) -> (&str, u64, u64) {
        (&self.map, self.at.x.to_bits(), self.at.y.to_bits())
    }

    fn other_keys(&self) -> (Option<u64>, &BTreeSet<Ban>, &BTreeSet<String>) {
        (self.radius.map(f64::to_bits), &self.bans, &self.names)
    }
}

impl CircleKind {
    /// Puts a new world's circles in it. The key of a kill box or a shelter is its number from 1.
    pub(crate) fn place(
        self,
        circles: Vec<(Circle, &Origin)>,
        runtime: &mut Runtime,
        problems: &mut Problems,
    ) -> Vec<PlacedCircle> {
        let place = |((circle, origin), number): ((Circle, &Origin), u64)| {
            let key = problems.note(origin, self.put(runtime, number, &circle));
            PlacedCircle { circle, key }
        };
        circles.into_iter().zip(1..).map(place).collect()
    }

    /// Adds a circle under `key`, and returns that key. A zone returns the id that the world chose
    /// instead.
    fn put(self, runtime: &mut Runtime, key: u64, circle: &Circle) -> Result<u64, Error> {
        let centre = Place::new(runtime.world().map_named(&circle.map)?, circle.at);
        let radius = circle.radius.unwrap_or_default();
        match self {
            Self::Zone => {
                let zone = Zone::new(centre, radius, Vec::from_iter(circle.bans.iter().copied()));
                let zone = circle.names.iter().fold(zone, Zone::for_side);
                return Ok(runtime.edit().add_zone(zone)?.get());
            }
            Self::KillBox => {
                runtime.set_kill_box(key as u32, KillBox::new(centre, circle.radius))?;
            }
            Self::Shelter => {
                let shelter = shelter(runtime, Area::new(centre, radius), &circle.names)?;
                runtime.set_shelter(key as u32, shelter)?;
            }
        }
        Ok(key)
    }

    fn remove(self, runtime: &mut Runtime, key: u64) -> Result<(), Error> {
        match (self, ZoneId::new(key)) {
            (Self::Zone, Some(zone)) => Ok(runtime.edit().remove_zone(zone)?),
            (Self::Zone, None) => Ok(()),
            (Self::KillBox, _) => runtime.set_kill_box(key as u32, None),
            (Self::Shelter, _) => runtime.set_shelter(key as u32, None),
        }
    }

    /// Puts one in the place of another. A zone gets a new id, and keeps the host's key and data.
    fn replace(self, runtime: &mut Runtime, key: u64, circle: &Circle) -> Result<u64, Error> {
        let new = self.put(runtime, key, circle)?;
        if let (Self::Zone, Some(old), Some(new)) = (self, ZoneId::new(key), ZoneId::new(new)) {
            let world = runtime.world();
            let (name, data) = (world.key(old).map(String::from), world.data(old).to_vec());
            runtime.edit().remove_zone(old)?;
            runtime.edit().set_key(new, name.as_deref())?;
            runtime.edit().set_data(new, data)?;
        }
        Ok(new)
    }

    /// Every one that the world has, by key.
    fn all_in(self, runtime: &Runtime) -> BTreeMap<u64, Circle> {
        let world = runtime.world();
        let of_zone = |(id, zone): (ZoneId, &Zone)| {
            let circle = Circle::new(world, zone.centre, Some(zone.radius));
            (id.get(), circle.with(&zone.bans, &zone.sides))
        };
        let of_shelter = |(key, shelter): (u64, &Shelter)| {
            let (area, players) = match shelter {
                Shelter::SafeZone(area) => (area, &[][..]),
                Shelter::Territory { area, players, .. } => (area, &players[..]),
                _ => return None,
            };
            let name = |id: &u64| Some(world.player(PlayerId::new(*id)?)?.name().to_owned());
            let names: Vec<String> = players.iter().filter_map(name).collect();
            Some((key, Circle::new(world, area.centre, Some(area.radius)).with(&[], &names)))
        };
        match self {
            Self::Zone => world.zones().map(of_zone).collect(),
            Self::KillBox => (runtime.spawner().kill_boxes())
                .map(|(key, kill_box)| (key, Circle::new(world, kill_box.place, kill_box.radius)))
                .collect(),
            Self::Shelter => (runtime.hordes().into_iter())
                .flat_map(|director| director.shelters().filter_map(of_shelter))
                .collect(),
        }
    }

    fn edit_kind(self) -> EditKind {
        match self {
            Self::Zone => EditKind::Zone,
            Self::KillBox => EditKind::KillBox,
            Self::Shelter => EditKind::Shelter,
        }
    }

    fn under_present_names(self, saved: &Circle, world: &World, remap: &Remap) -> Circle {
        let mut circle = saved.clone();
        let map = remap.resolve(&saved.map, |name| world.map_named(name).is_ok());
        circle.map = map.unwrap_or(&saved.map).into();
        if self == Self::Zone {
            let side = |old: &String| {
                remap.resolve(old, |name| world.side_named(name).is_ok()).unwrap_or(old).into()
            };
            circle.names = saved.names.iter().map(side).collect();
        }
        circle
    }

    /// Applies what the file has changed, unless play has moved or ended the same circle.
    pub(super) fn merge(
        self,
        runtime: &mut Runtime,
        (old, wanted): (Option<&[PlacedCircle]>, &[Circle]),
        remap: &Remap,
        report: &mut EditReport,
    ) -> Vec<PlacedCircle> {
        let (saved, kind) = (self.all_in(runtime), self.edit_kind());
        let Some(old) = old else { return self.recognise(saved, wanted, report) };
        let follow =
            |it: &PlacedCircle| self.under_present_names(&it.circle, runtime.world(), remap);
        let before: Vec<Circle> = old.iter().map(follow).collect();
        let mut pairs = Pairs::new(&before, wanted, |_| 0);
        pairs.by(|circle| (circle.centre_key(), circle.other_keys()));
        pairs.by(Circle::centre_key);
        pairs.by(Circle::other_keys);

        for at in pairs.removed() {
            let Some((key, now)) = old[at].key.and_then(|key| saved.get_key_value(&key)) else {
                continue;
            };
            if *now == before[at] && self.remove(runtime, *key).is_ok() {
                report.note_applied(kind, &before[at].label(), "it is removed");
            } else {
                report.note_unapplied(kind, &before[at].label(), "it stays, as play changed it");
            }
        }
        // A key whose circle play has ended stays reserved, so that a host which still uses it does
        // not change another circle.
        let mut taken: BTreeSet<u64> =
            saved.keys().copied().chain(old.iter().filter_map(|it| it.key)).collect();
        let mut placed = Vec::new();
        for (at, circle) in wanted.iter().enumerate() {
            let (was, mut key) = match pairs.old_of(at) {
                Some(old_at) => (Some(&before[old_at]), old[old_at].key),
                None => (None, None),
            };
            let now = key.and_then(|key| saved.get(&key));
            let outcome = match key {
                _ if was == Some(circle) || now == Some(circle) => None,
                Some(_) if now != was => {
                    let deed = if now.is_some() { "changed" } else { "removed" };
                    report.note_unapplied(kind, &circle.label(), format!("play has {deed} it"));
                    None
                }
                Some(key) => Some(("changed", self.replace(runtime, key, circle))),
                None => {
                    let free = (at as u64 + 1..).find(|key| taken.insert(*key)).unwrap_or_default();
                    Some(("added", self.put(runtime, free, circle)))
                }
            };
            match outcome {
                Some((deed, Ok(new))) => {
                    key = Some(new);
                    report.note_applied(
                        kind,
                        &circle.label(),
                        format!("it is {deed}, as number {new}"),
                    );
                }
                Some((_, Err(cause))) => {
                    report.note_unapplied(kind, &circle.label(), cause.to_string())
                }
                None => {}
            }
            placed.push(PlacedCircle { circle: circle.clone(), key });
        }
        placed
    }

    /// Finds the file's circles in a save that does not say what its file had, and lists all the
    /// others.
    fn recognise(
        self,
        saved: BTreeMap<u64, Circle>,
        wanted: &[Circle],
        report: &mut EditReport,
    ) -> Vec<PlacedCircle> {
        let (keys, saved): (Vec<u64>, Vec<Circle>) = saved.into_iter().unzip();
        let mut pairs = Pairs::new(&saved, wanted, |_| 0);
        pairs.by(|circle| (circle.centre_key(), circle.other_keys()));
        let mut list = |circle: &Circle, what: &str| {
            let detail = format!("{what}, as {}", EditReport::NO_BASELINE);
            report.note_unapplied(self.edit_kind(), &circle.label(), detail);
        };
        pairs.removed().for_each(|at| list(&saved[at], "the save's stays"));
        let place = |(at, circle): (usize, &Circle)| {
            let key = pairs.old_of(at).map(|saved| keys[saved]);
            if key.is_none() {
                list(circle, "the scenario's is not added");
            }
            PlacedCircle { circle: circle.clone(), key }
        };
        wanted.iter().enumerate().map(place).collect()
    }
}

/// A player's name always gives the same id, so a territory can list those who have yet to join.
fn shelter(
    runtime: &mut Runtime,
    area: Area,
    players: &BTreeSet<String>,
) -> Result<Shelter, Error> {
    let mut members = Vec::new();
    for name in players {
        let player = match runtime.world().player_named(name) {
            Some(known) => known.id(),
            None => {
                let player = runtime.edit().join_player(name.as_str())?;
                runtime.edit().disconnect_player(player)?;
                player
            }
        };
        members.push(player.get());
    }
    Ok(if members.is_empty() { Shelter::SafeZone(area) } else { Shelter::territory(area, members) })
}
