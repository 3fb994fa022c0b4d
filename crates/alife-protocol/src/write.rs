//! From the form that serde writes to what a script reads.

use alife_runtime::world::{Part, SideId, Sides, UnitKind};
use alife_runtime::{Body, BodyId, MapId, Message, Place, Point, Pose, Span, World};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::description::{Definition, DefinitionKind, Description, EVENT, PositionKind, Type};
use crate::positions::HostAxes;
use crate::{Error, events};

/// What is left of a time that never comes is not quite the greatest span, but is longer than this.
const ENDLESS: Span = Span::from_micros(u64::MAX / 2);

type Written = Result<Value, Error>;

/// Writes one value.
pub(crate) struct Writer<'a> {
    world: &'a World,
    host: HostAxes<'a>,
    description: &'static Description,
    /// The map that points are on.
    point_map: MapId,
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, Error> {
    Ok(serde_json::from_value(value)?)
}

fn seconds(span: Span) -> Value {
    if span >= ENDLESS { json!(Span::MAX) } else { json!(span.as_secs_f64()) }
}

/// The name of a variant as serde writes it, and its value.
pub(crate) fn split_variant(value: Value) -> (String, Value) {
    match value {
        Value::String(name) => (name, Value::Null),
        Value::Object(table) => table.into_iter().next().unwrap_or_default(),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::Array(_) => Default::default(),
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn new(world: &'a World, host: HostAxes<'a>) -> Self {
        Self { world, host, description: Description::get(), point_map: MapId::FIRST }
    }

    pub(crate) fn value(&mut self, of: &Type, value: Value) -> Written {
        if value.is_null() {
            return Ok(value);
        }
        let world = self.world;
        Ok(match of {
            Type::Bool
            | Type::Integer { .. }
            | Type::Number
            | Type::Text
            | Type::Id(_)
            | Type::Map
            | Type::Entity
            | Type::Body
            | Type::EventPattern
            | Type::Any => value,
            Type::Bytes => String::from_utf8(typed(value.clone())?).map_or(value, Value::from),
            Type::Duration => seconds(typed(value)?),
            Type::Time => seconds(Span::from_micros(typed(value)?)),
            Type::Side => json!(world.side_name(typed::<SideId>(value)?)),
            Type::Sides => {
                let sides: Sides = typed(value)?;
                let held = world.sides().filter(|side| sides.contains(*side));
                held.map(|side| world.side_name(side)).collect()
            }
            Type::Class => json!(world.classes().get(typed::<usize>(value)?).map(|it| &it.name)),
            Type::VehicleKind => {
                json!(world.vehicle_kinds().get(typed::<usize>(value)?).map(|it| &it.name))
            }
            Type::UnitKind => json!(world.unit_kind_name(typed::<UnitKind>(value)?)),
            Type::BodyNumber => json!(Body::of(typed::<BodyId>(value)?)),
            Type::Position(kind) => self.position(*kind, value)?,
            Type::ByPart => {
                let numbers = Part::ALL.iter().zip(typed::<Vec<Option<f64>>>(value)?);
                numbers.filter_map(|(part, number)| Some((part.name(), number?))).collect()
            }
            Type::Message => {
                let message: Message = typed(value)?;
                json!({ "kind": message.kind(), "data": events::data_of(&message) })
            }
            Type::Event => {
                let (case, fields) = events::case_of(&self.description.types[EVENT], value)?;
                self.case(&case.name, case.holds.as_ref(), fields)?
            }
            Type::List(item, _) => {
                let items = typed::<Vec<Value>>(value)?.into_iter();
                items.map(|value| self.value(item, value)).collect::<Written>()?
            }
            Type::Table(item) => self.table(item, typed::<Map<_, _>>(value)?)?,
            Type::Pairs(item) => self.table(item, typed::<Vec<_>>(value)?)?,
            Type::Named(name) => self.named(name, value)?,
        })
    }

    fn table(&mut self, item: &Type, pairs: impl IntoIterator<Item = (String, Value)>) -> Written {
        pairs.into_iter().map(|(name, value)| Ok((name, self.value(item, value)?))).collect()
    }

    pub(crate) fn named(&mut self, name: &str, value: Value) -> Written {
        let definition = &self.description.types[name];
        if definition.kind == DefinitionKind::Record {
            return self.record(definition, value);
        }
        let (variant, value) = split_variant(value);
        let case = definition.fields.iter().find(|case| case.serde_name() == variant);
        let case = case.ok_or_else(|| events::undescribed(name, &variant))?;
        self.case(&case.name, case.holds.as_ref(), value)
    }

    fn case(&mut self, name: &str, holds: Option<&Type>, value: Value) -> Written {
        match holds {
            Some(holds) => Ok(json!({ name: self.value(holds, value)? })),
            None => Ok(name.into()),
        }
    }

    /// A field that has no value is left out.
    fn record(&mut self, definition: &Definition, mut value: Value) -> Written {
        let by_name = value["map"].as_str().and_then(|name| self.world.map_named(name).ok());
        let own_map = by_name.or_else(|| serde_json::from_value(value["map"].clone()).ok());
        let outer_map = self.point_map;
        self.point_map = own_map.unwrap_or(outer_map);
        let mut record = Map::new();
        for field in &definition.fields {
            let (Some(holds), Some(held)) = (&field.holds, value.get_mut(field.serde_name()))
            else {
                continue;
            };
            let written = self.value(holds, held.take())?;
            if !written.is_null() {
                record.insert(field.name.clone(), written);
            }
        }
        self.point_map = outer_map;
        Ok(record.into())
    }

    fn position(&self, kind: PositionKind, value: Value) -> Written {
        let pose: Pose = match kind {
            PositionKind::Pose => typed(value)?,
            PositionKind::Place => typed::<Place>(value)?.into(),
            PositionKind::Point => Place::new(self.point_map, typed::<Point>(value)?).into(),
            PositionKind::Velocity => {
                let [x, y, z] = self.host.axes().offset_to_host(typed(value)?, 0.0);
                return Ok(json!({ "x": x, "y": y, "z": z }));
            }
        };
        let [x, y, z] = self.host.to_host(pose)?;
        let mut position = json!({ "x": x, "y": y, "z": z, "map": pose.place.map });
        if kind == PositionKind::Pose {
            position["yaw"] = json!(self.host.axes().yaw(pose.heading));
        }
        Ok(position)
    }
}
