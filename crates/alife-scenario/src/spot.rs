//! The ways of writing a position.

use std::fmt::{self, Display};

use alife_core::Point;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

const SPELLINGS: &str = "[x, y] in metres, [\"25%\", \"50%\"] of the map, or a site's name";

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Spot {
    Metres(Point),
    /// Shares of the map's width and height, for a map whose size or coast is not known.
    Shares(Point),
    Site(String),
}

impl Spot {
    fn from_pair(x: &str, y: &str) -> Option<Self> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|n| n.is_finite());
        let share = |text: &str| Some(number(text.trim().strip_suffix('%')?)? / 100.0);
        let metres = number(x).zip(number(y)).map(|(x, y)| Self::Metres(Point::new(x, y)));
        metres.or_else(|| Some(Self::Shares(Point::new(share(x)?, share(y)?))))
    }

    /// Its text without the rounding that messages have, so that no two spots share one.
    pub(crate) fn exact(&self) -> String {
        match self {
            Self::Shares(at) => format!("shares {}, {}", at.x, at.y),
            Self::Metres(_) | Self::Site(_) => self.to_string(),
        }
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Metres(at) => write!(f, "{}, {}", at.x, at.y),
            Self::Shares(at) => write!(f, "{:.0}%, {:.0}%", at.x * 100.0, at.y * 100.0),
            Self::Site(name) => f.write_str(name),
        }
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpotVisitor)
    }
}

#[cfg(test)]
impl schemars::JsonSchema for Spot {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Spot".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [
            { "type": "array", "items": { "type": ["number", "string"] }, "minItems": 2, "maxItems": 2 },
            { "type": "string" },
        ] })
    }
}

struct SpotVisitor;

impl<'de> Visitor<'de> for SpotVisitor {
    type Value = Spot;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SPELLINGS)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Spot, E> {
        let pair = text.split_once(',').and_then(|(x, y)| Spot::from_pair(x, y));
        Ok(pair.unwrap_or_else(|| Spot::Site(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Spot, A::Error> {
        let mut words: Vec<String> = Vec::new();
        while let Some(word) = items.next_element()? {
            words.push(word);
        }
        let spot = match &words[..] {
            [x, y] => Spot::from_pair(x, y),
            _ => None,
        };
        let hint = if words.len() > 2 { ", with a point in decimals, as in 0.3" } else { "" };
        let cause = || format!("[{}] is not a position; write {SPELLINGS}{hint}", words.join(", "));
        spot.ok_or_else(|| de::Error::custom(cause()))
    }
}
