//! Making a world from a scenario, the nodes that are laid out in the editor, and the game's own ground.

use std::sync::Arc;

use alife_protocol::Value;
use alife_runtime::{Axes, Convention, Runtime, Terrain};
use alife_scenario::Source;
use godot::prelude::*;
use toml_edit::{DocumentMut, Item};

use crate::Result;
use crate::space::{Positions, Space, host_pose};
use crate::variants::to_json;

/// What `AlifeNative.create` is given. A key that is left out has its type's default.
pub(crate) struct Definition(pub(crate) VarDictionary);

impl Definition {
    fn get<T: FromGodot + Default>(&self, key: &str) -> Result<T> {
        let value = self.0.get(key).map(|value| value.try_to_relaxed());
        Ok(value.transpose().map_err(|cause| format!("`{key}`: {cause}"))?.unwrap_or_default())
    }

    fn text(&self, key: &str) -> Result<String> {
        Ok(self.get::<GString>(key)?.to_string())
    }

    /// Godot's 2D axes are Unreal's, in pixels.
    fn axes(&self) -> Result<Axes> {
        let convention = match self.get("is_2d")? {
            true => Convention::ZUpLeftHandedCentimetres,
            false => Convention::YUpRightHanded,
        };
        let origin = host_pose(&self.get("origin")?).unwrap_or_default().0;
        Ok(Axes::new(convention)
            .with_units_per_metre(self.get("units_per_metre")?)?
            .with_origin(origin)?)
    }

    fn terrain(&self, axes: &Axes) -> Result<Terrain> {
        let heights: PackedFloat32Array = self.get("heights")?;
        let metres = heights.as_slice().iter().map(|&height| axes.metres(height.into()) as f32);
        let cell = self.get::<Vector2>("cell")?.to_array().map(|side| axes.metres(side.into()));
        let terrain =
            Terrain::builder(self.get("columns")?, self.get("rows")?, cell, metres.collect());
        Ok(terrain.north_first().sea_level(axes.metres(self.get("sea_level")?)).build()?)
    }

    pub(crate) fn build(&self) -> Result<(Runtime, Space)> {
        let (axes, name, folder) = (self.axes()?, self.text("name")?, self.text("folder")?);
        let text = with_entries(&self.text("text")?, &to_json(&self.get("entries")?, None)?)?;
        let mut source = Source::text(&name, text, folder);
        for (key, value) in to_json(&self.get("settings")?, None)?.as_object().into_iter().flatten()
        {
            source = source.set(key, value.as_str().map_or(value.to_string(), String::from));
        }
        if self.0.contains_key("heights") {
            source = source.map("main", Arc::new(self.terrain(&axes)?));
        }
        let runtime = source.build()?.runtime;
        let positions = match (self.get("exact_positions")?, self.get("is_2d")?) {
            (true, _) => Positions::Dictionary,
            (false, true) => Positions::Vector2,
            (false, false) => Positions::Vector3,
        };
        let space = Space::new(&runtime, axes, self.get("above_ground")?, positions)?;
        Ok((runtime, space))
    }
}

/// The scenario as if these were at the ends of its lists. Its own lines keep their numbers.
fn with_entries(text: &str, lists: &Value) -> Result<String> {
    // The scenario's own reader forgives more than TOML does, and says best what is wrong. So text that is
    // not TOML is left as it is, and the entries follow it.
    let parsed = text.parse::<DocumentMut>();
    let before = if parsed.is_ok() { String::new() } else { format!("{text}\n") };
    let mut document = parsed.unwrap_or_default();
    for (name, entries) in lists.as_object().into_iter().flatten() {
        for entry in entries.as_array().into_iter().flatten() {
            let mut table = toml_edit::ser::to_document(entry)?.into_table();
            table.set_position(Some(isize::MAX));
            match document.entry(name).or_insert(toml_edit::array()) {
                Item::ArrayOfTables(list) => list.push(table),
                Item::Value(toml_edit::Value::Array(list)) => list.push(table.into_inline_table()),
                _ => return Err(format!("`{name}` in the scenario is not a list").into()),
            }
        }
    }
    Ok(format!("{before}{document}"))
}
