//! Areas that a map marker keeps real.

use alloc::format;

use alife_core::Place;

use crate::Error;

const KEYWORD: &str = "KILLBOX";

/// An area kept real for aircraft to attack, while a player is in range of it.
///
/// ```
/// use alife_spawn::*;
///
/// let mut spawner = Spawner::new(SpawnSettings::battlefield(), 0)?;
/// let marked = KillBox::from_marker([4000.0, 0.0], "KILLBOX 2km north ridge")?;
/// assert_eq!(marked, Some(KillBox::new([4000.0, 0.0], Some(2000.0))));
/// spawner.set_kill_box(1, marked.unwrap())?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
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
