//! A world's handle: making it, letting time pass, and ending it.

use std::cell::RefCell;
use std::ffi::c_char;

use alife_protocol::Protocol;
use alife_runtime::world::SideId;
use alife_runtime::{Event, Loaded, Request, Runtime};
use alife_scenario::Source;

use crate::coordinates::Coordinates;
use crate::data::Data;
use crate::guard::{self, Guard, Handle, call};
use crate::maps::read_maps;
use crate::protocol::Polled;
use crate::settings::read_pairs;
use crate::status::{Failure, Result, span};
use crate::words::Words;
use crate::{AlifeAxes, AlifeMap, AlifePair, AlifeStatus, memory};

/// A living world. One thread at a time may use it, and worlds share nothing.
#[derive(Debug)]
pub struct Alife(Guard<Game>);

#[derive(Debug)]
pub(crate) struct Game {
    pub(crate) runtime: Runtime,
    pub(crate) coordinates: Coordinates,
    pub(crate) words: Words,
    /// How the last load went.
    pub(crate) loaded: Option<Loaded>,
    /// The keys and data that the last poll of events points to.
    pub(crate) lent: RefCell<Vec<Vec<u8>>>,
    pub(crate) events: Polled<Event>,
    pub(crate) requests: Polled<Request>,
    /// The last reply and the last answer that were given out.
    pub(crate) reply: Option<Data>,
    pub(crate) answer: Option<Data>,
}

impl Handle for Alife {
    type State = Game;
    fn new(guard: Guard<Game>) -> Self {
        Self(guard)
    }
    fn guard(&mut self) -> &mut Guard<Game> {
        &mut self.0
    }
}

impl Game {
    pub(crate) fn side_name(&self, side: impl Into<Option<SideId>>) -> *const c_char {
        self.words.get(side.into().map_or("", |side| self.runtime.world().side_name(side)))
    }
}

/// What a world is made from: scenario text, arrays, or both.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeDefinition {
    /// The struct's size.
    pub size: u32,
    /// The text of a scenario, or null.
    pub scenario: *const c_char,
    /// The folder that the scenario's paths start from. Null is the working one.
    pub folder: *const c_char,
    /// The host's own maps.
    pub maps: *const AlifeMap,
    /// How many there are.
    pub map_count: u32,
    /// The names of more sides, which are at peace until a `set_relation` command.
    pub sides: *const *const c_char,
    /// How many there are.
    pub side_count: u32,
    /// Changes to any of the scenario's keys, such as `seed` or `spawn.radius`.
    pub settings: *const AlifePair,
    /// How many there are.
    pub setting_count: u32,
    /// The host's coordinates.
    pub axes: AlifeAxes,
}

impl AlifeDefinition {
    unsafe fn source(&self) -> Result<Source> {
        let mut text = memory::optional_text(self.scenario, "scenario")?.unwrap_or("").to_owned();
        for &side in memory::array(self.sides, self.side_count as usize, "sides")? {
            // A JSON string is a TOML string too.
            let name = serde_json::Value::from(memory::text(side, "sides")?);
            text += &format!("\n[[side]]\nname = {name}");
        }
        let folder = memory::optional_text(self.folder, "folder")?.unwrap_or("");
        let settings =
            read_pairs(self.settings, self.setting_count as usize, "settings")?.into_iter();
        let source = Source::text("scenario", text, folder);
        Ok(settings.fold(source, |source, (key, value)| source.set(key, value)))
    }

    unsafe fn build(&self) -> Result<Game> {
        self.axes.shifted([0.0; 3])?;
        let maps = read_maps(self.maps, self.map_count, &self.axes)?;
        let source =
            maps.iter().fold(self.source()?, |source, own| source.map(&own.name, own.map.clone()));
        let runtime = source.build().map_err(Failure::invalid)?.runtime;
        let mut coordinates = Coordinates::new(&self.axes, runtime.navigation())?;
        for own in maps {
            coordinates.set_origin(runtime.world().map_named(&own.name)?, own.origin)?;
        }
        Ok(Game {
            runtime,
            coordinates,
            words: Words::default(),
            loaded: None,
            lent: RefCell::default(),
            events: Polled::default(),
            requests: Polled::default(),
            reply: None,
            answer: None,
        })
    }
}

/// Makes a world, which can take seconds on a big map. On failure `*handle` is null, and `error`, if
/// not null, holds as much of the cause as fits: for a scenario, a line for each mistake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_create(
    definition: *const AlifeDefinition,
    handle: *mut *mut Alife,
    error: *mut c_char,
    error_capacity: usize,
) -> AlifeStatus {
    guard::create(handle, error, error_capacity, || memory::read(definition, "definition")?.build())
}

/// Frees a world and every string that it gave out. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_destroy(alife: *mut Alife) {
    guard::destroy(alife);
}

/// The cause of the last failure on this handle. The text lasts until the next failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_error(alife: *mut Alife) -> *const c_char {
    guard::error(alife)
}

/// Lets a frame of host time pass, of up to an hour. It stops early when a script has its turn: see
/// `alife_script_due`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_advance(alife: *mut Alife, seconds: f64) -> AlifeStatus {
    call(alife, |game| Ok(Protocol::advance(&mut game.runtime, span(seconds)?)?))
}

/// Skips so much world time, in place of any still owed; 0 ends a skip. Keep advancing and answering
/// until `ALIFE_EVENT_SKIP_ENDED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_skip(alife: *mut Alife, seconds: f64) -> AlifeStatus {
    call(alife, |game| Ok(game.runtime.skip(span(seconds)?)?))
}

/// Gives the host's frames a second, so that spawning pauses when it struggles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_set_frame_rate(alife: *mut Alife, rate: f64) -> AlifeStatus {
    call(alife, |game| Ok(game.runtime.set_frame_rate(rate)?))
}
