//! What a scenario places besides groups, and what it is warned of.

use alife_runtime::{MapId, Observer, ObserverId, ObserverKind, Point, Span, Stage};

use crate::{built, field, on_shore, problems, shore, source, warnings};

#[test]
fn parked_vehicles_stand_empty_where_they_can_move() {
    let folder = shore();
    let text = r#"[[parked]]
        vehicle = "truck"
        count = 20
        side = "red"
        locked = true
        [[parked]]
        vehicle = "boat"
        count = 5"#;
    let runtime = built(&on_shore(&folder, text));
    let world = runtime.world();
    assert_eq!((world.vehicles().count(), world.groups().count()), (25, 0));
    for vehicle in world.vehicles() {
        let is_truck = vehicle.kind().name == "truck";
        assert_eq!(vehicle.pose().place.point.x < 1500.0, is_truck);
        assert_eq!((vehicle.is_locked(), vehicle.side().is_some()), (is_truck, is_truck));
    }
    let afloat = "[[parked]]\naround = [2800, 300]\nradius = 50\n[[parked]]\nvehicle = \"truk\"";
    let said = problems(&on_shore(&folder, afloat));
    assert!(said[0].contains("line 9: `car` has no ground to stand on within 50 m"), "{said:?}");
    assert!(said[1].contains("line 12: there is no vehicle `truk`; did you mean"), "{said:?}");
}

#[test]
fn a_kill_box_makes_a_far_group_real() {
    let text = r#"[[kill_box]]
        at = [3500, 3500]
        radius = 200
        [[force]]
        side = "red"
        around = [3500, 3400]
        radius = 0"#;
    let stage = |source| {
        let mut runtime = built(&source);
        let player = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [0.0, 0.0]);
        runtime.observe(player).unwrap();
        (0..10).for_each(|_| _ = runtime.advance(Span::from_secs(1)));
        runtime.stage(runtime.world().groups().next().unwrap().id())
    };
    assert_ne!(stage(field(text)), Stage::Virtual);
    assert_eq!(stage(field(text).set("kill_box.1.radius", "50")), Stage::Virtual);
    assert_eq!(stage(field(text).set("spawn.kill_boxes.enabled", "false")), Stage::Virtual);
    let said = problems(&field(&text.replace("200", "9000")));
    assert!(said[0].contains("line 10: `radius`: 9000 m is over"), "{said:?}");
}

#[test]
fn spawn_points_pick_among_templates_by_weight() {
    let text = "[[force]]\nside = \"red\"\ncount = 4\ntemplates = { sentry = 1, fire-team = 3 }\n";
    let runtime = built(&field(&format!("{text}ambient = true")));
    assert_eq!(runtime.spawner().spawn_points().count(), 4);
    for (_, point, _) in runtime.spawner().spawn_points() {
        let picks: Vec<_> = point.templates.iter().map(|it| (&*it.template, it.weight)).collect();
        assert_eq!(picks, [("red/fire-team", 3.0), ("red/sentry", 1.0)]);
    }
    assert!(problems(&field(text))[0].contains("line 11: `templates` needs `ambient = true`"));
    let weightless = format!("{}ambient = true", text.replace("= 3", "= 0"));
    assert!(problems(&field(&weightless))[0].contains("`templates.fire-team`: 0 is not from"));
}

#[test]
fn a_teleport_stays_on_the_map_before_it_unless_told() {
    let text = r#"[[map]]
        name = "cellar"
        open = [50, 50]
        [[player]]
        [[player.teleport]]
        after = "1m"
        map = "cellar"
        path = [[1, 2]]
        [[player.teleport]]
        after = "2m"
        path = [["50%", "50%"]]"#;
    let ready = field(text).build().unwrap();
    let jumps: Vec<_> =
        ready.players[0].teleports.iter().map(|it| (it.after, it.map, it.path[0])).collect();
    let cellar = MapId::from_index(1).unwrap();
    assert_eq!(
        jumps,
        [
            (Span::from_mins(1), cellar, Point::new(1.0, 2.0)),
            (Span::from_mins(2), cellar, Point::new(25.0, 25.0))
        ]
    );
    for (old, new, cause) in [
        ("2m", "1m", "line 16: a teleport must be later"),
        ("[1, 2]", "[1, 200]", "line 12: [1, 200] is off the map"),
        ("after = \"2m\"", "", "line 16: a teleport needs `after`"),
    ] {
        let said = problems(&field(&text.replace(old, new)));
        assert!(said[0].contains(cause), "{said:?}");
    }
}

#[test]
fn what_would_silently_do_nothing_gets_a_warning() {
    assert_eq!(
        warnings(&field("")),
        ["war.toml: nobody is in this world, as no `[[force]]` has a group"]
    );
    let advance = field("[[force]]\nside = \"red\"\norders = \"advance\"");
    assert!(warnings(&advance)[0].contains("line 10: these orders lead to sites"));
    let outposts = advance.set("terrain.min_sites", "2");
    assert!(warnings(&outposts).is_empty());
    assert_eq!(
        warnings(&outposts.set("terrain.size", "2000")),
        ["--set terrain.size: `size` does nothing, as this map is not generated"]
    );
    assert!(warnings(&source("preset = \"island\"\nterrain.open = [4000, 4000]")).is_empty());
}
