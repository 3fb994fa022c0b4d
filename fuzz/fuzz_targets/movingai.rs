//! Reads a map and a scenario from any text. What is read must survive being written out again.
#![no_main]

use alife_path::movingai::{ParseError, parse_map, parse_scenario};
use alife_path::{BLOCKED, CostGrid};
use libfuzzer_sys::fuzz_target;

fn check_line(error: &ParseError, text: &str) {
    assert!((1..=text.matches(['\n', '\r']).count() + 1).contains(&error.line), "{error}");
}

fn check_map(text: &str) {
    match parse_map(text) {
        Ok(grid) => {
            let mut plain = format!("height {}\r\nwidth {}\r\nmap", grid.height(), grid.width());
            for row in grid.rows() {
                plain += "\r\n";
                plain.extend(row.iter().map(|&cost| if cost == BLOCKED { '@' } else { '.' }));
            }
            assert_eq!(parse_map(&plain), Ok(grid));
        }
        Err(error) => check_line(&error, text),
    }
}

fn check_scenario(text: &str, grid: &CostGrid) {
    match parse_scenario(text, grid) {
        Ok(trips) => {
            let mut plain = String::from("version 1");
            for trip in &trips {
                let (start, goal) = (trip.start, trip.goal);
                assert!(grid.contains(start) && grid.contains(goal) && trip.optimal.is_finite());
                let ends = format!("{} {} {} {}", start.x, start.y, goal.x, goal.y);
                plain += &format!("\n{} a.map 3 2 {ends} {}", trip.bucket, trip.optimal);
            }
            assert_eq!(parse_scenario(&plain, grid), Ok(trips));
        }
        Err(error) => check_line(&error, text),
    }
}

fuzz_target!(|text: &str| {
    check_map(text);
    check_map(&format!("type octile\nheight 2\nwidth 3\nmap\n{text}"));
    let grid = CostGrid::new(3, 2, &[1; 6]).unwrap();
    check_scenario(text, &grid);
    check_scenario(&format!("version 1\n0\ta.map\t3\t2\t{text}"), &grid);
});
