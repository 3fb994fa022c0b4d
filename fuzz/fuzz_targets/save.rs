//! Any bytes, as they are and with their checksums repaired, give an error or a save that holds.
#![no_main]

use std::collections::BTreeMap;

use alife_save::{Digest, Save, Schema, Section, digest, encode, inspect};
use libfuzzer_sys::fuzz_target;

const LIMIT: u64 = 1 << 20;
const HEADER_LEN: usize = 26;
const KNOWN: Section = Section::optional("a", 2);

type Value = (Vec<Option<String>>, BTreeMap<u16, i64>, char);

/// Rows as the fuzzer likes them, each followed in the input by its contents, with right checksums.
fn repaired(mut input: &[u8]) -> Vec<u8> {
    let (mut table, mut contents) = (Vec::new(), Vec::new());
    while let Some((&[name, version, flags, size, stored_len], rest)) = input.split_first_chunk() {
        let (stored, rest) = rest.split_at(rest.len().min(stored_len.into()));
        let size = if size == 0 { stored.len() as u64 } else { u64::from(size) << (flags >> 2) };
        table.extend([1, name, version, 0, 0, 0, flags & 3]);
        table.extend(size.to_le_bytes());
        table.extend((stored.len() as u64).to_le_bytes());
        table.extend(crc32fast::hash(stored).to_le_bytes());
        contents.extend(stored);
        input = rest;
    }
    sealed(&table, &contents)
}

fn sealed(table: &[u8], contents: &[u8]) -> Vec<u8> {
    let mut bytes = b"\x89ALIFE\r\n\x1a\n\x01\0\0\0".to_vec();
    bytes.extend((table.len() as u64).to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    assert_eq!(bytes.len(), HEADER_LEN);
    bytes.extend(table);
    bytes.extend(crc32fast::hash(table).to_le_bytes());
    bytes.extend(contents);
    bytes
}

fn check(bytes: &[u8]) {
    let listing = inspect(bytes);
    let Ok(save) = Save::from_bytes_within(bytes, LIMIT) else { return };
    let rows = listing.expect("what loads can be listed").sections;
    assert!(rows.iter().all(|row| row.intact));
    let listed = rows.iter().map(|row| (row.section, row.size));
    assert!(listed.eq(save.sections().map(|(section, bytes)| (section, bytes.len() as u64))));
    if rows.iter().all(|row| !row.compressed) {
        assert_eq!(save.to_bytes(), bytes, "a save has one spelling");
    }
    assert_eq!(Save::from_bytes(&save.to_compressed_bytes()).as_ref(), Ok(&save));

    let schema = Schema::new().section(KNOWN).migration("a", 1, |names: Vec<Option<String>>| {
        Ok((names, BTreeMap::<u16, i64>::new(), 'x'))
    });
    let unknown = schema.unknown(&save);
    let Ok(save) = schema.upgrade(save) else { return };
    assert_eq!(schema.unknown(&save), unknown);
    if let Ok(value) = save.get::<Value>(KNOWN) {
        assert_eq!(digest(&value), Ok(Digest::new().add_bytes(&encode(&value).unwrap()).finish()));
    }
}

fuzz_target!(|input: &[u8]| {
    check(input);
    check(&sealed(input, &[]));
    check(&repaired(input));
});
