//! Readers for the `.map` and `.scen` files of the Moving AI grid benchmarks.
//!
//! The formats are those of N. R. Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012. Both
//! readers take any line ends, a byte-order mark, blank lines, and tabs or spaces between fields.
//!
//! ```
//! use alife_path::{Hierarchy, Quality, Query, Search, movingai};
//!
//! let grid = movingai::parse_map("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")?;
//! let trips = movingai::parse_scenario("version 1\n1 wall.map 3 2 0 0 2 0 4\n", &grid)?;
//! let map = Hierarchy::build(grid, Quality::Balanced);
//! let length = Search::new().find(&map, Query::new(trips[0].start, trips[0].goal))?.length();
//! assert_eq!(length, trips[0].optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::{BLOCKED, Cell, CostGrid};

/// What is wrong with a file, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

/// One query of a scenario.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The file's group for queries of about this length.
    pub bucket: u32,
    /// Where it starts. Row 0 is the first row of the map file.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The length of the shortest route, as the file rounds it.
    pub optimal: f64,
}

/// Reads a map. `.`, `G` and `S` cost 1; `@`, `O`, `T` and `W` are blocked.
pub fn parse_map(text: &str) -> Result<CostGrid, ParseError> {
    let mut lines = numbered_lines(text);
    let (mut width, mut height, mut last) = (None, None, 1);
    loop {
        let (line, content) = lines.next().ok_or_else(|| at(last, "the file ends before `map`"))?;
        last = line;
        let (key, value) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        match (key.to_ascii_lowercase().as_str(), value.trim()) {
            ("type", kind) if kind.eq_ignore_ascii_case("octile") => {}
            ("width", value) => width = Some(whole(line, "width", value)?),
            ("height", value) => height = Some(whole(line, "height", value)?),
            ("map", "") => break,
            _ => {
                let expected = "`type octile`, `height`, `width` or `map`";
                return Err(at(line, format!("expected {expected}, found {}", quoted(content))));
            }
        }
    }
    let width = width.ok_or_else(|| at(last, "the header gives no width"))?;
    let height = height.ok_or_else(|| at(last, "the header gives no height"))?;
    let count = CostGrid::cell_count(width, height).map_err(|error| at(last, error))?;
    let mut costs = Vec::with_capacity(count.min(text.len()));
    for row in 0..height {
        let ended = || at(last, format!("the file ends after {row} of {height} rows"));
        let (line, content) = lines.next().ok_or_else(ended)?;
        last = line;
        for (column, symbol) in (1_usize..).zip(content.chars()) {
            costs.push(match symbol {
                '.' | 'G' | 'S' => 1,
                '@' | 'O' | 'T' | 'W' => BLOCKED,
                _ => return Err(at(line, format!("{symbol:?} in column {column} is not .GS@OTW"))),
            });
        }
        if content.len() != width as usize {
            return Err(at(line, format!("the row has {} cells, not {width}", content.len())));
        }
    }
    if let Some((line, _)) = lines.next() {
        return Err(at(line, format!("the map has more than {height} rows")));
    }
    CostGrid::new(width, height, &costs).map_err(|error| at(last, error))
}

/// Reads a scenario, and checks that it is for a map of this size. The map's name is not checked.
pub fn parse_scenario(text: &str, map: &CostGrid) -> Result<Vec<Trip>, ParseError> {
    let mut lines = numbered_lines(text).peekable();
    lines.peek().ok_or_else(|| at(1, "the file is empty"))?;
    let is_version = |text: &str| text.get(..7).is_some_and(|s| s.eq_ignore_ascii_case("version"));
    if let Some((line, content)) = lines.next_if(|(_, content)| is_version(content))
        && content[7..].trim().parse() != Ok(1.0)
    {
        return Err(at(line, format!("expected `version 1`, found {}", quoted(content))));
    }
    lines.map(|(line, content)| parse_trip(line, content, map)).collect()
}

fn parse_trip(line: usize, content: &str, map: &CostGrid) -> Result<Trip, ParseError> {
    let fields: Vec<_> = content.split_whitespace().collect();
    // The map's name may hold spaces.
    let [bucket, _, .., width, height, start_x, start_y, goal_x, goal_y, optimal] = fields[..]
    else {
        let expected = "bucket, map, width, height, start x and y, goal x and y, length";
        return Err(at(line, format!("expected 9 fields ({expected}), found {}", fields.len())));
    };
    let (width, height) = (whole(line, "width", width)?, whole(line, "height", height)?);
    if (width, height) != (map.width(), map.height()) {
        let actual = format!("{} × {}", map.width(), map.height());
        return Err(at(
            line,
            format!("the query is for a map of {width} × {height}, not {actual}"),
        ));
    }
    let start = Cell::new(whole(line, "start x", start_x)?, whole(line, "start y", start_y)?);
    let goal = Cell::new(whole(line, "goal x", goal_x)?, whole(line, "goal y", goal_y)?);
    map.check_inside(start).and(map.check_inside(goal)).map_err(|error| at(line, error))?;
    let length = optimal.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length));
    let optimal = length.ok_or_else(|| {
        at(line, format!("the length {} is not a number such as 12.5", quoted(optimal)))
    })?;
    Ok(Trip { bucket: whole(line, "bucket", bucket)?, start, goal, optimal })
}

/// The lines that are not blank, trimmed.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, content)| !content.is_empty())
}

fn whole(line: usize, name: &str, text: &str) -> Result<u32, ParseError> {
    text.parse().map_err(|_| {
        at(
            line,
            format!("the {name} {} is not a whole number from 0 to {}", quoted(text), u32::MAX),
        )
    })
}

fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

fn at(line: usize, cause: impl ToString) -> ParseError {
    ParseError { line, cause: cause.to_string() }
}
