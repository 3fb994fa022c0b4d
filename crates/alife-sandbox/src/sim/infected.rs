//! Hordes and outbreaks, which some of the random worlds have.

use alife_runtime::horde::{Area, ItemRoll, Loadout, Location, Shelter};
use alife_runtime::world::{Site, Stimulus, StimulusKind};
use alife_runtime::{
    Chance, Entity, HordesDefinition, Place, Point, Runtime, RuntimeSettings, Settings,
};

use super::actions::{KEYS, any, any_group};
use super::worlds::{CELLAR, Choices, Mix, on_map, one_of, place};
use crate::Error;

/// The share of worlds that have hordes, and again of those that have an outbreak.
const SHARE: f64 = 0.35;
const LOOT: &str = "Tin";

/// Every one of these is set at the start, since the defaults do nothing in a trial's few minutes.
const HORDES: Choices = &[
    ("hordes.interval", &["3s", "20s"]),
    ("hordes.chance_percent", &["50", "100"]),
    ("hordes.max_hordes", &["1", "3"]),
    ("hordes.min_size", &["1", "4"]),
    ("hordes.max_size", &["4", "16"]),
    ("hordes.max_population", &["6", "30"]),
    ("hordes.min_players", &["0", "1"]),
    ("hordes.only_near_players", &["true", "false"]),
    ("hordes.lifetime", &["0s", "15s", "2m"]),
    ("hordes.pace", &["0s", "250ms", "1s"]),
    ("hordes.timeout", &["1s", "10s"]),
    ("hordes.max_corpses", &["0", "25"]),
    ("hordes.keep_corpses", &["true", "false"]),
    ("hordes.release_locations", &["true", "true", "false"]),
    ("hordes.roam.enabled", &["true", "false"]),
    ("hordes.roam.find_distance", &["200", "400"]),
    ("hordes.roam.leave_distance", &["400", "1200"]),
    ("hordes.roam.wander_interval", &["10s", "10m"]),
];

const OUTBREAK: Choices = &[
    ("outbreak.hunt_range", &["0", "100", "800"]),
    ("outbreak.garrison_range", &["50", "500"]),
    ("outbreak.infection", &["true", "true", "false"]),
    ("outbreak.rise_delay", &["0s", "5s"]),
    ("outbreak.max_risen", &["2", "100"]),
    ("outbreak.caches.enabled", &["true", "true", "false"]),
    ("outbreak.caches.count", &["1", "12"]),
    ("outbreak.caches.towns", &["fallen", "any"]),
    ("outbreak.caches.move_delay", &["0s", "10s"]),
];

/// Turns on whichever the world of this chance has, and gives the hordes' definition.
pub(super) fn introduce(
    settings: &mut RuntimeSettings,
    chance: &mut Chance,
    mix: Mix,
) -> Result<Option<HordesDefinition>, Error> {
    let [has_hordes, has_outbreak] = [(); 2].map(|()| mix.includes(chance, SHARE));
    for (key, values) in HORDES.iter().chain(OUTBREAK) {
        settings.set(key, one_of(chance, values))?;
    }
    settings.set("outbreak.caches.loot", &format!("{LOOT}:2-6"))?;
    let faction = one_of(chance, &["infected", "red"]);
    if has_outbreak {
        let horde = if has_hordes { faction } else { "red" };
        settings.set("outbreak.factions", one_of(chance, &["red", "marines", horde]))?;
    }
    let mut on_the_island = || Place::from(chance.point_within(Point::new(1500.0, 1500.0), 1200.0));
    let locations = [
        Location::new("Farm", on_the_island(), 80.0),
        Location::new("Shed", on_the_island(), 4.0),
        Location::new("Field", on_map(2, [500.0, 400.0]), 100.0),
        Location::new("Stairs", on_map(3, CELLAR[1]), 10.0),
    ];
    let walkers = Loadout::new("Default").class("Walker", 3.0).class("rifleman", 1.0);
    let mut hordes = HordesDefinition::new(locations, [walkers.loot(ItemRoll::new(LOOT, 50.0))]);
    hordes.faction = faction.into();
    Ok(has_hordes.then_some(hordes))
}

/// Some member of a horde, or of a faction of zombies.
fn any_zombie(runtime: &Runtime, chance: &mut Chance) -> Option<Entity> {
    let zombies = runtime.world().members().filter(|member| {
        runtime.outfit(member.id()).is_some()
            || runtime.settings().outbreak.is_zombie(&member.group().faction().name)
    });
    any(chance, zombies).map(|member| member.id().into())
}

/// Does something that only bears on hordes or an outbreak.
pub(super) fn meddle(runtime: &mut Runtime, chance: &mut Chance) -> Option<()> {
    let (key, area) = (chance.between(0, KEYS - 1), Area::new(place(runtime, chance), 400.0));
    let player = any(chance, runtime.world().players()).map(|player| player.id());
    let (zombie, is_set) = (any_zombie(runtime, chance), chance.happens(0.6));
    match chance.below(16) {
        0..=2 => {
            let choices = one_of(chance, &[HORDES, OUTBREAK]);
            let (key, values) = one_of(chance, choices);
            runtime.set(key, one_of(chance, values)).ok()
        }
        3 => runtime.dismiss_horde(chance.pick(runtime.hordes()?.hordes())?.id()).ok(),
        4 => runtime.set_shelter(key, is_set.then_some(Shelter::SafeZone(area))).ok(),
        5 => runtime.set_event_area(key, is_set.then_some(area)).ok(),
        6 => runtime.player_died(player?, zombie).ok(),
        7 => runtime.player_respawned(player?).ok(),
        8 => runtime.edit().stimulate(Stimulus::new(StimulusKind::Noise, area.centre, 3000.0)).ok(),
        9 | 10 => {
            let cache = any(chance, runtime.world().sites().filter(|it| it.kind() == "cache"));
            let cache = cache.map(Site::id)?;
            let left = runtime.world().goods_count(cache, LOOT) as i64;
            let mut edit = runtime.edit();
            if is_set { edit.add_goods(cache, LOOT, -left) } else { edit.remove_site(cache) }.ok()
        }
        11 | 12 => {
            let Entity::Member(member) = zombie? else { return None };
            runtime.edit().kill(member, player.map(Entity::from)).ok()
        }
        _ => {
            // The real are the host's to kill.
            let group = runtime.world().group(any_group(runtime, chance)?);
            let victim = any(chance, group.filter(|group| !group.is_real())?.members())?.id();
            runtime.edit().kill(victim, zombie).ok()
        }
    }
}
