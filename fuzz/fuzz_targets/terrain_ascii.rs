//! Any text is refused by name, or read the same with other line ends and letter case.

#![no_main]

use alife_terrain::import::{ImportSettings, Importer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8]| Importer::new("map.asc", bytes, &ImportSettings::default())?.finish();
    match read(bytes) {
        Err(error) => assert!(error.to_string().starts_with("map.asc")),
        Ok(clean) if bytes.is_ascii() && !bytes.contains(&0) => {
            let respelt = String::from_utf8_lossy(bytes).replace('\n', "\r\n").to_uppercase();
            let again = read(respelt.as_bytes()).unwrap();
            assert_eq!(again.summary, clean.summary);
            assert_eq!(again.terrain.fingerprint(), clean.terrain.fingerprint());
        }
        Ok(_) => {}
    }
});
