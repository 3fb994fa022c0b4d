//! Guns and aircraft on call.

use alife_runtime::world::Diversion;
use alife_runtime::{Event, LoadOptions, Runtime, Span, WorldEvent};
use alife_scenario::Source;

/// The examples in the manual, of which the first is a whole scenario.
fn examples() -> Vec<String> {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/fire-support.md");
    let page = std::fs::read_to_string(page).unwrap();
    page.split("```").filter_map(|part| part.strip_prefix("toml")).map(String::from).collect()
}

fn source(text: &str) -> Source {
    Source::text("support.toml", text, "")
}

fn events_in(runtime: &mut Runtime, minutes: u64) -> Vec<Event> {
    runtime.advance(Span::from_mins(minutes));
    std::iter::from_fn(|| runtime.poll_event()).map(|(_, event)| event).collect()
}

fn is_shot(event: &Event) -> bool {
    matches!(event, Event::Impact { .. })
}

#[test]
fn the_manuals_gun_drives_off_the_squad() {
    let ready =
        source(&examples().concat()).build().unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(ready.warnings, []);
    let mut runtime = ready.runtime;
    let mortar = runtime.world().vehicle_kinds().iter().find(|kind| kind.name == "mortar").unwrap();
    let bombs = mortar.ordnance.as_ref().unwrap();
    assert_eq!(
        (bombs.range, bombs.interval, bombs.damage.heavy),
        (4000.0, Span::from_secs(5), Some(8.0))
    );

    let squad = runtime.world().groups().find(|it| it.template() == "rifle-squad").unwrap().id();
    let events = events_in(&mut runtime, 5);
    let runs = |event: &Event| matches!(event, Event::World(WorldEvent::Diverted { group, reason: Diversion::Rout, .. }) if *group == squad);
    assert!(events.iter().any(is_shot) && events.iter().any(runs));
}

#[test]
fn a_role_of_that_name_alone_does_not_turn_the_behaviour_on() {
    let text = examples()[0].replace("orders = \"support\"", "role = \"support\"");
    let mut runtime = source(&text).build().unwrap().runtime;
    assert!(!events_in(&mut runtime, 2).iter().any(is_shot));
}

#[test]
fn an_edit_to_its_settings_applies_on_a_load() {
    let held = source(&examples()[0]).set("support.fire_at_will", "false");
    let mut runtime = held.build().unwrap().runtime;
    assert!(!events_in(&mut runtime, 1).iter().any(is_shot));

    let written = examples()[0].clone() + "[support]\nfire_at_will = false";
    let save = source(&written).build().unwrap().runtime.save().unwrap();
    let mut runtime = source(&examples()[0]).build().unwrap().runtime;
    runtime.load(&save, &LoadOptions::restart()).unwrap();
    assert!(events_in(&mut runtime, 2).iter().any(is_shot));
}

#[test]
fn a_force_that_cannot_fire_or_rearm_gets_a_warning() {
    let cases = [
        ("\"artillery\"", "\"tank\"", "no vehicle of it has"),
        ("\"airfield\"", "\"town\"", "nowhere to rearm"),
    ];
    for (old, new, words) in cases {
        let warnings = source(&examples()[0].replace(old, new)).build().unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(words), "{warnings:?}");
    }
}

#[test]
fn guns_and_aircraft_both_fire_in_the_air_war() {
    let mut runtime = Source::find("air-war").unwrap().build().unwrap().runtime;
    let events = events_in(&mut runtime, 15);
    let has_fired = |name: &str| {
        let kinds = runtime.world().vehicle_kinds();
        let is_of_kind = |event: &Event| matches!(event, Event::World(WorldEvent::Fired { kind, .. }) if kinds[*kind].name == name);
        events.iter().any(is_of_kind)
    };
    assert!(["artillery", "plane", "helicopter"].into_iter().all(has_fired));
}
