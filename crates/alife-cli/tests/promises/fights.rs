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
