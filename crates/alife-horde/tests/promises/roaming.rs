use crate::server::*;

fn roaming(changes: &str) -> Server {
    let mut server = Server::new(&format!("roam.enabled=true lifetime=1m {changes}"));
    server.run_to("15s").set("interval=1d");
    server.players = vec![player(1, 9000.0)];
    server.run_to("20s");
    server
}

fn goals(server: &Server) -> Vec<(Goal, Place)> {
    let goals = server.requests.iter().filter_map(|(_, request)| match request {
        HordeRequest::HeadFor { goal, place, .. } => Some((*goal, *place)),
        _ => None,
    });
    goals.collect()
}

fn switches(server: &Server) -> Vec<&'static str> {
    let switches = server.requests.iter().filter_map(|(_, request)| match request {
        HordeRequest::GoVirtual { .. } => Some("virtual"),
        HordeRequest::GoReal { .. } => Some("real"),
        _ => None,
    });
    switches.collect()
}

#[test]
fn a_horde_that_nobody_is_near_goes_virtual_instead_of_being_deleted() {
    let mut server = roaming("");
    assert_eq!(switches(server.run_to("1h")), ["virtual"]);
    assert_eq!((server.horde().members().len(), server.removals().len()), (10, 0));

    let mut server = roaming("roam.enabled=false");
    assert_eq!(
        (switches(server.run_to("2m")).len(), server.ending()),
        (0, Some(EndReason::Expired))
    );
}

#[test]
fn a_virtual_horde_wanders_within_its_range() {
    let goals = goals(roaming("roam.wander_interval=10s").run_to("10m"));
    assert_eq!(goals.len(), 59);
    assert!(goals.iter().all(|(goal, to)| *goal == Goal::Wander && to.point.length() <= 2000.0));
    assert!(goals.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn it_follows_the_nearest_noise_that_it_hears_and_later_wanders_again() {
    let mut server = roaming("");
    server.requests.clear();
    for (x, range) in [(300.0, 100.0), (900.0, 2000.0), (-700.0, 2000.0), (1500.0, 2000.0)] {
        server.director.handle_noise(Area::new([x, 0.0], range)).unwrap();
    }
    server.run_to("1m").director.handle_noise(Area::new([-710.0, 0.0], 2000.0)).unwrap();
    assert_eq!(goals(server.run_to("15m59s")), [(Goal::Noise, [-700.0, 0.0].into())]);
    assert_eq!(goals(server.run_to("16m2s"))[1].0, Goal::Wander);
}

#[test]
fn it_is_the_same_horde_when_found_again_less_those_who_fell_off_screen() {
    let mut server = roaming("");
    let (id, from) = (server.horde().id(), server.horde().area().centre.point);
    let before: Vec<_> = server.horde().members().cloned().collect();
    server.kill([1, 2]);
    server.director.handle_horde_moved(id, [7850.0, 0.0]).unwrap();
    assert_eq!(server.director.horde_overlapping(Area::new([7850.0, 0.0], 1.0)), Some(id));
    assert_eq!(switches(server.run_to("30s")), ["virtual"]);

    server.players = vec![player(1, 8700.0)];
    assert_eq!(switches(server.run_to("5m")), ["virtual", "real"]);
    assert_eq!((server.horde().members().len(), server.horde().corpses().len()), (8, 0));
    for (now, then) in server.horde().members().zip(&before[2..]) {
        assert_eq!((now.id, &now.outfit), (then.id, &then.outfit));
        assert!(now.place.point.distance(then.place.point - from + Point::new(7850.0, 0.0)) < 1e-6);
    }
    server.players = vec![player(1, 9000.0)];
    assert_eq!(switches(server.run_to("6m")).len(), 2, "between the two distances nothing changes");
}

#[test]
fn a_roaming_horde_ends_when_it_is_wiped_out_or_its_own_lifetime_is_over() {
    let mut server = roaming("roam.lifetime=1h");
    server.kill(1..=10);
    assert_eq!(server.run_to("21s").ending(), Some(EndReason::AllDead));

    let mut server = roaming("roam.lifetime=5m");
    assert_eq!(server.run_to("5m").ending(), None);
    assert_eq!(server.run_to("6m").removals().concat().len(), 10);
}

#[test]
fn a_horde_leaves_no_corpses_behind_when_it_goes() {
    let mut server = Server::new("roam.enabled=true");
    server.run_to("15s").kill([4]);
    server.players.clear();
    assert_eq!(server.run_to("19s").removals(), [[4]]);
}

#[test]
fn a_switch_is_asked_for_until_it_is_confirmed() {
    let mut server = roaming("");
    server.answers = |_| false;
    server.set("roam.enabled=false");
    assert_eq!(switches(server.run_to("35s")), ["virtual", "real", "real"]);
    server.answers = |_| true;
    assert_eq!(switches(server.run_to("5m")), ["virtual", "real", "real", "real"]);
}
