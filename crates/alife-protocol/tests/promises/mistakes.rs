use alife_protocol::Description;
use alife_protocol::description::{COMMAND, DefinitionKind, QUESTION, Type};
use alife_runtime::Chance;

use crate::*;

#[test]
fn an_error_names_the_field_and_changes_nothing() {
    let mut game = Game::new();
    let before = game.hash();
    let order = |order: Value| json!({ "order": { "group": "watch", "order": order } });
    for (command, expected) in [
        (json!({ "telport": {} }), "there is no command `telport`; did you mean `teleport`?"),
        (json!({ "teleport": { "group": "watch" } }), "`teleport` needs `to`"),
        (
            json!({ "add_zone": { "centre": [1, 1], "raduis": 5 } }),
            "`add_zone` has no key `raduis`; did you mean `radius`?",
        ),
        (
            json!({ "add_zone": { "centre": [1, 1], "radius": "5", "bans": [] } }),
            "`add_zone.radius` takes a finite number, not `5`",
        ),
        (
            order(json!({ "patrol": [[1, 1], [2, 2, 2]] })),
            "`order.order.patrol.2` takes a table of x, y and z, a list of the metres east and north, or a name, not a list of 3",
        ),
        (
            order(json!({ "move": [1, 1], "pace": "quick" })),
            "`order.order.pace`: there is no choice `quick`; the choices are slow, normal, fast",
        ),
        (
            order(json!({ "hold": "5" })),
            "`order.order.hold`: `5` has no unit; write `5s` for seconds, or use ms, m, h or d",
        ),
        (
            order(json!({ "garrison": "Mil" })),
            "`order.order.garrison`: nothing has the key or the name `Mil`; did you mean `Mill`?",
        ),
        (json!({ "kill": "watch" }), "`kill` takes a member, not group 1"),
        (
            json!({ "set_rank": { "member": 1, "rank": 256 } }),
            "`set_rank.rank` takes a whole number from 0 to 255, not 256",
        ),
        (json!({ "remove_group": 1.5 }), "`remove_group` takes an id, not 1.5"),
        (
            json!({ "batch": [{ "pin": "watch" }] }),
            "`batch` takes only the world's commands, and not `pin`",
        ),
        (json!({ "advance": "2h" }), "a frame lasts at most 1h; skip longer times"),
        (json!("end_turn"), "no script has a turn"),
    ] {
        assert_eq!(game.refusal(command), expected);
    }
    assert!(
        game.refusal(json!({ "batch": [{ "set_truce": "watch" }, { "remove_zone": 9 }] }))
            .contains("zone 9")
    );
    assert_eq!(game.hash(), before);
}

/// A value of a type, or now and then of any other.
fn some_value(of: &Type, chance: &mut Chance, depth: u32) -> Value {
    let odd = [
        json!(null),
        json!(-1),
        json!(1e300),
        json!(u64::MAX),
        json!(""),
        json!([]),
        json!({}),
        json!(true),
    ];
    if depth > 6 || chance.happens(0.04) {
        return chance.pick(&odd).unwrap().clone();
    }
    let mut one_of = |values: &[Value]| chance.pick(values).unwrap().clone();
    match of {
        Type::Named(name) => {
            let definition = &Description::get().types[name];
            let mut fields: Vec<_> = definition.fields.iter().collect();
            match definition.kind {
                DefinitionKind::Record => {
                    fields.retain(|field| field.is_needed() || chance.happens(0.4))
                }
                _ => fields = vec![*chance.pick(&fields).unwrap()],
            }
            let mut value =
                |holds: &Option<Type>| holds.as_ref().map(|it| some_value(it, chance, depth + 1));
            fields.iter().map(|field| (field.name.clone(), json!(value(&field.holds)))).collect()
        }
        Type::List(item, _) => (0..2).map(|_| some_value(item, chance, depth + 1)).collect(),
        Type::Table(item) | Type::Pairs(item) => {
            json!({ "sentry": some_value(item, chance, depth + 1) })
        }
        Type::Bool => one_of(&[json!(true), json!(false)]),
        Type::Text | Type::Side | Type::Sides => {
            one_of(&["blue", "red", "sentry", "truck", "foot"].map(Value::from))
        }
        Type::Entity | Type::Body | Type::BodyNumber => {
            one_of(&[json!("watch"), json!({ "member": 1 }), json!("Mill")])
        }
        Type::Position(_) => {
            one_of(&[json!([510, 500]), json!({ "x": 20, "y": 20, "map": 2 }), json!([-1e9, 0])])
        }
        Type::EventPattern => one_of(&[json!("arrived"), json!({ "killed": { "side": "red" } })]),
        _ => one_of(&[json!(1), json!(1), json!(2), json!(0.5)]),
    }
}

#[test]
fn no_command_or_question_panics_and_a_refusal_changes_nothing() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..12 {
        let (mut game, chance) = (Game::new(), &mut Chance::new(seed));
        for _ in 0..150 {
            // An input of the runtime first hears of any edits, which moves the hash even if it is refused.
            game.0.set_all(Vec::new()).unwrap();
            let question = some_value(&Type::Named(QUESTION.into()), chance, 0);
            let (command, before) =
                (some_value(&Type::Named(COMMAND.into()), chance, 0), game.hash());
            _ = Protocol::default().ask(&game.0, &question);
            if Protocol::default().command(&mut game.0, None, &command).is_ok() {
                accepted += 1;
            } else {
                refused += 1;
                assert_eq!(game.hash(), before, "{command}");
            }
        }
        game.0.world().audit().unwrap();
    }
    assert!(accepted > 300 && refused > 300, "{accepted} and {refused}");
}

#[test]
fn what_the_world_refuses_is_told_with_its_field() {
    let mut game = Game::new();
    let dragon = json!({ "template": "dragon", "key": "dragon", "faction": "red", "pose": "Mill" });
    assert_eq!(
        game.refusal(json!({ "add_group": dragon })),
        "`add_group.template`: there is no template `dragon`"
    );
    let far = game.refusal(json!({ "teleport": { "group": "watch", "to": [9e6, 0] } }));
    assert!(far.starts_with("`teleport.to`: ") && far.ends_with("is not on the map"), "{far}");
    assert!(game.refusal(json!({ "declare_winner": "red" })).contains("`[victory]`"));
    let sleep = json!({ "skip_until": { "span": "8h", "stops": { "enemy_within": 200 } } });
    assert!(game.refusal(sleep).contains("needs a player who is online"));
}
