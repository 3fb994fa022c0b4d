//! The values that a setting can hold, to and from text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::{Span, SpanError};

/// What sort of value a setting takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`.
    Switch,
    /// A whole number, 0 or more.
    Count,
    /// Any finite number.
    Number,
    /// A [`Span`].
    Duration,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Any text.
    #[default]
    Text,
    /// Names, separated by commas.
    List,
}

/// The type of a setting's field. It is implemented for `bool`, `u32`, `u64`, `f64`, [`Span`], `String`,
/// `Vec<String>`, an `Option` of any of those, and each enum that [`choice!`](crate::choice) declares.
pub trait Value {
    /// What sort of value it is.
    fn kind(&self) -> Kind;
    /// The text that `read` turns back into this value.
    fn text(&self) -> String;
    /// Takes its value from text, or says what is wrong with the text.
    fn read(&mut self, text: &str) -> Result<(), String>;
    /// The number that is checked against the setting's range, if it has one.
    fn magnitude(&self) -> Option<f64> {
        None
    }
    /// Whether it also takes `none`.
    fn is_optional(&self) -> bool {
        false
    }
}

fn not_a_number(text: &str, wanted: &str) -> String {
    let with_point = text.replace(',', ".");
    if with_point != text && with_point.parse::<f64>().is_ok() {
        format!("`{text}` has a comma in it; write decimals as `{with_point}`")
    } else {
        format!("`{text}` is not {wanted}")
    }
}

impl Value for bool {
    fn kind(&self) -> Kind {
        Kind::Switch
    }
    fn text(&self) -> String {
        self.to_string()
    }
    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = text.parse().map_err(|_| format!("`{text}` is neither true nor false"))?;
        Ok(())
    }
}

macro_rules! numeric {
    ($($number:ty: $kind:ident, $wanted:literal;)*) => {$(
        impl Value for $number {
            fn kind(&self) -> Kind {
                Kind::$kind
            }
            fn text(&self) -> String {
                self.to_string()
            }
            fn read(&mut self, text: &str) -> Result<(), String> {
                let number = text.parse::<Self>().ok().filter(|n| (*n as f64).is_finite());
                *self = number.ok_or_else(|| not_a_number(text, $wanted))?;
                Ok(())
            }
            fn magnitude(&self) -> Option<f64> {
                Some(*self as f64)
            }
        }
    )*};
}

numeric! {
    u32: Count, "a whole number from 0 to 4294967295";
    u64: Count, "a whole number, 0 or more";
    f64: Number, "a number";
}

impl Value for Span {
    fn kind(&self) -> Kind {
        Kind::Duration
    }
    fn text(&self) -> String {
        self.to_string()
    }
    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = text.parse().map_err(|error: SpanError| error.to_string())?;
        Ok(())
    }
    fn magnitude(&self) -> Option<f64> {
        Some(self.as_secs_f64())
    }
}

impl Value for String {
    fn kind(&self) -> Kind {
        Kind::Text
    }
    fn text(&self) -> String {
        self.clone()
    }
    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = text.into();
        Ok(())
    }
}

impl Value for Vec<String> {
    fn kind(&self) -> Kind {
        Kind::List
    }
    fn text(&self) -> String {
        self.join(", ")
    }
    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = text.split(',').map(str::trim).filter(|n| !n.is_empty()).map(Into::into).collect();
        Ok(())
    }
}

impl<T: Value + Default> Value for Option<T> {
    fn kind(&self) -> Kind {
        T::default().kind()
    }
    fn text(&self) -> String {
        self.as_ref().map_or_else(|| "none".into(), T::text)
    }
    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = None;
        if text == "none" { Ok(()) } else { self.insert(T::default()).read(text) }
    }
    fn magnitude(&self) -> Option<f64> {
        self.as_ref()?.magnitude()
    }
    fn is_optional(&self) -> bool {
        true
    }
}
