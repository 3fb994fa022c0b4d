//! What a behaviour can ask for, and what it hears back.

use alife_runtime::world::{Error as WorldError, Group, Sides, TemplateDefinition};

use super::*;
use crate::host::island;

#[test]
fn it_learns_the_id_of_what_it_adds_and_why_a_command_was_refused() {
    let mut host = with_puppet();
    let group = ask(&mut host, squad("blue")).unwrap().group().unwrap();
    assert_eq!(host.group(group).template(), "rifle-squad");
    let order = ask(&mut host, Command::order(group, Order::move_to([9000.0, 0.0]))).unwrap();
    assert_eq!(order.order(), host.group(group).orders().next().map(|(id, _)| id));
    assert_eq!(
        ask(&mut host, squad("green")).unwrap_err().to_string(),
        "there is no side or faction `green`"
    );

    host.runtime.edit().replace_orders(group, Order::move_to([0.0, 9000.0])).unwrap();
    let refusal = ask(&mut host, Command::clear_orders(group)).unwrap_err();
    assert_eq!(refusal, Refusal::World(WorldError::HostOrders(group)));
    assert_eq!(host.runtime.counters().commands_refused, 2);
}

#[test]
fn a_batch_applies_whole_or_not_at_all() {
    let mut host = with_puppet();
    let purse = host.add("sentry", "blue", [500.0, 500.0]);
    host.runtime.edit().add_goods(purse, "gold", 15).unwrap();
    let buy = |side| Action::Batch(vec![Command::add_goods(purse, "gold", -10), squad(side)]);
    let state = |host: &Host| {
        let world = host.runtime.world();
        (world.goods_count(purse, "gold"), world.census(Sides::ALL).groups)
    };
    assert!(ask(&mut host, buy("green")).is_err());
    assert_eq!(state(&host), (15, 1));
    assert!(ask(&mut host, buy("blue")).unwrap().group().is_some());
    assert_eq!(state(&host), (5, 2));
    let refusal = ask(&mut host, buy("blue")).unwrap_err();
    let Refusal::Batch(error) = refusal else { panic!("{refusal}") };
    assert!(error.position == 0 && matches!(error.cause, WorldError::TooFewGoods { .. }));
    assert_eq!(state(&host), (5, 2));
}

#[test]
fn a_trip_takes_the_time_that_the_journey_then_takes() {
    for speed in ["world.speed=1", "world.speed=2"] {
        let island = island();
        let [from, to] = [0, 1].map(|town| island.towns()[town].at);
        let mut host = Host::new(builder(island, &[speed]).behaviour(puppet("puppet")));
        let group = host.add("rifle-squad", "blue", from);
        let reply = ask(&mut host, Trip::of_group(group, to)).unwrap();
        let plan = reply.trip().unwrap();
        assert!(plan.arrives && plan.metres >= from.distance(to), "{plan:?}");
        assert_eq!(plan.waypoints.last().unwrap().place, to.into());

        let start = host.runtime.world().now();
        host.runtime.edit().order(group, Order::move_to(to)).unwrap();
        while host.group(group).orders().count() > 0 {
            host.run(1);
        }
        let taken = (host.runtime.world().now() - start).as_secs_f64();
        assert!((taken / plan.time.as_secs_f64() - 1.0).abs() < 0.02, "{taken} {plan:?}");
    }
}

#[test]
fn a_trip_that_makes_no_sense_is_refused_and_one_to_a_walled_place_does_not_arrive() {
    let mut host = with_puppet();
    let trip = |mode, speed, to: [f64; 2]| Trip::by_mode(mode, speed, [100.0, 100.0], to);
    let plan = ask(&mut host, trip("foot", 2.0, [1100.0, 100.0])).unwrap();
    assert_eq!(plan.trip().unwrap().time, Span::from_secs(500));
    for (bad, cause) in [
        (trip("skis", 2.0, [900.0, 900.0]), "skis"),
        (trip("foot", 0.0, [900.0, 900.0]), "speed"),
        (trip("foot", 2.0, [1e7, 900.0]), "not on the map"),
        (Trip::of_group(GroupId::new(77).unwrap(), [9.0, 9.0]), "group 77"),
    ] {
        assert!(ask(&mut host, bad).unwrap_err().to_string().contains(cause), "{cause}");
    }
    let wall = Shape::line([-99.0, 5000.0], [20_099.0, 5000.0], 200.0);
    ask(&mut host, Edit::new(MapId::FIRST, Change::Block, wall)).unwrap();
    let plan = ask(&mut host, trip("foot", 2.0, [100.0, 9000.0])).unwrap();
    assert!(!plan.trip().unwrap().arrives);
}

#[test]
fn each_of_too_many_trips_gets_one_reply() {
    let mut host = with_puppet();
    let trip = Action::from(Trip::by_mode("foot", 2.0, [100.0, 100.0], [900.0, 900.0]));
    host.runtime.tell("puppet", Do(vec![trip; 300])).unwrap();
    host.run(5);
    let replies = &first_puppet(&host).replies;
    let tickets: std::collections::BTreeSet<_> = replies.iter().map(|(ticket, _)| ticket).collect();
    let refused = replies.iter().filter(|(_, it)| *it == Err(Refusal::TooManyTrips(256)));
    assert_eq!((replies.len(), tickets.len(), refused.count()), (300, 300, 44));
}

#[test]
fn its_claims_are_its_own_and_it_sees_the_spawns_and_the_end_of_a_claim() {
    let mut host = with_puppet();
    let group = host.add("sentry", "blue", [1000.0, 1000.0]);
    let mut claim = Claim::new(group, 1);
    claim.lasts = Some(Span::from_secs(8));
    ask(&mut host, claim).unwrap();
    host.runtime.release(group, 1).unwrap();
    host.run(4);
    assert!(host.runtime.explain(group).unwrap().to_string().contains("`puppet`"));
    assert_eq!(host.bodies.len(), 2);
    host.run(60);
    let heard = &first_puppet(&host).heard;
    let dropped =
        RuntimeEvent::claim_dropped(group.into(), Some("puppet".into()), 1, DropReason::Expired);
    assert!(heard.contains(&dropped), "{heard:?}");
    assert_eq!(heard.iter().filter(|it| matches!(it, RuntimeEvent::Spawned { .. })).count(), 2);
    assert_eq!(heard.iter().filter(|it| matches!(it, RuntimeEvent::Despawned { .. })).count(), 2);
    assert_eq!(host.count(|event| matches!(event, Event::ClaimDropped { .. })), 0);

    ask(&mut host, Action::Pin { entity: group.into(), pinned: true }).unwrap();
    host.run(60);
    assert_eq!(host.bodies.len(), 2);
}

#[test]
fn it_sees_fights_and_players_deaths() {
    let mut host = with_puppet();
    host.add("rifle-squad", "blue", [1000.0, 1000.0]);
    host.add("sentry", "red", [1100.0, 1000.0]);
    let ann = host.runtime.edit().join_player("Ann").unwrap();
    (0..2).for_each(|_| host.runtime.player_died(ann, None).unwrap());
    assert!(host.runtime.senses().is_dead(ann));
    host.run(600);
    let heard = &first_puppet(&host).heard;
    assert!(
        matches!(
            heard[..3],
            [
                RuntimeEvent::PlayerDied { .. },
                RuntimeEvent::FightStarted { .. },
                RuntimeEvent::FightEnded { .. }
            ]
        ),
        "{heard:?}"
    );
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Alarm(f64);

impl MessageType for Alarm {
    const KIND: &str = "alarm";
}

#[test]
fn messages_and_events_pass_between_behaviours_and_the_host_and_refusals_come_back() {
    let mut host = Host::new(field(&[]).behaviour(puppet("other")).behaviour(puppet("puppet")));
    let announce = Do(vec![Action::Emit(Alarm(0.1 + 0.2).into())]);
    host.runtime.tell("puppet", Do(vec![Action::tell("other", announce)])).unwrap();
    host.run(1);
    let other = first_puppet(&host);
    assert_eq!(other.senders, [Some("puppet".into())]);
    assert_eq!(other.heard, [RuntimeEvent::behaviour("other".into(), Alarm(0.1 + 0.2).into())]);
    let [Event::Behaviour { from, event, .. }] = &host.events[..] else { panic!() };
    assert_eq!((from.as_str(), event.read()), ("other", Ok(Alarm(0.1 + 0.2))));

    let wrong = "behaviour `puppet`: the message is a `alarm`, not a `do`";
    assert_eq!(host.runtime.tell("puppet", Alarm(1.0)).unwrap_err().to_string(), wrong);
    assert!(matches!(host.runtime.tell("nobody", Alarm(1.0)), Err(Error::UnknownBehaviour(_))));
    let malformed = host.runtime.tell("puppet", Message::from_json("do", "{"));
    assert!(malformed.unwrap_err().to_string().contains("malformed"));

    let mut host = with_puppet();
    assert_eq!(ask(&mut host, Action::tell("puppet", Alarm(1.0))).unwrap_err().to_string(), wrong);
    let unknown = Err(Refusal::UnknownBehaviour("nobody".into()));
    assert_eq!(ask(&mut host, Action::tell("nobody", Alarm(1.0))), unknown);
}

#[derive(Serialize, Deserialize)]
struct Limit(Option<f64>);

impl MessageType for Limit {
    const KIND: &str = "limit";
}

#[test]
fn a_message_that_json_cannot_hold_is_refused_and_never_changed() {
    let mut host = with_puppet();
    for bad in [Limit(Some(f64::INFINITY)).into(), Message::from(Alarm(f64::NAN))] {
        let refusal = host.runtime.tell("puppet", bad.clone()).unwrap_err();
        assert!(refusal.to_string().ends_with("a number that is not finite"), "{refusal}");
        assert!(matches!(ask(&mut host, Action::Emit(bad)), Err(Refusal::Message(_))));
    }
    assert!(ask(&mut host, Action::Emit(Message::from_json("limit", "{{"))).is_err());
    assert_eq!(host.events, []);
    assert_eq!(ask(&mut host, Action::Emit(Limit(None).into())), Ok(ActionReply::Done));
}

/// Brings its own template and pool, dresses everyone, and keeps them out of the east.
struct Militia(Outfit);

impl Behaviour for Militia {
    fn name(&self) -> &str {
        "militia"
    }

    fn prepare(&mut self, setup: &mut Setup) -> Result<(), BehaviourError> {
        let (mut pool, mut terms) = (Pool::new("militia"), SpawnTerms::default());
        (pool.max_groups, terms.pool) = (Some(1), Some("militia".into()));
        setup.content.templates.push(TemplateDefinition::new("militia", &["rifleman"], &[]));
        setup.pools.push(pool);
        setup.terms.push(("militia".into(), terms));
        Ok(())
    }

    fn start(&mut self, world: &World) -> Result<(), BehaviourError> {
        Ok(world.side_named("blue").map(drop)?)
    }

    fn tick(&mut self, _: &View<'_>, _: &mut Commands) {}

    fn allows_spawn(&self, _: Group<'_>, at: Place) -> bool {
        at.point.x < 5000.0
    }

    fn outfit(&self, _: MemberId) -> Option<&Outfit> {
        Some(&self.0)
    }
}

#[test]
fn it_can_bring_content_and_a_pool_dress_members_forbid_spawns_and_refuse_a_world() {
    let militia = || Militia(Outfit::new("Farmer", vec![Item::new("Hat", 1)], vec![]));
    let mut host = Host::new(field(&[]).behaviour(militia()));
    let groups = [4500.0, 4600.0].map(|east| host.add("militia", "blue", [east, 5000.0]));
    host.add("sentry", "blue", [5400.0, 5000.0]);
    host.stand([5000.0, 5000.0]);
    host.run(20);
    let member = host.members(groups[1])[0];
    assert_eq!(host.bodies.keys().collect::<Vec<_>>(), [&member.into()]);
    assert_eq!(host.runtime.outfit(member).unwrap().class, "Farmer");

    let no_sides = Runtime::builder().map("field", Map::open(9.0, 9.0)).behaviour(militia());
    assert!(matches!(no_sides.build(), Err(Error::World(WorldError::UnknownName { .. }))));
}
