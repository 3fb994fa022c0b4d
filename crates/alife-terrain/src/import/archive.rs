//! Reads a file, through gzip or zip if it is packed.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use rawzip::{CompressionMethod, ZipArchive};

use super::fault::Fault;
use super::sidecars::Sidecars;
use super::{ascii, image};

/// Room for the largest grid, written as text.
const MAX_BYTES: u64 = 4 << 30;
const HEAD_BYTES: u64 = 4096;

/// A file with its packing taken off.
pub(super) struct Unpacked<'a> {
    /// Its name without folders or `.gz`, in lower case.
    pub(super) name: String,
    pub(super) bytes: Cow<'a, [u8]>,
    /// What was zipped with it.
    pub(super) sidecars: Sidecars,
}

impl<'a> Unpacked<'a> {
    fn alone(name: String, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { name, bytes: bytes.into(), sidecars: Sidecars::default() }
    }
}

/// Reads to the end, unless the start is the header of a grid that is too large.
pub(super) fn read_all(mut from: impl Read) -> Result<Vec<u8>, Fault> {
    let unreadable = |error| Fault::new(format!("it cannot be read: {error}"));
    let mut bytes = Vec::new();
    from.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    ascii::refuse_if_too_large(&bytes)?;
    image::refuse_if_too_large(&bytes)?;
    from.take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    check_length(bytes.len() as u64).map(|()| bytes)
}

pub(super) fn check_length(bytes: u64) -> Result<(), Fault> {
    if bytes <= MAX_BYTES { Ok(()) } else { Err(Fault::new("it is over the limit of 4 GiB")) }
}

fn bare_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase()
}

pub(super) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}

/// Unpacks a file. From a zip of several it takes the one with the best of the `wanted`
/// extensions, which come in groups from best to worst.
pub(super) fn unpack<'a>(
    path: &str,
    bytes: &'a [u8],
    wanted: &[&[&str]],
) -> Result<Unpacked<'a>, Fault> {
    let name = bare_name(path);
    match bytes {
        [] => Err(Fault::new("it is empty")),
        // Raw heights can start with any bytes at all.
        _ if has_extension(&name, super::raw::EXTENSIONS) => Ok(Unpacked::alone(name, bytes)),
        [0x1F, 0x8B, ..] => {
            let name = name.strip_suffix(".gz").unwrap_or(&name).into();
            Ok(Unpacked::alone(name, read_all(MultiGzDecoder::new(bytes))?))
        }
        [b'P', b'K', 3 | 5, ..] => unzip(bytes, wanted),
        _ => Ok(Unpacked::alone(name, bytes)),
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is another project's")]
fn unzip(bytes: &[u8], wanted: &[&[&str]]) -> Result<Unpacked<'static>, Fault> {
    let damaged = |error| Fault::new(format!("the zip is damaged or cut short: {error}"));
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let mut files = Vec::new();
    for entry in archive.entries() {
        let entry = entry.map_err(damaged)?;
        let name = bare_name(&String::from_utf8_lossy(entry.file_path().as_ref()));
        // Folders have no bare name, and macOS adds a hidden twin of every file.
        if !name.is_empty() && !name.starts_with('.') {
            files.push((name, entry));
        }
    }
    let extract = |entry: &rawzip::ZipFileHeaderRecord<'_>| {
        check_length(entry.uncompressed_size_hint())?;
        let file = archive.get_entry(entry.wayfinder()).map_err(damaged)?;
        match entry.compression_method() {
            CompressionMethod::Store => read_all(file.verifying_reader(file.data())),
            CompressionMethod::Deflate => {
                read_all(file.verifying_reader(DeflateDecoder::new(file.data())))
            }
            other => Err(Fault::new(format!("the zip uses {other:?}; pack it with Deflate"))),
        }
    };
    let with = |extensions: &[&str]| -> Vec<_> {
        files.iter().filter(|(name, _)| has_extension(name, extensions)).collect()
    };
    let best = wanted.iter().map(|group| with(group)).find(|found| !found.is_empty());
    let candidates = best.unwrap_or_else(|| files.iter().collect());
    let [(name, entry)] = candidates[..] else {
        let names: Vec<_> = candidates.iter().take(5).map(|(name, _)| name.as_str()).collect();
        return Err(Fault::new(match names.is_empty() {
            true => "the zip holds no file".into(),
            false => format!("the zip holds several files ({}); unpack one", names.join(", ")),
        }));
    };
    let mut sidecars = Sidecars::find(name, |wanted| {
        files.iter().find(|(name, _)| name == wanted).map(|(_, entry)| extract(entry)).transpose()
    })?;
    // A download's only `.prj` is the height map's, whatever it is called.
    if let [(_, prj)] = with(&["prj"])[..] {
        sidecars.prj = Some(extract(prj)?);
    }
    Ok(Unpacked { name: name.clone(), bytes: extract(entry)?.into(), sidecars })
}
