//! Saying what was probably meant.

/// More choices than this are not worth listing in a message.
const MOST_LISTED: usize = 12;
/// A word longer than this gets no suggestion, since comparing costs the square of its length.
const LONGEST: usize = 80;

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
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

/// Says that a word is unknown, as in "there is no side `blu`; did you mean `blue`?"
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("there is no {what} `{word}`{}", hint(word, known))
}

/// The end of such a message: the word that was probably meant, or else a short list of all.
pub(crate) fn hint<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            format!("; the choices are {}", known.join(", "))
        }
        None => String::new(),
    }
}
