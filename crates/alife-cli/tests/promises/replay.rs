//! `alife run --html`. The page itself is tested in `tests/browser`.

use crate::folder::Folder;

#[test]
fn recording_does_not_change_the_run_and_gives_the_same_page_each_time() {
    let folder = Folder::new();
    let run = |more: &str| {
        let line = format!("run --for 3m --set terrain.size=4000 --set routes.memory=high{more}");
        folder.json(&line)["state_hash"].as_str().unwrap().to_owned()
    };
    let hash = run("");
    assert_eq!(run(" --html a.html"), hash);
    assert_eq!(run(" --html b.html --frame 25ms --threads 1"), hash);
    assert_eq!(run(" --html c.html"), hash);
    assert!(folder.read("a.html") == folder.read("c.html"));
}

#[test]
fn a_replay_with_nowhere_to_go_is_refused() {
    let folder = Folder::new();
    folder.refuses("run --set terrain.size=4000 --html no/war.html", &["no folder"]);
    folder.refuses("run --set terrain.size=4000 --html war --events war", &["would be lost"]);
}

#[test]
fn a_save_is_drawn_and_never_replaced_by_its_page() {
    let folder = Folder::with_war();
    folder.text("run war.toml --for 1m --save war.save");
    folder.text("inspect war.save --html bare.html");
    folder.text("inspect war.save --html whole.html --scenario war.toml");
    assert!(folder.read("whole.html").len() > folder.read("bare.html").len() + 10_000);
    folder.refuses("inspect war.save --html war.save", &["would be lost"]);
    folder.refuses("inspect war.save --html war.toml --scenario war.toml", &["would be lost"]);
    folder.refuses(
        "inspect war.save --html a.html --scenario war.toml --set terrain.seed=9",
        &["changed"],
    );
}

#[test]
fn the_report_has_every_death() {
    let run = Folder::with_war().json("run war.toml --for 10m");
    let counts = run["report"]["kills"].as_array().unwrap().iter().map(|row| row["count"].as_u64());
    assert_eq!(
        counts.sum::<Option<u64>>(),
        run["members"]["dead"].as_u64().filter(|dead| *dead > 0)
    );
}
