use alife_runtime::world::record::Remap;
use alife_runtime::{Answer, Observer, ObserverId, ObserverKind};

use super::*;

const GREEN: &str = "[[side]]\nname = 'green'\n";

#[test]
fn what_the_file_changed_applies_and_what_play_changed_stands() {
    let mut game = playing("[spawn]\nradius = 800\nmax_groups = 50\nlook_ahead = '3s'");
    game.set("spawn.max_groups", "60").unwrap();
    game.set("world.speed", "2").unwrap();
    let edited =
        "[spawn]\nradius = 200\nmax_groups = 70\n[behaviour.replacements]\nsource = 'endless'";
    let (after, loaded) = reload(&game, edited);
    let keys = ["spawn.radius", "spawn.look_ahead", "behaviour.replacements.source"];
    assert_eq!(keys.map(|key| value(&after, key)), ["200", "10s", "endless"]);
    assert_eq!(["spawn.max_groups", "world.speed"].map(|key| value(&after, key)), ["60", "2"]);
    assert_eq!(named(&loaded.unapplied), ["setting spawn.max_groups"]);
    assert_eq!((loaded.resumed, loaded.applied.len()), (true, 3));
    assert_eq!(after.spawner().settings().radius, 200.0);
}

#[test]
fn an_unedited_file_finds_nothing_whatever_play_did() {
    let text = "[[site]]\nname = 'Mill'\nat = [900, 900]\n[[zone]]\nat = [50, 50]\n[[force]]\nside = 'red'";
    let mut game = playing(text);
    game.set("spawn.radius", "7").unwrap();
    game.edit().set_relation("blue", "red", 0.25).unwrap();
    let mill = game.world().site_named("Mill").unwrap().id();
    game.edit().set_owner(mill, Some("red")).unwrap();
    let (after, loaded) = reload(&game, text);
    assert_eq!((loaded.applied, loaded.unapplied), (vec![], vec![]));
    assert_eq!(after.state_hash().unwrap(), game.state_hash().unwrap());
}

#[test]
fn hordes_that_are_added_come_by_their_own_settings() {
    let hordes = "[hordes]\ninterval = '20s'\nmin_players = 1\nchance_percent = 100\n\
                  [[hordes.location]]\nname = 'Farm'\nat = [1000, 1000]";
    let (mut after, loaded) = reload(&playing(""), hordes);
    assert_eq!(named(&loaded.unapplied), NONE);
    let mut observer =
        Observer::new(ObserverId::new(1).unwrap(), ObserverKind::Foot, [1000.0, 1500.0]);
    observer.player = Some(after.edit().join_player("Ann").unwrap());
    after.observe(observer).unwrap();
    for _ in 0..25 {
        after.advance(Span::from_secs(1));
        while let Some(request) = after.poll_request() {
            request.ticket().into_iter().for_each(|it| _ = after.answer(it, Answer::Done));
        }
    }
    assert_eq!(after.hordes().unwrap().hordes().len(), 1);
}

#[test]
fn an_edit_that_contradicts_what_play_set_is_named_and_the_rest_apply() {
    let mut game = playing("");
    game.set("world.calendar.dusk", "9h").unwrap();
    let (after, loaded) =
        reload(&game, "[world]\nspeed = 2\ncalendar = { dawn = '10h', start = '1h' }");
    let unapplied = ["setting world.calendar.start", "setting world.calendar.dawn"];
    assert_eq!(named(&loaded.unapplied), unapplied);
    assert_eq!(["world.speed", "world.calendar.dawn"].map(|key| value(&after, key)), ["2", "6h"]);
}

#[test]
fn a_factions_own_setting_is_added_changed_and_taken_away() {
    let own = |faction: &str, time: &str| {
        let side = format!("[[faction]]\nname = '{faction}'\nside = 'red'\n");
        format!("{side}[behaviour.faction.{faction}.revenge]\n{time}")
    };
    let (added, _) = reload(&playing(&own("militia", "")), &own("militia", "time = '40m'"));
    assert_eq!(value(&added, "behaviour.faction.militia.revenge.time"), "40m");

    let mut options = LoadOptions::restart();
    options.remap = Remap::default().rename("militia", "guard");
    let (changed, loaded) = reload_as(&added, &field(&own("guard", "time = '50m'")), &options);
    assert_eq!(value(&changed, "behaviour.faction.guard.revenge.time"), "50m");
    assert_eq!(named(&loaded.unapplied), NONE);

    let (removed, _) = reload(&changed, &own("guard", ""));
    assert!(removed.describe_settings().iter().all(|it| !it.key.starts_with("behaviour.faction")));
}

#[test]
fn a_setting_made_in_play_wins_over_the_save_and_outlasts_the_run() {
    let text = "[spawn]\nradius = 800";
    let mut game = playing(text);
    game.set_all([("spawn.radius".into(), "5".into()), ("spawn.max_groups".into(), "9".into())])
        .unwrap();
    for (key, given, radius) in
        [("spawn", "{ radius = 200 }", "200"), ("spawn.radius", "800", "800")]
    {
        let source = field(text).set_in_play(key, given);
        let (after, loaded) = reload_as(&game, &source, &LoadOptions::resume());
        assert_eq!(["spawn.radius", "spawn.max_groups"].map(|it| value(&after, it)), [radius, "9"]);
        assert_eq!(named(&loaded.unapplied), NONE);
        assert_eq!(value(&reload(&after, text).0, "spawn.radius"), radius);
    }
}

#[test]
fn a_war_that_the_file_declares_begins_unless_play_made_other_terms() {
    let forces = "[[force]]\nside = ['green', 'red']\naround = [500, 500]\nradius = 20\n";
    let mut game = playing(&format!("{GREEN}{forces}"));
    game.edit().set_relation("green", "blue", 0.75).unwrap();
    let (mut after, loaded) = reload(&game, &format!("{GREEN}enemies = ['blue', 'red']\n{forces}"));
    assert_eq!([relation(&after, "green", "red"), relation(&after, "blue", "green")], [-1.0; 2]);
    assert_eq!(relation(&after, "green", "blue"), 0.75);
    assert_eq!(named(&loaded.unapplied), ["relation green to blue"]);
    after.advance(Span::from_secs(3));
    assert_eq!(after.fights().len(), 1);

    let (mut peace, _) = reload(&after, &format!("{GREEN}{forces}"));
    peace.advance(Span::from_secs(2));
    assert_eq!((relation(&peace, "green", "red"), peace.fights().len()), (0.0, 0));
}

#[test]
fn a_side_that_joins_the_outbreak_goes_to_war() {
    let (after, _) = reload(&playing(GREEN), &format!("{GREEN}[outbreak]\nfactions = ['green']"));
    assert_eq!([relation(&after, "green", "blue"), relation(&after, "red", "green")], [-1.0; 2]);
}

#[test]
fn a_changed_seed_is_listed_by_the_first_load_that_finds_it() {
    let reseeded = field("").set("seed", "9");
    let (after, loaded) = reload_as(&playing(""), &reseeded, &LoadOptions::restart());
    assert_eq!((after.seed(), named(&loaded.unapplied)), (1, vec!["setting seed".into()]));
    assert_eq!(named(&reload_as(&after, &reseeded, &LoadOptions::restart()).1.unapplied), NONE);
}
