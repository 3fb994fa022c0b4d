//! A baked file saves time, and never changes a world.

use std::fs;

use alife_runtime::Span;
use alife_scenario::Source;

use crate::{built, on_shore, shore, warnings};

const WAR: &str = r#"[[map]]
name = "isle"
size = 1000
count = 2
[[force]]
side = ["blue", "red"]
count = 6
path = [[200, 200], [1200, 1800]]
"#;

fn outcome(source: &Source) -> u64 {
    let mut runtime = built(source);
    (0..120).for_each(|_| _ = runtime.advance(Span::from_secs(1)));
    runtime.state_hash().unwrap()
}

fn baked(folder: &tempfile::TempDir) -> Source {
    let source = on_shore(folder, WAR).set("baked", "war.baked");
    let scenario = source.read().unwrap();
    fs::write(scenario.baked_path().unwrap(), scenario.bake().unwrap()).unwrap();
    source
}

#[test]
fn a_baked_scenario_is_the_same_and_needs_none_of_its_sources() {
    let folder = shore();
    let (plain, source) = (outcome(&on_shore(&folder, WAR)), baked(&folder));
    assert_eq!((outcome(&source), warnings(&source)), (plain, vec![]));
    fs::remove_file(folder.path().join("shore.asc")).unwrap();
    assert_eq!((outcome(&source), warnings(&source)), (plain, vec![]));
}

#[track_caller]
fn assert_passed_over(source: &Source, why: &str) {
    let said = warnings(source);
    assert!(said.len() == 1 && said[0].contains(why), "{said:?}");
    assert_eq!(outcome(source), outcome(&source.clone().set("baked", "none")));
}

#[test]
fn whatever_is_stale_is_made_afresh_with_a_warning() {
    let folder = shore();
    let source = baked(&folder);
    assert_passed_over(&source.clone().set("terrain.sea_level", "-1"), "`main` has other settings");
    assert_passed_over(&source.clone().set("seed", "2"), "`isle` has other settings");
    assert_passed_over(&source.clone().set("routes.quality", "high"), "another `quality`");
    let path = |name| folder.path().join(name);
    fs::write(path("shore.prj"), r#"PROJCS["x",UNIT["Fathom",1.8288]]"#).unwrap();
    assert_passed_over(&source, "files that have changed");
    fs::remove_file(path("shore.prj")).unwrap();
    let heights = fs::read_to_string(path("shore.asc")).unwrap();
    fs::write(path("shore.asc"), heights.replace("5 ", "6 ")).unwrap();
    assert_passed_over(&source, "files that have changed");
    let bytes = fs::read(path("war.baked")).unwrap();
    fs::write(path("war.baked"), &bytes[..bytes.len() / 2]).unwrap();
    assert_passed_over(&source, "damaged");
    fs::remove_file(path("war.baked")).unwrap();
    assert_passed_over(&source, "cannot be read");
}
