use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, json_lines};

#[test]
fn what_new_writes_is_sound_and_is_never_overwritten() {
    let folder = Folder::new();
    folder.text("new my/camp --preset ambient");
    assert_eq!(folder.json("check my/camp --set terrain.size=3000")["players"], 4);
    assert_says(
        &folder.text("check my/camp/scenario.toml --set terrain.size=3000"),
        &["is sound", "occupiers"],
    );
    let written = folder.read("my/camp/scenario.toml");
    folder.refuses("new my/camp", &["exists already"]);
    folder.refuses("new other --preset ambiant", &["ambient"]);
    assert_eq!(folder.read("my/camp/scenario.toml"), written);
}

#[test]
fn check_lists_every_problem_with_its_line() {
    let folder = Folder::new();
    folder.write(
        "bad.toml",
        "sead = 1\n[terrain]\nheights = \"absent.asc\"\n[combat]\nspeed = 0,3\n",
    );
    let words = ["bad.toml, line 1: ", "`seed`?", "line 3: absent.asc", "line 5: ", "`0.3`"];
    folder.refuses("check bad.toml", &words);
    folder.refuses("run bad.toml --json", &words);
    folder.refuses("run absent.toml", &["absent.toml: cannot be read"]);
    let output = folder.run("check bad.toml --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["ok"]), (Some(2), &false.into()));
    assert_eq!(report["problems"][2]["line"], 5);
}

#[test]
fn check_warns_of_a_site_that_nobody_can_walk_to() {
    let folder = Folder::with_strait();
    folder.write(
        "strait.toml",
        r#"terrain.heights = "strait.asc"
        side = [{ name = "blue" }]
        site = [{ name = "Near", at = [300, 500] }, { name = "Far", at = [1800, 500] }]
        force = [{ side = "blue", around = "Near", radius = 100 }]"#,
    );
    let warnings = &folder.json("check strait.toml")["warnings"];
    let cause = "site `Far` at 1800,500 cannot be reached on foot";
    assert_eq!(*warnings, json!([{ "file": "strait.toml", "line": null, "cause": cause }]));
}

#[test]
fn explain_tells_of_the_group_that_the_run_had() {
    let folder = Folder::with_war();
    folder.text("run war.toml --for 15m --events events.jsonl");
    let events = json_lines(&String::from_utf8(folder.read("events.jsonl")).unwrap());
    let death = events.iter().find(|line| line["event"] == "killed").unwrap();
    let explain = format!("explain war.toml --at 15m --group {}", death["group"]);
    let history = folder.json(&explain)["history"].clone();
    let loss = history.as_array().unwrap().iter().find(|moment| moment["what"] == "loses a member");
    assert_eq!(loss.unwrap()["t"].as_f64(), death["t"].as_f64());
    assert_says(
        &folder.text(&explain.replace("15m", "10s")),
        &["rifle-squad", "Orders: ", "0:00:00  starts"],
    );
    folder.refuses("explain war.toml --at 1s --group 99999", &["group 99999", "between"]);
}

#[test]
fn new_puts_ones_own_map_into_a_preset() {
    let folder = Folder::with_strait();
    folder.refuses("new camp --cell-size 5", &["--heights"]);
    folder.refuses("new camp --heights absent.asc", &["absent.asc"]);
    folder.refuses("run strait.asc", &["is a height map", "alife new"]);
    folder.write("unity.r16", "shades..");
    folder.refuses("new camp --heights unity.r16", &["give --cell-size", "--max-height"]);
    assert!(!folder.path("camp").exists());
    folder.text("new my/camp --heights strait.asc --cell-size 400 --set terrain.tags.track=a=b,c");
    let written = String::from_utf8(folder.read("my/camp/scenario.toml")).unwrap();
    assert_says(
        &written,
        &[
            "name = \"camp\"",
            "heights = \"../../strait.asc\"",
            "tags.track = [\"a=b\", \"c\"]",
            "[[force]]",
        ],
    );
    assert_says(&folder.text("check my/camp"), &["is sound", "8.0 km × 4.0 km"]);
}

#[test]
fn every_command_warns_of_a_world_with_nobody_in_it() {
    let folder = Folder::new();
    folder.write("cut.toml", "[terrain]\nopen = [900, 900]\n[[side]]\nname = \"blue\"\n");
    for command in ["check", "run --for 1s", "batch --for 1s --seeds 1..3"] {
        let output = folder.run(&format!("{command} cut.toml"));
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        assert_eq!(said.matches("warning: cut.toml: nobody is in this world").count(), 1, "{said}");
    }
}

#[test]
fn bake_writes_the_file_that_the_scenario_names() {
    let folder = Folder::with_war();
    assert_says(&folder.text("bake war.toml"), &["baked = \"war.baked\""]);
    assert_eq!(folder.json("check war.toml --set baked=war.baked")["warnings"], json!([]));
    let other = "war.toml --set baked=war.baked --set terrain.seed=5";
    assert_says(&folder.json(&format!("check {other}"))["warnings"].to_string(), &["alife bake"]);
    folder.text(&format!("bake {other}"));
    assert_eq!(folder.json(&format!("check {other}"))["warnings"], json!([]));
    folder.refuses("bake war.toml --out war.toml", &["would be lost"]);
    folder.refuses(&format!("run {other} --html war.baked"), &["would be lost"]);
}

#[test]
fn a_player_who_teleports_wakes_a_far_group() {
    let folder = Folder::new();
    folder.write(
        "jump.toml",
        r#"terrain.open = [9000, 9000]
        side = [{ name = "red" }]
        force = [{ side = "red", around = [8000, 8000], radius = 0, orders = "hold" }]
        player = [{ path = [[0, 0]], teleport = [{ after = "1m", path = [[8000, 7500]] }] }]"#,
    );
    assert_eq!(folder.json("run jump.toml --for 59s")["spawn"]["spawned"], 0);
    assert_eq!(folder.json("run jump.toml --for 70s --check")["spawn"]["spawned"], 8);
}

#[test]
fn check_warns_of_a_war_that_cannot_start_and_of_a_group_too_big_to_spawn() {
    let folder = Folder::with_strait();
    folder.write(
        "apart.toml",
        r#"terrain.heights = "strait.asc"
        side = [{ name = "blue", enemies = ["red"] }, { name = "red" }]
        site = [{ name = "W", at = [200, 500], owner = "blue" }, { name = "E", at = [1800, 500] }]
        force = [{ side = "blue", around = "W", radius = 100, orders = "advance" },
            { side = "red", around = "E", radius = 100, orders = "advance" }]"#,
    );
    let warnings = folder.json("check apart.toml --set spawn.max_members=7")["warnings"].clone();
    assert_eq!(warnings.as_array().unwrap().len(), 2, "{warnings}");
    assert_says(&warnings.to_string(), &["`blue` advances, but", "`rifle-squad` has more members"]);
}

#[test]
#[ignore = "needs the real maps in ../shared"]
fn the_default_war_runs_on_real_mountains_and_a_real_island() {
    for file in ["data/andorra/N42E001.hgt", "data/coasts/la-palma.asc"] {
        let heights = alife_testkit::shared_file(file);
        let (folder, name) = (Folder::new(), file.rsplit('/').next().unwrap());
        std::fs::copy(heights, folder.path(name)).unwrap();
        folder.text(&format!("new war --heights {name}"));
        let report = folder.json("run war --for 1m --check --set routes.cell_size=200");
        assert!(report["routes"]["planned"].as_u64().unwrap() > 100, "{report}");
    }
}
