//! Each behaviour can be turned off or tuned, for all or for one faction.

use alife_behaviour::{Behaviour, Errand, Stock};
use alife_world::*;

use crate::field::{Field, at, site};

#[test]
fn a_factions_settings_lie_over_its_sides_and_those_over_everyones() {
    let mut field = Field::still(&[])
        .with("investigate.groups", "5")
        .with("faction.blue.investigate.range", "3000")
        .with("faction.blue.investigate.enabled", "false")
        .with("faction.militia.investigate.enabled", "true");
    let groups = [("blue", 4900.0), ("militia", 2500.0), ("green", 2500.0), ("green", 4000.0)]
        .map(|(faction, x)| field.squad(faction, "roam", x));
    field.stimulate(Stimulus::new(StimulusKind::Noise, at(5000.0), 9000.0));
    field.run(1);
    assert_eq!(groups.map(|g| field.errand(g) == Errand::Investigate), [false, true, false, true]);
}

#[test]
fn turning_captures_on_in_a_running_world_takes_effect() {
    let mut field =
        Field::new(&[site("mill", 1000.0)]).with("faction.blue.capture.enabled", "false");
    field.squad("blue", "", 1000.0);
    field.run(100);
    assert_eq!(field.owner("mill"), "");
    field = field.with("faction.blue.capture.enabled", "true");
    field.run(31);
    assert_eq!(field.owner("mill"), "blue");
}

#[test]
fn every_section_can_be_turned_off_and_every_setting_reads_back() {
    let mut stock = Stock::new().with("faction.St. Elmo.look.take", "guard, hunt").unwrap();
    let settings = stock.settings();
    assert_eq!(settings.last().unwrap().key, "faction.St. Elmo.look.take");
    for setting in &settings {
        assert!(setting.live, "{}", setting.key);
        stock.set(&setting.key, &setting.value).unwrap();
        let section = setting.key.split('.').next().unwrap();
        let switch = format!("{section}.enabled");
        let has_switch = settings.iter().any(|other| other.key == switch);
        assert!(
            has_switch || ["budget", "faction", "replacements"].contains(&section),
            "{section}"
        );
    }
    assert_eq!(stock.settings(), settings);
}

#[test]
fn a_refused_setting_names_its_key_and_cause_and_changes_nothing() {
    let mut field = Field::new(&[]);
    field.run(1);
    let before = field.stock.save();
    for (key, value, cause) in [
        ("look.attack", "roam, hunter", "`hunter`"),
        ("budget.dial", "11", "10"),
        ("faction.red.aid.range", "0,3", "`0.3`"),
        ("faction.purple.aid.range", "3", "no side or faction `purple`"),
        ("goods.name", " ", "needs a name"),
        ("faction.red.budget.looks", "3", ""),
        ("faction.red", "3", ""),
        ("aid", "3", ""),
    ] {
        let error = field.stock.set(key, value).unwrap_err();
        assert!(error.key() == key && error.to_string().contains(cause), "{error}");
    }
    assert_eq!(field.stock.save(), before);
}

#[test]
fn a_mistyped_faction_is_caught_before_the_first_tick() {
    let field = Field::new(&[]).with("faction.blue.aid.enabled", "false");
    assert_eq!(field.stock.check(&field.world), Ok(()));
    let field = field.with("faction.bleu.aid.enabled", "false");
    assert_eq!(field.stock.check(&field.world).unwrap_err().key(), "faction.bleu.aid.enabled");
}
