//! An enemy that nobody has seen or heard changes no order.

use alife_behaviour::{Errand, Role, Stock};
use alife_runtime::*;

use crate::war::{builder, island};

/// Blue groups of every role among sites and a few red posts, which they fight.
fn war(seed: u64) -> (Runtime, Chance) {
    let chance = &mut Chance::new(seed);
    let mut builder = builder(island(), &["time.tick=250ms"]).seed(seed).behaviour(Stock::new());
    let empty = crate::war::empty_island(seed);
    for (number, owner) in
        [Some("blue"), Some("blue"), Some("red"), Some("red"), None, None].into_iter().enumerate()
    {
        let mut site = SiteDefinition::new(format!("Site {number}"), ashore(&empty, chance).point);
        site.owner = owner.map(String::from);
        site.stock.insert("supplies".into(), 100);
        builder = builder.site(site);
    }
    let mut runtime = builder.build().unwrap();
    for role in Role::ALL.iter().chain([&Role::Hunt]) {
        let group = NewGroup::new("rifle-squad", "blue", ashore(&runtime, chance));
        runtime.edit().add_group(group.role(role.to_string())).unwrap();
    }
    for _ in 0..4 {
        let post = NewGroup::new("sentry", "red", ashore(&runtime, chance));
        runtime.edit().add_group(post).unwrap();
    }
    (runtime, chance.purpose("hidden"))
}

fn ashore(runtime: &Runtime, chance: &mut Chance) -> Place {
    let near = chance.point_within(Point::new(2500.0, 2500.0), 2000.0);
    runtime.senses().standing_near("foot", near.into(), 3000.0).unwrap()
}

/// Every blue group's errand, orders and place.
fn plans(runtime: &Runtime) -> Vec<(Option<Errand>, Vec<Order>, Place)> {
    let (world, stock) = (runtime.world(), runtime.behaviour::<Stock>().unwrap());
    let blue = world.groups().filter(|group| world.side_name(group.side()) == "blue");
    let orders = |group: world::Group<'_>| group.orders().map(|(_, order)| order.clone()).collect();
    blue.map(|group| (stock.errand(group.id()), orders(group), group.place())).collect()
}

/// Who blue believes holds each site.
fn owners(runtime: &Runtime) -> Vec<Option<world::SideId>> {
    runtime.side_view("blue").unwrap().sites().map(|site| site.owner).collect()
}

/// Runs twin wars with one more enemy, at a different place in each, until blue has noticed it in
/// either. Gives the seconds for which their plans were compared, and the attacks made meanwhile.
fn run_twins(seed: u64, hide: impl Fn(&mut Runtime, Place) -> Entity) -> (u64, u64) {
    let mut twins = [0, 1].map(|twin| {
        let (mut runtime, chance) = war(seed);
        let chance = &mut chance.subject(twin);
        // Half of them lie in a site that is not blue's, where they guard its goods or take it.
        let site =
            runtime.world().site_named(&format!("Site {}", chance.between(2, 5))).unwrap().place();
        let in_site = runtime.senses().standing_near("foot", site, 3000.0).unwrap();
        let at = if chance.happens(0.5) { in_site } else { ashore(&runtime, chance) };
        let hidden = hide(&mut runtime, at);
        (runtime, hidden)
    });
    let mut attacks = 0;
    for second in 0..3600 {
        for (runtime, hidden) in &mut twins {
            runtime.advance(Span::from_secs(1));
            let world = runtime.world();
            let is_met = world
                .group_of(*hidden)
                .and_then(|it| world.group(it))
                .is_some_and(|it| it.is_engaged());
            if is_met
                || world.contact(world.side_named("blue").unwrap(), *hidden).is_some()
                || !world.contains(*hidden)
            {
                return (second, attacks);
            }
        }
        // A site that blue sees change hands is news of the enemy too.
        if owners(&twins[0].0) != owners(&twins[1].0) {
            return (second, attacks);
        }
        let [one, other] = twins.each_ref().map(|(runtime, _)| plans(runtime));
        for (one, other) in one.iter().zip(&other) {
            assert_eq!(one, other, "seed {seed}, after {second} s");
        }
        attacks +=
            one.iter().filter(|(errand, ..)| matches!(errand, Some(Errand::Attack(_)))).count()
                as u64;
    }
    (3600, attacks)
}

fn assert_twins_agree(hide: impl Fn(&mut Runtime, Place) -> Entity) {
    let runs: Vec<_> = (0..20).map(|seed| run_twins(seed, &hide)).collect();
    let (seconds, attacks) = runs.iter().fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
    assert!(seconds > 4000 && attacks > 0, "too little was compared: {runs:?}");
}

#[test]
fn a_group_that_nobody_has_noticed_changes_no_order() {
    assert_twins_agree(|runtime, at| {
        runtime.edit().add_group(NewGroup::new("sentry", "red", at)).unwrap().into()
    });
}

#[test]
fn a_player_that_nobody_has_noticed_changes_no_order() {
    assert_twins_agree(|runtime, at| {
        let player = runtime.edit().join_player("Ana").unwrap();
        runtime.edit().set_player_side(player, Some("red")).unwrap();
        runtime.edit().place_player(player, at).unwrap();
        player.into()
    });
}
