//! The data that describes a world. Each type is also a table of the scenario file.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{Point, Stance};
use serde::{Deserialize, Serialize};

use super::names::Named;
use super::ordnance::OrdnanceDefinition;
use crate::economy::{Economy, Recipe};
use crate::pooling::PoolingRule;
use crate::settings::WorldSettings;

/// Everything that a new world starts from. The default holds the stock classes, vehicles, magazines
/// and templates; an entry replaces an earlier one of the same name.
///
/// ```
/// use alife_world::*;
///
/// let mut definition = Definition::default();
/// definition.maps.push(MapDefinition::new("valley", [8000.0, 6000.0]));
/// definition.sides.push(SideDefinition::new("blue"));
/// definition.classes.push(ClassDefinition::new("medic", "rifleman"));
/// definition.templates.push(TemplateDefinition::new("aid-team", &["medic:2"], &["truck"]));
/// definition.sites.push(SiteDefinition::new("Mill", [2000.0, 900.0]).owner("blue"));
///
/// let world = World::new(&definition)?;
/// assert_eq!(world.template_mode("aid-team")?, "wheeled");
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Definition {
    /// How groups move, meet and live.
    pub settings: WorldSettings,
    /// The maps, in the order of their ids.
    pub maps: Vec<MapDefinition>,
    /// At most 32 sides.
    pub sides: Vec<SideDefinition>,
    /// Factions within the sides. Each side is also a faction of its own name.
    pub factions: Vec<FactionDefinition>,
    /// Kinds of member.
    pub classes: Vec<ClassDefinition>,
    /// Kinds of magazine.
    pub magazines: Vec<MagazineDefinition>,
    /// Kinds of vehicle.
    pub vehicles: Vec<VehicleDefinition>,
    /// Kinds of group.
    pub templates: Vec<TemplateDefinition>,
    /// What goods weigh. A good that is not listed weighs a kilogram.
    pub goods: Vec<GoodDefinition>,
    /// The sites that the world starts with.
    pub sites: Vec<SiteDefinition>,
}

/// Declares a definition whose fields all have defaults, but for its name.
macro_rules! definition {
    ($(#[$meta:meta])* $name:ident {$($(#[$doc:meta])* $field:ident: $type:ty = $default:expr,)*}) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            /// What commands and saves call it.
            pub name: String,
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { name: String::new(), $($field: $default,)* }
            }
        }

        impl Named for $name {
            fn name(&self) -> &str {
                &self.name
            }
        }
    };
}

definition! {
    /// A map's name and extent.
    MapDefinition {
        /// Its width and height in metres.
        size: [f64; 2] = [0.0; 2],
    }
}

definition! {
    /// A side and how it stands with the others.
    SideDefinition {
        /// Sides at war with this one, both ways.
        enemies: Vec<String> = Vec::new(),
        /// Sides allied with this one, both ways.
        friends: Vec<String> = Vec::new(),
        /// How this side regards others, one way, from −1 (hostile) to 1 (friendly).
        relations: BTreeMap<String, f64> = BTreeMap::new(),
    }
}

definition! {
    /// A body of groups within a side, with rules of its own.
    FactionDefinition {
        /// Its side.
        side: String = String::new(),
        /// Whether its infantry can find a boat for a crossing.
        boats: bool = false,
        /// Whether its members are civilians.
        civilian: bool = false,
        /// The combat unit that all its members fight as, whatever their class.
        unit: Option<String> = None,
    }
}

definition! {
    /// A kind of member.
    ClassDefinition {
        /// The combat unit that it fights as, if not the one of its own name.
        unit: Option<String> = None,
        /// Its marching speed on the best ground, in metres a second.
        speed: f64 = 1.4,
        /// Its way of moving.
        mode: String = "foot".into(),
        /// Its rank. The highest leads.
        rank: u8 = 0,
        /// What the host dresses it in.
        kit: String = String::new(),
        /// A full load of ammunition, in rounds.
        ammunition: u16 = 210,
        /// The magazine that it carries; with none it shares no ammunition.
        magazine: Option<String> = None,
        /// The weight of goods that it can carry, in kilograms.
        capacity: f64 = 40.0,
        /// What it adds to a group's price. Its refills and healing cost shares of this.
        price: u32 = 1,
    }
}

definition! {
    /// A kind of magazine, for sharing ammunition.
    MagazineDefinition {
        /// Its calibre.
        calibre: String = String::new(),
        /// The family of ammunition that it is loaded from.
        family: String = String::new(),
        /// The types of bullet in it.
        bullets: Vec<String> = Vec::new(),
        /// Which magazines can refill it.
        pooling: PoolingRule = PoolingRule::default(),
    }
}

definition! {
    /// A kind of vehicle.
    VehicleDefinition {
        /// The combat unit that it fights as, if not the one of its own name.
        unit: Option<String> = None,
        /// The kind of force that it makes a group. `static` never moves.
        force: Force = Force::Motorised,
        /// Its way of moving.
        mode: String = "wheeled".into(),
        /// Its cruising speed on the best ground, in metres a second.
        speed: f64 = 20.0,
        /// Its seats, the crew's included.
        seats: u8 = 4,
        /// How many of the first seats are the crew's.
        crew: u8 = 1,
        /// How far a full tank takes it, in metres.
        range: f64 = 400_000.0,
        /// A full load of ammunition, in rounds.
        ammunition: u16 = 0,
        /// What hangs on each pylon when it is new.
        pylons: Vec<String> = Vec::new(),
        /// Its height on the move, in metres.
        altitude: f64 = 0.0,
        /// Whether it shoots at aircraft.
        anti_air: bool = false,
        /// Whether it is unmanned. Its crew stand for its controls, and never get out.
        drone: bool = false,
        /// The weight of goods that it can carry, in kilograms.
        capacity: f64 = 200.0,
        /// What it adds to a group's price. Its refills and repairs cost shares of this.
        price: u32 = 6,
        /// The speed below which an aircraft cannot stay up, in metres a second; 0 if it can hover. With
        /// none, it is 0.4 of `speed` for the mode `plane`, and 0 for any other.
        least_speed: Option<f64> = None,
        /// The shells that it fires, or the bombs that it strikes with.
        ordnance: Option<OrdnanceDefinition> = None,
        /// The kinds of site at which it rearms. With none, `airfield` for an aircraft, `helipad` too
        /// if it can hover, and any site for a gun.
        bases: Vec<String> = Vec::new(),
    }
}

definition! {
    /// A kind of group.
    TemplateDefinition {
        /// Its members' classes, as `rifleman` or `rifleman:6`.
        members: Vec<String> = Vec::new(),
        /// Its vehicles, written the same way. Members fill the crews' seats first, in order.
        vehicles: Vec<String> = Vec::new(),
        /// How near a hostile must be for it to meet, in metres, if not the world's own range.
        meeting_range: Option<f64> = None,
        /// What its groups do about an enemy, unless they or their orders say otherwise.
        stance: Stance = Stance::Engage,
        /// How far it sees a moving vehicle on open ground by day, in metres, if not the world's own
        /// range.
        sight: Option<f64> = None,
        /// What a new group costs, if not the sum of its members' and vehicles' prices.
        price: Option<u64> = None,
    }
}

definition! {
    /// A place that matters.
    SiteDefinition {
        /// Its centre.
        at: Point = Point::new(f64::NAN, f64::NAN),
        /// The name of its map, if not the first.
        map: Option<String> = None,
        /// Its radius in metres.
        radius: f64 = 150.0,
        /// What it is, in the host's words: `town`, `outpost`, `stash`.
        kind: String = "town".into(),
        /// The side that holds it.
        owner: Option<String> = None,
        /// The goods in it.
        stock: BTreeMap<String, u64> = BTreeMap::new(),
        /// How many of each good it gains in an hour.
        income: BTreeMap<String, f64> = BTreeMap::new(),
        /// How it turns goods into others.
        recipes: Vec<Recipe> = Vec::new(),
        /// How many of each good it uses up in an hour.
        upkeep: BTreeMap<String, f64> = BTreeMap::new(),
        /// How many of each good it wants to have in stock.
        wants: BTreeMap<String, u64> = BTreeMap::new(),
        /// The stock of each good at which it stops earning and making more.
        storage: BTreeMap<String, u64> = BTreeMap::new(),
        /// How many people live in it.
        population: u32 = 0,
        /// What its people think of each side, from −1 to 1. They start at 0 with any other.
        attitudes: BTreeMap<String, f64> = BTreeMap::new(),
    }
}

definition! {
    /// A kind of goods. Any name is a good, so it needs an entry only for another weight or price.
    GoodDefinition {
        /// What one of it weighs, in kilograms.
        weight: f64 = 1.0,
        /// What one of it costs at a market that has its usual stock.
        price: f64 = 10.0,
    }
}

impl GoodDefinition {
    /// A good of which one weighs so many kilograms.
    pub fn new(name: impl Into<String>, weight: f64) -> Self {
        Self { name: name.into(), weight, ..Self::default() }
    }
}

alife_core::choice! {
    /// A kind of force.
    pub enum Force {
        /// On foot.
        #[default]
        Infantry = "infantry",
        /// In cars and trucks.
        Motorised = "motorised",
        /// In armoured vehicles.
        Armour = "armour",
        /// In guns that move.
        Artillery = "artillery",
        /// In boats.
        Naval = "naval",
        /// In aircraft.
        Air = "air",
        /// At a weapon that does not move.
        Static = "static",
    }
}

impl MapDefinition {
    /// A map so many metres wide and high.
    pub fn new(name: impl Into<String>, size: [f64; 2]) -> Self {
        Self { name: name.into(), size }
    }
}

impl SideDefinition {
    /// A side that is neutral to all.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Puts it at war with another.
    #[must_use]
    pub fn enemy(mut self, side: impl Into<String>) -> Self {
        self.enemies.push(side.into());
        self
    }
}

impl FactionDefinition {
    /// A faction of a side.
    pub fn new(name: impl Into<String>, side: impl Into<String>) -> Self {
        Self { name: name.into(), side: side.into(), ..Self::default() }
    }
}

impl ClassDefinition {
    /// A class that fights as the given combat unit.
    pub fn new(name: impl Into<String>, unit: impl Into<String>) -> Self {
        Self { name: name.into(), unit: Some(unit.into()), ..Self::default() }
    }

    /// The combat unit that it fights as.
    pub fn unit_name(&self) -> &str {
        self.unit.as_deref().unwrap_or(&self.name)
    }
}

impl VehicleDefinition {
    /// A car that fights as the given combat unit.
    pub fn new(name: impl Into<String>, unit: impl Into<String>) -> Self {
        Self { name: name.into(), unit: Some(unit.into()), ..Self::default() }
    }

    /// The combat unit that it fights as.
    pub fn unit_name(&self) -> &str {
        self.unit.as_deref().unwrap_or(&self.name)
    }
}

impl TemplateDefinition {
    /// A template from its members and vehicles, each written `name` or `name:count`.
    pub fn new(name: impl Into<String>, members: &[&str], vehicles: &[&str]) -> Self {
        let owned = |names: &[&str]| names.iter().copied().map(String::from).collect();
        let (members, vehicles) = (owned(members), owned(vehicles));
        Self { name: name.into(), members, vehicles, ..Self::default() }
    }
}

impl SiteDefinition {
    /// A town that nobody holds, on the first map.
    pub fn new(name: impl Into<String>, at: impl Into<Point>) -> Self {
        Self { name: name.into(), at: at.into(), ..Self::default() }
    }

    /// Gives it to a side.
    #[must_use]
    pub fn owner(mut self, side: impl Into<String>) -> Self {
        self.owner = Some(side.into());
        self
    }

    /// Sets what it earns, makes, uses up and wants.
    #[must_use]
    pub fn with_economy(self, economy: Economy) -> Self {
        let Economy { income, recipes, upkeep, wants, storage } = economy;
        Self { income, recipes, upkeep, wants, storage, ..self }
    }

    /// What it earns, makes, uses up and wants.
    pub fn economy(&self) -> Economy {
        Economy {
            income: self.income.clone(),
            recipes: self.recipes.clone(),
            upkeep: self.upkeep.clone(),
            wants: self.wants.clone(),
            storage: self.storage.clone(),
        }
    }
}

impl Force {
    /// Whether it keeps to dry land.
    pub fn is_land(self) -> bool {
        !matches!(self, Self::Naval | Self::Air)
    }

    pub(crate) fn travels_with(self, other: Self) -> bool {
        self == other || (self.is_land() && other.is_land())
    }
}
