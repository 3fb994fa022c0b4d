use std::fs;

use alife_path::movingai::{parse_map, parse_scenario};
use alife_path::{Cell, CostGrid, Hierarchy, Quality, Query, Search};
use alife_testkit::shared_file;

use crate::ground::cost_found;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const SCENARIO: &str = "version 1\n0\tmaps/a.map\t4\t2\t0\t0\t2\t0\t2.00\n";

#[test]
#[ignore = "needs the real maps in ../shared"]
fn every_scenario_is_solved_near_its_optimal_length() {
    let folder = shared_file("data/movingai");
    let mut solved = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_none_or(|extension| extension != "scen") {
            continue;
        }
        let grid = parse_map(&fs::read_to_string(file.with_extension("")).unwrap()).unwrap();
        let trips = parse_scenario(&fs::read_to_string(&file).unwrap(), &grid).unwrap();
        let (map, mut search) = (Hierarchy::build(grid, Quality::Balanced), Search::new());
        let mut ratios = 0.0;
        for trip in &trips {
            let length = cost_found(&mut search, &map, (trip.start, trip.goal), |q| q).unwrap();
            assert!(length <= 1.04 * trip.optimal, "{file:?}: {length} for {trip:?}");
            ratios += if trip.optimal > 0.0 { length / trip.optimal } else { 1.0 };
        }
        assert!(ratios <= 1.03 * trips.len() as f64, "{file:?}");
        for trip in trips.iter().step_by(trips.len().div_ceil(8)) {
            let length = cost_found(&mut search, &map, (trip.start, trip.goal), Query::exact);
            assert!((length.unwrap() - trip.optimal).abs() < 0.011, "{file:?}: {trip:?}");
        }
        solved += trips.len();
    }
    assert!(solved > 0);
}

#[test]
fn other_spellings_read_the_same() {
    let grid = parse_map(MAP).unwrap();
    assert_eq!(Ok(&grid), CostGrid::new(4, 2, &[1, 1, 1, 0, 0, 0, 0, 1]).as_ref());
    let trips = parse_scenario(SCENARIO, &grid).unwrap();
    assert_eq!((trips.len(), trips[0].goal, trips[0].optimal), (1, Cell::new(2, 0), 2.0));
    let spellings: [fn(&str) -> String; 9] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \n\n"),
        |text| format!("\u{feff}{}", text.trim_end()),
        |text| text.replace('\t', " ").replace("version 1", "Version 1.0"),
        |text| text.replace(' ', "\t"),
        |text| text.replace("maps/", "C:\\Mes cartes\\é"),
        |text| text.replace("height 2\nwidth 4", "Width 4\nHEIGHT 2"),
        |text| text.replace("version 1\n", "").replace("type octile\n", ""),
    ];
    for respell in spellings {
        assert_eq!(parse_map(&respell(MAP)).as_ref(), Ok(&grid));
        assert_eq!(parse_scenario(&respell(SCENARIO), &grid).as_ref(), Ok(&trips));
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line() {
    for (old, new, expected) in [
        (MAP, "", "line 1: the file ends before `map`"),
        ("octile", "hex", "line 1: expected `type octile`"),
        ("height 2", "height two", "line 2: the height \"two\" is not a whole number"),
        ("width 4\n", "", "line 3: the header gives no width"),
        ("width 4", "width 99999", "line 4: a grid of 99999 × 2 cells is outside the limits"),
        ("OTW.\n", "", "line 5: the file ends after 1 of 2 rows"),
        ("OTW.", "OT", "line 6: the row has 2 cells, not 4"),
        ("OTW.", "OTé.", "line 6: 'é' in column 3 is not"),
        ("OTW.", "OTW.\n....", "line 7: the map has more than 2 rows"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let error = parse_map(&MAP.replace(old, new).replace('\n', line_end)).unwrap_err();
            assert!(error.to_string().starts_with(expected), "{error}");
        }
    }
}

#[test]
fn a_bad_scenario_is_refused_with_its_line() {
    let grid = parse_map(MAP).unwrap();
    for (old, new, expected) in [
        (SCENARIO, "\n", "line 1: the file is empty"),
        ("version 1", "version 2", "line 1: expected `version 1`"),
        ("\t2.00", "", "line 2: expected 9 fields"),
        ("\t4\t", "\t5\t", "line 2: the query is for a map of 5 × 2, not 4 × 2"),
        ("\t0\t0\t", "\t0\t2\t", "line 2: cell (0, 2) is outside the grid"),
        ("\t0\t0\t", "\t-1\t0\t", "line 2: the start x \"-1\" is not a whole number"),
        ("2.00", "2,00", "line 2: the length \"2,00\" is not a number such as 12.5"),
        ("2.00", "NaN", "line 2: the length \"NaN\" is not"),
    ] {
        let error = parse_scenario(&SCENARIO.replace(old, new), &grid).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
