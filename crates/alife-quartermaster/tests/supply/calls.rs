//! What a host can ask for: goods, a lift, reinforcements and a forward base.

use alife_quartermaster::{FoundBase, Quartermaster};
use alife_runtime::world::{JobOutcome, JobReason, JobStage, Sink, Work};
use alife_runtime::*;

use crate::game::*;

fn failed(reason: JobReason) -> (JobOutcome, u64) {
    (JobOutcome::Failed(reason), 0)
}

#[test]
fn goods_are_brought_to_a_site_a_group_or_open_country() {
    let mut game = Game::new(&at_war(""));
    let squad = game.put("rifle-squad", "blue", [4000.0, 500.0]);
    for (at, holder) in [
        ([10_000.0, 3000.0], None),
        ([4000.0, 500.0], Some(squad.into())),
        ([6000.0, 5000.0], None),
    ] {
        let job = game.call(at, Work::goods("supplies", 70, holder));
        game.until(1500, |game| game.world().job(job).unwrap().stage == JobStage::Accepted);
        assert_eq!(game.finish(job, 1200), (JobOutcome::Completed, 70));
    }
    assert_eq!(game.world().goods_count(squad, "supplies"), 70);
    let drop = game.world().site_at([6000.0, 5000.0]).unwrap().id();
    game.edit().add_goods(drop, "supplies", -60).unwrap();
    game.edit().load_goods(squad, drop, None, None).unwrap();
    game.until(200, |game| !game.world().contains(drop));
}

#[test]
fn a_call_for_goods_says_why_it_waits_and_outlasts_a_lost_convoy() {
    let mut game =
        Game::new(&at_war("").replace("wants = { supplies = 300 }", "wants = { supplies = 0 }"));
    let job = game.call([10_000.0, 3000.0], Work::goods("salt", 6000, None));
    game.run(30);
    assert_eq!(game.world().job(job).unwrap().reason, Some(JobReason::NoStock));
    let port = game.site("Port");
    game.edit().add_goods(port, "salt", 20_000).unwrap();
    game.until(100, |game| game.laden().len() == 2);
    let convoy = game.laden()[0].id();
    game.edit().remove_group(convoy, Sink::Deleted).unwrap();
    assert_eq!(game.finish(job, 3600), (JobOutcome::Completed, 6000));
}

#[test]
fn a_call_for_more_than_its_holder_can_carry_ends_with_what_fitted() {
    let mut game = Game::new(&at_war(""));
    let sentry = game.put("sentry", "blue", [2000.0, 2000.0]);
    let leader = game.world().group(sentry).unwrap().leader().id();
    for (holder, fits) in [(Entity::from(leader), 40), (sentry.into(), 40)] {
        let job = game.call([2000.0, 2000.0], Work::goods("supplies", 500, Some(holder)));
        assert_eq!(game.finish(job, 1800), (JobOutcome::Failed(JobReason::NoRoom), fits));
    }
}

#[test]
fn a_call_that_is_cancelled_turns_its_convoy_back() {
    let mut game =
        Game::new(&at_war("").replace("wants = { supplies = 300 }", "wants = { supplies = 0 }"));
    let job = game.call([10_000.0, 3000.0], Work::goods("supplies", 50, None));
    game.run(100);
    game.edit().end_job(job, JobOutcome::Cancelled).unwrap();
    game.run(600);
    assert_eq!((game.deliveries("Fort"), game.deliveries("Port")), (vec![], vec![50]));
}

#[test]
fn a_lift_is_given_only_when_riding_is_quicker_than_walking() {
    let mut game = Game::new(&at_war(""));
    let squad = game.put("rifle-squad", "blue", [9000.0, 500.0]);
    let job = game.call([2000.0, 500.0], Work::lift(squad));
    assert_eq!(game.finish(job, 20), failed(JobReason::NoneSuitable));

    game.edit()
        .add_group(NewGroup::new("convoy", "blue", [1000.0, 3000.0]).role("transport"))
        .unwrap();
    game.run(1);
    let job = game.call([9300.0, 500.0], Work::lift(squad));
    assert_eq!(game.finish(job, 20), failed(JobReason::NotNeeded));
    let job = game.call([2000.0, 500.0], Work::lift(squad));
    assert_eq!(game.finish(job, 1000), (JobOutcome::Completed, 1));
    let squad = game.world().group(squad).unwrap();
    assert!(squad.carrier().is_none() && squad.place().distance([2000.0, 500.0].into()) < 1.0);
}

#[test]
fn a_lift_over_water_goes_by_boat_or_helicopter_and_not_by_the_nearer_truck() {
    let folder = strait();
    for (template, at) in [("patrol-boat", [3000, 300]), ("helicopter", [5800, 1800])] {
        let forces = force("convoy", [1200, 1000], "transport") + &force(template, at, "transport");
        let mut game = Game::of(&on_strait(&folder, &forces));
        let team = game.put("fire-team", "blue", [1250.0, 1000.0]);
        game.run(1);
        let job = game.call([4700.0, 1000.0], Work::lift(team));
        assert_eq!(game.finish(job, 1200), (JobOutcome::Completed, 1), "{template}");
        assert!(game.world().place_of(team).unwrap().point.x > 4450.0, "{template}");
    }
}

#[test]
fn a_lift_to_a_base_that_falls_is_called_off_and_the_passengers_are_brought_back() {
    let mut game = Game::new(&at_war(&force("convoy", [1000, 3000], "transport")));
    let squad = game.put("rifle-squad", "blue", [1200.0, 3000.0]);
    game.run(1);
    let (job, fort) = (game.call([10_000.0, 3000.0], Work::lift(squad)), game.site("Fort"));
    game.run(200);
    game.edit().set_owner(fort, Some("red")).unwrap();
    assert_eq!(game.finish(job, 5), failed(JobReason::TooDangerous));
    game.run(400);
    let squad = game.world().group(squad).unwrap();
    assert!(squad.carrier().is_none() && squad.place().point.x < 1200.0);
}

#[test]
fn a_transport_offers_a_lift_to_those_who_have_far_to_walk() {
    let ford = "[[site]]\nname = 'Ford'\nat = [9000, 500]\nowner = 'red'\n";
    let forces =
        force("rifle-squad", [1000, 2000], "advance") + &force("convoy", [1000, 3000], "transport");
    let mut game = Game::new(&at_war(&(forces + ford)));
    // On foot it would take over an hour and a half.
    game.until(2000, |game| {
        game.world().site_named("Ford").unwrap().owner() == game.world().side_named("blue").ok()
    });
    assert_eq!(game.counter("lifts"), 1);
}

#[test]
fn reinforcements_are_paid_for_and_travel_even_across_restarts() {
    let mut game = Game::new(&at_war(&force("helicopter", [1000, 3000], "transport")));
    let job = game.call([7000.0, 500.0], Work::reinforcements(None, 2));
    for _ in 0..40 {
        game.run(3);
        game.restart();
    }
    assert_eq!(game.finish(job, 900), (JobOutcome::Completed, 2));
    let there = game.world().groups_within([7000.0, 500.0], 60.0, &Filter::default());
    assert_eq!(there.iter().filter(|it| game.world().group(**it).unwrap().size() == 8).count(), 2);
    assert_eq!(game.counter("bought"), 2);

    let mut game = Game::new(PORT_AND_FORT);
    let job = game.call([7000.0, 500.0], Work::reinforcements(Some("tank"), 1));
    game.run(30);
    assert_eq!(game.world().job(job).unwrap().reason, Some(JobReason::NoStock));
    assert_eq!(game.finish(job, 3600), (JobOutcome::Completed, 1));
}

#[test]
fn a_forward_base_lives_on_deliveries() {
    let mut game = Game::new(&at_war(""));
    let base = |name, side, x| FoundBase::new(name, side, [x, 500.0]);
    for bad in [base("Fort", "blue", 1.0), base("Ridge", "mauve", 1.0), base("Ridge", "blue", 1e9)]
    {
        assert!(game.runtime().tell(Quartermaster::NAME, bad).is_err());
    }
    game.runtime().tell(Quartermaster::NAME, base("Ridge", "blue", 7000.0)).unwrap();
    game.restart();
    game.run(8 * 3600);
    assert!(game.deliveries("Ridge").len() >= 3 && game.stock("Ridge") > 100);
}

#[test]
fn a_dry_tank_refuels_and_rearms_from_what_it_is_brought() {
    let mut game = Game::new(&at_war(""));
    let group = game.put("tank", "blue", [4000.0, 500.0]);
    let tank = game.world().group(group).unwrap().vehicles().next().unwrap().id();
    game.edit().set_fuel(tank, 0.0).unwrap();
    game.edit().set_ammunition(tank, 0).unwrap();
    let call = game.call([4000.0, 500.0], Work::goods("supplies", 80, Some(group.into())));
    assert_eq!(game.finish(call, 3600), (JobOutcome::Completed, 80));
    let tank = game.world().vehicle(tank).unwrap();
    assert_eq!((tank.fuel(), tank.ammunition()), (1.0, 1600));
    assert_eq!(game.world().group(group).unwrap().cargo()["supplies"], 40);
}

#[test]
fn a_lift_for_more_than_any_transport_seats_is_declined_at_once() {
    let mut game = Game::new(&at_war(&force("helicopter", [1000, 3000], "transport")));
    let crowd = game.put("rifle-squad", "blue", [2000.0, 3000.0]);
    for _ in 0..30 {
        game.edit()
            .add_member(crowd, NewMember::new("rifleman"), world::Source::Replacement)
            .unwrap();
    }
    let call = game.call([11_000.0, 3000.0], Work::lift(crowd));
    assert_eq!(game.finish(call, 120), failed(JobReason::NoRoom));
}
