use alife_horde::outbreak::{Goods, Outbreak, OutbreakSettings};
use serde_json::{from_value, json};

use crate::server::*;
use crate::with;

#[test]
fn the_defaults_are_those_that_server_owners_know() {
    let known = "max_hordes=5 interval=25m chance_percent=50 min_size=100 max_size=200 \
        max_population=500 lifetime=26m pause_below_fps=25 resume_at_fps=30 min_players=2 \
        activation_radius=1000 min_player_distance=20 sight_distance=200 spacing=2.5 pace=250ms \
        max_failures=10 removal_batch=3 max_corpses=25 release_locations=true roam.enabled=false";
    assert_eq!(with(HordeSettings::default(), known), HordeSettings::default());
}

#[test]
fn settings_that_contradict_each_other_are_refused_by_key() {
    let mut director = Server::new("").director;
    for (change, key) in [
        ("max_size=99", "max_size"),
        ("max_population=99", "max_population"),
        ("resume_at_fps=24", "resume_at_fps"),
        ("roam.leave_distance=999", "roam.leave_distance"),
    ] {
        let error = director.set_settings(with(HordeSettings::default(), change)).unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
        assert_eq!(director.settings().max_size, 10);
    }
}

#[test]
fn definitions_need_only_what_differs_from_the_defaults_and_refuse_a_misspelt_key() {
    let location: Location = from_value(json!({"name": "Mill", "at": [1, 2]})).unwrap();
    assert_eq!(location, Location::new("Mill", [1.0, 2.0], 100.0));
    let loadout =
        json!({"classes": [{"class": "Walker"}], "loot": [{"class": "Rag", "quantity": [1, 3]}]});
    let loadout: Loadout = from_value(loadout).unwrap();
    assert_eq!(loadout, walkers().loot(ItemRoll::new("Rag", 100.0).quantity(1, 3)));
    assert!(from_value::<Location>(json!({"name": "Mill", "at": [1, 2], "radios": 5})).is_err());

    let both = (location, loadout);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&both).unwrap()), Ok(both));
}

#[test]
fn a_wrong_definition_is_refused_with_its_name_and_the_cause() {
    let rag = ItemRoll::new("Rag", 5.0);
    let at = |x, radius| vec![Location::new("Mill", [x, 0.0], radius)];
    for (locations, loadout, cause) in [
        ([at(0.0, 1.0), at(9.0, 1.0)].concat(), walkers(), "location `Mill`: there are two"),
        (at(f64::NAN, 1.0), walkers(), "location `Mill`: a position"),
        (at(0.0, -1.0), walkers(), "location `Mill`: a radius"),
        (at(0.0, 1.0), Loadout::new("Army").class("Private", 1.0), "no loadout `Default`"),
        (vec![], Loadout::new("Army").class("Private", 0.0), "loadout `Army`: it needs a class"),
        (vec![], walkers().class("Runner", -1.0), "`Runner` has a weight of -1"),
        (vec![], walkers().loot(ItemRoll::new("Rag", 101.0)), "`Rag` has a chance of 101"),
        (vec![], walkers().loot(rag.clone().quantity(3, 2)), "`Rag` has a quantity of 3 to 2"),
        (vec![], walkers().attachment(rag.condition(0.0, f64::NAN)), "`Rag` has a condition"),
    ] {
        let error = Catalogue::new(locations, vec![loadout]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn numbers_that_mean_nothing_stop_at_the_boundary() {
    let mut server = Server::new("");
    let director = &mut server.run_to("15s").director;
    let before = director.durable_record();
    assert_eq!(Player::living(1, [f64::NAN, 0.0]), Err(Error::BadPlace));
    assert_eq!(director.handle_moved(1, [0.0, 1e300]), Err(Error::BadPlace));
    assert_eq!(director.handle_frame_rate(f64::NAN), Err(Error::BadFrameRate));
    let endless = Area::new([0.0, 0.0], f64::INFINITY);
    assert_eq!(director.handle_noise(endless), Err(Error::BadRadius));
    assert_eq!(director.set_event_area(1, endless), Err(Error::BadRadius));
    assert_eq!(director.set_shelter(1, Shelter::SafeZone(endless)), Err(Error::BadRadius));
    assert!(director.dismiss(HordeId::new(9).unwrap()).is_err());
    assert_eq!(director.durable_record(), before);
}

#[test]
fn a_wrong_loot_list_is_refused_with_its_entry() {
    for (list, cause) in [
        ("Kit:4-2", "`Kit:4-2` has its greatest quantity first"),
        ("Kit:two", "`Kit:two` is not like"),
        ("Kit:-1", "`Kit:-1` is not like"),
        (":3", "names no class"),
        ("Kit:0", "every quantity is 0"),
        ("", "no human faction has goods"),
    ] {
        let settings =
            with(OutbreakSettings::default(), &format!("caches.enabled=true caches.loot={list}"));
        let error = Outbreak::new(settings, vec![Goods::new("army")], 1).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn there_are_1_to_50_caches() {
    let accepted =
        ["0", "1", "50", "51"].map(|n| OutbreakSettings::default().set("caches.count", n).is_ok());
    assert_eq!(accepted, [false, true, true, false]);
}
