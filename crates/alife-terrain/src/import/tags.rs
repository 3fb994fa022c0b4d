//! Decides what a shape is from its properties.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::Point;

use super::ImportSettings;
use super::settings::Ignored;
use super::shapes::Shape;
use super::units::{FOOT, length, split_length};
use crate::builder::WIDTHS;
use crate::feature::Features;
use crate::{Area, Cover, River, Road, RoadClass, Structure, Town};

const RUNWAY_WIDTH: f64 = 45.0;
const TAXIWAY_WIDTH: f64 = 20.0;

/// A feature's properties, and the rules to read them by.
pub(super) struct Tagged<'a> {
    pub(super) properties: &'a [(String, String)],
    pub(super) settings: &'a ImportSettings,
}

fn same_word(a: &str, b: &str) -> bool {
    let lower = |word| str::trim(word).chars().flat_map(char::to_lowercase);
    lower(a).eq(lower(b))
}

/// One figure in metres or feet, and no other form.
fn plain_length(text: &str) -> Option<f64> {
    let (amount, unit, rest) = split_length(text)?;
    match (unit.to_lowercase().as_str(), rest) {
        ("" | "m" | "metres" | "meters", "") => Some(amount),
        ("ft" | "feet" | "'", "") => Some(amount * FOOT),
        _ => None,
    }
}

impl Tagged<'_> {
    pub(super) fn get(&self, wanted: &str) -> Option<&str> {
        self.properties.iter().find(|(key, _)| same_word(key, wanted)).map(|(_, value)| &**value)
    }

    fn is(&self, rules: &[String]) -> bool {
        rules.iter().any(|rule| match rule.split_once('=') {
            Some((key, wanted)) => {
                self.get(key).is_some_and(|value| wanted.split('|').any(|it| same_word(it, value)))
            }
            // Shapefile exports write `T` and `F`.
            None => self.get(rule).is_some_and(|value| {
                !["no", "false", "f", "0"].iter().any(|denial| same_word(denial, value))
            }),
        })
    }

    fn first<T: Copy>(&self, choices: &[(&Vec<String>, T)]) -> Option<T> {
        choices.iter().find(|(rules, _)| self.is(rules)).map(|(_, choice)| *choice)
    }

    /// A length, unless it is missing, is 0 as exports write a blank, or says nothing, like `narrow`.
    fn metres(&self, key: &str) -> Option<f64> {
        let text = self.get(key)?;
        let metres = match self.settings.ignores(Ignored::TagUnits) {
            true => plain_length(text),
            false => length(text),
        };
        metres.filter(|metres| *metres > 0.0 && *metres <= WIDTHS[1])
    }

    /// A property of a known feature that has a figure in it, but is no length.
    pub(super) fn unreadable_length(&self) -> Option<(&str, &str)> {
        ["width", "depth", "radius"].into_iter().find_map(|key| {
            let text = self.get(key).filter(|text| text.contains(|c: char| c.is_ascii_digit()))?;
            length(text).is_none().then_some((key, text))
        })
    }

    pub(super) fn is_town(&self) -> bool {
        self.is(&self.settings.tags.town)
    }

    /// Whether it is something that stays a line when it runs in a circle.
    pub(super) fn is_linear(&self) -> bool {
        self.road_class().is_some()
            || self.channel().is_some()
            || (self.is(&self.settings.tags.taxiway) && self.get("aeroway") == Some("taxiway"))
    }

    fn is_closed_to_vehicles(&self) -> bool {
        let tags = &self.settings.tags;
        self.is(&tags.no_vehicles) && !self.is(&tags.vehicles)
    }

    fn road_class(&self) -> Option<RoadClass> {
        let tags = &self.settings.tags;
        self.first(&[
            (&tags.highway, RoadClass::Highway),
            (&tags.main_road, RoadClass::Main),
            (&tags.track, RoadClass::Track),
            (&tags.path, RoadClass::Path),
            (&tags.minor_road, RoadClass::Minor),
        ])
    }

    fn structure(&self) -> Structure {
        let tags = &self.settings.tags;
        let choices = [
            (&tags.bridge, Structure::Bridge),
            (&tags.tunnel, Structure::Tunnel),
            (&tags.ford, Structure::Ford),
        ];
        self.first(&choices).unwrap_or_default()
    }

    /// The width and depth of a waterway.
    fn channel(&self) -> Option<(f64, f64)> {
        let (settings, width) = (self.settings, self.metres("width"));
        let (width, usual_depth) = if self.is(&settings.tags.stream) {
            (width.unwrap_or(settings.stream_width), settings.stream_depth)
        } else if self.is(&settings.tags.river) {
            let width = width.unwrap_or(settings.river_width);
            (width, settings.river_depth.min(width / 4.0))
        } else {
            return None;
        };
        let depth = self.metres("depth").unwrap_or(usual_depth);
        Some((width, if self.is(&settings.tags.dry) { 0.0 } else { depth }))
    }

    pub(super) fn cover(&self) -> Option<Cover> {
        let tags = &self.settings.tags;
        let water = if self.is(&tags.dry) { Cover::Wet } else { Cover::Water };
        self.first(&[
            (&tags.water, water),
            (&tags.river, water),
            (&tags.runway, Cover::Runway),
            (&tags.taxiway, Cover::Taxiway),
            (&tags.buildings, Cover::Buildings),
            (&tags.wet, Cover::Wet),
            (&tags.woods, Cover::Woods),
        ])
    }

    /// Adds the shape as what it is, and says whether any rule matched.
    pub(super) fn add(&self, shape: Shape<Point>, to: &mut Features) -> bool {
        match shape {
            Shape::Point(at) if self.is_town() => {
                let sizes = [("city", 2000.0), ("town", 800.0), ("hamlet", 120.0)];
                let size = sizes.iter().find(|(place, _)| self.get("place") == Some(place));
                let radius = self.metres("radius").or(size.map(|size| size.1)).unwrap_or(300.0);
                to.towns.push(Town::new(self.get("name").unwrap_or_default(), at, radius));
                true
            }
            Shape::Point(_) => false,
            Shape::Line(line) => self.add_line(line, to),
            Shape::Polygon(rings) => match self.cover() {
                Some(cover) => {
                    self.add_area(cover, rings, to);
                    true
                }
                // A roundabout is often exported as a polygon.
                None => rings.into_iter().fold(false, |any, ring| self.add_line(ring, to) | any),
            },
        }
    }

    fn add_line(&self, points: Vec<Point>, to: &mut Features) -> bool {
        if let Some(class) = self.road_class() {
            let width = self.metres("width").unwrap_or(class.usual_width());
            let class = if self.is_closed_to_vehicles() { RoadClass::Path } else { class };
            to.roads.push(Road { points, class, structure: self.structure(), width });
        } else if let Some((width, depth)) = self.channel() {
            if matches!(self.structure(), Structure::Ground | Structure::Ford) {
                to.rivers.push(River { points, width, depth });
            }
        } else {
            match self.cover() {
                Some(cover @ (Cover::Runway | Cover::Taxiway)) => {
                    let usual = if cover == Cover::Runway { RUNWAY_WIDTH } else { TAXIWAY_WIDTH };
                    let width = self.metres("width").unwrap_or(usual);
                    let strip = |pair: &[Point]| Area::strip(cover, pair[0], pair[1], width);
                    to.areas.extend(points.windows(2).map(strip));
                }
                Some(cover) if points.first() == points.last() => {
                    self.add_area(cover, alloc::vec![points], to);
                }
                _ => return false,
            }
        }
        true
    }

    fn add_area(&self, cover: Cover, rings: Vec<Vec<Point>>, to: &mut Features) {
        let depth = match cover {
            Cover::Water if self.structure() == Structure::Tunnel => return,
            Cover::Water => self.metres("depth").unwrap_or(self.settings.lake_depth),
            Cover::Open
            | Cover::Woods
            | Cover::Wet
            | Cover::Buildings
            | Cover::Taxiway
            | Cover::Runway => 0.0,
        };
        to.areas.push(Area { rings, cover, depth });
    }
}
