//! The reference as a page.

use alife_core::Span;

use super::{Key, Shape, list, settings};
use crate::scenario;

pub(super) const UPDATE: &str = "UPDATE_DOCS=1 cargo test -p alife-scenario --lib";

pub(super) fn page() -> String {
    let mut page = format!(
        "# Settings\n\n\
         Every key of a [scenario](scenarios.md). A *live* one can also be changed on a running world, by\n\
         its dotted path. A duration is written `\"300ms\"`, `\"90s\"`, `\"15m\"`, `\"2h\"` or `\"7d\"`, and its unit\n\
         names its clock. `\"none\"` unsets a key that may be left unset.\n\n\
         This page and [scenario.schema.json](scenario.schema.json) are generated from the code by\n`{UPDATE}`.\n"
    );
    let settings = settings();
    let section =
        |key: &Key| key.path.rsplit_once('.').map_or("", |(section, _)| section).to_owned();
    let mut sections: Vec<String> = Vec::new();
    for name in settings.iter().map(section) {
        if !sections.contains(&name) {
            sections.push(name);
        }
    }
    for name in sections {
        let keys = settings.iter().filter(|key| section(key) == name);
        let rows = keys.map(|key| row(key.path.rsplit('.').next().unwrap(), key));
        let heading =
            if name.is_empty() { "At the top of the file".into() } else { format!("`[{name}]`") };
        page += &table(&heading, rows);
        page.extend(settings.iter().filter(|key| section(key) == name).map(inner_lists));
    }
    for name in scenario::lists() {
        page += &match name {
            "map" => {
                "\n## `[[map]]`\n\nThe same keys as `[terrain]`, of which `name` is required.\n"
                    .into()
            }
            _ => inner_lists(&Key::new(name, Shape::tables(list(name)), "")),
        };
    }
    page
}

fn inner_lists(list: &Key) -> String {
    let Shape::List(item) = &list.shape else { return String::new() };
    let Shape::Table(keys) = &**item else { return String::new() };
    let own = table(&format!("`[[{}]]`", list.path), keys.iter().map(|key| row(&key.path, key)));
    keys.iter().fold(own, |text, key| text + &inner_lists(&key.clone().under(&list.path)))
}

fn table(heading: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.collect();
    format!(
        "\n## {heading}\n\n| Key | Takes | Default | Live | Meaning |\n|---|---|---|---|---|\n{rows}"
    )
}

fn row(name: &str, key: &Key) -> String {
    let is_duration = matches!(key.shape, Shape::Duration);
    let limit = |limit: f64| {
        if is_duration { Span::from_secs_f64(limit).to_string() } else { limit.to_string() }
    };
    let range =
        key.range.map(|(least, greatest)| format!("{} to {}", limit(least), limit(greatest)));
    let unit = key.unit.map(|unit| format!(" ({unit})")).unwrap_or_default();
    let takes = range.unwrap_or_else(|| in_words(&key.shape)) + &unit;
    let default = key.default.as_ref().map(|value| format!("`{value}`")).unwrap_or_default();
    // Links to Rust items lead nowhere from here.
    let meaning = key.description.replace("[`", "`").replace("`]", "`");
    let cells: [&str; 5] =
        [&format!("`{name}`"), &takes, &default, if key.live { "live" } else { "" }, &meaning];
    format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

fn in_words(shape: &Shape) -> String {
    match shape {
        Shape::Switch => "true or false".into(),
        Shape::Count => "whole number".into(),
        Shape::Number => "number".into(),
        Shape::Duration => "duration".into(),
        Shape::Text => "text".into(),
        Shape::Choice(words) => format!("`{}`", words.join("`, `")),
        Shape::Point => "`[x, y]`".into(),
        Shape::Position => "position".into(),
        Shape::OfProtocol => "see [the protocol](protocol.md)".into(),
        Shape::Table(_) => "table".into(),
        Shape::List(item) if matches!(**item, Shape::Table(_)) => "list of tables".into(),
        Shape::List(item) => format!("list: {}", in_words(item)),
        Shape::ByName(value) => format!("table: {} by name", in_words(value)),
    }
}
