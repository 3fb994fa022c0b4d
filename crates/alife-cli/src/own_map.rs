//! A preset's text with a designer's own map in place of the generated one.

use std::path::Path;

use alife_core::settings::{Kind, Setting, Settings};
use alife_terrain::import::ImportSettings;
use alife_terrain::{GeneratorSettings, Terrain};
use toml_edit::{DocumentMut, Item, Table, Value};

use crate::failure::Failure;
use crate::files;

const OPENING_COMMENT: &str =
    "# A preset on your own map. `groups = N` here scales every force to N groups in all.\n";
const SEED_COMMENT: &str = "            # another seed gives another war";
const TERRAIN_COMMENT: &str = "\n# Paths start from this file's folder.\n";
const OUTPOSTS_COMMENT: &str = "       # the map names no towns, so it gets outposts";
const OUTPOSTS: i64 = 9;

pub(crate) struct OwnMap<'a> {
    pub(crate) import: ImportSettings,
    pub(crate) terrain: &'a Terrain,
}

impl OwnMap<'_> {
    /// The text of a scenario that is to lie in `folder`.
    pub(crate) fn put_into(&self, preset: &str, folder: &Path) -> Result<String, Failure> {
        let mut document: DocumentMut = preset.parse().map_err(Failure::work)?;
        retitle(&mut document, folder);
        let terrain = document.get_mut("terrain").and_then(Item::as_table_mut);
        let terrain = terrain
            .ok_or_else(|| Failure::input("this preset has no `[terrain]` for --heights"))?;
        terrain.decor_mut().set_prefix(TERRAIN_COMMENT);
        let generator = GeneratorSettings::default().describe();
        for key in generator.iter().map(|setting| setting.key.as_str()).chain(["seed", "density"]) {
            terrain.remove(key);
        }
        let settings = self.import.describe().into_iter().zip(ImportSettings::default().describe());
        for (own, _) in settings.filter(|(own, default)| own.value != default.value) {
            insert_dotted(terrain, &own.key, value_of(&own, folder)?);
        }
        if self.terrain.towns().is_empty() && !terrain.contains_key("min_sites") {
            terrain["min_sites"] = Value::from(OUTPOSTS).decorated(" ", OUTPOSTS_COMMENT).into();
        }
        Ok(document.to_string())
    }
}

/// Replaces the preset's name and its first comments, which tell of the map that it had.
fn retitle(document: &mut DocumentMut, folder: &Path) {
    let folder = folder.canonicalize().unwrap_or(folder.into());
    document["name"] = folder.file_name().unwrap_or_default().to_string_lossy().as_ref().into();
    if let Some((mut first, _)) = document.iter_mut().next() {
        first.leaf_decor_mut().set_prefix(OPENING_COMMENT);
    }
    if let Some(seed) = document.get_mut("seed").and_then(Item::as_value_mut) {
        seed.decor_mut().set_suffix(SEED_COMMENT);
    }
}

/// Adds a key such as `tags.track` as one line of the table.
fn insert_dotted(table: &mut Table, key: &str, value: Value) {
    let Some((section, rest)) = key.split_once('.') else {
        table[key] = value.into();
        return;
    };
    if let Item::Table(section) = table.entry(section).or_insert_with(toml_edit::table) {
        section.set_dotted(true);
        insert_dotted(section, rest, value);
    }
}

fn value_of(Setting { key, kind, value, .. }: &Setting, folder: &Path) -> Result<Value, Failure> {
    if key == "heights" || key == "features" || key.starts_with("masks.") {
        let seen_from_folder = |path| files::as_seen_from(folder, Path::new(path));
        return Ok(match &value.lines().map(seen_from_folder).collect::<Vec<_>>()[..] {
            [path] => path.into(),
            paths => paths.iter().collect(),
        });
    }
    Ok(match kind {
        Kind::Switch | Kind::Count | Kind::Number => value.parse().map_err(Failure::work)?,
        Kind::List => value.split(", ").collect(),
        Kind::Text | Kind::Duration | Kind::Choice(_) => value.into(),
        _ => value.into(),
    })
}
