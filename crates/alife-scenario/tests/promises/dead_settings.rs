//! What can have no effect gets a warning, and its nearest sound neighbour gets none.

use alife_scenario::Source;

use crate::{FIELD, field, warnings};

const MILL: &str = "[[site]]\nname = 'Mill'\nat = [9, 9]\nowner = 'red'\n";
const GUARDS: &str = "[[force]]\nside = 'red'\norders = 'guard'\n";
const HOLDERS: &str = "[[force]]\nside = 'red'\norders = 'hold'\n";

/// The text gives one warning, which has these words, and none once any one `cure` is set.
#[track_caller]
fn check(text: &str, words: &str, cures: &[(&str, &str)]) {
    let said = warnings(&field(text));
    assert!(said.len() == 1 && said[0].contains(words), "{said:?}");
    for (key, value) in cures {
        assert_eq!(warnings(&field(text).set(*key, *value)), [""; 0], "{key}");
    }
}

#[test]
fn replacements_from_a_stock_that_can_never_exist() {
    let from_stock = format!("{MILL}{GUARDS}[behaviour.replacements]\nsource = 'stock'\n");
    let cures = [
        ("site.Mill.stock.supplies", "1"),
        ("force.1.orders", "scavenge"),
        ("behaviour.salvage.roles", "guard"),
        ("behaviour.replacements.price", "0"),
        ("behaviour.faction.red.replacements.source", "endless"),
    ];
    check(&from_stock, "line 16: `behaviour.replacements.source` is `stock`, but", &cures);
    let misspelt = from_stock.replace("owner", "stock = { suplies = 9 }\nowner");
    check(&misspelt, "any `supplies`", &[("behaviour.goods.name", "suplies")]);
    let empty_handed = from_stock.replace("guard", "scavenge") + "[behaviour.goods]\nsalvage = 0";
    check(&empty_handed, "no force salvages", &[("behaviour.goods.salvage", "1")]);
}

#[test]
fn replacements_with_nobody_to_replace_or_no_source() {
    let endless = "[behaviour.faction.red.replacements]\nsource = 'endless'";
    check(&format!("{MILL}{HOLDERS}{endless}"), "with a role", &[("force.1.orders", "guard")]);
    let hunters = GUARDS.replace("guard", "hunt");
    check(&format!("{hunters}{endless}"), "no site", &[("terrain.min_sites", "1")]);
    let tuned = format!("{MILL}{GUARDS}[behaviour.replacements]\ninterval = '1m'");
    let sources = ["none", "endless"].map(|source| ("behaviour.replacements.source", source));
    check(&tuned, "its `source` is none", &sources);
}

#[test]
fn a_kind_of_site_that_no_site_has() {
    let raising = "[behaviour.replacements]\nsource = 'endless'\nkinds = ['twon']";
    let words = "line 17: `behaviour.replacements.kinds`: there is no site of the kind `twon`; did you mean `town`?";
    check(&format!("{MILL}{GUARDS}{raising}"), words, &[("site.Mill.kind", "twon")]);
    let sparing = "[behaviour.faction.red.capture]\nspared = ['base', 'shrine']";
    check(&format!("{MILL}{GUARDS}{sparing}"), "`shrine`", &[("site.Mill.kind", "shrine")]);
}

#[test]
fn the_tuning_of_a_role_that_nobody_has() {
    let hunting = format!("{MILL}{GUARDS}[behaviour.hunt]\nrange = 9");
    check(&hunting, "`behaviour.hunt` does nothing", &[("force.1.orders", "hunt")]);
    let avenging = format!("{MILL}{GUARDS}[behaviour.revenge]\ngroups = 3");
    let cures = [("behaviour.revenge.roles", "guard"), ("behaviour.revenge.enabled", "false")];
    check(&avenging, "`behaviour.revenge` does nothing", &cures);
}

#[test]
fn the_settings_of_a_feature_that_is_off_unless_that_is_written() {
    for (table, switch, on, off) in [
        ("[spawn.air_combat]\nplane_radius = 9", "spawn.air_combat.enabled", "true", "false"),
        ("[spawn.kill_boxes]\nmax_radius = 9", "spawn.kill_boxes.enabled", "true", "false"),
        ("[world.supplies]\nwater_lasts = '1h'", "world.supplies.thirst", "true", "false"),
    ] {
        let words = format!("does nothing, as `{switch}` is {off}");
        check(&format!("{HOLDERS}{table}"), &words, &[(switch, on), (switch, off)]);
    }
}

#[test]
fn tables_that_need_what_the_scenario_lacks() {
    let farm = "[[hordes.location]]\nname = 'Farm'\nat = [9, 9]\n";
    let caches = "[outbreak]\nfactions = ['red']\ncaches = { enabled = true, loot = ['Tin'] }";
    let goods = "[outbreak]\nfactions = ['red']\ngoods = [{ faction = 'blue', food = ['Tin'] }]";
    for (table, words, cure) in [
        ("patrol_radius = 50", "`patrol_radius`", ("force.1.orders", "patrol")),
        ("[[zone]]\nat = [9, 9]\nbans = []", "bans nothing", ("zone.1.bans", "['spawning']")),
        ("[[pool]]\nname = 'p'", "pool `p`", ("terms", "[{ name = 'red', pool = 'p' }]")),
        ("[[source]]\nname = 's'", "source `s`", ("terms", "[{ name = 'red', source = 's' }]")),
        ("[territory]\ngap = 9", "without `sides`", ("territory.sides", "['red']")),
        (&format!("{farm}enabled = false"), "no location", ("hordes.location.1.enabled", "true")),
        (
            &format!("{farm}[hordes.roam]\nrange = 9"),
            "`hordes.roam.range`",
            ("hordes.roam.enabled", "true"),
        ),
        ("[outbreak]\nfactions = ['blue']", "no zombies", ("force.1.side", "blue")),
        (caches, "no cache", ("site", "[{ name = 'Mill', at = [9, 9] }]")),
        (goods, "`outbreak.goods`", ("outbreak.caches.enabled", "false")),
        (
            "[[kill_box]]\nat = [9, 9]\n[spawn.kill_boxes]\nenabled = false",
            "kill boxes do nothing",
            ("spawn.kill_boxes.enabled", "true"),
        ),
        (
            "[[side]]\nname = 'green'\n[[force]]\nside = 'green'\norders = 'hunt'",
            "nobody to hunt",
            ("side.green.enemies", "['red']"),
        ),
    ] {
        check(&format!("{HOLDERS}{table}"), words, &[cure]);
    }
}

#[test]
fn keys_of_a_map_that_need_another() {
    let map =
        |keys: &str| format!("{MILL}{HOLDERS}[[map]]\nname = 'yard'\nopen = [99, 99]\n{keys}");
    check(&map("min_sites = 2"), "`min_sites`", &[("map.yard.town_sites", "true")]);
    check(&map("per_row = 2"), "`per_row`", &[("map.yard.count", "2")]);
    check(&map("count = 2\ngate_time = '9s'"), "`gate_time`", &[("map.yard.per_row", "2")]);
    let sized = format!("{HOLDERS}[[map]]\nname = 'isle'\nsize = 2000\ndensity = 1");
    check(&sized, "`size` does nothing", &[]);
}

#[test]
fn a_plain_that_flat_sea_floods() {
    let folder = tempfile::tempdir().unwrap();
    let said = |hills: usize, rest: &str, keys: &str| {
        let row = ["9 ".repeat(hills), format!("{rest} ").repeat(40 - hills), "\n".into()].concat();
        let header =
            "ncols 40\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 50\nNODATA_value -9999\n";
        std::fs::write(folder.path().join("plain.asc"), format!("{header}{}", row.repeat(40)))
            .unwrap();
        let text = FIELD.replace("open = [4000, 4000]", &format!("heights = 'plain.asc'\n{keys}"));
        let said = warnings(&Source::text("war.toml", text + HOLDERS, folder.path()));
        said.into_iter().filter(|warning| warning.contains("flat_sea")).collect::<Vec<_>>()
    };
    let flooded = said(4, "0", "");
    assert!(flooded.len() == 1 && flooded[0].contains("% of this map is sea"), "{flooded:?}");
    for (hills, rest, keys) in [
        (4, "0", "flat_sea = false"),
        (4, "0", "flat_sea = true"),
        (20, "0", ""),
        (4, "-9999", ""),
        (4, "-5", ""),
    ] {
        assert_eq!(said(hills, rest, keys), [""; 0], "{hills} {rest} {keys}");
    }
}
