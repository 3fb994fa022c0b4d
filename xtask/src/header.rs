//! A program compiled against an earlier C header still fits today's library.

/// A struct that starts with its own size may gain fields at its end, and so may one that only the
/// library makes.
const GROWS: [&str; 2] = ["{ uint32_t size;", "struct AlifeData"];
/// The constants that change with each addition.
const VERSIONS: [&str; 2] = ["ALIFE_ABI_VERSION", "ALIFE_PROTOCOL_"];

/// Each declaration of the `earlier` header that `today`'s has lost or changed.
pub(crate) fn breaks(earlier: &str, today: &str) -> Vec<String> {
    let today = declarations(today);
    let is_kept = |declaration: &String| match declaration.rsplit_once('}') {
        Some((fields, name)) if GROWS.iter().any(|mark| fields.contains(mark)) => {
            today.iter().any(|other| other.starts_with(fields) && other.ends_with(name))
        }
        _ => today.contains(declaration),
    };
    let lost = declarations(earlier).into_iter().filter(|declaration| !is_kept(declaration));
    lost.map(|declaration| format!("the C header has lost or changed `{declaration}`")).collect()
}

/// The constants, types and functions of a header as cbindgen writes it, each on one line.
fn declarations(header: &str) -> Vec<String> {
    let (mut found, mut words, mut in_struct) = (Vec::new(), Vec::new(), false);
    let code = header.split_once("#include").map_or(header, |(_, rest)| rest).lines().skip(1);
    for line in code.map(|line| line.split("//").next().unwrap_or_default().trim()) {
        let is_constant =
            line.starts_with("#define") && !VERSIONS.iter().any(|name| line.contains(name));
        if (line.starts_with('#') && !is_constant) || matches!(line, "extern \"C\" {" | "}") {
            continue;
        }
        words.extend(line.split_whitespace());
        in_struct = (in_struct || line.ends_with('{')) && !line.starts_with('}');
        if is_constant || (line.ends_with(';') && !in_struct) {
            found.push(words.join(" "));
            words.clear();
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::breaks;

    const HEADER: &str = include_str!("../../crates/alife-ffi/include/alife.h");

    fn after(from: &str, to: &str) -> Vec<String> {
        assert!(HEADER.contains(from));
        breaks(HEADER, &HEADER.replacen(from, to, 1))
    }

    #[test]
    fn a_header_may_grow_and_be_reworded() {
        for (from, to) in [
            ("} AlifeRequest;", "  double more;\n} AlifeRequest;"),
            ("#define ALIFE_ABI_VERSION ", "#define ALIFE_MORE 1\n#define ALIFE_ABI_VERSION 9"),
            ("// As `alife_error`.", "// Other words.\nvoid alife_more(void);"),
        ] {
            assert_eq!(after(from, to), [""; 0]);
        }
    }

    #[test]
    fn a_struct_of_the_protocol_may_grow_only_at_its_end() {
        let header = include_str!("../../crates/alife-ffi/include/alife_data.h");
        let after = |from: &str, to: &str| breaks(header, &header.replacen(from, to, 1)).len();
        assert_eq!(after("\n};", "\n  double more;\n};"), 0);
        assert_eq!(after("struct AlifeDataOrder {", "struct AlifeDataOrder {\n  double more;"), 1);
    }

    #[test]
    fn a_changed_constant_type_or_function_is_named() {
        for (from, to, named) in [
            ("#define ALIFE_STATUS_OK 0", "#define ALIFE_STATUS_OK 9", "ALIFE_STATUS_OK 0"),
            ("} AlifePose;", "  double more;\n} AlifePose;", "} AlifePose;"),
            (
                "  AlifeRequestKind kind;",
                "  int more;\n  AlifeRequestKind kind;",
                "} AlifeRequest;",
            ),
            ("typedef uint8_t AlifeCover;", "typedef uint16_t AlifeCover;", "uint8_t AlifeCover;"),
            ("alife_router_route(", "alife_router_plan(", "alife_router_route("),
        ] {
            let found = after(from, to);
            assert!(found.len() == 1 && found[0].contains(named), "{found:?}");
        }
    }
}
