//! The message that founds a forward base.

use alloc::string::String;

use alife_world::behaviour::MessageType;
use alife_world::{Economy, Error, Place, SiteDefinition, World};
use serde::{Deserialize, Serialize};

use crate::settings::QuartermasterSettings;

/// Founds a forward base: a site of the kind `forward-base`, which starts empty and lives on
/// deliveries.
///
/// ```
/// use alife_quartermaster::{FoundBase, Quartermaster};
/// use alife_runtime::*;
///
/// let builder = Runtime::builder().map("field", Map::open(5000.0, 5000.0));
/// let builder = builder.side(SideDefinition::new("blue"));
/// let mut game = builder.behaviour(Quartermaster::default()).build()?;
/// game.tell(Quartermaster::NAME, FoundBase::new("Ridge", "blue", [4000.0, 900.0]))?;
/// game.advance(Span::from_secs(1));
/// assert_eq!(game.world().site_named("Ridge").unwrap().economy().wants["supplies"], 200);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FoundBase {
    /// The site's name, which must be free.
    pub name: String,
    /// The name of the side that holds it.
    pub side: String,
    /// Where it is.
    pub at: Place,
    /// What it uses up and wants, if not `base_upkeep` and `base_wants` of `world.supplies.good`.
    #[serde(default)]
    pub economy: Option<Economy>,
}

impl MessageType for FoundBase {
    const KIND: &str = "found_base";
}

impl FoundBase {
    /// A base with the usual economy.
    pub fn new(name: impl Into<String>, side: impl Into<String>, at: impl Into<Place>) -> Self {
        Self { name: name.into(), side: side.into(), at: at.into(), economy: None }
    }

    /// The site that it describes, or why there can be no such site.
    pub(crate) fn site(
        &self,
        world: &World,
        settings: &QuartermasterSettings,
    ) -> Result<SiteDefinition, Error> {
        world.side_named(&self.side)?;
        let good = &world.settings().supplies.good;
        let usual = Economy::default().upkeep(good, settings.base_upkeep);
        let economy = self.economy.clone().unwrap_or(usual.wants(good, settings.base_wants.into()));
        economy.check(&self.name)?;
        let site = new_site(world, &self.name, "forward-base", self.at)?;
        Ok(site.owner(&self.side).with_economy(economy))
    }
}

/// A site of nobody's, unless its name is taken or its place is off the map.
pub(crate) fn new_site(
    world: &World,
    name: &str,
    kind: &str,
    at: Place,
) -> Result<SiteDefinition, Error> {
    world.check_place(at)?;
    if name.trim().is_empty() || world.site_named(name).is_some() {
        return Err(Error::invalid("a new site", "needs a name that no other has"));
    }
    let mut site = SiteDefinition::new(name, at.point);
    site.kind = kind.into();
    site.map = Some(world.maps()[at.map.index()].name.clone());
    Ok(site)
}
