//! Areas that a map marker keeps real.

use alloc::format;

use alife_core::Place;

use crate::error::{check_distance, check_place};
use crate::{Activator, Claims, Error, Scene, SetKind, Spawner};

const KEYWORD: &str = "KILLBOX";

/// An area kept real for aircraft to attack, while a player is in range of it.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct KillBox {
    /// Its centre.
    pub place: Place,
    /// Its radius in metres, up to the settings' greatest; with none, the spawn radius.
    pub radius: Option<f64>,
}

impl KillBox {
    /// A box around a place.
    pub fn new(place: impl Into<Place>, radius: Option<f64>) -> Self {
        Self { place: place.into(), radius }
    }

    /// Reads a marker such as `KILLBOX`, `killbox 1500` or `KILLBOX 2km north ridge`. Any other
    /// marker gives `None`, and a radius that cannot be read is an error.
    pub fn from_marker(place: impl Into<Place>, text: &str) -> Result<Option<Self>, Error> {
        let Some(rest) = strip_word(text.trim(), KEYWORD) else { return Ok(None) };
        let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ":=_".contains(c));
        let end = rest.find(|c: char| !c.is_ascii_digit() && !".,-".contains(c));
        let (number, rest) = rest.split_at(end.unwrap_or(rest.len()));
        if !number.contains(|c: char| c.is_ascii_digit()) {
            return Ok(Some(Self::new(place, None)));
        }
        let unit = rest.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let is_km = ["km", "k"].iter().any(|km| unit.eq_ignore_ascii_case(km))
            || strip_word(unit, "kilomet").is_some();
        match number.trim_end_matches(',').parse::<f64>() {
            Ok(radius) if radius > 0.0 => {
                let metres = radius * if is_km { 1000.0 } else { 1.0 };
                Ok(Some(Self::new(place, Some(metres.min(crate::error::FARTHEST)))))
            }
            _ => Err(Error::invalid(
                "a kill box's radius",
                format!("must be a positive number such as 1500 or 2.5km, not `{number}`"),
            )),
        }
    }
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

impl Spawner {
    /// Adds a kill box under your key for its marker, or changes the one with that key.
    pub fn set_kill_box(&mut self, key: u64, kill_box: KillBox) -> Result<(), Error> {
        check_place("a kill box's centre", kill_box.place)?;
        check_distance("a kill box's radius", kill_box.radius)?;
        self.kill_boxes.insert(key, kill_box);
        Ok(())
    }

    /// Removes a kill box, and says whether there was one.
    pub fn remove_kill_box(&mut self, key: u64) -> bool {
        self.kill_boxes.remove(&key).is_some()
    }

    /// Every kill box, in order of key.
    pub fn kill_boxes(&self) -> impl Iterator<Item = (u64, &KillBox)> {
        self.kill_boxes.iter().map(|(key, kill_box)| (*key, kill_box))
    }
}

pub(crate) struct KillBoxes;

impl Activator for KillBoxes {
    fn name(&self) -> &str {
        "kill-boxes"
    }

    fn claim(&mut self, scene: &Scene<'_>, claims: &mut Claims<'_>) {
        let (world, settings) = (scene.world(), scene.settings());
        for KillBox { place, radius } in scene.kill_boxes().filter(|_| settings.kill_boxes.enabled)
        {
            let players = scene.observers().filter(|observer| observer.sees(settings));
            let nearest = players.map(|player| world.distance(player.pose.place, *place));
            let nearest = nearest.fold(f64::INFINITY, f64::min);
            let (range, factor) = (settings.kill_boxes.player_range, settings.release_factor);
            if nearest > range * factor {
                continue;
            }
            let radius = radius.unwrap_or(settings.radius).min(settings.kill_boxes.max_radius);
            world.near(*place, radius * factor, SetKind::Any, &mut |set, distance| {
                let inside = nearest <= range && distance <= radius;
                if inside || (claims.held(set) && distance <= radius * factor) {
                    claims.add_unless_manual(world, set);
                }
            });
        }
    }
}
