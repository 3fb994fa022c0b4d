//! A scenario's terrains and route grids in one file, so that a big map starts at once.
//!
//! The file only ever saves time. Whatever in it is missing or stale is made afresh, with a warning.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use alife_navigation::Map;
use alife_runtime::save::{Digest, Error as SaveError, Save, Section};
use alife_runtime::{Runtime, SIMULATION_REVISION};
use alife_terrain::Terrain;
use serde::{Deserialize, Serialize};

use crate::maps::{MapInputs, MapPlan};
use crate::problem::{Origin, Problems};

const CONTENTS: Section = Section::required("baked/contents", 1);
const ROUTES: Section = Section::required("baked/routes", 1);

#[derive(Serialize, Deserialize)]
struct Contents {
    made_by: String,
    /// What each table of maps was made from. Its terrains have sections of their own.
    recipes: Vec<Recipe>,
}

#[derive(Serialize, Deserialize)]
struct Recipe {
    name: String,
    settings: u64,
    /// The digest of each file that there was.
    files: Vec<Option<u64>>,
}

impl Recipe {
    /// What a map is made from. A map with no terrain to bake has no recipe.
    fn of(plan: &MapPlan, setup: MapInputs) -> Option<Self> {
        let settings = Digest::new().add_bytes(plan.recipe(setup)?.as_bytes()).finish();
        let paths: Vec<PathBuf> = plan.files().iter().map(|path| setup.folder.join(path)).collect();
        let beside = paths.first().into_iter().flat_map(alife_terrain::import::projection_files);
        let files = paths.iter().cloned().chain(beside).map(|path| digest_of(&path).ok());
        Some(Self { name: plan.settings.name.clone(), settings, files: files.collect() })
    }
}

fn digest_of(path: &Path) -> io::Result<u64> {
    let (mut file, mut digest) =
        (BufReader::with_capacity(1 << 20, File::open(path)?), Digest::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        digest.add_bytes(bytes);
        let read = bytes.len();
        file.consume(read);
    }
    Ok(digest.finish())
}

fn this_version() -> String {
    format!("{}/{SIMULATION_REVISION}", env!("CARGO_PKG_VERSION"))
}

fn terrain_section(table: usize, copy: usize) -> String {
    format!("baked/terrain-{table}-{copy}")
}

/// The baked file for a runtime that was built from these maps.
pub(crate) fn pack(
    plans: &[MapPlan],
    setup: MapInputs,
    runtime: &Runtime,
) -> Result<Vec<u8>, SaveError> {
    let (mut save, mut recipes) = (Save::new(), Vec::new());
    let mut maps = runtime.navigation().maps();
    for plan in plans {
        let copies: Vec<&Map> = maps.by_ref().take(plan.names().count()).collect();
        let Some(recipe) = Recipe::of(plan, setup) else { continue };
        let distinct = copies.iter().take(plan.distinct_copies());
        for (copy, terrain) in distinct.filter_map(|map| map.terrain()).enumerate() {
            let name = terrain_section(recipes.len(), copy);
            save.put_bytes(Section::required(&name, 1), terrain.to_bytes())?;
        }
        recipes.push(recipe);
    }
    save.put(CONTENTS, &Contents { made_by: this_version(), recipes })?;
    save.put_bytes(ROUTES, runtime.navigation().bake())?;
    Ok(save.to_bytes())
}

/// A baked file that has been read. It borrows the bytes, which take long to copy.
pub(crate) struct Baked<'a> {
    path: PathBuf,
    origin: Origin,
    save: Save<'a>,
    recipes: Vec<Recipe>,
    /// Whether a warning has already said that the file is stale.
    is_stale: bool,
}

impl<'a> Baked<'a> {
    pub(crate) fn open(
        path: PathBuf,
        bytes: &'a io::Result<Vec<u8>>,
        origin: Origin,
        problems: &mut Problems,
    ) -> Option<Self> {
        let read = || {
            let bytes = bytes.as_ref().map_err(|cause| format!("it cannot be read: {cause}"))?;
            let unusable = |_| "it is damaged, or is not a baked scenario".to_owned();
            let save = Save::from_bytes_within(bytes, bytes.len() as u64).map_err(unusable)?;
            let contents: Contents = save.get(CONTENTS).map_err(unusable)?;
            match contents.made_by == this_version() {
                true => Ok((save, contents.recipes)),
                false => Err("it is from another version".to_owned()),
            }
        };
        let (save, recipes) =
            read().map_err(|cause| warn(&path, &origin, &cause, problems)).ok()?;
        Some(Self { path, origin, save, recipes, is_stale: false })
    }

    /// The distinct maps of one table, if they are here and current.
    pub(crate) fn maps(
        &mut self,
        plan: &MapPlan,
        setup: MapInputs,
        problems: &mut Problems,
    ) -> Option<Vec<Map>> {
        let maps = self.unpack(&Recipe::of(plan, setup)?, plan.distinct_copies());
        let cause = |cause| format!("map `{}` {cause}", plan.settings.name);
        maps.map_err(|why| self.give_up(&cause(why), problems)).ok()
    }

    fn unpack(&self, wanted: &Recipe, copies: usize) -> Result<Vec<Map>, &'static str> {
        let mut recipes = self.recipes.iter().enumerate();
        let (table, baked) =
            recipes.find(|(_, it)| it.name == wanted.name).ok_or("is not in it")?;
        // A game may ship the baked file without those that it was made from.
        let has_sources = wanted.files.iter().any(Option::is_some);
        if baked.settings != wanted.settings {
            return Err("has other settings or another seed now");
        } else if has_sources && baked.files != wanted.files {
            return Err("has files that have changed");
        }
        let terrain = |copy| {
            let (_, bytes) = self.save.find(&terrain_section(table, copy))?;
            Some(Map::from(Arc::new(Terrain::from_bytes(bytes).ok()?)))
        };
        (0..copies).map(terrain).collect::<Option<_>>().ok_or("is in another version's format")
    }

    pub(crate) fn load_routes(mut self, runtime: &mut Runtime, problems: &mut Problems) {
        let bytes = self.save.find(ROUTES.name()).map(|(_, bytes)| bytes).unwrap_or_default();
        if let (Err(cause), false) = (runtime.load_baked(bytes), self.is_stale) {
            self.give_up(&cause.to_string(), problems);
        }
    }

    fn give_up(&mut self, cause: &str, problems: &mut Problems) {
        self.is_stale = true;
        warn(&self.path, &self.origin, cause, problems);
    }
}

fn warn(path: &Path, origin: &Origin, cause: &str, problems: &mut Problems) {
    let path = path.display();
    problems.warn(origin, format!("{path}: {cause}; starting is slower until `alife bake` is run"));
}
