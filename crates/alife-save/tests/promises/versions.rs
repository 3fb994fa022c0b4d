use alife_save::{Error, Schema};

use crate::*;

fn schema() -> Schema {
    Schema::new()
        .section(HEROES)
        .section(FOG)
        .migration("heroes", 0, |name: String| {
            if name.is_empty() { Err("a hero has no name".into()) } else { Ok(vec![name]) }
        })
        .migration("heroes", 1, |names: Vec<String>| {
            Ok(names.into_iter().map(|name| Hero { name, level: 1, at: None }).collect::<Vec<_>>())
        })
}

fn only(section: Section, value: &str) -> Save<'static> {
    let mut save = Save::new();
    save.put(section, value).unwrap();
    save
}

#[test]
fn migrations_run_in_order_from_the_saved_version() {
    let save = schema().upgrade(only(Section::required("heroes", 0), "Ada")).unwrap();
    assert_eq!(save.get(HEROES), Ok(vec![Hero { name: "Ada".into(), level: 1, at: None }]));
    assert_eq!(schema().upgrade(sample()), Ok(sample()));
}

#[test]
fn raw_sections_migrate_too() {
    let next = Section::optional("mod.ħut", 8);
    let schema = schema().section(next).migration_of_bytes("mod.ħut", 7, |old| Ok(old[..3].into()));
    assert_eq!(schema.upgrade(sample()).unwrap().find("mod.ħut"), Some((next, &b"raw"[..])));
}

#[test]
fn each_mismatch_is_refused_by_name_and_is_not_called_damage() {
    let gap = schema().section(Section::required("heroes", 4));
    for (outcome, cause) in [
        (
            schema().upgrade(only(Section::required("heroes", 3), "")),
            "newer version: section `heroes` has version 3",
        ),
        (schema().upgrade(only(Section::optional("fog", 2), "")), "newer version: section `fog`"),
        (
            schema().upgrade(only(Section::required("dragons", 1), "")),
            "nothing here reads `dragons`",
        ),
        (schema().upgrade(Save::new()), "no section `heroes`"),
        (
            schema().upgrade(only(Section::required("heroes", 0), "")),
            "version 0: a hero has no name",
        ),
        (gap.upgrade(sample()), "`heroes` has no migration from version 2"),
        (Save::from_bytes(&forge(2, &[])), "newer version: it has format 2"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.to_string().contains(cause) && !error.is_damage(), "{error}");
    }
}

#[test]
fn a_section_is_never_decoded_as_another_version() {
    let get = |version| sample().get::<Vec<Hero>>(Section::required("heroes", version));
    assert!(matches!(get(1), Err(Error::NewerSection { found: 2, known: 1, .. })));
    assert!(matches!(get(3), Err(Error::NoMigration { from: 2, wanted: 3, .. })));
}

#[test]
fn unknown_optional_sections_are_written_back_unchanged() {
    let bytes = sample().to_compressed_bytes();
    let loaded = schema().load(&bytes).unwrap();
    let kept = schema().unknown(&loaded);
    assert_eq!(kept.sections().map(|(s, _)| s.name()).collect::<Vec<_>>(), ["mod.ħut", "nothing"]);

    let mut next = Save::new();
    next.put(FOG, &loaded.get::<Vec<bool>>(FOG).unwrap()).unwrap();
    next.put(HEROES, &heroes()).unwrap();
    next.keep(&kept);
    assert_eq!(next.to_compressed_bytes(), bytes);
}

#[test]
fn a_kept_section_never_displaces_a_fresh_one() {
    let (kept, mut save) = (only(MOD, "stale"), only(MOD, "fresh"));
    save.keep(&kept);
    assert_eq!(save.get(MOD), Ok("fresh"));
}

#[test]
fn sections_can_be_dropped_before_their_versions_are_checked() {
    let mut save = sample();
    save.put(Section::required("resume.searches", 99), &1).unwrap();
    save.retain(|section| !section.name().starts_with("resume."));
    assert_eq!(schema().upgrade(save), Ok(sample()));
}
