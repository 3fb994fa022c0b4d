//! People and trade under the auditor, and in the random worlds.

use alife_runtime::behaviour::{Commands, View};
use alife_runtime::world::{Sink, Source};
use alife_runtime::*;
use alife_sandbox::Sandbox;
use alife_sandbox::sim::{Trial, Worlds};
use alife_trade::Trade;

/// Does something at five seconds, under the name of trade.
struct Cheat(fn(&World, &mut Commands));

impl Behaviour for Cheat {
    fn name(&self) -> &str {
        Trade::NAME
    }

    fn tick(&mut self, view: &View<'_>, commands: &mut Commands) {
        if view.world.now() == WorldTime::ZERO + Span::from_secs(5) {
            self.0(view.world, commands);
        }
    }
}

fn breach(cheat: fn(&World, &mut Commands)) -> String {
    let builder = Runtime::builder().map("plain", Map::open(2000.0, 2000.0));
    let builder = builder.site(SiteDefinition::new("Town", [900.0, 900.0]));
    let mut runtime =
        builder.side(SideDefinition::new("blue")).behaviour(Cheat(cheat)).build().unwrap();
    runtime.edit().add_group(NewGroup::new("sentry", "blue", [900.0, 900.0])).unwrap();
    let mut sandbox = Sandbox::new(runtime, Vec::new()).unwrap();
    sandbox.set_auditing(true);
    sandbox.advance(Span::from_secs(120)).unwrap_err().to_string()
}

#[test]
fn the_auditor_finds_a_sale_whose_goods_never_moved() {
    let error = breach(|world, commands| {
        let (site, group) = (world.sites().next().unwrap(), world.groups().next().unwrap());
        let sale = serde_json::json!({
            "site": site.id(), "buyer": Entity::from(group.id()), "seller": Entity::from(site.id()),
            "good": "salt", "count": 3, "paid": 30, "at": site.place(),
        });
        commands.emit(Message::from_json("traded", sale.to_string()));
    });
    assert!(error.contains("salt"), "{error}");
}

#[test]
fn the_auditor_finds_people_who_came_out_of_no_population() {
    let error = breach(|_, commands| {
        let group = NewGroup::new("civilians", "blue", [900.0, 900.0]);
        commands.push(Command::add_group(group.source(Source::Population)));
    });
    assert!(error.contains("changed by 4"), "{error}");
}

#[test]
fn some_random_worlds_have_townsfolk_and_sales() {
    let worlds = Worlds::new().unwrap();
    let trials = (0..80).map(|seed| Trial::new(&worlds, seed).unwrap());
    let (mut returned, mut sales) = (0, 0);
    for mut trial in trials.filter(|trial| trial.runtime().behaviour::<Trade>().is_some()) {
        (0..100).for_each(|action| trial.act(action + 1000 * trial.runtime().seed()).unwrap());
        returned += trial.runtime().world().ledger().removed_by(Sink::Population);
        sales += trial.runtime().behaviour_counters().find(|it| it.0 == "trade.sales").unwrap().1;
        trial.finish().unwrap();
        if returned > 0 && sales > 0 {
            return;
        }
    }
    panic!("{returned} returned, and there were {sales} sales");
}
