//! C functions that print each struct of `alife_data.h` as JSON. They read it by the header's names and
//! types, so the C compiler's layout is checked against the library's.

use alife_protocol::Description;
use alife_protocol::description::{DefinitionKind, Layout, Member};

/// The statement that prints one value. `replay.c` has the functions for plain ones.
fn print(layout: &Layout, value: &str) -> String {
    match layout {
        Layout::Struct(name) => format!("print_{name}({value});"),
        plain => format!("print_{plain}({value});"),
    }
}

fn member(member: &Member<'_>) -> String {
    let (name, value) = (&member.field.name, format!("it->{}", member.field.c_name()));
    let each = |open: char, item: String, close: char| {
        format!(
            "putchar('{open}'); for (size_t at = 0; at < it->{name}_count; at++) {{ comma(at); {item} }} putchar('{close}');"
        )
    };
    let statement = match &member.layout {
        Layout::Bytes => format!("print_bytes({value}, it->{name}_count);"),
        Layout::List(item) => each('[', print(item, &format!("{value}[at]")), ']'),
        Layout::Table(item) => {
            let item = print(item, &format!("{value}[at]"));
            each('{', format!("print_text(it->{name}_names[at]); putchar(':'); {item}"), '}')
        }
        layout if member.is_behind_pointer => print(layout, &format!("*{value}")),
        layout => return format!("key(&keys, \"{name}\"); {}", print(layout, &value)),
    };
    format!("key(&keys, \"{name}\"); if (!{value}) print_null(); else {{ {statement} }}")
}

pub(crate) fn source() -> String {
    let description = Description::get();
    let structs = description.structs();
    let signature = |name: &str| format!("static void print_{name}(const AlifeData{name} *it)");
    let mut text: String = structs.iter().map(|(name, _)| signature(name) + ";\n").collect();
    for (name, definition) in structs {
        text += &format!(
            "{} {{\n  size_t keys = 0;\n  if (!it) {{ print_null(); return; }}\n",
            signature(name)
        );
        let members = description.members(definition);
        if definition.kind == DefinitionKind::Union {
            for case in &members {
                let (name, statement) = (&case.field.name, member(case));
                text += &format!(
                    "  if (!strcmp(it->kind, \"{name}\")) {{ {statement} close_table(keys); return; }}\n"
                );
            }
            text += "  print_text(it->kind);\n}\n";
        } else {
            text.extend(members.iter().map(|it| format!("  {}\n", member(it))));
            text += "  close_table(keys);\n}\n";
        }
    }
    text
}
