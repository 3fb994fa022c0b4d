use serde_json::json;

use crate::folder::{Folder, assert_says};

#[test]
fn terrain_describes_the_file_as_read() {
    let folder = Folder::new();
    let header = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ndx 40\ndy 30\nNODATA_value -9999\n";
    folder.write("hill.asc", format!("{header}-6.4 2 3\n-9999 251.3 4\n"));
    let expected = json!({
        "columns": 3, "rows": 2, "cell_x": 40.0, "cell_y": 30.0,
        "min": -6.4, "max": 251.3, "nodata_cells": 1,
    });
    assert_eq!(folder.json("terrain hill.asc --nodata fill"), expected);
    assert_says(&folder.text("terrain hill.asc"), &["120 m × 60 m", "-6.4 to 251.3 m", "1 cell\n"]);
}

#[test]
fn a_raw_file_takes_its_scale_from_the_options() {
    let folder = Folder::new();
    folder.write("game.r16", [0, 0, 255, 255, 0, 128, 0, 128]);
    let read = folder.json("terrain game.r16 --cell-size 8 --min-height -10 --max-height 90");
    assert_eq!([&read["cell_x"], &read["min"], &read["max"]], [8.0, -10.0, 90.0]);
    folder.refuses("terrain game.r16", &["game.r16", "--cell-size"]);
    folder.refuses("terrain game.r16 --cell-size 0,5", &["0.5"]);
}

#[test]
fn a_baked_terrain_draws_the_same_picture() {
    let folder = Folder::with_strait();
    folder.text("terrain strait.asc --bake strait.baked --png read.png --pixels 64");
    folder.text("terrain strait.baked --png baked.png --pixels 64");
    assert!(folder.read("read.png").starts_with(b"\x89PNG"));
    assert_eq!(folder.read("read.png"), folder.read("baked.png"));
}

#[test]
fn bad_terrain_is_refused_by_name() {
    let folder = Folder::with_strait();
    folder.write("cut.asc", &folder.read("strait.asc")[..300]);
    folder.write("notes.asc", "Dear diary");
    folder.refuses("terrain absent.asc --json", &["absent.asc"]);
    folder.refuses("terrain cut.asc", &["cut.asc"]);
    folder.refuses("terrain notes.asc", &["notes.asc"]);
    folder.refuses("terrain strait.asc --features notes.asc", &["notes.asc"]);
    folder.refuses("terrain strait.asc --set spawn.radius=1", &["spawn.radius", "terrain."]);
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = Folder::with_strait();
    let before = folder.read("strait.asc");
    folder.refuses("terrain strait.asc --png ./strait.asc", &["would be lost"]);
    folder.refuses("terrain strait.asc --png nowhere/map.png", &["no folder nowhere"]);
    assert_eq!(folder.read("strait.asc"), before);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with_strait();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command("terrain strait.asc").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}
