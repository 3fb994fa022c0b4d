//! Species in a scenario file, and the presets that have them.

use alife_runtime::{LoadOptions, Runtime, Span};
use alife_scenario::Source;
use alife_wildlife::{Population, Wildlife};

use crate::{built, source};

const MEADOW: &str = r#"
terrain.open = [2000, 2000]
time.tick = "1s"
side = [{ name = "animals" }]
site = [{ name = "Farm", at = [1000, 1000], radius = 900 }]

[[species]]
name = "deer"

[[force]]
side = "animals"
template = "deer"
count = 5
"#;

fn populations(runtime: &Runtime) -> Vec<Population> {
    runtime.behaviour::<Wildlife>().unwrap().populations(runtime.world())
}

fn setting(runtime: &Runtime, key: &str) -> String {
    runtime.describe_settings().into_iter().find(|it| it.key == key).unwrap().value
}

#[test]
fn the_manuals_wildlife_lives() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/wildlife.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let example = manual.split("```").find_map(|part| part.strip_prefix("toml")).unwrap();
    let mut ready = source(example).set("time.tick", "1s").build().unwrap();
    assert_eq!(ready.warnings, []);
    ready.runtime.advance(Span::from_hours(48));
    let populations = populations(&ready.runtime);
    assert!(populations.iter().all(|it| it.born > 0) && populations[0].preyed_on > 0);
}

#[test]
fn animals_take_no_sites_unless_the_file_says_so() {
    for (more, is_taken) in
        [("", false), ("[behaviour.faction.animals]\ncapture.enabled = true", true)]
    {
        let mut runtime = built(&source(&format!("{MEADOW}{more}")));
        runtime.advance(Span::from_hours(3));
        assert_eq!(runtime.world().site_named("Farm").unwrap().owner().is_some(), is_taken);
    }
}

#[test]
fn a_mistake_in_a_species_is_one_problem_with_its_line() {
    let cases = [
        ("eats = ['dear']", "`dear` is not grass, browse, carrion or a species"),
        ("eats = ['wolf']", "would hunt itself"),
        ("births = 9", "`species.births`"),
        ("birth = 1", "did you mean `species.births`?"),
        ("template = 'tank'", "has vehicles"),
        ("template = 'pak'", "there is no template `pak`"),
        ("sleeps = '6h'", "at least two hours"),
    ];
    for (line, cause) in cases {
        let text = format!("{MEADOW}[[species]]\nname = 'wolf'\n{line}");
        let problems = source(&text).build().unwrap_err();
        let message = problems.to_string();
        assert_eq!(problems.iter().count(), 1, "{message}");
        assert!(
            message.contains(cause) && message.contains(&format!("line {}:", text.lines().count())),
            "{message}"
        );
    }
}

#[test]
fn wildlife_that_can_do_nothing_is_warned_of() {
    let cases = [
        (format!("{MEADOW}orders = 'patrol'"), "herds with `orders` do not graze"),
        (format!("{MEADOW}[[species]]\nname = 'elk'"), "`elk` has no herds"),
        ("preset = 'convoy'\nwildlife.forage = 5".into(), "there is no `[[species]]`"),
    ];
    for (text, cause) in cases {
        let warnings = source(&text).build().unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(cause), "{warnings:?}");
    }
}

#[test]
fn a_save_takes_a_retuned_species_and_a_new_one() {
    let mut runtime = built(&source(MEADOW));
    runtime.advance(Span::from_hours(6));
    let wolves = "[[species]]\nname = 'wolf'\neats = ['deer']\n[[force]]\nname = 'new'\nside = 'animals'\ntemplate = 'wolf'";
    let edited = MEADOW.replace("name = \"deer\"", "name = 'deer'\nbirths = 1") + wolves;
    let mut later = source(&edited).read().unwrap().without_forces().build().unwrap().runtime;
    later.load(&runtime.save().unwrap(), &LoadOptions::restart()).unwrap();
    assert_eq!(populations(&later)[0], populations(&runtime)[0]);
    assert_eq!(setting(&later, "wildlife.deer.births"), "1");
    later.advance(Span::from_hours(6));
    assert!(populations(&later)[0].preyed_on > 0);
}

#[test]
fn the_wildlife_of_the_other_presets_breeds_and_hunts() {
    // Their people would take most of the time, and are tested elsewhere.
    for (preset, people) in [("survival", [3, 4, 5]), ("zone", [1, 2, 3])] {
        let source = Source::find(preset).unwrap().set("time.tick", "1s");
        let leave_out = |source: Source, force| source.set(format!("force.{force}.count"), "0");
        let mut runtime = built(&people.into_iter().fold(source, leave_out));
        runtime.advance(Span::from_hours(6));
        let populations = populations(&runtime);
        assert!(populations.iter().all(|it| it.animals > 0), "{populations:?}");
        assert!(populations[0].born > 0 && populations[0].preyed_on > 0, "{populations:?}");
    }
}

#[test]
fn the_first_releases_saves_of_those_presets_open_and_run() {
    // Each was saved after ten minutes of play.
    for (preset, groups, members) in [("survival", 61, 326), ("zone", 279, 884)] {
        let path = format!("{}/tests/frozen/{preset}-0.1.0.save", env!("CARGO_MANIFEST_DIR"));
        let scenario = Source::find(preset).unwrap().read().unwrap();
        let mut runtime = scenario.without_forces().build().unwrap().runtime;
        runtime.load(&std::fs::read(path).unwrap(), &LoadOptions::restart()).unwrap();
        let census = runtime.world().census(alife_world::Sides::ALL);
        assert_eq!((census.groups, census.members), (groups, members));
        runtime.advance(Span::from_mins(5));
        runtime.world().audit().unwrap();
    }
}
