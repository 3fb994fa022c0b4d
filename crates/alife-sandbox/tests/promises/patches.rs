//! A restart under changed content or settings loses nothing that was still to come.

use alife_behaviour::Stock;
use alife_runtime::world::record::Remap;
use alife_runtime::world::{FactionDefinition, Sides, Sink, TemplateDefinition};
use alife_runtime::*;

use crate::war::{add, plain, run, save, watched};

const HOME: [f64; 2] = [3000.0, 3000.0];
const REVENGE: &str = "behaviour.faction.militia.revenge.time";

/// A game in which blue has one faction and one template of its own, and replaces its losses.
fn game(faction: &str, template: &str) -> Runtime {
    plain(&[])
        .faction(FactionDefinition::new(faction, "blue"))
        .template(TemplateDefinition::new(template, &["rifleman:3"], &[]))
        .site(SiteDefinition::new("Mill", HOME).owner("blue"))
        .behaviour(Stock::new().with("replacements.source", "endless").unwrap())
        .build()
        .unwrap()
}

fn under(remap: Remap) -> LoadOptions {
    let mut options = LoadOptions::restart();
    options.remap = remap;
    options
}

fn renames() -> LoadOptions {
    under(Remap::default().rename("militia", "home/guard").rename("scouts", "rangers"))
}

fn groups(runtime: &Runtime) -> Vec<(&str, &str)> {
    runtime.world().groups().map(|it| (it.faction().name.as_str(), it.template())).collect()
}

fn setting(runtime: &Runtime, key: &str) -> Option<String> {
    runtime.describe_settings().into_iter().find(|it| it.key == key).map(|it| it.value)
}

/// A game whose one guard has been on duty for a second.
fn guarded() -> (Runtime, GroupId) {
    let mut runtime = game("militia", "scouts");
    let guard = NewGroup::new("scouts", "militia", HOME).role("guard");
    let guard = runtime.edit().add_group(guard).unwrap();
    runtime.advance(Span::from_secs(1));
    (runtime, guard)
}

/// The same, in the instant after the guard's last member was killed.
fn wiped_out() -> Runtime {
    let mut runtime = guarded().0;
    for member in runtime.world().members().map(|it| it.id()).collect::<Vec<_>>() {
        runtime.edit().kill(member, None).unwrap();
    }
    runtime
}

fn an_hour_after(bytes: &[u8], mut runtime: Runtime, options: &LoadOptions) -> Runtime {
    runtime.load(bytes, options).unwrap();
    runtime.advance(Span::from_hours(1));
    runtime
}

#[test]
fn a_save_between_two_ticks_of_the_patched_game_moves_on_to_the_next() {
    let mut before = plain(&["time.tick=25ms"]).build().unwrap();
    let tank = add(&mut before, "tank", "blue", [1000.0, 1000.0]);
    before.advance(Span::from_millis(10_025));
    let mut after = plain(&["time.tick=50ms"]).build().unwrap();
    after.load(&save(&before), &LoadOptions::restart()).unwrap();
    assert_eq!(after.world().now().as_micros(), 10_050_000);
    assert_eq!(after.host_time().as_micros(), 10_050_000);
    let mut after = watched(after, [500.0, 1000.0]);
    run(&mut after, 10);
    assert_eq!(after.runtime().stage(tank), Stage::Real);
}

#[test]
fn a_spawn_point_follows_its_names_or_is_listed_or_given_up() {
    let mut before = game("militia", "scouts");
    let point = SpawnPoint::new([1000.0, 1000.0], "militia", [("scouts", 1.0)]);
    before.set_spawn_point(1, point).unwrap();
    let (bytes, mut after) = (save(&before), game("home/guard", "rangers"));
    let error = after.load(&bytes, &LoadOptions::restart()).unwrap_err().to_string();
    assert!(error.ends_with("faction `militia`, template `scouts`"), "{error}");
    after.load(&bytes, &under(Remap::default().remove("scouts"))).unwrap();
    assert_eq!(after.spawner().spawn_points().count(), 0);
    after.load(&bytes, &renames()).unwrap();
    let mut after = watched(after, [500.0, 1000.0]);
    run(&mut after, 10);
    assert_eq!(groups(after.runtime()), [("home/guard", "rangers")]);
}

#[test]
fn a_lost_group_is_replaced_under_its_new_names_or_listed_or_given_up() {
    let (bytes, patched) = (save(&wiped_out()), || game("home/guard", "rangers"));
    let error = patched().load(&bytes, &LoadOptions::restart()).unwrap_err().to_string();
    assert!(error.ends_with("faction `militia`, template `scouts`"), "{error}");
    assert_eq!(groups(&an_hour_after(&bytes, patched(), &renames())), [("home/guard", "rangers")]);
    let given_up = under(Remap::default().remove("militia"));
    assert_eq!(groups(&an_hour_after(&bytes, patched(), &given_up)), []);
}

#[test]
fn a_restart_at_any_tick_between_a_loss_and_its_replacement_gives_one_group() {
    let mut before = wiped_out();
    let mut saves = vec![save(&before)];
    while before.world().census(Sides::ALL).members == 0 {
        before.advance(before.settings().time.tick);
        saves.push(save(&before));
    }
    for bytes in saves.iter().take(2).chain(saves.iter().rev().take(3)) {
        let after = an_hour_after(bytes, game("militia", "scouts"), &LoadOptions::restart());
        assert_eq!(groups(&after), [("militia", "scouts")]);
    }
}

#[test]
fn a_group_that_the_host_removed_just_before_a_restart_is_not_replaced() {
    let (mut before, guard) = guarded();
    before.edit().remove_group(guard, Sink::Deleted).unwrap();
    let after = an_hour_after(&save(&before), game("militia", "scouts"), &LoadOptions::restart());
    assert_eq!(groups(&after), []);
}

#[test]
fn a_factions_own_settings_follow_its_name_and_a_new_faction_keeps_its_own() {
    let mut before = game("militia", "scouts");
    before.advance(Span::from_secs(1));
    let plain_save = save(&before);
    before.set(REVENGE, "40m").unwrap();
    let guards = REVENGE.replace("militia", "home/guard");
    let loaded = |bytes: &[u8], options: LoadOptions| {
        let mut after = game("home/guard", "rangers");
        after.set(guards.as_str(), "7m").unwrap();
        after.load(bytes, &options).unwrap();
        assert_eq!(setting(&after, REVENGE), None);
        setting(&after, &guards)
    };
    let mut keeping = renames();
    keeping.keep_settings = true;
    assert_eq!(loaded(&save(&before), renames()).as_deref(), Some("40m"));
    assert_eq!(loaded(&save(&before), keeping).as_deref(), Some("7m"));
    assert_eq!(loaded(&save(&before), LoadOptions::restart()).as_deref(), Some("7m"));
    assert_eq!(loaded(&plain_save, renames()), None);
}

#[test]
fn a_factions_new_setting_is_undone_with_the_rest_of_a_refused_change() {
    let mut runtime = guarded().0;
    let before = save(&runtime);
    let changes = [(REVENGE, "40m"), ("spawn.radius", "far")];
    runtime.set_all(changes.map(|(key, value)| (key.to_owned(), value.to_owned()))).unwrap_err();
    assert!(save(&runtime) == before);
}

#[test]
fn remains_take_their_sides_new_name() {
    let sided = |side: &str| plain(&[]).side(SideDefinition::new(side)).build().unwrap();
    let mut before = sided("rebels");
    add(&mut before, "sentry", "rebels", HOME);
    for member in before.world().members().map(|it| it.id()).collect::<Vec<_>>() {
        before.edit().kill(member, None).unwrap();
    }
    before.advance(Span::from_secs(1));
    let mut after = sided("partisans");
    after.load(&save(&before), &under(Remap::default().rename("rebels", "partisans"))).unwrap();
    assert_eq!(after.remains().map(|it| it.side.as_str()).collect::<Vec<_>>(), ["partisans"; 2]);
}
