//! Prepared land grids and charts as bytes, so that a large map starts at once.

use std::sync::Arc;

use alife_path::Hierarchy;
use alife_path::water::{self, Chart};
use serde::{Deserialize, Serialize, Serializer};

use crate::Error::Baked as Refused;
use crate::land::{Layer, PackedFootholds, Regions};
use crate::sheet::Sheet;
use crate::{Edit, Error, Mode, Navigation, threads};

/// The last byte rises whenever a build would give other costs, footholds or depths.
const MAGIC: &[u8; 8] = b"ALIFENV4";
const DAMAGED: Error = Refused("the bytes are damaged");

#[derive(Serialize, Deserialize)]
struct Baked<'a> {
    #[serde(borrow)]
    hierarchies: Vec<Bytes<'a>>,
    maps: Vec<BakedMap<'a>>,
}

/// What was prepared for a map, and all that it was made from.
#[derive(Serialize, Deserialize)]
struct BakedMap<'a> {
    map: u16,
    terrain: (u64, bool),
    cell: f64,
    edits: Vec<Edit>,
    layers: Vec<BakedLayer<'a>>,
    /// Each with the name of its mode, or none for the crossing boat's.
    #[serde(borrow)]
    charts: Vec<(Option<&'a str>, Bytes<'a>)>,
}

#[derive(Serialize, Deserialize)]
struct BakedLayer<'a> {
    mode: Mode,
    hierarchy: u32,
    footholds: PackedFootholds<'a>,
}

/// Bytes that are written all at once, and read in place.
#[derive(Clone, Copy, Deserialize)]
struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

fn terrain_of(sheet: &Sheet) -> (u64, bool) {
    (sheet.terrain.fingerprint(), sheet.map.terrain().is_some())
}

fn require(holds: bool, cause: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(Refused(cause))
}

impl Navigation {
    /// The land grids, hierarchies and boats' charts that are prepared so far, for
    /// [`load_baked`](Self::load_baked).
    pub fn bake(&self) -> Vec<u8> {
        let charts: Vec<_> = self.atlas.sheets.iter().map(|it| self.bake_charts(it)).collect();
        let (mut shared, mut maps) = (Vec::<&Arc<Hierarchy>>::new(), Vec::new());
        for ((map, sheet), charts) in (0..=u16::MAX).zip(&self.atlas.sheets).zip(&charts) {
            let mut layers = Vec::new();
            for (mode, layer) in self.atlas.modes.iter().zip(&sheet.layers) {
                let Some(layer) = layer.get() else { continue };
                let known = shared.iter().position(|it| Arc::ptr_eq(it, &layer.hierarchy));
                layers.push(BakedLayer {
                    mode: mode.clone(),
                    hierarchy: known.unwrap_or(shared.len()) as u32,
                    footholds: PackedFootholds::new(&layer.footholds, layer.hierarchy.grid()),
                });
                shared.extend(known.is_none().then_some(&layer.hierarchy));
            }
            if !layers.is_empty() || !charts.is_empty() {
                maps.push(BakedMap {
                    map,
                    terrain: terrain_of(sheet),
                    cell: sheet.frame.cell,
                    edits: sheet.edits.iter().cloned().collect(),
                    layers,
                    charts: charts.iter().map(|(mode, bytes)| (*mode, Bytes(bytes))).collect(),
                });
            }
        }
        let hierarchies: Vec<_> = shared.iter().map(|it| it.to_bytes()).collect();
        let baked = Baked { hierarchies: hierarchies.iter().map(|it| Bytes(it)).collect(), maps };
        let mut bytes = postcard::to_extend(&baked, MAGIC.to_vec()).unwrap_or_default();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn bake_charts(&self, sheet: &Sheet) -> Vec<(Option<&str>, Vec<u8>)> {
        let modes = self.atlas.modes.iter().map(|mode| Some(mode.name.as_str())).chain([None]);
        let charts = modes.zip(&sheet.charts);
        charts.filter_map(|(mode, chart)| Some((mode, chart.get()?.as_ref()?.to_bytes()))).collect()
    }

    /// Takes in what [`bake`](Self::bake) gave in this version, for the same terrain, edits, land
    /// modes, `cell_size` and `quality`; or changes nothing. A chart whose boat has changed is left
    /// out. Routes are the same as without it.
    pub fn load_baked(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (body, checksum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
        let contents = body
            .strip_prefix(MAGIC)
            .ok_or(Refused("they are something else, or from another version"))?;
        let is_whole = crc32fast::hash(body) == u32::from_le_bytes(*checksum);
        let baked: Baked<'_> =
            is_whole.then(|| postcard::from_bytes(contents).ok()).flatten().ok_or(DAMAGED)?;
        let hierarchies = threads::map(&baked.hierarchies, |(), bytes| {
            let hierarchy = Hierarchy::from_bytes(bytes.0).map(Arc::new);
            hierarchy.map_err(|_| Refused("a hierarchy is damaged, or from another version"))
        });
        let hierarchies: Vec<_> = hierarchies.into_iter().collect::<Result<_, _>>()?;
        let (mut layers, mut charts) = (Vec::new(), Vec::new());
        for map in baked.maps {
            let sheet = self.sheet_for(&map)?;
            for layer in map.layers {
                layers.push((sheet, self.unpack_layer(sheet, layer, &hierarchies)?));
            }
            for (mode, bytes) in map.charts {
                charts.extend(self.unpack_chart(sheet, mode, bytes)?.map(|chart| (sheet, chart)));
            }
        }
        // What is already prepared is the same, and a search may be under way on it.
        for (sheet, (slot, layer)) in layers {
            sheet.layers[slot].or_make(|| layer);
        }
        for (sheet, (slot, chart)) in charts {
            sheet.charts[slot].or_make(|| Some(chart));
        }
        Ok(())
    }

    /// The map that these were baked for, unless it has changed.
    fn sheet_for(&self, baked: &BakedMap<'_>) -> Result<&Sheet, Error> {
        let sheet = self.atlas.sheets.get(usize::from(baked.map));
        let sheet = sheet.ok_or(Refused("they are for more maps"))?;
        require(baked.terrain == terrain_of(sheet), "they are for other terrain")?;
        let has_same_cells = baked.layers.is_empty() || baked.cell == sheet.frame.cell;
        require(has_same_cells, "they are for another `cell_size`")?;
        let has_same_edits = baked.edits.iter().eq(sheet.edits.iter());
        require(has_same_edits, "they are for other edits; load them before editing")?;
        Ok(sheet)
    }

    /// A layer, and the position of its mode.
    fn unpack_layer(
        &self,
        sheet: &Sheet,
        layer: BakedLayer<'_>,
        hierarchies: &[Arc<Hierarchy>],
    ) -> Result<(usize, Layer), Error> {
        let slot = self.atlas.modes.iter().position(|mode| *mode == layer.mode);
        let slot = slot.ok_or(Refused("they are for a mode that has changed or gone"))?;
        let hierarchy = hierarchies.get(layer.hierarchy as usize).ok_or(DAMAGED)?.clone();
        let quality = self.atlas.settings.quality.of_search();
        require(hierarchy.quality() == quality, "they are for another `quality`")?;
        let footholds = layer.footholds.unpack(&sheet.frame, hierarchy.grid());
        let footholds = footholds.ok_or(Refused("a grid does not fit its map"))?;
        let regions = Regions::new(&sheet.frame, &footholds);
        Ok((slot, Layer::new(hierarchy, footholds, regions)))
    }

    /// A chart and its position among the map's, unless its boat has changed or gone.
    fn unpack_chart(
        &self,
        sheet: &Sheet,
        mode: Option<&str>,
        bytes: Bytes<'_>,
    ) -> Result<Option<(usize, Chart)>, Error> {
        let modes = &self.atlas.modes;
        let slot = match mode {
            Some(name) => modes.iter().position(|mode| mode.name == name),
            None => Some(modes.len()),
        };
        let Some(slot) = slot else { return Ok(None) };
        for boat in sheet.boats_to_chart(modes.get(slot), &self.atlas.settings) {
            match Chart::from_bytes(bytes.0, &sheet.sea(), boat) {
                Ok(chart) => return Ok(Some((slot, chart))),
                Err(water::Error::BakedDamaged(_)) => {
                    return Err(Refused("a chart is damaged, or from another version"));
                }
                Err(_) => {}
            }
        }
        Ok(None)
    }
}
