//! The committed files that are made from others.

use std::path::Path;
use std::{env, fs};

use cbindgen::{Builder, Config};

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(folder().join(path)).unwrap().replace("\r\n", "\n")
}

fn generate(change: impl FnOnce(&mut Config)) -> String {
    let mut config = Config::from_file(folder().join("cbindgen.toml")).unwrap();
    change(&mut config);
    let mut header = Vec::new();
    let builder = Builder::new().with_config(config).with_src(folder().join("src/lib.rs"));
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

fn check_current(path: &str, fresh: &str) {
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

/// LuaJIT has no preprocessor, so the constants go in a table.
#[test]
fn the_lua_header_is_current() {
    let header = generate(|config| {
        (config.header, config.include_guard) = (None, None);
        (config.cpp_compat, config.documentation) = (false, false);
    });
    let (mut constants, mut declarations) = (String::new(), String::new());
    for line in header.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix("#define ") {
            Some(constant) => constants += &format!("    {},\n", constant.replacen(' ', " = ", 1)),
            None if line.starts_with('#') => {}
            None => declarations += &format!("{line}\n"),
        }
    }
    let module = format!(
        "-- Generated along with alife.h.\nlocal constants = {{\n{constants}}}\n\
         return {{ constants = constants, declarations = [[\n{declarations}]] }}\n"
    );
    check_current("lua/alife/header.lua", &module);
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
