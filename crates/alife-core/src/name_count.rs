//! The `name:count` entries of lists such as a template's members.

use core::num::IntErrorKind;
use core::ops::RangeInclusive;

/// One entry of a list, written `name`, `name:count` or `name:least-most`. It is split at its last
/// colon, and spaces around each part do not matter.
///
/// ```
/// use alife_core::NameCount;
///
/// let entry = NameCount::new("rifleman: 6");
/// assert_eq!((entry.name(), entry.count()), ("rifleman", Some(6)));
/// assert_eq!(NameCount::new("medic").count(), Some(1));
/// assert_eq!(NameCount::new("medic:some").count(), None);
/// assert_eq!(NameCount::new("bandage:2-4").range(), Some(2..=4));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NameCount<'a> {
    name: &'a str,
    count: &'a str,
}

impl<'a> NameCount<'a> {
    /// Splits an entry. One with no colon has a count of 1.
    pub fn new(entry: &'a str) -> Self {
        let (name, count) = entry.rsplit_once(':').unwrap_or((entry, "1"));
        Self { name: name.trim(), count: count.trim() }
    }

    /// The name, which may be empty.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// The count, if it is a whole number. One that is too great for the type is given as `u32::MAX`,
    /// so that the caller's own limit refuses it.
    pub fn count(self) -> Option<u32> {
        match self.count.parse() {
            Ok(count) => Some(count),
            Err(error) => (*error.kind() == IntErrorKind::PosOverflow).then_some(u32::MAX),
        }
    }

    /// The least and the greatest count, if both are whole numbers that fit. A single count is both.
    /// The range is empty if the greatest was written first.
    pub fn range(self) -> Option<RangeInclusive<u32>> {
        let (least, most) = self.count.split_once(['-', '–']).unwrap_or((self.count, self.count));
        Some(least.trim().parse().ok()?..=most.trim().parse().ok()?)
    }
}

#[cfg(test)]
mod tests {
    use super::NameCount;

    #[test]
    fn odd_entries_are_read_or_refused_as_documented() {
        let read = |text| {
            let entry = NameCount::new(text);
            (entry.name(), entry.count(), entry.range())
        };
        assert_eq!(read("mod:rifle:03"), ("mod:rifle", Some(3), Some(3..=3)));
        assert_eq!(read(" kit : 2 – 4 "), ("kit", None, Some(2..=4)));
        assert_eq!(read(":3"), ("", Some(3), Some(3..=3)));
        assert_eq!(read("kit:99999999999"), ("kit", Some(u32::MAX), None));
        for text in ["kit:", "kit:-1", "kit:2.5", "kit:1-2-3"] {
            assert_eq!(read(text), ("kit", None, None), "{text}");
        }
    }
}
