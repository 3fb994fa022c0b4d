//! A server's two horde files, parted by the first zero byte: whatever is accepted makes a director.

#![no_main]

use alife_horde::{Catalogue, Director, Now, Span, WorldTime};
use alife_scenario::{Problems, ServerHordes};

const CONFIG: &[u8] = br#"{"ActiveHordeMax": 3, "SpawnTime": 10, "SpawnChancePercent": 80, "DespawnTime": 15,
"MinInfectedCount": 40, "MaxInfectedCount": 90, "HordeActiveInfectedMax": 200, "PauseSpawningBelowFPS": 20,
"ResumeSpawningAboveFPS": 28, "SpawnOnlyNearPlayers": 0, "HordeSpawnLocations": [
{"m_Name": "A", "m_Category": "Army", "m_SpawnAreaSize": 120, "m_Enabled": 1, "m_Position": [950.5, 1450]},
{"m_Name": "B", "m_Position": "1 2 3"}]}"#;
const LOADOUTS: &[u8] =
    br#"{"Version": 3, "HordeLoadouts": [{"Category": "Army", "Infected": [{"ClassName": "W",
"Weight": 4}], "Loot": [{"ClassName": "B", "Chance": 12.5, "QuantityMin": 1, "QuantityMax": 2,
"ConditionMin": 40, "ConditionMax": 90}]}]}"#;

fn check(config: &[u8], loadouts: &[u8]) {
    match ServerHordes::read(Some(("config", config)), Some(("loadouts", loadouts))) {
        Ok(ServerHordes { settings, definition, corrections, .. }) => {
            assert!(corrections.len() <= Problems::LIMIT);
            let catalogue = Catalogue::new(definition.locations, definition.loadouts).unwrap();
            let mut director = Director::new(settings, catalogue, 1, WorldTime::ZERO).unwrap();
            director.advance(Now::after(Span::from_hours(1)), &[]);
            assert!(director.reserved() <= director.settings().max_population);
        }
        Err(problems) => assert_ne!(problems.iter().len(), 0, "a refusal names its cause"),
    }
}

/// The file with the input written over a part of it, which reaches further than bytes alone do.
fn spliced(file: &[u8], input: &[u8]) -> Vec<u8> {
    let [high, low, length, rest @ ..] = input else { return file.into() };
    let start = usize::from(u16::from_be_bytes([*high, *low])) % file.len();
    let end = (start + usize::from(length % 16)).min(file.len());
    [&file[..start], rest, &file[end..]].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |byte| *byte == 0);
    check(files.next().unwrap_or_default(), files.next().unwrap_or(LOADOUTS));
    check(&spliced(CONFIG, bytes), LOADOUTS);
    check(CONFIG, &spliced(LOADOUTS, bytes));
});
