//! Things happen, and groups nearby answer.

use alife_behaviour::{Behaviour, Errand};
use alife_world::*;

use crate::field::{Field, at, site};

fn noise(x: f64, range: f64) -> Stimulus {
    Stimulus::new(StimulusKind::Noise, at(x), range)
}

#[test]
fn the_nearest_friends_reinforce_a_site_under_attack_and_no_more_follow() {
    let mut field =
        Field::still(&[site("mill", 5000.0).owner("blue")]).with("investigate.enabled", "false");
    let friends = [3500.0, 3400.0, 3300.0, 1000.0].map(|x| field.squad("blue", "roam", x));
    let stranger = field.squad("green", "roam", 4500.0);
    field.run(1);
    let raiders = field.squad("red", "", 5400.0);
    for _ in 0..5 {
        field.stimulate(Stimulus::new(StimulusKind::Gunfire, at(5200.0), 2000.0).by(raiders));
        field.run(70);
    }
    let (going, resting) = (Errand::Reinforce(field.site("mill")), Errand::Rest);
    assert_eq!(friends.map(|group| field.errand(group)), [going, going, resting, resting]);
    assert_eq!(field.errand(stranger), resting);
}

#[test]
fn a_raid_on_an_empty_site_raises_the_alarm_without_a_shot_once_it_is_seen() {
    let mut field = Field::still(&[site("mill", 5000.0).owner("blue")]);
    let friend = field.squad("blue", "roam", 3500.0);
    field.squad("red", "", 5000.0);
    field.run(15);
    assert_eq!(field.errand(friend), Errand::Rest);
    field.add("civilians", "blue", "", 4600.0);
    field.until(friend, Errand::Reinforce(field.site("mill")), 11);
}

#[test]
fn noise_draws_an_investigator_as_far_as_it_carries() {
    let mut field = Field::still(&[]);
    let group = field.squad("blue", "roam", 1000.0);
    field.stimulate(noise(2000.0, 900.0));
    field.run(20);
    assert_eq!(field.errand(group), Errand::Rest);
    field.stimulate(noise(2000.0, 1100.0));
    field.until(group, Errand::Investigate, 1);
    field.until(group, Errand::Rest, 800);
    assert!(field.place(group).distance(at(2000.0)) < 30.0);
}

#[test]
fn noise_carries_through_a_gate() {
    let mut field = Field::still(&[]);
    let cellar = Place::new(field.world.map_named("cellar").unwrap(), [100.0, 100.0]);
    field.ground.gate = Some((cellar, at(1200.0)));
    let group = field.squad("blue", "roam", 1000.0);
    field.stimulate(Stimulus::new(StimulusKind::Noise, cellar, 300.0));
    field.until(group, Errand::Investigate, 1);
}

#[test]
fn a_death_draws_an_investigator_and_a_scavenger_who_strips_the_dead() {
    let mut field = Field::still(&[]);
    let (roamer, scavenger) =
        (field.squad("green", "roam", 1000.0), field.squad("green", "scavenge", 3000.0));
    let victims = field.squad("red", "", 2000.0);
    field.kill(victims, 3, None);
    field.run(1);
    assert_eq!(
        [roamer, scavenger].map(|g| field.errand(g)),
        [Errand::Investigate, Errand::Salvage]
    );
    field.run(800);
    assert_eq!(field.world.goods_count(scavenger, "supplies"), 4);
}

#[test]
fn a_wiped_out_groups_side_hunts_the_killer_for_a_while() {
    let mut field =
        Field::still(&[]).with("revenge.time", "5m").with("investigate.enabled", "false");
    let (avenger, stranger) =
        (field.squad("blue", "hunt", 1000.0), field.squad("green", "hunt", 1500.0));
    let (victim, killers) =
        (field.add("sentry", "blue", "", 2000.0), field.add("motorised-squad", "red", "", 2100.0));
    let killer = field.world.group(killers).unwrap().leader().id();
    field.run(1);
    field.world.edit().order(killers, Order::move_to(at(19_000.0))).unwrap();
    field.kill(victim, 2, Some(killer.into()));
    field.run(290);
    assert_eq!(
        [avenger, stranger].map(|g| field.errand(g)),
        [Errand::Revenge(killers.into()), Errand::Rest]
    );
    assert!(field.place(avenger).point.x > 1500.0);
    field.until(avenger, Errand::Thwarted, 20);
}

#[test]
fn a_player_who_wipes_out_a_group_is_hunted() {
    let mut field = Field::still(&[]);
    let (avenger, victim) =
        (field.squad("blue", "hunt", 500.0), field.add("sentry", "blue", "", 2000.0));
    let player = field.player("", at(2100.0));
    field.kill(victim, 2, Some(player.into()));
    field.until(avenger, Errand::Revenge(player.into()), 1);
}

#[test]
fn the_wounded_wait_for_help_and_are_healed() {
    let mut field = Field::still(&[]);
    let (patient, helper) =
        (field.squad("blue", "roam", 1000.0), field.squad("blue", "roam", 1600.0));
    field.squad("green", "roam", 1100.0);
    let member = field.world.group(patient).unwrap().leader().id();
    field.run(1);
    field.world.edit().set_health(member, 0.3).unwrap();
    field.run(200);
    assert_eq!(
        [patient, helper].map(|g| field.errand(g)),
        [Errand::AwaitAid, Errand::Aid(patient)]
    );
    field.until(patient, Errand::Rest, 120);
    assert_eq!(field.world.member(member).unwrap().health(), 1.0);
}

#[test]
fn a_valuable_pickup_draws_pursuit_from_all_but_friends() {
    let mut field = Field::still(&[]).with("look.enabled", "false");
    let (friend, rival) =
        (field.squad("blue", "hunt", 1900.0), field.squad("green", "hunt", 1000.0));
    let player = field.player("blue", at(2000.0));
    field.stimulate(Stimulus::new(StimulusKind::Pickup, at(2000.0), 1200.0).by(player));
    field.run(1);
    assert_eq!(
        [friend, rival].map(|g| field.errand(g)),
        [Errand::Rest, Errand::Pursue(player.into())]
    );
}

#[test]
fn a_broken_group_drops_its_errand_falls_back_and_rests() {
    let mut field = Field::new(&[site("home", 1000.0).owner("blue"), site("goal", 9000.0)]);
    let group = field.squad("blue", "advance", 2000.0);
    field.run(10);
    field.world.divert(group, Order::move_to(at(1800.0))).unwrap();
    field.until(group, Errand::Flee, 1);
    field.until(group, Errand::FallBack(field.site("home")), 200);
    field.until(group, Errand::Recover, 700);
    assert!(field.place(group).distance(at(1000.0)) <= 150.0);
    field.until(group, Errand::Advance(field.site("goal")), 301);
}

#[test]
fn two_remnants_merge_with_their_goods() {
    let mut field = Field::still(&[]);
    let remnants = [1000.0, 1600.0].map(|x| field.squad("blue", "guard", x));
    for group in remnants {
        field.kill(group, 5, None);
        field.world.edit().add_goods(group, "furs", 2).unwrap();
    }
    field.run(600);
    let left: Vec<_> =
        field.world.groups().map(|g| (g.size(), field.world.goods_count(g.id(), "furs"))).collect();
    assert_eq!(left, [(6, 4)]);
    assert_eq!(field.refused, []);
}

#[test]
fn a_remnant_that_the_host_has_named_is_never_merged_away() {
    let mut field = Field::still(&[]);
    let [named, _] = [1000.0, 1200.0].map(|x| field.squad("blue", "guard", x));
    field.kill(named, 6, None);
    field.world.edit().set_key(named, Some("the colonel's escort")).unwrap();
    field.run(600);
    assert_eq!(field.world.groups().count(), 2);
}

#[test]
fn a_trace_leads_from_a_consequence_back_to_its_event() {
    let mut field = Field::still(&[]);
    field.stock.set_trace_capacity(64);
    let group = field.squad("blue", "roam", 1000.0);
    field.stimulate(noise(2000.0, 1100.0));
    field.until(group, Errand::Investigate, 1);
    let trace = field.stock.trace();
    let last = trace.steps().next_back().unwrap();
    let names: Vec<_> = trace.chain(last.id).map(|step| step.name).collect();
    assert_eq!(names, ["investigate", "disturbance", "noises"]);
}

#[test]
fn a_host_can_read_why_a_group_moves_and_what_was_done() {
    let mut field = Field::still(&[]);
    let group = field.squad("blue", "roam", 1000.0);
    field.stimulate(noise(2000.0, 1100.0));
    field.run(1);
    assert_eq!(
        field.stock.explain(&field.world, group).unwrap(),
        "investigating a noise or a death"
    );
    for name in ["investigate", "noises.admitted"] {
        assert!(field.stock.counters().contains(&(name.into(), 1)), "{name}");
    }
}

fn wound_leader(field: &mut Field, group: GroupId) -> MemberId {
    let member = field.world.group(group).unwrap().leader().id();
    field.world.write_member_state(member, 0.5, 0).unwrap();
    member
}

#[test]
fn those_wounded_in_a_virtual_fight_get_help_when_it_ends() {
    let mut field = Field::still(&[]);
    let [patient, helper] = [1000.0, 1600.0].map(|x| field.squad("blue", "roam", x));
    field.world.set_engaged(patient, true).unwrap();
    field.run(1);
    wound_leader(&mut field, patient);
    field.world.set_engaged(patient, false).unwrap();
    field.until(helper, Errand::Aid(patient), 1);
}

#[test]
fn the_wounded_whom_nobody_heard_call_again() {
    let mut field = Field::still(&[]);
    let patient = field.squad("blue", "roam", 1000.0);
    let member = field.world.group(patient).unwrap().leader().id();
    field.world.edit().set_health(member, 0.3).unwrap();
    field.run(600);
    let helper = field.squad("blue", "roam", 1600.0);
    field.until(helper, Errand::Aid(patient), 125);
}

#[test]
fn a_broken_group_has_its_wounded_tended_at_home_but_not_in_the_field() {
    for (owner, health) in [("blue", 1.0), ("green", 0.5)] {
        let mut field = Field::still(&[site("camp", 1000.0).owner(owner)]);
        let group = field.squad("blue", "roam", 1100.0);
        field.run(1);
        let member = wound_leader(&mut field, group);
        field.world.divert(group, Order::move_to(at(1050.0))).unwrap();
        field.until(group, Errand::Recover, 300);
        field.run(302);
        let left = field.world.member(member).unwrap().health();
        assert!((left - health).abs() < 0.01, "{left}");
    }
}
