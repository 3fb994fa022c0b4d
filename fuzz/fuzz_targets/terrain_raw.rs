//! Raw heights load exactly when they fill whole rows, and no name passes them off as a tile.

#![no_main]

use alife_terrain::import::{ImportSettings, Importer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [columns, name_length, rest @ ..] = bytes else { return };
    let Some((name, data)) = rest.split_at_checked(usize::from(name_length % 16)) else { return };
    let name = String::from_utf8_lossy(name);
    let mut settings = ImportSettings::default();
    (settings.cell_size, settings.max_height) = (Some(10.0), Some(65_535.0));
    settings.columns = Some(u32::from(*columns) + 1);
    settings.south_first = true;
    let row = 2 * (usize::from(*columns) + 1);
    let fits = data.len().is_multiple_of(row) && (1..=16_385).contains(&(data.len() / row));
    let read = Importer::new(&format!("{name}.r16"), data, &settings).and_then(Importer::finish);
    assert_eq!(read.is_ok(), fits);
    if let Ok(read) = read {
        let shades = read.terrain.heights().iter().flat_map(|it| (*it as u16).to_le_bytes());
        assert!(shades.eq(data.iter().copied()));
    }
    assert!(
        data.len() >= 2_884_802 || Importer::new(&format!("{name}.hgt"), data, &settings).is_err()
    );
});
