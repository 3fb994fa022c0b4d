//! Whether another language printed what Rust did.

use alife_protocol::{Value, json};

use crate::steps::Step;

/// A value without the differences that other languages cannot keep: those between null and nothing,
/// between no yaw and one of 0, between an empty list and an empty table, and between 1 and 1.0.
fn plain(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(table) => {
            let is_none =
                |key: &str, value: &Value| value.is_null() || (key == "yaw" && *value == 0.0);
            let held = table.iter().filter(|(key, value)| !is_none(key, value));
            let table: Value = held.map(|(key, value)| (key.clone(), plain(value))).collect();
            if table == json!({}) { json!([]) } else { table }
        }
        // Godot's strings cannot hold a zero, so it gives those bytes as numbers.
        Value::String(text) if text.contains('\0') => plain(&json!(text.as_bytes())),
        Value::Null | Value::Bool(_) | Value::String(_) => value.clone(),
    }
}

/// Lua has an event's name from its typed kind, and those of hordes have had other names since the first
/// release. It also gives an event with no fields an empty table of them.
fn plain_events(events: &Value) -> Value {
    let event = |event: &Value| {
        let named = event.as_object().and_then(|table| table.iter().next());
        let (name, fields) = match named {
            Some((name, fields)) => (name.as_str(), fields.clone()),
            None => (event.as_str().unwrap_or_default(), json!([])),
        };
        let is_of_hordes = name.starts_with("horde_") || name == "other";
        json!({ if is_of_hordes { "horde" } else { name }: plain(&fields) })
    };
    events.as_array().into_iter().flatten().map(event).collect()
}

/// `printed` has a line of JSON for each step.
pub(crate) fn all(steps: &[Step], printed: &str) -> Result<(), String> {
    let lines: Vec<&str> = printed.lines().collect();
    for (number, (step, line)) in (1..).zip(steps.iter().zip(&lines)) {
        let found: Value =
            serde_json::from_str(line).map_err(|cause| format!("line {number}: {cause}"))?;
        let simplify = if step.action == "events" { plain_events } else { plain };
        if simplify(&found) != simplify(&step.result) {
            let Step { action, input, result } = step;
            return Err(format!("step {number}, {action} {input}, gave {found} and not {result}"));
        }
    }
    match lines.len() == steps.len() {
        true => Ok(()),
        false => Err(format!("there are {} lines for {} steps", lines.len(), steps.len())),
    }
}
