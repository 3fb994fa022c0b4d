//! The class that the addon's scripts call.

use alife_protocol::description::{ANSWER, EVENT, REPLY, REQUEST};
use alife_protocol::{Protocol, Value};
use alife_runtime::{Layer, LoadOptions, Pose, Runtime, Span};
use godot::prelude::*;

use crate::definition::Definition;
use crate::space::{Space, host_pose};
use crate::variants::{self, case_name, dictionary, to_json};
use crate::{Result, bodies, overlay};

/// A world, for the addon's scripts. A call that fails gives null, and `get_error` then has the cause.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub(crate) struct AlifeNative {
    world: Option<(Runtime, Space)>,
    error: String,
    /// The last event that was polled, with its time.
    event: (f64, Value),
}

impl AlifeNative {
    fn attempt<T: ToGodot>(
        &mut self,
        call: impl FnOnce(&mut Runtime, &mut Space) -> Result<T>,
    ) -> Variant {
        self.error.clear();
        let outcome = match &mut self.world {
            Some((runtime, space)) => call(runtime, space),
            None => Err("the world has not started".into()),
        };
        outcome.map(|value| value.to_variant()).unwrap_or_else(|cause| {
            self.error = cause.to_string();
            Variant::nil()
        })
    }
}

#[godot_api]
impl AlifeNative {
    /// A scenario's bytes as text, or null if they are not Unicode.
    #[func]
    fn decode(bytes: PackedByteArray) -> Variant {
        let decoded = alife_core::text::decode(bytes.as_slice());
        let is_unicode = decoded.guess.is_none() && !decoded.is_damaged;
        if is_unicode { decoded.text.as_ref().to_variant() } else { Variant::nil() }
    }

    #[func]
    fn get_error(&self) -> String {
        self.error.clone()
    }

    #[func]
    fn create(&mut self, definition: VarDictionary) -> bool {
        let built = Definition(definition).build();
        self.error = built.as_ref().err().map(ToString::to_string).unwrap_or_default();
        self.world = built.ok();
        self.world.is_some()
    }

    #[func]
    fn command(&mut self, command: Variant, controller: String) -> Variant {
        self.attempt(|runtime, space| {
            let (command, controller) = (to_json(&command, Some(space))?, Some(&*controller));
            let controller = controller.filter(|name| !name.is_empty());
            let reply =
                Protocol::in_axes(&space.coordinates).command(runtime, controller, &command)?;
            Ok(variants::named(REPLY, &reply, space))
        })
    }

    /// The answer is in a dictionary, under the question's name.
    #[func]
    fn ask(&mut self, question: Variant) -> Variant {
        self.attempt(|runtime, space| {
            let question = to_json(&question, Some(space))?;
            Ok(variants::named(
                ANSWER,
                &Protocol::in_axes(&space.coordinates).ask(runtime, &question)?,
                space,
            ))
        })
    }

    #[func]
    fn advance(&mut self, seconds: f64) -> Variant {
        self.attempt(|runtime, _| {
            if seconds.is_nan() || seconds < 0.0 {
                return Err(format!("a frame cannot last {seconds} seconds").into());
            }
            Protocol::advance(runtime, Span::from_secs_f64(seconds))?;
            Ok(true)
        })
    }

    /// The name of the script whose turn it is, or no text.
    #[func]
    fn due_script(&self) -> GString {
        self.world
            .as_ref()
            .and_then(|(runtime, _)| runtime.waiting_behaviour())
            .unwrap_or_default()
            .into()
    }

    /// The next request as `{name: fields}`, or null.
    #[func]
    fn poll_request(&mut self) -> Variant {
        self.attempt(|runtime, space| {
            let Some(request) = runtime.poll_request() else { return Ok(Variant::nil()) };
            Ok(variants::named(
                REQUEST,
                &Protocol::in_axes(&space.coordinates).request(runtime, &request)?,
                space,
            ))
        })
    }

    /// The name of the next event, or no text. Only one that is listened to need be read.
    #[func]
    fn poll_event(&mut self) -> GString {
        let Some((runtime, space)) = &mut self.world else { return GString::new() };
        while let Some((time, event)) = runtime.poll_event() {
            match Protocol::in_axes(&space.coordinates).event(runtime, &event) {
                Ok(written) => {
                    self.event = (time.as_secs_f64(), written);
                    return case_name(&self.event.1).into();
                }
                Err(cause) => godot_error!("alife could not pass on an event: {cause}"),
            }
        }
        GString::new()
    }

    /// The last event that was polled, as the protocol writes it.
    #[func]
    fn get_event(&self) -> Variant {
        let read = |(_, space): &(Runtime, Space)| variants::named(EVENT, &self.event.1, space);
        self.world.as_ref().map_or(Variant::nil(), read)
    }

    #[func]
    fn get_event_time(&self) -> f64 {
        self.event.0
    }

    #[func]
    fn body_state(&mut self, key: i64) -> Variant {
        self.attempt(|runtime, space| Ok(bodies::state(runtime, space, key).unwrap_or_default()))
    }

    #[func]
    fn report_pose(&mut self, key: i64, incarnation: i64, pose: Variant) -> Variant {
        self.attempt(|runtime, space| {
            bodies::report_pose(runtime, space, key, incarnation, &pose).map(|()| true)
        })
    }

    #[func]
    fn steering(&self, group: i64) -> VarArray {
        self.world
            .as_ref()
            .and_then(|(runtime, space)| bodies::steering(runtime, space, group))
            .unwrap_or_default()
    }

    #[func]
    fn are_on_one_map(&self, first: Variant, second: Variant) -> bool {
        let map = |position| Some(self.world.as_ref()?.1.map_at(host_pose(position)?.0));
        map(&first) == map(&second)
    }

    /// `to`, as high above the ground as `from` is.
    #[func]
    fn follow_ground(&self, from: Variant, to: Variant) -> Variant {
        let moved = |(_, space): &(Runtime, Space)| {
            let height = space.pose(&from).ok()?.height;
            Some(space.vector_at(Pose { height, ..space.pose(&to).ok()? }))
        };
        self.world.as_ref().and_then(moved).unwrap_or(to)
    }

    /// Both ends of every line of some layers, and a colour for each end.
    #[func]
    fn overlay_lines(&mut self, layers: PackedStringArray, map: String) -> Variant {
        self.attempt(|runtime, space| {
            let layer = |name: &GString| serde_json::from_value::<Layer>(name.to_string().into());
            let layers =
                layers.as_slice().iter().map(layer).collect::<std::result::Result<Vec<_>, _>>()?;
            let (ends, colours) =
                overlay::lines(runtime, space, &layers, runtime.world().map_named(&map)?);
            Ok(dictionary([("ends", ends.to_variant()), ("colours", colours.to_variant())]))
        })
    }

    #[func]
    fn set_map_origin(&mut self, map: String, origin: Variant) -> Variant {
        self.attempt(|runtime, space| {
            let (origin, _) = host_pose(&origin).ok_or("an origin is a vector")?;
            space.coordinates.set_origin(runtime.world().map_named(&map)?, origin)?;
            Ok(true)
        })
    }

    #[func]
    fn save(&mut self) -> Variant {
        self.attempt(|runtime, _| {
            Ok(PackedByteArray::from(runtime.snapshot()?.to_compressed_bytes()?))
        })
    }

    /// Gives `resumed`, and the `edits` to the scenario since the save.
    #[func]
    fn load(&mut self, save: PackedByteArray, given: Variant) -> Variant {
        self.attempt(|runtime, _| {
            let (given, mut options) = (to_json(&given, None)?, LoadOptions::restart());
            for (key, value) in given.as_object().into_iter().flatten() {
                match (&**key, value) {
                    ("resume", Value::Bool(is_on)) => options.resume = *is_on,
                    ("keep_settings", Value::Bool(is_on)) => options.keep_settings = *is_on,
                    ("allow_changed_terrain", Value::Bool(is_on)) => {
                        options.allow_changed_terrain = *is_on
                    }
                    ("renames", Value::Object(renames)) => {
                        for (old, new) in renames {
                            options.remap = options
                                .remap
                                .rename(old, new.as_str().ok_or("a new name is text")?);
                        }
                    }
                    _ => {
                        return Err(
                            format!("a load has no option `{key}` that takes {value}").into()
                        );
                    }
                }
            }
            let loaded = runtime.load(save.as_slice(), &options)?;
            let unapplied = loaded.unapplied.iter().map(|edit| (edit, false));
            let edits = unapplied.chain(loaded.applied.iter().map(|edit| (edit, true))).map(
                |(edit, applied)| {
                    dictionary([
                        ("applied", applied.to_variant()),
                        ("text", edit.to_string().to_variant()),
                    ])
                },
            );
            let edits = edits.collect::<VarArray>().to_variant();
            Ok(dictionary([("resumed", loaded.resumed.to_variant()), ("edits", edits)]))
        })
    }
}
