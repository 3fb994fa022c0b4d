//! A scenario as written: values that remember their lines, before they mean anything.

mod decode;
mod layer;
mod node;
mod parse;
mod sections;

pub(crate) use decode::{Entry, decode};
pub(crate) use node::{Node, Value};
pub(crate) use parse::{parse, parse_value, text_of};
pub use sections::set_setting;
pub(crate) use sections::{Section, read_settings};
