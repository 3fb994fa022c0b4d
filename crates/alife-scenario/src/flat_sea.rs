//! The warning for an imported plain that has been taken for sea.

use alife_terrain::Cover;
use alife_terrain::import::Imported;

use crate::sample_points::sample_points;

/// The share of a map that `flat_sea` may make sea without a warning.
const MOST_FLAT_SEA: f64 = 0.8;

/// A warning, if nearly all of a map is sea only because it lies level at the sea's height.
pub(crate) fn warning(Imported { terrain, summary, .. }: &Imported) -> Option<String> {
    let (mut samples, mut level_sea) = (0.0, 0.0);
    for at in sample_points(terrain.size()) {
        let is_level = (terrain.height(at) - terrain.sea_level()).abs() < 0.01;
        samples += 1.0;
        level_sea += f64::from(u8::from(is_level && terrain.cover(at) == Cover::Water));
    }
    // Cells with no data are sea by `nodata`, and no concern of this key.
    let cells = f64::from(summary.columns) * f64::from(summary.rows);
    let share = level_sea / samples - summary.nodata_cells as f64 / cells;
    (share > MOST_FLAT_SEA).then(|| {
        format!(
            "{:.0}% of this map is sea, as it lies level at `sea_level`; write `flat_sea = false` if \
             that is a plain, or `flat_sea = true` if it is sea",
            share * 100.0
        )
    })
}
