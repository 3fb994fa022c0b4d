//! The manual's list of every command, question, event and request.

use alife_protocol::Description;
use alife_protocol::description::{
    ANSWER, COMMAND, Definition, DefinitionKind, EVENT, Field, Owner, PositionKind, QUESTION,
    REQUEST, Type,
};
use serde_json::Value;

use crate::text::snake_case;

const INTRODUCTION: &str = "\
# Protocol reference

Every command, question, event and request, with its fields. [The protocol](protocol.md) says how each kind of
value is written. A field in brackets may be left out, and one that is left out of an answer has no value. This
page is generated: `UPDATE_DOCS=1 cargo test -p alife-protocol --test generated`.

[Commands](#commands) · [Questions](#questions) · [Events](#events) · [Requests](#requests) · [Types](#types)
";

struct Page<'a> {
    description: &'a Description,
    /// The types that have been linked to.
    linked: Vec<&'a str>,
}

fn cell(text: &str) -> String {
    text.replace('|', "\\|")
}

/// A default, where there is a short way to say it.
fn default_of(field: &Field) -> Option<String> {
    match field.default.as_ref()? {
        Value::String(text) if text.is_empty() => None,
        Value::String(text) if matches!(field.holds, Some(Type::Named(_))) => {
            Some(text.to_lowercase())
        }
        Value::String(text) => Some(text.clone()),
        plain @ (Value::Bool(_) | Value::Number(_)) => Some(plain.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    }
}

impl<'a> Page<'a> {
    fn link(&mut self, name: &str) -> String {
        let (name, _) = self.description.types.get_key_value(name).unwrap();
        if ![COMMAND, EVENT].contains(&name.as_str()) && !self.linked.contains(&name.as_str()) {
            self.linked.push(name);
        }
        let plural = if [COMMAND, EVENT].contains(&name.as_str()) { "s" } else { "" };
        format!("[{name}](#{}{plural})", name.to_lowercase())
    }

    fn type_words(&mut self, of: &Type) -> String {
        match of {
            Type::Bool => "switch".into(),
            Type::Integer { .. } => "whole number".into(),
            Type::Number => "number".into(),
            Type::Text => "text".into(),
            Type::Bytes => "bytes".into(),
            Type::Duration => "duration".into(),
            Type::Time => "time".into(),
            Type::Id(name) => format!("{} id", snake_case(name.trim_end_matches("Id"))),
            Type::Map => "map".into(),
            Type::Side => "side".into(),
            Type::Sides => "list of side".into(),
            Type::Class => "class".into(),
            Type::VehicleKind => "kind of vehicle".into(),
            Type::UnitKind => "class or kind of vehicle".into(),
            Type::Entity => "entity".into(),
            Type::Body | Type::BodyNumber => "body".into(),
            Type::Position(PositionKind::Place | PositionKind::Point) => "place".into(),
            Type::Position(PositionKind::Pose) => "pose".into(),
            Type::Position(PositionKind::Velocity) => "velocity".into(),
            Type::ByPart => "number by part".into(),
            Type::Message => self.link("Message"),
            Type::Event => self.link(EVENT),
            Type::EventPattern => "event pattern".into(),
            Type::Any => "anything".into(),
            Type::List(item, None) => format!("list of {}", self.type_words(item)),
            Type::List(item, Some(length)) => format!("{length} × {}", self.type_words(item)),
            Type::Table(item) | Type::Pairs(item) => format!("{} by name", self.type_words(item)),
            Type::Named(name) => self.link(name),
        }
    }

    fn field_name(field: &Field) -> String {
        match (field.is_needed(), default_of(field)) {
            (true, _) => format!("`{}`", field.name),
            (false, Some(default)) => format!("\\[`{}` = {default}\\]", field.name),
            (false, None) => format!("\\[`{}`\\]", field.name),
        }
    }

    /// What a case holds. The fields of a record that is only the case's are listed in its place.
    fn contents(&mut self, owner: &str, case: &Field) -> String {
        let own_record = match &case.holds {
            None => return String::new(),
            Some(Type::Named(name))
                if name.starts_with(owner) && snake_case(name).ends_with(&case.name) =>
            {
                &self.description.types[name]
            }
            Some(holds) => return self.type_words(holds),
        };
        let field = |field: &Field| {
            let holds =
                field.holds.as_ref().map(|holds| self.type_words(holds)).unwrap_or_default();
            let about = if field.about.is_empty() {
                String::new()
            } else {
                format!(". {}", cell(&field.about))
            };
            format!("{}: {holds}{about}", Self::field_name(field))
        };
        own_record.fields.iter().map(field).collect::<Vec<_>>().join("<br>")
    }

    fn cases<'f>(
        &mut self,
        owner: &str,
        heading: &str,
        cases: impl Iterator<Item = &'f Field>,
    ) -> String {
        let row = |case: &Field| {
            format!(
                "| `{}` | {} | {} |\n",
                case.name,
                self.contents(owner, case),
                cell(&case.about)
            )
        };
        format!(
            "\n| {heading} | Fields | Meaning |\n|---|---|---|\n{}",
            cases.map(row).collect::<String>()
        )
    }

    fn questions(&mut self) -> String {
        let types = &self.description.types;
        let mut text =
            String::from("\n| Question | Fields | Answer | Meaning |\n|---|---|---|---|\n");
        for (question, answer) in types[QUESTION].fields.iter().zip(&types[ANSWER].fields) {
            let (fields, holds) =
                (self.contents(QUESTION, question), self.contents(ANSWER, answer));
            let none = if answer.optional { ", or none" } else { "" };
            text += &format!(
                "| `{}` | {fields} | {holds}{none} | {} |\n",
                question.name,
                cell(&question.about)
            );
        }
        text
    }

    fn definition(&mut self, name: &str, definition: &Definition) -> String {
        let mut text = format!("\n### {name}\n\n{}\n", definition.about);
        match definition.kind {
            DefinitionKind::Words => {
                let words: Vec<String> =
                    definition.fields.iter().map(|word| format!("`{}`", word.name)).collect();
                text += &format!("\nOne of {}.\n", words.join(", "));
            }
            DefinitionKind::Union => text += &self.cases(name, "One of", definition.fields.iter()),
            DefinitionKind::Record => {
                text += "\n| Field | Holds | Meaning |\n|---|---|---|\n";
                for field in &definition.fields {
                    let holds = self.type_words(field.holds.as_ref().unwrap());
                    text += &format!(
                        "| {} | {holds} | {} |\n",
                        Self::field_name(field),
                        cell(&field.about)
                    );
                }
            }
        }
        text
    }
}

pub(crate) fn page(description: &Description) -> String {
    let (types, mut page) = (&description.types, Page { description, linked: Vec::new() });
    let commands = |of_world: bool| {
        types[COMMAND].fields.iter().filter(move |it| (it.owner == Some(Owner::World)) == of_world)
    };
    let mut text = format!(
        "{INTRODUCTION}\n## Commands\n\nThese change the world, and can be in a `batch`.\n"
    );
    text += &page.cases(COMMAND, "Command", commands(true));
    text += &format!(
        "\nThese are for the runtime.\n{}",
        page.cases(COMMAND, "Command", commands(false))
    );
    text += &format!("\nEach gives a {}.\n", page.link("Reply"));
    for (behaviour, kinds) in &description.messages {
        for (kind, holds) in kinds {
            let holds = page.type_words(holds);
            text += &format!(
                "`tell` can give the behaviour `{behaviour}` a message of the kind `{kind}`: {holds}.\n"
            );
        }
    }
    text += &format!("\n## Questions\n{}", page.questions());
    text += &format!("\n## Events\n{}", page.cases(EVENT, "Event", types[EVENT].fields.iter()));
    text +=
        &format!("\n## Requests\n{}", page.cases(REQUEST, "Request", types[REQUEST].fields.iter()));

    // Writing one type out can link to more.
    let mut sections = Vec::new();
    while let Some(name) = page.linked.get(sections.len()).copied() {
        sections.push(page.definition(name, &types[name]));
    }
    sections.sort();
    format!("{text}\n## Types\n{}", sections.concat())
}
