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
fn bad_seeds_and_shards_are_refused() {
    let folder = Folder::with_war();
    folder.refuses("batch war.toml --seeds 9..1", &["backwards"]);
    folder.refuses("batch war.toml --seeds 0..18446744073709551615", &["at most"]);
    folder.refuses("batch war.toml --shard 0/2", &["1/8 to 8/8"]);
    folder.refuses("batch war.toml --shard 3/2", &["1/8 to 8/8"]);
    folder.refuses("batch war.toml --set force.1.template=patrol-boat --set force.1.around=Mill --set force.1.radius=9", &["seed 1: ", "no water"]);
}
