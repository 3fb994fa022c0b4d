//! The steps of the script, and how each language is given them.

use alife_protocol::{Value, json};

/// One call on the library.
pub(crate) struct Step {
    /// `create`, `command`, `ask`, `requests`, `events`, `save` or `load`.
    pub(crate) action: &'static str,
    /// The text of a scenario, a command or a question.
    pub(crate) input: Value,
    /// What came of it in Rust.
    pub(crate) result: Value,
}

/// Each step is its action, the length of its input, and on the next line that input.
pub(crate) fn for_c(steps: &[Step]) -> String {
    let step = |Step { action, input, .. }: &Step| {
        let is_scenario = *action == "create";
        let input = input.as_str().filter(|_| is_scenario).map_or(input.to_string(), String::from);
        format!("{action} {}\n{input}\n", input.len())
    };
    steps.iter().map(step).collect()
}

fn lua_literal(value: &Value) -> String {
    match value {
        Value::Null => "nil".into(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::String(text) if text == "forever" => "math.huge".into(),
        Value::String(text) => {
            let byte = |byte: u8| match byte.is_ascii_alphanumeric() || b" _-.".contains(&byte) {
                true => char::from(byte).to_string(),
                false => format!("\\{byte:03}"),
            };
            format!("\"{}\"", text.bytes().map(byte).collect::<String>())
        }
        Value::Array(items) => {
            format!("{{{}}}", items.iter().map(lua_literal).collect::<Vec<_>>().join(", "))
        }
        Value::Object(table) => {
            let entry = |(key, value)| format!("[\"{key}\"] = {}", lua_literal(value));
            format!("{{{}}}", table.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    }
}

/// Each step is a line, which is a Lua table of its action and its input.
pub(crate) fn for_lua(steps: &[Step]) -> String {
    steps
        .iter()
        .map(|step| format!("{{\"{}\", {}}}\n", step.action, lua_literal(&step.input)))
        .collect()
}

/// Godot reads a decimal to within a bit or two, and its strings cannot hold a zero, so both are given
/// by their bytes.
fn exact_in_godot(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            json!({ "$double": number.as_f64().map(f64::to_le_bytes) })
        }
        Value::String(text) if text.contains('\0') => json!(text.as_bytes()),
        Value::Array(items) => items.iter().map(exact_in_godot).collect(),
        Value::Object(table) => {
            table.iter().map(|(key, item)| (key.clone(), exact_in_godot(item))).collect()
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => value.clone(),
    }
}

/// Each step is a line, which is a list of its action and its input, for `str_to_var`.
pub(crate) fn for_gdscript(steps: &[Step]) -> String {
    let line = |step: &Step| format!("{}\n", json!([step.action, exact_in_godot(&step.input)]));
    steps.iter().map(line).collect()
}
