use crate::server::*;
use crate::{TICK, assert_about};

fn gaps(server: &Server) -> Vec<Span> {
    server.creations().windows(2).map(|pair| pair[1].0 - pair[0].0).collect()
}

#[test]
fn one_member_appears_every_250_ms_though_the_host_takes_seconds_to_answer() {
    for latency in [0, 110, 2000] {
        let mut server = Server::new("");
        server.latency = Span::from_millis(latency);
        assert_eq!(gaps(server.run_to("30s")), [Span::from_millis(250); 9]);
    }
}

#[test]
fn the_work_rotates_across_hordes_at_one_pace_for_all() {
    let mut server = Server::of("interval=1s min_size=40 max_size=40", locations(3), walkers());
    let turns: Vec<_> = server.run_to("8s").creations().iter().map(|c| c.1.get()).collect();
    assert_eq!(turns[turns.len() - 12..].windows(2).filter(|t| t[1] == t[0] % 3 + 1).count(), 11);
    assert!(gaps(&server).iter().all(|gap| *gap == Span::from_millis(250)));
}

#[test]
fn members_appear_in_the_circle_apart_from_players_and_each_other() {
    let tight = vec![Location::new("Yard", [0.0, 0.0], 35.0)];
    let mut server =
        Server::of("min_size=100 max_size=100 only_near_players=false", tight, walkers());
    server.players = vec![player(1, 0.0).sheltered()];
    server.latency = Span::from_secs(3);
    let places: Vec<_> = server.run_to("80s").creations().iter().map(|c| c.2).collect();
    assert_eq!(places.len(), 100);
    for (n, place) in places.iter().enumerate() {
        assert!((20.0..=35.0).contains(&place.point.length()));
        assert!(places[..n].iter().all(|other| other.distance(*place) >= 2.5));
    }
}

#[test]
fn the_spot_of_a_member_who_moved_or_died_is_free_again() {
    let mut server = Server::of("", vec![Location::new("Well", [0.0, 0.0], 1.0)], walkers());
    assert_eq!(server.run_to("11s").horde().created(), 1);
    assert_eq!(server.failures()[0], SpawnFailure::Crowded);
    assert_eq!(server.director.handle_moved(1, [10.0, 0.0]), Ok(true));
    assert_eq!(server.run_to("12s").horde().created(), 2);
    server.kill([2]);
    assert_eq!(server.run_to("13s").horde().created(), 3);
}

#[test]
fn sight_is_asked_about_only_for_living_players_within_200_m() {
    let mut server = Server::new("");
    server.players = vec![player(7, 200.0), Player::dead(8)];
    server.verdict = |spot| {
        let near = spot.place.distance([200.0, 0.0].into()) <= 200.0;
        assert_eq!(spot.watchers, if near { vec![7] } else { vec![] });
        if near { Verdict::Seen } else { Verdict::Clear }
    };
    let creations = server.run_to("20s").creations();
    assert_eq!(creations.len(), 10);
    assert!(creations.iter().all(|c| c.2.distance([200.0, 0.0].into()) > 200.0));
}

#[test]
fn members_appear_only_on_valid_ground() {
    let mut server = Server::new("");
    server.verdict =
        |spot| if spot.place.point.y < 0.0 { Verdict::BadGround } else { Verdict::Clear };
    assert_eq!(server.run_to("20s").creations().iter().filter(|c| c.2.point.y >= 0.0).count(), 10);
}

#[test]
fn a_player_who_comes_near_after_a_survey_spoils_it() {
    for (x, cause) in [(100.0, SpawnFailure::Seen), (0.0, SpawnFailure::NearPlayer)] {
        let mut server = Server::of("", vec![Location::new("Yard", [0.0, 0.0], 10.0)], walkers());
        server.run_to("10s").players[0] = player(1, x);
        server.step(TICK);
        assert_eq!((server.creations().len(), server.failures()), (0, vec![cause]));
    }
}

#[test]
fn classes_follow_their_weights_and_items_their_own_chances() {
    let loadout = walkers()
        .class("Runner", 3.0)
        .class("Never", 0.0)
        .attachment(ItemRoll::new("Helmet", 1.0))
        .attachment(ItemRoll::new("Vest", 50.0))
        .loot(ItemRoll::new("Bandage", 12.5))
        .loot(ItemRoll::new("Rounds", 50.0).quantity(3, 5).condition(40.0, 60.0));
    let many = "min_size=5000 max_size=5000 max_population=5000 pace=0 spacing=0 spot_tries=1";
    let mut server = Server::of(many, locations(1), loadout);
    let outfits: Vec<_> = server.run_to("140s").creations().iter().map(|c| c.3).collect();
    let has = |outfit: &Outfit, class| {
        outfit.attachments.iter().chain(&outfit.loot).any(|i| i.class == class)
    };
    let share = |test: &dyn Fn(&Outfit) -> bool, odds| {
        assert_about(outfits.iter().filter(|outfit| test(outfit)).count(), 5000, odds);
    };
    share(&|outfit| outfit.class == "Runner", 0.75);
    share(&|outfit| outfit.class == "Never", 0.0);
    share(&|outfit| has(outfit, "Helmet"), 0.01);
    share(&|outfit| has(outfit, "Bandage"), 0.125);
    share(&|outfit| has(outfit, "Vest") && has(outfit, "Rounds"), 0.25);
    share(&|outfit| has(outfit, "Bandage") && has(outfit, "Rounds"), 0.0625);

    let rounds: Vec<_> =
        outfits.iter().flat_map(|o| &o.loot).filter(|i| i.class == "Rounds").collect();
    for quantity in 3..=5 {
        assert_about(
            rounds.iter().filter(|i| i.quantity == quantity).count(),
            rounds.len(),
            1.0 / 3.0,
        );
    }
    assert!(rounds.iter().all(|item| (40.0..=60.0).contains(&item.condition)));
    assert_about(rounds.iter().filter(|item| item.condition < 45.0).count(), rounds.len(), 0.25);
}

#[test]
fn formation_pauses_below_25_frames_and_resumes_only_at_30() {
    let mut server = Server::new("min_size=100 max_size=100");
    server.run_to("10s");
    for (rate, forms) in [(25.0, true), (24.9, false), (29.9, false), (30.0, true), (26.0, true)] {
        server.director.handle_frame_rate(rate).unwrap();
        let before = server.creations().len();
        (0..40).for_each(|_| server.step(TICK));
        assert_eq!(server.creations().len() > before, forms, "at {rate}");
    }
    let changes =
        server.events.iter().filter(|(_, e)| matches!(e, HordeEvent::Paused | HordeEvent::Resumed));
    assert_eq!((changes.count(), server.failures()), (2, vec![]));
}

#[test]
fn ten_failures_in_a_row_end_a_horde_and_a_success_resets_the_count() {
    let mut server = Server::new("");
    server.verdict = |_| Verdict::BadGround;
    assert_eq!(server.run_to("12s").failures().len(), 9);
    server.verdict = |_| Verdict::Clear;
    assert_eq!(server.run_to("12.4s").horde().created(), 1);
    server.verdict = |_| Verdict::BadGround;
    assert_eq!(server.run_to("19s").failures(), [SpawnFailure::BadGround; 19]);
    assert_eq!((server.ending(), server.removals()), (Some(EndReason::Failures), vec![vec![1]]));
}

#[test]
fn a_member_created_too_late_is_removed() {
    let mut server = Server::new("max_failures=1 timeout=1s");
    server.answers = |request| !matches!(request, HordeRequest::Create { .. });
    assert_eq!(server.run_to("15s").ending(), Some(EndReason::Failures));
    assert_eq!(server.failures()[0], SpawnFailure::TimedOut);
    let HordeRequest::Create { ticket, .. } = server.requests[1].1 else { panic!() };
    (0..2).for_each(|_| server.director.answer(ticket, Answer::Created(77)).unwrap());
    assert_eq!(server.run_to("16s").removals(), [[77]]);
}

#[test]
fn a_repeated_answer_changes_nothing_and_a_second_body_is_removed() {
    let mut server = Server::new("");
    let HordeRequest::Create { ticket, .. } = server.run_to("15s").requests[1].1 else { panic!() };
    for answer in [Answer::Created(1), Answer::Failed, Answer::Created(99)] {
        server.director.answer(ticket, answer).unwrap();
    }
    assert_eq!(server.run_to("16s").removals(), [[99]]);
    assert!(server.horde().members().map(|member| member.id).eq(1..=10));
}

#[test]
fn an_answer_that_does_not_suit_is_refused_and_the_request_goes_on_waiting() {
    let mut server = Server::new("");
    server.run_to("10.1s").answers = |_| false;
    let HordeRequest::Survey { ticket, .. } = server.run_to("10.25s").requests[2].1 else {
        panic!()
    };
    let director = &mut server.director;
    let stranger = Ticket::new(99).unwrap();
    assert_eq!(director.answer(stranger, Answer::Created(5)), Err(Error::UnknownTicket(stranger)));
    for answer in [Answer::Done, Answer::Surveyed(vec![Verdict::Clear])] {
        assert!(matches!(director.answer(ticket, answer), Err(Error::WrongAnswer { .. })));
    }
    director.answer(ticket, Answer::Surveyed(vec![Verdict::Clear; 8])).unwrap();

    let HordeRequest::Create { ticket, .. } = server.run_to("10.3s").requests[3].1 else {
        panic!()
    };
    assert_eq!(server.director.answer(ticket, Answer::Created(1)), Err(Error::MemberInUse(1)));
    server.director.answer(ticket, Answer::Created(2)).unwrap();
    assert_eq!(server.horde().created(), 2);
}

#[test]
fn a_horde_whose_loadout_was_patched_away_ends() {
    let mut server = Server::new("");
    server.run_to("10s").director.set_catalogue(Catalogue::default());
    assert_eq!(server.run_to("15s").failures(), [SpawnFailure::NoLoadout; 10]);
    assert_eq!(server.director.reserved(), 0);
}

#[test]
fn a_host_that_falls_behind_has_twelve_members_to_create_at_most() {
    let mut server = Server::new("min_size=50 max_size=50");
    server.answers = |request| !matches!(request, HordeRequest::Create { .. });
    assert_eq!(server.run_to("19s").creations().len(), 12);
}

#[test]
fn a_vetoed_spot_is_one_try_and_not_a_whole_failure() {
    let mut server = Server::new("max_failures=2 spot_tries=3");
    server.answers = |request| !matches!(request, HordeRequest::Create { .. });
    let mut vetoes = 0;
    while server.director.hordes().is_empty() || server.ending().is_none() {
        server.step(crate::TICK);
        if let Some((_, HordeRequest::Create { ticket, .. })) = server.requests.pop() {
            server.director.answer(ticket, Answer::Vetoed(SpawnFailure::Seen)).unwrap();
            vetoes += 1;
        }
    }
    server.step(crate::TICK);
    assert_eq!((vetoes, server.failures()), (6, vec![SpawnFailure::Seen; 2]));
}
