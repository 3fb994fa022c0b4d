//! People and trade in the random worlds, and a host that peoples sites, opens markets and haggles.

use alife_people::{People, SetHome, Timetable};
use alife_runtime::world::Economy;
use alife_runtime::{Chance, Command, NewGroup, Runtime, RuntimeBuilder, Span};
use alife_trade::{Buy, Sell, Trade};

use super::actions::{any, any_group};
use super::worlds::{Mix, one_of, place};

const SIDES: [&str; 3] = ["blue", "red", "green"];
/// Each is a live setting, with the values that are tried.
const SETTINGS: [(&str, &[&str]); 5] = [
    ("people.range", &["0", "300", "5000"]),
    ("people.drawn", &["1", "7"]),
    ("people.hides_for", &["1s", "10m"]),
    ("trade.risk", &["0", "1000"]),
    ("trade.replace_after", &["none", "1m"]),
];

/// Gives some worlds both behaviours. Their days are busy, since those worlds are brief.
pub(super) fn introduce(builder: RuntimeBuilder, seed: u64, mix: Mix) -> RuntimeBuilder {
    if !mix.includes(&mut Chance::new(seed).purpose("towns"), 0.3) {
        return builder;
    }
    let places = ["home", "North", "town", "airfield"].into_iter().cycle();
    let add = |all: Timetable, (quarter, at): (u64, &str)| {
        all.entry(Span::from_mins(15 * quarter), at, "")
    };
    let errands = (0..96).zip(places).fold(Timetable::new("errands"), add);
    builder.behaviour(People::new([errands])).behaviour(Trade::default())
}

pub(super) fn is_on(runtime: &Runtime) -> bool {
    runtime.behaviour::<People>().is_some()
}

fn command(runtime: &Runtime, chance: &mut Chance) -> Option<Command> {
    let (site, group) = (any(chance, runtime.world().sites())?, any_group(runtime, chance)?);
    let (side, anywhere) = (one_of(chance, &SIDES), place(runtime, chance));
    let at = one_of(chance, &[site.place(), anywhere]);
    let (site, market) = (site.id(), Economy::default().wants("salt", 100));
    Some(match chance.below(12) {
        0 | 1 => Command::set_population(site, one_of(chance, &[0, 3, 40])),
        2 => Command::set_attitude(site, side, one_of(chance, &[-1.0, 0.6, 1.0])),
        3 => Command::draw_people(site, NewGroup::new("sentry", side, at).role("errands")),
        4 => Command::return_people(group, site),
        5 => Command::set_role(group, Some(one_of(chance, &["errands", Trade::ROLE]))),
        6 | 7 => Command::add_group(NewGroup::new(Trade::TEMPLATE, side, at).role(Trade::ROLE)),
        8 | 9 => Command::set_economy(site, market),
        10 => Command::add_goods(site, "salt", 400),
        _ => Command::add_goods(group, "money", 900),
    })
}

/// Makes a few changes, since trade needs several to get going. Many are refused.
pub(super) fn meddle(runtime: &mut Runtime, chance: &mut Chance) {
    for _ in 0..8 {
        _ = command(runtime, chance).map(|command| runtime.edit().apply(command));
    }
    let site = any(chance, runtime.world().sites()).map(|site| site.id());
    if let Some((site, group)) = site.zip(any_group(runtime, chance)) {
        let (count, home) = (one_of(chance, &[1, 20]), place(runtime, chance));
        _ = runtime.tell(Trade::NAME, Buy::new(group, site, "salt", count));
        _ = runtime.tell(Trade::NAME, Sell::new(group, site, "salt", 1));
        _ = runtime.tell(People::NAME, SetHome::new(group, home));
    }
    let (key, values) = one_of(chance, &SETTINGS);
    _ = runtime.set(key, one_of(chance, values));
}
