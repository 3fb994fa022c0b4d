use alife_core::Point;
use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, number};

#[test]
fn a_route_says_how_it_ends() {
    let folder = Folder::with_strait();
    for (options, outcome) in [
        ("--mode foot --from 100,100 --to 700,900", "reached"),
        ("--mode foot --from 100,100 --to 1900,900", "closest"),
        ("--mode foot --from 100,100 --to 1900,900 --with-boat", "reached"),
        ("--mode helicopter --from 100,100 --to 1900,900", "reached"),
        ("--mode boat --from 1100,100 --to 1350,900", "shore"),
        ("--mode boat --from 100,100 --to 1100,900", "stayed"),
    ] {
        assert_eq!(
            folder.json(&format!("route strait.asc {options}"))["outcome"],
            outcome,
            "{options}"
        );
    }
}

#[test]
fn a_routes_points_run_from_its_start_and_add_up_to_its_length() {
    let folder = Folder::with_strait();
    let route =
        folder.json("route strait.asc --from 100,100 --to 700,900 --png route.png --pixels 99");
    let points: Vec<[f64; 2]> = serde_json::from_value(route["points"].clone()).unwrap();
    assert_eq!([points[0], points[points.len() - 1]], [[100.0, 100.0], [700.0, 900.0]]);
    let legs = points.windows(2).map(|leg| Point::from(leg[0]).distance(leg[1].into()));
    assert!((legs.sum::<f64>() - number(&route["length_m"])).abs() < 1e-6);
    assert!(folder.read("route.png").starts_with(b"\x89PNG"));
    assert_says(&folder.text("route strait.asc --from 100,100 --to 1900,900"), &["--with-boat"]);
    let ferried = folder.text("route strait.asc --from 100,100 --to 1900,900 --with-boat");
    assert_says(&ferried, &["partly by boat"]);
}

#[test]
fn bad_positions_are_refused() {
    let folder = Folder::with_strait();
    folder.refuses("route strait.asc --from -5,1 --to 1,1", &["--from -5,1", "2000,1000"]);
    folder.refuses("route strait.asc --from NaN,1 --to 1,1", &["X,Y"]);
    folder.refuses("route strait.asc --from 1,5,2,5 --to 1,1", &["X,Y"]);
    folder.refuses("route strait.asc --from 1,1", &["--to"]);
    folder.refuses("route strait.asc --from 1,1 --to 2,2 --mode whelled", &["wheeled"]);
}

fn with_wall() -> Folder {
    let folder = Folder::new();
    folder.write("wall.map", "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n");
    folder
}

#[test]
fn a_moving_ai_scenario_is_solved_in_the_files_order() {
    let folder = with_wall();
    folder.write("wall.scen", "version 1\n1 wall.map 5 3 0 0 2 0 6\n0 wall.map 5 3 0 0 0 1 1\n");
    let expected = json!({ "routes": [
        { "length": 6.0, "optimal": 6.0, "cells": [[0, 0], [0, 2], [2, 2], [2, 0]] },
        { "length": 1.0, "optimal": 1.0, "cells": [[0, 0], [0, 1]] },
    ]});
    assert_eq!(folder.json("route wall.map --scen wall.scen --exact"), expected);
    assert_says(&folder.text("route wall.map --scen wall.scen"), &["2 of 2", "0.00% over"]);
    folder.refuses("route wall.scen --scen wall.scen", &["wall.scen", "line 1"]);
}

#[test]
fn a_moving_ai_map_with_no_scenario_asks_for_one() {
    let folder = with_wall();
    folder.refuses("route wall.map --from 0,0 --to 2,0", &["wall.map", "--scen FILE.scen"]);
    folder.write("wall.map.scen", "version 1\n");
    folder.refuses("route wall.map", &["--scen wall.map.scen"]);
}

#[test]
fn a_query_with_no_route_is_status_one() {
    let folder = with_wall();
    folder.write("cut.scen", "version 1\n1 wall.map 5 3 0 0 4 0 9\n");
    let output = folder.run("route wall.map --scen cut.scen --json");
    assert_eq!(output.status.code(), Some(1));
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed["routes"][0]["length"], Value::Null);
}
