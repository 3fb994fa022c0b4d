use alife_protocol::Description;

use crate::*;

impl World {
    fn json<T>(&self, data: *const T) -> serde_json::Value {
        let mut json = null();
        self.ok(unsafe { alife_json(self.0, data.cast(), &mut json) });
        serde_json::from_str(&text(json)).unwrap()
    }
}

#[test]
fn only_a_header_that_this_library_can_serve_fits() {
    let description = Description::get();
    let fits = |size, fingerprint| alife_fits_protocol(size, fingerprint) != 0;
    let (size, earlier) = (description.size(), description.size() - 5);
    assert!(
        fits(size, description.fingerprint(size))
            && fits(earlier, description.fingerprint(earlier))
    );
    assert!(
        !fits(size + 1, description.fingerprint(size))
            && !fits(size, description.fingerprint(earlier))
    );
}

#[test]
fn an_event_is_whole_until_the_next_poll() {
    let world = World::field();
    let groups = [c"blue", c"blue", c"red"].map(|side| world.squad(side, at(900.0, 900.0)));
    world.ok(unsafe { alife_skip(world.0, 900.0) });
    world.run(2);
    let (mut events, mut count) = (vec![sized!(AlifeEvent {}); 4096], 0);
    world.ok(unsafe { alife_poll_events(world.0, events.as_mut_ptr(), 4096, &mut count) });
    let ended =
        events.iter().position(|event| event.kind == ALIFE_EVENT_FIGHT_ENDED).unwrap() as u32;
    let mut event = null();
    world.ok(unsafe { alife_event_data(world.0, ended, &mut event) });
    let mut took_part: Vec<u64> =
        serde_json::from_value(world.json(event)["fight_ended"]["groups"].take()).unwrap();
    took_part.sort_unstable();
    assert_eq!(took_part, groups);

    assert_eq!(unsafe { alife_event_data(world.0, count, &mut null()) }, ALIFE_STATUS_INVALID);
    world.events(ALIFE_EVENT_OTHER);
    assert_eq!(unsafe { alife_json(world.0, event.cast(), &mut null()) }, ALIFE_STATUS_INVALID);
}

#[test]
fn a_typed_order_in_a_scripts_turn_is_the_scripts() {
    let world = World::field();
    let group = world.squad(c"blue", at(100.0, 100.0));
    world.ok(world.command(r#"{"add_script": "mission"}"#));
    world.ok(unsafe { alife_advance(world.0, 1.0) });
    let (mut is_due, mut name) = (0, null());
    world.ok(unsafe { alife_script_due(world.0, &mut is_due, &mut name) });
    assert_eq!((is_due, &*text(name)), (1, "mission"));
    assert_eq!(unsafe { alife_advance(world.0, 1.0) }, ALIFE_STATUS_REFUSED);
    world.ok(unsafe { alife_lease(world.0, null(), group, 60.0) });
    world.ok(world.command(r#""end_turn""#));

    let (mut answer, question) =
        (null(), std::ffi::CString::new(format!(r#"{{"group": {group}}}"#)).unwrap());
    world.ok(unsafe { alife_ask(world.0, question.as_ptr(), &mut answer) });
    assert_eq!(world.json(answer)["group"]["controller"], "mission");
}

#[test]
fn text_that_is_not_json_and_a_key_that_nothing_has_are_told_apart() {
    let world = World::field();
    assert_eq!(world.command(r#"{"pin": "#), ALIFE_STATUS_INVALID);
    assert!(world.error().starts_with("this is not JSON"));
    assert_eq!(world.command(r#"{"pin": "nobody"}"#), ALIFE_STATUS_STALE);
}
