//! Tells the formats of features apart.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use alife_core::text;
use encoding_rs::Encoding;
use serde_json::Value;

use super::fault::Fault;
use super::shapes::Collection;
use super::text::without_trailer;
use super::{ImportSettings, geojson, osm};

/// Which file of a zip holds the features.
pub(super) const EXTENSIONS: &[&[&str]] = &[&["geojson"], &["json", "geojsonl"], &["pbf", "osm"]];

pub(super) fn read(
    bytes: &[u8],
    settings: &ImportSettings,
    notes: &mut Vec<String>,
) -> Result<Collection, Fault> {
    if osm::is_pbf(bytes) {
        return osm::read_pbf(bytes, settings, notes);
    }
    if bytes.starts_with(b"BZh") {
        return Err(Fault::new("it is packed with bzip2; unpack it, or get the .osm.pbf"));
    }
    let text = decode(bytes, settings, notes);
    let text = without_trailer(&text);
    if text.trim_start().starts_with('<') {
        return osm::read_xml(text, settings, notes);
    }
    let mut documents = json_documents(text)?;
    match &mut documents[..] {
        [] => Err(Fault::new("it is empty")),
        [document] if document["elements"].is_array() => {
            osm::read_overpass(document.take(), settings, notes)
        }
        _ => geojson::read(documents),
    }
}

fn decode<'a>(bytes: &'a [u8], settings: &ImportSettings, notes: &mut Vec<String>) -> Cow<'a, str> {
    let decoded = text::decode(bytes);
    let given = settings.encoding.as_ref().and_then(|name| Encoding::for_label(name.as_bytes()));
    match (decoded.guess, given) {
        (Some(_), Some(encoding)) => return encoding.decode(bytes).0,
        (Some(guess), None) => notes.push(format!(
            "it is not UTF-8, so it was read as {guess}; if its names are wrong, set `encoding`"
        )),
        (None, _) => {}
    }
    decoded.text
}

/// One document, or one on each line.
fn json_documents(text: &str) -> Result<Vec<Value>, Fault> {
    let parse = |text: &str| -> Result<Vec<Value>, Fault> {
        // RFC 8142 starts each feature of a sequence with a record separator.
        let records = text.split('\x1E').map(serde_json::Deserializer::from_str);
        records
            .flat_map(serde_json::Deserializer::into_iter)
            .map(|it| it.map_err(not_json))
            .collect()
    };
    // Python writes these as properties, though JSON lacks them. The padding keeps columns right.
    let blank = |text: String, word: &str| {
        let nothing = format!("{:1$}", "[]", word.len());
        let text = text.replace(&format!("\": {word}"), &format!("\": {nothing}"));
        text.replace(&format!("\":{word}"), &format!("\":{nothing}"))
    };
    let words = ["NaN", "Infinity", "-Infinity"];
    parse(text).or_else(|fault| match words.iter().any(|word| text.contains(word)) {
        true => parse(&words.into_iter().fold(text.to_string(), blank)),
        false => Err(fault),
    })
}

fn not_json(error: serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or(&message);
    let what = match error.is_eof() {
        true => "it is cut short",
        false => "it is not valid JSON, nor OpenStreetMap's XML or PBF",
    };
    let place = format!("line {}, column {}", error.line(), error.column());
    Fault::new(format!("{what}: {cause}")).at(place)
}
