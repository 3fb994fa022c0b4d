//! Where a scenario comes from, and the layers that make it up.

use std::path::{Path, PathBuf};

use alife_navigation::Map;
use unicode_normalization::UnicodeNormalization;

use crate::document::{Node, parse, parse_value, text_of};
use crate::files::read_limited;
use crate::problem::{Origin, Problems};
use crate::{Preset, Ready, Scenario, catalogue, overrides, scenario, suggest};

const MOST_KEY_STEPS: usize = 8;

/// A scenario's text and the changes to make to it, not yet read.
///
/// ```
/// use alife_scenario::Source;
///
/// let source = Source::find("island")?.set("spawn.radius", "800");
/// assert_eq!(source.read()?.settings().spawn.radius, 800.0);
/// # Ok::<(), alife_scenario::Problems>(())
/// ```
#[derive(Debug, Clone)]
pub struct Source {
    origin: Origin,
    text: String,
    folder: PathBuf,
    path: Option<PathBuf>,
    /// Each key and value, and whether it counts as changed in play.
    changes: Vec<(String, String, bool)>,
    maps: Vec<(String, Map)>,
}

impl Source {
    /// The file in a folder that stands for the folder.
    pub const FILE_NAME: &'static str = "scenario.toml";

    /// A file, a folder with a `scenario.toml`, or else the preset of that name.
    pub fn find(name: impl AsRef<Path>) -> Result<Self, Problems> {
        let path = name.as_ref();
        let in_folder = path.join(Self::FILE_NAME);
        let word = path.to_string_lossy();
        if in_folder.is_file() {
            return Self::file(in_folder);
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match Preset::named(&word) {
            _ if ["asc", "tif", "tiff", "hgt", "png", "r16"].contains(&&*extension) => {
                let cause =
                    "this is a height map; `alife new DIR --heights FILE` makes a scenario of it";
                Err(Problems::one(&Origin::whole(&word), cause))
            }
            Some(preset) if !path.is_file() => Ok(preset.into()),
            _ if path.is_dir() => Self::file(in_folder),
            _ if path.exists() || word.contains(['.', '/', '\\']) => Self::file(path),
            _ => {
                let cause = suggest::unknown("file or preset", &word, Preset::names());
                Err(Problems::one(&Origin::whole(&word), cause))
            }
        }
    }

    /// A file of up to 16 MiB, in UTF-8 or with a byte-order mark.
    pub fn file(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let path = path.as_ref();
        let origin = Origin::whole(path.display());
        let bytes = read_limited(path).map_err(|cause| Problems::one(&origin, cause))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let source = Self::text(&origin.file, text_of(&bytes, &origin)?, folder);
        Ok(Self { path: Some(path.into()), ..source })
    }

    /// Text that messages call `name`, whose paths start from `folder`.
    pub fn text(name: &str, text: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        let (text, folder) = (text.into(), folder.into());
        Self {
            origin: Origin::whole(name),
            text,
            folder,
            path: None,
            changes: Vec::new(),
            maps: Vec::new(),
        }
    }

    /// The file that it came from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Changes one key, by its dotted path: `spawn.radius`, `site.Mosta.owner`, `force.2.count` or
    /// `force.*.count`. The value is written as in the file, but text needs no quotes.
    #[must_use]
    pub fn set(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.changes.push((key.into(), value.into(), false));
        self
    }

    /// As [`set`](Self::set), but a live setting that it changes counts as changed in play, and not
    /// as an edit to the file. So it wins over a loaded save's value, and later saves keep it.
    #[must_use]
    pub fn set_in_play(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.changes.push((key.into(), value.into(), true));
        self
    }

    /// Uses a game's own ground for the map of this name, in place of any that the text describes. The
    /// map of `[terrain]` is called `main`. If the text has no such map, it is added.
    #[must_use]
    pub fn map(mut self, name: impl Into<String>, map: impl Into<Map>) -> Self {
        self.maps.push((name.into(), map.into()));
        self
    }

    /// Reads it, and checks all that can be checked without its terrain.
    pub fn read(&self) -> Result<Scenario, Problems> {
        let mut problems = Problems::default();
        let scenario = self.read_despite(&mut problems);
        problems.or(scenario)
    }

    /// Reads it and builds it. One mistake does not hide the next, so this gives every problem,
    /// those with the terrain and the placing of forces included. Past a limit it builds nothing.
    pub fn build(&self) -> Result<Ready, Problems> {
        let mut problems = Problems::default();
        let scenario = self.read_despite(&mut problems).filter(|_| !problems.is_past_limit());
        let ready =
            scenario.and_then(|scenario| scenario.assemble(|builder| builder, &mut problems));
        problems.or(ready)
    }

    fn read_despite(&self, problems: &mut Problems) -> Option<Scenario> {
        let changes = |wanted: fn(bool) -> bool| -> Vec<Change> {
            let chosen = self.changes.iter().filter(|(.., is_in_play)| wanted(*is_in_play));
            chosen.map(|(key, value, _)| Change::new(key, value)).collect()
        };
        let mut scenario = self.read_with(changes(|_| true), problems)?;
        let in_play = changes(|is_in_play| is_in_play);
        if !in_play.is_empty() {
            // The file need not be sound without those changes, as only its settings are wanted.
            let written =
                self.read_with(changes(|is_in_play| !is_in_play), &mut Problems::default());
            let written = written.as_ref().unwrap_or(&scenario);
            let is_named = |key: &str| in_play.iter().any(|change| change.names(key));
            (scenario.overrides, scenario.written_seed) =
                (overrides::between(&scenario, written, is_named), written.seed());
        }
        Some(scenario)
    }

    fn read_with(&self, changes: Vec<Change>, problems: &mut Problems) -> Option<Scenario> {
        let mut file = parse(&self.text, &self.origin, problems)?;
        file.compose_accents();
        if file == Node::table(&self.origin) && self.changes.is_empty() && self.maps.is_empty() {
            problems
                .add(&self.origin, "it is empty; the shortest scenario is `preset = \"island\"`");
            return None;
        }
        let (presets, changes): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|change| change.key == "preset");
        let written = file.take("preset");
        let mut root = match presets.last().map(|change| &change.value).or(written.as_ref()) {
            Some(name) => preset_layer(name, problems)?,
            None => Node::table(&self.origin),
        };
        root.overlay(file);
        for change in changes {
            problems.note(&change.value.origin, change.apply(&mut root));
        }
        Some(Scenario::read(root, &self.folder, &self.maps, problems))
    }
}

impl From<Preset> for Source {
    fn from(preset: Preset) -> Self {
        Self::text(&preset.label(), preset.text(), "")
    }
}

fn preset_layer(name: &Node, problems: &mut Problems) -> Option<Node> {
    let word = name.as_word().unwrap_or_default();
    let preset =
        Preset::named(word).ok_or_else(|| suggest::unknown("preset", word, Preset::names()));
    let source = Source::from(problems.note(&name.origin, preset)?);
    parse(&source.text, &source.origin, problems)
}

struct Change {
    key: String,
    value: Node,
}

impl Change {
    fn new(key: &str, value: &str) -> Self {
        let mut value = parse_value(value.trim(), &Origin::whole(format!("--set {key}")));
        let key: String = key.trim().nfc().collect();
        if !key.split('.').any(Node::holds_paths) {
            value.compose_accents();
        }
        Self { key, value }
    }

    /// Whether it gives a setting a value, by itself or in a table.
    fn names(&self, setting: &str) -> bool {
        let inside = setting.strip_prefix(&self.key).and_then(|rest| rest.strip_prefix('.'));
        setting == self.key || inside.is_some_and(|path| self.value.find(path).is_some())
    }

    fn apply(&self, root: &mut Node) -> Result<(), String> {
        let path: Vec<&str> = self.key.split('.').collect();
        if path.len() > MOST_KEY_STEPS {
            return Err(format!("no key has more than {MOST_KEY_STEPS} parts"));
        }
        match path[..] {
            // A stock entry can be changed though the file never mentions it.
            [list, name, _, ..] if catalogue::LISTS.contains(&list) && name != "*" => {
                root.provide_list(list, Some(name), &self.value);
            }
            [list, _, ..] if scenario::lists().any(|known| known == list) => {
                root.provide_list(list, None, &self.value);
            }
            _ => {}
        }
        root.assign("", &path, &self.value)
    }
}
