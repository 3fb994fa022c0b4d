//! The world's content, and the way between names and ids.

use crate::{
    ClassDefinition, Error, FactionDefinition, MapDefinition, MapId, SideId, TemplateDefinition,
    VehicleDefinition, World,
};

impl World {
    /// Every side.
    pub fn sides(&self) -> impl Iterator<Item = SideId> + Clone + use<> {
        (0..self.catalogue.sides.entries().len()).filter_map(SideId::from_index)
    }

    /// A side's name; empty for a side of some other world.
    pub fn side_name(&self, side: SideId) -> &str {
        self.catalogue.sides.entries().get(side.index()).map_or("", |side| &side.name)
    }

    /// The side with this name.
    pub fn side_named(&self, name: &str) -> Result<SideId, Error> {
        self.catalogue.side(name)
    }

    /// Every map, in the order of their ids.
    pub fn maps(&self) -> &[MapDefinition] {
        self.catalogue.maps.entries()
    }

    /// The map with this name.
    pub fn map_named(&self, name: &str) -> Result<MapId, Error> {
        Ok(MapId::from_index(self.catalogue.maps.find(name)?.into()).unwrap_or(MapId::FIRST))
    }

    /// Every faction, the sides' own included.
    pub fn factions(&self) -> &[FactionDefinition] {
        self.catalogue.factions.entries()
    }

    /// Every class of member.
    pub fn classes(&self) -> &[ClassDefinition] {
        self.catalogue.classes.entries()
    }

    /// Every kind of vehicle.
    pub fn vehicle_kinds(&self) -> &[VehicleDefinition] {
        self.catalogue.vehicles.entries()
    }

    /// Every template.
    pub fn templates(&self) -> impl Iterator<Item = &TemplateDefinition> {
        self.catalogue.templates.entries().iter().map(|template| &template.definition)
    }

    /// The way of moving that a new group of this template has.
    pub fn template_mode(&self, template: &str) -> Result<&str, Error> {
        let catalogue = &*self.catalogue;
        let template = &catalogue.templates[catalogue.templates.find(template)?];
        let kinds = template.vehicles.iter().map(|kind| &catalogue.vehicles[*kind]);
        Ok(super::group::mode_of(kinds, &catalogue.classes[template.classes[0]]))
    }
}
