//! Air combat, air defence, kill boxes, and a user's own activator.

use crate::game::{ObserverKind::*, *};

const AIR_COMBAT: &[(&str, &str)] =
    &[("air_combat.enabled", "true"), ("air_defence.enabled", "false")];

/// An airborne aircraft and anti-air far off, a parked aircraft, traffic at 4, 6 and 8 km, and men.
fn air_war(settings: &[(&str, &str)], kind: ObserverKind, height: f64) -> [bool; 7] {
    let mut game = Game::battlefield(settings);
    let [jet, gun, parked, near, middle, far] =
        [90_000.0, 50_000.0, 30_000.0, 4000.0, 6000.0, 8000.0].map(|x| game.vehicle(x, 1));
    let men = game.squad(3000.0, 2);
    (game.edit(jet).airborne, game.edit(gun).anti_air) = (true, true);
    game.put_with(1, kind, 0.0, |pilot| pilot.pose.height = height);
    game.run(5.0);
    game.real([jet, gun, parked, near, middle, far, men])
}

#[test]
fn air_combat_is_off_by_default() {
    assert_eq!(air_war(&[], Plane, 2000.0), [false; 7]);
}

#[test]
fn air_combat_makes_aircraft_and_anti_air_real_at_any_distance_and_traffic_well_ahead() {
    assert_eq!(air_war(AIR_COMBAT, Plane, 2000.0), [true, true, false, true, true, false, false]);
    assert_eq!(
        air_war(AIR_COMBAT, Helicopter, 90.0),
        [true, true, false, true, false, false, false]
    );
}

#[test]
fn distant_ground_vehicles_stay_virtual_until_the_player_lifts_off() {
    assert_eq!(air_war(AIR_COMBAT, Plane, 0.0), [true, true, false, false, false, false, false]);
}

#[test]
fn a_plane_vehicle_radius_of_0_stops_only_the_ground_circle() {
    let settings = [AIR_COMBAT, &[("air_combat.plane_radius", "0")]].concat();
    assert_eq!(air_war(&settings, Plane, 2000.0), [true, true, false, false, false, false, false]);
}

#[test]
fn air_combat_reacts_only_to_players_in_aircraft() {
    let settings = [AIR_COMBAT, &[("cameras", "true")]].concat();
    for kind in [Foot, Camera, Drone] {
        assert_eq!(air_war(&settings, kind, 500.0), [false; 7]);
    }
}

fn raid(settings: &[(&str, &str)]) -> (Game, SetId, [SetId; 4]) {
    let mut game = Game::battlefield(settings);
    let [jet, near, far, own, truck] =
        [0.0, 3900.0, 4100.0, 1000.0, 500.0].map(|x| game.vehicle(x, 2));
    game.edit(jet).airborne = true;
    for (set, side, anti_air) in
        [(near, 1, true), (far, 1, true), (own, 0, true), (truck, 1, false)]
    {
        (game.edit(set).side, game.edit(set).anti_air) = (side, anti_air);
    }
    game.run(5.0);
    (game, jet, [near, far, own, truck])
}

#[test]
fn air_defence_spawns_only_enemy_anti_air_within_4000_m_and_releases_it_90_s_after() {
    let (mut game, jet, sets) = raid(&[]);
    assert_eq!(game.real(sets), [true, false, false, false]);
    assert_eq!(
        (game.why(sets[0]).as_str(), game.in_host.len()),
        ("real, claimed by air-defence", 3)
    );
    game.edit(jet).place = [-9000.0, 0.0].into();
    assert_about(game.seconds_until_virtual(sets[0]), 90.0);
}

#[test]
fn air_defence_can_be_turned_off_and_keeps_to_the_cap() {
    for setting in
        [("air_defence.enabled", "false"), ("air_defence.radius", "0"), ("max_groups", "0")]
    {
        assert!(raid(&[setting]).0.in_host.is_empty(), "{setting:?}");
    }
}

#[test]
fn a_kill_box_is_read_from_its_marker_however_it_is_spelt() {
    let radius =
        |text| KillBox::from_marker([0.0, 0.0], text).map(|found| found.map(|found| found.radius));
    for text in [
        "KILLBOX 2km",
        "KILLBOX 2000",
        " killbox 2 KM north",
        "KillBox:2000m",
        "KILLBOX2.0km",
        "KILLBOX 2000 knoll",
    ] {
        assert_eq!(radius(text), Ok(Some(Some(2000.0))), "{text}");
    }
    for text in ["KILLBOX", "KILLBOX alpha", "KILLBOX - north"] {
        assert_eq!(radius(text), Ok(Some(None)), "{text}");
    }
    for text in ["", "RALLY 2km", "no KILLBOX", "KILLBOé"] {
        assert_eq!(radius(text), Ok(None), "{text}");
    }
    for (text, number) in [("KILLBOX 2,5km", "`2,5`"), ("KILLBOX -3", "`-3`"), ("KILLBOX 0", "`0`")]
    {
        assert!(radius(text).unwrap_err().to_string().ends_with(number), "{text}");
    }
}

fn kill_box(enabled: &str, text: &str, player: f64) -> (Game, [SetId; 4]) {
    let mut game = Game::battlefield(&[("kill_boxes.enabled", enabled)]);
    let sets = [1400.0, 1900.0, 4900.0, 5100.0].map(|x| game.squad(x, 1));
    game.spawner.set_kill_box(1, KillBox::from_marker([0.0, 0.0], text).unwrap().unwrap()).unwrap();
    game.put(1, Plane, -player);
    game.run(40.0);
    (game, sets)
}

#[test]
fn a_kill_box_is_at_most_5_km_defaults_to_the_radius_and_needs_a_player_within_10_km() {
    for (enabled, text, player, real) in [
        ("false", "KILLBOX 2km", 9900.0, 0),
        ("true", "KILLBOX", 9900.0, 1),
        ("true", "KILLBOX 2km", 9900.0, 2),
        ("true", "KILLBOX 80km", 9900.0, 3),
        ("true", "KILLBOX 2km", 10_100.0, 0),
    ] {
        let (game, sets) = kill_box(enabled, text, player);
        assert_eq!(game.real(sets), [0, 1, 2, 3].map(|at| at < real), "{text}");
    }
}

#[test]
fn deleting_the_marker_ends_a_kill_box() {
    let (mut game, sets) = kill_box("true", "KILLBOX", 5000.0);
    assert!(game.spawner.remove_kill_box(1));
    assert_about(game.seconds_until_virtual(sets[0]), 0.0);
}

/// Claims set 1 from its third scan on.
#[derive(Default)]
struct Alarm {
    scans: u8,
}

impl Activator for Alarm {
    fn name(&self) -> &str {
        "alarm"
    }
    fn claim(&mut self, _: &Scene<'_>, claims: &mut Claims<'_>) {
        self.scans += 1;
        if self.scans >= 3 {
            claims.add(SetId(1), Importance::High);
            claims.add(SetId(404), Importance::High);
        }
    }
    fn save(&self) -> Option<(u32, Vec<u8>)> {
        Some((2, vec![self.scans]))
    }
    fn load(&mut self, version: u32, bytes: &[u8]) -> Result<(), String> {
        assert_eq!(version, 2);
        self.scans = bytes[0];
        Ok(())
    }
}

#[test]
fn a_users_activator_claims_under_its_name_and_keeps_its_section_through_saves() {
    let mut game = Game::battlefield(&[]);
    let squad = game.squad(0.0, 1);
    game.spawner.add_activator(Box::<Alarm>::default()).unwrap();
    let again = game.spawner.add_activator(Box::<Alarm>::default());
    assert_eq!(again, Err(Error::DuplicateActivator("alarm".into())));
    game.run(4.0);
    assert_eq!(game.why(squad), "real, claimed by alarm");
    assert_eq!(game.spawner.explain(&game.land, squad).importance, Importance::High);

    // The section outlasts a run in which the activator is not registered.
    for _ in 0..2 {
        game.spawner =
            Spawner::restore(SpawnSettings::default(), game.spawner.durable_record(), None)
                .unwrap();
        game.run(2.0);
    }
    assert_eq!(game.stage(squad), Stage::Virtual);
    game.spawner.add_activator(Box::<Alarm>::default()).unwrap();
    game.run(1.1);
    assert_eq!(game.stage(squad), Stage::Real);
}

#[test]
fn an_activator_that_refuses_its_section_is_an_error_that_names_it() {
    struct Newer;
    impl Activator for Newer {
        fn name(&self) -> &str {
            "alarm"
        }
        fn claim(&mut self, _: &Scene<'_>, _: &mut Claims<'_>) {}
        fn load(&mut self, version: u32, _: &[u8]) -> Result<(), String> {
            Err(format!("version {version} is unknown"))
        }
    }
    let mut spawner = Game::battlefield(&[]).spawner;
    spawner.add_activator(Box::<Alarm>::default()).unwrap();
    let saved = spawner.durable_record();
    let mut loaded = Spawner::restore(SpawnSettings::default(), saved.clone(), None).unwrap();
    let error = loaded.add_activator(Box::new(Newer)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "activator `alarm` could not load its save: version 2 is unknown"
    );
    assert_eq!(loaded.durable_record(), saved);
}
