//! Numbers, text, bytes and times.

use alife_runtime::Span;
use alife_runtime::world::Part;
use serde_json::{Value, json};

use super::{Read, Reader};
use crate::description::Type;

/// A double holds every whole number up to this.
const EXACT: f64 = (1u64 << 53) as f64;

impl Reader<'_> {
    /// What some text says, where numbers and switches come as text.
    fn parsed<T: std::str::FromStr>(&self, given: &Value) -> Option<T> {
        given.as_str().filter(|_| self.is_all_text)?.trim().parse().ok()
    }

    pub(super) fn switch(&self, given: &Value) -> Read<bool> {
        let switch = given.as_bool().or_else(|| self.parsed(given));
        switch.ok_or_else(|| self.wrong("true or false", given))
    }

    pub(super) fn as_number(&self, given: &Value) -> Option<f64> {
        given.as_f64().or_else(|| self.parsed(given)).filter(|number| number.is_finite())
    }

    pub(super) fn number(&self, given: &Value) -> Read<f64> {
        self.as_number(given).ok_or_else(|| self.wrong("a finite number", given))
    }

    /// Lua and JavaScript have only doubles, so 5.0 is as whole as 5.
    pub(super) fn as_integer(&self, given: &Value) -> Option<i128> {
        let exact = given.as_number().and_then(|it| it.as_i128()).or_else(|| self.parsed(given));
        let double = || self.as_number(given).filter(|it| it.fract() == 0.0 && it.abs() <= EXACT);
        exact.or_else(|| double().map(|whole| whole as i128))
    }

    pub(super) fn integer(&self, given: &Value, least: i64, greatest: u64) -> Read {
        let range = i128::from(least)..=i128::from(greatest);
        match self.as_integer(given).filter(|whole| range.contains(whole)) {
            Some(whole) if whole < 0 => Ok(json!(whole as i64)),
            Some(whole) => Ok(json!(whole as u64)),
            None if greatest < i64::MAX as u64 => {
                Err(self.wrong(format!("a whole number from {least} to {greatest}"), given))
            }
            None if least < 0 => Err(self.wrong("a whole number", given)),
            None => Err(self.wrong(format!("a whole number of {least} or more"), given)),
        }
    }

    /// A setting's value is text, so a number or a switch is taken as the text that it is written in.
    pub(super) fn text(&self, given: &Value) -> Read<String> {
        match given {
            Value::String(text) => Ok(text.clone()),
            Value::Bool(_) | Value::Number(_) => Ok(given.to_string()),
            Value::Null | Value::Array(_) | Value::Object(_) => Err(self.wrong("text", given)),
        }
    }

    pub(super) fn bytes(&mut self, given: &Value) -> Read {
        match given {
            Value::String(text) => Ok(json!(text.as_bytes())),
            Value::Array(_) => self.list(&Type::Integer { least: 0, greatest: 255 }, None, given),
            Value::Object(table) if table.is_empty() => Ok(json!([])),
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::Object(_) => {
                Err(self.wrong("text or a list of bytes", given))
            }
        }
    }

    pub(super) fn span(&self, given: &Value) -> Read<Span> {
        if let Some(text) = given.as_str() {
            return text.parse().map_err(|cause| self.cause(cause));
        }
        let seconds = given.as_f64().filter(|seconds| *seconds >= 0.0);
        let wrong = || self.wrong("seconds from 0 up, or a time such as `15m`", given);
        seconds.map(Span::from_secs_f64).ok_or_else(wrong)
    }

    /// Numbers by the names of a vehicle's parts, as a list in the order of the parts.
    pub(super) fn by_part(&mut self, given: &Value) -> Read {
        let mut numbers = vec![Value::Null; Part::ALL.len()];
        for (name, number) in self.pairs(&Type::Number, given)? {
            let names = Part::ALL.iter().map(|part| part.name());
            let part = Part::from_name(&name).ok_or_else(|| self.unknown("part", &name, names))?;
            numbers[part as usize] = number;
        }
        Ok(numbers.into())
    }

    /// A value of no known type. Where all is text, whatever reads as a number or a switch is one.
    pub(super) fn any(&self, given: &Value) -> Value {
        match given {
            Value::String(_) => {
                let plain =
                    self.parsed::<Value>(given).filter(|it| it.is_number() || it.is_boolean());
                plain.unwrap_or_else(|| given.clone())
            }
            Value::Array(items) => items.iter().map(|item| self.any(item)).collect(),
            Value::Object(table) => {
                table.iter().map(|(key, value)| (key.clone(), self.any(value))).collect()
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => given.clone(),
        }
    }
}
