//! The protocol: any command or question as JSON, and every answer, event and request whole.

use std::ffi::{c_char, c_void};
use std::ptr;

use alife_protocol::description::{ANSWER, EVENT, REPLY, REQUEST};
use alife_protocol::{Description, Protocol, Value};

use crate::data::Data;
use crate::guard::call;
use crate::status::{Failure, Result};
use crate::world::Game;
use crate::{Alife, AlifeBool, AlifeStatus, memory};

/// What a command gave back. `alife_data.h` has its fields.
#[derive(Debug)]
pub struct AlifeDataReply(());
/// The answer to a question. `alife_data.h` has its fields.
#[derive(Debug)]
pub struct AlifeDataAnswer(());
/// An event, whole. `alife_data.h` has its fields.
#[derive(Debug)]
pub struct AlifeDataEvent(());
/// A request, whole. `alife_data.h` has its fields.
#[derive(Debug)]
pub struct AlifeDataRequest(());

/// What a poll took, and the structs that have been asked for of that.
#[derive(Debug)]
pub(crate) struct Polled<T> {
    items: Vec<T>,
    given: Vec<Data>,
}

impl<T> Default for Polled<T> {
    fn default() -> Self {
        Self { items: Vec::new(), given: Vec::new() }
    }
}

impl<T> Polled<T> {
    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.given.clear();
    }

    pub(crate) fn push(&mut self, item: T) {
        self.items.push(item);
    }

    fn item(&self, index: u32) -> Result<&T> {
        let count = self.items.len();
        let beyond =
            || Failure::invalid(format!("the last poll gave {count}, so none is at {index}"));
        self.items.get(index as usize).ok_or_else(beyond)
    }

    fn keep<Root>(&mut self, data: Data) -> *const Root {
        let root = data.root();
        self.given.push(data);
        root
    }
}

unsafe fn parse(json: *const c_char) -> Result<Value> {
    let json = memory::text(json, "json")?.trim_start_matches('\u{feff}');
    serde_json::from_str(json)
        .map_err(|cause| Failure::invalid(format!("this is not JSON: {cause}")))
}

impl Game {
    pub(crate) fn protocol(&self) -> Protocol<'_> {
        self.coordinates.protocol()
    }

    unsafe fn command(&mut self, controller: *const c_char, json: *const c_char) -> Result<Value> {
        let controller = memory::optional_text(controller, "controller")?;
        Ok(self.coordinates.protocol().command(&mut self.runtime, controller, &parse(json)?)?)
    }
}

/// Whether this library has everything that an `alife_data.h` declares, laid out as that says. Pass
/// its `ALIFE_PROTOCOL_SIZE` and `ALIFE_PROTOCOL_FINGERPRINT`.
#[unsafe(no_mangle)]
pub extern "C" fn alife_fits_protocol(size: u32, fingerprint: u32) -> AlifeBool {
    let description = Description::get();
    (size <= description.size() && description.fingerprint(size) == fingerprint).into()
}

/// Carries out any command of the protocol, written as JSON: `{"join_player": {"name": "Ann"}}`. A
/// position such as `{"x": 1, "y": 2, "z": 3}` is in the host's axes, but `[east, north]` and every
/// length are in the map's metres. A null `controller` is the host, or in a script's turn the script.
/// `id` is null, or takes the id of what was made, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_command(
    alife: *mut Alife,
    controller: *const c_char,
    json: *const c_char,
    id: *mut u64,
) -> AlifeStatus {
    call(alife, |game| {
        memory::offer(id, 0);
        memory::offer(id, game.command(controller, json)?["id"].as_u64().unwrap_or(0));
        Ok(())
    })
}

/// As `alife_command`, with the whole reply, which lasts until the next call of this function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_apply(
    alife: *mut Alife,
    controller: *const c_char,
    json: *const c_char,
    reply: *mut *const AlifeDataReply,
) -> AlifeStatus {
    call(alife, |game| {
        memory::give(reply, "reply", ptr::null())?;
        let data = Data::new(REPLY, game.command(controller, json)?);
        memory::give(reply, "reply", game.reply.insert(data).root())
    })
}

/// Asks any question of the protocol, written as JSON: `{"group": "convoy"}`. The answer is in the
/// field of the question's name, and lasts until the next call of this function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_ask(
    alife: *mut Alife,
    json: *const c_char,
    answer: *mut *const AlifeDataAnswer,
) -> AlifeStatus {
    call(alife, |game| {
        memory::give(answer, "answer", ptr::null())?;
        let data = Data::new(ANSWER, game.protocol().ask(&game.runtime, &parse(json)?)?);
        memory::give(answer, "answer", game.answer.insert(data).root())
    })
}

/// Gives every field of the event at an index of the last `alife_poll_events`. It lasts until the next
/// such poll, or a load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_event_data(
    alife: *mut Alife,
    index: u32,
    event: *mut *const AlifeDataEvent,
) -> AlifeStatus {
    call(alife, |game| {
        memory::give(event, "event", ptr::null())?;
        let value = game.protocol().event(&game.runtime, game.events.item(index)?)?;
        memory::give(event, "event", game.events.keep(Data::new(EVENT, value)))
    })
}

/// The same for a request of the last `alife_poll_requests`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_request_data(
    alife: *mut Alife,
    index: u32,
    request: *mut *const AlifeDataRequest,
) -> AlifeStatus {
    call(alife, |game| {
        memory::give(request, "request", ptr::null())?;
        let value = game.protocol().request(&game.runtime, game.requests.item(index)?)?;
        memory::give(request, "request", game.requests.keep(Data::new(REQUEST, value)))
    })
}

/// Gives a reply, an answer, an event or a request from the four functions above as JSON, which lasts
/// as long as that does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_json(
    alife: *mut Alife,
    data: *const c_void,
    json: *mut *const c_char,
) -> AlifeStatus {
    call(alife, |game| {
        memory::give(json, "json", c"".as_ptr())?;
        let polled = game.events.given.iter().rev().chain(game.requests.given.iter().rev());
        let found =
            game.answer.iter().chain(&game.reply).chain(polled).find(|it| it.root() == data);
        let found = found
            .ok_or_else(|| Failure::invalid("`data` is not from this world, or has been freed"))?;
        memory::give(json, "json", found.json())
    })
}

/// Says whether a script has a turn. While one has, the frame is unfinished: ask the question `turn`,
/// run the script, and give the command `end_turn`. `name` is null, or takes its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_script_due(
    alife: *mut Alife,
    is_due: *mut AlifeBool,
    name: *mut *const c_char,
) -> AlifeStatus {
    call(alife, |game| {
        let waiting = game.runtime.waiting_behaviour();
        memory::offer(name, game.words.get(waiting.unwrap_or("")));
        memory::give(is_due, "is_due", waiting.is_some().into())
    })
}
