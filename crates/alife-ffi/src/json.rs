//! Every other command and input, as JSON.

use std::collections::BTreeMap;
use std::ffi::c_char;

use alife_runtime::{Command, Controller, Input, Reply, world};
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::guard::call;
use crate::orders::controller_named;
use crate::status::{Failure, Result};
use crate::{Alife, AlifeEntity, AlifeStatus, memory};

/// The inputs whose only form in C is a function of their own.
const NOT_IN_JSON: [&str; 6] = ["ticks", "command", "poll_request", "observe", "answer", "report"];

/// Reads the variant called `name`, if `T` has one. A misspelt key is refused, not passed over.
fn variant<T: DeserializeOwned>(json: &str, name: &str) -> Result<Option<T>> {
    let (mut reader, mut stray) = (serde_json::Deserializer::from_str(json), None);
    let value = serde_ignored::deserialize(&mut reader, |path| stray = Some(path.to_string()));
    match (value.map_err(|cause| cause.to_string()), stray) {
        (Err(cause), _) if cause.starts_with(&format!("unknown variant `{name}`")) => Ok(None),
        (_, Some(key)) => Err(Failure::invalid(format!("`{name}` has no key `{key}`"))),
        (Err(cause), None) => Err(Failure::invalid(format!("`{name}`: {cause}"))),
        (Ok(value), None) => Ok(Some(value)),
    }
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
    if let Some(command) = variant::<Command>(json, name)? {
        return Ok(Input::command(by, command));
    }
    variant(json, name)?.ok_or_else(|| Failure::invalid(format!("there is no command `{name}`")))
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
            _ => 0,
        };
        memory::offer(id, made);
        Ok(())
    })
}
