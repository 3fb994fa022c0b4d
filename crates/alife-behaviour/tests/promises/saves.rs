//! Loading and going on is the same as never having stopped.

use alife_behaviour::{Behaviour, Errand, Loading, Stock};
use alife_core::Chance;
use alife_world::record::Remap;
use alife_world::{Error, World};

use crate::field::{Field, at, definition, site, stocked};

fn busy() -> Field {
    let sites = [
        site("west", 1000.0).owner("blue"),
        stocked(site("cache", 2000.0), 50),
        site("mill", 2800.0),
        site("east", 4000.0).owner("red"),
    ];
    let mut field = Field::new(&sites)
        .with("replacements.source", "endless")
        .with("faction.red.replacements.interval", "3m")
        .with("budget.deaths", "2");
    for (side, x) in [("blue", 1000.0), ("red", 4000.0)] {
        for role in ["advance", "advance", "roam", "guard", "scavenge", "hunt"] {
            field.squad(side, role, x);
        }
    }
    field.player("blue", at(1500.0));
    field
}

/// Stands in for fights: a group in contact loses a member now and then.
fn skirmish(field: &mut Field, step: u64) {
    let contacts =
        field.world.groups().filter_map(|group| Some((group.id(), group.contact()?.id())));
    let contacts: Vec<_> = contacts.collect();
    if let Some((group, by)) = Chance::new(step).pick(&contacts) {
        field.kill(*group, 1, Some((*by).into()));
    }
}

#[test]
fn a_twin_that_is_reloaded_again_and_again_stays_identical() {
    let (mut steady, mut twin) = (busy(), busy());
    for step in 0..400 {
        if step == 200 {
            [&mut steady, &mut twin]
                .map(|field| field.stock.set("budget.looks", "6"))
                .iter()
                .for_each(|set| assert!(set.is_ok()));
        }
        let (version, bytes) = twin.stock.save().unwrap();
        twin.stock = Stock::new();
        twin.stock.load(&Loading::resume(&twin.world), Some((version, &bytes))).unwrap();
        assert_eq!(twin.stock.save(), steady.stock.save(), "at step {step}");
        for field in [&mut steady, &mut twin] {
            skirmish(field, step);
            field.run(11);
        }
    }
    assert_eq!(twin.log, steady.log);
    for consequence in ["capture", "replace", "reinforce", "salvage"] {
        assert!(twin.acted(consequence) > 0, "{consequence}");
    }
}

#[test]
fn a_save_from_a_game_without_it_is_taken_over_with_the_settings_in_force() {
    let mut field =
        Field::new(&[site("mill", 1000.0), site("far", 5000.0)]).with("capture.time", "5s");
    field.squad("blue", "", 1000.0);
    let group = field.squad("blue", "advance", 4000.0);
    field.world.drain_events().for_each(drop);
    field.stock.load(&Loading::restart(&field.world, &Remap::default()), None).unwrap();
    field.run(6);
    assert_eq!(
        (field.owner("mill"), field.errand(group)),
        ("blue", Errand::Advance(field.site("far")))
    );
}

#[test]
fn a_group_whose_order_was_lost_with_the_resume_tier_sets_out_in_the_end() {
    let mut field = Field::new(&[site("mill", 1100.0)]);
    field.squad("blue", "advance", 800.0);
    field.tick();
    assert_eq!(
        field
            .pending
            .drain()
            .filter(|it| matches!(it, alife_world::Command::ReplaceOrders { .. }))
            .count(),
        1
    );
    field.run(1200);
    assert_eq!(field.owner("mill"), "blue");
}

#[test]
fn a_damaged_or_newer_section_is_refused_and_nothing_changes() {
    let mut field = busy();
    field.run(60);
    let (version, bytes) = field.stock.save().unwrap();
    let longer = [&bytes[..], &[0]].concat();
    for (version, section, cause) in [
        (version + 1, &bytes[..], "version 3"),
        (version, &bytes[..bytes.len() / 2], "damaged"),
        (version, &longer[..], "after its end"),
    ] {
        let error =
            field.stock.load(&Loading::resume(&field.world), Some((version, section))).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(field.stock.save(), Some((version, bytes)));
}

#[test]
fn groups_owed_of_a_template_that_is_gone_are_missing_content() {
    let mut field = Field::new(&[]).with("replacements.source", "endless");
    let sentry = field.add("sentry", "blue", "roam", 1000.0);
    field.run(1);
    field.kill(sentry, 2, None);
    field.run(1);
    let (version, bytes) = field.stock.save().unwrap();

    let mut edited = definition(&[]);
    edited.templates.retain(|template| template.name != "sentry");
    let world = World::new(&edited).unwrap();
    let restore = |remap: Remap| {
        Stock::new().restore(&Loading::restart(&world, &remap), Some((version, &bytes)))
    };
    let error = restore(Remap::default()).unwrap_err();
    let missing = Error::MissingContent(vec!["template `sentry`".into()]);
    assert_eq!(error.downcast_ref(), Some(&missing));
    assert!(restore(Remap::default().remove("sentry")).is_ok());
}
