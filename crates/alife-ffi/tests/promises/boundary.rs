use crate::*;

#[test]
fn null_pointers_are_errors_that_name_the_pointer() {
    let world = World::field();
    unsafe {
        assert_eq!(alife_advance(null_mut(), 1.0), ALIFE_STATUS_NULL);
        assert_eq!(alife_create(null(), &mut null_mut(), null_mut(), 0), ALIFE_STATUS_NULL);
        assert_eq!(alife_observe(world.0, null(), 1, null_mut()), ALIFE_STATUS_NULL);
        assert_eq!(world.error(), "`observers` is null");
        assert_eq!(alife_observe(world.0, null(), 0, null_mut()), OK);
        assert_eq!(alife_save(world.0, 0, null_mut(), 1 << 20, &mut 0), ALIFE_STATUS_NULL);
        alife_destroy(null_mut());
    }
}

#[test]
fn a_poll_that_fails_loses_no_request() {
    let world = World::field();
    world.claim(world.squad(c"blue", at(100.0, 100.0)));
    world.ok(unsafe { alife_advance(world.0, 1.0) });
    let (before, mut request) = (world.hash(), sized!(AlifeRequest {}));
    unsafe {
        assert_eq!(
            alife_poll_requests(world.0, &mut request, 0, &mut 0),
            ALIFE_STATUS_SHORT_BUFFER
        );
        assert_eq!(alife_poll_requests(world.0, &mut request, 1, null_mut()), ALIFE_STATUS_NULL);
        request.size = 0;
        assert_eq!(alife_poll_requests(world.0, &mut request, 1, &mut 0), ALIFE_STATUS_BAD_SIZE);
    }
    assert_eq!(world.command(r#"{"poll_request": null}"#), ALIFE_STATUS_INVALID);
    assert_eq!(world.hash(), before);
    let spawns = world.run(5).into_iter().filter(|request| request.kind == ALIFE_REQUEST_SPAWN);
    let classes: Vec<_> = spawns.map(|spawn| text(spawn.class_name)).collect();
    assert_eq!((classes.len(), &*classes[0]), (8, "squad-leader"));
}

#[test]
fn structs_from_a_newer_header_work_until_they_use_a_new_field() {
    #[repr(C)]
    #[derive(Clone, Copy)]
    struct Newer<T>(T, u64);
    let world = World::field();
    let size = size_of::<Newer<AlifeObserver>>() as u32;
    let observers =
        [0, 7].map(|new| Newer(AlifeObserver { size, id: 1, ..Default::default() }, new));
    let mut statuses = [9; 2];
    unsafe { alife_observe(world.0, observers.as_ptr().cast(), 2, statuses.as_mut_ptr()) };
    assert_eq!(statuses, [OK, ALIFE_STATUS_BAD_SIZE]);

    let ids = [world.squad(c"blue", at(1.0, 1.0)), world.squad(c"blue", at(2.0, 2.0))];
    let size = size_of::<Newer<AlifeGroup>>() as u32;
    let mut groups = [Newer(AlifeGroup { size, ..Default::default() }, 7); 2];
    let all = sized!(AlifeQuery {});
    world.ok(unsafe { alife_groups(world.0, &all, groups.as_mut_ptr().cast(), 2, &mut 0) });
    assert_eq!(
        groups.map(|Newer(group, new)| (group.id, group.size, new)),
        ids.map(|id| (id, size, 0))
    );
}

#[test]
fn an_edit_from_the_first_header_has_no_height() {
    let world = World::field();
    let size = std::mem::offset_of!(AlifeEdit, height) as u32;
    let edit =
        AlifeEdit { size, from: at(9.0, 9.0), width: 5.0, height: f64::NAN, ..Default::default() };
    world.ok(unsafe { alife_edit_terrain(world.0, &edit) });
}

#[test]
fn a_batch_goes_on_past_a_stale_id_and_names_the_item() {
    let world = World::field();
    let (gone, kept) = (world.squad(c"blue", at(1.0, 1.0)), world.squad(c"blue", at(2.0, 2.0)));
    world
        .ok(world
            .command(&format!(r#"{{"remove_group": {{"group": {gone}, "sink": "deleted"}}}}"#)));
    let (orders, mut ids) = ([gone, kept].map(|group| sized!(AlifeOrder { group })), [9; 2]);
    assert_eq!(
        unsafe { alife_order(world.0, orders.as_ptr(), 2, ids.as_mut_ptr()) },
        ALIFE_STATUS_STALE
    );
    assert_eq!(world.error(), format!("orders[0]: there is no group {gone}"));
    assert_eq!(ids, [0, world.group(kept).order]);
}

#[test]
fn a_short_buffer_says_how_much_is_needed_and_is_not_overrun() {
    let (world, mut length) = (World::field(), 0);
    let (key, mut buffer) = (c"time.tick".as_ptr(), [b'x' as c_char; 5]);
    let status = unsafe { alife_get_setting(world.0, key, buffer.as_mut_ptr(), 4, &mut length) };
    assert_eq!((status, length, buffer[4] as u8), (ALIFE_STATUS_SHORT_BUFFER, 5, b'x'));
    world.ok(unsafe { alife_get_setting(world.0, key, buffer.as_mut_ptr(), 5, &mut length) });
    assert_eq!(text(buffer.as_ptr()), "25ms");
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (status, cause) =
        World::new(&sized!(AlifeDefinition { scenario: c"sede = 1".as_ptr() })).err().unwrap();
    assert!(status == ALIFE_STATUS_INVALID && cause.contains("`seed`"), "{cause}");
    let world = World::field();
    let before = world.hash();
    for seconds in [f64::NAN, -1.0, 3601.0, f64::INFINITY] {
        assert_eq!(unsafe { alife_advance(world.0, seconds) }, ALIFE_STATUS_INVALID);
    }
    for (json, cause) in [
        ("[]", "takes one command"),
        (r#"{"fly": {}}"#, "there is no command `fly`"),
        (r#"{"join_player": {"name": "Ann", "sid": 1}}"#, "has no key `sid`"),
        (r#"{"pin": {}}"#, "`pin` needs `entity`"),
        (r#"{"ticks": 99999999999999999}"#, "there is no command `ticks`"),
    ] {
        assert_eq!(world.command(json), ALIFE_STATUS_INVALID);
        assert!(world.error().contains(cause), "{}", world.error());
    }
    assert_eq!(world.hash(), before);
}
