//! Puts the page together. Users' text enters it only as Base64, so none can become markup.

use std::io::{self, BufWriter};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::{Map, json};

use crate::Error;

macro_rules! modules {
    ($($name:literal),+) => {
        [$((concat!("#", $name), include_str!(concat!("../page/", $name, ".js")))),+]
    };
}

/// The script's modules, by the names that they import each other by.
const MODULES: &[(&str, &str)] = &modules![
    "address",
    "charts",
    "controls",
    "dom",
    "feed",
    "find",
    "format",
    "front",
    "gestures",
    "ground",
    "inspector",
    "keys",
    "main",
    "overlays",
    "palette",
    "recording",
    "report",
    "scene",
    "selection",
    "stage",
    "state",
    "story",
    "summary",
    "symbols",
    "timeline"
];

pub(crate) fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

pub(crate) fn page(recording: &impl Serialize) -> Result<String, Error> {
    let packed = pack(recording).map_err(Error::new)?;
    let import = |(name, source): &(&str, &str)| {
        (name.to_string(), data_url("text/javascript", source.as_bytes()).into())
    };
    let imports: Map<_, _> = MODULES.iter().map(import).collect();
    Ok(include_str!("../page/page.html")
        .replace("/*GUARD*/", include_str!("../page/guard.js"))
        .replace("/*STYLE*/", include_str!("../page/page.css"))
        .replace("{/*IMPORTS*/}", &json!({ "imports": imports }).to_string())
        .replace("/*RECORDING*/", &BASE64_STANDARD.encode(packed)))
}

fn pack(recording: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut writer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(5)));
    serde_json::to_writer(&mut writer, recording)?;
    writer.into_inner()?.finish()
}
