use crate::folder::{Folder, assert_says, number};

#[test]
fn the_stronger_force_wins_more_and_the_same_way_each_time() {
    let folder = Folder::new();
    let line = "fight rifleman:8 rifleman:3~machine-gunner:1 --runs 200";
    let odds = folder.json(line);
    assert!(number(&odds["a_wins"]) > 0.7 && number(&odds["b_wins"]) < 0.3, "{odds}");
    assert_eq!(odds, folder.json(line));
    assert_ne!(odds, folder.json(&format!("{line} --seed 2")));
    assert_says(&folder.text(line), &["rifleman:3 machine-gunner:1", "200 fights"]);
}

#[test]
fn to_the_last_leaves_no_loser_alive() {
    let folder = Folder::new();
    let line = "fight rifleman:40 rifleman:6 --runs 50";
    assert!(number(&folder.json(line)["b_left"]) > 0.0);
    assert_eq!(folder.json(&format!("{line} --to-the-last"))["b_left"], 0.0);
}

#[test]
fn templates_fight_as_their_members_and_crews_do_not_count() {
    let folder = Folder::new();
    let wins = |line: &str| number(&folder.json(&format!("fight {line} --runs 400"))["a_wins"]);
    assert!((wins("Rifle-Squad rifleman:6~machine-gunner~anti-tank") - 0.5).abs() < 0.08);
    assert!(wins("rifle-squad:2 rifle-squad") > 0.95);
    // Two of a convoy's three vehicles are unarmed trucks, and all four of its members crew them.
    let odds = folder.json("fight convoy civilian --runs 5");
    assert_eq!(odds["a_left"], 3.0);
    assert!(wins("convoy car:3") < 0.1);
}

#[test]
fn range_ground_and_stances_change_the_odds() {
    let folder = Folder::new();
    let wins = |line: &str| number(&folder.json(&format!("fight {line} --runs 400"))["a_wins"]);
    assert!(wins("tank:2 anti-tank:8 --ground open") > 0.95);
    assert!(wins("tank:2 anti-tank:8 --ground town") < 0.25);
    assert!(wins("tank:2 anti-tank:8 --range 900") > wins("tank:2 anti-tank:8 --range 200") + 0.3);
    assert!(wins("rifle-squad rifle-squad --ground woods,open") > 0.65);
    assert!(wins("rifle-squad rifle-squad --stances ambush") > 0.75);
    assert!(wins("rifle-squad rifle-squad --stances engage,ambush") < 0.25);
    assert_says(&folder.text("fight rifle-squad sentry --stances engage,flee"), &["no fight"]);
    folder.refuses("fight tank tank --stances lurk", &["lurk", "hold-fire"]);
    folder.refuses("fight tank tank --ground open,open,open", &["--ground"]);
    folder.refuses("fight tank tank --range 1e9", &["distance"]);
}

#[test]
fn a_scenario_gives_its_templates_with_their_stances() {
    let folder = Folder::new();
    let scenario = "[terrain]\nopen = [900, 900]\n[[side]]\nname = 'blue'\n\
        [[template]]\nname = 'bandits'\nmembers = ['rifleman:8']\nstance = 'ambush'";
    folder.write("bandits.toml", scenario);
    let odds = folder.json("fight bandits rifleman:8 --scenario bandits.toml --runs 400");
    assert!(number(&odds["a_wins"]) > 0.7, "{odds}");
    folder.refuses("fight bandits rifleman:8", &["bandits", "rifle-squad"]);
}

#[test]
fn bad_rosters_and_units_are_refused() {
    let folder = Folder::new();
    folder.write("units.toml", "[[unit]]\nname = \"ogre\"\natack = 2\n");
    folder.refuses("fight riflman:8 tank", &["riflman", "rifleman"]);
    folder.refuses("fight rifleman:many tank", &["many"]);
    folder.refuses("fight rifleman tank --runs 0", &["--runs"]);
    folder.refuses("fight ogre tank --units units.toml", &["units.toml", "line 3", "atack"]);
}

#[test]
fn what_calibrate_writes_serves_as_units() {
    let folder = Folder::new();
    let row = |n: u32| match n % 2 {
        0 => format!("ogre:2;rifleman:{};2;0;{},5\r\n", 3 + n % 3, 40 + n),
        _ => format!("ogre:1;rifleman:{};0;9;{}\r\n", 12 + n % 3, 40 + n),
    };
    let rows: String = (0..24).map(row).collect();
    folder.write("fights.csv", format!("\u{feff}a;b;a_left;b_left;seconds\r\n{rows}"));
    let fit = folder.json("calibrate fights.csv --out units.toml");
    assert_eq!((&fit["fights"], &fit["units"][0]["name"]), (&24.into(), &"ogre".into()));
    let odds = folder.json("fight ogre:2 rifleman:4 --units units.toml --to-the-last --runs 200");
    assert!(number(&odds["a_wins"]) > 0.8, "{odds}");
}

#[test]
fn a_bad_record_names_its_line_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("fights.csv", "a,b,a_left,b_left,seconds\nogre:1,ogre:1,five,0,9\n");
    folder.refuses("calibrate fights.csv --out units.toml", &["fights.csv", "line 2"]);
    folder.refuses("calibrate fights.csv --out fights.csv", &["would be lost"]);
    folder.refuses("calibrate fights.csv --units mine.toml --out mine.toml", &["would be lost"]);
    assert!(!folder.path("units.toml").exists());
}
