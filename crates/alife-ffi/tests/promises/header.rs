//! The committed files that are made from others.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use cbindgen::{Bindings, Builder, Config};

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(folder().join(path)).unwrap().replace("\r\n", "\n")
}

pub(crate) fn bindings(change: impl FnOnce(&mut Config)) -> Bindings {
    let mut config = Config::from_file(folder().join("cbindgen.toml")).unwrap();
    change(&mut config);
    Builder::new().with_config(config).with_src(folder().join("src/lib.rs")).generate().unwrap()
}

pub(crate) fn generate(change: impl FnOnce(&mut Config)) -> String {
    let mut header = Vec::new();
    bindings(change).write(&mut header);
    String::from_utf8(header).unwrap()
}

pub(crate) fn check_current(path: &str, fresh: &str) {
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(folder().join(path), fresh).unwrap();
    }
    assert!(
        read(path) == fresh,
        "{path} is stale: `UPDATE_HEADER=1 cargo test -p alife-ffi header`"
    );
}

#[test]
fn the_c_header_is_current() {
    check_current("include/alife.h", &generate(|_| {}));
}

/// A field added there would leave `size` as it was, and be read from an older caller's padding.
#[test]
fn no_struct_with_a_size_ends_in_padding() {
    let header = generate(|config| config.documentation = false);
    let (mut layouts, mut sized) = (BTreeMap::<&str, (usize, usize)>::new(), 0);
    for definition in header.split("typedef struct ").skip(1) {
        let Some((name, rest)) = definition.split_once(" {").filter(|it| !it.0.contains(';'))
        else {
            continue;
        };
        let (fields, mut end, mut widest) = (rest.split('}').next().unwrap(), 0usize, 4);
        for field in fields.split(';').map(str::trim).filter(|field| !field.is_empty()) {
            let kind = field.trim_start_matches("struct ").split(' ').next().unwrap();
            let is_wide = field.contains('*') || ["double", "uint64_t", "size_t"].contains(&kind);
            let (size, alignment) =
                if is_wide { (8, 8) } else { layouts.get(kind).copied().unwrap_or((4, 4)) };
            let length = field.split(['[', ']']).nth(1).map_or(1, |length| length.parse().unwrap());
            (end, widest) =
                (end.next_multiple_of(alignment) + size * length, widest.max(alignment));
        }
        layouts.insert(name, (end.next_multiple_of(widest), widest));
        if fields.contains("uint32_t size;") {
            assert_eq!(end % widest, 0, "{name}");
            sized += 1;
        }
    }
    assert!(sized > 20);
    assert_eq!(layouts["AlifeReport"].0, size_of::<alife_ffi::AlifeReport>());
}

#[test]
fn the_guide_quotes_only_code_that_runs() {
    let guide = read("../../docs/integration.md");
    for (language, host) in [("rust", "walk.rs"), ("c", "walk.c"), ("lua", "walk.lua")] {
        let (host, fence) = (read(Path::new("hosts").join(host)), format!("```{language}\n"));
        // The sections that follow these hosts' have checks of their own.
        let guide = guide.split("\n## Bevy").next().unwrap();
        let blocks = guide.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap());
        let paragraphs: Vec<&str> = blocks.flat_map(|block| block.split("\n\n")).collect();
        assert!(!paragraphs.is_empty(), "the guide has no {language}");
        for paragraph in paragraphs {
            assert!(host.contains(paragraph), "no host has this:\n{paragraph}");
        }
    }
}

#[test]
fn the_pages_of_the_engines_quote_their_samples() {
    for (page, sample) in [
        ("csharp.md", "csharp/Samples/Patrol/Program.cs"),
        ("godot.md", "../alife-godot/demo/relief.gd"),
    ] {
        assert!(read(Path::new("../../docs").join(page)).contains(&read(sample)), "{page}");
    }
}
