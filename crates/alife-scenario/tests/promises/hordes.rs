use alife_runtime::horde::HordeEvent;
use alife_runtime::{Answer, Event, Observer, ObserverId, ObserverKind, Runtime, Span};
use alife_scenario::{ServerHordes, Source};
use alife_testkit::shared_file;

use crate::{built, field, problems};

const CONFIG: &str = r#"{"SpawnTime": 1.5, "MinInfectedCount": 5, "MaxInfectedCount": 9, "DeleteOnlyAlive": 1,
"HordeSpawnLocations": [{"m_Name": "Kéll", "m_Enabled": 0, "m_Position": [100, 200]}]}"#;

fn import(config: &[u8]) -> Result<ServerHordes, String> {
    ServerHordes::read(Some(("c.json", config)), None).map_err(|problems| problems.to_string())
}

/// Runs a second at a time, under a host that does all that it is asked.
fn run(runtime: &mut Runtime, seconds: u64, mut told: impl FnMut(u64, Event)) {
    for second in 0..seconds {
        runtime.advance(Span::from_secs(1));
        while let Some(request) = runtime.poll_request() {
            request
                .ticket()
                .into_iter()
                .for_each(|ticket| runtime.answer(ticket, Answer::Done).unwrap());
        }
        std::iter::from_fn(|| runtime.poll_event()).for_each(|(_, event)| told(second, event));
    }
}

#[test]
fn a_servers_file_reads_the_same_however_it_is_spelt() {
    let clean = import(CONFIG.as_bytes()).unwrap();
    assert_eq!((clean.settings.interval, clean.settings.keep_corpses), (Span::from_secs(90), true));
    assert_eq!((clean.corrections.len(), clean.definition.locations[0].enabled), (0, false));
    let utf16 = [0xfeff].into_iter().chain(CONFIG.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_eq!(import(&utf16.collect::<Vec<_>>()).unwrap(), clean);
    for (from, to) in [
        ("{\"SpawnTime\": 1.5", "\u{feff}// Ours\r\n{\"spawntime\": \"1.5\""),
        ("Alive\": 1", "Alive\": true"),
        ("[100, 200]}]", "[100.0, 35.2, 2e2],},]"),
        ("[100, 200]", "\"100 35.2 200\""),
    ] {
        assert_eq!(import(CONFIG.replace(from, to).as_bytes()).unwrap(), clean, "{to}");
    }
}

#[test]
fn what_is_out_of_range_is_corrected_and_reported() {
    let config = CONFIG.replace(": 5,", ": 50, \"SpawnChancePercent\": 140, \"DespawnTim\": 3,");
    let ServerHordes { settings, corrections, .. } = import(config.as_bytes()).unwrap();
    assert_eq!((settings.chance_percent, settings.min_size), (100, 50));
    assert_eq!(
        corrections.iter().map(|correction| correction.cause()).collect::<Vec<_>>(),
        [
            "`SpawnChancePercent`: 140 is not from 0 to 100, so it is 100",
            "`MaxInfectedCount`: 9 is less than `MinInfectedCount`, so it is 50",
            "`DespawnTim`: it is not a known key, so it is left out; did you mean `DespawnTime`?",
        ]
    );
}

#[test]
fn an_item_with_no_chance_is_certain_and_reported() {
    let file =
        br#"{"HordeLoadouts": [{"Infected": [{"ClassName": "A"}], "Loot": [{"ClassName": "B"}]}]}"#;
    let server = ServerHordes::read(None, Some(("l.json", file))).unwrap();
    assert_eq!(server.definition.loadouts[0].loot[0].chance_percent, 100.0);
    assert!(server.corrections[0].cause().ends_with("`Chance`: it is missing, so it is 100"));
}

#[test]
fn what_could_mean_anything_is_refused_with_its_cause() {
    for (text, cause) in [
        (CONFIG.replace("1.5", "\"soon\""), "c.json: `SpawnTime`: `soon` is not a number"),
        (CONFIG.replace("[100, 200]", "[100]"), "location `Kéll`, `m_Position`: write [east"),
        (CONFIG.replace("1.5,", "1.5"), "line 1"),
        ("[".repeat(100_000), "nests more than 16 deep"),
        (r#"{"HordeLoadouts": []}"#.into(), "not a file of horde settings"),
    ] {
        let refusal = import(text.as_bytes()).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn mistakes_in_the_tables_are_reported_at_their_lines() {
    let text = "[[hordes.location]]\nname = \"Farm\"\nat = [5, 5]\nloadout = \"Defalt\"\n\
        [outbreak]\nfactions = [\"rde\"]";
    assert_eq!(
        problems(&field(text)),
        [
            "war.toml, line 11: there is no loadout `Defalt`; did you mean `Default`?",
            "war.toml, line 13: there is no side or faction `rde`; did you mean `red`?",
        ]
    );
}

#[test]
#[ignore = "needs the real maps in ../shared"]
fn maltas_hordes_form_and_end_within_the_servers_limits() {
    let path = shared_file("scenarios/malta-hordes.toml");
    let source = Source::file(path).unwrap().set("hordes.chance_percent", "100");
    assert_eq!(source.read().unwrap().corrections().len(), 3);
    let (mut runtime, mut formed, mut lives) = (built(&source), Vec::new(), Vec::new());
    let player =
        Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [11_300.0, 10_800.0]);
    runtime.observe(player).unwrap();
    run(&mut runtime, 2400, |second, event| match event {
        Event::Horde(HordeEvent::Formed { size, .. }) => formed.push((second, size)),
        Event::Horde(HordeEvent::Ended { .. }) => lives.push(second - formed[lives.len()].0),
        _ => {}
    });
    assert!(
        formed.len() == 3 && formed.iter().all(|(_, size)| (40..=90).contains(size)),
        "{formed:?}"
    );
    assert!(lives.len() == 2 && lives.iter().all(|life| (900..915).contains(life)), "{lives:?}");
}

#[test]
fn the_outbreak_takes_its_island_town_by_town() {
    let (mut runtime, mut falls) = (built(&Source::find("outbreak").unwrap()), Vec::new());
    run(&mut runtime, 7200, |second, event| {
        falls.extend(matches!(event, Event::TownFell { .. }).then_some(second));
    });
    assert!(falls.len() >= 4 && falls[falls.len() - 1] - falls[0] > 1800, "{falls:?}");
    assert!(!runtime.outbreak().unwrap().caches().is_empty());
}
