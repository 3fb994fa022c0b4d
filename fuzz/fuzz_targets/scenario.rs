//! Any text is a scenario or a list of problems that point into it, however its lines end. A sound
//! one builds, on small open ground, a world that passes its audit and is the same each time.

#![no_main]

use alife_scenario::{Preset, Problems, Source};
use libfuzzer_sys::fuzz_target;

/// Lines that start with `!` are changes, as `--set` makes them. The rest are the file.
fn source(text: &str, line_end: &str, start: &str) -> Source {
    let (changes, lines): (Vec<&str>, Vec<&str>) =
        text.split('\n').partition(|line| line.starts_with('!'));
    let source = Source::text("fuzz", format!("{start}{}", lines.join(line_end)), "");
    let changes = changes.iter().filter_map(|change| change[1..].split_once('='));
    // No file is read, and no terrain is generated.
    changes.fold(source, |source, (key, value)| source.set(key, value)).set("units", "none")
}

fn check_lines(problems: &Problems, text: &str) {
    assert!((1..=Problems::LIMIT).contains(&problems.iter().len()));
    for problem in problems.iter().filter(|problem| problem.file() == "fuzz") {
        assert!(problem.line().is_none_or(|line| (1..=text.split('\n').count()).contains(&line)));
        assert!(!problem.cause().is_empty());
    }
}

fuzz_target!(|input: (u8, u16, u8, &str)| {
    // Most inputs are a preset with a stretch replaced, since few random texts would parse.
    let (preset, at, length, patch) = input;
    let base = match preset {
        u8::MAX => "",
        _ => Preset::ALL[usize::from(preset) % Preset::ALL.len()].text(),
    };
    let start = base.floor_char_boundary(usize::from(at) % (base.len() + 1));
    let end = base.floor_char_boundary(start + usize::from(length % 32));
    let text = [&base[..start], patch, &base[end..]].concat().replace('\r', "");

    let plain = source(&text, "\n", "");
    let problems = plain.read().err();
    assert_eq!(problems, source(&text, "\r\n", "\u{feff}").read().err());
    problems.iter().for_each(|problems| check_lines(problems, &text));

    let small =
        plain.set("terrain", "{ open = [3000, 3000] }").set("map", "[]").set("groups", "12");
    match (small.build(), small.build()) {
        (Ok(one), Ok(other)) => {
            one.runtime.world().audit().unwrap();
            assert_eq!(one.runtime.state_hash().unwrap(), other.runtime.state_hash().unwrap());
            assert_eq!(one.players, other.players);
        }
        (one, other) => {
            let problems = one.unwrap_err();
            check_lines(&problems, &text);
            assert_eq!(problems, other.unwrap_err());
        }
    }
});
