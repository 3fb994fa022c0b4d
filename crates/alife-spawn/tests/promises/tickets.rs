//! A host that answers late, twice, out of order, with a failure, or never.

use crate::game::*;

fn incarnation(request: &Request) -> Incarnation {
    match request.action {
        Action::Spawn { incarnation, .. } | Action::Remove { incarnation, .. } => incarnation,
        _ => panic!("{request:?}"),
    }
}

/// A lone man whose spawn the host has not answered.
fn unanswered() -> (Game, SetId, Request) {
    let mut game = Game::battlefield(&[]);
    let set = game.squad(500.0, 1);
    game.host_answers(|_| None);
    game.walk_to(0.0);
    game.tick();
    let request = game.requests[0].1;
    game.host_behaves();
    (game, set, request)
}

#[test]
fn the_host_owns_a_set_from_its_first_spawn_request_to_its_last_removal() {
    let (mut game, set, spawn) = unanswered();
    assert!(matches!(game.notices[..], [Notice::Taken { set: taken, .. }] if taken == set));
    assert_eq!(game.why(set), "spawning, claimed by observer 1 at 500 m: the host owes 1 answer");
    game.answer(&spawn, Answer::Done).unwrap();
    game.host_answers(|_| None);
    game.walk_to(9000.0);
    game.run(35.0);
    let removal = game.requests[1].1;
    assert_eq!((game.stage(set), game.used().groups), (Stage::Despawning, 1));
    // The last report is written back with the removal, and none after it.
    assert!(game.spawner.is_owned(set) && game.spawner.recognises(spawn.body, incarnation(&spawn)));
    game.answer(&removal, Answer::Done).unwrap();
    assert!(!game.spawner.recognises(spawn.body, incarnation(&spawn)));
    game.tick();
    assert!(matches!(game.notices[..], [.., Notice::Released { set: given, .. }] if given == set));
}

#[test]
fn a_time_out_raises_the_incarnation_and_a_late_success_gets_a_removal() {
    let (mut game, set, late) = unanswered();
    game.run(9.9);
    assert_eq!(game.requests.len(), 1);
    game.run(5.0);
    assert!(
        game.stage(set) == Stage::Real
            && game.spawner.incarnation(late.body) > Some(incarnation(&late))
    );
    game.answer(&late, Answer::Done).unwrap();
    game.tick();
    assert_eq!(incarnation(&game.requests.last().unwrap().1), incarnation(&late));
    assert_eq!(
        game.in_host.keys().copied().collect::<Vec<_>>(),
        [game.spawner.incarnation(late.body).unwrap()]
    );
}

#[test]
fn a_garrison_of_20_stays_20_when_answers_are_lost() {
    let mut game = Game::battlefield(&[]);
    let garrison = game.squad(500.0, 20);
    game.host_answers(|request| {
        matches!(request.action, Action::Remove { .. }).then_some(Answer::Done)
    });
    game.walk_to(0.0);
    for tick in 0..40 * 120 {
        let seen = game.spawns().len();
        game.tick();
        for (_, made) in game.spawns().split_off(seen) {
            game.in_host.insert(incarnation(&made), made.body);
        }
        assert!(game.in_host.len() <= 20);
        if tick == 40 * 40 {
            game.host_behaves();
        }
    }
    assert_eq!((game.stage(garrison), game.in_host.len()), (Stage::Real, 20));
    assert!(game.spawner.counters().timed_out >= 40);
}

#[test]
fn a_request_that_no_longer_makes_sense_is_withdrawn() {
    let (mut game, set, late) = unanswered();
    game.walk_to(9000.0);
    game.run(1.1);
    assert_eq!(game.stage(set), Stage::Virtual);
    game.answer(&late, Answer::Done).unwrap();
    game.tick();
    assert!(game.in_host.is_empty());
    assert!(
        matches!(game.notices[..], [Notice::Taken { set: taken, .. }, Notice::Released { set: given, .. }] if [taken, given] == [set; 2])
    );
}

#[test]
fn a_removal_that_overtook_its_spawn_does_not_count_for_it() {
    let (mut game, _, spawn) = unanswered();
    game.host_answers(|_| None);
    game.walk_to(9000.0);
    game.run(1.1);
    let early = game.requests[1].1;
    game.answer(&spawn, Answer::Done).unwrap();
    game.spawner.answer(early.ticket, Answer::Done).unwrap();
    game.run(1.0);
    game.host_behaves();
    game.run(10.0);
    assert_eq!((game.in_host.len(), game.spawner.open_tickets()), (0, 0));
}

#[test]
fn an_unknown_repeated_or_unfitting_answer_is_a_harmless_error() {
    let (mut game, _, spawn) = unanswered();
    let (before, never) = (game.spawner.resume_record(), Ticket::new(999).unwrap());
    assert_eq!(game.spawner.answer(never, Answer::Done), Err(Error::UnknownTicket(never)));
    let unfitting = game.spawner.answer(spawn.ticket, Answer::Blocked).unwrap_err();
    assert_eq!(unfitting.to_string(), format!("ticket {} takes done or failed", spawn.ticket));
    assert_eq!(game.spawner.resume_record(), before);
    game.answer(&spawn, Answer::Done).unwrap();
    let before = game.spawner.resume_record();
    assert_eq!(
        game.spawner.answer(spawn.ticket, Answer::Failed),
        Err(Error::UnknownTicket(spawn.ticket))
    );
    assert_eq!(game.spawner.resume_record(), before);
}

#[test]
fn failures_back_off_up_to_a_limit_and_give_the_slot_back_meanwhile() {
    let mut game = Game::battlefield(&[]);
    let set = game.squad(500.0, 1);
    game.host_answers(|_| Some(Answer::Failed));
    game.walk_to(0.0);
    game.run(100.0);
    let gaps: Vec<_> =
        game.spawns().windows(2).map(|pair| (pair[1].0 - pair[0].0) / 1000).collect();
    assert_eq!(gaps, [1, 2, 4, 8, 16, 30, 30]);
    assert_eq!((game.used(), game.spawner.is_owned(set)), (Load::default(), false));
    assert!(game.why(set).ends_with("the host failed; next try in 22 s"), "{}", game.why(set));
}

#[test]
fn one_member_that_always_fails_does_not_hold_up_the_others() {
    let mut game = Game::battlefield(&[]);
    let broken = body(game.squad(500.0, 4), 0);
    game.host_answers(move |request| {
        Some(if request.body == broken { Answer::Failed } else { Answer::Done })
    });
    game.walk_to(0.0);
    game.run(3.0);
    assert_eq!(game.in_host.len(), 3);
}

#[test]
fn a_host_that_is_always_slower_than_the_time_out_is_heard_in_the_end() {
    let mut game = Game::battlefield(&[]);
    let set = game.squad(500.0, 3);
    game.host_answers(|_| None);
    game.walk_to(0.0);
    let mut answered = 0;
    for _ in 0..40 * 300 {
        game.tick();
        while let Some(&(_, request)) =
            game.requests.get(answered).filter(|(at, _)| at + 15_000 <= game.millis)
        {
            game.answer(&request, Answer::Done).unwrap();
            answered += 1;
        }
    }
    assert_eq!((game.stage(set), game.in_host.len()), (Stage::Real, 3));
}

#[test]
fn a_silent_host_costs_bounded_memory_and_requests_are_kept_until_polled() {
    let mut game = Game::battlefield(&[("tickets.remembered", "8")]);
    game.squad(500.0, 3);
    game.walk_to(0.0);
    (0..3600).for_each(|_| game.spawner.advance(Span::from_secs(1), &game.land));
    let requests: Vec<_> = std::iter::from_fn(|| game.spawner.poll_request()).collect();
    assert_eq!(requests.len() as u64, game.spawner.counters().timed_out + 3);
    assert_eq!(
        requests.iter().filter(|request| game.spawner.request(request.ticket).is_some()).count(),
        8 + 3
    );
}

#[test]
fn a_removal_is_repeated_until_the_host_confirms_it() {
    let (mut game, set, spawn) = unanswered();
    game.answer(&spawn, Answer::Done).unwrap();
    let mut answers = [None, Some(Answer::Failed), None].into_iter();
    game.host_answers(move |_| answers.next().unwrap_or(Some(Answer::Done)));
    game.walk_to(9000.0);
    game.seconds_until_virtual(set);
    assert_eq!((game.removals().len(), game.in_host.len()), (4, 0));
}

#[test]
fn a_vehicle_boarded_as_it_was_being_removed_stays_if_the_host_refuses() {
    let mut game = Game::battlefield(&[]);
    let truck = game.vehicle(500.0, 0);
    game.walk_to(0.0);
    game.run(40.0);
    game.host_answers(|_| None);
    game.spawner.dismiss(&game.land, truck);
    game.tick();
    game.put_with(1, ObserverKind::Vehicle, 500.0, |player| player.aboard = Some(body(truck, 0)));
    let removal = game.requests.last().unwrap().1;
    game.answer(&removal, Answer::Failed).unwrap();
    game.run(60.0);
    assert_eq!((game.stage(truck), game.removals().len(), game.in_host.len()), (Stage::Real, 1, 1));
}

#[test]
fn once_faults_stop_the_queue_drains_within_70_s_and_a_turn_for_each_set_and_body() {
    for faulty_seconds in [5.0, 45.0, 200.0, 215.0, 230.0] {
        let mut game = Game::battlefield(&[]);
        let sets = [500.0; 20].map(|x| game.vehicle(x, 7));
        let mut chance = alife_core::Chance::new(5);
        game.host_answers(move |_| chance.happens(0.3).then_some(Answer::Failed));
        game.walk_to(0.0);
        game.run(faulty_seconds);
        game.host_behaves();
        game.run(70.0 + 0.3 * (20.0 + 8.0));
        assert_eq!((game.real(sets), game.in_host.len()), ([true; 20], 160));
    }
}

#[test]
fn a_refusal_does_not_bring_back_a_vehicle_whose_earlier_removal_went_unanswered() {
    let mut game = Game::battlefield(&[]);
    let truck = game.vehicle(500.0, 0);
    game.walk_to(0.0);
    game.run(40.0);
    let mut answers = [None, Some(Answer::Failed)].into_iter();
    game.host_answers(move |_| answers.next().unwrap_or(Some(Answer::Done)));
    game.spawner.dismiss(&game.land, truck);
    game.tick();
    game.in_host.clear();
    game.put_with(1, ObserverKind::Vehicle, 500.0, |player| player.aboard = Some(body(truck, 0)));
    game.run(20.0);
    assert_eq!((game.stage(truck), game.in_host.len()), (Stage::Real, 1));
}
