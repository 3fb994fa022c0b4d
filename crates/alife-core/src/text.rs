//! Turns a file's bytes into text, in the same way for every `alife` crate.

use alloc::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file the detector is shown, from its first byte that is not ASCII.
const SAMPLE_BYTES: usize = 1 << 20;

/// A file's text.
#[derive(Debug)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, with U+FFFD for each damaged character.
    pub text: Cow<'a, str>,
    /// The name of the code page that was guessed, if the file is not Unicode.
    pub guess: Option<&'static str>,
    /// Whether any character is damaged.
    pub is_damaged: bool,
}

/// Decodes UTF-8, UTF-16, or the code page that `chardetng` takes the bytes for.
///
/// ```
/// let decoded = alife_core::text::decode(b"\xFF\xFEK\0\xE9\0l\0l\0");
/// assert_eq!((&*decoded.text, decoded.guess), ("Kéll", None));
/// ```
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, encoding, is_damaged) = match bytes {
        // The detector is slow on long files, and knows no UTF-16 that lacks a byte-order mark.
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let end = Encoding::ascii_valid_up_to(bytes).saturating_add(SAMPLE_BYTES);
            detector.feed(&bytes[..end.min(bytes.len())], end >= bytes.len());
            detector.guess(None, Utf8Detection::Deny)
        }
    }
    .decode(bytes);
    let is_unicode = encoding.output_encoding() == UTF_8;
    Decoded { text, guess: (!is_unicode).then(|| encoding.name()), is_damaged }
}

#[cfg(test)]
mod tests {
    use alloc::format;
    use alloc::vec::Vec;

    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::decode;

    #[test]
    fn every_form_of_unicode_gives_the_same_text() {
        const TEXT: &str = "Café Юпитер €5";
        let wide =
            |unit: fn(u16) -> [u8; 2]| TEXT.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let (little, big) = (wide(u16::to_le_bytes), wide(u16::to_be_bytes));
        let spellings: [[&[u8]; 2]; 6] = [
            [b"", TEXT.as_bytes()],
            [b"\xEF\xBB\xBF", TEXT.as_bytes()],
            [b"", &little],
            [b"", &big],
            [b"\xFF\xFE", &little],
            [b"\xFE\xFF", &big],
        ];
        for bytes in spellings.map(|parts| parts.concat()) {
            let decoded = decode(&bytes);
            assert_eq!((&*decoded.text, decoded.guess), (TEXT, None), "{bytes:?}");
        }
    }

    #[test]
    fn a_name_in_a_windows_code_page_keeps_its_letters() {
        for (encoding, names) in [
            (WINDOWS_1251, &["Черногорск", "Старый Собор", "Припять", "Київ"][..]),
            (WINDOWS_1252, &["Sant Julià", "Kéll", "München", "São João", "Besançon"]),
            (WINDOWS_1250, &["Ústí nad Orlicí, Přerov", "Świętochłowice"]),
        ] {
            for name in names {
                let text = format!("{{\"name\": \"{name}\"}}");
                assert_eq!(decode(&encoding.encode(&text).0).text, text);
            }
        }
    }
}
