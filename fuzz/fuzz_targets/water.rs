//! Any depths, boat and trip: routes stay afloat, slicing changes nothing, and an updated chart
//! equals a new one.
#![no_main]

use alife_path::water::{Boat, Chart, DepthGrid, Depths, Outcome, Voyage};
use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;

#[derive(Debug, Arbitrary)]
struct Input {
    columns: u8,
    cell: u8,
    draught: u8,
    clearance: u8,
    trips: [([u16; 2], [u16; 2], u8); 3],
    wild: [[f64; 2]; 2],
    dredged: (u16, i8),
    altered: (u16, u8),
    depths: Vec<i8>,
}

fuzz_target!(|input: Input| {
    let (columns, cell) = (usize::from(input.columns % 16) + 1, f64::from(input.cell % 32) + 1.0);
    let mut depths: Vec<f32> =
        input.depths.iter().take(256).map(|it| f32::from(*it) / 8.0 + 8.0).collect();
    depths.resize(depths.len().next_multiple_of(columns).max(columns), 9.0);
    let boat = Boat::new(f64::from(input.draught % 8), f64::from(input.clearance % 8));
    let grid = DepthGrid::new(columns, cell, depths.clone()).unwrap();
    let mut chart = Chart::new(&grid, boat).unwrap();

    let on_map = |at: [u16; 2]| [0, 1].map(|i| f64::from(at[i]) / 65_536.0 * grid.size()[i]);
    let trips = input.trips.map(|(from, to, budget)| (on_map(from), on_map(to), budget));
    let (mut whole, mut sliced) = (Voyage::new(), Voyage::new());
    for (from, to, budget) in
        trips.into_iter().chain([(input.wild[0], input.wild[1], 9), (trips[0].0, input.wild[1], 9)])
    {
        let planned = whole.plan(&chart, &grid, from, to);
        assert_eq!(planned.is_ok(), from.iter().chain(&to).all(|metres| metres.abs() <= 1e12));
        let Ok(outcome) = planned else { continue };
        assert_eq!(sliced.start(&chart, &grid, from, to).unwrap(), outcome);
        while sliced.advance(&chart, u64::from(budget) + 1).is_none() {}
        assert!(whole.points()[1..] == sliced.points()[1..] && whole.work() == sliced.work());
        assert!(outcome != Outcome::Reached || whole.points().last() == Some(&to));
        for leg in whole.points().windows(2) {
            assert!(boat.fits(&grid, leg[0], leg[1]), "{leg:?} runs aground");
        }
    }

    let mut bytes = chart.to_bytes();
    assert!(Chart::from_bytes(&bytes, &grid, boat).as_ref() == Ok(&chart));
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    body[usize::from(input.altered.0) % body.len()] ^= input.altered.1;
    *checksum = crc32fast::hash(body).to_le_bytes();
    if let Ok(altered) = Chart::from_bytes(&bytes, &grid, boat) {
        whole.plan(&altered, &grid, trips[0].0, trips[0].1).unwrap();
    }

    let position = usize::from(input.dredged.0) % depths.len();
    depths[position] = input.dredged.1.into();
    let dredged = DepthGrid::new(columns, cell, depths).unwrap();
    let centre = [position % columns, position / columns].map(|it| (it as f64 + 0.5) * cell);
    chart.update(&dredged, centre.map(|at| at - cell), centre.map(|at| at + cell)).unwrap();
    assert!(chart == Chart::new(&dredged, boat).unwrap());
});
