//! Names and paragraphs.

const WIDTH: usize = 100;

/// The words of `FightEnded` or `fight_ended`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if matches!(letter, '_' | '-') { ' ' } else { letter.to_ascii_lowercase() });
    }
    spaced.split_whitespace().map(String::from).collect()
}

pub(crate) fn snake_case(name: &str) -> String {
    words(name).join("_")
}

pub(crate) fn kebab_case(name: &str) -> String {
    words(name).join("-")
}

pub(crate) fn pascal_case(name: &str) -> String {
    words(name).iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// The first paragraph of a doc comment, without its links.
pub(crate) fn first_paragraph(doc: &str) -> String {
    let paragraph =
        doc.split("\n\n").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let mut rest = paragraph.as_str();
    let mut plain = String::new();
    while let Some((before, link)) = rest.split_once('[') {
        let (label, after) = link.split_once(']').unwrap();
        let target = after.strip_prefix('(').map(|target| target.split_once(')').unwrap().1);
        let is_link = target.is_some() || label.starts_with('`');
        plain += &if is_link { format!("{before}{label}") } else { format!("{before}[{label}]") };
        rest = target.unwrap_or(after);
    }
    // What is said of Rust alone is of no use in another language.
    (plain + rest).split(" In Rust, ").next().unwrap().into()
}

/// A paragraph as lines that each start with `prefix`.
pub(crate) fn comment(prefix: &str, text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!("{prefix} {word}")),
        }
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}
