//! Numbers as spreadsheets write them, where `1.234` and `1,234` can each mean two things.

use alloc::format;
use alloc::string::String;

use alife_core::Span;

fn is_spacer(c: char) -> bool {
    c.is_whitespace() || "'’".contains(c)
}

/// The number that `text` is if `mark` is its decimal mark, and any others part thousands.
fn read_with(text: &str, mark: char) -> Option<f64> {
    let (whole, decimals) = text.split_once(mark).unwrap_or((text, ""));
    let mut groups = whole.split(|c| is_spacer(c) || c == '.' || c == ',');
    let mut digits = String::from(groups.next()?);
    let can_lead = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
    for group in groups {
        (can_lead && group.len() == 3).then(|| digits.push_str(group))?;
    }
    let number = if text.contains(mark) { format!("{digits}.{decimals}") } else { digits };
    number.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The decimal mark of those `cells` that can be read in only one way, if they agree.
pub(super) fn decimal_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<char> {
    let mut marks = cells.filter_map(|cell| match (read_with(cell, '.'), read_with(cell, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    });
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

/// A count of survivors, of whom there can be `most`.
pub(super) fn count(text: &str, most: u32) -> Result<u32, String> {
    let readings = [read_with(text, '.'), read_with(text, ',')].into_iter().flatten();
    let whole = readings.filter(|number| *number >= 0.0 && number % 1.0 == 0.0);
    let (low, high) = (whole.clone().reduce(f64::min), whole.reduce(f64::max));
    match low.zip(high) {
        None => Err("is not a whole number of survivors".into()),
        Some((low, _)) if low > f64::from(most) => {
            Err(format!("is more than the {most} who fought"))
        }
        Some((low, high)) if low < high && high <= f64::from(most) => {
            Err(format!("could be {low} or {high}; write one of those"))
        }
        Some((low, _)) => Ok(low as u32),
    }
}

/// A duration: seconds, `1:30`, `0:01:30` or `90s`. `mark` settles what could be read in two ways.
pub(super) fn seconds(text: &str, mark: Option<char>) -> Result<f64, String> {
    match (read_with(text, '.'), read_with(text, ','), mark) {
        (Some(point), Some(comma), None) if point != comma => {
            let (low, high) = (point.min(comma), point.max(comma));
            Err(format!("could be {low} or {high} seconds; write {low}0 or {high}"))
        }
        (_, Some(number), Some(',')) | (Some(number), _, _) | (_, Some(number), _) => Ok(number),
        _ => clock_time(text)
            .or_else(|| text.replace(',', ".").parse().ok().map(Span::as_secs_f64))
            .ok_or_else(|| "is not a number of seconds".into()),
    }
}

fn clock_time(text: &str) -> Option<f64> {
    let (clock, seconds) = text.rsplit_once(':')?;
    let (hours, minutes) = clock.split_once(':').unwrap_or(("0", clock));
    let whole = |part: &str| part.parse::<u32>().ok().map(f64::from);
    let seconds = seconds.replace(',', ".").parse().ok().filter(|s| (0.0..60.0).contains(s))?;
    Some([whole(hours)? * 3600.0, whole(minutes)? * 60.0, seconds].iter().sum())
}
