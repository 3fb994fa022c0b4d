use alife_behaviour::victory::{Victory, VictoryReason};
use alife_protocol::triggers::TriggerFailed;
use alife_runtime::world::merge::ScenarioEdit;
use alife_runtime::{Entity, Event, LoadOptions, NewGroup, Runtime, Span};

use crate::*;

const MILL: &str = "[[site]]\nname = 'Mill'\nat = [2000, 2000]\n";

fn minutes(runtime: &mut Runtime, minutes: u64) {
    runtime.advance(Span::from_mins(minutes));
}

fn gold(runtime: &Runtime) -> u64 {
    runtime.world().goods_total("gold").held
}

fn paying(when: &str, count: u32) -> String {
    format!(
        "[[event]]\n{when}\ncommands = [{{ add_goods = {{ holder = 'Mill', good = 'gold', count = {count} }} }}]\n"
    )
}

#[test]
fn a_force_gives_keys_data_and_goods_to_its_groups_and_members() {
    let runtime = built(&field(
        "[[force]]\nside = ['blue', 'red']\ncount = 2\nkey = 'guard'\ndata = 'north'\ngoods = { gold = 5 }\n\
         member = [{ key = 'chief', essential = true }, { class = 'machine-gunner', key = 'gunner', goods = { gold = 1 } }]\n\
         [[force]]\nside = 'blue'\nkey = 'only'",
    ));
    let world = runtime.world();
    let group = world.by_key("guard-red-2").unwrap();
    assert_eq!((world.data(group), gold(&runtime)), (&b"north"[..], 24));
    let member = |key| match world.by_key(key) {
        Some(Entity::Member(member)) => world.member(member).unwrap(),
        other => panic!("{other:?}"),
    };
    assert!(
        member("chief-red-2").is_essential()
            && Entity::from(member("chief-red-2").group().id()) == group
    );
    assert_eq!(member("gunner-blue-1").class().name, "machine-gunner");
    assert!(world.by_key("only").is_some());
}

#[test]
fn a_later_command_can_name_what_an_earlier_one_made() {
    let mut runtime = built(&field(&format!(
        "{MILL}[[event]]\nat = '1m'\ncommands = [\n\
         {{ add_group = {{ template = 'sentry', faction = 'blue', pose = [2100, 2000], key = 'relief' }} }},\n\
         {{ order = {{ group = 'relief', order = {{ move = 'Mill', pace = 'fast' }} }} }},\n\
         {{ set = {{ key = 'spawn.radius', value = 123 }} }},\n]\n{}",
        paying("on = { arrived = { group = 'relief' } }\ndelay = '10m'", 7)
    )));
    runtime.advance(Span::from_secs(59));
    assert!(runtime.world().by_key("relief").is_none());
    minutes(&mut runtime, 10);
    assert_eq!((gold(&runtime), runtime.settings().spawn.radius), (0, 123.0));
    minutes(&mut runtime, 3);
    assert_eq!(gold(&runtime), 7);
}

#[test]
fn events_happen_as_often_as_they_say_through_any_save() {
    let text = [
        format!("{MILL}[[force]]\nside = 'red'\ntemplate = 'sentry'\naround = [3000, 3000]\nmember = [{{ key = 'vip' }}]\n"),
        "[[event]]\nat = '5s'\ncommands = [{ kill = 'vip' }, { stimulate = { at = 'Mill', range = 1 } }, { stimulate = { at = 'Mill', range = 1 } }]\n".into(),
        paying("at = '0s'", 1),
        paying("at = '3s'\nevery = '4s'", 10),
        paying("on = 'stimulus'\nrepeats = true\ndelay = '1s'", 100),
        paying("on = 'stimulus'", 1000),
        paying("on = { killed = { member = 'vip' } }", 10_000),
    ];
    let new = || built(&field(&text.concat()));
    for options in [LoadOptions::resume(), LoadOptions::restart()] {
        let (mut steady, mut reloaded, mut spare) = (new(), new(), new());
        for _ in 0..400 {
            steady.advance(Span::from_millis(25));
            reloaded.advance(Span::from_millis(25));
            spare.load(&reloaded.save().unwrap(), &options).unwrap();
            std::mem::swap(&mut reloaded, &mut spare);
            assert!(
                !options.resume || reloaded.state_hash().unwrap() == steady.state_hash().unwrap()
            );
        }
        // A restart drops the command in hand, so one in every tick lets none through until they stop.
        steady.advance(Span::from_secs(4));
        reloaded.advance(Span::from_secs(4));
        assert_eq!([gold(&steady), gold(&reloaded)], [11_231; 2]);
    }
}

#[test]
fn an_edited_event_is_not_repeated_and_a_new_one_waits_for_its_time() {
    let mut runtime = built(&field(&format!("{MILL}{}", paying("at = '1m'", 1))));
    minutes(&mut runtime, 5);
    let edited =
        [MILL.into(), paying("at = '1m'", 10), paying("at = '2m'", 100), paying("at = '7m'", 1000)];
    let mut loaded = built(&field(&edited.concat()));
    let report = loaded.load(&runtime.save().unwrap(), &LoadOptions::resume()).unwrap();
    minutes(&mut loaded, 5);
    assert_eq!(gold(&loaded), 1001);
    let names = |edits: &[ScenarioEdit]| edits.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&report.applied), ["at 7m"]);
    assert_eq!(names(&report.unapplied), ["at 1m", "at 2m"]);
}

#[test]
fn an_event_may_wait_for_a_key_that_only_the_host_gives() {
    let text = field(&format!("{MILL}{}", paying("on = { killed = 'hero' }", 1)));
    let mut runtime = built(&text);
    minutes(&mut runtime, 1);
    let band = runtime.edit().add_group(NewGroup::new("rifle-squad", "blue", [500.0, 500.0]));
    let members: Vec<_> =
        runtime.world().group(band.unwrap()).unwrap().members().map(|it| it.id()).collect();
    runtime.edit().set_key(members[1], Some("hero")).unwrap();
    runtime.edit().kill(members[0], None::<Entity>).unwrap();
    minutes(&mut runtime, 1);
    assert_eq!(gold(&runtime), 0);
    runtime.edit().kill(members[1], None::<Entity>).unwrap();
    minutes(&mut runtime, 1);
    assert_eq!(gold(&runtime), 1);
}

#[test]
fn a_refused_command_is_told_of_and_the_rest_are_given() {
    let mut runtime = built(&field(&format!(
        "{MILL}[[event]]\nname = 'tax'\nat = '1s'\ncommands = [\n\
         {{ add_goods = {{ holder = 'Mill', good = 'gold', count = -5 }} }},\n\
         {{ add_goods = {{ holder = 'Mill', good = 'gold', count = 2 }} }},\n]"
    )));
    minutes(&mut runtime, 1);
    let failed = std::iter::from_fn(|| runtime.poll_event()).find_map(|(_, event)| match event {
        Event::Behaviour { event, .. } => event.read::<TriggerFailed>().ok(),
        _ => None,
    });
    assert_eq!(failed.map(|it| (it.name, it.command)), Some(("tax".into(), 1)));
    assert_eq!(gold(&runtime), 2);
}

#[test]
fn mistakes_in_events_are_found_before_the_game_begins() {
    for (event, cause) in [
        ("commands = ['end_turn']", "an event needs `at`, `every` or `on`"),
        (
            "on = 'arived'\ncommands = ['declare_winner']",
            "there is no event `arived`; did you mean `arrived`?",
        ),
        (
            "on = { captured = { site = 'Mil' } }\ncommands = ['declare_winner']",
            "did you mean `Mill`?",
        ),
        (
            "at = '1m'\ncommands = [{ remove_site = 'Nowhere' }]",
            "nothing has the key or the name `Nowhere`",
        ),
        ("at = '1m'\ncommands = [{ declare_winner = 'blu' }]", "did you mean `blue`?"),
        (
            "at = '1m'\ncommands = [{ add_group = { template = 'dragon', faction = 'red', pose = 'Mill' } }]",
            "no template `dragon`",
        ),
        (
            "at = '1m'\ncommands = [{ set = { key = 'spawn.raduis', value = 1 } }]",
            "did you mean `spawn.radius`?",
        ),
        ("at = '1m'\ncommands = [{ advance = '1s' }]", "only a host can"),
    ] {
        let found = problems(&field(&format!("{MILL}[[event]]\n{event}")));
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
    }
    let found = problems(&field("[[force]]\nside = 'red'\nmember = [{ class = 'zombie' }]"));
    assert!(found[0].contains("one more `zombie` of a `rifle-squad`"), "{found:?}");
}

fn result_after(text: &str, span: u64) -> Option<(Vec<String>, VictoryReason, u64)> {
    let mut runtime = built(&field(&format!("{MILL}{text}")));
    minutes(&mut runtime, span);
    let mut loaded = built(&field(&format!("{MILL}{text}")));
    loaded.load(&runtime.save().unwrap(), &LoadOptions::restart()).unwrap();
    let result = loaded.behaviour::<Victory>().unwrap().result()?;
    Some((result.winners.clone(), result.reason, result.time.as_secs_f64() as u64))
}

#[test]
fn each_way_of_winning_names_its_winner() {
    let forces = "[[force]]\nside = 'blue'\naround = [500, 500]\nkey = 'blues'\n\
                  [[force]]\nside = 'red'\ntemplate = 'sentry'\naround = [3500, 3500]\nkey = 'reds'\n";
    let at = |time: &str, command: &str| {
        format!("[[event]]\nat = '{time}'\ncommands = [{{ {command} }}]\n")
    };
    let owner =
        |time, side: &str| at(time, &format!("set_owner = {{ site = 'Mill', side = '{side}' }}"));
    let won = |side: &str, reason, seconds| Some((vec![side.to_owned()], reason, seconds));

    assert_eq!(result_after(&format!("{forces}[victory]"), 5), None);
    let wiped_out = format!("{forces}{}[victory]", at("1m", "remove_group = 'blues'"));
    assert_eq!(result_after(&wiped_out, 5), won("red", VictoryReason::LastStanding, 60));
    let flips = [owner("1m", "blue"), owner("2m", "red")].concat();
    let held = format!("{forces}{flips}[victory]\nsites = ['Mill']\nhold_for = '90s'");
    assert_eq!(result_after(&held, 5), won("red", VictoryReason::Sites, 210));
    let timed = format!("{forces}[victory]\ntime_limit = '2m'");
    assert_eq!(result_after(&timed, 5), won("blue", VictoryReason::TimeLimit, 120));
    let declared = format!("{forces}{}", at("1m", "declare_winner = 'red'"));
    assert_eq!(result_after(&declared, 5), won("red", VictoryReason::Declared, 60));
    let peace = at("1m", "set_relation = { from = 'blue', to = 'red', relation = 0 }")
        + &at("2m", "set_relation = { from = 'red', to = 'blue', relation = 0 }");
    let timed = format!("{forces}{peace}[victory]\ntime_limit = '3m'");
    assert_eq!(result_after(&timed, 5), won("blue", VictoryReason::TimeLimit, 180));
    // A side that has yet to arrive has not been beaten.
    assert_eq!(result_after("[[force]]\nside = 'blue'\n[victory]", 5), None);
}

#[test]
fn a_side_that_starts_in_the_fort_does_not_win_at_once() {
    let fort = "[[site]]\nname = 'Fort'\nat = [3000, 3000]\nowner = 'red'\n\
                [[event]]\nat = '2m'\ncommands = [{ set_owner = { site = 'Fort', side = 'blue' } }]\n\
                [victory]\nsites = ['Fort']\n";
    assert_eq!(result_after(fort, 1), None);
    assert_eq!(result_after(fort, 3), Some((vec!["blue".into()], VictoryReason::Sites, 120)));

    let held = format!("{fort}hold_for = '1m'\n");
    assert_eq!(result_after(&held, 3), Some((vec!["red".into()], VictoryReason::Sites, 60)));
    let warns = |text: &str| warnings(&field(text)).iter().any(|it| it.contains("red owns these"));
    assert!(warns(&held) && !warns(fort) && !warns(&format!("{held}sides = ['blue', 'red']")));
}
