//! A table for a spreadsheet.

use std::fmt::Display;

use crate::failure::Failure;

/// What a spreadsheet would take as the start of a formula, and the apostrophe that stops it.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Its first row is the heading.
#[derive(Debug, Default)]
pub(super) struct Sheet(Vec<Vec<String>>);

impl Sheet {
    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        let as_text =
            |cell: String| match cell.starts_with(FORMULA_STARTS) && cell.parse::<f64>().is_err() {
                true => format!("'{cell}"),
                false => cell,
            };
        self.0.push(cells.into_iter().map(|cell| as_text(cell.to_string())).collect());
    }

    pub(super) fn to_csv(&self) -> Result<Vec<u8>, Failure> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.0.iter().try_for_each(|row| writer.write_record(row)).map_err(Failure::work)?;
        writer.into_inner().map_err(Failure::work)
    }
}

/// A number to four places, or an empty cell.
pub(super) fn cell(number: impl Into<Option<f64>>) -> String {
    number.into().map(|number| ((number * 1e4).round() / 1e4).to_string()).unwrap_or_default()
}
