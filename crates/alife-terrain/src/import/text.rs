//! Text as editors and GIS tools save it.

use alloc::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or failing those Windows-1252.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=127, 0, 1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, 0, 1..=127, ..] => (UTF_16BE, 0),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    // A tool that knows nothing of UTF-16 may have added a last newline of one byte.
    let stray = if encoding.is_ascii_compatible() { 0 } else { bytes.len() % 2 };
    encoding.decode_without_bom_handling(&bytes[mark..bytes.len() - stray]).0
}

/// A number, also with a decimal comma, a typographic minus or Fortran's `D` exponent.
pub(super) fn number(word: &str) -> Option<f64> {
    let respelt = || word.replace(',', ".").replace('−', "-").replace(['D', 'd'], "e").parse().ok();
    word.parse().ok().or_else(respelt)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn every_encoding_gives_the_same_text() {
        const TEXT: &str = "Café €5";
        let wide =
            |unit: fn(u16) -> [u8; 2]| TEXT.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let (little, big) = (wide(u16::to_le_bytes), wide(u16::to_be_bytes));
        let spellings: [[&[u8]; 2]; 8] = [
            [b"", TEXT.as_bytes()],
            [b"\xEF\xBB\xBF", TEXT.as_bytes()],
            [b"", b"Caf\xE9 \x805"],
            [b"", &little],
            [b"", &big],
            [b"\xFF\xFE", &little],
            [b"\xFE\xFF", &big],
            [&little, b"\n"],
        ];
        for parts in spellings {
            assert_eq!(super::decode(&parts.concat()), TEXT, "{parts:?}");
        }
    }
}
