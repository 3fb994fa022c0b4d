//! What a designer can say about their files: the `[terrain]` table of a scenario.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use encoding_rs::Encoding;

use super::crs::CoordinateSystem;

alife_core::choice! {
    /// What a cell with no data is.
    pub enum NoData {
        /// Sea where the gap reaches both the map's edge and a shore; otherwise a hole to fill.
        #[default]
        Auto = "auto",
        /// Sea.
        Sea = "sea",
        /// A hole, filled from the heights around it.
        Fill = "fill",
    }
}

alife_core::choice! {
    /// The unit of a grid's corner and cell size.
    pub enum GridUnits {
        /// What the file says. If it is silent: degrees when cells are under 0.2 and the grid fits
        /// on the globe, otherwise metres.
        #[default]
        Auto = "auto",
        /// Metres.
        Metres = "metres",
        /// Feet.
        Feet = "feet",
        /// Degrees of longitude and latitude.
        Degrees = "degrees",
    }
}

alife_core::choice! {
    /// What the coordinates of features are.
    pub enum FeatureUnits {
        /// Longitude and latitude if they all could be and the grid's projection is known;
        /// otherwise the grid's own.
        #[default]
        Auto = "auto",
        /// The same as the grid's corner.
        Grid = "grid",
        /// Longitude and latitude.
        Degrees = "degrees",
        /// Metres from the map's south-west corner.
        Map = "map",
    }
}

alife_core::choice! {
    /// The unit of a height map's values.
    pub enum HeightUnits {
        /// What the file says, or metres if it is silent.
        #[default]
        Auto = "auto",
        /// Metres.
        Metres = "metres",
        /// Feet.
        Feet = "feet",
        /// US survey feet.
        SurveyFeet = "survey-feet",
    }
}

alife_core::choice! {
    /// The engine that exported a height map. In each, the samples are the corners of the cells.
    pub enum Engine {
        /// Unity, whose raw files start with the southern row.
        #[default]
        Unity = "unity",
        /// Unreal.
        Unreal = "unreal",
        /// Godot.
        Godot = "godot",
    }
}

/// What `ignore` may list.
#[derive(Clone, Copy)]
pub(super) enum Ignored {
    Mask,
    VerticalScale,
    UsualNodata,
    TagUnits,
    AuxXml,
}

/// The words for [`Ignored`], in its order.
const IGNORED: [&str; 5] = ["mask", "vertical_scale", "usual_nodata", "tag_units", "aux_xml"];

fn rules(text: &str) -> Vec<String> {
    text.split(' ').map(Into::into).collect()
}

alife_core::settings! {
    /// Which properties make a feature what it is. A rule is `key=value`, `key=one|other`, or `key`
    /// for any value but no, false and 0. Case is ignored. The defaults read OpenStreetMap tags.
    pub struct Tags {
        /// Motorways and trunk roads.
        highway: Vec<String> = rules("highway=motorway|motorway_link|trunk|trunk_link");
        /// Roads between towns.
        main_road: Vec<String> = rules("highway=primary|primary_link|secondary|secondary_link");
        /// Streets and lanes, unless a rule for another class of road matches too.
        minor_road: Vec<String> = rules(
            "highway=tertiary|tertiary_link|unclassified|residential|living_street|service|road \
             kind=road",
        );
        /// Unpaved tracks.
        track: Vec<String> = rules("highway=track kind=track");
        /// Footpaths.
        path: Vec<String> =
            rules("highway=path|footway|pedestrian|steps|bridleway|cycleway kind=path");
        /// Makes a road a footpath, unless a rule for `vehicles` matches too.
        no_vehicles: Vec<String> = rules("access=no vehicle=no motor_vehicle=no motorcar=no");
        /// Keeps a road open to vehicles that `no_vehicles` would close.
        vehicles: Vec<String> = rules(
            "motorcar=yes|designated|permissive|destination \
             motor_vehicle=yes|designated|permissive|destination",
        );
        /// Makes a road a bridge. A waterway on a bridge is left out.
        bridge: Vec<String> = rules("bridge");
        /// Makes a road a tunnel. A waterway in a tunnel or a culvert is left out.
        tunnel: Vec<String> = rules("tunnel");
        /// Makes a road a ford.
        ford: Vec<String> = rules("ford");
        /// Rivers and canals, unless a rule for streams matches too.
        river: Vec<String> = rules("waterway=river|canal|tidal_channel kind=river");
        /// Streams and ditches.
        stream: Vec<String> = rules("waterway=stream|ditch|drain kind=stream");
        /// Makes a river or a stream a dry bed, and a lake wet ground.
        dry: Vec<String> = rules("intermittent seasonal");
        /// Lakes, and rivers that are drawn as areas.
        water: Vec<String> =
            rules("natural=water waterway=riverbank|dock landuse=reservoir|basin kind=water|lake");
        /// Woods.
        woods: Vec<String> = rules("natural=wood landuse=forest kind=forest|wood|woods");
        /// Wet ground.
        wet: Vec<String> = rules("natural=wetland|mud kind=wet|wetland|marsh");
        /// Buildings and built-up areas.
        buildings: Vec<String> = rules(
            "building landuse=residential|industrial|commercial|retail kind=building|buildings",
        );
        /// Runways, as lines or areas.
        runway: Vec<String> = rules("aeroway=runway kind=runway");
        /// Taxiways and aprons, as lines or areas.
        taxiway: Vec<String> = rules("aeroway=taxiway|apron kind=taxiway");
        /// Towns, as points with a `name`.
        town: Vec<String> = rules("place=city|town|village|hamlet|suburb kind=town");
    }
}

alife_core::settings! {
    /// PNG images stretched over the whole map, north at the top, white where the cover is.
    pub struct Masks {
        /// Woods.
        woods: Option<String> = None;
        /// Wet ground.
        wet: Option<String> = None;
        /// Buildings.
        buildings: Option<String> = None;
        /// Runways and taxiways.
        runway: Option<String> = None;
        /// Water, as deep as `water_depth`.
        water: Option<String> = None;
        /// Roads, all of them minor.
        roads: Option<String> = None;
    }
}

alife_core::settings! {
    /// Which files a terrain is read from, and how.
    pub struct ImportSettings {
        /// The height map: ESRI ASCII, XYZ, GeoTIFF, SRTM .hgt, PNG or raw .r16, plain, gzipped or
        /// zipped; or a baked terrain.
        heights: Option<String> = None;
        /// Roads, rivers, woods, water, runways and towns: GeoJSON, or OpenStreetMap's .osm.pbf,
        /// .osm or Overpass JSON. Several files are a list, or in Rust a path on each line.
        features: Option<String> = None, several;
        /// The engine that exported the height map, which settles the order of its rows and makes
        /// its samples the corners of cells.
        engine: Option<Engine> = None;
        /// What a cell with no data is: sea, a hole to fill, or (auto) sea only where the gap
        /// reaches both the map's edge and a shore.
        nodata: NoData = NoData::Auto;
        /// A value that means no data, besides the one that the file names.
        nodata_value: Option<f64> = None;
        /// Ground below this height is under the sea.
        sea_level: f64 = 0.0, unit("m"), range(-100_000, 100_000);
        /// Whether level ground at exactly sea level is sea, on a map that has land above it and
        /// next to nothing below it.
        flat_sea: bool = true;
        /// The depth of a sea with no depth data, and of a water mask.
        water_depth: f64 = 10.0, unit("m"), range(0.1, 10_000);
        /// The size of a cell. PNG and raw files need it; any other map is scaled to it.
        cell_size: Option<f64> = None, unit("m"), range(0.001, 1_000_000);
        /// The size of a cell from south to north, if it differs from `cell_size`.
        cell_size_y: Option<f64> = None, unit("m"), range(0.001, 1_000_000);
        /// The height of black in a PNG, raw or plain TIFF file; 0 unless given.
        min_height: Option<f64> = None, unit("m"), range(-100_000, 100_000);
        /// The height of white in a PNG, raw or plain TIFF file.
        max_height: Option<f64> = None, unit("m"), range(-100_000, 100_000);
        /// The unit of the heights, if the file does not say or is wrong.
        height_units: HeightUnits = HeightUnits::Auto;
        /// What every height is multiplied by. Feet that the file names are not converted twice.
        height_scale: f64 = 1.0, range(0.000_001, 1000);
        /// The width of a raw file that is not square.
        columns: Option<u32> = None, unit("cells"), range(1, 16_385);
        /// Whether a raw file has its high bytes first.
        big_endian: bool = false;
        /// Whether the height map starts with its southern row, upside down.
        south_first: bool = false;
        /// The unit of the grid's corner and cell size.
        grid_units: GridUnits = GridUnits::Auto;
        /// The grid's projection, if its file or a .prj beside it does not say: a UTM zone and
        /// hemisphere such as 33N, a code such as EPSG:27700, a PROJ string or well-known text.
        projection: Option<String> = None;
        /// What the features' coordinates are: the grid's, degrees, or metres on the map.
        feature_units: FeatureUnits = FeatureUnits::Auto;
        /// The code page of features that are not Unicode, such as windows-1251. With none, it is
        /// guessed.
        encoding: Option<String> = None;
        /// What not to heed: a TIFF's `mask`; the `vertical_scale` and offset that come with its
        /// vertical system; `usual_nodata` values such as -9999; `tag_units` but metres and feet;
        /// the `aux_xml` beside a grid that gives its own place.
        ignore: Vec<String> = Vec::new();
        /// The width of a river or a canal with no `width` property.
        river_width: f64 = 12.0, unit("m"), range(0.1, 10_000);
        /// The depth of a river or a canal with no `depth` property, up to a quarter of its width.
        river_depth: f64 = 2.0, unit("m"), range(0, 10_000);
        /// The width of a stream with no `width` property.
        stream_width: f64 = 2.0, unit("m"), range(0.1, 10_000);
        /// The depth of a stream with no `depth` property.
        stream_depth: f64 = 0.3, unit("m"), range(0, 10_000);
        /// The depth of a lake with no `depth` property.
        lake_depth: f64 = 3.0, unit("m"), range(0, 10_000);
        /// Which properties make a feature what it is.
        tags: Tags = Tags::default();
        /// Images that give cover.
        masks: Masks = Masks::default();
    }
    check contradictions;
}

impl ImportSettings {
    /// The path of each file in `features`.
    pub fn feature_files(&self) -> impl Iterator<Item = &str> {
        self.features.iter().flat_map(|paths| paths.lines())
    }

    pub(super) fn ignores(&self, what: Ignored) -> bool {
        self.ignore.iter().any(|word| word == IGNORED[what as usize])
    }
}

fn contradictions(settings: &ImportSettings, problem: &mut dyn FnMut(&str, String)) {
    match (settings.min_height, settings.max_height) {
        (Some(_), None) => problem("min_height", "it needs `max_height` too".into()),
        (low, Some(high)) if high <= low.unwrap_or(0.0) => {
            problem("max_height", format!("{high} is not above `min_height`"));
        }
        _ => {}
    }
    if settings.cell_size_y.is_some() && settings.cell_size.is_none() {
        problem("cell_size_y", "it needs `cell_size` too".into());
    }
    let is_unknown = |name: &&String| !CoordinateSystem::parse(name).is_on_globe();
    if let Some(name) = settings.projection.as_ref().filter(is_unknown) {
        let known = "a UTM zone such as 33N, a known EPSG code, a PROJ string or well-known text";
        problem("projection", format!("`{name}` is not {known}"));
    }
    let is_unknown = |name: &&String| Encoding::for_label_no_replacement(name.as_bytes()).is_none();
    if let Some(name) = settings.encoding.as_ref().filter(is_unknown) {
        problem("encoding", format!("`{name}` is not an encoding such as windows-1251"));
    }
    if let Some(word) = settings.ignore.iter().find(|word| !IGNORED.contains(&word.as_str())) {
        problem("ignore", format!("`{word}` is not one of {}", IGNORED.join(", ")));
    }
}
