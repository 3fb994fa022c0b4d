use crate::*;

#[test]
fn a_reported_death_comes_back_as_an_event_and_a_second_report_is_stale() {
    let world = World::field();
    let squad = world.squad(c"blue", at(100.0, 100.0));
    world.claim(squad);
    let spawn = world.run(5).into_iter().find(|it| it.kind == ALIFE_REQUEST_SPAWN).unwrap();
    let (body, incarnation, pose) = (spawn.body, spawn.incarnation, at(120.0, 130.0));
    let report = sized!(AlifeReport {
        body,
        incarnation,
        pose,
        has: ALIFE_HAS_POSE,
        fate: ALIFE_FATE_KILLED,
    });
    let mut statuses = [9; 2];
    unsafe { alife_report(world.0, [report; 2].as_ptr(), 2, statuses.as_mut_ptr()) };
    assert_eq!(statuses, [OK, ALIFE_STATUS_STALE]);
    let [death] = world.events(ALIFE_EVENT_KILLED)[..] else { panic!("one should have died") };
    assert_eq!((death.subject, death.group, death.pose.y), (body, squad, 130.0));
    assert_eq!([death.side, death.detail].map(text), ["blue", "squad-leader"]);
    assert_eq!(world.group(squad).members, 7);
}

#[test]
fn a_load_applies_the_edits_to_a_scenario_and_lists_those_that_it_cannot() {
    let world = |more: &str| {
        let text = std::ffi::CString::new(format!("{}\n{more}", FIELD.to_str().unwrap())).unwrap();
        World::new(&sized!(AlifeDefinition { scenario: text.as_ptr() })).unwrap()
    };
    let old = world("force = [{ name = 'A', side = 'red' }]");
    let new =
        world("force = [{ name = 'A', side = 'red', count = 2 }, { name = 'B', side = 'red' }]");
    let (mut save, mut length) = (vec![0; 1 << 16], 0);
    old.ok(unsafe { alife_save(old.0, 0, save.as_mut_ptr(), save.len(), &mut length) });
    let options = sized!(AlifeLoadOptions {});
    new.ok(unsafe { alife_load(new.0, save.as_ptr(), length, &options, null_mut()) });
    let (mut edits, mut count) = ([sized!(AlifeScenarioEdit {}); 4], 0);
    new.ok(unsafe { alife_load_edits(new.0, edits.as_mut_ptr(), 4, &mut count) });
    let listed =
        edits[..count as usize].iter().map(|it| (text(it.kind) + &text(it.name), it.applied));
    assert_eq!(listed.collect::<Vec<_>>(), [("forceA".into(), 0), ("forceB".into(), 1)]);
}

#[test]
fn another_thread_writes_a_snapshot_as_of_its_moment_after_its_world_is_gone() {
    let world = World::field();
    let group = world.squad(c"blue", at(100.0, 100.0));
    let order = sized!(AlifeOrder { group, pose: at(300.0, 100.0) });
    world.ok(unsafe { alife_order(world.0, &order, 1, null_mut()) });
    let (mut save, mut length, mut snapshot) = (vec![0; 1 << 16], 0, null_mut());
    world.ok(unsafe { alife_save(world.0, 0, save.as_mut_ptr(), save.len(), &mut length) });
    save.truncate(length);
    assert_eq!(unsafe { alife_snapshot_take(world.0, null_mut()) }, ALIFE_STATUS_NULL);
    world.ok(unsafe { alife_snapshot_take(world.0, &mut snapshot) });
    world.run(5);
    drop(world);

    let snapshot = std::sync::atomic::AtomicPtr::new(snapshot);
    let write = move || unsafe {
        let (snapshot, mut length) = (snapshot.into_inner(), 0);
        for compressed in [0, 1, 0] {
            let status = alife_snapshot_write(snapshot, compressed, null_mut(), 0, &mut length);
            assert_eq!(status, ALIFE_STATUS_SHORT_BUFFER);
        }
        assert!(!text(alife_snapshot_error(snapshot)).is_empty());
        let mut bytes = vec![0; length];
        assert_eq!(alife_snapshot_write(snapshot, 0, bytes.as_mut_ptr(), length, &mut length), OK);
        alife_snapshot_destroy(snapshot);
        bytes
    };
    assert!(std::thread::spawn(write).join().unwrap() == save);
}

#[test]
fn a_skip_runs_orders_and_fights() {
    let world = World::field();
    let group = world.squad(c"blue", at(100.0, 100.0));
    let (order, mut id) = (sized!(AlifeOrder { group, pose: at(300.0, 100.0) }), 0);
    world.ok(unsafe { alife_order(world.0, &order, 1, &mut id) });
    world.squad(c"blue", at(3000.0, 3000.0));
    world.squad(c"red", at(3000.0, 3050.0));
    world.ok(unsafe { alife_skip(world.0, 600.0) });
    world.run(2);
    let ended = world.events(ALIFE_EVENT_ORDER_ENDED).into_iter().find(|it| it.group == group);
    assert_eq!(ended.map(|it| (it.number, text(it.detail))), Some((id, "completed".into())));
    let (mut remains, mut count) = ([sized!(AlifeRemains {}); 16], 0);
    world.ok(unsafe { alife_remains(world.0, remains.as_mut_ptr(), 16, &mut count) });
    assert!(count > 0 && remains[0].pose.x > 2000.0);
}

#[test]
fn a_router_goes_round_by_the_bridge_until_it_is_blown() {
    let (river, road) =
        ([at(1000.0, 0.0), at(1000.0, 2000.0)], [at(0.0, 1500.0), at(2000.0, 1500.0)]);
    let lines = [(ALIFE_LINE_RIVER, &river, 30.0), (ALIFE_LINE_MAIN_ROAD, &road, 0.0)].map(
        |(kind, ends, width)| {
            sized!(AlifeLine { kind, points: ends.as_ptr(), point_count: 2, width, depth: 3.0 })
        },
    );
    let map = sized!(AlifeMap {
        columns: 20,
        rows: 20,
        cell: 100.0,
        lines: lines.as_ptr(),
        line_count: 2,
    });
    let trip = sized!(AlifeTrip {
        mode: c"wheeled".as_ptr(),
        from: at(200.0, 600.0),
        to: at(1800.0, 600.0),
    });
    let blast = sized!(AlifeEdit {
        change: ALIFE_CHANGE_DESTROY_BRIDGE,
        from: at(1000.0, 1500.0),
        width: 50.0,
    });
    let (mut router, mut route) = (null_mut(), sized!(AlifeRoute {}));
    let mut waypoints = [sized!(AlifeWaypoint {}); 64];
    unsafe {
        let definition = sized!(AlifeDefinition { maps: &map, map_count: 1 });
        assert_eq!(alife_router_create(&definition, &mut router, null_mut(), 0), OK);
        assert_eq!(
            alife_router_route(router, &trip, &mut route, waypoints.as_mut_ptr(), 64, &mut 0),
            OK
        );
        assert!(text(route.outcome) == "reached" && route.length > 2400.0);
        assert_eq!(alife_router_edit_terrain(router, &blast), OK);
        assert_eq!(
            alife_router_route(router, &trip, &mut route, waypoints.as_mut_ptr(), 64, &mut 0),
            OK
        );
        assert_eq!([route.outcome, route.reason].map(text), ["closest", "no-way"]);
        alife_router_destroy(router);
    }
}

#[test]
fn each_kind_of_limiter_admits_what_it_says() {
    let check = |limit: AlifeLimit, asked: [(f64, u64); 4], expected: [AlifeBool; 4]| unsafe {
        let mut limiter = null_mut();
        assert_eq!(alife_limiter_create(&limit, &mut limiter, null_mut(), 0), OK);
        let admitted = asked.map(|(now, subject)| {
            let mut admitted = 9;
            assert_eq!(alife_limiter_admit(limiter, now, subject, &mut admitted), OK);
            admitted
        });
        alife_limiter_destroy(limiter);
        assert_eq!(admitted, expected, "kind {}", limit.kind);
    };
    let bucket = sized!(AlifeLimit { tokens: 2, seconds: 1.0, burst: 2 });
    check(bucket, [(0.0, 0), (0.0, 0), (0.4, 0), (0.5, 0)], [1, 1, 0, 1]);
    let gate = sized!(AlifeLimit { kind: ALIFE_LIMIT_GATE, foreground: 2, background: 1 });
    check(gate, [(0.0, 0), (0.0, 0), (0.0, 1), (0.0, 1)], [1, 1, 1, 0]);
    let cooldowns = sized!(AlifeLimit { kind: ALIFE_LIMIT_COOLDOWNS, seconds: 5.0 });
    check(cooldowns, [(0.0, 1), (4.0, 1), (4.0, 2), (5.0, 1)], [1, 0, 1, 1]);
    let low = sized!(AlifeLimit { kind: ALIFE_LIMIT_PAUSE_BELOW, pause: 20, resume: 30 });
    check(low, [(0.0, 25), (0.0, 19), (0.0, 25), (0.0, 30)], [1, 0, 0, 1]);
    let high = sized!(AlifeLimit { kind: ALIFE_LIMIT_PAUSE_ABOVE, pause: 30, resume: 20 });
    check(high, [(0.0, 25), (0.0, 31), (0.0, 25), (0.0, 20)], [1, 0, 0, 1]);
}

#[test]
fn every_command_in_the_guide_is_accepted() {
    let guide =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/integration.md"));
    let guide = guide.unwrap();
    let commands: Vec<_> = guide.split('`').filter(|quoted| quoted.starts_with("{\"")).collect();
    assert!(!commands.is_empty());
    for command in commands {
        let world = World::field();
        let group = world.squad(c"blue", at(1.0, 1.0));
        let (join, mut player) = (cr#"{"join_player": {"name": "Ann"}}"#, 0);
        world.ok(unsafe { alife_command(world.0, null(), join.as_ptr(), &mut player) });
        let observer = sized!(AlifeObserver { id: 1, player, pose: at(500.0, 500.0) });
        world.ok(unsafe { alife_observe(world.0, &observer, 1, null_mut()) });
        world.ok(world.command(&command.replace("GROUP", &group.to_string())));
    }
}
