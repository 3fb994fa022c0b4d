//! `alife run --html`. The page itself is tested in `tests/browser`.

use crate::desk::Desk;

#[test]
fn recording_does_not_change_the_run_and_gives_the_same_page_each_time() {
    let desk = Desk::new();
    let run = |more: &str| {
        let line = format!("run --for 3m --set terrain.size=4000 --set routes.memory=high{more}");
        desk.json(&line)["state_hash"].as_str().unwrap().to_owned()
    };
    let hash = run("");
    assert_eq!(run(" --html a.html"), hash);
    assert_eq!(run(" --html b.html --frame 25ms --threads 1"), hash);
    assert_eq!(run(" --html c.html"), hash);
    assert!(desk.read("a.html") == desk.read("c.html"));
}

#[test]
fn a_replay_with_nowhere_to_go_is_refused() {
    let desk = Desk::new();
    desk.refuses("run --set terrain.size=4000 --html no/war.html", &["no folder"]);
    desk.refuses("run --set terrain.size=4000 --html war --events war", &["would be lost"]);
}
