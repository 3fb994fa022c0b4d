use alife_path::{BLOCKED, CostGrid, Error, Hierarchy, Quality, Query, Search};
use alife_testkit::seeded;
use proptest::prelude::*;

use crate::ground::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_baked_hierarchy_loads_as_it_was((map, _) in maps()) {
        prop_assert_eq!(Hierarchy::from_bytes(&map.to_bytes()), Ok(map));
    }
}

#[test]
fn a_loaded_hierarchy_gives_the_same_routes_for_the_same_work_even_after_an_edit() {
    // There are more costs than have a code of their own.
    let mut dice = Dice(4);
    let cost = |_| if dice.below(8) == 0 { BLOCKED } else { 1 + dice.below(900) as u16 };
    let mut built = Hierarchy::build(CostGrid::from_fn(130, 100, cost).unwrap(), Quality::Balanced);
    let mut loaded = Hierarchy::from_bytes(&built.to_bytes()).unwrap();
    let (mut ours, mut theirs) = (Search::new(), Search::new());
    let edit = [(dice.cell(built.grid()), 7), (dice.cell(built.grid()), BLOCKED)];
    assert_eq!((built.edit(&edit), loaded.edit(&edit)), (Ok(()), Ok(())));
    let unsearched = loaded.memory_bytes();
    for _ in 0..60 {
        let query = Query::new(dice.cell(built.grid()), dice.cell(built.grid()));
        assert_eq!(ours.find(&loaded, query), theirs.find(&built, query));
        assert_eq!(ours.work(), theirs.work());
    }
    assert!(loaded.memory_bytes() > unsearched, "the searches worked out some fields");
    assert_eq!(loaded, built);
}

fn baked() -> Vec<u8> {
    let mut dice = Dice(1);
    let grid = CostGrid::from_fn(50, 40, |_| dice.below(6) as u16).unwrap();
    Hierarchy::build(grid, Quality::Balanced).to_bytes()
}

fn reseal(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
}

#[test]
fn damaged_bytes_are_refused_with_the_cause() {
    let bytes = baked();
    assert_eq!(Hierarchy::from_bytes(b"type octile"), Err(Error::NotBaked));
    for at in (12..bytes.len()).step_by(97) {
        assert!(matches!(Hierarchy::from_bytes(&bytes[..at]), Err(Error::BakedDamaged(_))));
        let mut flipped = bytes.clone();
        flipped[at] ^= 4;
        assert!(matches!(Hierarchy::from_bytes(&flipped), Err(Error::BakedDamaged(_))));
    }
    let mut newer = bytes.clone();
    newer[8] = 200;
    assert!(matches!(Hierarchy::from_bytes(&newer), Err(Error::BakedRevision { found: 200, .. })));
    let mut boastful = bytes;
    boastful[16..24].copy_from_slice(&[0, 64, 0, 0, 0, 64, 0, 0]);
    reseal(&mut boastful);
    assert_eq!(Hierarchy::from_bytes(&boastful), Err(Error::BakedDamaged("it is cut short")));
}

#[test]
fn whatever_passes_the_checks_gives_legal_routes_and_takes_edits() {
    let (bytes, mut dice, mut search) = (baked(), Dice(9), Search::new());
    let mut loaded = 0;
    for _ in 0..400 {
        let mut altered = bytes.clone();
        altered[dice.below(bytes.len() as u32) as usize] ^= 1 << dice.below(8);
        reseal(&mut altered);
        if let Ok(mut map) = Hierarchy::from_bytes(&altered) {
            loaded += 1;
            check_against_dijkstra(&map, &mut dice, &mut search);
            map.edit(&[(dice.cell(map.grid()), BLOCKED)]).unwrap();
            check_against_dijkstra(&map, &mut dice, &mut search);
        }
    }
    assert!((40..360).contains(&loaded), "{loaded} loaded");
}
