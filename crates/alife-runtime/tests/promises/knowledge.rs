//! What sides know, over real ground and with real fights.

use alife_runtime::navigation::{Change, Edit, Shape};
use alife_runtime::terrain::{Area, Cover};
use alife_runtime::world::knowledge::{Contact, ContactSource};
use alife_runtime::*;

use crate::host::{Host, builder};

const ALWAYS: &str = "world.knowledge.always=true";

fn known(host: &Host, side: &str, target: GroupId) -> Option<Contact> {
    host.runtime.side_view(side).unwrap().contact(target).cloned()
}

fn threat(host: &Host, side: &str, at: [f64; 2]) -> f64 {
    host.runtime.side_view(side).unwrap().threat(at)
}

#[test]
fn hills_woods_and_walls_hide() {
    // A ridge 40 m high runs north at 1,500 m east.
    let heights = (0..41 * 41).map(|at| if at % 41 == 15 { 50.0 } else { 10.0 }).collect();
    let wood = Area::new(
        Cover::Woods,
        [[100.0, 1900.0], [400.0, 1900.0], [400.0, 2100.0], [100.0, 2100.0]],
    );
    let terrain = Terrain::builder(41, 41, [100.0; 2], heights).area(wood).build().unwrap();
    let mut host = Host::new(builder(terrain, &[ALWAYS, "fights.enabled=false"]));
    host.add("sentry", "blue", [1000.0, 2000.0]);
    let places = [[1900.0, 2000.0], [250.0, 2000.0], [1000.0, 2900.0]];
    let tanks = places.map(|at| host.add("tank", "red", at));
    host.run(6);
    assert_eq!(tanks.map(|it| known(&host, "blue", it).is_some()), [false, false, true]);

    let wall = Shape::line([900.0, 2400.0], [1100.0, 2400.0], 1.0);
    host.runtime.edit_terrain(Edit::new(MapId::FIRST, Change::Block, wall).height(6.0)).unwrap();
    host.run(6);
    assert!(!known(&host, "blue", tanks[2]).unwrap().in_sight);
}

#[test]
fn a_fight_is_heard_by_a_third_side_that_cannot_see_it() {
    let green = SideDefinition::new("green").enemy("red").enemy("blue");
    let settings = [ALWAYS, "world.calendar.start=1h"];
    let mut host = Host::new(builder(Map::open(9000.0, 9000.0), &settings).side(green));
    host.add("sentry", "green", [4000.0, 5200.0]);
    let fighters = [
        host.add("rifle-squad", "blue", [3950.0, 4000.0]),
        host.add("rifle-squad", "red", [4050.0, 4000.0]),
    ];
    host.run(8);
    for group in fighters {
        let contact = known(&host, "green", group).unwrap();
        assert_eq!((contact.source, &contact.strength), (ContactSource::Heard, &None));
        assert!(contact.place.distance(host.group(group).place()) <= contact.error + 50.0);
    }
    assert!(known(&host, "blue", fighters[1]).unwrap().in_sight);
}

#[test]
fn losses_marks_and_faded_contacts_are_one_memory_that_fades() {
    let settings = [ALWAYS, "world.knowledge.contact_lasts=10s", "routes.memory_half_life=100s"];
    let mut host = Host::field(&settings);
    let places = [[2000.0, 2000.0], [6000.0, 2000.0], [10_000.0, 2000.0]];
    let sentry = host.add("sentry", "blue", places[0]);
    host.members(sentry).into_iter().for_each(|it| host.runtime.edit().kill(it, None).unwrap());
    host.runtime.edit().mark_danger("blue", places[1], 2.0).unwrap();
    let squad = host.add("rifle-squad", "red", places[2]);
    host.runtime.edit().report_sighting("blue", squad).unwrap();
    host.run(110);
    for (at, expected) in places.into_iter().zip([1.5 * 0.4665, 2.0 * 0.4665, 0.25 * 0.5]) {
        let believed = threat(&host, "blue", at);
        assert!((believed - expected).abs() < 0.01, "{believed} at {at:?}");
        assert_eq!(believed, f64::from(host.runtime.navigation().danger(0, at)));
        assert_eq!(threat(&host, "red", at), 0.0);
    }
}

#[test]
fn a_cautious_order_goes_round_danger_with_route_memory_off_until_that_fades() {
    let mut host = Host::new(builder(Map::open(5000.0, 3000.0), &["routes.memory_half_life=20s"]));
    let closest_pass = |host: &mut Host, order: Order| {
        let squad = host.add("rifle-squad", "blue", [500.0, 1500.0]);
        host.runtime.edit().order(squad, order).unwrap();
        host.run(1);
        let group = host.group(squad);
        let route: Vec<_> = [group.place()]
            .into_iter()
            .chain(group.waypoints().iter().map(|it| it.place))
            .collect();
        let passes = route
            .windows(2)
            .map(|leg| Point::new(2500.0, 1500.0).distance_to_segment(leg[0].point, leg[1].point));
        passes.fold(f64::INFINITY, f64::min)
    };
    host.runtime.edit().mark_danger("blue", [2500.0, 1500.0], 4.0).unwrap();
    let order = Order::move_to([4500.0, 1500.0]);
    assert!(closest_pass(&mut host, order.clone()) < 1.0);
    assert!(closest_pass(&mut host, order.clone().cautious()) > 300.0);
    host.run(300);
    assert!(closest_pass(&mut host, order.cautious()) < 1.0);
}

#[test]
fn a_forecast_against_a_contact_goes_by_what_was_seen() {
    let mut host = Host::field(&[ALWAYS]);
    let ours = host.add("rifle-squad", "blue", [1000.0, 1000.0]);
    let [pair, tank] = ["sentry", "tank"].map(|it| host.add(it, "red", [9000.0, 1000.0]));
    [pair, tank]
        .into_iter()
        .for_each(|it| host.runtime.edit().report_sighting("blue", it).unwrap());
    let forecast = |host: &Host, target| {
        let blue = host.runtime.side_view("blue").unwrap();
        blue.forecast(&[ours], &[blue.contact(target).unwrap()]).unwrap()
    };
    let before = [pair, tank].map(|it| forecast(&host, it));
    assert!(before[0].win > 0.95 && before[1].win < 0.5, "{before:?}");
    assert!(
        (before[1].win - host.runtime.senses().forecast(&[ours], &[tank]).unwrap().win).abs()
            < 0.02
    );

    for _ in 0..30 {
        host.runtime
            .edit()
            .add_member(pair, NewMember::new("rifleman"), world::Source::Replacement)
            .unwrap();
    }
    assert_eq!(forecast(&host, pair), before[0]);
    let blue = host.runtime.side_view("blue").unwrap();
    assert_eq!(blue.forecast(&[pair], &[blue.contact(tank).unwrap()]), None);
}

#[test]
fn overlays_and_explanations_show_what_a_side_knows() {
    let builder = builder(Map::open(12_000.0, 4000.0), &[ALWAYS, "fights.enabled=false"]);
    let builder = builder.site(SiteDefinition::new("Port", [1000.0, 2000.0]).owner("blue"));
    let mut host = Host::new(builder.site(SiteDefinition::new("Farm", [9000.0, 2000.0])));
    let ours = host.add("sentry", "blue", [3000.0, 2000.0]);
    let [seen, unseen] = [4000.0, 9000.0].map(|x| host.add("tank", "red", [x, 2000.0]));
    host.runtime.edit().order(unseen, Order::move_to([11_000.0, 2000.0])).unwrap();
    let farm = host.runtime.world().site_named("Farm").unwrap().id();
    host.runtime.edit().set_owner(farm, Some("red")).unwrap();
    host.run(6);
    let marks = |layer| {
        let mut marks = Vec::new();
        host.runtime.side_overlay("blue", layer, MapId::FIRST, |mark| marks.push(mark)).unwrap();
        marks
    };
    let subjects = |layer| marks(layer).iter().map(|it| it.subject.unwrap()).collect::<Vec<_>>();
    assert_eq!(
        (subjects(Layer::Groups), subjects(Layer::Contacts)),
        (vec![ours.into()], vec![seen.into()])
    );
    assert!(marks(Layer::Routes).is_empty() && !marks(Layer::Front).is_empty());
    assert_eq!(marks(Layer::Sites)[1].side, None);
    let is_far_east =
        |mark: &Mark| matches!(mark.figure, Figure::Rectangle { low, .. } if low.x > 9000.0);
    assert!(!marks(Layer::Control).is_empty() && !marks(Layer::Control).iter().any(is_far_east));

    let text = |group| host.runtime.explain(group).unwrap().to_string();
    assert!(
        text(ours).contains(&format!("Knows of group {seen}, 1000 m away: in sight.")),
        "{}",
        text(ours)
    );
    assert!(text(seen).contains("Known to blue: in sight.") && !text(unseen).contains("Known to"));
}
