//! What a world is made from: maps, sides, classes, vehicles, templates and sites, all by name.

mod catalogue;
mod definition;
mod names;
mod ordnance;
mod stock;

pub(crate) use catalogue::{Catalogue, MOST_MEMBERS, Template};
pub use definition::{
    ClassDefinition, Definition, FactionDefinition, Force, GoodDefinition, MagazineDefinition,
    MapDefinition, SideDefinition, SiteDefinition, TemplateDefinition, VehicleDefinition,
};
pub(crate) use names::{Named, Names};
pub(crate) use ordnance::GROUND_CLEARANCE;
pub use ordnance::OrdnanceDefinition;
