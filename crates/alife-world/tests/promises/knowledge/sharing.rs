//! Friends tell each other what they know.

use super::*;

/// Green is blue's friend and red's enemy, and has a red squad in sight.
fn allied(delay: u64) -> (World, GroupId, GroupId) {
    let mut world = watched_with(|definition| {
        definition.sides[2].friends.push("blue".into());
        definition.sides[2].enemies.push("red".into());
        definition.settings.knowledge.share_delay = Span::from_secs(delay);
    });
    let (scout, squad) =
        (world.put("sentry", "green", HOME), world.put("rifle-squad", "red", east(400.0)));
    world.run(5);
    (world, scout, squad)
}

#[test]
fn a_friend_learns_after_the_delay_and_then_of_the_end() {
    let (mut world, _, squad) = allied(120);
    world.run(114);
    assert_eq!(known(&world, "blue", squad), None);
    world.run(7);
    let contact = known(&world, "blue", squad).unwrap();
    assert!(contact.in_sight && contact.noticed_by == side(&world, "green"));

    world.edit().remove_group(squad, Sink::Deleted).unwrap();
    world.run(119);
    assert!(known(&world, "blue", squad).is_some());
    world.run(2);
    assert_eq!(ends(&mut world), [ContactEnd::Gone]);
}

#[test]
fn what_a_friend_still_sees_does_not_fade_when_our_own_group_leaves() {
    let (mut world, scout, squad) = allied(30);
    let ours = world.blue("sentry");
    world.run(60);
    assert_eq!(known(&world, "blue", squad).unwrap().noticed_by, side(&world, "blue"));
    world.edit().teleport(ours, east(9000.0)).unwrap();
    world.run(3600);
    assert!(known(&world, "blue", squad).unwrap().in_sight);

    world.edit().teleport(scout, east(9000.0)).unwrap();
    world.run(1300);
    assert_eq!(known(&world, "blue", squad), None);
}

#[test]
fn a_side_that_is_no_longer_a_friend_tells_nothing_more() {
    let (mut world, _, squad) = allied(0);
    world.run(1);
    assert!(known(&world, "blue", squad).unwrap().in_sight);
    world.edit().set_relation("green", "blue", 0.0).unwrap();
    world.run(1201);
    assert_eq!(known(&world, "blue", squad), None);
}
