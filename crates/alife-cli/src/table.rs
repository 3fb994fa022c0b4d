//! Short tables for people.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

/// Rows of text in aligned columns. A column of numbers is set to the right.
#[derive(Debug, Default)]
pub(crate) struct Table {
    heading: Option<Vec<String>>,
    rows: Vec<Vec<String>>,
}

/// A name from a file must not be able to move the cursor or break the row.
fn printable(cells: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string().replace(char::is_control, " ")).collect()
}

impl Table {
    pub(crate) fn headed<'a>(heading: impl IntoIterator<Item = &'a str>) -> Self {
        Self { heading: Some(printable(heading)), rows: Vec::new() }
    }

    pub(crate) fn row<const N: usize>(&mut self, cells: [&dyn Display; N]) {
        self.push(cells);
    }

    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        self.rows.push(printable(cells));
    }

    fn is_numeric(&self, column: usize) -> bool {
        let is_number = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        self.heading.is_some() && self.rows.iter().filter_map(|row| row.get(column)).all(is_number)
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = || self.heading.iter().chain(&self.rows);
        let width = |column: usize| rows().filter_map(|row| Some(row.get(column)?.width())).max();
        let columns: Vec<(usize, bool)> =
            (0..).map_while(|column| Some((width(column)?, self.is_numeric(column)))).collect();
        for row in rows() {
            let mut line = String::new();
            for (cell, (width, numeric)) in row.iter().zip(&columns) {
                let gap = " ".repeat(width - cell.width());
                line += &if *numeric { format!("  {gap}{cell}") } else { format!("  {cell}{gap}") };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
