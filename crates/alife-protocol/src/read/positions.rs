//! The spellings of a position. Each says by itself whether it is in the host's axes or the map's.

use alife_runtime::{MapId, Place, Point, Pose};
use serde_json::{Map, Value, json};

use super::names::is_entity_kind;
use super::{Names, Read, Reader};
use crate::description::PositionKind;

const AXES: [&str; 3] = ["x", "y", "z"];
const IN_HOST_AXES: [&str; 5] = ["x", "y", "z", "yaw", "map"];
const IN_METRES: [&str; 5] = ["point", "place", "map", "height", "heading"];
const SPELLINGS: &str = "a table of x, y and z, a list of the metres east and north, or a name";

pub(super) fn is_position_key(key: &str) -> bool {
    IN_HOST_AXES.contains(&key) || IN_METRES.contains(&key) || is_entity_kind(key)
}

impl Reader<'_> {
    pub(super) fn position(&mut self, kind: PositionKind, given: &Value) -> Read {
        Ok(match kind {
            PositionKind::Pose => json!(self.accepted_pose(given, MapId::FIRST)?),
            PositionKind::Place => json!(self.accepted_pose(given, MapId::FIRST)?.place),
            PositionKind::Velocity => json!(self.velocity(given)?),
            PositionKind::Point => {
                let Place { map, point } =
                    self.accepted_pose(given, self.point_map.unwrap_or_default())?.place;
                let wanted = *self.point_map.get_or_insert(map);
                if map != wanted {
                    return Err(
                        self.fault(format!("is on map {map}, but the rest is on map {wanted}"))
                    );
                }
                json!(point)
            }
        })
    }

    /// A pose, unless it is the one that the world has refused.
    fn accepted_pose(&mut self, given: &Value, map: MapId) -> Read<Pose> {
        let pose = self.pose(given, map)?;
        match self.refusal {
            Some(refusal @ alife_runtime::world::Error::OffMap(place)) if *place == pose.place => {
                Err(self.cause(refusal))
            }
            _ => Ok(pose),
        }
    }

    /// A pose, which is on `map` unless it says otherwise.
    fn pose(&mut self, given: &Value, map: MapId) -> Read<Pose> {
        match given {
            Value::Array(parts) => Ok(Place::new(map, self.point(parts, map, given)?).into()),
            Value::String(name) => self.pose_of(self.find(name, Some("site"))?),
            Value::Object(table) if table.keys().any(|key| is_entity_kind(key)) => {
                self.pose_of(self.entity(given)?)
            }
            Value::Object(table) => {
                let own = table.get("map").map(|own| self.within("map", |reader| reader.map(own)));
                let map = own.transpose()?.unwrap_or(map);
                match table.get("point").or(table.get("place")) {
                    Some(place) => self.pose_in_metres(table, place, map),
                    None => self.pose_in_host_axes(table, map),
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => Err(self.wrong(SPELLINGS, given)),
        }
    }

    fn pose_of(&self, entity: alife_runtime::Entity) -> Read<Pose> {
        let may_be_absent = !matches!(self.names, Names::Present);
        let stand_in = || may_be_absent.then(|| Place::from(Point::default()));
        let place = self.world.place_of(entity).or_else(stand_in);
        let gone = || crate::Error::NotFound(format!("{}: {entity} is nowhere", self.subject()));
        place.map(Pose::from).ok_or_else(gone)
    }

    /// Whether a list is one position, and not a list of them.
    pub(super) fn is_pair(&self, parts: &[Value]) -> bool {
        parts.len() == 2 && parts.iter().all(|part| self.coordinate(part, 1.0).is_some())
    }

    /// Metres, or a percentage of the map's extent as in a scenario.
    fn coordinate(&self, part: &Value, extent: f64) -> Option<f64> {
        let share = || part.as_str()?.trim().strip_suffix('%')?.trim().parse::<f64>().ok();
        let metres = self.as_number(part).or_else(|| Some(share()? / 100.0 * extent));
        metres.filter(|metres| metres.is_finite())
    }

    fn point(&self, parts: &[Value], map: MapId, given: &Value) -> Read<Point> {
        let [width, height] = self.world.maps().get(map.index()).map_or([0.0; 2], |map| map.size);
        let point = match parts {
            [east, north] => self.coordinate(east, width).zip(self.coordinate(north, height)),
            _ => None,
        };
        point
            .map(|(east, north)| Point::new(east, north))
            .ok_or_else(|| self.wrong(SPELLINGS, given))
    }

    fn part(&mut self, table: &Map<String, Value>, key: &str) -> Read<Option<f64>> {
        let given = table.get(key).filter(|given| !given.is_null());
        given.map(|given| self.within(key, |reader| reader.number(given))).transpose()
    }

    fn pose_in_metres(
        &mut self,
        table: &Map<String, Value>,
        place: &Value,
        map: MapId,
    ) -> Read<Pose> {
        self.only_keys(table, &IN_METRES)?;
        let Pose { place, height, heading } = self.pose(place, map)?;
        let height = self.part(table, "height")?.unwrap_or(height);
        Ok(Pose::new(place, height, self.part(table, "heading")?.unwrap_or(heading)))
    }

    fn pose_in_host_axes(&mut self, table: &Map<String, Value>, map: MapId) -> Read<Pose> {
        self.only_keys(table, &IN_HOST_AXES)?;
        let pose = self.host.to_map(map, self.coordinates(table)?)?;
        let height = if table.contains_key(AXES[self.host.upward()]) { pose.height } else { 0.0 };
        let heading = self.host.axes().heading(self.part(table, "yaw")?.unwrap_or(0.0));
        Ok(Pose::new(pose.place, height, heading))
    }

    /// x, y and z, of which only the upward one may be left out.
    fn coordinates(&mut self, table: &Map<String, Value>) -> Read<[f64; 3]> {
        let mut coordinates = [0.0; 3];
        for (axis, name) in AXES.into_iter().enumerate() {
            let on_the_ground = (axis == self.host.upward()).then_some(0.0);
            let given = self.part(table, name)?.or(on_the_ground);
            coordinates[axis] = given.ok_or_else(|| self.fault(format!("needs `{name}`")))?;
        }
        Ok(coordinates)
    }

    fn velocity(&mut self, given: &Value) -> Read<Point> {
        let Some(table) = given.as_object() else {
            return self.point(given.as_array().map_or(&[], Vec::as_slice), MapId::FIRST, given);
        };
        self.only_keys(table, &AXES)?;
        Ok(self.host.axes().offset_to_map(self.coordinates(table)?).0)
    }
}
