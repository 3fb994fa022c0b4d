//! Exact resumes, restarts and damaged saves.

use crate::game::*;

/// A busy moment: a full pool, a pin, an always-real set, a kill box, and a host that drops answers.
fn busy() -> (Game, [SetId; 2]) {
    let mut game = Game::battlefield(&[
        ("max_groups", "4"),
        ("kill_boxes.enabled", "true"),
        ("guards.check_spot", "true"),
    ]);
    (0..3).for_each(|at| _ = game.vehicle(300.0 + 100.0 * f64::from(at), 2));
    let [pinned, always, boxed] = [20_000.0, 30_000.0, 5000.0].map(|x| game.squad(x, 2));
    game.edit(boxed).terms.pool = game.spawner.define_pool(Pool::new("targets")).unwrap();
    game.edit(always).terms.policy = Policy::AlwaysReal;
    game.spawner.pin(&game.land, pinned).unwrap();
    game.spawner.set_kill_box(1, KillBox::new([5000.0, 0.0], None)).unwrap();
    game.host_answers(|request| (request.ticket.get() % 7 != 0).then_some(Answer::Done));
    game.walk_to(0.0);
    (game, [pinned, always])
}

fn save(game: &Game) -> Vec<u8> {
    postcard::to_allocvec(&(game.spawner.durable_record(), game.spawner.resume_record())).unwrap()
}

#[test]
fn a_spawner_reloaded_at_every_tick_is_the_same_as_one_that_never_stops() {
    let ((mut steady, _), (mut reloaded, _)) = (busy(), busy());
    for tick in 0..40 * 70 {
        for game in [&mut steady, &mut reloaded] {
            game.walk_to(f64::from(tick) * 2.0);
            game.tick();
        }
        let bytes = save(&reloaded);
        assert!(bytes == save(&steady), "tick {tick}");
        let (durable, resume) = postcard::from_bytes(&bytes).unwrap();
        reloaded.spawner =
            Spawner::restore(steady.spawner.settings().clone(), durable, Some(resume)).unwrap();
    }
    assert!(steady.spawner.counters().timed_out > 0 && steady.spawner.counters().despawned > 0);
    assert_eq!((steady.requests, steady.notices), (reloaded.requests, reloaded.notices));
}

#[test]
fn after_a_restart_all_is_virtual_and_no_ticket_or_incarnation_is_used_again() {
    let (mut game, kept) = busy();
    game.run(2.0);
    let (last, old_bodies) = (game.requests.last().unwrap().1.ticket, game.in_host.clone());
    game.spawner =
        Spawner::restore(game.spawner.settings().clone(), game.spawner.durable_record(), None)
            .unwrap();
    assert_eq!((game.spawner.sets(), game.spawner.observers().count()), (vec![], 0));
    assert_eq!(game.spawner.answer(last, Answer::Done), Err(Error::UnknownTicket(last)));
    game.requests.clear();
    game.in_host.clear();
    game.host_behaves();
    game.run(5.0);
    assert_eq!(game.spawner.sets(), kept.map(|set| (set, Stage::Real)));
    assert!(
        game.requests[0].1.ticket > last && game.in_host.keys().min() > old_bodies.keys().max()
    );
    assert!(game.spawner.pool("targets").is_some() && game.spawner.kill_boxes().count() == 1);
}

#[test]
fn a_restart_does_not_lose_a_patrol_that_the_caller_had_not_been_told_of() {
    let mut game = Game::ambient(&[]);
    game.spawner.set_spawn_point(1, SpawnPoint::new([300.0, 0.0], [("patrol", 1.0)])).unwrap();
    game.walk_to(0.0);
    game.spawner.advance(TICK, &game.land);
    let restarted =
        Spawner::restore(SpawnSettings::ambient(), game.spawner.durable_record(), None).unwrap();
    let spent = |spawner: &Spawner| spawner.spawn_points().all(|(.., spent)| spent);
    assert!(spent(&game.spawner) && !spent(&restarted));
}

#[test]
fn tiers_from_different_moments_are_refused() {
    let (mut game, _) = busy();
    let durable = game.spawner.durable_record();
    game.tick();
    let error =
        Spawner::restore(SpawnSettings::default(), durable, Some(game.spawner.resume_record()))
            .unwrap_err();
    assert_eq!(error, Error::Damaged("its tiers do not match"));
}

#[test]
fn a_save_with_any_byte_changed_is_refused_or_runs() {
    let (mut game, _) = busy();
    game.run(12.0);
    let (bytes, mut refused) = (save(&game), 0);
    for (at, flip) in (0..bytes.len()).flat_map(|at| [(at, 1), (at, 0x44)]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= flip;
        let Ok((durable, resume)) = postcard::from_bytes(&damaged) else { continue };
        let Ok(mut spawner) =
            Spawner::restore(game.spawner.settings().clone(), durable, Some(resume))
        else {
            refused += 1;
            continue;
        };
        for _ in 0..20 {
            spawner.advance(Span::from_secs(2), &game.land);
            while let Some(request) = spawner.poll_request() {
                let _ = spawner.answer(request.ticket, Answer::Done);
            }
        }
    }
    assert!(refused > 100, "{refused}");
}
