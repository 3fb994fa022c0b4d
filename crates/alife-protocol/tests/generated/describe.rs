//! Which Rust types make up the protocol.

use alife_behaviour::victory::{GameResult, Victory};
use alife_commander::{
    AssignGroups, Commanders, MissionEnded, MissionOffered, OperationEnded, OperationStarted,
    PhaseBegan, SetObjective,
};
use alife_infected::{Hordes, Infection};
use alife_people::{AttitudeChanged, People, RoutineChanged, SetHome};
use alife_protocol::description::{
    ANSWER, COMMAND, Definition, DefinitionKind, EVENT, Field, MESSAGE, Owner, QUESTION, REPLY,
    REQUEST, Type,
};
use alife_protocol::questions::{Answer, Question};
use alife_protocol::triggers::{TriggerFailed, Triggers};
use alife_protocol::{BehaviourEvent, Description, ProtocolCommand, Reply};
use alife_quartermaster::{FoundBase, Quartermaster};
use alife_runtime::behaviour::RuntimeEvent;
use alife_runtime::horde::HordeEvent;
use alife_runtime::{
    Command, Event, HordeMessage, HordeNews, Input, MessageType, OutbreakNews, Request, WorldEvent,
};
use alife_trade::{Buy, Robbed, Sell, Trade, Traded};
use alife_wildlife::{Born, DiedOut, Immigrated, PreyAttacked, Starved, Wildlife};
use schemars::JsonSchema;

use crate::schema::Types;

/// The events of the stock behaviours.
fn behaviours_events(types: &mut Types) -> Vec<Field> {
    let whole =
        [event::<GameResult>(types, Victory::NAME), event::<TriggerFailed>(types, Triggers::NAME)];
    let hordes = cases::<HordeEvent>(types, Hordes::NAME, HordeNews::KIND, "Horde");
    let outbreak = cases::<OutbreakNews>(types, Infection::NAME, OutbreakNews::KIND, "");
    let commanders = [
        event::<OperationStarted>(types, Commanders::NAME),
        event::<PhaseBegan>(types, Commanders::NAME),
        event::<OperationEnded>(types, Commanders::NAME),
        event::<MissionOffered>(types, Commanders::NAME),
        event::<MissionEnded>(types, Commanders::NAME),
    ];
    hordes.into_iter().chain(outbreak).chain(whole).chain(commanders).collect()
}

/// The messages that the stock behaviours take, each with its behaviour's name and its kind.
fn behaviours_messages(types: &mut Types) -> Vec<(&'static str, &'static str, Type)> {
    vec![
        (Hordes::NAME, HordeMessage::KIND, types.of::<HordeMessage>()),
        (Quartermaster::NAME, FoundBase::KIND, types.of::<FoundBase>()),
        (Commanders::NAME, SetObjective::KIND, types.of::<SetObjective>()),
        (Commanders::NAME, AssignGroups::KIND, types.of::<AssignGroups>()),
        (People::NAME, SetHome::KIND, types.of::<SetHome>()),
        (Trade::NAME, Buy::KIND, types.of::<Buy>()),
        (Trade::NAME, Sell::KIND, types.of::<Sell>()),
    ]
}

/// The events of wildlife, people and trade.
fn peacetime_events(types: &mut Types) -> [Field; 9] {
    [
        event::<Born>(types, Wildlife::NAME),
        event::<Starved>(types, Wildlife::NAME),
        event::<PreyAttacked>(types, Wildlife::NAME),
        event::<DiedOut>(types, Wildlife::NAME),
        event::<Immigrated>(types, Wildlife::NAME),
        event::<RoutineChanged>(types, People::NAME),
        event::<AttitudeChanged>(types, People::NAME),
        event::<Traded>(types, Trade::NAME),
        event::<Robbed>(types, Trade::NAME),
    ]
}

/// A message that is one event, which has its kind for a name.
fn event<T: MessageType + JsonSchema>(types: &mut Types, behaviour: &str) -> Field {
    let holds = types.of::<T>();
    let Type::Named(name) = &holds else { panic!("the event `{}` should be a struct", T::KIND) };
    Field {
        name: T::KIND.into(),
        about: types.named[name].about.clone(),
        holds: Some(holds),
        owner: Some(Owner::Behaviour {
            name: behaviour.into(),
            kind: T::KIND.into(),
            is_case: false,
        }),
        ..Field::default()
    }
}

/// A message each of whose cases is an event.
fn cases<T: JsonSchema>(
    types: &mut Types,
    behaviour: &str,
    kind: &str,
    prefix: &str,
) -> Vec<Field> {
    let owner = Owner::Behaviour { name: behaviour.into(), kind: kind.into(), is_case: true };
    // Hordes abandon only a removal that goes unanswered, and in a runtime each is answered at once.
    let mut cases = owned::<T>(types, &format!("{EVENT}{prefix}"), &["abandoned"], owner);
    for case in cases.iter_mut().filter(|_| !prefix.is_empty()) {
        case.serde_name = Some(case.serde_name().into());
        case.name = format!("{}_{}", prefix.to_lowercase(), case.name);
    }
    cases
}

fn owned<T: JsonSchema>(
    types: &mut Types,
    whole: &str,
    skipped: &[&str],
    owner: Owner,
) -> Vec<Field> {
    let cases = types.part_of::<T>(whole, skipped).fields.into_iter();
    cases.map(|case| Field { owner: Some(owner.clone()), ..case }).collect()
}

fn commands(types: &mut Types) -> Definition {
    // `advance` stands for the first of these, a controller's name for the second, and each binding
    // polls for itself.
    let inputs = owned::<Input>(
        types,
        COMMAND,
        &["ticks", "command", "poll_request", "pass_on_events"],
        Owner::Runtime,
    );
    let own = owned::<ProtocolCommand>(types, COMMAND, &[], Owner::Protocol);
    let fields = [owned::<Command>(types, COMMAND, &[], Owner::World), inputs, own].concat();
    Definition { about: "A change.".into(), kind: DefinitionKind::Union, fields }
}

fn events(types: &mut Types) -> Definition {
    let mut fields = owned::<WorldEvent>(types, EVENT, &[], Owner::World);
    let of_others = ["world", "behaviour", "horde", "rose", "town_fell", "cache"];
    fields.extend(owned::<Event>(types, EVENT, &of_others, Owner::Runtime));
    for case in owned::<RuntimeEvent>(types, EVENT, &of_others, Owner::Runtime) {
        if fields.iter().all(|known| known.name != case.name) {
            fields.push(Field {
                about: format!("{} Only a script hears of it.", case.about),
                ..case
            });
        }
    }
    fields.extend(behaviours_events(types));
    fields.extend(peacetime_events(types));
    let holds = Some(types.of::<BehaviourEvent>());
    let about = types.named["BehaviourEvent"].about.clone();
    fields.push(Field {
        name: "behaviour".into(),
        holds,
        about,
        owner: Some(Owner::Runtime),
        ..Field::default()
    });
    Definition { about: "Something that happened.".into(), kind: DefinitionKind::Union, fields }
}

fn message() -> Definition {
    let field = |name: &str, holds, about: &str| Field {
        name: name.into(),
        optional: holds == Type::Any,
        holds: Some(holds),
        about: about.into(),
        ..Field::default()
    };
    let fields = vec![
        field("kind", Type::Text, "What kind of message it is."),
        field("data", Type::Any, "What it says."),
    ];
    Definition {
        about: "A message to or from a behaviour.".into(),
        kind: DefinitionKind::Record,
        fields,
    }
}

/// The description of today's types. Each field that `earlier` has keeps its number.
pub(crate) fn protocol(earlier: &Description) -> Description {
    let (mut types, mut description) = (Types::new(), Description::default());
    let roots = [
        (COMMAND, commands(&mut types)),
        (REPLY, types.part_of::<Reply>(REPLY, &[])),
        (QUESTION, types.part_of::<Question>(QUESTION, &[])),
        (ANSWER, types.part_of::<Answer>(ANSWER, &[])),
        (EVENT, events(&mut types)),
        (REQUEST, types.part_of::<Request>(REQUEST, &[])),
        (MESSAGE, message()),
    ];
    for (behaviour, kind, holds) in behaviours_messages(&mut types) {
        description.messages.entry(behaviour.into()).or_default().insert(kind.into(), holds);
    }
    description.types = types.named;
    for (name, definition) in roots {
        assert!(
            description.types.insert(name.into(), definition).is_none(),
            "two types are called {name}"
        );
    }

    let mut last = earlier.size();
    for (name, definition) in &mut description.types {
        for at in 0..definition.fields.len() {
            let field = &definition.fields[at];
            assert!(
                definition.fields[..at].iter().all(|it| it.name != field.name),
                "{name} has two `{}`",
                field.name
            );
            let known = earlier.types.get(name).and_then(|earlier| earlier.field(&field.name));
            last += u32::from(known.is_none());
            definition.fields[at].number = known.map_or(last, |known| known.number);
        }
    }
    description
}
