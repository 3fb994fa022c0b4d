//! The part of the Godot addon that is generated: a method for each command and question, a signal for each
//! event, and the 2D twin of each 3D node.

use alife_protocol::Description;
use alife_protocol::description::{ANSWER, COMMAND, DefinitionKind, EVENT, Field, QUESTION, Type};

use crate::calls::{self, Gives};
use crate::text::comment;

const ADDON: &str = "crates/alife-godot/demo/addons/alife";
const NODES: [&str; 6] = ["circle", "force", "observer", "overlay", "site", "zone"];
const GENERATED: &str =
    "# Generated: UPDATE_DOCS=1 cargo test -p alife-protocol --test generated\n";
const HEAD: &str = "\
# gdlint: disable=max-file-lines,max-line-length
class_name AlifeProtocol
extends AlifeCalls
## Every command, question and event of an [AlifeWorld].
##
## A position is a vector, a transform or the name of a site. A length is in metres. A duration is in
## seconds, and [constant @GDScript.INF] is for ever. An entity is a key, or a dictionary such as
## [code]{\"group\": 7}[/code]. A call that is refused pushes an error, sets
## [member AlifeCalls.last_error], and gives 0, false, null or something empty.

@warning_ignore_start(\"unused_signal\", \"shadowed_variable_base_class\", \"shadowed_global_identifier\", \"shadowed_variable\")
";
/// These run scripts, and so are written by hand.
const WRITTEN_BY_HAND: [&str; 4] = ["add_script", "advance", "end_turn", "turn"];
/// Every node has a method with the first name, or an event has a signal with it.
const RENAMED: [(&str, &str); 5] = [
    ("get_groups", "list_groups"),
    ("player_died", "report_player_death"),
    ("player_respawned", "report_player_respawn"),
    ("set", "set_setting"),
    ("set_owner", "set_site_owner"),
];

/// A type in GDScript, and what stands for no value of it.
fn typed(description: &Description, of: &Type) -> (&'static str, &'static str) {
    match of {
        Type::Bool => ("bool", "false"),
        Type::Integer { .. } | Type::Id(_) | Type::Map => ("int", "0"),
        Type::Number | Type::Duration | Type::Time => ("float", "NAN"),
        Type::Text | Type::Side | Type::Class | Type::VehicleKind | Type::UnitKind => {
            ("String", "\"\"")
        }
        Type::Bytes => ("PackedByteArray", "PackedByteArray()"),
        Type::Sides | Type::List(..) => ("Array", "[]"),
        Type::ByPart | Type::Table(_) | Type::Pairs(_) | Type::Message => ("Dictionary", "{}"),
        Type::Named(name) => match description.types[name].kind {
            DefinitionKind::Record => ("Dictionary", "{}"),
            DefinitionKind::Words => ("String", "\"\""),
            DefinitionKind::Union => ("Variant", "null"),
        },
        _ => ("Variant", "null"),
    }
}

fn help(text: &str) -> String {
    let escaped = text.replace('[', "\u{0}").replace(']', "[rb]").replace('\u{0}', "[lb]");
    let part =
        |(at, part)| if at % 2 == 1 { format!("[code]{part}[/code]") } else { String::from(part) };
    escaped.split('`').enumerate().map(part).collect()
}

/// The keys of a record, the cases of a union or the words that a type takes, as a sentence.
fn contents(description: &Description, of: &Type) -> String {
    match of {
        Type::List(item, _) => contents(description, item).replace("It ", "Each "),
        Type::Named(name) => {
            let of = &description.types[name];
            let names: Vec<_> = of.fields.iter().map(|it| format!("`{}`", it.name)).collect();
            let verb = if of.kind == DefinitionKind::Record { "has" } else { "is one of" };
            if names.is_empty() {
                String::new()
            } else {
                format!("It {verb} {}.", names.join(", "))
            }
        }
        _ => String::new(),
    }
}

/// A parameter's declaration, and the value that is sent for it.
fn parameter(description: &Description, field: &Field) -> (String, String) {
    let (name, holds) = (&field.name, field.holds.as_ref().expect("a field holds something"));
    let (gd_type, none) = typed(description, holds);
    if field.is_needed() {
        return (format!("{name}: {gd_type}"), name.clone());
    }
    match (holds, &field.default) {
        (Type::Bool | Type::Integer { .. }, Some(default)) if !default.is_null() => {
            (format!("{name}: {gd_type} = {default}"), name.clone())
        }
        // Neither has a value to spare.
        (Type::Bool | Type::Integer { .. }, _) => (format!("{name}: Variant = null"), name.clone()),
        _ if gd_type == "Variant" => (format!("{name}: Variant = null"), name.clone()),
        _ => (format!("{name}: {gd_type} = {none}"), format!("_unless_empty({name})")),
    }
}

/// `result` is a sentence on what it gives. `body` is given the call as a dictionary.
fn method(
    description: &Description,
    call: &Field,
    name: &str,
    (gives, result): (&str, String),
    body: impl Fn(String) -> String,
) -> String {
    let name = RENAMED.iter().find(|(taken, _)| *taken == name).map_or(name, |(_, other)| other);
    let mut text = format!("\n\n{}", comment("##", &help(&call.about)));
    let (mut declared, mut sent) = (Vec::new(), Vec::new());
    for field in calls::parameters(description, call) {
        let (declaration, value) = parameter(description, field);
        declared.push(declaration);
        sent.push(format!("\"{}\": {value}", field.name));
        let more = field.holds.iter().map(|it| contents(description, it)).collect::<String>();
        let about = help(format!("{} {more}", field.about).trim());
        if !about.is_empty() {
            text += &comment("##", &format!("[br][param {}]: {about}", field.name));
        }
    }
    if !result.is_empty() {
        text += &comment("##", &format!("[br]Result: {}", help(&result)));
    }
    let body = body(format!("{{\"{}\": {{{}}}}}", call.name, sent.join(", ")));
    format!("{text}func {name}({}) -> {gives}:\n\treturn {body}\n", declared.join(", "))
}

fn protocol(description: &Description) -> String {
    let mut text = format!("{GENERATED}{HEAD}");
    for event in &description.types[EVENT].fields {
        let keys = event.holds.iter().map(|it| contents(description, it)).collect::<String>();
        let is_record =
            event.holds.as_ref().is_none_or(|it| typed(description, it).0 == "Dictionary");
        let holds = if is_record { "Dictionary" } else { "Variant" };
        text += &format!("\n{}", comment("##", &help(&format!("{} {keys}", event.about))));
        text += &format!("signal {}(event: {holds})\n", event.name);
    }
    let generated = |union: &str| {
        description.types[union].fields.iter().filter(|it| !WRITTEN_BY_HAND.contains(&&*it.name))
    };
    for command in generated(COMMAND) {
        let (gives, result, reading) = match calls::gives(command) {
            Gives::Nothing => ("bool", "", " != {}"),
            Gives::Id(_) => ("int", "the id.", ".get(\"id\", 0)"),
            Gives::Reply => ("Dictionary", "It has `id`, `ids` and `bodies`.", ""),
        };
        let body = |call| format!("command({call}){reading}");
        text += &method(description, command, &command.name, (gives, result.into()), body);
    }
    for question in generated(QUESTION) {
        let answer = description.types[ANSWER].field(&question.name).expect("each has an answer");
        let holds = answer.holds.as_ref().expect("an answer holds something");
        let (gives, none) =
            if answer.optional { ("Variant", "null") } else { typed(description, holds) };
        let result =
            contents(description, holds) + if answer.optional { " It may be null." } else { "" };
        let body = |call| format!("ask({call}, {none})");
        text += &method(
            description,
            question,
            &calls::question_method(question),
            (gives, result),
            body,
        );
    }
    text
}

/// Each file's path and text. `read` gives the text at a path.
pub(crate) fn files(
    description: &Description,
    read: impl Fn(&str) -> String,
) -> Vec<(String, String)> {
    let twin = |node: &str| {
        let text = read(&format!("{ADDON}/nodes/{node}_3d.gd")).replace("3D", "2D");
        (format!("{ADDON}/generated/{node}_2d.gd"), format!("{GENERATED}{text}"))
    };
    let mut files = Vec::from(NODES.map(twin));
    files.push((format!("{ADDON}/generated/protocol.gd"), protocol(description)));
    files
}
