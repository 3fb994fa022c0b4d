//! Text as editors and GIS tools save it.

use alloc::borrow::Cow;
use alloc::string::String;

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or failing those Windows-1252.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let chars = char::decode_utf16(bytes.as_chunks().0.iter().map(|pair| unit(*pair)));
        chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect::<String>().into()
    };
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [1..=127, 0, 1..=127, 0, ..] => wide(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => wide(bytes, u16::from_be_bytes),
        _ => match core::str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().map(|byte| windows_1252(*byte)).collect::<String>().into(),
        },
    }
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    let special = byte.checked_sub(0x80).and_then(|offset| FROM_0X80.chars().nth(offset.into()));
    special.unwrap_or(byte.into())
}

/// A number, also with a decimal comma, a typographic minus or Fortran's `D` exponent.
pub(super) fn number(word: &str) -> Option<f64> {
    let respelt = || word.replace(',', ".").replace('−', "-").replace(['D', 'd'], "e").parse().ok();
    word.parse().ok().or_else(respelt)
}
