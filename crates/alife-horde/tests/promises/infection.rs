use crate::island::*;
use crate::with;

fn at(x: f64) -> Place {
    [x, 0.0].into()
}

#[test]
fn zombies_hunt_the_nearest_within_range_and_soldiers_first() {
    let rules = OutbreakSettings::default();
    let (near, far) = (Prey::civilian(1, at(10.0)), Prey::civilian(2, at(50.0)));
    let soldier = Prey::soldier(3, at(100.0));
    assert_eq!(rules.hunt(at(0.0), [far, near]), Hunt::Chase(near));
    assert_eq!(rules.hunt(at(0.0), [near, soldier, far]), Hunt::Chase(soldier));
    assert_eq!(rules.hunt(at(-0.1), [near, soldier]), Hunt::Chase(near));
    assert_eq!(rules.hunt(at(-91.0), [near, Prey::soldier(4, at(f64::NAN))]), Hunt::Nothing);
    assert_eq!(rules.hunt(at(30.0), [far, near]), rules.hunt(at(30.0), [near, far]));
    assert_eq!(with(rules, "hunt_range=0").hunt(near.place, [near]), Hunt::Nothing);
}

#[test]
fn garrisoned_zombies_chase_prey_near_their_post_and_then_return() {
    let (rules, post) = (OutbreakSettings::default(), at(0.0));
    let prey = Prey::civilian(1, at(50.0));
    assert_eq!(rules.guard(post, post, [prey]), Hunt::Chase(prey));
    assert_eq!(rules.guard(at(49.0), post, [Prey::soldier(1, at(51.0))]), Hunt::Hold(post));
}

#[test]
fn zombies_neither_hunt_nor_hurt_anyone_in_a_vehicle() {
    let (rules, mut driver) = (OutbreakSettings::default(), Prey::soldier(1, at(1.0)));
    driver.in_vehicle = true;
    assert_eq!(rules.hunt(at(0.0), [driver]), Hunt::Nothing);
    assert_eq!([true, false].map(|aboard| rules.melee_damage_to(aboard)), [0.0, 0.015]);
}

#[test]
fn the_host_is_given_the_figures_of_a_bite() {
    let bite = with(OutbreakSettings::default(), "bite_damage=0.15").bite();
    assert_eq!((bite.damage, bite.range, bite.interval), (0.15, 2.0, Span::from_millis(1500)));
}

#[test]
fn one_whom_a_zombie_kills_rises_a_few_seconds_later_as_a_new_member_of_its_faction() {
    let mut island = Island::new("", 0);
    let victim = Victim::Member(7);
    assert_eq!(island.die(bitten(victim).killed_by("ghouls")), Fate::WillRise);
    assert_eq!(island.run_to("4.9s").requests, []);
    let requests = &island.run_to("5s").requests;
    let [OutbreakRequest::Raise { victim: raised, place, faction, class, .. }] = &requests[..]
    else {
        panic!("{requests:?}")
    };
    assert_eq!(requests[0].ticket(), Ticket::new(1));
    assert_eq!((*raised, *place), (victim, [5.0, 6.0].into()));
    assert_eq!([faction, class], ["ghouls", "Farmer"]);
    assert!(matches!(
        island.events[..],
        [OutbreakEvent::Rose { victim: Victim::Member(7), member: 1001, .. }]
    ));
}

#[test]
fn the_dead_stay_dead_in_a_vehicle_by_another_hand_or_with_infection_off() {
    let mut island = Island::new("", 0);
    let changed = |change: fn(&mut Death)| {
        let mut death = bitten(Victim::Member(1));
        change(&mut death);
        death
    };
    assert_eq!(island.die(changed(|death| death.in_vehicle = true)), Fate::InVehicle);
    assert_eq!(island.die(changed(|death| death.killer = Some("army"))), Fate::NotKilledByZombie);
    assert_eq!(island.die(changed(|death| death.killer = None)), Fate::NotKilledByZombie);
    assert_eq!(island.die(changed(|death| death.faction = "ghouls")), Fate::WasZombie);
    assert_eq!(island.run_to("1m").requests, []);
    assert_eq!(
        Island::new("infection=false", 0).die(bitten(Victim::Member(1))),
        Fate::InfectionOff
    );
}

#[test]
fn a_player_rises_at_each_death_and_a_member_only_once() {
    let mut island = Island::new("", 0);
    let mut both_die = |then| {
        let fates = [Victim::Player(1), Victim::Member(1)].map(|victim| island.die(bitten(victim)));
        island.run_to(then);
        fates
    };
    assert_eq!(both_die("1s"), [Fate::WillRise; 2]);
    assert_eq!(both_die("10s"), [Fate::AlreadyReported; 2]);
    assert_eq!(both_die("20s"), [Fate::WillRise, Fate::AlreadyReported]);
    assert_eq!(island.outbreak.risen().len(), 3);
}

#[test]
fn the_cap_counts_those_about_to_rise_and_a_fallen_zombie_frees_its_slot() {
    let mut island = Island::new("max_risen=2", 0);
    let fates = [1, 2, 3].map(|id| island.die(bitten(Victim::Member(id))));
    assert_eq!(fates, [Fate::WillRise, Fate::WillRise, Fate::CapReached]);
    assert_eq!(island.run_to("10s").die(bitten(Victim::Member(4))), Fate::CapReached);
    assert_eq!(island.die(bitten(Victim::Member(1001))), Fate::WasZombie);
    assert!(island.outbreak.handle_gone(1002));
    assert_eq!([5, 6, 7].map(|id| island.die(bitten(Victim::Member(id)))), fates);
}

#[test]
fn a_rising_that_fails_or_times_out_frees_its_slot_and_a_late_zombie_is_removed() {
    let mut island = Island::new("max_risen=2", 0);
    island.obeys = false;
    let victims = [1, 2].map(Victim::Member);
    assert_eq!(victims.map(|victim| island.die(bitten(victim))), [Fate::WillRise; 2]);
    let [first, second] = [1, 2].map(|n| Ticket::new(n).unwrap());
    let outbreak = &mut island.run_to("6s").outbreak;
    assert_eq!(outbreak.answer(first, Answer::Created(1)), Err(Error::MemberInUse(1)));
    outbreak.answer(first, Answer::Failed).unwrap();
    assert!(matches!(
        island.run_to("16s").events[..],
        [OutbreakEvent::DidNotRise { victim: a, .. }, OutbreakEvent::DidNotRise { victim: b, .. }]
            if [a, b] == victims
    ));

    island.outbreak.answer(second, Answer::Created(50)).unwrap();
    assert!(
        matches!(island.outbreak.poll_request(), Some(OutbreakRequest::Remove(r)) if r.members == [50])
    );
    assert_eq!(island.outbreak.risen().len() + island.outbreak.rising().len(), 0);
}

#[test]
fn a_massacre_rises_over_several_ticks() {
    let mut island = Island::new("", 0);
    (0..100).for_each(|id| assert_eq!(island.die(bitten(Victim::Member(id))), Fate::WillRise));
    assert_eq!(island.run_to("5s").requests.len(), 64);
    assert_eq!(island.run_to("5025ms").requests.len(), 100);
}
