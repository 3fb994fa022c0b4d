//! Saying what was probably meant.

pub(crate) use alife_protocol::suggest::{nearest, unknown};

/// The right spelling of a number that was written with a comma, such as `0,3` or `1,500`.
pub(crate) fn without_comma(text: &str) -> Option<String> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let parts: Vec<&str> = text.trim_start_matches('-').split(',').collect();
    if parts.len() < 2 || !parts.iter().copied().all(is_digits) {
        return None;
    }
    let is_thousands = parts[0] != "0" && parts[1..].iter().all(|part| part.len() == 3);
    let (whole, decimal) = (text.replace(',', ""), text.replace(',', "."));
    let spelling = match (is_thousands, parts.len()) {
        (true, 2) => format!("`{whole}`, or as a decimal `{decimal}`"),
        (true, _) => format!("`{whole}`"),
        (false, 2) => format!("`{decimal}`"),
        (false, _) => return None,
    };
    Some(format!("`{text}` has a comma in it; write {spelling}"))
}

/// The advice for a key of the top level that was added at the end of a file, and so fell into the
/// last table there.
pub(crate) fn belongs_at_the_top(key: &str) -> Option<String> {
    let is_top = ["preset", "seed", "groups", "units", "baked"].contains(&key);
    is_top
        .then(|| format!("there is no key `{key}` here; it goes above the file's first `[table]`"))
}
