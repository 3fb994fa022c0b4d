//! Generates the description from the Rust types, and each binding's declarations from that. It tests
//! that the committed files are current.

mod c_header;
mod calls;
mod csharp;
mod describe;
mod gdscript;
mod lua;
mod reference;
mod schema;
mod text;

use std::fs;
use std::path::Path;

use alife_protocol::Description;

const UPDATE: &str = "UPDATE_DOCS=1 cargo test -p alife-protocol --test generated";
const DESCRIPTION: &str = "crates/alife-protocol/src/description/description.json";

fn read(path: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::read_to_string(root.join(path)).unwrap_or_default().replace("\r\n", "\n")
}

/// One field on each line, so that a change is easy to review.
fn to_json(description: &Description) -> String {
    let definition = |(name, definition): (&String, &alife_protocol::description::Definition)| {
        let fields =
            definition.fields.iter().map(|it| format!("  {}", serde_json::to_string(it).unwrap()));
        let (kind, about) =
            (serde_json::json!(definition.kind), serde_json::json!(definition.about));
        let fields = fields.collect::<Vec<_>>().join(",\n");
        format!("\"{name}\": {{\"kind\": {kind}, \"about\": {about}, \"fields\": [\n{fields}\n]}}")
    };
    let types = description.types.iter().map(definition).collect::<Vec<_>>().join(",\n");
    let messages = serde_json::json!(description.messages);
    format!("{{\"messages\": {messages}, \"types\": {{\n{types}\n}}}}\n")
}

#[test]
fn the_generated_files_are_current() {
    let committed: Description = serde_json::from_str(&read(DESCRIPTION)).unwrap();
    let description = describe::protocol(&committed);
    let typed_header = read("crates/alife-ffi/include/alife.h");
    let kinds = c_header::new_kinds(&description, &typed_header);
    let files = [
        (DESCRIPTION, to_json(&description)),
        ("crates/alife-ffi/include/alife_data.h", c_header::header(&description, &kinds)),
        ("crates/alife-ffi/lua/alife/description.lua", lua::tables(&description, &kinds)),
        ("crates/alife-ffi/lua/annotations/protocol.lua", lua::annotations(&description)),
        ("docs/protocol-reference.md", reference::page(&description)),
    ];
    let files = files.into_iter().map(|(path, text)| (String::from(path), text));
    let files = files.chain(csharp::files(&description, &typed_header, &kinds));
    for (path, text) in files.chain(gdscript::files(&description, read)) {
        if std::env::var_os("UPDATE_DOCS").is_some() && read(&path) != text {
            fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(&path), &text)
                .unwrap();
        }
        assert!(read(&path) == text, "{path} is stale; run `{UPDATE}`");
    }
}

#[test]
fn a_binding_fits_a_description_that_has_grown_but_not_one_that_has_changed() {
    let today = describe::protocol(&Description::default());
    let (size, fingerprint) = (today.size(), today.fingerprint(today.size()));

    let mut grown = today.clone();
    let fields = &mut grown.types.get_mut("Order").unwrap().fields;
    let mut added = fields[0].clone();
    (added.name, added.number) = ("more".into(), size + 1);
    fields.insert(0, added);
    assert_eq!(grown.fingerprint(size), fingerprint);
    assert_ne!(today.fingerprint(size + 1), grown.fingerprint(size + 1));

    let mut changed = today.clone();
    let fields = &mut changed.types.get_mut("Order").unwrap().fields;
    fields.iter_mut().find(|field| field.name == "radius").unwrap().optional = true;
    assert_ne!(changed.fingerprint(size), fingerprint);
}

#[test]
fn a_field_keeps_its_number_when_another_is_added_ahead_of_it() {
    let mut earlier = describe::protocol(&Description::default());
    let first = earlier.types.get_mut("Order").unwrap().fields.remove(0);
    let today = describe::protocol(&earlier);
    assert_eq!(today.types["Order"].fields[1..], earlier.types["Order"].fields);
    assert_eq!(today.types["Order"].field(&first.name).unwrap().number, earlier.size() + 1);
}
