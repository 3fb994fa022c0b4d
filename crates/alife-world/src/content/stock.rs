//! The classes, vehicles and templates that every world starts with.

use alloc::vec;
use alloc::vec::Vec;

use super::definition::{
    ClassDefinition, Definition, Force, MagazineDefinition, TemplateDefinition, VehicleDefinition,
};
use super::ordnance::OrdnanceDefinition;
use crate::pooling::PoolingRule;
use crate::settings::WorldSettings;

impl Default for Definition {
    fn default() -> Self {
        Self {
            settings: WorldSettings::default(),
            maps: Vec::new(),
            sides: Vec::new(),
            factions: Vec::new(),
            classes: classes(),
            magazines: magazines(),
            vehicles: vehicles().into_iter().map(with_capacity_and_price).collect(),
            templates: templates(),
            goods: Vec::new(),
            sites: Vec::new(),
        }
    }
}

fn classes() -> Vec<ClassDefinition> {
    let class =
        |name: &str, unit: &str, rank, ammunition, magazine: Option<&str>| ClassDefinition {
            rank,
            ammunition,
            magazine: magazine.map(Into::into),
            ..ClassDefinition::new(name, unit)
        };
    vec![
        class("squad-leader", "rifleman", 2, 210, Some("rifle")),
        class("rifleman", "rifleman", 0, 210, Some("rifle")),
        class("machine-gunner", "machine-gunner", 1, 600, Some("belt")),
        // A fight takes 40 rounds for a rocket and 20 for a tank's shell, from the one load.
        class("anti-tank", "anti-tank", 0, 330, Some("rocket")),
        class("crewman", "rifleman", 0, 90, Some("rifle")),
        class("civilian", "civilian", 0, 0, None),
        ClassDefinition { speed: 1.0, ..class("zombie", "zombie", 0, 0, None) },
    ]
}

fn magazines() -> Vec<MagazineDefinition> {
    let magazine = |name: &str, calibre: &str, bullets: &[&str]| MagazineDefinition {
        name: name.into(),
        calibre: calibre.into(),
        family: calibre.into(),
        bullets: bullets.iter().copied().map(Into::into).collect(),
        pooling: PoolingRule::default(),
    };
    vec![
        magazine("rifle", "5.56", &["5.56 ball"]),
        magazine("belt", "5.56", &["5.56 ball", "5.56 tracer"]),
        magazine("rocket", "84", &["84 heat"]),
    ]
}

fn vehicles() -> Vec<VehicleDefinition> {
    let kind = |name: &str, unit: &str, force, mode: &str, speed, crew, seats, ammunition| {
        let named = VehicleDefinition::new(name, unit);
        VehicleDefinition { force, mode: mode.into(), speed, crew, seats, ammunition, ..named }
    };
    let flying = |altitude, range, kind| VehicleDefinition { altitude, range, ..kind };
    let anti_air = kind("anti-air", "anti-air", Force::Armour, "tracked", 12.0, 3, 3, 1200);
    let drone = kind("drone", "plane", Force::Air, "plane", 50.0, 1, 1, 4);
    let armed = |kind: VehicleDefinition| {
        let ordnance = match kind.name.as_str() {
            "artillery" => Some(OrdnanceDefinition::default()),
            "helicopter" => Some(OrdnanceDefinition::rockets()),
            "plane" => Some(OrdnanceDefinition::bombs()),
            "drone" => Some(OrdnanceDefinition::missiles()),
            _ => None,
        };
        VehicleDefinition { ordnance, ..kind }
    };
    let kinds = vec![
        kind("car", "car", Force::Motorised, "wheeled", 22.0, 2, 4, 800),
        kind("truck", "car", Force::Motorised, "wheeled", 18.0, 1, 16, 0),
        kind("apc", "apc", Force::Armour, "wheeled", 18.0, 2, 10, 900),
        kind("tank", "tank", Force::Armour, "tracked", 13.0, 3, 3, 1600),
        VehicleDefinition { anti_air: true, ..anti_air },
        kind("artillery", "artillery", Force::Artillery, "tracked", 11.0, 3, 3, 40),
        kind("static-gun", "car", Force::Static, "foot", 0.0, 1, 1, 1000),
        kind("boat", "boat", Force::Naval, "boat", 12.0, 2, 10, 800),
        flying(
            150.0,
            6e5,
            kind("helicopter", "helicopter", Force::Air, "helicopter", 60.0, 2, 12, 600),
        ),
        flying(1000.0, 15e5, kind("plane", "plane", Force::Air, "plane", 180.0, 1, 1, 400)),
        flying(800.0, 10e5, VehicleDefinition { drone: true, ..drone }),
    ];
    kinds.into_iter().map(armed).collect()
}

fn with_capacity_and_price(kind: VehicleDefinition) -> VehicleDefinition {
    let (capacity, price) = match kind.name.as_str() {
        "truck" => (2000.0, 8),
        "apc" => (500.0, 20),
        "tank" => (100.0, 40),
        "anti-air" | "artillery" => (100.0, 30),
        "static-gun" => (0.0, 4),
        "boat" => (1500.0, 10),
        "helicopter" => (1000.0, 50),
        "plane" => (0.0, 90),
        "drone" => (0.0, 20),
        _ => return kind,
    };
    VehicleDefinition { capacity, price, ..kind }
}

fn templates() -> Vec<TemplateDefinition> {
    let squad = ["squad-leader", "rifleman:5", "machine-gunner", "anti-tank"];
    let template = TemplateDefinition::new;
    vec![
        template("rifle-squad", &squad, &[]),
        template("fire-team", &["squad-leader", "rifleman:2", "machine-gunner"], &[]),
        template("sentry", &["rifleman:2"], &[]),
        template("motorised-squad", &squad, &["car:2"]),
        template("mechanised-squad", &squad, &["apc"]),
        template("convoy", &["crewman:4"], &["car", "truck:2"]),
        template("tank", &["crewman:3"], &["tank"]),
        template("anti-air", &["crewman:3"], &["anti-air"]),
        template("artillery", &["crewman:3"], &["artillery"]),
        template("patrol-boat", &["crewman:3"], &["boat"]),
        template("helicopter", &["crewman:2"], &["helicopter"]),
        template("plane", &["crewman"], &["plane"]),
        template("drone", &["crewman"], &["drone"]),
        template("civilians", &["civilian:4"], &[]),
        template("zombies", &["zombie:12"], &[]),
    ]
}
