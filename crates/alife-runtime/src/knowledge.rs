//! What a host can read of one side's knowledge.

use alife_systems::overlays;
use alife_world::knowledge::SideView;

use crate::{Error, Layer, MapId, Mark, Runtime, Senses};

impl Runtime {
    /// The world as one side knows it: its contacts, the threat at a place or along a route, who
    /// controls the ground, and the front line. It is an error if the side keeps no contacts.
    ///
    /// ```
    /// use alife_runtime::*;
    ///
    /// let builder = Runtime::builder().map("field", Map::open(5000.0, 5000.0));
    /// let builder = builder.side(SideDefinition::new("blue").enemy("red"));
    /// let mut game = builder.side(SideDefinition::new("red")).build()?;
    /// assert!(game.side_view("blue").is_err());
    ///
    /// game.edit().keep_contacts("blue", true)?;
    /// game.edit().add_group(NewGroup::new("sentry", "blue", [100.0, 100.0]))?;
    /// let tank = game.edit().add_group(NewGroup::new("tank", "red", [1200.0, 100.0]))?;
    /// game.advance(Span::from_secs(10));
    /// assert_eq!(game.side_view("blue")?.contacts_near([1000.0, 100.0], 500.0)[0].target, tank.into());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn side_view(&self, side: &str) -> Result<SideView<'_, Box<impl Senses + use<'_>>>, Error> {
        let id = self.world().side_named(side)?;
        if !self.world().keeps_contacts(id) {
            let cause = "keeps no contacts; give `keep_contacts`, or set `world.knowledge.always`";
            return Err(alife_world::Error::invalid(format!("side `{side}`"), cause).into());
        }
        Ok(SideView::new(self.world(), Box::new(self.senses()), id))
    }

    /// Visits one layer of a map as a side knows it, for a game's map screen. [`Layer::Groups`] has
    /// only its own and its friends', and [`Layer::Contacts`] its enemies. It is an error if the side
    /// keeps no contacts.
    pub fn side_overlay(
        &self,
        side: &str,
        layer: Layer,
        map: MapId,
        mut visit: impl FnMut(Mark),
    ) -> Result<(), Error> {
        let side = self.side_view(side)?.side();
        overlays::draw_for_side(&self.parts, &self.fights, side, layer, map, &mut visit);
        Ok(())
    }
}
