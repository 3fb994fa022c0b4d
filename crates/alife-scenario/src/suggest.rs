//! Saying what was probably meant.

/// More choices than this are not worth listing in a message.
const MOST_LISTED: usize = 12;
/// A word longer than this gets no suggestion, since comparing costs the square of its length.
const LONGEST: usize = 80;

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| text.to_lowercase().replace(['-', ' '], "_");
    let word = Some(plain(word)).filter(|word| word.len() <= LONGEST)?;
    let allowed = (word.chars().count() / 3).max(1);
    let distance = |known: &str| {
        let known = plain(known);
        let overlaps =
            word.len().min(known.len()) >= 4 && (known.contains(&word) || word.contains(&known));
        let edits = strsim::osa_distance(&word, &known);
        (edits <= allowed || overlaps).then_some(edits)
    };
    let known = known.into_iter().filter(|known| known.len() <= LONGEST);
    known.filter_map(|known| Some((distance(known)?, known))).min().map(|(_, known)| known)
}

/// "there is no side `blu`; did you mean `blue`?"
pub(crate) fn unknown<'a>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let hint = match nearest(word, known.iter().copied()) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            format!("; the choices are {}", known.join(", "))
        }
        None => String::new(),
    };
    format!("there is no {what} `{word}`{hint}")
}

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
