use serde_json::Value;

use crate::folder::{Folder, assert_says, json_lines, number};

fn outcome(folder: &Folder, options: &str) -> Value {
    let mut report = folder.json(&format!("run war.toml {options}"));
    report.as_object_mut().unwrap().remove("timing").unwrap();
    report
}

#[test]
fn a_war_is_fought_and_its_books_balance() {
    let report = Folder::with_war().json("run war.toml --for 20m --check");
    assert_eq!(report["time_s"], 1200);
    for path in [
        "/groups/created",
        "/groups/alive",
        "/members/dead",
        "/routes/planned",
        "/routes/longest_wait_s",
        "/fights/started",
        "/sites/captured",
        "/spawn/spawned",
        "/spawn/despawned",
        "/spawn/peak_real_groups",
        "/timing/setup_s",
        "/timing/simulate_s",
        "/timing/frame_p99_us",
        "/timing/frame_max_us",
    ] {
        assert!(number(report.pointer(path).unwrap()) > 0.0, "{path} in {report}");
    }
    let members = |key: &str| number(&report["members"][key]);
    assert_eq!(members("created"), members("alive") + members("dead") + members("removed"));
}

#[test]
fn only_the_seed_and_the_scenario_decide_the_outcome() {
    let folder = Folder::with_war();
    let plain = outcome(&folder, "--for 10m --threads 1");
    assert_eq!(plain, outcome(&folder, "--for 10m --frame 70ms --threads 2 --check --events log"));
    for change in ["--seed 2", "--set spawn.radius=400", "--faults"] {
        assert_ne!(
            plain["state_hash"],
            outcome(&folder, &format!("--for 10m {change}"))["state_hash"]
        );
    }
}

#[test]
fn a_save_and_a_load_on_the_way_change_nothing() {
    let folder = Folder::with_war();
    for host in ["--check", "--check --faults"] {
        let half = outcome(&folder, &format!("--for 301.01s --seed 5 --save war.save {host}"));
        let saved = folder.json("inspect war.save");
        assert_eq!((&saved["state_hash"], &saved["seed"]), (&half["state_hash"], &half["seed"]));
        let rest =
            outcome(&folder, &format!("--for 298.99s --load war.save --save war.save {host}"));
        assert_eq!(rest, outcome(&folder, &format!("--for 10m --seed 5 {host}")));
    }
}

#[test]
fn a_set_wins_over_a_saves_settings() {
    let folder = Folder::with_war();
    outcome(&folder, "--for 1s --set spawn.radius=0 --save war.save");
    let spawned = |options: &str| outcome(&folder, options)["spawn"]["spawned"].clone();
    assert_eq!(spawned("--for 1m --load war.save"), 0);
    assert_ne!(spawned("--for 1m --load war.save --set spawn.radius=900"), 0);
}

#[test]
fn the_event_log_is_in_order_and_agrees_with_the_totals() {
    let folder = Folder::with_war();
    let report = outcome(&folder, "--for 20m --events events.jsonl");
    let events = json_lines(&String::from_utf8(folder.read("events.jsonl")).unwrap());
    assert!(events.is_sorted_by(|a, b| number(&a["t"]) <= number(&b["t"])));
    for (event, total) in [
        ("spawned", "/spawn/spawned"),
        ("despawned", "/spawn/despawned"),
        ("killed", "/members/dead"),
        ("fight_started", "/fights/started"),
        ("captured", "/sites/captured"),
    ] {
        let logged = events.iter().filter(|line| line["event"] == event).count();
        assert_eq!(*report.pointer(total).unwrap(), logged, "{event}");
    }
}

#[test]
fn with_no_scenario_it_tells_of_a_war_on_an_island() {
    let story = Folder::new().text("run --for 20m --set terrain.size=4000 --set groups=60");
    assert_says(
        &story,
        &["War on an island", "first shots", "b blue, r red", " created = ", "alife new"],
    );
}

#[test]
fn a_bad_save_is_refused_by_name() {
    let folder = Folder::with_war();
    outcome(&folder, "--for 1m --save war.save");
    let mut bytes = folder.read("war.save");
    folder.write("cut.save", &bytes[..bytes.len() / 2]);
    folder.write("empty.save", "");
    *bytes.last_mut().unwrap() ^= 1;
    folder.write("flipped.save", bytes);
    for save in ["absent.save", "cut.save", "empty.save", "flipped.save", "war.toml"] {
        folder.refuses(&format!("run war.toml --load {save} --json"), &[&format!("{save}: ")]);
        folder.refuses(&format!("inspect {save}"), &[&format!("{save}: ")]);
    }
    folder.refuses("run war.toml --load war.save --set terrain.seed=9", &["war.save", "changed"]);
    folder.refuses("run war.toml --load war.save --seed 9", &["war.save", "seed is 1"]);
}

#[test]
fn inspect_describes_a_save_and_exports_all_of_it() {
    let folder = Folder::with_war();
    outcome(&folder, "--for 90s --save war.save");
    assert_says(&folder.text("inspect war.save"), &["intact", "1m30s", "sandbox"]);
    let exported = folder.text("inspect war.save --export");
    assert!(serde_json::from_str::<Value>(&exported).unwrap().is_object());
    assert_says(&exported, &["Mill", "rifle-squad"]);
}

#[test]
fn bad_options_are_refused_before_anything_is_lost() {
    let folder = Folder::with_war();
    folder.refuses("run war.toml --for 2", &["--for"]);
    folder.refuses("run war.toml --for 1,5h", &["1.5h"]);
    folder.refuses("run war.toml --frame 0ms", &["--frame"]);
    folder.refuses("run war.toml --threads 0", &["--threads"]);
    folder.refuses("run war.toml --set spawn.radius", &["key=value"]);
    folder.refuses("run war.toml --set spawn.raduis=1", &["`spawn.radius`?"]);
    folder.refuses("run war.toml --save war.toml", &["would be lost"]);
    folder.refuses("run war.toml --save out --events ./out", &["would be lost"]);
    folder.refuses("run war.toml --save out --events out.previous", &["would be lost"]);
    folder.refuses("run war.toml --save out --html out.rejected", &["would be lost"]);
    folder.refuses("run war.toml --save nowhere/war.save", &["no folder"]);
    assert_eq!(folder.read("war.toml"), include_bytes!("war.toml"));
}

#[test]
fn a_refused_load_says_what_to_do_and_keeps_both_saves() {
    let folder = Folder::with_war();
    outcome(&folder, "--for 1s --save war.save");
    outcome(&folder, "--for 2s --save war.save");
    let saves = || [folder.read("war.save"), folder.read("war.save.previous")];
    let before = saves();
    folder.refuses("run war.toml --load war.save.previous --save war.save", &["another name"]);
    let changed = "run war.toml --load war.save --save war.save --set terrain.seed=5";
    folder.refuses(changed, &["has changed", "--set"]);
    assert!(saves() == before);
}

#[test]
fn a_save_goes_on_in_a_scenario_that_has_changed() {
    let folder = Folder::with_war();
    outcome(&folder, "--for 1s --save war.save");
    let renamed = "--for 1s --load war.save --set site.1.name=Manor";
    folder.refuses(&format!("run war.toml {renamed}"), &["site `Mill`", "--rename"]);
    outcome(&folder, &format!("{renamed} --rename Mill=Manor"));
    outcome(&folder, &format!("{renamed} --rename Mill="));
    outcome(&folder, "--for 1s --load war.save --set terrain.seed=5 --allow-changed-terrain");
    outcome(&folder, "--for 1s --load war.save --set behaviour.faction.red.revenge.time=40m");
    folder.refuses("run war.toml --rename Mill=Manor", &["--load"]);
}

#[test]
fn a_changed_seed_is_among_the_edits() {
    let folder = Folder::with_war();
    outcome(&folder, "--for 1s --save war.save");
    folder.write("war.toml", format!("seed = 9\n{}", include_str!("war.toml")));
    let after = outcome(&folder, "--for 1s --load war.save");
    let edit = &after["edits"]["unapplied"][0];
    assert_eq!((&after["seed"], &edit["name"]), (&1.into(), &"seed".into()));
}

#[test]
fn an_edit_applies_to_a_save_or_is_pointed_out() {
    let folder = Folder::with_war();
    let before = outcome(&folder, "--for 1s --save war.save");
    let said = |set: &str| {
        let output = folder.run(&format!("run war.toml --for 1s --load war.save --set {set}"));
        String::from_utf8(output.stderr).unwrap()
    };
    assert_says(&said("force.1.count=3"), &["warning: war.save: force `3 ", "`count` alters none"]);
    assert_eq!(said("spawn.radius=900"), "");
    assert_says(&said("seed=9"), &["error: war.save", "seed is 1"]);

    let added = "force = [{ name = 'Relief', side = 'red', count = 5 },";
    folder.write("war.toml", include_str!("war.toml").replace("force = [", added));
    assert_says(
        &folder.text("run war.toml --for 1s --load war.save"),
        &["force `Relief`: 5 placed"],
    );
    let after =
        outcome(&folder, "--for 1s --load war.save --save war.save --set spawn={radius=200}");
    assert_eq!(number(&after["groups"]["created"]), number(&before["groups"]["created"]) + 5.0);
    let applied = after["edits"]["applied"].as_array().unwrap();
    assert_eq!(
        applied.iter().map(|it| &it["name"]).collect::<Vec<_>>(),
        ["spawn.radius", "Relief"]
    );
    let again = outcome(&folder, "--for 1s --load war.save");
    assert_eq!((&again["groups"], &again["edits"]), (&after["groups"], &Value::Null));
}

#[test]
fn the_event_log_is_whole_however_many_events_a_tick_has() {
    let folder = Folder::with_war();
    let hurried = "--for 1s --set time.scale=1000 --set host.max_events=0 --events events.jsonl";
    let dead = outcome(&folder, hurried)["members"]["dead"].clone();
    let events = json_lines(&String::from_utf8(folder.read("events.jsonl")).unwrap());
    assert!(number(&dead) > 0.0);
    assert_eq!(dead, events.iter().filter(|line| line["event"] == "killed").count());
}

#[test]
fn real_fights_are_written_for_calibrate_and_change_nothing() {
    let folder = Folder::with_war();
    let options = "--for 30m --set spawn.radius=4000";
    assert_eq!(
        outcome(&folder, &format!("{options} --fights fights.csv")),
        outcome(&folder, options)
    );
    let fights = alife_combat::read_fights(&folder.read("fights.csv")).unwrap();
    assert!(fights.iter().all(|fight| fight.rosters()[0].to_string().contains("rifleman")));
    assert_eq!(folder.json("calibrate fights.csv --out units.toml")["fights"], fights.len());
}
