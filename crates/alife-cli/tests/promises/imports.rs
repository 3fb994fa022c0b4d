//! Maps from files, through the command and through scenarios.

use crate::folder::{Folder, assert_says, number};

/// With a scenario on a UTM map with features, and a save of it that the first release wrote.
fn with_utm_map() -> Folder {
    let folder = Folder::new();
    folder.write("utm.toml", include_bytes!("../frozen/utm.toml"));
    folder.write("utm.tif", include_bytes!("../frozen/utm.tif"));
    folder.write("malta.geojson", include_bytes!("../frozen/malta.geojson"));
    folder.write("utm.save", include_bytes!("../frozen/utm.save"));
    folder
}

#[test]
fn a_save_of_the_first_release_opens_on_its_utm_map() {
    let folder = with_utm_map();
    let run = folder.json("run utm.toml --for 1s --load utm.save");
    assert_eq!((number(&run["time_s"]), number(&run["members"]["alive"])), (21.0, 16.0));
    folder.refuses("run utm.toml --load utm.save --set terrain.river_depth=1", &["terrain"]);
}

#[test]
fn features_may_be_in_several_files() {
    let folder = with_utm_map();
    let hamlet = r#"<osm><node id="1" lon="14.4505" lat="35.9002"><tag k="place" v="hamlet"/>
        <tag k="name" v="Ħal Far"/></node></osm>"#;
    folder.write("north, east.osm", hamlet);
    let both = "--features malta.geojson --features north,~east.osm";
    let table = folder.text(&format!("terrain utm.tif {both}"));
    assert!(table.lines().any(|line| line.split_whitespace().eq(["towns", "2"])), "{table}");

    let scenario = String::from_utf8(folder.read("utm.toml")).unwrap();
    let listed = scenario.replace("\"malta.geojson\"", r#"["malta.geojson", "north, east.osm"]"#);
    folder.write(
        "both.toml",
        listed + "[[site]]\nname = \"Ħal Far\"\n[[site]]\nname = \"Sant Julià\"",
    );
    folder.text("check both.toml");
}

#[test]
fn a_raw_file_says_how_it_was_taken_unless_its_engine_is_named() {
    let folder = Folder::new();
    folder.write("hill.raw", [9; 2 * 33 * 33]);
    folder
        .write("hill.toml", "[terrain]\nheights = \"hill.raw\"\ncell_size = 10\nmax_height = 600");
    let line = "terrain hill.raw --cell-size 10 --max-height 600";
    for line in [line, "check hill.toml"] {
        let output = folder.run(line);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_says(&said, &["hill.raw", "northern row first", "`engine`"]);
    }
    assert_eq!(folder.run(&format!("{line} --engine unity")).stderr, b"");
    assert_eq!(folder.json(&format!("{line} --engine unity"))["columns"], 32);
}
