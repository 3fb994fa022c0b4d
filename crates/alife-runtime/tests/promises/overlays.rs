//! The world as plain shapes.

use alife_runtime::navigation::ModeId;
use alife_runtime::*;

use crate::host::{Host, builder, island};

fn marks(host: &Host, layer: Layer, map: MapId) -> Vec<Mark> {
    let mut marks = Vec::new();
    host.runtime.overlay(layer, map, |mark| marks.push(mark));
    marks
}

fn figures(host: &Host, layer: Layer) -> Vec<Figure> {
    marks(host, layer, MapId::FIRST).iter().map(|mark| mark.figure).collect()
}

#[test]
fn groups_rings_routes_and_sites_are_drawn_where_they_are() {
    let field = builder(Map::open(9000.0, 9000.0), &["spawn.radius=500"]);
    let field = field.site(SiteDefinition::new("mill", [70.0, 80.0]).owner("red"));
    let mut host = Host::new(field.map("cellar", Map::open(50.0, 50.0)));
    let near = host.add("rifle-squad", "blue", [1300.0, 1000.0]);
    let far = host.add("rifle-squad", "red", [8000.0, 8000.0]);
    host.runtime.edit().order(far, Order::move_to([8000.0, 2000.0])).unwrap();
    host.stand([1000.0, 1000.0]);
    host.run(10);

    let groups = marks(&host, Layer::Groups, MapId::FIRST);
    let weights: Vec<_> = groups.iter().map(|mark| (mark.subject, mark.weight)).collect();
    assert_eq!(weights, [(Some(near.into()), 1.0), (Some(far.into()), 0.4)]);
    let from = host.runtime.world().place_of(far).unwrap().point;
    assert_eq!(groups[1].figure, Figure::Dot(from));
    let to = Point::new(8000.0, 2000.0);
    assert_eq!(figures(&host, Layer::Routes), [Figure::Line { from, to }]);
    let ring = |radius| [Figure::Circle { centre: Point::new(1000.0, 1000.0), radius }];
    assert_eq!(figures(&host, Layer::SpawnRings), ring(500.0));
    assert_eq!(figures(&host, Layer::ReleaseRings), ring(600.0));
    assert_eq!(marks(&host, Layer::Sites, MapId::FIRST)[0].side, groups[1].side);
    for layer in Layer::CHANGING {
        assert_eq!(marks(&host, *layer, MapId::new(2).unwrap()), []);
    }
}

#[test]
fn a_fight_is_ringed_and_leaves_danger_and_drawing_changes_nothing() {
    let mut host = Host::new(builder(island(), &["routes.memory=high"]));
    let middle = Point::new(3000.0, 3000.0).into();
    let spot = host.runtime.senses().standing_near("foot", middle, 3000.0).unwrap();
    host.add("rifle-squad", "blue", spot);
    host.add("rifle-squad", "red", spot.point + Point::new(40.0, 0.0));
    host.run(3);
    let centre = spot.point + Point::new(20.0, 0.0);
    let [Figure::Circle { centre: drawn, radius }] = figures(&host, Layer::Fights)[..] else {
        panic!("one fight should be under way");
    };
    assert!(drawn.distance(centre) < 0.1 && (radius - 20.0).abs() < 0.1, "{drawn:?} {radius}");

    host.run(120);
    let covers = |mark: &Mark, at: Point| {
        matches!(mark.figure, Figure::Rectangle { low, high }
            if (low.x..high.x).contains(&at.x) && (low.y..high.y).contains(&at.y))
    };
    let hash = host.runtime.state_hash().unwrap();
    let danger = marks(&host, Layer::Danger, MapId::FIRST);
    assert!(danger.iter().any(|mark| covers(mark, centre) && mark.side.is_some()));
    let grid = marks(&host, Layer::RouteGrid(ModeId::TRACKED), MapId::FIRST);
    let sea: Vec<_> = grid.iter().filter(|mark| covers(mark, Point::new(1.0, 1.0))).collect();
    assert!(matches!(sea[..], [Mark { weight: 1.0, .. }]), "{sea:?}");
    assert_eq!(host.runtime.state_hash().unwrap(), hash);
}
