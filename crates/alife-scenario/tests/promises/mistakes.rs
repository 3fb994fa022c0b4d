use alife_scenario::Source;

use crate::{FIELD, built, field, on_shore, problems, shore, source};

/// `more` follows the seven lines of the field.
#[track_caller]
fn check(more: &str, line: usize, words: &str) {
    let found = problems(&field(more));
    assert_eq!(found.len(), 1, "{found:#?}");
    assert!(found[0].starts_with(&format!("war.toml, line {line}: ")), "{}", found[0]);
    assert!(found[0].contains(words), "{}", found[0]);
}

#[test]
fn an_unknown_key_gets_the_nearest_one() {
    check("[spawn]\nraduis = 900", 9, "no key `spawn.raduis`; did you mean `spawn.radius`?");
    check("[spwan]\nradius = 900\nmax_groups = 3", 8, "did you mean `spawn`?");
    check("[world]\nmax_groups = 3", 9, "did you mean `spawn.max_groups`?");
    check("[[forces]]\nside = \"blue\"", 8, "did you mean `force`?");
    check("[[force]]\nsied = \"blue\"", 9, "did you mean `side`?");
    check("[[site]]\nname = \"A\"\nAt = [1, 1]", 10, "did you mean `at`?");
    check("[behaviour.capture]\ntiem = \"9s\"", 9, "did you mean `behaviour.capture.time`?");
}

#[test]
fn an_unknown_name_gets_the_nearest_one() {
    check("[[force]]\nside = \"blu\"", 9, "did you mean `blue`?");
    check("[[force]]\nside = \"red\"\ntemplate = \"rifle_squad\"", 10, "`rifle-squad`?");
    check("[[force]]\nside = \"red\"\norders = \"advnace\"", 10, "`advance`?");
    check("[[template]]\nname = \"t\"\nmembers = [\"riflemen:3\"]", 10, "`rifleman`?");
    check("[[player]]\nkind = \"helicoptre\"", 9, "`helicopter`?");
    check("[[site]]\nname = \"Mosta\"\nat = [1, 1]\n[[zone]]\nat = \"Mosat\"", 12, "`Mosta`?");
    check("[behaviour.faction.rde.capture]\ntime = \"9s\"", 8, "`red`?");
    assert!(problems(&source("preset = \"iland\""))[0].contains("`island`?"));
}

#[test]
fn a_decimal_comma_shows_the_right_spelling() {
    check("[combat]\nspeed = 0,3", 9, "write `0.3`");
    check("[combat]\nspeed = \"0,3\"", 9, "write `0.3`");
    check("[[player]]\nspeed = 2,5 # brisk", 9, "write `2.5`");
    check("[spawn]\nradius = 1,500", 9, "write `1500`");
    check("[spawn]\nmember_interval = \"0,3s\"", 9, "0.3s");
    check("[[zone]]\nat = [10,5, 20]", 9, "a point in decimals");
    assert!(problems(&field("").set("combat.speed", "0,3"))[0].contains("write `0.3`"));
}

#[test]
fn common_slips_of_syntax_are_explained() {
    check("[spawn]\nmember_interval = 300ms", 9, "in quotes: \"300ms\"");
    check("[spawn]\nradius = 800m", 9, "a bare number of metres");
    check("[spawn]\nradius = .5", 9, "as `0.5`");
    check("[spawn]\nradius = 1 500", 9, "as `1500`");
    check("[spawn]\nradius: 800", 9, "`radius = 800`");
    check("// the end", 8, "starts with `#`");
    check("seed = 4", 8, "above the file's first `[table]`");
    check("[spawn]\nbaked = \"a.baked\"", 9, "above the file's first `[table]`");
    check("[spawn]\ncameras = True", 9, "write `true`");
    check("[[player]]\nkind = “foot”", 9, "curly");
    check("[force]\nside = \"red\"", 8, "`[[force]]`");
    check("[[spawn]]\nradius = 1", 8, "`[spawn]`");
    check("[[player]]\npath = [[1, 2], [3", 9, "");
    let path = problems(&source("[terrain]\nheights = \"maps\\west.asc\""));
    assert!(path[0].contains("\"maps/west.asc\""), "{path:?}");
}

#[test]
fn contradictions_are_caught() {
    check("[spawn]\nrelease_factor = 0.9", 9, "0.9 is not from 1 to 10");
    check(
        "[[terms]]\nname = \"tank\"\nradius = 900\nrelease_radius = 800",
        11,
        "inside the spawn radius",
    );
    check("[time]\ntick = \"30ms\"", 9, "does not divide a second");
    check("friends = [\"blue\"]", 8, "both friends and enemies");
    check("[[side]]\nname = \"red\"", 9, "already a side `red`");
    check("[[site]]\nname = \"A\"\nat = [5000, 1]", 10, "off the map");
    check("[[site]]\nname = \"A\"", 8, "needs `at`");
    check("[[force]]\nside = \"red\"\nradius = 5", 10, "needs `around`");
    check("[[force]]\nside = \"red\"\naround = [1, 1]\nradius = nan", 11, "finite");
    check("[[template]]\nname = \"t\"\nvehicles = [\"car\"]", 8, "needs a member");
}

#[test]
fn a_force_with_nothing_to_stand_on_is_refused() {
    let folder = shore();
    let walkers = "[[force]]\nside = \"red\"\naround = [2800, 200]\nradius = 150\n";
    let boats = "[[force]]\nside = \"red\"\ntemplate = \"patrol-boat\"\naround = [500, 500]";
    assert_eq!(
        problems(&on_shore(&folder, &format!("{walkers}{boats}"))),
        [
            "war.toml, line 10: `rifle-squad` has no ground to stand on within 150 m of [2800, 200]",
            "war.toml, line 15: `patrol-boat` has no water to float on within 500 m of [500, 500]",
        ]
    );
}

#[test]
fn every_problem_is_reported_at_once_and_only_once() {
    let more = r#"enemies = ["gren"]
[combat]
speed = 0,3
range = -1
[[class]]
name = "ogre"
like = "rifleman"
speed = 0
[[template]]
name = "ogres"
members = ["ogre:2"]
[[force]]
side = "red"
template = "ogres"
around = [2800, 200]
radius = 100
[[player]]
speed = "quick"
altitud = 3
"#;
    let folder = shore();
    let found = on_shore(&folder, more).build().map(drop).unwrap_err();
    let lines: Vec<_> = found.iter().filter_map(|problem| problem.line()).collect();
    assert_eq!(lines, [8, 10, 11, 12, 22, 25, 26], "{found}");
}

#[test]
fn limits_are_refused_before_any_work() {
    check("[[force]]\nside = \"red\"\ncount = 4000000000", 10, "the limit is 5000000");
    check("[[player]]\ncount = 1001", 9, "at most 1000");
    assert!(problems(&field("").set("terrain.count", "1001"))[0].contains("1 to 1000"));
}

#[test]
fn a_missing_or_empty_file_is_named() {
    let message = |name: &str| Source::find(name).unwrap_err().to_string();
    assert!(message("absent.toml").starts_with("absent.toml: cannot be read"));
    assert!(message("survivl").ends_with("did you mean `survival`?"));
    assert!(problems(&source("# nothing\n"))[0].starts_with("war.toml: it is empty"));
    let terrain = problems(&source("[terrain]\nheights = \"absent.asc\""));
    assert!(terrain[0].starts_with("war.toml, line 2: absent.asc"), "{terrain:?}");
}

#[test]
fn other_spellings_of_a_file_give_the_same_world() {
    let more =
        "[[site]]\nname = \"Żebbuġ 城\"\nat = [9, 9]\n[[force]]\nside = \"red\"\ncount = 3\n";
    let text = format!("{FIELD}{more}");
    let wide = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let spellings: [Vec<u8>; 6] = [
        text.replace(" = ", "\u{a0}=\u{a0}").into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        text.replace("count = 3", "count = 3.0").replace("[\"red\"]", "\"red\"").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ];
    let (folder, clean) = (tempfile::tempdir().unwrap(), built(&source(&text)));
    let path = folder.path().join("scenario.toml");
    assert!(clean.world().site_named("Żebbuġ 城").is_some());
    for bytes in spellings {
        std::fs::write(&path, bytes).unwrap();
        let respelt = built(&Source::find(folder.path()).unwrap());
        assert_eq!(respelt.state_hash().unwrap(), clean.state_hash().unwrap());
    }
    std::fs::write(&path, b"seed = 1\nname = \"Caf\xe9\"").unwrap();
    assert!(Source::file(&path).unwrap_err().to_string().contains("line 2: this is not UTF-8"));
}
