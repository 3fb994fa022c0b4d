use super::*;

fn force(keys: &str) -> String {
    format!("[[force]]\n{}\n", keys.replace("; ", "\n"))
}

fn army() -> String {
    force("side = 'red'; count = 4; orders = 'hold'; around = [9, 9]; radius = 0")
        + &force(
            "side = 'blue'; count = 3; template = 'sentry'; around = [3900, 3900]; radius = 50",
        )
}

#[test]
fn an_added_force_is_placed_once_wherever_it_is_written() {
    let added = force("side = 'red'; count = 9; orders = 'hold'; around = [9, 9]; radius = 0");
    for text in [army() + &added, added.clone() + &army()] {
        let (after, loaded) = reload(&playing(&army()), &text);
        assert_eq!([groups_of(&after, "red"), groups_of(&after, "blue")], [13, 3]);
        assert_eq!(named(&loaded.applied), ["force 9 rifle-squad of red"]);
        assert_eq!(named(&loaded.unapplied), NONE);
        assert!(after.world().groups().all(|it| it.size() < 8 || it.orders().count() == 1));
    }
}

#[test]
fn a_second_force_just_like_the_first_is_placed_elsewhere() {
    let one = force("side = 'red'; count = 2");
    let (after, _) = reload(&playing(&one), &one.repeat(2));
    let places: Vec<_> = after.world().groups().map(|group| group.place()).collect();
    assert_eq!(places.len(), 4);
    assert!(!places[..2].contains(&places[2]) && !places[..2].contains(&places[3]));
}

#[test]
fn no_retuning_doubles_an_army_and_each_is_named() {
    let game = playing(&army());
    for (old, new) in [
        ("count = 4", "count = 40"),
        ("orders = 'hold'", "orders = 'patrol'"),
        ("around = [9, 9]", "around = [99, 9]"),
        ("count = 4\norders = 'hold'", "count = 5\ntemplate = 'tank'"),
        ("side = 'red'", "side = 'blue'"),
        ("side = 'red'\ncount = 4", "side = 'blue'\ncount = 9"),
        ("side = 'red'\ncount = 4\norders = 'hold'", "side = 'blue'\ncount = 9\ntemplate = 'tank'"),
        ("count = 4", "count = 6\nname = 'Guards'"),
    ] {
        let (after, loaded) = reload(&game, &army().replace(old, new));
        assert_eq!(after.world().groups().count(), 7, "{new}");
        assert_eq!((loaded.applied.len(), loaded.unapplied.len()), (0, 1), "{new}");
    }
    let thinned = army() + "[[template]]\nname = 'sentry'\nmembers = ['rifleman']";
    assert_eq!(named(&reload(&game, &thinned).1.unapplied), ["force 3 sentry of blue"]);
    let scaled = field(&army()).set("groups", "70");
    let (after, loaded) = reload_as(&game, &scaled, &LoadOptions::resume());
    assert_eq!((after.world().groups().count(), loaded.unapplied.len()), (7, 2));
}

#[test]
fn another_spelling_order_or_a_new_name_is_no_edit() {
    let respelt = force(
        "name = 'Watch'; radius = 50.0; around = '3900, 3900'; template = 'sentry'; count = 3; side = ['blue']; map = 'main'",
    ) + &force(
        "side = 'red'; count = 4; orders = 'hold'; around = [9.0, 9]; radius = 0; ambient = false",
    );
    let (_, loaded) = reload(&playing(&army()), &respelt);
    assert_eq!((loaded.applied, loaded.unapplied), (vec![], vec![]));
}

#[test]
fn one_force_is_retuned_while_another_is_inserted() {
    let red = |count: u32| force(&format!("side = 'red'; count = {count}"));
    let (after, loaded) = reload(&playing(&red(4)), &(red(20) + &red(5)));
    assert_eq!(groups_of(&after, "red"), 24);
    assert_eq!(named(&loaded.unapplied), ["force 5 rifle-squad of red"]);
}

#[test]
fn a_name_says_which_force_is_which() {
    let wave = |name: &str, keys: &str| force(&format!("name = '{name}'; side = 'red'; {keys}"));
    let game = playing(&wave("first", "count = 2"));
    let (after, loaded) = reload(
        &game,
        &(wave("second", "count = 2") + &wave("first", "count = 7; template = 'tank'")),
    );
    assert_eq!(
        after.world().groups().map(|it| it.template()).collect::<Vec<_>>(),
        ["rifle-squad"; 4]
    );
    assert_eq!(
        [named(&loaded.applied), named(&loaded.unapplied)],
        [["force second"], ["force first"]]
    );
    let twice = crate::problems(&field(&wave("first", "").repeat(2)));
    assert_eq!(twice, ["war.toml, line 13: there is already a force `first`"]);
}

#[test]
fn a_force_that_is_taken_out_and_put_back_is_not_placed_again() {
    let one = force("side = 'red'; count = 2");
    let (without, loaded) = reload(&playing(&one), "");
    assert_eq!(named(&loaded.unapplied), ["force 2 rifle-squad of red"]);
    assert_eq!(groups_of(&reload(&without, &one).0, "red"), 2);
    for keys in ["side = 'red'; count = 3", "side = 'red'; template = 'tank'", "side = 'blue'"] {
        let (after, loaded) = reload(&without, &force(keys));
        assert_eq!((after.world().groups().count(), loaded.unapplied.len()), (2, 1), "{keys}");
    }
    let (without, _) = reload(&playing(&force("name = 'A'; side = 'red'")), "");
    assert_eq!(reload(&without, &force("name = 'A'; side = 'blue'")).1.applied, []);
}

#[test]
fn a_force_that_moves_to_another_faction_of_its_side_is_the_same_force() {
    let marines = "[[faction]]\nname = 'marines'\nside = 'red'\n".to_owned();
    let game = playing(&(marines.clone() + &force("side = 'red'; count = 2")));
    let (after, _) = reload(&game, &(marines + &force("side = 'marines'; template = 'tank'")));
    assert_eq!(after.world().groups().count(), 2);
}

#[test]
fn a_force_with_nothing_in_common_with_one_that_is_gone_is_new() {
    let game = playing(&force("side = 'red'; count = 2"));
    let (after, _) = reload(&game, &force("side = 'blue'; template = 'tank'"));
    assert_eq!([groups_of(&after, "red"), groups_of(&after, "blue")], [2, 1]);
}

#[test]
fn the_advice_for_a_force_that_was_taken_for_another_works() {
    let keys = "side = 'blue'; count = 3";
    let (taken, loaded) = reload(&playing(&force("side = 'red'; count = 2")), &force(keys));
    assert!(loaded.unapplied[0].detail.ends_with("add a copy with a `name`"), "{loaded:?}");
    let copy = force(&format!("name = 'Relief'; {keys}"));
    for text in [force(keys) + &copy, copy + &force(keys)] {
        assert_eq!(groups_of(&reload(&taken, &text).0, "blue"), 3);
    }
}

#[test]
fn an_optional_force_that_was_left_out_is_placed_once_an_edit_makes_room() {
    let scouts = force("side = 'red'; around = [500, 500]; radius = 10; optional = true");
    let closed = scouts.clone() + "[[zone]]\nat = [500, 500]\nbans = ['entry']\n";
    let game = playing(&closed);
    assert_eq!(groups_of(&game, "red"), 0);
    let (game, unedited) = reload(&game, &closed);
    assert_eq!((unedited.applied, unedited.unapplied), (vec![], vec![]));

    let (_, still_closed) = reload(&game, &closed.replace("radius = 10", "radius = 20"));
    assert!(still_closed.unapplied[0].detail.contains("no ground"), "{still_closed:?}");
    let moved = closed.replace("around = [500, 500]", "around = [2000, 500]");
    for text in [scouts, moved] {
        let (after, loaded) = reload(&game, &text);
        assert_eq!(named(&loaded.applied).last().unwrap(), "force 1 rifle-squad of red");
        assert_eq!(groups_of(&after, "red"), 1);
    }
    assert_eq!(named(&reload(&game, "").1.unapplied), NONE);
}

#[test]
fn a_wiped_out_force_stays_dead_and_one_that_had_no_groups_can_gain_some() {
    let forces =
        |blue: u32| force("side = 'red'") + &force(&format!("side = 'blue'; count = {blue}"));
    let mut game = playing(&forces(0));
    for member in game.world().members().map(|member| member.id()).collect::<Vec<_>>() {
        game.edit().kill(member, None).unwrap();
    }
    let (after, _) = reload(&game, &forces(2));
    assert_eq!([groups_of(&after, "red"), groups_of(&after, "blue")], [0, 2]);
}

#[test]
fn added_spawn_points_take_keys_that_are_free() {
    let ambient = |side: &str| force(&format!("side = '{side}'; count = 2; ambient = true"));
    let game = playing(&ambient("red"));
    let (after, _) = reload(&game, &(ambient("blue") + &ambient("red")));
    let points = |runtime: &Runtime| -> Vec<_> {
        runtime.spawner().spawn_points().map(|(key, point, _)| (key, point.clone())).collect()
    };
    assert_eq!((points(&after).len(), &points(&after)[..2]), (4, &points(&game)[..]));
}

#[test]
fn a_force_that_cannot_start_is_named_and_tried_again() {
    let text = force("side = 'red'; around = [500, 500]; radius = 10");
    let mut game = playing("");
    let ban =
        alife_runtime::world::Zone::new([500.0, 500.0], 200.0, [alife_runtime::world::Ban::Entry]);
    let zone = game.edit().add_zone(ban).unwrap();
    let (mut after, loaded) = reload(&game, &text);
    assert!(loaded.unapplied[0].detail.contains("no ground"), "{loaded:?}");
    after.edit().remove_zone(zone).unwrap();
    assert_eq!(groups_of(&reload(&after, &text).0, "red"), 1);
}

#[test]
fn a_named_force_joins_those_of_a_preset() {
    let war = "preset = 'island'\nterrain.open = [9000, 9000]\n";
    let game = built(&crate::source(war));
    let reinforced = war.to_owned() + &force("name = 'Relief'; side = 'red'; count = 3");
    let (after, loaded) = reload_as(&game, &crate::source(&reinforced), &LoadOptions::resume());
    assert_eq!(groups_of(&after, "red"), groups_of(&game, "red") + 3);
    assert_eq!(named(&loaded.unapplied), NONE);
}

#[test]
fn a_changed_territory_is_listed_for_the_forces_that_started_in_it() {
    let text =
        army() + &force("side = 'red'; count = 2") + "[territory]\nsides = ['red', 'blue']\n";
    let (_, loaded) = reload(&playing(&text), &(text.clone() + "gap = 100"));
    assert_eq!(named(&loaded.unapplied), ["force 2 rifle-squad of red"]);
}
