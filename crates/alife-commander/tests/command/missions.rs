//! Missions for players come from the war, and end by what really happens.

use alife_commander::*;
use alife_runtime::world::{JobId, JobOutcome, JobReason};
use alife_runtime::*;

use crate::game::*;

/// Waits for a mission of a kind, and has a player accept it.
#[track_caller]
fn accept(game: &mut Game, kind: MissionKind) -> (JobId, PlayerId) {
    let listed = |game: &Game| game.plan_of("blue").missions.into_iter().find(|it| it.kind == kind);
    game.until(180, |game| listed(game).is_some());
    let job = listed(game).unwrap().job;
    assert!(game.all::<MissionOffered>().iter().any(|it| it.job == job && it.kind == kind));
    let player = game.edit().join_player("Ada").unwrap();
    game.edit().set_player_side(player, Some("blue")).unwrap();
    game.edit().accept_job(job, vec![player.into()], Span::from_mins(30)).unwrap();
    (job, player)
}

#[track_caller]
fn outcome(game: &mut Game, (job, player): (JobId, PlayerId), minutes: u64) -> JobOutcome {
    let ended = |game: &Game| game.all::<MissionEnded>().into_iter().find(|it| it.job == job);
    game.until(minutes, |game| ended(game).is_some());
    let ended = ended(game).unwrap();
    assert_eq!(ended.answerers, [player.into()]);
    ended.outcome
}

fn wreck(game: &mut Game, group: GroupId) {
    let vehicles: Vec<VehicleId> =
        game.world().group(group).unwrap().vehicles().map(|it| it.id()).collect();
    vehicles.into_iter().for_each(|vehicle| game.edit().destroy(vehicle, None).unwrap());
}

#[test]
fn a_site_is_scouted_by_going_there_and_taken_by_taking_it() {
    let mut game = Game::new("scouts = false", &port_and_fort(1, 0));
    game.runtime().set("commander.blue.reserve", "1").unwrap();
    let scouting = accept(&mut game, MissionKind::Scout);
    game.run(5);
    assert_eq!((game.assessment("Fort").looked, game.all::<MissionEnded>().len()), (None, 0));
    game.edit().place_player(scouting.1, [5820.0, 4000.0]).unwrap();
    assert_eq!(outcome(&mut game, scouting, 1), JobOutcome::Completed);
    assert!(game.assessment("Fort").looked.is_some());

    game.edit().place_player(scouting.1, [100.0, 100.0]).unwrap();
    let taking = accept(&mut game, MissionKind::Take);
    game.edit().place_player(taking.1, [6000.0, 4000.0]).unwrap();
    assert_eq!(outcome(&mut game, taking, 3), JobOutcome::Completed);
    assert_eq!(game.owner("Fort"), "blue");
}

#[test]
fn a_site_is_held_if_the_attack_on_it_fails() {
    let result = |defenders| {
        let mut game =
            Game::new("", &[site("Port", [2000, 4000], "blue"), blue(defenders, "Port")]);
        for _ in 0..6 {
            game.edit()
                .add_group(NewGroup::new("rifle-squad", "red", [3500.0, 4000.0]).role("advance"))
                .unwrap();
        }
        let holding = accept(&mut game, MissionKind::Hold);
        outcome(&mut game, holding, 150)
    };
    assert_eq!([12, 1].map(result), [JobOutcome::Completed, JobOutcome::Failed(JobReason::Lost)]);
}

#[test]
fn an_escort_ends_with_the_delivery_or_the_loss_of_the_convoy() {
    let result = |is_wrecked| {
        let port = site("Port", [2000, 4000], "blue") + "stock = { ore = 500 }\n";
        let mill = site("Mill", [9000, 4000], "blue") + "wants = { ore = 100 }\n";
        let mut game = Game::new(
            "",
            &[port, mill, blue(1, "Port"), force("blue", 1, "convoy", "Port", "haul")],
        );
        let escort = accept(&mut game, MissionKind::Escort);
        if is_wrecked {
            let convoy =
                game.groups("blue").iter().find(|it| it.template() == "convoy").unwrap().id();
            wreck(&mut game, convoy);
        }
        outcome(&mut game, escort, 60)
    };
    assert_eq!(
        [false, true].map(result),
        [JobOutcome::Completed, JobOutcome::Failed(JobReason::Lost)]
    );
}

#[test]
fn a_convoy_that_was_seen_is_to_be_wrecked_before_it_delivers() {
    let result = |is_wrecked| {
        let mut game = Game::new("forbidden = ['Fort']", &port_and_fort(1, 0));
        let (convoy, fort) = (game.put("convoy", "red", [13_000.0, 4000.0]), game.site("Fort"));
        game.edit().add_goods(convoy, "ore", 50).unwrap();
        game.edit().order(convoy, Order::deliver(fort)).unwrap();
        game.run(1);
        assert!(game.plan_of("blue").missions.is_empty());
        game.edit().report_sighting("blue", convoy).unwrap();
        let mission = accept(&mut game, MissionKind::Destroy);
        assert_eq!(game.plan_of("blue").missions[0].text, "destroy the convoy");
        if is_wrecked {
            wreck(&mut game, convoy);
        }
        outcome(&mut game, mission, 60)
    };
    assert_eq!(
        [true, false].map(result),
        [JobOutcome::Completed, JobOutcome::Failed(JobReason::TargetGone)]
    );
}

#[test]
fn a_battery_that_was_heard_is_to_be_silenced_even_across_a_restart() {
    let mut game = Game::new("forbidden = ['Fort']", &port_and_fort(1, 0));
    let guns = game.put("artillery", "red", [9000.0, 4000.0]);
    game.run(2);
    game.edit().order(guns, Order::shell([2500.0, 4000.0], 3)).unwrap();
    let mission = accept(&mut game, MissionKind::Silence);
    let listed = game.plan_of("blue").missions.into_iter().find(|it| it.job == mission.0);
    assert_eq!(listed.unwrap().text, "silence the battery near Fort");
    game.restart();
    game.run(5);
    wreck(&mut game, guns);
    assert_eq!(outcome(&mut game, mission, 1), JobOutcome::Completed);
}
