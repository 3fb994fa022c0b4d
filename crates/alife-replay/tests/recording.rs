//! What a recording holds. The page that shows it is tested in `tests/browser`.

use std::io::Read;

use alife_replay::{Recorder, WarReport, page_of_save};
use alife_runtime::*;
use alife_sandbox::{Faults, Sandbox};
use alife_scenario::Source;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

fn unpack(page: &str) -> Value {
    let text = page.split("octet-stream\">").nth(1).unwrap().split('<').next().unwrap();
    let (packed, mut json) = (BASE64_STANDARD.decode(text).unwrap(), String::new());
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut json).unwrap();
    serde_json::from_str(&json).unwrap()
}

fn recording(game: &Runtime) -> Value {
    unpack(&game.watcher::<Recorder>().unwrap().page(game).unwrap())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn times(recording: &Value) -> [f64; 2] {
    let times = list(&recording["series"]["times"]);
    [&times[0], &times[times.len() - 1]].map(|time| time.as_f64().unwrap())
}

/// Two commanders who fight over three sites, with a player among them.
const WAR: &str = r#"
terrain.open = [3000, 2000]
spawn.radius = 300
side = [{ name = "blue", enemies = ["red"] }, { name = "red" }]
site = [
    { name = "Port", at = [300, 1000], owner = "blue" },
    { name = "Mill", at = [1500, 1000] },
    { name = "Fort", at = [2700, 1000], owner = "red" },
]
force = [
    { side = "blue", count = 14, around = "Port", radius = 200, orders = "command" },
    { side = "red", count = 5, around = "Fort", radius = 200, orders = "command" },
    { side = "red", template = "motorised-squad", around = "Mill", radius = 50, orders = "hold" },
]
player = [{ kind = "foot", path = [[300, 1000], [2700, 1000]], speed = 2 }]
"#;

fn war() -> Sandbox {
    let ready = Source::text("war", WAR, "").build().unwrap();
    let mut sandbox = Sandbox::new(ready.runtime, ready.players).unwrap();
    sandbox.set_faults(Faults::common()).unwrap();
    sandbox
}

fn recorded_war(keep: Span) -> Sandbox {
    let mut sandbox = war();
    let recorder = Recorder::new("war", sandbox.runtime(), keep);
    sandbox.runtime_mut().add_watcher(recorder);
    sandbox
}

#[test]
fn recording_changes_no_hash() {
    let (mut plain, mut recorded) = (war(), recorded_war(Span::from_mins(5)));
    for _ in 0..4 {
        for sandbox in [&mut plain, &mut recorded] {
            sandbox.advance(Span::from_mins(10)).unwrap();
        }
        recording(recorded.runtime());
        assert_eq!(plain.runtime().state_hash().unwrap(), recorded.runtime().state_hash().unwrap());
    }
    assert!(plain.runtime().world().ledger().dead() > 0);
}

#[test]
fn only_the_latest_stretch_is_kept_and_it_is_as_a_whole_recording_has_it() {
    let (mut short, mut whole) =
        (recorded_war(Span::from_mins(8)), recorded_war(Span::from_hours(1)));
    for sandbox in [&mut short, &mut whole] {
        sandbox.advance(Span::from_mins(40)).unwrap();
    }
    let (short, whole) = (recording(short.runtime()), recording(whole.runtime()));
    let [first, last] = times(&short);
    assert!((480.0..=540.0).contains(&(last - first)), "{first} to {last}");
    assert_eq!(times(&whole), [0.0, last]);

    let since = |entries: &Value| -> Vec<Value> {
        list(&entries["kept"])
            .iter()
            .filter(|it| it["time"].as_f64() >= Some(first))
            .cloned()
            .collect()
    };
    for kind in ["captures", "operations", "fights", "losses", "spawns"] {
        assert_eq!(list(&short["feed"][kind]["kept"]), since(&whole["feed"][kind]), "{kind}");
    }
    assert!(since(&whole["feed"]["spawns"]).len() < list(&whole["feed"]["spawns"]["kept"]).len());
    // Frames are seconds here, so the short one's first is the whole one's frame of that number.
    for side in 0..2 {
        let [own, all] = [&short, &whole].map(|it| list(&it["series"]["sides"][side]["members"]));
        let in_force = all.iter().rfind(|change| change[0].as_f64() <= Some(first)).unwrap();
        assert_eq!((&own[0][0], &own[0][1]), (&Value::from(0), &in_force[1]));
    }
    assert!(short.to_string().len() < whole.to_string().len() * 2 / 3);
}

#[test]
fn a_load_starts_it_afresh() {
    let mut sandbox = recorded_war(Span::from_hours(1));
    sandbox.advance(Span::from_secs(30)).unwrap();
    let save = sandbox.snapshot().unwrap().to_bytes().unwrap();
    sandbox.advance(Span::from_mins(5)).unwrap();
    sandbox.load(&save, &LoadOptions::resume()).unwrap();
    assert_eq!(times(&recording(sandbox.runtime())), [30.0, 30.0]);
    sandbox.advance(Span::from_secs(11)).unwrap();
    assert_eq!(times(&recording(sandbox.runtime())), [30.0, 40.0]);
}

#[test]
fn the_report_counts_every_death_and_what_each_operation_cost() {
    let mut sandbox = war();
    let report = WarReport::new(sandbox.runtime());
    sandbox.runtime_mut().add_watcher(report);
    sandbox.advance(Span::from_hours(2)).unwrap();
    let report = sandbox.runtime_mut().remove_watcher::<WarReport>().unwrap();
    let (kills, dead) = (report.kills(), sandbox.runtime().world().ledger().dead());
    assert_eq!(kills.iter().filter(|row| !row.vehicles).map(|row| row.count).sum::<u64>(), dead);
    assert!(kills.iter().any(|it| (it.by_side, it.by_kind, it.side)
        == (Some("blue"), Some("machine-gunner"), Some("red"))));
    let assaults: Vec<_> = report.operations().filter(|it| it.kind.takes_site()).collect();
    assert!(assaults.iter().any(|it| it.outcome.is_some() && it.enemies_killed > 0));
    assert!(assaults.iter().all(|it| it.reason.contains(&it.site) && !it.phases.is_empty()));
    assert!(report.operations().map(|it| it.killed).sum::<u64>() <= dead);
}

#[test]
fn a_save_by_itself_has_each_group_where_the_world_had_it() {
    let mut sandbox = war();
    sandbox.advance(Span::from_mins(25)).unwrap();
    let save = Snapshot::from_bytes(&sandbox.snapshot().unwrap().to_bytes().unwrap()).unwrap();
    let drawn = unpack(&page_of_save("war", &save, &WarReport::default()).unwrap());
    let (world, kept) = (sandbox.runtime().world(), list(&drawn["groups"]["kept"]));
    assert_eq!(kept.len(), world.groups().count());
    for group in kept {
        let own = world.group(GroupId::new(group["id"].as_u64().unwrap()).unwrap()).unwrap();
        let [x, y] = [2, 3].map(|at| group["track"][at].as_f64().unwrap());
        assert!(own.place().point.distance(Point::new(x, y)) < 1.0);
        let roster = &drawn["groups"]["rosters"][group["statuses"][6].as_u64().unwrap() as usize];
        assert_eq!(list(roster).len(), own.size() + own.vehicles().count());
    }
}

#[test]
fn a_big_world_is_thinned_but_counted_whole() {
    let field = Runtime::builder().map("field", Map::open(9000.0, 9000.0));
    let mut game = field.side(SideDefinition::new("blue")).build().unwrap();
    game.add_watcher(Recorder::new("crowd", &game, Span::from_secs(5)));
    let mut chance = Chance::new(1);
    for _ in 0..12_000 {
        let at = chance.point_within(Point::new(4500.0, 4500.0), 4000.0);
        game.edit().add_group(NewGroup::new("sentry", "blue", at)).unwrap();
    }
    game.advance(Span::from_secs(3));
    let recording = recording(&game);
    assert_eq!(recording["groups"]["oneIn"], 4);
    assert!((2800..3200).contains(&list(&recording["groups"]["kept"]).len()));
    assert_eq!(recording["series"]["sides"][0]["groups"][1][1], 12_000);
}
