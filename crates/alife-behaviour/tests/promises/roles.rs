//! What each role does of its own accord, and who is left alone.

use std::collections::BTreeSet;

use alife_behaviour::Errand;
use alife_world::*;

use crate::field::{Field, at, site, stocked};

#[test]
fn groups_with_no_role_a_strange_role_host_orders_or_a_lease_are_left_alone() {
    let mut field = Field::new(&[site("mill", 3000.0)]);
    let groups = ["", "trader", "advance", "advance"].map(|role| field.squad("blue", role, 1000.0));
    field.world.edit().order(groups[2], Order::hold(Span::MAX)).unwrap();
    field.world.edit().lease(groups[3], Span::from_hours(1)).unwrap();
    field.stimulate(Stimulus::new(StimulusKind::Gunfire, at(1500.0), 2000.0));
    field.run(900);
    assert_eq!(groups.map(|group| field.place(group)), [at(1000.0); 4]);
    assert_eq!(
        groups.map(|g| field.stock.errand(g)),
        [None, None, Some(Errand::Away), Some(Errand::Away)]
    );
    assert_eq!(field.refused, []);
}

#[test]
fn a_group_takes_up_its_role_again_when_the_host_is_done_with_it() {
    let mut field = Field::new(&[site("mill", 9000.0)]);
    let (group, advance) =
        (field.squad("blue", "advance", 1000.0), Errand::Advance(field.site("mill")));
    field.until(group, advance, 1);
    field.run(1);
    field.world.edit().replace_orders(group, Order::hold(Span::from_secs(30))).unwrap();
    field.until(group, Errand::Away, 1);
    field.until(group, advance, 31);
}

#[test]
fn a_group_whose_role_is_taken_away_stops() {
    let mut field = Field::new(&[site("mill", 9000.0)]);
    let group = field.squad("blue", "advance", 1000.0);
    field.run(10);
    field.world.edit().set_role(group, None).unwrap();
    field.run(1);
    assert_eq!(field.world.group(group).unwrap().activity(), Activity::Idle);
    assert_eq!(field.stock.errand(group), None);
}

#[test]
fn advancers_spread_over_the_sites_and_favour_the_nearer() {
    let mut field =
        Field::new(&[site("near", 3000.0), site("far", 4500.0), site("own", 1500.0).owner("blue")]);
    let groups: Vec<_> = (0..21).map(|_| field.squad("blue", "advance", 1000.0)).collect();
    field.run(1);
    let bound = |name| {
        groups.iter().filter(|g| field.errand(**g) == Errand::Advance(field.site(name))).count()
    };
    assert_eq!([bound("near"), bound("far")], [13, 8]);
}

#[test]
fn an_advancer_passes_over_sites_that_it_cannot_reach() {
    let mut sites: Vec<_> =
        (0..10).map(|n| site(&format!("isle {n}"), 9500.0 + f64::from(n))).collect();
    sites.push(site("inland", 1000.0));
    let mut field = Field::new(&sites);
    field.ground.shore = Some(9000.0);
    let group = field.squad("blue", "advance", 8900.0);
    field.until(group, Errand::Advance(field.site("inland")), 1);
}

#[test]
fn an_advancer_whose_order_fails_tries_another_site() {
    let mut field = Field::new(&[site("near", 3000.0), site("far", 9000.0)]);
    let (group, far) = (field.squad("blue", "advance", 1000.0), Errand::Advance(field.site("far")));
    let runtime = Controller::stock("routes");
    for _ in 0..10 {
        field.run(125);
        if field.errand(group) == far {
            return;
        }
        let order = field.world.group(group).unwrap().orders().next().unwrap().0;
        field
            .world
            .edit_as(&runtime)
            .end_order(group, order, Outcome::Failed(Failure::Forbidden))
            .unwrap();
    }
    panic!("it kept to the site that it cannot get to");
}

#[test]
fn guards_share_out_their_sides_sites() {
    let names = ["a", "b", "c"];
    let sites = [0, 1, 2].map(|n| site(names[n], 1000.0 + 1000.0 * n as f64).owner("blue"));
    let mut field = Field::new(&sites);
    let guards = [0; 3].map(|_| field.squad("blue", "guard", 1000.0));
    field.run(3 * 3600);
    let posts = guards.map(|guard| field.world.site_at(field.place(guard)).unwrap().name());
    assert_eq!(posts, names);
}

#[test]
fn a_roamer_moves_on_from_site_to_site() {
    let sites =
        [0, 1, 2].map(|n| site(&n.to_string(), 1000.0 + 1000.0 * f64::from(n)).owner("blue"));
    let mut field = Field::new(&sites);
    field.squad("blue", "roam", 1000.0);
    field.run(4 * 3600);
    let visits = field.log.iter().filter_map(|event| match event {
        Event::Arrived { at, .. } => field.world.site_at(*at).map(|site| site.id()),
        _ => None,
    });
    assert_eq!(visits.collect::<BTreeSet<_>>().len(), 3);
}

#[test]
fn a_roamer_with_no_sites_wanders_and_stays_on_the_map() {
    let mut field = Field::new(&[]);
    let group = field.squad("blue", "roam", 10.0);
    for _ in 0..40 {
        field.run(300);
        assert!(field.place(group).point.x >= 0.0);
    }
    assert!(field.place(group).distance(at(10.0)) > 100.0);
}

#[test]
fn a_scavenger_carries_a_stash_home_and_no_goods_are_made_or_lost() {
    let sites = [site("home", 1000.0).owner("blue"), stocked(site("cache", 2000.0), 30)];
    let mut field = Field::new(&sites).with("capture.enabled", "false");
    let group = field.add("fire-team", "blue", "scavenge", 1000.0);
    let holders: [Entity; 3] =
        [field.site("home").into(), field.site("cache").into(), group.into()];
    field.until(group, Errand::Stow(field.site("home")), 900);
    assert_eq!(holders.map(|holder| field.world.goods_count(holder, "supplies")), [0, 10, 20]);
    field.run(3600);
    assert_eq!(holders.map(|holder| field.world.goods_count(holder, "supplies")), [30, 0, 0]);
}

#[test]
fn a_hunter_goes_after_a_weaker_enemy_once_anyone_of_its_side_sees_it() {
    let mut field = Field::new(&[]).with("roam.enabled", "false");
    field.add("zombies", "red", "", 4700.0);
    let prey = field.add("sentry", "red", "", 6400.0);
    let hunter = field.squad("blue", "hunt", 5000.0);
    field.run(300);
    assert_eq!(field.errand(hunter), Errand::Rest);
    field.add("sentry", "blue", "", 6700.0);
    field.until(hunter, Errand::Attack(prey.into()), 6);
}

#[test]
fn a_hunter_that_loses_its_prey_searches_where_it_was_and_then_gives_up() {
    let mut field = Field::new(&[]).with("roam.enabled", "false");
    let prey = field.add("sentry", "red", "", 6000.0);
    let hunter = field.squad("blue", "hunt", 5000.0);
    field.world.edit().report_sighting("blue", prey).unwrap();
    field.world.edit().teleport(prey, at(4000.0)).unwrap();
    field.until(hunter, Errand::Attack(prey.into()), 1);
    field.until(hunter, Errand::Rest, 600);
    field.run(600);
    assert_eq!(field.errand(hunter), Errand::Rest);
    assert!((5700.0..6000.0).contains(&field.place(hunter).point.x));
}

#[test]
fn an_offensive_masses_a_side_against_one_site_and_the_next_may_pick_another() {
    let mut field = Field::new(&[site("west", 1000.0), site("east", 19_000.0)])
        .with("advance.focus", "10000000")
        .with("advance.offensive", "1m");
    let mut targets = BTreeSet::new();
    for _ in 0..12 {
        let groups = [9000.0, 10_000.0, 11_000.0].map(|x| field.squad("blue", "advance", x));
        field.run(60);
        let sites = groups.map(|group| field.errand(group).site().unwrap());
        assert_eq!(sites, [sites[0]; 3]);
        targets.insert(sites[0]);
    }
    assert_eq!(targets.len(), 2);
}

#[test]
fn an_advancer_finds_the_one_site_that_it_can_reach_beyond_hundreds_that_it_cannot() {
    let mut sites: Vec<_> =
        (0..200).map(|n| site(&format!("isle {n}"), 13_100.0 + f64::from(n))).collect();
    sites.push(site("inland", 1200.0));
    let mut field = Field::new(&sites);
    field.ground.shore = Some(9000.0);
    let group = field.squad("blue", "advance", 8000.0);
    field.until(group, Errand::Advance(field.site("inland")), 3600);
}
