//! Any bytes as a roster, a units file or recorded fights: refused, or written and read back the same.
#![no_main]

use alife_combat::{Catalogue, Roster, read_fights, read_units, write_fights, write_units};
use libfuzzer_sys::fuzz_target;

fn after(start: &str, bytes: &[u8]) -> Vec<u8> {
    [start.as_bytes(), bytes].concat()
}

fuzz_target!(|bytes: &[u8]| {
    if let Ok(roster) = String::from_utf8_lossy(bytes).parse::<Roster>() {
        assert_eq!(roster.to_string().parse(), Ok(roster));
    }
    // The openings take the fuzzer past the header, which it would be slow to find.
    for start in [
        "",
        "a;b;a_left;b_left;seconds\n",
        "a_left,b_left,seconds,a,b\n1,0,5,",
        "a,b,a_left,b_left,seconds\nx:2000,y,",
    ] {
        if let Ok(fights) = read_fights(&after(start, bytes)) {
            assert_eq!(read_fights(write_fights(&fights).as_bytes()), Ok(fights));
        }
    }
    for start in ["", "[[unit]]\nname = ", "[[weapon]]\nname = 'rifle'\nrate = "] {
        if let Ok(catalogue) =
            read_units(&after(start, bytes)).and_then(|file| Catalogue::from_definition(&file))
        {
            let text = write_units(&catalogue.changes()).expect("a valid catalogue");
            assert_eq!(
                read_units(text.as_bytes()).and_then(|file| Catalogue::from_definition(&file)),
                Ok(catalogue)
            );
        }
    }
});
