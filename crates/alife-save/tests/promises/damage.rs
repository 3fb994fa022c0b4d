use alife_save::Error;

use crate::*;

#[test]
fn a_save_cut_at_any_offset_says_so() {
    for bytes in [sample().to_bytes(), sample().to_compressed_bytes()] {
        assert_eq!(Save::from_bytes(&[]), Err(Error::Empty));
        for len in 1..bytes.len() {
            let error = Save::from_bytes(&bytes[..len]).unwrap_err();
            assert!(
                matches!(error, Error::CutShort { found, .. } if found == len as u64),
                "{error}"
            );
        }
    }
}

#[test]
fn any_change_to_any_byte_is_reported_as_damage() {
    for mut bytes in [sample().to_bytes(), sample().to_compressed_bytes()] {
        for offset in 0..bytes.len() {
            for flip in 1..=255 {
                bytes[offset] ^= flip;
                let error = Save::from_bytes(&bytes).unwrap_err();
                assert!(error.is_damage(), "byte {offset}: {error}");
                bytes[offset] ^= flip;
            }
        }
    }
}

#[test]
fn damage_names_its_section() {
    let mut bytes = sample().to_bytes();
    *bytes.last_mut().unwrap() ^= 1;
    assert_eq!(Save::from_bytes(&bytes), Err(Error::DamagedSection("mod.ħut".into())));
}

#[test]
fn a_save_that_went_through_a_text_tool_says_so() {
    let bytes = sample().to_bytes();
    let respelled: [Vec<u8>; 5] = [
        bytes.iter().copied().filter(|byte| *byte != b'\r').collect(),
        bytes
            .iter()
            .flat_map(|&byte| if byte == b'\n' { vec![b'\r', byte] } else { vec![byte] })
            .collect(),
        String::from_utf8_lossy(&bytes).as_bytes().into(),
        [b"\xEF\xBB\xBF", &bytes[..]].concat(),
        b"\xFF\xFE".iter().copied().chain(bytes.iter().flat_map(|&byte| [byte, 0])).collect(),
    ];
    for bytes in respelled {
        assert_eq!(Save::from_bytes(&bytes), Err(Error::TreatedAsText));
    }
    assert_eq!(Save::from_bytes(b"name = \"ALIFE\"\n"), Err(Error::NotASave));
    let longer = [&bytes[..], b"\n"].concat();
    assert!(matches!(Save::from_bytes(&longer), Err(Error::TrailingBytes { .. })));
}

#[test]
fn a_nonsensical_table_is_refused_though_its_checksums_are_right() {
    let cases: [(&[Row], &str); 7] = [
        (&[(b"a", 1, 0, 0, b""), (b"a", 1, 0, 0, b"")], "repeat"),
        (&[(b"b", 1, 0, 0, b""), (b"a", 1, 0, 0, b"")], "out of order"),
        (&[(b"", 1, 0, 0, b"")], "name"),
        (&[(b"\xff", 1, 0, 0, b"")], "name"),
        (&[(b"\x1b", 1, 0, 0, b"")], "name"),
        (&[(b"a", 1, 4, 0, b"")], "flag"),
        (&[(b"a", 1, 0, u64::MAX, b"x")], "size"),
    ];
    for (rows, cause) in cases {
        let error = Save::from_bytes(&forge(1, rows)).unwrap_err();
        assert!(matches!(error, Error::DamagedTable(why) if why.contains(cause)), "{error}");
    }
}

#[test]
fn unpacking_is_capped_over_all_sections_together() {
    const DEFAULT_LIMIT: u64 = 1 << 30;
    let half = DEFAULT_LIMIT / 2 + 1;
    let forged = forge(1, &[(b"a", 1, 2, half, b"x"), (b"b", 1, 2, half, b"x")]);
    assert!(matches!(
        Save::from_bytes(&forged),
        Err(Error::TooLarge { size, limit: DEFAULT_LIMIT, .. }) if size == 2 * half
    ));
    let bytes = sample().to_compressed_bytes();
    assert!(matches!(
        Save::from_bytes_within(&bytes, 534),
        Err(Error::TooLarge { size: 535, limit: 534, .. })
    ));
    assert_eq!(Save::from_bytes_within(&bytes, 535), Ok(sample()));
}

#[test]
fn a_compressed_section_must_hold_exactly_what_it_claims() {
    let block = b"\x04\x00\x30abc";
    let load = |size, stored: &[u8]| {
        Save::from_bytes_within(&forge(1, &[(b"a", 1, 2, size, stored)]), u64::MAX)
            .map(Save::into_owned)
    };
    assert_eq!(load(3, block).unwrap().find("a").unwrap().1, b"abc");
    for (size, stored) in [(2, &block[..]), (4, block), (1 << 60, block), (3, b"\x04\x00\x30abcd")]
    {
        assert_eq!(load(size, stored), Err(Error::DamagedSection("a".into())));
    }
}

#[test]
fn a_list_that_claims_more_than_its_section_holds_is_refused() {
    let mut save = Save::new();
    save.put(HEROES, &(1u64 << 60)).unwrap();
    assert!(matches!(save.get::<Vec<Hero>>(HEROES), Err(Error::Decode { .. })));
}
