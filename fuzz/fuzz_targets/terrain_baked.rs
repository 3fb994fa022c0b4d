//! Whatever can be built bakes and loads unchanged, and a changed bake never loads as another map.

#![no_main]

use alife_terrain::{Area, Cover, Picture, Point, River, Road, RoadClass, Terrain};

#[derive(Debug, arbitrary::Arbitrary)]
struct Case {
    columns: u8,
    cell: [u16; 2],
    heights: Vec<i8>,
    shapes: Vec<(u8, Vec<[i16; 2]>)>,
    probes: Vec<[f64; 2]>,
    edits: Vec<(u16, u8)>,
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let columns = usize::from(case.columns % 8) + 1;
    let rows = case.heights.len() / columns;
    let heights = case.heights[..columns * rows].iter().map(|height| f32::from(*height)).collect();
    let mut builder =
        Terrain::builder(columns as u32, rows as u32, case.cell.map(f64::from), heights);
    for (kind, points) in &case.shapes {
        let points = points.iter().map(|at| at.map(f64::from));
        builder = match kind % 3 {
            0 => builder.road(Road::new(RoadClass::Main, points)),
            1 => builder.river(River::new(f64::from(*kind), 2.0, points)),
            _ => builder.area(Area::new(Cover::Water, points)),
        };
    }
    let Ok(terrain) = builder.build() else { return };
    for at in case.probes.iter().map(|at| Point::from(*at)) {
        let [least, greatest] = terrain.depth_range(at, at + Point::new(9.0, 9.0));
        assert!((least - 1e-6..=greatest + 1e-6).contains(&terrain.depth(at)));
    }
    let picture = Picture::of(&terrain, 6).unwrap();
    assert_eq!(picture.width().max(picture.height()), 6);

    let mut bytes = terrain.to_bytes();
    assert_eq!(Terrain::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    for (place, byte) in case.edits {
        let place = usize::from(place) % bytes.len();
        bytes[place] = byte;
    }
    if let Ok(loaded) = Terrain::from_bytes(&bytes) {
        assert_eq!(loaded.to_bytes(), terrain.to_bytes());
    }
});
