//! Scenarios, read and built as a game or the command line does.

mod baking;
mod dayz;
mod dead_settings;
mod edits;
mod events;
mod fixtures;
mod frozen;
mod hordes;
mod layers;
mod limits;
mod maps;
mod mistakes;
mod placement;
mod presets;
mod roaming;
mod support;
mod three_way;
mod town_economies;
mod towns;
mod wildlife;

use alife_runtime::{Runtime, Setting};
use alife_scenario::Source;

/// Open ground and two sides, on lines 1 to 7.
const FIELD: &str = r#"[terrain]
open = [4000, 4000]
[[side]]
name = "blue"
enemies = ["red"]
[[side]]
name = "red"
"#;

fn source(text: &str) -> Source {
    Source::text("war.toml", text, "")
}

fn field(more: &str) -> Source {
    source(&format!("{FIELD}{more}"))
}

#[track_caller]
fn built(source: &Source) -> Runtime {
    source.build().unwrap_or_else(|problems| panic!("{problems}")).runtime
}

#[track_caller]
fn problems(source: &Source) -> Vec<String> {
    source.build().map(drop).unwrap_err().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn warnings(source: &Source) -> Vec<String> {
    let ready = source.build().unwrap_or_else(|problems| panic!("{problems}"));
    ready.warnings.iter().map(ToString::to_string).collect()
}

fn setting(runtime: &Runtime, key: &str) -> Setting {
    runtime.describe_settings().into_iter().find(|setting| setting.key == key).unwrap()
}

/// A folder with `shore.asc`, 3 km by 2 km: land west of x = 1,500, and an islet in the sea.
fn shore() -> tempfile::TempDir {
    let height = |column, row| match (column, row) {
        (0..30, _) | (44..48, 18..22) => "5 ",
        _ => "-20 ",
    };
    let row = |row| (0..60).map(|column| height(column, row)).chain(["\n"]).collect::<String>();
    let rows: String = (0..40).map(row).collect();
    let folder = tempfile::tempdir().unwrap();
    let header = "ncols 60\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 50\n";
    std::fs::write(folder.path().join("shore.asc"), format!("{header}{rows}")).unwrap();
    folder
}

fn on_shore(folder: &tempfile::TempDir, more: &str) -> Source {
    let text = FIELD.replace("open = [4000, 4000]", "heights = \"shore.asc\"") + more;
    Source::text("war.toml", text, folder.path())
}
