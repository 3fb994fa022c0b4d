//! Every other command and input, as JSON.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::fmt::Display;

use alife_runtime::{Command, Controller, Input, Reply, world};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, IgnoredAny};

use crate::guard::call;
use crate::orders::controller_named;
use crate::status::{Failure, Result};
use crate::{Alife, AlifeEntity, AlifeStatus, memory};

/// The inputs whose only form in C is a function of their own.
const NOT_IN_JSON: [&str; 6] = ["ticks", "command", "poll_request", "observe", "answer", "report"];

/// The error of a serde enum that was given only a name. It keeps just whether the name was unknown.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a name alone is not a whole command")]
struct NameError {
    is_unknown: bool,
}

impl de::Error for NameError {
    fn custom<T: Display>(_: T) -> Self {
        Self { is_unknown: false }
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Self { is_unknown: true }
    }
}

fn has_variant<T: DeserializeOwned>(name: &str) -> bool {
    T::deserialize(StrDeserializer::new(name)).err() != Some(NameError { is_unknown: true })
}

/// Reads the variant called `name`. A misspelt key is refused, not passed over.
fn read_variant<T: DeserializeOwned>(json: &str, name: &str) -> Result<T> {
    let (mut reader, mut stray) = (serde_json::Deserializer::from_str(json), None);
    let value = serde_ignored::deserialize(&mut reader, |path| stray = Some(path.to_string()));
    if let Some(key) = stray {
        return Err(Failure::invalid(format!("`{name}` has no key `{key}`")));
    }
    value.map_err(|cause| Failure::invalid(format!("`{name}`: {cause}")))
}

fn parse(json: &str, by: Controller) -> Result<Input> {
    const SHAPE: &str = r#"a command is written {"name": {arguments}}"#;
    let json = json.trim_start_matches('\u{feff}');
    let names: BTreeMap<String, IgnoredAny> = serde_json::from_str(json)
        .map_err(|cause| Failure::invalid(format!("{SHAPE}: {cause}")))?;
    let name = names.keys().next().filter(|_| names.len() == 1);
    let name = name.ok_or_else(|| Failure::invalid(SHAPE))?;
    if NOT_IN_JSON.contains(&name.as_str()) {
        return Err(Failure::invalid(format!("`{name}` has a function of its own, and no JSON")));
    }
    if has_variant::<Command>(name) {
        Ok(Input::command(by, read_variant(json, name)?))
    } else if has_variant::<Input>(name) {
        read_variant(json, name)
    } else {
        Err(Failure::invalid(format!("there is no command `{name}`")))
    }
}

/// Carries out any of the Rust `Command`s or `Input`s, written as JSON under its method's name:
/// `{"join_player": {"name": "Ann"}}`. Its places and lengths are the map's, in metres, and NOT the
/// host's: see `alife_to_map`. `ticks`, `poll_request`, `observe`, `answer` and `report` are
/// refused. A null `controller` is the host. `id` is null, or takes the id of what was made, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_command(
    alife: *mut Alife,
    controller: *const c_char,
    json: *const c_char,
    id: *mut u64,
) -> AlifeStatus {
    call(alife, |game| {
        memory::offer(id, 0);
        let input = parse(memory::text(json, "json")?, controller_named(controller)?)?;
        let made = match game.runtime.apply(input)? {
            Reply::Command(world::Reply::Entity(entity)) => AlifeEntity::of(entity).id,
            Reply::Command(world::Reply::Order(order)) => order.get(),
            Reply::Command(_) | Reply::Done | Reply::Bodies(_) | Reply::Request(_) => 0,
            _ => 0,
        };
        memory::offer(id, made);
        Ok(())
    })
}
