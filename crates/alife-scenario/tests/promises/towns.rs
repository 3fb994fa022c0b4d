//! People and trade in a scenario file, and the presets that have them.

use alife_people::People;
use alife_runtime::behaviour::{Change, Edit, Shape};
use alife_runtime::{Event, MapId, Observer, ObserverId, ObserverKind, Runtime, Span};
use alife_scenario::Source;
use alife_trade::{Trade, Traded};

use crate::{built, field, problems, source, warnings};

const SITES: &str = "[[site]]\nname = 'Farm'\nat = [500, 500]\nincome = { grain = 60 }\n\
                     [[site]]\nname = 'Town'\nat = [3000, 500]\n";

fn manuals_example(page: &str) -> Runtime {
    let manual = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(manual).unwrap();
    let example = manual.split("```").find_map(|part| part.strip_prefix("toml")).unwrap();
    let ready = source(example).set("time.tick", "1s").build().unwrap();
    assert_eq!(ready.warnings, []);
    ready.runtime
}

fn preset(name: &str) -> Source {
    Source::find(name).unwrap().set("time.tick", "1s")
}

fn counter(runtime: &Runtime, name: &str) -> u64 {
    runtime.behaviour_counters().find(|(key, _)| key == name).unwrap().1
}

fn price(runtime: &Runtime, site: &str, good: &str) -> Option<f64> {
    let site = runtime.world().site_named(site).unwrap().id();
    let prices = runtime.behaviour::<Trade>().unwrap().prices(runtime.world(), site);
    prices.into_iter().find(|it| it.good == good).map(|it| it.buying)
}

#[test]
fn the_manuals_miller_goes_to_work_and_its_town_comes_out() {
    let mut runtime = manuals_example("people");
    runtime.edit().set_time_of_day(Span::from_hours(5)).unwrap();
    runtime.advance(Span::from_hours(3));
    let miller = runtime.world().groups().next().unwrap();
    assert_eq!(runtime.world().site_at(miller.place()).unwrap().name(), "Mill");

    let visitor = Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [900.0, 900.0]);
    runtime.observe(visitor).unwrap();
    runtime.advance(Span::from_secs(3));
    let (world, people) = (runtime.world(), runtime.behaviour::<People>().unwrap());
    let town = world.site_named("Millbrook").unwrap();
    assert_eq!((town.population(), people.drawn_from(world, town.id())), (276, 24));
}

#[test]
fn the_manuals_caravan_feeds_the_town_and_takes_no_site() {
    let mut runtime = manuals_example("trade");
    runtime.advance(Span::from_hours(24));
    assert!(price(&runtime, "Town", "grain").unwrap() < 11.0);
    assert!(runtime.world().sites().all(|site| site.owner().is_none()));
}

#[test]
fn the_frontiers_caravans_at_least_halve_its_price_gaps() {
    let [with, without] = ["4", "0"].map(|count| {
        let mut runtime = built(&preset("frontier").set("force.caravans.count", count));
        let mut gaps = 0.0;
        for _ in 0..24 {
            runtime.advance(Span::from_hours(2));
            for good in ["grain", "fish", "timber", "ore", "tools"] {
                let sites = runtime.world().sites();
                let prices: Vec<f64> =
                    sites.filter_map(|site| price(&runtime, site.name(), good)).collect();
                let most = prices.iter().copied().fold(0.0, f64::max);
                let least = prices.iter().copied().fold(most, f64::min);
                gaps += (most - least) / runtime.world().usual_price(good);
            }
        }
        gaps
    });
    assert!(with <= without / 2.0, "{with} {without}");
}

#[test]
fn no_caravan_of_the_frontier_buys_back_what_it_has_just_sold() {
    let mut runtime = built(&preset("frontier"));
    let mut sales: Vec<Traded> = Vec::new();
    for _ in 0..12 * 60 {
        runtime.advance(Span::from_mins(1));
        let before = sales.len();
        while let Some((_, event)) = runtime.poll_event() {
            if let Event::Behaviour { event, .. } = event {
                sales.extend(event.read::<Traded>());
            }
        }
        let (new, mut sold) = (&sales[before..], Vec::new());
        for sale in new {
            assert!(!sold.contains(&(sale.buyer, sale.site, &sale.good)), "{sale:?}");
            sold.extend((sale.buyer == sale.site.into()).then_some((
                sale.seller,
                sale.site,
                &sale.good,
            )));
        }
    }
    assert!(sales.len() > 100);
}

#[test]
fn cutting_the_frontiers_road_to_the_mine_raises_its_prices_until_that_is_mended() {
    let mut runtime = built(&preset("frontier"));
    let mine = runtime.world().site_named("Deepdelve").unwrap().place().point;
    let prices = [None, Some(Change::Block), Some(Change::Clear)].map(|change| {
        if let Some(change) = change {
            runtime
                .edit_terrain(Edit::new(MapId::FIRST, change, Shape::circle(mine, 600.0)))
                .unwrap();
        }
        runtime.advance(Span::from_hours(18));
        price(&runtime, "Deepdelve", "grain").unwrap()
    });
    let [before, cut, after] = prices;
    assert!(cut > 2.0 * before && after < 0.6 * cut, "{prices:?}");
}

#[test]
fn the_other_presets_have_people_and_trade() {
    for name in ["survival", "zone"] {
        let mut runtime = built(&preset(name));
        runtime.advance(Span::from_hours(1));
        assert!(counter(&runtime, "trade.sales") >= 2, "{name}");
        assert!(counter(&runtime, "people.groups") >= 1, "{name}");
        assert!(runtime.world().inhabited_sites(None).count() >= 2, "{name}");
    }
}

#[test]
fn a_mistake_is_one_problem_with_its_line() {
    let cases = [
        ("population = -1", "population"),
        ("attitudes = { red = 2 }", "attitudes.red"),
        ("attitudes = { rde = 1 }", "did you mean `red`?"),
        ("[[good]]\nname = 'grain'\nprice = 0", "price"),
        ("[trade]\nmargin = 2", "`trade.margin`"),
        ("[people]\ntemplate = 'folk'", "there is no template `folk`"),
        ("[[timetable]]\nname = 'idler'\nday = []", "needs 1 to 96 entries"),
        ("[[timetable]]\nday = [{ from = '1h', at = 'home' }]\nname = 'guard'", "`orders`"),
        ("[[force]]\nside = 'red'\ntimetable = 'townfolk'", "did you mean `townsfolk`?"),
    ];
    for (lines, cause) in cases {
        let text = format!("{SITES}{lines}");
        let (found, line) = (problems(&field(&text)), 7 + text.lines().count());
        let is_right = |it: &String| it.contains(cause) && it.contains(&format!("line {line}:"));
        assert!(found.len() == 1 && is_right(&found[0]), "{lines}: {found:?}");
    }
}

#[test]
fn people_and_trade_that_can_do_nothing_are_warned_of() {
    let farmer =
        |at| format!("[[timetable]]\nname = 'farmer'\nday = [{{ from = '1h', at = '{at}' }}]\n");
    let cases = [
        (farmer("Farm"), "no force has the timetable `farmer`"),
        (farmer("Fram") + "[[force]]\nside = 'red'\ntimetable = 'farmer'", "there is `Farm`"),
        ("[trade]\nkinds = ['shop']".into(), "nothing can be traded"),
        ("[[force]]\nside = 'red'\norders = 'trade'".into(), "nothing to carry"),
    ];
    for (lines, cause) in cases {
        let found = warnings(&field(&format!("{SITES}{lines}")));
        assert!(found.iter().any(|it| it.contains(cause)), "{lines}: {found:?}");
    }
}
