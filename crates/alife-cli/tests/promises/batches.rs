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
