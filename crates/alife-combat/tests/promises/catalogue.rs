//! Units, rosters and settings as data.

use alife_combat::{Armour, Catalogue, CombatSettings, Force, Roster, Rules, Span, read_units};

use crate::catalogue;

#[test]
fn the_stock_catalogue_has_the_promised_units() {
    let names = "rifleman machine-gunner anti-tank car apc tank anti-air artillery helicopter plane boat zombie";
    assert_eq!(Force::parse(names, &Catalogue::default()).unwrap().count(), 12);
    assert_eq!(
        Catalogue::from_definition(&Catalogue::default().definition()),
        Ok(Catalogue::default())
    );
}

#[test]
fn a_definition_changes_only_what_it_names_and_keeps_ids() {
    let changed = catalogue(
        "[[unit]]\nname = 'Tank'\nattack = 2\n[[unit]]\nname = 'T-72'\nlike = 'tank'\nreach = 900",
    );
    assert_eq!(changed.id("tank"), Catalogue::default().id("TANK"));
    let new = changed.unit(changed.require("t-72").unwrap()).unwrap();
    assert_eq!(
        (new.name.as_str(), new.armour, new.attack, new.toughness),
        ("T-72", Armour::Heavy, 2.0, 12.0)
    );
    assert_eq!(changed.changes().units.len(), 2);
    assert_eq!(Catalogue::from_definition(&changed.changes()).as_ref(), Ok(&changed));
    let bytes = postcard::to_allocvec(&changed.definition()).unwrap();
    assert_eq!(Catalogue::from_definition(&postcard::from_bytes(&bytes).unwrap()), Ok(changed));
}

#[test]
fn a_saved_catalogue_comes_back_the_same_when_only_the_rifleman_has_a_reach() {
    let changed = catalogue("[[unit]]\nname = 'new'\n[[unit]]\nname = 'rifleman'\nreach = 50");
    assert_eq!(Catalogue::from_definition(&changed.definition()), Ok(changed));
}

#[test]
fn a_bad_definition_names_its_cause_and_changes_nothing() {
    for (text, cause) in [
        ("pace = 0", "`pace` is 0, which is not from 0.001 to 1000"),
        ("[[unit]]\nname = 'a'\ntoughness = nan", "unit `a`: `toughness` is NaN"),
        ("[[unit]]\nname = 'a'\nwounds = 0", "unit `a`: `wounds` is 0"),
        ("[[unit]]\nname = 'a'\nlike = 'b'", "unit `a`: there is no unit `b`"),
        ("[[unit]]\nname = 'a'\nweapons = ['ray']", "unit `a`: weapon `ray`: it is not defined"),
        ("[[unit]]\nname = 'a'\n[[unit]]\nname = 'A'", "unit `A`: it is defined twice"),
        ("[[unit]]\nname = 'a b'", "unit `a b`: it has a space"),
        ("[[unit]]\nattack = 2", "unit ``: it has no name"),
        ("pace = 2\n[[weapon]]\nname = 'rifle'\ndamage.air = -1", "weapon `rifle`: `damage` is -1"),
    ] {
        let mut catalogue = Catalogue::default();
        let refusal =
            catalogue.apply(&read_units(text.as_bytes()).unwrap()).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
        assert_eq!(catalogue, Catalogue::default());
    }
}

#[test]
fn a_roster_reads_the_same_in_any_spelling() {
    for text in [
        "rifleman:5 tank:1",
        " rifleman : 5,\ttank ",
        "rifleman:2; tank:1; RIFLEMAN:3 car:0",
        "rifleman:5\u{a0}tank:01",
    ] {
        assert_eq!(text.parse::<Roster>().unwrap().to_string(), "rifleman:5 tank:1");
    }
}

#[test]
fn a_bad_roster_names_its_cause() {
    for (text, cause) in [
        ("", "lists nobody"),
        ("heavy gunner:3", "`heavy` needs a count, or a hyphen"),
        ("rifleman:0", "lists nobody"),
        ("rifleman 8", "`8` is a count with no unit"),
        ("rifleman:1,000", "`000` is a count with no unit"),
        ("rifleman:-1", "no whole number"),
        ("rifleman:2.5", "no whole number"),
        (":3", "has no name"),
        ("rifleman:99999999999999999999", "past 500,000"),
        ("riflemen:3", "there is no unit `riflemen`; the catalogue has rifleman, "),
    ] {
        let refusal = Force::parse(text, &Catalogue::default()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn bad_settings_are_refused() {
    let refusal = |change: fn(&mut CombatSettings)| {
        let (mut rules, mut settings) = (Rules::default(), CombatSettings::default());
        change(&mut settings);
        let refusal = rules.set_settings(settings).unwrap_err().to_string();
        assert_eq!(rules, Rules::default());
        refusal
    };
    assert_eq!(refusal(|settings| settings.speed = 2.0), "`speed`: 2 is not from 0.1 to 1.75");
    assert!(refusal(|settings| settings.range = f64::NAN).starts_with("`range`"));
    assert!(refusal(|settings| settings.round = Span::from_hours(1)).starts_with("`lull`"));
}
