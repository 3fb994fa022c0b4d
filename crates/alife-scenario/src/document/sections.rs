//! From tables to settings structs, by dotted key.

use alife_core::settings::{Kind, Setting, SettingError, Settings};

use super::{Node, Value, parse_value};
use crate::problem::{Origin, Problems};
use crate::suggest;

/// Any settings struct, so that one table can fill several.
pub(crate) trait Section {
    fn settings(&self) -> Vec<Setting>;
    fn assign(&mut self, key: &str, text: &str) -> Result<(), SettingError>;
    fn contradictions(&self) -> Vec<SettingError>;
}

impl<T: Settings> Section for T {
    fn settings(&self) -> Vec<Setting> {
        self.describe()
    }

    fn assign(&mut self, key: &str, text: &str) -> Result<(), SettingError> {
        self.set(key, text)
    }

    fn contradictions(&self) -> Vec<SettingError> {
        self.problems()
    }
}

/// Fills the sections from a table whose own keys, `others`, have been taken out. Messages put
/// `prefix` before each key.
pub(crate) fn read_settings(
    table: &Node,
    prefix: &str,
    sections: &mut [&mut dyn Section],
    others: &[&str],
    problems: &mut Problems,
) {
    let mut reader = Reader::new(prefix, sections, others);
    reader.walk("", table, problems);
    for contradiction in reader.sections.iter().flat_map(|section| section.contradictions()) {
        problems.add(table.at(contradiction.key()), reader.worded(contradiction));
    }
}

/// Changes one value of any settings struct, with the messages that a scenario's `--set` gets.
/// `key` is its dotted path within `section`, which is only used in those messages.
pub fn set_setting(
    settings: &mut impl Settings,
    section: &str,
    key: &str,
    value: &str,
) -> Result<(), Problems> {
    let (prefix, mut problems) = (format!("{section}."), Problems::default());
    let value = parse_value(value, &Origin::whole(format!("--set {prefix}{key}")));
    Reader::new(&prefix, &mut [settings], &[]).walk(key, &value, &mut problems);
    problems.or(Some(()))
}

struct Reader<'a, 'b> {
    prefix: &'a str,
    sections: &'a mut [&'b mut dyn Section],
    /// Each setting, and which section has it.
    known: Vec<(Setting, usize)>,
    others: &'a [&'a str],
}

impl<'a, 'b> Reader<'a, 'b> {
    fn new(
        prefix: &'a str,
        sections: &'a mut [&'b mut dyn Section],
        others: &'a [&'a str],
    ) -> Self {
        let of_section = |(index, section): (usize, &&mut dyn Section)| {
            section.settings().into_iter().map(move |setting| (setting, index))
        };
        let known = sections.iter().enumerate().flat_map(of_section).collect();
        Self { prefix, sections, known, others }
    }

    fn walk(&mut self, key: &str, node: &Node, problems: &mut Problems) {
        if problems.is_full() {
            return;
        }
        let inside = if key.is_empty() { String::new() } else { format!("{key}.") };
        let full = format!("{}{key}", self.prefix);
        if let Some((setting, section)) = self.known.iter().find(|(known, _)| known.key == key) {
            let outcome = text_for(setting, node).map_err(|cause| format!("`{full}`: {cause}"));
            let outcome = outcome.map(|text| self.sections[*section].assign(key, &text));
            problems.note(&node.origin, outcome.and_then(|set| set.map_err(|e| self.worded(e))));
        } else if !self.known.iter().any(|(known, _)| known.key.starts_with(&inside)) {
            let name = key.rsplit('.').next().filter(|_| node.origin.line.is_some());
            let misplaced = name.and_then(suggest::belongs_at_the_top);
            problems.add(&node.origin, misplaced.unwrap_or_else(|| self.unknown(key)));
        } else if let Value::Table(table) = &node.value {
            table
                .iter()
                .for_each(|(name, node)| self.walk(&format!("{inside}{name}"), node, problems));
        } else {
            let full = full.trim_end_matches('.');
            problems.add(&node.origin, format!("`{full}` is a section; start it with `[{full}]`"));
        }
    }

    fn worded(&self, error: SettingError) -> String {
        if let SettingError::Invalid { key, cause, .. } = error {
            format!("`{}{key}`: {cause}", self.prefix)
        } else {
            error.to_string()
        }
    }

    /// Looks for the key beside where it was written, and then in every other section.
    fn unknown(&self, key: &str) -> String {
        let (inside, name) = key.split_at(key.rfind('.').map_or(0, |dot| dot + 1));
        let keys =
            || self.known.iter().map(|(s, _)| s.key.as_str()).chain(self.others.iter().copied());
        let beside = keys().filter_map(|known| known.strip_prefix(inside)?.split('.').next());
        let elsewhere = || keys().find(|known| known.rsplit('.').next() == Some(name));
        let meant = suggest::nearest(name, beside).map(|name| format!("{inside}{name}"));
        let meant = meant.or_else(|| elsewhere().map(String::from));
        let prefix = self.prefix;
        let hint = meant.map(|meant| format!("; did you mean `{prefix}{meant}`?"));
        format!("there is no key `{prefix}{key}`{}", hint.unwrap_or_default())
    }
}

fn text_for(setting: &Setting, node: &Node) -> Result<String, String> {
    let is_numeric = matches!(setting.kind, Kind::Count | Kind::Number);
    match &node.value {
        Value::Word(word) if is_numeric => {
            suggest::without_comma(word).map_or(Ok(word.clone()), Err)
        }
        Value::Word(word) => Ok(word.clone()),
        Value::List(list) if setting.kind == Kind::List => {
            let words: Option<Vec<&str>> = list.iter().map(Node::as_word).collect();
            words.map(|words| words.join(", ")).ok_or_else(|| "it takes a list of names".into())
        }
        Value::List(list) if setting.several => {
            let words: Option<Vec<&str>> = list.iter().map(Node::as_word).collect();
            words.map(|words| words.join("\n")).ok_or_else(|| "it takes a list of paths".into())
        }
        Value::List(_) | Value::Table(_) => {
            Err("it takes a single value, not a list or a table".into())
        }
    }
}
