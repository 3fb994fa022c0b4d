use crate::folder::{Folder, assert_says, json_lines, number};

#[test]
fn shards_together_are_the_whole_and_each_line_is_that_run() {
    let folder = Folder::with_war();
    let lines =
        |options: &str| json_lines(&folder.text(&format!("batch war.toml --for 5m {options}")));
    let whole = lines("--seeds 1..5 --threads 2");
    let mut shards =
        [lines("--seeds 1..5 --shard 1/2"), lines("--seeds 1..5 --shard 2/2")].concat();
    shards.sort_by_key(|run| run["seed"].as_u64());
    assert_eq!((whole.len(), &whole), (5, &shards));
    assert_eq!(whole[2]["state_hash"], folder.json("run war.toml --for 5m --seed 3")["state_hash"]);
    assert!(lines("--seeds 7 --shard 2/2").is_empty());
}

#[test]
fn outcomes_are_given_by_side_with_their_spread() {
    let folder = Folder::with_war();
    let batch = folder.json("batch war.toml --for 15m --seeds 1,2");
    let [a, b] = [0, 1].map(|run| number(&batch["runs"][run]["sides"][1]["members"]));
    let red = &batch["sides"][1]["members"];
    assert_ne!(a, b);
    assert_eq!(
        [&red["mean"], &red["min"], &red["max"]].map(number),
        [(a + b) / 2.0, a.min(b), a.max(b)]
    );
    assert!((number(&red["sd"]) - (a - b).abs() / 2f64.sqrt()).abs() < 1e-9);
    let table =
        String::from_utf8(folder.run("batch war.toml --for 1s --seeds 1..2").stderr).unwrap();
    assert_says(&table, &["2 runs", "red", "160.0 ± 0.0 (160 to 160)"]);
}

#[test]
fn a_run_and_a_batch_say_who_won_and_which_command_of_an_event_was_refused() {
    let folder = Folder::new();
    folder.write(
        "duel.toml",
        "terrain.open = [2000, 2000]
side = [{ name = 'blue', enemies = ['red'] }, { name = 'red' }]
force = [{ side = ['blue', 'red'], key = 'squad' }]
event = [{ name = 'plague', at = '5s', commands = [{ remove_zone = 1 }, { remove_group = 'squad-red' }] }]
[victory]",
    );
    assert!(folder.json("run duel.toml --for 1s")["victory"]["reason"].is_null());
    let victory = &folder.json("run duel.toml --for 10s")["victory"];
    assert_eq!([&victory["winners"][0], &victory["reason"]], ["blue", "last-standing"]);
    let output = folder.run("run duel.toml --for 10s");
    assert_says(
        &String::from_utf8(output.stdout).unwrap(),
        &["Blue wins at 0:00:05: no enemy is left."],
    );
    assert_says(
        &String::from_utf8(output.stderr).unwrap(),
        &["command 1 of the event `plague`", "zone 1"],
    );
    let sides = &folder.json("batch duel.toml --for 10s --seeds 1..2")["sides"];
    assert_eq!([&sides[0]["won"], &sides[1]["won"]].map(number), [1.0, 0.0]);
}

#[test]
fn bad_seeds_and_shards_are_refused() {
    let folder = Folder::with_war();
    folder.refuses("batch war.toml --seeds 9..1", &["backwards"]);
    folder.refuses("batch war.toml --seeds 0..18446744073709551615", &["at most"]);
    folder.refuses("batch war.toml --shard 0/2", &["1/8 to 8/8"]);
    folder.refuses("batch war.toml --shard 3/2", &["1/8 to 8/8"]);
    folder.refuses("batch war.toml --set force.1.template=patrol-boat --set force.1.around=Mill --set force.1.radius=9", &["seed 1: ", "no water"]);
}

/// Blue's twelve squads face so many of red's, with nobody near enough to fight.
const STANDOFF: &str = "terrain.open = [9000, 2000]
side = [{ name = 'blue', enemies = ['=red<'] }, { name = '=red<' }]
force = [
    { side = 'blue', count = 12, around = [500, 1000], radius = 300, orders = 'hold' },
    { side = '=red<', count = 1, around = [8500, 1000], radius = 300, orders = 'hold' },
]";

fn standoff() -> Folder {
    let folder = Folder::new();
    folder.write("war.toml", STANDOFF);
    folder
}

#[test]
fn varied_keys_give_a_table_as_text_json_csv_and_a_plot() {
    let folder = standoff();
    let line = "batch war.toml --for 1s --seeds 1..4 --vary force.2.count=5,20 --vary force.1.around=[500,500],[600,900]";
    let study = folder.json(&format!("{line} --csv table.csv --plot plot.svg"));
    let rows = study["table"].as_array().unwrap();
    let blue = rows.iter().map(|row| number(&row["sides"][0]["ahead"]));
    assert_eq!(blue.collect::<Vec<_>>(), [1.0, 1.0, 0.0, 0.0]);
    assert_eq!(rows[1]["set"]["force.1.around"], "[600,900]");
    assert!((number(&rows[0]["sides"][0]["ahead_interval"]["low"]) - 0.5101).abs() < 1e-4);
    assert_says(
        &folder.text(line),
        &["4 runs of 1s", "100% (51 to 100)", "160.0 (160.0 to 160.0)"],
    );
    let [csv, plot] =
        ["table.csv", "plot.svg"].map(|file| String::from_utf8(folder.read(file)).unwrap());
    assert_says(
        &csv,
        &[
            "force.2.count,force.1.around,side,runs,ahead_runs,",
            "20,\"[500,500]\",'=red<,4,4,1,0.5101,1,",
        ],
    );
    assert_says(&plot, &["<svg", ">=red&lt;<"]);
}

#[test]
fn a_varied_run_is_that_run_and_the_shards_of_a_study_are_the_whole() {
    let folder = Folder::with_war();
    for study in ["--vary force.1.count=4,30", "--balance force.1.count=17..22"] {
        let runs = |more: &str| {
            let line = format!("batch war.toml --for 20s --seeds 1..2 {study}{more}");
            folder.json(&line)["runs"].as_array().unwrap().clone()
        };
        let whole = runs("");
        assert_eq!(whole, [runs(" --shard 1/2"), runs(" --shard 2/2")].concat());
        let count = whole[1]["set"]["force.1.count"].as_str().unwrap();
        let alone = folder.json(&format!("run war.toml --for 20s --set force.1.count={count}"));
        assert_eq!(whole[1]["state_hash"], alone["state_hash"]);
    }
}

#[test]
fn balance_finds_where_the_sides_are_level_or_says_that_it_is_out_of_range() {
    let folder = standoff();
    let line = "batch war.toml --for 1s --seeds 1..6 --balance force.2.count";
    let found = folder.json(&format!("{line}=1..50 --csv table.csv --plot plot.svg"));
    assert_eq!([&found["value"], &found["low"], &found["high"]].map(number), [12.0; 3]);
    assert_eq!(found["favours"], "=red<");
    assert_says(&folder.text(&format!("{line}=1..50")), &["level at force.2.count=12."]);
    assert_says(&folder.text(&format!("{line}=1..8")), &["No value", "wider range"]);
}

#[test]
fn a_bad_study_is_refused_before_it_runs() {
    let folder = standoff();
    for (options, word) in [
        ("--vary force.2.count=5,lots", "force.2.count=lots"),
        ("--vary force.9.count=5,6", "force.9.count"),
        ("--vary force.2.count=5,,6", "empty"),
        ("--balance force.2.count=2..4 --shard 99/99", "too few seeds"),
        ("--vary force.2.count=5,5", "twice"),
        ("--vary force.2.count=5,6 --vary force.*.count=7,8", "the same thing"),
        ("--vary force.2.count=5..9", "--balance"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary force.2.count=5,6 --set force.2.count=7", "--set"),
        ("--vary force.2.count=5,6 --csv war.toml", "would be lost"),
        ("--vary force.2.count=5,6 --plot plot.png", "SVG"),
        ("--balance force.2.count=9..1", "less than"),
        ("--balance force.2.count=a..b", "LOW..HIGH"),
        ("--balance force.2.count=1..9 --sides blue,green", "green"),
        ("--csv table.csv", "--vary"),
    ] {
        folder.refuses(&format!("batch war.toml --for 9000h {options}"), &[word]);
    }
}
