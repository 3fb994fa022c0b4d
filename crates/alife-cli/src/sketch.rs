//! A map in characters: who stands where.

use alife_runtime::world::SideId;
use alife_runtime::{MapId, Point, Runtime};

const COLUMNS: f64 = 64.0;
const ROWS: f64 = 26.0;
/// A character is about this many times as high as it is wide.
const ASPECT: f64 = 2.2;

/// Draws the first map, cropped to its land. A map with no terrain is not drawn.
pub(crate) fn sketch(runtime: &Runtime) -> Option<String> {
    let (world, terrain) = (runtime.world(), runtime.navigation().map(MapId::FIRST)?.terrain()?);
    let size = terrain.size();
    let width = (size.x / COLUMNS).max(size.y / ROWS / ASPECT);
    let cell = Point::new(width, width * ASPECT);
    let (columns, rows) = ((size.x / cell.x).ceil() as usize, (size.y / cell.y).ceil() as usize);
    let index = |at: Point| {
        let (column, row) = ((at.x / cell.x) as usize, (at.y / cell.y) as usize);
        row.min(rows - 1) * columns + column.min(columns - 1)
    };
    let ground = |index: usize| {
        let at = Point::new(
            ((index % columns) as f64 + 0.5) * cell.x,
            ((index / columns) as f64 + 0.5) * cell.y,
        );
        if terrain.still_depth(at) > 0.0 { ' ' } else { '.' }
    };
    let mut marks: Vec<char> = (0..columns * rows).map(ground).collect();
    let letters = letters(runtime);
    let letter = |side: SideId| letters[side.index()];
    for group in world.groups().filter(|group| group.place().map == MapId::FIRST) {
        marks[index(group.place().point)] = letter(group.side());
    }
    for site in world.sites().filter(|site| site.place().map == MapId::FIRST) {
        marks[index(site.place().point)] =
            site.owner().map_or('#', |side| letter(side).to_ascii_uppercase());
    }
    let lines = marks
        .chunks(columns)
        .rev()
        .map(|row| format!("  {}", String::from_iter(row)).trim_end().to_owned());
    let picture = lines.collect::<Vec<String>>().join("\n");
    let legend = world.sides().map(|side| format!("{} {}", letter(side), world.side_name(side)));
    let legend = legend.collect::<Vec<String>>().join(", ");
    Some(format!(
        "{}\n\n  Groups: {legend}. A capital is a site, and # one that nobody holds.",
        picture.trim_matches('\n')
    ))
}

/// A letter for each side: the first in its name that is free.
fn letters(runtime: &Runtime) -> Vec<char> {
    let mut taken = Vec::new();
    for side in runtime.world().sides() {
        let name = runtime.world().side_name(side).to_ascii_lowercase();
        let mut choices = name.chars().filter(char::is_ascii_lowercase).chain('a'..='z');
        taken.push(choices.find(|letter| !taken.contains(letter)).unwrap_or('?'));
    }
    taken
}
