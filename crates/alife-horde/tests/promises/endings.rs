use crate::TICK;
use crate::server::*;

fn formed(changes: &str) -> Server {
    let mut server = Server::new(changes);
    server.run_to("10s").set("interval=1d");
    server.run_to("25s");
    server
}

#[test]
fn the_lifetime_starts_when_formation_ends() {
    let mut server = Server::new("lifetime=1m");
    server.director.handle_frame_rate(1.0).unwrap();
    assert_eq!(server.run_to("5m").horde().phase(), Phase::Forming);
    server.director.handle_frame_rate(60.0).unwrap();
    server.run_to("7m");
    let when =
        |test: fn(&HordeEvent) -> bool| server.events.iter().find(|(_, e)| test(e)).unwrap().0;
    let formed = when(|event| matches!(event, HordeEvent::Formed { size: 10, .. }));
    let leaving = when(|event| matches!(event, HordeEvent::Notice { notice: Notice::Leaving, .. }));
    assert_eq!((leaving - formed, server.ending()), (Span::from_mins(1), Some(EndReason::Expired)));
}

#[test]
fn the_lifetime_runs_on_world_time_and_removal_on_host_time() {
    let mut server = formed("lifetime=1m");
    let at = |world, host| Now {
        world: WorldTime::ZERO + Span::from_secs(world),
        host: HostTime::ZERO + Span::from_secs(host),
    };
    server.director.advance(at(25, 900), &[]);
    assert_eq!(server.director.poll_request(), None);
    (100..200).for_each(|world| server.director.advance(at(world, 901), &[]));
    assert_eq!(server.horde().members().len(), 7);
}

#[test]
fn a_lifetime_of_0_lasts_until_all_are_dead() {
    let mut server = formed("lifetime=0");
    server.kill(1..=8);
    assert!(server.director.handle_gone(9));
    assert_eq!(server.run_to("2h").ending(), None);
    server.kill([10]);
    assert_eq!(server.run_to("121m").ending(), Some(EndReason::AllDead));
}

#[test]
fn a_timed_horde_keeps_its_slots_until_its_time_though_all_are_dead() {
    let mut server = formed("lifetime=1m");
    server.kill(1..=10);
    assert_eq!(server.run_to("1m").director.reserved(), 10);
    assert_eq!(server.run_to("2m").director.reserved(), 0);
}

#[test]
fn members_and_corpses_are_removed_in_threes() {
    let mut server = formed("lifetime=1m");
    server.kill([2, 1]);
    assert_eq!(server.run_to("2m").removals(), [&[3, 4, 5][..], &[6, 7, 8], &[9, 10, 2], &[1]]);
    let times: Vec<_> = server.requests.iter().rev().take(4).map(|(at, _)| *at).collect();
    assert!(times.windows(2).all(|pair| pair[0] - pair[1] == Span::from_millis(250)));
}

#[test]
fn kept_corpses_are_left_to_the_game() {
    let mut server = formed("lifetime=1m keep_corpses=true");
    server.kill(1..=6);
    assert_eq!(server.run_to("2m").removals().concat(), [7, 8, 9, 10]);
    assert_eq!(server.ending(), Some(EndReason::Expired));
}

#[test]
fn corpses_above_25_are_always_removed_oldest_first() {
    let mut server = formed("min_size=40 max_size=40 keep_corpses=true");
    server.kill((16..=40).rev());
    assert!(server.run_to("30s").removals().is_empty());
    server.kill(1..=4);
    assert_eq!(server.run_to("35s").removals(), [&[40, 39, 38][..], &[37]]);
    assert_eq!(server.horde().corpses().len(), 25);
}

#[test]
fn clean_up_goes_on_while_formation_is_paused() {
    let mut server = formed("lifetime=1m max_corpses=1");
    server.director.handle_frame_rate(5.0).unwrap();
    server.kill(1..=3);
    assert_eq!(server.run_to("30s").removals(), [[1, 2]]);
    assert_eq!(server.run_to("2m").ending(), Some(EndReason::Expired));
}

#[test]
fn a_horde_holds_its_slots_until_removal_is_confirmed_or_asked_three_times() {
    let mut server = formed("min_size=2 max_size=2");
    server.answers = |_| false;
    server.director.dismiss(server.horde().id()).unwrap();
    assert_eq!(server.run_to("54s").director.reserved(), 2);
    assert_eq!(server.run_to("56s").director.reserved(), 0);
    assert_eq!(server.removals(), [[1, 2]; 3]);
    assert!(
        server
            .events
            .iter()
            .any(|(_, e)| matches!(e, HordeEvent::Abandoned(r) if r.members == [1, 2]))
    );
}

#[test]
fn a_member_on_its_way_when_the_horde_ends_is_removed_with_it() {
    let mut server = Server::new("");
    server.latency = Span::from_secs(1);
    server.run_to("11.1s").dismiss_all();
    assert_eq!((server.removals(), server.ending()), (vec![vec![1]], Some(EndReason::Dismissed)));
}

#[test]
fn a_location_is_used_again_only_if_locations_are_released() {
    for (release, again) in [("true", true), ("false", false)] {
        let mut server = Server::new(&format!("release_locations={release}"));
        server.attempt().unwrap();
        server.dismiss_all();
        assert_eq!(server.attempt().is_ok(), again);
    }
}

fn notices(server: &Server) -> Vec<(Notice, Option<&str>)> {
    let notices = server.events.iter().filter_map(|(_, event)| match event {
        HordeEvent::Notice { notice, location, .. } => Some((*notice, location.as_deref())),
        _ => None,
    });
    notices.collect()
}

#[test]
fn notices_follow_their_three_switches() {
    use Notice::{Appeared, Leaving};
    for (changes, expected) in [
        ("", &[(Appeared, Some("L0")), (Leaving, Some("L0"))][..]),
        ("announce_location=false", &[(Appeared, None), (Leaving, None)]),
        ("announce_start=false", &[(Leaving, Some("L0"))]),
        ("announce_end=false", &[(Appeared, Some("L0"))]),
    ] {
        let mut server = formed(changes);
        server.dismiss_all();
        assert_eq!(notices(&server), expected);
    }
}

#[test]
fn the_notice_comes_with_the_first_member_and_a_horde_that_never_appeared_gives_none() {
    let mut server = Server::new("");
    assert_eq!(notices(server.run_to("10s")), []);
    server.step(TICK);
    assert_eq!(notices(&server).len(), 1);

    let mut server = Server::new("");
    server.verdict = |_| Verdict::Seen;
    assert_eq!(notices(server.run_to("19s")), []);
    assert_eq!(server.ending(), Some(EndReason::Failures));
}
