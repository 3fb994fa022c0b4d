//! Other people's files.

use alife_terrain::import::{Imported, load};
use alife_terrain::{Cover, Error, Point, Structure, Terrain};
use alife_testkit::shared_file;

use crate::files::{assert_refused, settings};

fn shared(heights: &str, pairs: &str) -> Result<Imported, Error> {
    let path = shared_file(&format!("data/{heights}"));
    let pairs = format!("heights={} {pairs}", path.file_name().unwrap().display());
    load(&settings(&pairs), path.parent().unwrap())
}

/// Whether each square of that side can be walked to from a point, stepping only to its sides.
fn walkable_from(terrain: &Terrain, start: Point, side: f64) -> Vec<(Point, bool)> {
    let (columns, rows) = ((terrain.size().x / side) as usize, (terrain.size().y / side) as usize);
    let centre = |cell: usize| {
        Point::new((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5) * side
    };
    let mut reached = vec![false; columns * rows];
    let mut front = vec![(start.y / side) as usize * columns + (start.x / side) as usize];
    while let Some(cell) = front.pop() {
        if reached.get(cell) == Some(&false) && terrain.wading_depth(centre(cell)) <= 0.5 {
            reached[cell] = true;
            front.extend([cell.wrapping_sub(columns), cell + columns]);
            front.extend((cell % columns > 0).then(|| cell - 1));
            front.extend((cell % columns + 1 < columns).then(|| cell + 1));
        }
    }
    reached.into_iter().enumerate().map(|(cell, reached)| (centre(cell), reached)).collect()
}

#[test]
#[ignore = "needs the real maps in ../shared"]
fn ascii_grids_read_as_gdal_reads_them() {
    let table = shared_file("data/ascii-grids/EXPECTED.tsv");
    let table = std::fs::read_to_string(table).unwrap();
    assert!(table.lines().count() > 7);
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let read = shared(&format!("ascii-grids/{}", fields[0]), "").unwrap().summary;
        let (columns, rows) = (f64::from(read.columns), f64::from(read.rows));
        let valid = columns * rows - read.nodata_cells as f64;
        let expected = [1, 2, 5, 6, 8, 9, 10].map(|field| fields[field].parse::<f64>().unwrap());
        assert_eq!(
            [columns, rows, read.cell_x, read.cell_y, valid, read.min, read.max],
            expected,
            "{line}"
        );
    }
    assert_refused(
        shared("ascii-grids/geoclaw_etopo1_10min.asc", ""),
        &["geoclaw_", "line 1", "GeoClaw"],
    );
}

#[test]
#[ignore = "needs the real maps in ../shared"]
fn malta_is_one_piece_with_dry_roads_and_sea_around_it() {
    let malta = shared("malta/heights.asc", "features=features.geojson nodata=sea");
    let Imported { terrain, summary, .. } = malta.unwrap();
    assert_eq!(
        (summary.columns, summary.rows, summary.cell_x, summary.cell_y),
        (580, 535, 40.0, 40.0)
    );
    assert_eq!((summary.min, summary.max, summary.nodata_cells), (-6.44, 251.25, 154_173));
    assert_eq!(terrain.depth(Point::new(20_000.0, 18_000.0)), 10.0);
    assert!(terrain.areas().iter().any(|area| area.cover == Cover::Runway));
    assert!(terrain.roads().iter().any(|road| road.structure == Structure::Tunnel));
    for pair in terrain.roads().iter().flat_map(|road| road.points.windows(2)) {
        assert_eq!(terrain.wading_depth(pair[0].lerp(pair[1], 0.5)), 0.0);
    }
    let squares = walkable_from(&terrain, Point::new(7550.0, 8950.0), 20.0);
    let dry: Vec<_> = squares.into_iter().filter(|(at, _)| terrain.depth(*at) == 0.0).collect();
    let cut_off = dry.iter().filter(|(_, reached)| !reached).count();
    assert!(dry.len() > 600_000 && cut_off * 500 < dry.len(), "{cut_off} of {}", dry.len());
}

#[test]
#[ignore = "needs the real maps in ../shared"]
fn andorra_has_its_voids_filled_and_its_rivers_in_its_valleys() {
    let andorra = shared("andorra/N42E001.hgt", "features=features.geojson");
    let Imported { terrain, summary, .. } = andorra.unwrap();
    assert_eq!(
        (summary.columns, summary.min, summary.max, summary.nodata_cells),
        (1201, 349.0, 3100.0, 7652)
    );
    assert_eq!((summary.cell_x.round(), summary.cell_y.round()), (68.0, 93.0));
    assert!(terrain.heights().iter().all(|height| (349.0..=3100.0).contains(height)));
    assert_eq!(terrain.roads().len(), 2931);
    // Rivers moved a cell in any direction would lie higher on the whole.
    let points: Vec<_> = terrain.rivers().iter().flat_map(|river| &river.points).collect();
    let height = |shift: Point| points.iter().map(|at| terrain.height(**at + shift)).sum::<f64>();
    for heading in [0.0, 90.0, 180.0, 270.0] {
        assert!(height(Point::default()) < height(Point::from_heading(heading) * 150.0));
    }
}

#[test]
#[ignore = "needs the real maps in ../shared"]
fn coasts_in_degrees_keep_their_real_depths() {
    for (file, expected) in [
        ("coasts/ocracoke.tif", [660.0, 600.0, 76.0, 92.5, -43.3, 6.9]),
        ("coasts/la-palma.asc", [175.0, 175.0, 407.3, 461.8, -3710.0, 2351.0]),
    ] {
        let coast = shared(file, "");
        let Imported { terrain, summary: read, .. } = coast.unwrap();
        let found =
            [read.columns.into(), read.rows.into(), read.cell_x, read.cell_y, read.min, read.max];
        assert_eq!(found.map(|value| (value * 10.0).round() / 10.0), expected);
        assert!((terrain.depth_range(Point::default(), terrain.size())[1] + read.min).abs() < 1e-3);
    }
}
