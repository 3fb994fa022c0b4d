//! Generates the reference of every key, and the JSON Schema, and tests that `docs` has them.

mod fields;
mod key;
mod markdown;
mod schema;
mod stock;

use std::fs;
use std::path::Path;

use alife_behaviour::victory::{Victory, VictorySettings};
use alife_behaviour::{Behaviour, Stock};
use alife_combat::{UnitDefinition, WeaponDefinition};
use alife_commander::CommanderSettings;
use alife_core::settings::Settings;
use alife_navigation::Mode;
use alife_people::{People, PeopleSettings, Timetable};
use alife_quartermaster::{Quartermaster, QuartermasterSettings};
use alife_runtime::horde::Loadout;
use alife_runtime::horde::outbreak::Goods;
use alife_runtime::{RuntimeSettings, SpawnTerms};
use alife_spawn::{Guards, Pool};
use alife_support::{Support, SupportSettings};
use alife_terrain::GeneratorSettings;
use alife_terrain::import::ImportSettings;
use alife_trade::{Trade, TradeSettings};
use alife_wildlife::{SpeciesSettings, Wildlife, WildlifeSettings};
use alife_world::{
    ClassDefinition, FactionDefinition, GoodDefinition, MagazineDefinition, SideDefinition,
    SiteDefinition, TemplateDefinition, VehicleDefinition,
};

use self::fields::fields;
use self::key::{Key, Shape};
use crate::events::EventPlan;
use crate::forces::ForcePlan;
use crate::gates::GatePlan;
use crate::hordes::{HordeSources, LocationPlan, ShelterPlan};
use crate::kill_boxes::KillBoxPlan;
use crate::map_settings::MapSettings;
use crate::maps::Layout;
use crate::parked::ParkedPlan;
use crate::players::PlayerPlan;
use crate::scenario::{self, Header};
use crate::town_economies::TownEconomy;
use crate::zones::ZonePlan;
use crate::{Preset, Source};

fn keys_of<T: Settings>() -> impl Iterator<Item = Key> {
    T::default().describe().into_iter().map(Key::from)
}

fn map_keys() -> Vec<Key> {
    let settings = keys_of::<MapSettings>().chain(keys_of::<GeneratorSettings>());
    settings.chain(fields::<Layout>()).chain(keys_of::<ImportSettings>()).collect()
}

fn hordes() -> impl Iterator<Item = Key> {
    let tables = |path, keys, description| Key::new(path, Shape::tables(keys), description);
    fields::<HordeSources>().into_iter().map(|key| key.under("hordes")).chain([
        tables("hordes.location", fields::<LocationPlan>(), "Where hordes may form."),
        tables("hordes.loadout", fields::<Loadout>(), "What their members are and carry."),
        tables("hordes.shelter", fields::<ShelterPlan>(), "Where players start no horde."),
        tables("outbreak.goods", fields::<Goods>(), "What fills supply caches."),
    ])
}

/// Every key but the lists at the top of the file.
fn settings() -> Vec<Key> {
    let preset = Shape::Choice(Preset::names().map(String::from).collect());
    let behaviour = Stock::new().settings().into_iter().map(|s| Key::from(s).under(Stock::NAME));
    [Key::new("preset", preset, "The preset that this scenario builds on.")]
        .into_iter()
        .chain(keys_of::<Header>())
        .chain(map_keys().into_iter().map(|key| key.under("terrain")))
        .chain(keys_of::<RuntimeSettings>())
        .chain(behaviour)
        .chain(keys_of::<SupportSettings>().map(|key| key.under(Support::NAME)))
        .chain(keys_of::<VictorySettings>().map(|key| key.under(Victory::NAME)))
        .chain(hordes())
        .chain(keys_of::<QuartermasterSettings>().map(|key| key.under(Quartermaster::NAME)))
        .chain(keys_of::<WildlifeSettings>().map(|key| key.under(Wildlife::NAME)))
        .chain(keys_of::<PeopleSettings>().map(|key| key.under(People::NAME)))
        .chain(keys_of::<TradeSettings>().map(|key| key.under(Trade::NAME)))
        .collect()
}

/// The keys of each table of a `[[list]]`.
fn list(name: &str) -> Vec<Key> {
    let with = |path, description, keys: Vec<Key>| {
        [vec![Key::new(path, Shape::Text, description)], keys].concat()
    };
    let variation =
        |keys| with("like", "The stock or earlier one that it starts as a copy of.", keys);
    let mut keys = match name {
        "map" => map_keys(),
        "gate" => fields::<GatePlan>(),
        "side" => fields::<SideDefinition>(),
        "faction" => fields::<FactionDefinition>(),
        "site" => fields::<SiteDefinition>(),
        "town_economy" => fields::<TownEconomy>(),
        "zone" => fields::<ZonePlan>(),
        "force" => fields::<ForcePlan>(),
        "parked" => fields::<ParkedPlan>(),
        "kill_box" => fields::<KillBoxPlan>(),
        "player" => fields::<PlayerPlan>(),
        "event" => fields::<EventPlan>(),
        "commander" => {
            let side =
                "Its side, or the one faction whose groups it takes. A list gives each side one.";
            let keys = with("side", side, keys_of::<CommanderSettings>().collect());
            with("name", "Its name in settings, messages and events. With none, its side's.", keys)
        }
        "pool" => fields::<Pool>(),
        "source" => with("name", "What `terms` call it.", keys_of::<Guards>().collect()),
        "terms" => {
            with("name", "The template or faction that they are for.", fields::<SpawnTerms>())
        }
        "species" => {
            with("name", "What diets and events call it.", keys_of::<SpeciesSettings>().collect())
        }
        "timetable" => fields::<Timetable>(),
        "weapon" => fields::<WeaponDefinition>(),
        "unit" => fields::<UnitDefinition>(),
        "mode" => variation(fields::<Mode>()),
        "magazine" => variation(fields::<MagazineDefinition>()),
        "good" => variation(fields::<GoodDefinition>()),
        "class" => variation(fields::<ClassDefinition>()),
        "vehicle" => variation(fields::<VehicleDefinition>()),
        "template" => variation(fields::<TemplateDefinition>()),
        _ => panic!("`[[{name}]]` is not in the reference"),
    };
    // A site's `at` is read as a position, though the world's own definition holds a point.
    for key in keys.iter_mut().filter(|key| key.path == "at") {
        (key.shape, key.default) = (Shape::Position, None);
    }
    keys.sort_by_key(|key| key.path != "name");
    keys
}

#[test]
fn the_reference_and_the_schema_are_current() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    for (file, text) in [
        ("settings.md", markdown::page()),
        ("stock.md", stock::page()),
        ("scenario.schema.json", schema::text()),
    ] {
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(docs.join(file), &text).unwrap();
        }
        let kept = fs::read_to_string(docs.join(file)).unwrap().replace("\r\n", "\n");
        assert!(kept == text, "docs/{file} is stale; run `{}`", markdown::UPDATE);
    }
}

#[test]
fn every_default_in_the_reference_can_be_written_in_a_file() {
    let line = |key: &Key| Some(format!("{} = {}\n", key.path, key.default.as_ref()?));
    // Merely having one of these sections asks for hordes, or for an outbreak.
    let is_plain = |key: &&Key| !["hordes.", "outbreak."].iter().any(|s| key.path.starts_with(s));
    let text: String = settings().iter().filter(is_plain).filter_map(line).collect();
    let read =
        Source::text("defaults", text, "").read().unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(*read.settings(), RuntimeSettings::default());
    assert!(scenario::lists().all(|name| list(name).iter().all(|key| !key.description.is_empty())));
}
