//! Records and unions.

use alife_runtime::Message;
use serde_json::{Map, Value, json};

use super::names::{is_entity_kind, is_of_kind, kind_of_id};
use super::positions::is_position_key;
use super::{Read, Reader};
use crate::description::{Definition, DefinitionKind, Field, PositionKind, Type};
use crate::suggest;

/// The field that says which map a record's points are on.
const MAP: &str = "map";
/// The field that says which behaviour a record's message is for.
const RECEIVER: &str = "behaviour";

/// A record's values, sorted out by field.
#[derive(Default)]
struct Given<'v> {
    fields: Vec<(&'static Field, &'v Value)>,
    /// The value of its main field, where that was written in place of the record or among its keys.
    main: Option<(&'static Field, Value)>,
}

impl Reader<'_> {
    pub(super) fn record(&mut self, definition: &'static Definition, given: &Value) -> Read {
        let Given { mut fields, main } = self.sort_out(definition, given)?;
        // These two say how the others are to be read.
        fields.sort_by_key(|(field, _)| ![MAP, RECEIVER].contains(&field.name.as_str()));
        let map_field = definition.fields.iter().find(|field| field.name == MAP);
        let outer_map = map_field.map(|_| self.point_map.take());

        let mut record = Map::new();
        for (field, given) in fields {
            let value = self.within(&field.name, |reader| reader.held(field, given))?;
            record.insert(field.serde_name().into(), value);
        }
        if let Some((field, given)) = main {
            record.insert(field.serde_name().into(), self.held(field, &given)?);
        }
        if let Some((field, map)) = map_field.zip(self.point_map) {
            let is_name = field.holds == Some(Type::Text);
            let name = self.world.maps().get(map.index()).map(|map| &map.name);
            record
                .insert(field.serde_name().into(), if is_name { json!(name) } else { json!(map) });
        }
        self.point_map = outer_map.unwrap_or(self.point_map);

        let mut needed = definition.fields.iter().filter(|it| it.is_needed() && !self.is_partial);
        match needed.find(|field| !record.contains_key(field.serde_name())) {
            Some(missing) => Err(self.fault(format!("needs `{}`", missing.name))),
            None => Ok(record.into()),
        }
    }

    fn held(&mut self, field: &Field, given: &Value) -> Read {
        if field.name == MAP {
            let map = self.map(given)?;
            self.point_map = Some(map);
            return Ok(json!(map));
        }
        if field.name == RECEIVER {
            self.receiver = given.as_str().map(String::from);
        }
        field.holds.as_ref().map_or(Ok(Value::Null), |holds| self.value(holds, given))
    }

    /// The field of an event that a value given alone is for: the first that holds its kind of id,
    /// or else the first of all.
    fn subject_field(
        &self,
        definition: &'static Definition,
        given: &Value,
    ) -> Option<&'static Field> {
        let entity = given.as_str().and_then(|name| self.find_present(name, None));
        let holds_it = |field: &&Field| match (&field.holds, entity) {
            (Some(Type::Id(name)), Some(entity)) => is_of_kind(entity, &kind_of_id(name)),
            _ => false,
        };
        definition.fields.iter().find(holds_it).or(definition.fields.first())
    }

    fn sort_out<'v>(&self, definition: &'static Definition, given: &'v Value) -> Read<Given<'v>> {
        let is_subject = self.is_partial && !given.is_object();
        let main = if is_subject {
            self.subject_field(definition, given)
        } else {
            definition.main_field()
        };
        let Some(table) = given.as_object() else {
            // Lua writes an empty table as an empty list.
            if given.is_null() || given.as_array().is_some_and(Vec::is_empty) {
                return Ok(Given::default());
            }
            let names: Vec<&str> = definition.names().collect();
            let wrong = || self.wrong(format!("a table with {}", names.join(", ")), given);
            return Ok(Given {
                main: Some((main.ok_or_else(wrong)?, given.clone())),
                fields: vec![],
            });
        };
        let main = main.filter(|main| !table.contains_key(&main.name));
        let main_type = main.and_then(|main| main.holds.as_ref());
        let takes_any_key = definition.fields.len() == 1
            && matches!(main_type, Some(Type::Pairs(_) | Type::Table(_)));
        let (mut fields, mut of_main) = (Vec::new(), Map::new());
        for (key, value) in table {
            match definition.field(key) {
                Some(_) if value.is_null() => {}
                Some(field) => fields.push((field, value)),
                None if takes_any_key
                    || main_type.is_some_and(|holds| self.has_key(holds, key)) =>
                {
                    of_main.insert(key.clone(), value.clone());
                }
                None => {
                    let inner = main_type.and_then(|holds| self.definition_of(holds));
                    let own = definition
                        .names()
                        .filter(|name| inner.is_none() || Some(*name) != main.map(|it| &*it.name));
                    return Err(self
                        .stray_key(key, own.chain(inner.into_iter().flat_map(Definition::names))));
                }
            }
        }
        Ok(Given {
            fields,
            main: main.filter(|_| !of_main.is_empty()).map(|it| (it, of_main.into())),
        })
    }

    fn definition_of(&self, of: &Type) -> Option<&'static Definition> {
        if let Type::Named(name) = of { self.description.types.get(name) } else { None }
    }

    /// Whether a table that spells a value of a type can have this key.
    fn has_key(&self, of: &Type, key: &str) -> bool {
        if let Some(definition) = self.definition_of(of) {
            let main =
                definition.main_field().filter(|_| definition.kind == DefinitionKind::Record);
            let main = main.and_then(|main| main.holds.as_ref());
            return definition.field(key).is_some() || main.is_some_and(|it| self.has_key(it, key));
        }
        let is_entity = matches!(of, Type::Entity | Type::Body);
        let is_position = matches!(of, Type::Position(PositionKind::Place | PositionKind::Pose));
        (is_entity && (is_entity_kind(key) || ["kind", "id"].contains(&key)))
            || (is_position && is_position_key(key))
    }

    /// The case of a union that is given, and the value that is given for it. `what` is the word for a
    /// case in errors.
    pub(crate) fn case<'v>(
        &self,
        definition: &'static Definition,
        what: &str,
        given: &'v Value,
    ) -> Read<(&'static Field, &'v Value)> {
        let only =
            given.as_object().filter(|table| table.len() == 1).and_then(|it| it.iter().next());
        let named = given.as_str().map(|name| (name, &Value::Null));
        let Some((name, value)) = named.or(only.map(|(name, value)| (name.as_str(), value))) else {
            let example = definition.names().next().unwrap_or_default();
            let wanted =
                format!("one {what}, as a name such as `{example}` or a table with that one key");
            return Err(self.wrong(wanted, given));
        };
        let case = definition.field(name).ok_or_else(|| match self.path.is_empty() {
            true => crate::Error::Invalid(suggest::unknown(
                what,
                &super::shortened(name),
                definition.names(),
            )),
            false => self.unknown(what, name, definition.names()),
        });
        Ok((case?, value))
    }

    pub(super) fn union(&mut self, definition: &'static Definition, given: &Value) -> Read {
        let (case, value) = self.case(definition, "choice", given)?;
        self.case_value(case, value)
    }

    /// A case with its value, as serde reads it.
    pub(crate) fn case_value(&mut self, case: &Field, given: &Value) -> Read {
        let is_empty = matches!(given, Value::Null | Value::Bool(true))
            || given.as_array().is_some_and(Vec::is_empty)
            || given.as_object().is_some_and(Map::is_empty);
        let value = match &case.holds {
            None if is_empty => return Ok(case.serde_name().into()),
            None => return Err(self.within(&case.name, |reader| reader.wrong("no value", given))),
            Some(_) if is_empty && self.is_partial => json!({}),
            Some(holds) => self.field(&case.name, holds, given)?,
        };
        Ok(json!({ case.serde_name(): value }))
    }

    /// A message: its kind alone, or a table with `kind` and `data`.
    pub(super) fn message(&mut self, given: &Value) -> Read {
        let (kind, data) = match given.as_object() {
            Some(table) => {
                self.only_keys(table, &["kind", "data"])?;
                let kind = table.get("kind").ok_or_else(|| self.fault("needs `kind`"))?;
                (self.within("kind", |reader| reader.text(kind))?, &given["data"])
            }
            None => (self.text(given)?, &Value::Null),
        };
        let taken = self.receiver.as_ref().and_then(|name| self.description.messages.get(name));
        let holds = taken.and_then(|kinds| kinds.get(&kind)).unwrap_or(&Type::Any);
        Ok(json!(Message::from_json(kind, self.field("data", holds, data)?.to_string())))
    }
}
