//! The settings file: the director's figures, and the locations.

use std::collections::BTreeMap;

use alife_core::settings::Settings;
use alife_core::{Point, Span};
use alife_runtime::horde::{HordeSettings, Location};

use super::Findings;
use super::json::{Fields, Json, number_of};
use super::loadouts::{DEFAULT, check_version};

const LOCATIONS: &str = "HordeSpawnLocations";
/// No map is this many metres across.
const FARTHEST: f64 = 1e7;
/// When the frame rate to resume at is too low, the mod puts it this far above the one to pause at.
const RESUME_GAP: f64 = 5.0;
const HIGHEST_FPS: f64 = 1000.0;

/// How a server writes a value.
#[derive(Clone, Copy)]
enum Form {
    Count,
    Number,
    Switch,
    /// A whole number, with its least value.
    Minutes(f64),
}

/// The server's key, ours, and its form.
const KEYS: [(&str, &str, Form); 18] = [
    ("ActiveHordeMax", "max_hordes", Form::Count),
    ("SpawnTime", "interval", Form::Minutes(1.0)),
    ("SpawnChancePercent", "chance_percent", Form::Count),
    ("DespawnTime", "lifetime", Form::Minutes(0.0)),
    ("MinInfectedCount", "min_size", Form::Count),
    ("MaxInfectedCount", "max_size", Form::Count),
    ("HordeActiveInfectedMax", "max_population", Form::Count),
    ("PauseSpawningBelowFPS", "pause_below_fps", Form::Number),
    ("ResumeSpawningAboveFPS", "resume_at_fps", Form::Number),
    ("SpawnOnlyNearPlayers", "only_near_players", Form::Switch),
    ("MinimumPlayersOnline", "min_players", Form::Count),
    ("PlayerActivationRadius", "activation_radius", Form::Number),
    ("MinimumPlayerSpawnDistance", "min_player_distance", Form::Number),
    ("DeleteOnlyAlive", "keep_corpses", Form::Switch),
    ("ReleaseHordeLocations", "release_locations", Form::Switch),
    ("SendSpawnMessage", "announce_start", Form::Switch),
    ("SendDespawnMessage", "announce_end", Form::Switch),
    ("SendSpawnLocation", "announce_location", Form::Switch),
];

pub(super) fn read(
    mut file: Fields,
    loadouts: &[&str],
    findings: &mut Findings,
) -> (HordeSettings, Vec<Location>) {
    if !file.has(LOCATIONS) && !KEYS.iter().any(|(key, ..)| file.has(key)) {
        file.refuse(LOCATIONS, "it is missing, so this is not a file of horde settings", findings);
    }
    check_version(&mut file, findings);
    let mut settings = HordeSettings::default();
    for (key, ours, form) in KEYS {
        let range = settings.setting(ours).ok().and_then(|setting| setting.range);
        let (least, greatest) = range.unwrap_or_default();
        let text = match form {
            Form::Count => file.count(key, least..=greatest, findings).map(|n| n.to_string()),
            Form::Number => file.number(key, least..=greatest, findings).map(|n| n.to_string()),
            Form::Switch => file.switch(key, findings).map(|is_on| is_on.to_string()),
            Form::Minutes(least) => (file.number(key, least..=greatest / 60.0, findings))
                .map(|minutes| Span::from_secs_f64(minutes * 60.0).to_string()),
        };
        if let Some(Err(error)) = text.map(|text| settings.set(ours, &text)) {
            file.refuse(key, error, findings);
        }
    }
    reconcile(&mut settings, &file, findings);
    let mut names = BTreeMap::new();
    let entries = file.objects(LOCATIONS, findings).into_iter();
    let locations = entries.filter_map(|entry| location(entry, loadouts, &mut names, findings));
    let locations = locations.collect();
    file.finish(findings);
    (settings, locations)
}

/// Corrects settings that contradict each other, in the way that the mod does.
fn reconcile(settings: &mut HordeSettings, file: &Fields, findings: &mut Findings) {
    let cap = settings.max_population;
    if settings.min_size > cap {
        let cause =
            format!("{} is more than `HordeActiveInfectedMax`, so it is {cap}", settings.min_size);
        file.correct("MinInfectedCount", cause, findings);
        settings.min_size = cap;
    }
    let (least, greatest) = (settings.min_size, settings.max_size);
    if greatest < least {
        let cause = format!("{greatest} is less than `MinInfectedCount`, so it is {least}");
        file.correct("MaxInfectedCount", cause, findings);
        settings.max_size = least;
    }
    if settings.min_players == 0 {
        file.correct("MinimumPlayersOnline", "0 is less than 1, so it is 1", findings);
        settings.min_players = 1;
    }
    let (pause, resume) = (settings.pause_below_fps, settings.resume_at_fps);
    if pause > 0.0 && resume <= pause {
        let raised = (pause + RESUME_GAP).min(HIGHEST_FPS);
        let cause = format!("{resume} is not above `PauseSpawningBelowFPS`, so it is {raised}");
        file.correct("ResumeSpawningAboveFPS", cause, findings);
        settings.resume_at_fps = raised;
    }
}

fn location(
    mut entry: Fields,
    loadouts: &[&str],
    names: &mut BTreeMap<String, u32>,
    findings: &mut Findings,
) -> Option<Location> {
    let written = entry.text("m_Name", findings);
    let name = unused_name(written.as_deref().unwrap_or("Location"), names);
    if written.as_ref() != Some(&name) {
        entry.correct("m_Name", format!("it is missing or taken, so it is `{name}`"), findings);
    }
    entry.call("location", &name);
    let Some(position) = entry.take("m_Position", findings) else {
        entry.correct("m_Position", "it is missing, so the location is left out", findings);
        return None;
    };
    let at =
        point_of(position).map_err(|cause| entry.refuse("m_Position", cause, findings)).ok()?;
    if at == Point::default() {
        entry.correct("m_Position", "[0, 0] is no place, so the location is left out", findings);
        return None;
    }
    let mut location = Location::new(name, at, 100.0);
    location.radius =
        entry.number("m_SpawnAreaSize", 1.0..=100_000.0, findings).unwrap_or(location.radius);
    location.enabled = entry.switch("m_Enabled", findings).unwrap_or(true);
    let category = entry.text("m_Category", findings).unwrap_or(DEFAULT.into());
    let named = |wanted: &str| {
        let exact = loadouts.iter().find(|name| **name == wanted);
        let wanted = wanted.to_lowercase();
        exact.or_else(|| loadouts.iter().find(|name| name.to_lowercase() == wanted)).copied()
    };
    let own = named(&category);
    if own.is_none() && !category.eq_ignore_ascii_case(DEFAULT) {
        let cause = format!("there is no loadout `{category}`, so it is `{DEFAULT}`");
        entry.correct("m_Category", cause, findings);
    }
    location.loadout = own.or_else(|| named(DEFAULT)).unwrap_or(Location::ANY_LOADOUT).into();
    entry.finish(findings);
    Some(location)
}

/// `names` holds each name in use, with the last number that was put after it.
fn unused_name(wanted: &str, names: &mut BTreeMap<String, u32>) -> String {
    let mut name = wanted.to_owned();
    while names.contains_key(&name) {
        let number = names.entry(wanted.into()).or_insert(1);
        *number += 1;
        name = format!("{wanted} {number}");
    }
    names.insert(name.clone(), 1);
    name
}

/// East and north, from a list or from text. Of three numbers the middle one is the height.
fn point_of(position: Json) -> Result<Point, String> {
    const FORMS: &str = "write [east, north] or [east, height, north], in metres";
    let numbers: Result<Vec<f64>, String> = match position {
        Json::Word(text) => {
            let parts = text.split_whitespace().map(|part| part.trim_end_matches(','));
            parts.map(number_of).collect()
        }
        Json::List(items) => (items.iter())
            .map(
                |item| {
                    if let Json::Word(word) = item { number_of(word) } else { Err(FORMS.into()) }
                },
            )
            .collect(),
        Json::Null | Json::Object(_) => Err(FORMS.into()),
    };
    match numbers?[..] {
        [x, y] | [x, _, y] if x.abs().max(y.abs()) <= FARTHEST => Ok(Point::new(x, y)),
        _ => Err(FORMS.into()),
    }
}
