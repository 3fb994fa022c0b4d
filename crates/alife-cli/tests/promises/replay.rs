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
