//! A method of `World` for each command and each question.

use alife_protocol::Description;
use alife_protocol::description::{ANSWER, COMMAND, Field, QUESTION};

use super::types::field_type;
use super::{about, block, case_name, xml};
use crate::calls::{self, Gives};
use crate::text::pascal_case;

/// These are written by hand, since they are called in every frame or run the scripts.
const WRITTEN_BY_HAND: [&str; 7] =
    ["add_script", "advance", "answer", "end_turn", "observe", "report", "set_frame_rate"];

fn parameter_name(field: &Field) -> String {
    let name = pascal_case(&field.name);
    name[..1].to_lowercase() + &name[1..]
}

/// A method's comments and its declaration.
fn head(description: &Description, call: &Field, gives: &str, name: &str) -> String {
    let (mut comments, mut parameters) = (xml("summary", &call.about), Vec::new());
    for field in calls::parameters(description, call) {
        let (holds, name) = (field_type(description, field, true), parameter_name(field));
        comments += &xml(&format!("param name=\"{name}\""), &about(field));
        parameters
            .push(format!("{holds} {name}{}", if field.is_needed() { "" } else { " = null" }));
    }
    format!("\n{comments}public {gives} {}({}) =>\n", pascal_case(name), parameters.join(", "))
}

pub(super) fn commands(description: &Description) -> String {
    let method = |command: &Field| {
        let set =
            |field: &Field| format!("{} = {}", pascal_case(&field.name), parameter_name(field));
        let fields: Vec<_> = calls::parameters(description, command).into_iter().map(set).collect();
        let call =
            format!("Apply(new {} {{ {} }})", case_name(COMMAND, command), fields.join(", "));
        let (gives, body) = match calls::gives(command) {
            Gives::Nothing => ("void".into(), call),
            Gives::Reply => ("Reply".into(), call),
            Gives::Id(id) => (id.clone(), format!("new {id}({call}.Id.GetValueOrDefault())")),
        };
        format!("{}    {body};\n", head(description, command, &gives, &command.name))
    };
    let commands = description.types[COMMAND].fields.iter();
    let generated = commands.filter(|it| !WRITTEN_BY_HAND.contains(&it.name.as_str()));
    block("public sealed partial class World", &generated.map(method).collect::<String>())
}

pub(super) fn questions(description: &Description) -> String {
    let method = |question: &Field| {
        let answer = description.types[ANSWER].field(&question.name).expect("each has an answer");
        let gives = field_type(description, answer, false);
        let write =
            |field: &Field| format!(".Field(\"{}\", {})", field.name, parameter_name(field));
        let fields: String =
            calls::parameters(description, question).into_iter().map(write).collect();
        let head = head(description, question, &gives, &calls::question_method(question));
        format!(
            "{head}    ({gives})Ask(new JsonWriter().BeginCase(\"{}\"){fields}.End())!;\n",
            question.name
        )
    };
    let methods: String = description.types[QUESTION].fields.iter().map(method).collect();
    block("public sealed partial class World", &methods)
}
