//! Contacts in a save.

use alife_world::record::Remap;
use serde_json::{Value, json};

use super::*;

fn with_a_tank_in_sight() -> (World, GroupId) {
    let mut world = watched();
    let eye = world.blue("sentry");
    let tank = world.put("tank", "red", east(800.0));
    world.give(eye, Order::hold(Span::MAX).cautious());
    world.run(6);
    (world, tank)
}

#[test]
fn contacts_follow_their_sides_and_units_through_a_change_of_content() {
    let (world, tank) = with_a_tank_in_sight();
    let edited = plain_with(|definition| {
        definition.sides.reverse();
        definition.vehicles.reverse();
    });
    let mut loaded = edited.restore(&world.durable_record(), None, &Remap::default()).unwrap();
    let contact = known(&loaded, "blue", tank).unwrap();
    assert_eq!(contact.side, Some(side(&loaded, "red")));
    assert_eq!(loaded.unit_kind_name(contact.strength.unwrap().units[0].kind), "tank");
    assert!(view(&loaded, "blue").groups().all(|it| it.orders().all(|(_, order)| order.cautious)));

    loaded.edit().teleport(tank, east(9000.0)).unwrap();
    loaded.run(6);
    assert!(!known(&loaded, "blue", tank).unwrap().in_sight);
}

/// What the audit says of a save whose one contact has this value at this path.
fn fault_with(path: &str, value: Value) -> String {
    let (world, _) = with_a_tank_in_sight();
    let mut record = serde_json::to_value(world.durable_record()).unwrap();
    *record.pointer_mut(&format!("/format/V2/knowledge/contacts/0/{path}")).unwrap() = value;
    let record = serde_json::from_value(record).unwrap();
    world.restore(&record, Some(&world.resume_record()), &Remap::default()).unwrap_err().to_string()
}

#[test]
fn the_audit_finds_each_fault_in_a_contact() {
    let later = serde_json::to_value(WorldTime::ZERO + Span::from_hours(9)).unwrap();
    for (path, value, fault) in [
        ("contact/target", json!({"site": 1}), "neither a group nor a player"),
        ("contact/target", json!({"group": 77}), "in sight though it is gone"),
        ("contact/seen", later, "from the future"),
        ("contact/drift", json!(-1.0), "an impossible figure"),
        ("contact/in_sight", json!(false), "whether it fades"),
        ("spotter", Value::Null, "wrong about its spotter"),
    ] {
        let error = fault_with(path, value);
        assert!(error.contains(fault), "{path}: {error}");
    }
}
