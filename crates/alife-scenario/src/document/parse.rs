//! From bytes to nodes, with every line that cannot be parsed reported.

use alife_core::text::{self, Decoded};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Node, Value};
use crate::problem::{Origin, Problems};
use crate::suggest;

/// The most syntax errors that are reported, since each costs another pass over the file.
const MOST_SYNTAX_ERRORS: usize = 20;
/// How many characters of a bad line are repeated in its message.
const MOST_QUOTED: usize = 40;

/// TOML is Unicode, so a code page is refused at its first line that is not UTF-8.
pub(crate) fn text_of(bytes: &[u8], file: &Origin) -> Result<String, Problems> {
    let Decoded { text, guess, is_damaged, .. } = text::decode(bytes);
    if guess.is_none() && !is_damaged {
        return Ok(text.into_owned());
    }
    let text = if guess.is_some() { String::from_utf8_lossy(bytes) } else { text };
    let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = file.on_line(before.matches('\n').count() + 1);
    Err(Problems::one(&line, "this is not UTF-8 text; save the scenario as UTF-8"))
}

/// Gives nothing if the file's structure is lost. A bad value alone is reported and passed over.
pub(crate) fn parse(text: &str, file: &Origin, problems: &mut Problems) -> Option<Node> {
    let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.contains(is_odd_space) && DeTable::parse(&text).is_err() {
        text = text.split_inclusive('\n').flat_map(with_plain_spaces).collect();
    }
    for _ in 0..MOST_SYNTAX_ERRORS {
        let lines = Lines::of(&text);
        let error = match DeTable::parse(&text) {
            Ok(table) => {
                let value = table_of(table.get_ref(), &|at| file.on_line(lines.number(at)));
                return Some(Node { value, origin: file.clone() });
            }
            Err(error) => error,
        };
        let number = lines.number(error.span().map_or(0, |span| span.start));
        let start = lines.0[number - 1];
        let line = text[start..].lines().next().unwrap_or_default();
        let cause = advice(line).unwrap_or_else(|| {
            let start: String = line.trim().chars().take(MOST_QUOTED).collect();
            format!("`{start}` is not sound TOML: {}", error.message())
        });
        problems.add_unreadable(file.on_line(number), cause);
        let (key, value) = line.split_once('=').filter(|(_, value)| *value != "''")?;
        // A value that runs on over more lines cannot be passed over.
        if value.matches('[').count() > value.matches(']').count() {
            return None;
        }
        text.replace_range(start + key.len()..start + line.len(), "=''");
    }
    None
}

/// Whether a character is a space that TOML refuses, such as a no-break space from a web page.
fn is_odd_space(letter: char) -> bool {
    letter.is_whitespace() && !letter.is_ascii()
}

/// Replaces those spaces with plain ones, but for any in quotes.
fn with_plain_spaces(line: &str) -> impl Iterator<Item = char> {
    line.chars().scan(None, |quote, letter| {
        match *quote {
            Some(open) if open == letter => *quote = None,
            None if matches!(letter, '"' | '\'') => *quote = Some(letter),
            _ => {}
        }
        Some(if quote.is_none() && is_odd_space(letter) { ' ' } else { letter })
    })
}

/// The value of a `--set`: a TOML list, table or quoted text, and otherwise the text as it stands.
pub(crate) fn parse_value(text: &str, origin: &Origin) -> Node {
    let is_toml = text.starts_with(['[', '{', '"', '\'']);
    match DeValue::parse(text) {
        Ok(value) if is_toml => node_of(&value, 0, &|_| origin.clone()),
        _ => Node::word(text, origin),
    }
}

/// What to write instead, for the slips that people make most.
fn advice(line: &str) -> Option<String> {
    if line.split('#').next()?.contains(['“', '”', '‘', '’', '„']) {
        return Some("these quotes are curly; write straight ones, \"like this\"".into());
    }
    if line.trim_start().starts_with("//") || line.trim_start().starts_with(';') {
        return Some("a comment starts with `#`".into());
    }
    let Some((_, value)) = line.split_once('=') else {
        let (key, value) = line.split_once(':').filter(|(key, _)| !key.contains(['"', '#']))?;
        return Some(format!("write `=` for `:`, as in `{} = {}`", key.trim(), value.trim()));
    };
    let value = value.split('#').next()?.trim();
    if value.starts_with('"') && value.contains('\\') {
        return Some(format!("write `/` for `\\` in a path: {}", value.replace('\\', "/")));
    }
    let is_bare = !value.is_empty() && !value.contains(['"', '\'', '[', '{', '=']);
    let is_sound = DeValue::parse(value).is_ok();
    suggest::without_comma(value).or_else(|| (is_bare && !is_sound).then(|| respelt(value)))
}

/// For a value with no quotes that is neither a number nor a switch to TOML.
fn respelt(value: &str) -> String {
    let number = |text: &str| text.replace(' ', "").parse::<f64>().ok().filter(|it| it.is_finite());
    let lower = value.to_lowercase();
    match (number(value), number(value.trim_end_matches(char::is_alphabetic))) {
        _ if ["true", "false"].contains(&&*lower) => format!("write `{lower}` in small letters"),
        (Some(number), _) => format!("write `{value}` as `{number}`"),
        (None, Some(_)) => {
            format!(
                "a length is a bare number of metres, and a duration goes in quotes: \"{value}\""
            )
        }
        (None, None) => format!("`{value}` is not a number; text goes in quotes: \"{value}\""),
    }
}

/// Where each line starts.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &str) -> Self {
        Self([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    fn number(&self, offset: usize) -> usize {
        self.0.partition_point(|start| *start <= offset)
    }
}

fn table_of(table: &DeTable<'_>, origin: &dyn Fn(usize) -> Origin) -> Value {
    let entries = table
        .iter()
        .map(|(key, value)| (key.get_ref().to_string(), node_of(value, key.span().start, origin)));
    Value::Table(entries.collect())
}

fn node_of(value: &Spanned<DeValue<'_>>, at: usize, origin: &dyn Fn(usize) -> Origin) -> Node {
    let value = match value.get_ref() {
        DeValue::String(text) => Value::Word(text.to_string()),
        DeValue::Integer(whole) => Value::Word(
            i128::from_str_radix(whole.as_str(), whole.radix())
                .map_or_else(|_| whole.to_string(), |whole| whole.to_string()),
        ),
        // A float is parsed and printed again, so that `1e3` and `144.0` serve as counts.
        DeValue::Float(number) => Value::Word(
            number.as_str().parse().map_or_else(|_| number.to_string(), |n: f64| n.to_string()),
        ),
        DeValue::Boolean(switch) => Value::Word(switch.to_string()),
        DeValue::Datetime(moment) => Value::Word(moment.to_string()),
        DeValue::Array(list) => {
            Value::List(list.iter().map(|item| node_of(item, item.span().start, origin)).collect())
        }
        DeValue::Table(table) => table_of(table, origin),
    };
    Node { value, origin: origin(at) }
}
