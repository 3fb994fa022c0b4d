//! Well-known text, in ESRI's and OGC's dialects of versions 1 and 2.
//!
//! `proj4wkt` parses it and gives the projection. It keeps neither the datum's name nor the
//! vertical system, so those are taken from its parse tree here.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use proj4wkt::parser::{self, Attribute, Processor};

use super::{CoordinateSystem, HeightUnit, Kind};
use crate::import::fault::quoted;

/// Real definitions have at most a third of this many nodes. The limit keeps the parser within the stack.
const MOST_NODES: usize = 400;

const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const GEOGRAPHIC: &[&str] = &["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"];
const LOCAL: &[&str] = &["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const VERTICAL: &[&str] = &["VERTCS", "VERT_CS", "VERTCRS", "VERTICALCRS"];
const DATUM: &[&str] = &["DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE"];
const UNIT: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

struct Node<'a> {
    keyword: String,
    /// Its names, numbers and labels, in order.
    values: Vec<&'a str>,
    children: Vec<Self>,
    /// The node as well-known text of its own.
    text: String,
}

struct TreeBuilder;

impl<'a> Processor<'a> for TreeBuilder {
    type Err = std::io::Error;
    type Output = Node<'a>;

    fn process<I>(&self, keyword: &'a str, _: usize, attributes: I) -> Result<Node<'a>, Self::Err>
    where
        I: Iterator<Item = Attribute<'a, Node<'a>>>,
    {
        let (mut values, mut children, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for attribute in attributes {
            match attribute {
                Attribute::Quoted(value) => {
                    parts.push(format!("\"{value}\""));
                    values.push(value);
                }
                Attribute::Number(value) | Attribute::Label(value) => {
                    parts.push(value.into());
                    values.push(value);
                }
                Attribute::Keyword(_, child) => {
                    parts.push(child.text.clone());
                    children.push(child);
                }
            }
        }
        let keyword = keyword.to_uppercase();
        Ok(Node { text: format!("{keyword}[{}]", parts.join(",")), keyword, values, children })
    }
}

impl Node<'_> {
    fn is(&self, keywords: &[&str]) -> bool {
        keywords.contains(&self.keyword.as_str())
    }

    fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    /// The first node of that kind, at any depth.
    fn find(&self, keywords: &[&str]) -> Option<&Self> {
        if self.is(keywords) {
            return Some(self);
        }
        self.children.iter().find_map(|child| child.find(keywords))
    }

    fn has_value(&self, wanted: &str) -> bool {
        self.values.iter().any(|value| value.eq_ignore_ascii_case(wanted))
    }

    fn name(&self) -> &str {
        self.values.first().unwrap_or(&"")
    }

    fn number(&self) -> Option<f64> {
        self.values.get(1)?.parse().ok()
    }

    fn epsg_code(&self) -> Option<u32> {
        let authority = self.child(&["AUTHORITY", "ID"]).filter(|it| it.has_value("EPSG"))?;
        authority.values.get(1)?.parse().ok()
    }

    /// The size of a system's own unit, which version 2 gives for each axis.
    fn unit(&self) -> Option<f64> {
        let unit = self.child(UNIT).or_else(|| self.child(&["AXIS"])?.child(UNIT))?;
        unit.number().filter(|size| *size > 0.0 && size.is_finite())
    }
}

pub(super) fn read(text: &str) -> Option<CoordinateSystem> {
    if text.matches('[').count() > MOST_NODES {
        return None;
    }
    // ESRI writes the vertical system after the horizontal one, with nothing around the two.
    let file = format!("FILE[{text}]");
    let file = parser::parse(&file, &TreeBuilder).ok()?;
    let mut system = horizontal(file.find(&[PROJECTED, GEOGRAPHIC, LOCAL].concat())?);
    if let Some(vertical) = file.find(VERTICAL) {
        system.heights = height_unit(vertical);
    }
    Some(system)
}

fn horizontal(node: &Node<'_>) -> CoordinateSystem {
    let unknown = |what: String| CoordinateSystem::of_kind(Kind::Unknown(what));
    let registered = node.epsg_code().map(CoordinateSystem::of_epsg).filter(|it| it.is_on_globe());
    let defined = proj4wkt::wkt_to_projstring(&node.text);
    let defined = defined.ok().map(|text| CoordinateSystem::of_proj_string(&text));
    let mut system = if node.is(GEOGRAPHIC) {
        let is_in_degrees = node.unit().is_none_or(|unit| (unit.to_degrees() - 1.0).abs() < 0.05);
        match defined {
            _ if !is_in_degrees => unknown(format!("the unit of {}", quoted(node.name()))),
            Some(system) => system,
            None => CoordinateSystem::of_kind(Kind::Degrees),
        }
    } else {
        let described = || match node.find(&["PROJECTION", "METHOD"]) {
            _ if is_web_mercator(node) => CoordinateSystem::of_epsg(3857),
            Some(method) => defined
                .unwrap_or_else(|| unknown(format!("the projection {}", quoted(method.name())))),
            None => CoordinateSystem::of_kind(Kind::Local),
        };
        let system = registered.unwrap_or_else(described);
        CoordinateSystem { unit: node.unit().or(system.unit), ..system }
    };
    let of_node = |datum: &Node<'_>| {
        datum.epsg_code().or_else(|| proj_core::lookup_datum_code_for_name(datum.name()))
    };
    system.datum = system.datum.or_else(|| node.find(DATUM).and_then(of_node));
    system
}

/// Version 1 has no method for it, so ESRI has one of its own, and others go by the name.
fn is_web_mercator(system: &Node<'_>) -> bool {
    let name = system.name().to_lowercase().replace([' ', '_', '-'], "");
    let has_esris_method = system
        .child(&["PROJECTION"])
        .is_some_and(|method| method.has_value("Mercator_Auxiliary_Sphere"));
    has_esris_method || name.contains("webmercator") || name.contains("pseudomercator")
}

fn height_unit(vertical: &Node<'_>) -> HeightUnit {
    let points_down = |child: &Node<'_>| {
        child.has_value("down") || (child.has_value("Direction") && child.number() == Some(-1.0))
    };
    match vertical.unit() {
        Some(metres) if !vertical.children.iter().any(points_down) => HeightUnit::Known(metres),
        _ => HeightUnit::Unknown(format!("the vertical system {}", quoted(vertical.name()))),
    }
}
