use alife_runtime::world::Task;
use alife_runtime::{Observer, ObserverId, ObserverKind, Order, Point, Span};

use crate::{built, field, on_shore, shore};

#[test]
fn walkers_keep_to_the_mainland_and_boats_to_the_sea_patrols_and_all() {
    let forces = r#"force = [
        { side = "red", count = 300, orders = "patrol", around = [1500, 1000], radius = 1000 },
        { side = "red", count = 30, orders = "patrol", template = "patrol-boat" },
    ]"#;
    let folder = shore();
    let runtime = built(&on_shore(&folder, "").set("force", forces.split_once("= ").unwrap().1));
    let terrain = runtime.navigation().maps().next().unwrap().terrain().unwrap();
    assert_eq!(runtime.world().groups().count(), 330);
    for group in runtime.world().groups() {
        let (_, order) = group.orders().next().unwrap();
        let Task::Patrol { places: corners, .. } = &order.task else { panic!("{order:?}") };
        for at in corners.iter().chain([&group.place()]).map(|place| place.point) {
            match group.mode() {
                "boat" => assert!(terrain.depth(at) > 1.0, "{at:?}"),
                _ => assert!(terrain.depth(at) == 0.0 && at.x < 1500.0, "{at:?}"),
            }
        }
    }
}

#[test]
fn the_seed_alone_decides_where_groups_start() {
    let forces = field("[[force]]\nside = \"red\"\ncount = 50");
    let places = |source| built(&source).world().groups().map(|g| g.place()).collect::<Vec<_>>();
    let first = places(forces.clone());
    assert_eq!(first, places(forces.clone()));
    assert_ne!(first, places(forces.clone().set("seed", "2")));
    assert_eq!(first, places(forces.set("force.1.count", "60"))[..50]);
}

#[test]
fn orders_are_a_hold_a_patrol_a_path_or_a_role() {
    let force = |task: &str| format!("[[force]]\nside = \"red\"\n{task}\n");
    let tasks = [
        "orders = \"hold\"",
        "orders = \"advance\"",
        "role = \"medic\"",
        "path = [[5, 6]]",
        "path = [[5, 6], [\"50%\", \"25%\"]]",
    ];
    let runtime = built(&field(&tasks.map(force).concat()));
    let groups = runtime.world().groups();
    let given: Vec<_> =
        groups.map(|g| (g.role(), g.orders().next().map(|o| o.1.task.clone()))).collect();
    let place = |x, y| Point::new(x, y);
    let expected = [
        (None, Some(Order::hold(Span::MAX).task)),
        (Some("advance"), None),
        (Some("medic"), None),
        (None, Some(Order::move_to(place(5.0, 6.0)).task)),
        (None, Some(Order::patrol([place(5.0, 6.0), place(2000.0, 1000.0)]).task)),
    ];
    assert_eq!(given, expected);
}

#[test]
fn territories_keep_sides_apart_by_the_gap() {
    let forces = "[territory]\nsides = [\"blue\", \"red\"]\ngap = 600\n\
                  [[force]]\nside = [\"blue\", \"red\"]\ncount = 300";
    let positions = |source, side: &str| -> Vec<Point> {
        let runtime = built(source);
        let own = runtime.world().groups().filter(|group| group.faction().name == side);
        own.map(|group| group.place().point).collect()
    };
    let (wedges, patches) = (field(forces), field(forces).set("territory.across", "1500"));
    assert!(positions(&wedges, "blue").iter().all(|at| at.x <= 1700.0));
    assert!(positions(&wedges, "red").iter().all(|at| at.x >= 2300.0));
    let (blue, red) = (positions(&patches, "blue"), positions(&patches, "red"));
    assert!(blue.iter().any(|at| at.x > 3000.0) && blue.iter().any(|at| at.x < 1000.0));
    assert!(blue.iter().all(|b| red.iter().all(|r| b.distance(*r) > 500.0)));
}

#[test]
fn nobody_starts_where_a_zone_bans_their_entry() {
    let runtime = built(&field(
        "[[zone]]\nat = [2000, 2000]\nradius = 1500\nbans = [\"entry\"]\n[[force]]\nside = \"red\"\ncount = 99",
    ));
    let centre = Point::new(2000.0, 2000.0);
    assert!(runtime.world().groups().all(|group| group.place().point.distance(centre) > 1500.0));
}

#[test]
fn garrisons_are_dealt_out_among_their_own_sites() {
    let sites = r#"[{ name = "A", at = [500, 500], owner = "red" }, { name = "B", at = [3000, 500] },
        { name = "C", at = [500, 3000], owner = "red" }]"#;
    let force = field("[[force]]\nside = \"red\"\ncount = 6\nat_sites = true\nradius = 50");
    let runtime = built(&force.set("site", sites));
    let world = runtime.world();
    let within =
        |name| world.groups().filter(|g| world.site_at(g.place()).unwrap().name() == name).count();
    assert_eq!(["A", "B", "C"].map(within), [3, 0, 3]);
}

#[test]
fn an_ambient_force_exists_only_once_a_player_comes_near() {
    let force =
        "[[force]]\nside = \"red\"\ncount = 3\nambient = true\naround = [2000, 2000]\nradius = 50";
    let mut runtime = built(&field(force));
    runtime.advance(Span::from_secs(5));
    assert_eq!(runtime.world().groups().count(), 0);
    let id = ObserverId::new(1).unwrap();
    runtime.observe(Observer::new(id, ObserverKind::Foot, Point::new(1500.0, 2000.0))).unwrap();
    runtime.advance(Span::from_secs(5));
    assert_eq!(runtime.world().groups().count(), 3);
}

#[test]
fn a_small_coast_on_one_side_of_its_map_is_shared_out_all_the_same() {
    let folder = shore();
    let text = "preset = 'island'\nterrain.heights = 'shore.asc'\n\
        force = [{ side = ['blue', 'red'], count = 95, orders = 'command' }]";
    let runtime = built(&alife_scenario::Source::text("war.toml", text, folder.path()));
    let walkers = runtime.world().groups().filter(|group| group.template() == "rifle-squad");
    let (blue, red): (Vec<_>, Vec<_>) = walkers.partition(|group| group.faction().name == "blue");
    assert_eq!((blue.len(), red.len()), (95, 95));
    assert!(blue.iter().all(|group| group.place().point.x < 550.0));
    assert!(red.iter().all(|group| (950.0..1500.0).contains(&group.place().point.x)));
}
