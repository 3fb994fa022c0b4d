//! What the C# library knows of `alife.h`, generated from the same Rust declarations.

use cbindgen::Bindings;
use cbindgen::ir::{Function, ItemContainer, Literal, Struct, Type};

use crate::header::{bindings, check_current};

/// The sets of constants that programs see, each with its name in C#.
const PUBLIC_ENUMS: [(&str, &str); 7] = [
    ("AlifeConvention", "Convention"),
    ("AlifeCover", "Cover"),
    ("AlifeEntityKind", "EntityKind"),
    ("AlifeLineKind", "LineKind"),
    ("AlifeStatus", "Status"),
    ("AlifeStructure", "Structure"),
    ("AlifeTravel", "LegKind"),
];
/// These are written by hand, with the same layout.
const PUBLIC_STRUCTS: [(&str, &str); 2] = [("AlifeEntity", "Entity"), ("AlifePose", "Place")];
const HANDLES: [(&str, &str); 2] = [("Alife", "WorldHandle"), ("AlifeSnapshot", "SnapshotHandle")];

fn renamed<'a>(names: &[(&str, &'a str)], name: &str) -> Option<&'a str> {
    names.iter().find(|(in_c, _)| *in_c == name).map(|(_, in_csharp)| *in_csharp)
}

fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

fn type_name(bindings: &Bindings, of: &Type) -> String {
    match of {
        Type::Primitive(primitive) => match primitive.to_repr_c(&bindings.config) {
            "char" | "uint8_t" => "byte".into(),
            "uint32_t" => "uint".into(),
            "uint64_t" => "ulong".into(),
            "size_t" => "nuint".into(),
            same => same.into(),
        },
        Type::Path(path) => match path.name() {
            "AlifeBool" => "uint".into(),
            opaque if opaque.starts_with("AlifeData") => "byte".into(),
            name => renamed(&PUBLIC_ENUMS, name)
                .or(renamed(&PUBLIC_STRUCTS, name))
                .unwrap_or(name)
                .into(),
        },
        Type::Array(item, _) => type_name(bindings, item),
        Type::Ptr { ty, .. } => {
            let target = type_name(bindings, ty);
            match renamed(&HANDLES, &target) {
                Some(handle) => handle.into(),
                None if target.ends_with("Handle") => format!("out {target}"),
                None => target + "*",
            }
        }
        Type::FuncPtr { .. } => panic!("the library never calls back"),
    }
}

fn summary(indent: &str, lines: &[String]) -> String {
    format!("{indent}/// <summary>{}</summary>\n", lines.concat().trim().replace('`', ""))
}

fn enums(bindings: &Bindings) -> String {
    let mut text = String::new();
    for item in &bindings.items {
        let ItemContainer::Typedef(of) = item else { continue };
        let public = renamed(&PUBLIC_ENUMS, &of.export_name);
        let stem =
            of.export_name.trim_start_matches("Alife").trim_end_matches("Kind").to_uppercase();
        let mut words = String::new();
        for constant in &bindings.constants {
            if let (Type::Path(path), Literal::Expr(number)) = (&constant.ty, &constant.value)
                && path.name() == of.export_name
            {
                let word = constant.export_name.strip_prefix(&format!("ALIFE_{stem}_")).unwrap();
                words.extend(
                    public.map(|_| summary("        ", &constant.documentation.doc_comment)),
                );
                words += &format!("        {} = {number},\n", pascal_case(word));
            }
        }
        let head = match public {
            _ if words.is_empty() => continue,
            Some(name) => {
                summary("    ", &of.documentation.doc_comment) + "    public enum " + name
            }
            None => format!("    internal enum {}", of.export_name),
        };
        text +=
            &format!("{head} : {}\n    {{\n{words}    }}\n\n", type_name(bindings, &of.aliased));
    }
    text
}

fn structure(bindings: &Bindings, of: &Struct) -> String {
    let mut fields = String::new();
    for field in &of.fields {
        let (holds, name) = (type_name(bindings, &field.ty), pascal_case(&field.name));
        fields += &match &field.ty {
            Type::Array(_, length) => {
                format!("        public fixed {holds} {name}[{}];\n", length.as_str())
            }
            _ => format!("        public {holds} {name};\n"),
        };
    }
    format!("    internal unsafe struct {}\n    {{\n{fields}    }}\n\n", of.export_name)
}

fn import(bindings: &Bindings, function: &Function) -> String {
    let name = function.path.name();
    let parameters = function.args.iter().map(|argument| {
        // A handle cannot be passed while it is being released.
        let is_released = name.ends_with("_destroy");
        let holds = if is_released { "IntPtr".into() } else { type_name(bindings, &argument.ty) };
        format!("{holds} @{}", argument.name.as_deref().unwrap())
    });
    format!(
        "\n        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n        \
         internal static extern {} {name}({});\n",
        type_name(bindings, &function.ret),
        parameters.collect::<Vec<_>>().join(", ")
    )
}

#[test]
fn the_csharp_header_is_current() {
    let bindings = bindings(|_| {});
    let mut text = String::from(
        "// <auto-generated>Along with alife.h: UPDATE_HEADER=1 cargo test -p alife-ffi header</auto-generated>\n\
         #pragma warning disable CS0649 // The library fills these fields in.\n\
         using System;\nusing System.Runtime.InteropServices;\n\nnamespace Alife\n{\n",
    );
    text += &enums(&bindings);
    for item in &bindings.items {
        if let ItemContainer::Struct(of) = item
            && renamed(&PUBLIC_STRUCTS, &of.export_name).is_none()
        {
            text += &structure(&bindings, of);
        }
    }
    text += "    internal static unsafe partial class Native\n    {\n";
    text +=
        &format!("        internal const uint AbiVersion = {};\n", alife_ffi::ALIFE_ABI_VERSION);
    let has_own_handle = |name: &str| name.contains("_router_") || name.contains("_limiter_");
    let functions = bindings.functions.iter().filter(|it| !has_own_handle(it.path.name()));
    text.extend(functions.map(|function| import(&bindings, function)));
    check_current("csharp/Alife/Generated/Native.g.cs", &(text + "    }\n}\n"));
}
