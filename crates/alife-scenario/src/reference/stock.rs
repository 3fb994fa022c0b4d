//! The stock templates, classes, vehicles, units and weapons, as a page.

use alife_combat::Catalogue;
use alife_world::Definition;
use serde::Serialize;
use serde_json::Value;

use super::markdown::UPDATE;

fn cell(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        // Figures are kept in fixed point, so more digits would only show its rounding.
        Value::Number(number) => ((number.as_f64().unwrap() * 1000.0).round() / 1000.0).to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(", "),
        Value::Object(table) => {
            let used = table.iter().filter(|(_, value)| !["", "0"].contains(&&*cell(value)));
            used.map(|(name, value)| format!("{name} {}", cell(value)))
                .collect::<Vec<_>>()
                .join(", ")
        }
    }
}

/// One row for each definition, and one column for each key that any of them uses.
fn table<T: Serialize + schemars::JsonSchema>(
    heading: &str,
    list: &str,
    definitions: &[T],
) -> String {
    let rows: Vec<Value> = definitions.iter().map(|it| serde_json::to_value(it).unwrap()).collect();
    let mut keys: Vec<String> =
        super::fields::<T>().iter().map(|key| key.path.split('.').next().unwrap().into()).collect();
    keys.dedup();
    keys.retain(|key| rows.iter().any(|row| !cell(&row[key]).is_empty()));
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut text = format!(
        "\n## {heading}\n\nThe columns are the keys of [`[[{list}]]`](settings.md#{list}).\n\n"
    );
    text += &line(keys.iter().map(|key| format!("`{key}`")).collect());
    text += &format!("|{}\n", "---|".repeat(keys.len()));
    text.extend(rows.iter().map(|row| line(keys.iter().map(|key| cell(&row[key])).collect())));
    text
}

pub(super) fn page() -> String {
    let (content, combat) = (Definition::default(), Catalogue::default().definition());
    let introduction = format!(
        "# Stock content\n\n\
         Every world has these, and a [scenario](scenarios.md) can change them or add its own. A class or a\n\
         vehicle fights as the unit of its own name, unless it names another.\n\n\
         This page is generated from the code by `{UPDATE}`.\n"
    );
    introduction
        + &table("Templates", "template", &content.templates)
        + &table("Classes", "class", &content.classes)
        + &table("Vehicles", "vehicle", &content.vehicles)
        + &table("Units", "unit", &combat.units)
        + &table("Weapons", "weapon", &combat.weapons)
}
