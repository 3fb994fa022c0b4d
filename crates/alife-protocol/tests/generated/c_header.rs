//! The C structs of all that the library gives.

use alife_protocol::Description;
use alife_protocol::description::{
    Definition, DefinitionKind, EVENT, FIRST_NEW_KIND, Layout, Member, REQUEST, ROOT_STRUCTS,
};

use crate::text::comment;

const INTRODUCTION: &str = "\
/* The answers, events, replies and requests of alife, whole. It is generated from the protocol's
 * description: `UPDATE_DOCS=1 cargo test -p alife-protocol --test generated`.
 *
 * - The library owns these structs, and may add fields at their ends. Never make or copy one.
 * - Where there is no value, a pointer is null, an id is 0, an entity has no kind and a pose no map.
 * - A struct with `kind` first is one of several cases. `kind` names the case, and only the field of
 *   that name is set.
 * - Positions are in the host's axes. Lengths are in metres, and times in seconds; for ever is infinity.
 */
#ifndef ALIFE_DATA_H
#define ALIFE_DATA_H

#include \"alife.h\"
";

/// An event or a request that `alife.h` has no kind for.
pub(crate) struct NewKind<'a> {
    pub(crate) union: &'static str,
    pub(crate) name: &'a str,
    pub(crate) number: u32,
}

impl NewKind<'_> {
    fn definition(&self) -> String {
        format!("#define ALIFE_{}_{} ", self.union.to_uppercase(), self.name.to_uppercase())
    }
}

pub(crate) fn new_kinds<'a>(description: &'a Description, typed_header: &str) -> Vec<NewKind<'a>> {
    let kinds = [EVENT, REQUEST].into_iter().flat_map(|union| {
        let cases = description.types[union].fields.iter();
        cases.map(move |case| NewKind {
            union,
            name: &case.name,
            number: FIRST_NEW_KIND + case.number,
        })
    });
    // Each event of hordes has a kind there, though not always of its own name.
    kinds
        .filter(|it| !typed_header.contains(&it.definition()) && !it.name.starts_with("horde_"))
        .collect()
}

/// The type of a single value, as it stands before a name.
fn single(layout: &Layout) -> String {
    match layout {
        Layout::Bool => "AlifeBool ".into(),
        Layout::Unsigned | Layout::Id => "uint64_t ".into(),
        Layout::Signed => "int64_t ".into(),
        Layout::Number => "double ".into(),
        Layout::Text => "const char *".into(),
        Layout::Entity => "AlifeEntity ".into(),
        Layout::Position(_) => "AlifePose ".into(),
        Layout::Any => "const AlifeValue *".into(),
        Layout::Struct(name) => format!("const AlifeData{name} *"),
        Layout::Bytes | Layout::List(_) | Layout::Table(_) => {
            panic!("a list cannot hold a {layout}")
        }
    }
}

fn pointer_to(layout: &Layout) -> String {
    let item = single(layout);
    if item.ends_with('*') { format!("{item}const *") } else { format!("const {item}*") }
}

fn declarations(member: &Member<'_>) -> Vec<String> {
    let (name, stem) = (member.field.c_name(), &member.field.name);
    let count = format!("size_t {stem}_count");
    match &member.layout {
        Layout::Bytes => vec![format!("const uint8_t *{name}"), count],
        Layout::List(item) => vec![format!("{}{name}", pointer_to(item)), count],
        Layout::Table(item) => {
            vec![
                format!("const char *const *{stem}_names"),
                format!("{}{name}", pointer_to(item)),
                count,
            ]
        }
        layout if member.is_behind_pointer => vec![format!("{}{name}", pointer_to(layout))],
        layout => vec![format!("{}{name}", single(layout))],
    }
}

fn definition(
    description: &Description,
    name: &str,
    of: &Definition,
    has_comments: bool,
) -> String {
    let note = |prefix, text| if has_comments { comment(prefix, text) } else { String::new() };
    let mut text = format!("{}struct AlifeData{name} {{\n", note("//", &of.about));
    if of.kind == DefinitionKind::Union {
        let bare: Vec<&str> =
            of.fields.iter().filter(|it| it.holds.is_none()).map(|it| &*it.name).collect();
        let bare = if bare.is_empty() {
            String::new()
        } else {
            format!(" These have no field: {}.", bare.join(", "))
        };
        if has_comments {
            text += &comment("  //", &format!("The name of the case.{bare}"));
        }
        text += "  const char *kind;\n";
    }
    for member in description.members(of) {
        text += &note("  //", &member.field.about);
        text.extend(declarations(&member).iter().map(|line| format!("  {line};\n")));
    }
    if of.fields.is_empty() {
        text += "  uint8_t unused;\n";
    }
    text + "};\n"
}

/// Every struct, with its comments or without.
pub(crate) fn structs(description: &Description, has_comments: bool) -> String {
    let types = description.structs();
    // `alife.h` names the roots, since its functions give them.
    let others = types.iter().filter(|(name, _)| !ROOT_STRUCTS.contains(name));
    let mut text: String = others
        .map(|(name, _)| format!("typedef struct AlifeData{name} AlifeData{name};\n"))
        .collect();
    for (name, of) in types {
        text += if has_comments { "\n" } else { "" };
        text += &definition(description, name, of, has_comments);
    }
    text
}

pub(crate) fn header(description: &Description, kinds: &[NewKind<'_>]) -> String {
    let (size, mut text) = (description.size(), String::from(INTRODUCTION));
    text += "\n// Give these two to `alife_fits_protocol` before you read any struct here.\n";
    text += &format!("#define ALIFE_PROTOCOL_SIZE {size}u\n");
    text += &format!("#define ALIFE_PROTOCOL_FINGERPRINT {}u\n\n", description.fingerprint(size));
    text += "// More kinds of `AlifeEvent` and `AlifeRequest`.\n";
    text.extend(kinds.iter().map(|kind| format!("{}{}\n", kind.definition(), kind.number)));
    format!("{text}\n{}\n#endif /* ALIFE_DATA_H */\n", structs(description, true))
}
