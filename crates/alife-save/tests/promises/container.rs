use alife_save::{Digest, Error, digest, encode, inspect};
use proptest::prelude::*;

use crate::*;

#[test]
fn values_and_raw_bytes_come_back_as_they_went_in() {
    for bytes in [sample().to_bytes(), sample().to_compressed_bytes()] {
        let save = Save::from_bytes(&bytes).unwrap();
        assert_eq!(save.get::<Vec<Hero>>(HEROES).unwrap(), heroes());
        assert_eq!(save.find("mod.ħut"), Some((MOD, &b"raw\r\n\0\xff"[..])));
        assert_eq!(save.get_optional::<u8>(Section::optional("absent", 1)), Ok(None));
        assert_eq!(save.into_owned(), sample());
    }
}

#[test]
fn an_empty_save_loads_as_empty() {
    assert_eq!(Save::from_bytes(&Save::new().to_bytes()).unwrap().sections().len(), 0);
}

#[test]
fn an_uncompressed_section_is_read_without_a_copy() {
    let bytes = sample().to_bytes();
    let save = Save::from_bytes(&bytes).unwrap();
    assert!(bytes.as_ptr_range().contains(&save.find("fog").unwrap().1.as_ptr()));
}

#[test]
fn the_bytes_are_as_the_manual_says() {
    let mut save = Save::new();
    save.put(Section::required("day", 3), &300u32).unwrap();
    save.put_bytes(Section::optional("a", 9), b"xyz").unwrap();
    assert_eq!(
        save.to_bytes(),
        forge(1, &[(b"a", 9, 0, 3, b"xyz"), (b"day", 3, 1, 2, &[0xAC, 2])])
    );
}

#[test]
fn the_frozen_saves_of_format_1_still_load() {
    let plain = include_bytes!("../frozen/format-1.save");
    let compressed = include_bytes!("../frozen/format-1-compressed.save");
    assert_eq!(Save::from_bytes(plain).unwrap(), sample());
    assert_eq!(Save::from_bytes(compressed).unwrap(), sample());
    assert!(inspect(compressed).unwrap().sections[0].compressed);
    assert_eq!(sample().to_bytes(), plain);
}

#[test]
fn a_listing_gives_versions_and_sizes_even_of_a_damaged_save() {
    let mut bytes = sample().to_compressed_bytes();
    bytes.pop();
    let listing = inspect(&bytes).unwrap();
    let rows: Vec<_> = listing
        .sections
        .iter()
        .map(|row| (row.section, row.size, row.compressed, row.intact))
        .collect();
    assert_eq!(
        rows[..3],
        [(FOG, 502, true, true), (HEROES, 33, true, true), (MOD, 7, false, false)]
    );
    assert!(listing.sections[0].stored_size < 40);
    assert_eq!(listing.format, 1);
}

#[test]
fn a_refused_section_changes_nothing() {
    let mut save = sample();
    assert_eq!(save.put(FOG, &1), Err(Error::DuplicateSection("fog".into())));
    for name in ["", "a\nb", "\u{1b}[2J", &"x".repeat(256)] {
        assert_eq!(save.put(Section::optional(name, 1), &1), Err(Error::BadName(name.into())));
    }
    let error = save.put(Section::optional("flat", 1), &Flat { hero: heroes().remove(0) });
    assert!(error.unwrap_err().to_string().contains("`flatten`"));
    assert_eq!(save, sample());
}

#[derive(Serialize)]
struct Flat {
    #[serde(flatten)]
    hero: Hero,
}

#[test]
fn the_wrong_type_is_an_error_that_names_the_section_and_the_place() {
    let save = sample();
    assert_eq!(
        save.get::<u8>(HEROES).unwrap_err().to_string(),
        "section `heroes` does not hold what was expected: the value ends before the bytes do, at byte 1"
    );
    let error = save.get::<(Vec<Hero>, u8)>(HEROES).unwrap_err().to_string();
    assert!(error.ends_with("the bytes end before the value does, at byte 33"), "{error}");
}

#[test]
fn the_digest_is_xxh64_of_the_encoding() {
    // The algorithm's published values for "" and "abc".
    assert_eq!(digest(&()), Ok(0xEF46_DB37_51D8_E999));
    assert_eq!(digest(b"abc"), Ok(0x44BC_2CF5_AD77_0999));
}

#[test]
fn a_value_that_fails_leaves_the_digest_as_it_was() {
    let mut running = Digest::new();
    assert!(running.add_value(&(7u8, Flat { hero: heroes().remove(0) })).is_err());
    assert_eq!(running.finish(), Digest::new().finish());
}

#[test]
fn sections_of_several_blocks_unpack_whether_or_not_each_block_shrinks() {
    let noise = (0..61_440u32).map(|n| digest(&n).unwrap() as u8);
    let contents: Vec<u8> = noise.chain(std::iter::repeat_n(7, 130_000)).collect();
    for len in [61_440, 122_879, 122_880, 122_881, contents.len()] {
        let mut save = Save::new();
        save.put_bytes(MOD, &contents[..len]).unwrap();
        let bytes = save.to_compressed_bytes();
        assert_eq!(inspect(&bytes).unwrap().sections[0].compressed, len > 61_440);
        assert_eq!(Save::from_bytes(&bytes).unwrap(), save);
    }
}

proptest! {
    #![proptest_config(alife_testkit::seeded(64))]

    #[test]
    fn the_same_sections_give_the_same_bytes_in_any_order(
        sections in prop::collection::btree_map("\\PC{1,9}", (any::<u32>(), prop::collection::vec(0..3u8, 0..200)), 0..8),
    ) {
        let (mut forwards, mut backwards) = (Save::new(), Save::new());
        for (name, (version, bytes)) in &sections {
            forwards.put_bytes(Section::optional(name, *version), bytes).unwrap();
        }
        for (name, (version, bytes)) in sections.iter().rev() {
            backwards.put_bytes(Section::optional(name, *version), bytes).unwrap();
        }
        let compressed = forwards.to_compressed_bytes();
        prop_assert_eq!(&compressed, &backwards.to_compressed_bytes());
        prop_assert_eq!(Save::from_bytes(&compressed).unwrap().to_bytes(), backwards.to_bytes());
    }

    #[test]
    fn a_value_and_its_bytes_have_one_digest(value in prop::collection::vec((any::<u64>(), "[a-z]{0,1500}"), 0..6)) {
        let bytes = encode(&value).unwrap();
        prop_assert_eq!(digest(&value).unwrap(), Digest::new().add_bytes(&bytes).finish());
    }
}
