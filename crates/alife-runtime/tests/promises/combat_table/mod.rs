//! The table in `docs/combat.md` that shows what stances, ground and fire support are worth. Every
//! row is played in a runtime. `UPDATE_DOCS=1` writes the table anew.

mod fire_support;
mod stances;
mod trials;

use std::path::Path;

/// Each part gives some rows.
const PARTS: &[fn() -> Vec<Row>] = &[stances::rows, fire_support::rows];
const HEADING: &str = "| Case | Asked | Found |\n|---|---|---|\n";

/// One case, what must come of it, and what did.
struct Row {
    text: String,
    holds: bool,
}

impl Row {
    fn new(case: &str, asked: &str, found: String, holds: bool) -> Self {
        Self { text: format!("| {case} | {asked} | {found} |\n"), holds }
    }
}

#[test]
fn the_manual_shows_what_tactics_are_worth() {
    let rows: Vec<Row> = PARTS.iter().flat_map(|rows| rows()).collect();
    let table: String = rows.iter().map(|row| row.text.as_str()).collect();
    let failed: String =
        rows.iter().filter(|row| !row.holds).map(|row| row.text.as_str()).collect();
    assert!(failed.is_empty(), "these rows do not hold:\n{failed}\nof:\n{table}");

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/combat.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let (before, rest) = page.split_once(HEADING).expect("the page has the table");
    let (written, after) = rest.split_at(rest.find("\n\n").map_or(rest.len(), |end| end + 1));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, [before, HEADING, &table, after].concat()).unwrap();
    } else {
        assert_eq!(written, table, "run it with UPDATE_DOCS=1");
    }
}
