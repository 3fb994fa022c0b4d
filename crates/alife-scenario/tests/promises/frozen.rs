//! A save of a world with every behaviour loads for ever, and answers as that world did.
//!
//! When a behaviour's section gains a version, freeze one more with `FREEZE=everything-VERSION`. Never
//! alter one.

use std::fs;
use std::path::{Path, PathBuf};

use alife_behaviour::victory::Victory;
use alife_protocol::{Protocol, json};
use alife_runtime::save::Save;
use alife_runtime::{LoadOptions, Runtime, Span};
use alife_scenario::Source;
use serde_json::Value;

/// An assault is gathering then, one event has happened, and the other has not.
const SAVED_AFTER: Span = Span::from_mins(25);

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")
}

fn new_game() -> Runtime {
    crate::built(&Source::find(folder().join("everything.toml")).unwrap())
}

fn ask(runtime: &Runtime, question: &Value) -> Value {
    Protocol::default().ask(runtime, question).unwrap()
}

fn freeze(stem: &str) {
    let mut runtime = new_game();
    runtime.advance(SAVED_AFTER);
    let questions = [
        json!("sides"),
        json!("goods_totals"),
        json!("populations"),
        json!({ "jobs": {} }),
        json!({ "contacts": { "side": "blue" } }),
        json!({ "economy": { "site": "Camp" } }),
        json!({ "inhabitants": { "site": "Town" } }),
        json!({ "prices": { "site": "Town" } }),
    ];
    let mut answers = questions.map(|it| (it.clone(), ask(&runtime, &it))).to_vec();
    // The rest of each of these is worked out afresh after a restart.
    for (name, fields, [one, other]) in [
        ("plan", json!({ "commander": "blue" }), ["operations", "missions"]),
        ("routine", json!({ "group": "bakers" }), ["timetable", "home"]),
    ] {
        let question = json!({ name: fields });
        let whole = &ask(&runtime, &question)[name];
        answers.push((question, json!({ name: { one: whole[one], other: whole[other] } })));
    }

    let file = folder().join(format!("{stem}.save"));
    assert!(!file.exists(), "{stem} is frozen already");
    fs::write(&file, runtime.snapshot().unwrap().to_compressed_bytes().unwrap()).unwrap();
    let text = serde_json::to_string_pretty(&answers).unwrap();
    fs::write(file.with_extension("json"), text + "\n").unwrap();
}

/// A later release may add fields to an answer, and reword its sentences.
fn assert_keeps(frozen: &Value, present: &Value, path: &str) {
    match (frozen, present) {
        (Value::Object(fields), _) => {
            let is_sentence = |name: &str| name == "reason" || name == "text";
            for (name, value) in fields.iter().filter(|(name, _)| !is_sentence(name)) {
                assert_keeps(value, &present[name], &format!("{path}.{name}"));
            }
        }
        (Value::Array(frozen), Value::Array(present)) if frozen.len() == present.len() => {
            frozen.iter().zip(present).for_each(|(one, other)| assert_keeps(one, other, path));
        }
        _ => assert_eq!(frozen, present, "{path}"),
    }
}

fn sections(bytes: &[u8]) -> Vec<(String, u32)> {
    let save = Save::from_bytes(bytes).unwrap();
    save.sections().map(|(it, _)| (it.name().to_owned(), it.version())).collect()
}

#[test]
fn a_frozen_save_of_every_behaviour_restarts_whole_and_plays_to_its_end() {
    std::env::var("FREEZE").iter().for_each(|stem| freeze(stem));
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let mut frozen_sections = Vec::new();
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "json")) {
        let bytes = fs::read(file.with_extension("save")).unwrap();
        frozen_sections.extend(sections(&bytes));
        let mut runtime = new_game();
        runtime.load(&bytes, &LoadOptions::restart()).unwrap();
        let answers: Vec<(Value, Value)> =
            serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        for (question, answer) in answers {
            // Both pass through text, so that their fractions are rounded alike.
            let present = ask(&runtime, &question).to_string().parse().unwrap();
            assert_keeps(&answer, &present, &question.to_string());
        }

        runtime.advance(Span::from_mins(36));
        runtime.world().audit().unwrap();
        assert_eq!(runtime.world().goods_total("medals").held, 11, "each event happens once");
        let won = runtime.behaviour::<Victory>().unwrap().result().unwrap();
        assert_eq!(won.time.as_secs_f64().round(), 3600.0, "the hold counts from before the save");
    }

    for section in sections(&new_game().save().unwrap()) {
        let is_durable = section.0 != "resume" && section.0 != "events";
        assert!(!is_durable || frozen_sections.contains(&section), "freeze one with {section:?}");
    }
}
