use alife_core::settings::Kind;

use crate::{FIELD, built, field, problems, setting, source};

#[test]
fn the_file_wins_over_its_preset_and_a_set_over_both() {
    let file = source("preset = \"ambient\"\n[spawn]\nradius = 700\nmax_members = 64");
    let scenario = file.set("spawn.max_members", "32").read().unwrap();
    let spawn = &scenario.settings().spawn;
    assert_eq!((spawn.max_groups, spawn.radius, spawn.max_members), (None, 700.0, Some(32)));
}

#[test]
fn named_tables_merge_with_a_presets_and_other_lists_replace_them() {
    let text = r#"preset = "island"
        terrain.open = [2000, 2000]
        side = [{ name = "red", friends = ["green"] }, { name = "green" }]
        force = [{ side = "green", count = 2 }]"#;
    let runtime = built(&source(text));
    let world = runtime.world();
    let sides: Vec<_> =
        world.sides().map(|s| (world.side_name(s), world.census(s).groups)).collect();
    assert_eq!(sides, [("blue", 0), ("red", 0), ("green", 2)]);
}

#[test]
fn a_set_reaches_into_lists_by_name_by_number_and_all_at_once() {
    let more = "[[site]]\nname = \"Mosta\"\nat = [9, 9]\n[[force]]\nside = \"red\"\n[[force]]\nside = \"blue\"";
    let changed = field(more)
        .set("site.Mosta.owner", "red")
        .set("site.Mosta.at", "70,80")
        .set("force.*.count", "3")
        .set("force.2.count", "5")
        .set("class.rifleman.rank", "1");
    let runtime = built(&changed);
    let world = runtime.world();
    let (site, red) = (world.site_named("Mosta").unwrap(), world.side_named("red").unwrap());
    assert_eq!((site.owner(), site.place().point), (Some(red), [70.0, 80.0].into()));
    assert_eq!((world.census(red).groups, world.groups().count()), (3, 8));
    let rifleman = world.classes().iter().find(|class| class.name == "rifleman").unwrap();
    assert_eq!((rifleman.rank, rifleman.magazine.as_deref()), (1, Some("rifle")));

    let refusal = |key| problems(&field(more).set(key, "1")).remove(0);
    assert!(refusal("force.3.count").starts_with("--set force.3.count: there is no force `3`"));
    assert!(refusal("site.Mosat.radius").ends_with("`Mosta`?"));
    assert!(refusal("player.1.speed").ends_with("the scenario has no [[player]] entry"));
}

#[test]
fn every_setting_of_the_runtime_is_reachable_by_its_key() {
    let all_on =
        field("[outbreak]\nfactions = [\"red\"]\n[[hordes.location]]\nname = \"A\"\nat = [5, 5]");
    let settings = built(&all_on).describe_settings();
    assert!(settings.len() > 100);
    for known in settings {
        let nonsense = if matches!(known.kind, Kind::Text | Kind::List) { "{}" } else { "?" };
        assert!(all_on.clone().set(&known.key, &known.value).read().is_ok(), "{}", known.key);
        let refusal = all_on.clone().set(&known.key, nonsense).read().unwrap_err().to_string();
        assert!(refusal.contains(&format!("`{}`: ", known.key)), "{refusal}");
    }
}

#[test]
fn behaviour_is_tuned_for_all_and_for_one_faction() {
    let runtime = built(&field(
        "[behaviour.capture]\ntime = \"45s\"\n[behaviour.faction.red.capture]\ntime = \"5s\"",
    ));
    assert_eq!(setting(&runtime, "behaviour.capture.time").value, "45s");
    assert_eq!(setting(&runtime, "behaviour.faction.red.capture.time").value, "5s");
}

#[test]
fn groups_scales_the_forces_to_an_exact_total() {
    let forces =
        field("[[force]]\nside = [\"red\", \"blue\"]\ncount = 2\n[[force]]\nside = \"red\"");
    let runtime = built(&forces.set("groups", "101"));
    let world = runtime.world();
    let groups: Vec<_> = world.sides().map(|side| world.census(side).groups).collect();
    assert_eq!(groups, [41, 60]);
}

#[test]
fn a_units_file_lies_under_the_scenarios_own_units() {
    let folder = tempfile::tempdir().unwrap();
    let fitted = "[[unit]]\nname = \"ogre\"\nattack = 3\ntoughness = 9\n";
    std::fs::write(folder.path().join("fitted.toml"), fitted).unwrap();
    let text = format!("units = \"fitted.toml\"\n{FIELD}[[unit]]\nname = \"ogre\"\nattack = 4");
    let runtime = built(&alife_scenario::Source::text("war.toml", text, folder.path()));
    let catalogue = runtime.combat_rules().catalogue();
    let ogre = catalogue.unit(catalogue.id("ogre").unwrap()).unwrap();
    assert_eq!((ogre.attack, ogre.toughness), (4.0, 9.0));
}

#[test]
fn a_name_is_the_same_however_its_accents_are_written_but_a_path_is_kept() {
    let folder = crate::shore();
    std::fs::rename(folder.path().join("shore.asc"), folder.path().join("co\u{302}te.asc"))
        .unwrap();
    let text = "terrain.heights = \"co\u{302}te.asc\"\nside = [{ name = \"arme\u{301}e\" }]\n\
                site = [{ name = \"Café\", at = [9, 9] }]";
    let source = alife_scenario::Source::text("war.toml", text, folder.path());
    let runtime = crate::built(&source.set("site.Cafe\u{301}.owner", "armée"));
    let world = runtime.world();
    assert_eq!(world.sites().next().unwrap().owner(), Some(world.side_named("armée").unwrap()));
}
