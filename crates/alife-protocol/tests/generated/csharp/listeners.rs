//! A C# event for each of the world's events and requests.

use alife_protocol::Description;
use alife_protocol::description::{EVENT, Field, REQUEST};

use super::{block, case_name, xml};
use crate::c_header::NewKind;
use crate::text::pascal_case;

/// The `kind` that a poll gives for a case. Some events of hordes have none of their own.
fn kind(union: &str, case: &Field, typed_header: &str, kinds: &[NewKind<'_>]) -> Option<u32> {
    let start = format!("#define ALIFE_{union}_{} ", case.name).to_uppercase();
    let typed = typed_header
        .lines()
        .find_map(|line| line.to_uppercase().strip_prefix(&start)?.parse().ok());
    let new = kinds.iter().find(|it| it.union == union && it.name == case.name);
    typed.or(new.map(|it| it.number))
}

fn class(
    description: &Description,
    union: &str,
    typed_header: &str,
    kinds: &[NewKind<'_>],
) -> String {
    let (mut events, mut wanted, mut raised) = (String::new(), String::new(), String::new());
    let mut others = vec![String::from("false")];
    for case in &description.types[union].fields {
        let (name, holds) = (pascal_case(&case.name), case_name(union, case));
        events +=
            &format!("{}public event Action<{holds}>? {name};\n", xml("summary", &case.about));
        match kind(union, case, typed_header, kinds) {
            Some(kind) => wanted += &format!("{kind} => {name} != null,\n"),
            None => others.push(format!("{name} != null")),
        }
        let read =
            case.holds.as_ref().map_or("default".into(), |_| format!("Protocol.Read{holds}(data)"));
        raised += &format!("case \"{}\": {name}?.Invoke({read}); break;\n", case.name);
    }
    wanted += &format!("_ => {},", others.join(" || "));
    let wanted = block("internal bool HasListener(uint kind) => kind switch", &wanted);
    let raised = block("internal void Raise(Data data)", &block("switch (data.Text(0))", &raised));
    let head = format!("public sealed partial class World{union}s");
    block(&head, &format!("{events}{};\n{raised}", wanted.trim_end()))
}

pub(super) fn all(description: &Description, typed_header: &str, kinds: &[NewKind<'_>]) -> String {
    [EVENT, REQUEST].map(|union| class(description, union, typed_header, kinds)).concat()
}
