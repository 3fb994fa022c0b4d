//! The manual: it builds as a book, and every link in it and in the READMEs leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::shell::{Run, command, report};

const CONTENTS: &str = "docs/SUMMARY.md";

/// The anchor of each heading, as mdBook and GitHub make them.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::<String>::new(), None::<String>);
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        match (event, &mut heading) {
            (Event::Start(Tag::Heading { .. }), _) => heading = Some(String::new()),
            (Event::Text(words) | Event::Code(words), Some(heading)) => heading.push_str(&words),
            (Event::End(TagEnd::Heading(_)), Some(words)) => {
                words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                let plain = words.to_lowercase().replace(' ', "-");
                let numbered = (1..).map(|number| format!("{plain}-{number}"));
                anchors.extend(
                    std::iter::once(plain.clone()).chain(numbered).find(|it| !anchors.contains(it)),
                );
                heading = None;
            }
            _ => {}
        }
    }
    anchors
}

fn links(text: &str) -> impl Iterator<Item = String> {
    Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.into_string())
        }
        _ => None,
    })
}

fn broken_links(page: &Path) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    for link in links(&fs::read_to_string(page)?).filter(|link| !link.contains("://")) {
        let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        // The book has only its own folder, and a crate's page on the registry has no folder at all.
        let is_kept = !file.starts_with("../") && (file.is_empty() || !page.starts_with("crates"));
        let has_anchor = || {
            fs::read_to_string(&target)
                .is_ok_and(|text| anchors(&text).iter().any(|it| it == anchor))
        };
        if !(is_kept && target.exists() && (anchor.is_empty() || has_anchor())) {
            problems.push(format!("{}: the link `{link}` leads nowhere", page.display()));
        }
    }
    Ok(problems)
}

pub(crate) fn check() -> Result<()> {
    let listed = command("git ls-files --cached --others --exclude-standard *.md").read()?;
    let contents: Vec<PathBuf> =
        links(&fs::read_to_string(CONTENTS)?).map(|it| Path::new("docs").join(it)).collect();
    let mut problems = Vec::new();
    // A crate's own pages are symbolic links, and are checked where they stand in the manual.
    for page in listed.lines().map(Path::new).filter(|page| !page.is_symlink()) {
        problems.extend(broken_links(page)?);
        if page.starts_with("docs") && page != CONTENTS && !contents.iter().any(|it| it == page) {
            problems.push(format!("{} is not in {CONTENTS}", page.display()));
        }
    }
    report(problems)?;
    ensure!(
        command("mdbook --version").succeeds(),
        "mdbook is missing; get it with `cargo install --locked mdbook`"
    );
    command("mdbook build docs").run()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_needs_its_file_and_its_heading() {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("a.md");
        let text = "# C and `C++`\n## Twice\n## Twice\n[a](a.md#c-and-c) [b](#twice-1) [c](b.md) [d](#thrice) `[e](f.md)`";
        fs::write(&page, text).unwrap();
        let problems = broken_links(&page).unwrap();
        assert!(
            matches!(&problems[..], [file, heading] if file.contains("b.md") && heading.contains("#thrice"))
        );
    }
}
