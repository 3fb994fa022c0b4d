//! No published crate uses another's hidden items, but for macros' helpers, whose names start with `__`.
//!
//! Items are told by name alone, so this may blame a crate that has a name of its own in common with a
//! hidden item. It misses none that a crate names.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::metadata::{self, Package};
use crate::shell::report;

/// The heading of what an inner attribute hides.
const WHOLE_MODULE: &str = "the whole module";
const KEYWORDS: [&str; 13] = [
    "async",
    "const",
    "enum",
    "extern",
    "fn",
    "macro_rules",
    "mod",
    "pub",
    "static",
    "struct",
    "trait",
    "type",
    "unsafe",
];

/// What one crate's source hides, and every name that it mentions.
#[derive(Default)]
struct Source {
    hidden: Vec<HiddenItem>,
    names: BTreeSet<String>,
}

struct HiddenItem {
    file: PathBuf,
    /// Its words up to its name, such as `pub fn spawn`.
    heading: Vec<String>,
}

pub(crate) fn check() -> Result<()> {
    let packages = metadata::published(&[])?;
    let sources = packages.iter().map(Source::read).collect::<Result<Vec<_>>>()?;
    let mut problems = Vec::new();
    for (owner, source) in packages.iter().zip(&sources) {
        let users = packages.iter().zip(&sources).filter(|(it, _)| reaches(it, owner, &packages));
        for item in &source.hidden {
            if let Some((user, _)) = users.clone().find(|(_, user)| item.may_be_used_by(user)) {
                let (file, heading) = (item.file.display(), item.heading.join(" "));
                problems.push(format!("{file} hides `{heading}`, which {} may use", user.name));
            }
        }
    }
    report(problems)
}

/// Whether a crate depends on another, directly or through crates that may re-export it.
fn reaches(user: &Package, owner: &Package, all: &[Package]) -> bool {
    let needed = user.dependencies.iter().filter(|dependency| !dependency.is_for_tests());
    let mut needed = needed.filter_map(|it| all.iter().find(|package| package.name == it.name));
    needed.any(|package| package.name == owner.name || reaches(package, owner, all))
}

impl HiddenItem {
    fn may_be_used_by(&self, user: &Source) -> bool {
        // These hide names that their heading does not give, so they always count as used.
        let is_block =
            self.heading.iter().any(|word| ["impl", "use", WHOLE_MODULE].contains(&word.as_str()));
        let mut names = self.heading.iter().filter(|word| !KEYWORDS.contains(&word.as_str()));
        is_block || names.any(|name| !name.starts_with("__") && user.names.contains(name))
    }
}

impl Source {
    fn read(package: &Package) -> Result<Self> {
        let mut source = Self::default();
        for file in rust_files(&package.manifest_path.with_file_name("src"))? {
            let tokens = fs::read_to_string(&file)?.parse();
            source.scan(tokens.map_err(|cause| anyhow!("{}: {cause}", file.display()))?, &file);
        }
        Ok(source)
    }

    /// Reading tokens, and not a syntax tree, also finds what is inside macros.
    fn scan(&mut self, tokens: TokenStream, file: &Path) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Ident(name) => {
                    self.names.insert(name.to_string());
                }
                TokenTree::Group(group)
                    if group.delimiter() == Delimiter::Bracket && says_hidden(group.stream()) =>
                {
                    let mut heading = heading(&tokens[at + 1..]);
                    if at > 0 && tokens[at - 1].to_string() == "!" {
                        heading = vec![WHOLE_MODULE.into()];
                    }
                    self.hidden.push(HiddenItem { file: file.into(), heading });
                }
                TokenTree::Group(group) => self.scan(group.stream(), file),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }
}

fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rust_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Whether an attribute has `doc(hidden)`, by itself or in a `cfg_attr`.
fn says_hidden(attribute: TokenStream) -> bool {
    let tokens: Vec<TokenTree> = attribute.into_iter().collect();
    tokens.windows(2).any(|pair| {
        let [TokenTree::Ident(name), TokenTree::Group(arguments)] = pair else { return false };
        let is_hidden = |word: TokenTree| word.to_string() == "hidden";
        (name == "doc" && arguments.stream().into_iter().any(is_hidden))
            || (name == "cfg_attr" && says_hidden(arguments.stream()))
    })
}

/// The words of an item up to its name, without its other attributes.
fn heading(item: &[TokenTree]) -> Vec<String> {
    let is_part = |token: &&TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Bracket,
        TokenTree::Punct(mark) => "#!$".contains(mark.as_char()),
        TokenTree::Ident(_) => true,
        TokenTree::Literal(_) => false,
    };
    let words =
        item.iter().take_while(is_part).filter(|token| matches!(token, TokenTree::Ident(_)));
    words.map(ToString::to_string).collect()
}
