//! Random commands, stale and senseless ones included, and the checks that must hold under them.
//! The fuzz targets share this file.

use alife_world::record::Remap;
use alife_world::*;

/// Where the choices come from: a seed here, and the fuzzer's bytes there.
pub(crate) trait Dice {
    fn below(&mut self, bound: usize) -> usize;

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

const SIDES: [&str; 4] = ["blue", "red", "green", "mauve"];
const SIZE: usize = 3000;

pub(crate) fn world(dice: &mut impl Dice) -> World {
    let mut definition = Definition::default();
    definition.maps =
        ["surface", "bunker"].map(|name| MapDefinition::new(name, [SIZE as f64; 2])).into();
    definition.sides = vec![
        SideDefinition::new("blue").enemy("red"),
        SideDefinition::new("red"),
        SideDefinition::new("green"),
    ];
    definition.sides[2].relations.insert("blue".into(), -1.0);
    definition.sites = vec![
        SiteDefinition::new("mill", [500.0, 500.0]),
        SiteDefinition::new("ford", [2000.0, 900.0]),
    ];
    definition.templates[2].meeting_range = Some(420.0);
    definition.vehicles.iter_mut().for_each(|kind| kind.range = dice.pick(&[700.0, 4e5]));
    let settings = &mut definition.settings;
    settings.supplies.water_lasts = Span::from_mins(2);
    settings.reach = dice.pick(&[100.0, 5000.0]);
    settings.orders_per_tick = dice.pick(&[1, 1000]);
    settings.recovery = Span::from_secs(20);
    settings.night_visibility = dice.pick(&[1.0, 0.4]);
    settings.calendar.rate = dice.pick(&[1.0, 500.0]);
    settings.supplies.fuel = dice.below(2) == 0;
    settings.supplies.thirst = dice.below(2) == 0;
    settings.supplies.from_stock = dice.below(2) == 0;
    let mut world = World::new(&definition).unwrap();
    if dice.below(4) > 0 {
        world.ask_for_routes();
    }
    world
}

fn place(dice: &mut impl Dice) -> Place {
    let mut axis = || match dice.below(60) {
        59 => dice.pick(&[f64::NAN, f64::INFINITY, -1e300]),
        _ => dice.below(SIZE) as f64,
    };
    let point = [axis(), axis()];
    Place::new(MapId::new(dice.pick(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3])).unwrap(), point)
}

/// A live id, or now and then one that may be stale.
fn id<T: Copy>(
    dice: &mut impl Dice,
    live: impl Iterator<Item = T>,
    make: fn(u64) -> Option<T>,
) -> T {
    let live: Vec<T> = live.collect();
    if live.is_empty() || dice.below(12) == 11 {
        make(1 + dice.below(40) as u64).unwrap()
    } else {
        dice.pick(&live)
    }
}

fn economy(dice: &mut impl Dice) -> Economy {
    let mut rate = || dice.pick(&[0.0, 30.0, 900.0, 1e9, -1.0]);
    let baking = Recipe::new([("supplies", 2)], [("bread", 3)], rate());
    Economy::default().income("supplies", rate()).upkeep("bread", rate()).recipe(baking)
}

fn order(
    dice: &mut impl Dice,
    vehicle: VehicleId,
    site: SiteId,
    other: GroupId,
    target: Entity,
) -> Order {
    let mut order = match dice.below(18) {
        12 => Order::follow(target).limit(Span::from_secs(dice.below(200) as u64)),
        13 => Order::load(dice.pick(&[target, site.into()])),
        14 => Order::deliver(target).goods("bread", dice.pick(&[None, Some(0), Some(2)])),
        15..=17 => {
            Order::transport(other, place(dice)).limit(Span::from_secs(dice.below(400) as u64))
        }
        0 => Order::hold(Span::from_secs(dice.below(30) as u64)),
        1 => Order::hold_until(Span::from_hours(dice.below(26) as u64)),
        2..=4 => Order::patrol((0..1 + dice.below(4)).map(|_| place(dice)).collect::<Vec<_>>()),
        5 => Order::garrison(site),
        6 => Order::board(vehicle),
        7 => Order::unload(),
        8 => Order::chase(target, Span::from_secs(dice.below(200) as u64)),
        _ => Order::move_to(place(dice)),
    };
    (order.repeats, order.temporary) = (dice.below(5) == 4, dice.below(5) == 4);
    order.pace(dice.pick(Pace::ALL)).within(dice.pick(&[0.0, 0.0, 50.0, 400.0, f32::NAN, 0.0, 0.0]))
}

pub(crate) fn command(world: &World, dice: &mut impl Dice) -> Command {
    let mut group = || id(dice, world.groups().map(Group::id), GroupId::new);
    let (group, other) = (group(), group());
    let member = id(dice, world.members().map(Member::id), MemberId::new);
    let vehicle = id(dice, world.vehicles().map(Vehicle::id), VehicleId::new);
    let player = id(dice, world.players().map(Player::id), PlayerId::new);
    let site = id(dice, world.sites().map(Site::id), SiteId::new);
    let zone = id(dice, world.zones().map(|(id, _)| id), ZoneId::new);
    let entity = dice.pick(&[
        Entity::from(other),
        member.into(),
        vehicle.into(),
        player.into(),
        site.into(),
    ]);
    let (side, share) = (dice.pick(&SIDES), dice.pick(&[0.0, 0.001, 0.5, 1.0, 1.5, f64::NAN]));
    let span = Span::from_secs(dice.below(40) as u64);
    match dice.below(68) {
        64 => Command::set_economy(site, economy(dice)),
        65 => dice.pick(&[
            Command::set_condition(site, share),
            Command::set_population(site, 5),
            Command::set_attitude(site, side, share),
            Command::draw_people(site, NewGroup::new("sentry", side, [500.0, 500.0])),
            Command::return_people(group, site),
            Command::set_owner(site, Some(side)),
            Command::draw_supplies(group),
            Command::buy_group(
                site,
                NewGroup::new("sentry", side, [500.0, 500.0]),
                Some("bread"),
                None,
            ),
        ]),
        66 => dice.pick(&[
            Command::load_goods(group, entity, None, None),
            Command::deliver_goods(group, entity, None, 3),
        ]),
        67 => {
            let orders = world.group(group).into_iter().flat_map(Group::orders).map(|(id, _)| id);
            let outcome = dice.pick(&[Outcome::Completed, Outcome::Failed(Failure::TimedOut)]);
            Command::end_order(group, id(dice, orders, OrderId::new), outcome)
        }
        0..=8 => {
            let template =
                dice.pick(&world.templates().map(|t| t.name.clone()).collect::<Vec<_>>());
            Command::add_group(NewGroup::new(template, side, place(dice)))
        }
        9..=16 => Command::order(group, order(dice, vehicle, site, other, entity)),
        17..=19 => Command::insert_order(group, order(dice, vehicle, site, other, entity)),
        20..=23 => Command::replace_orders(group, order(dice, vehicle, site, other, entity)),
        24 => Command::clear_orders(group),
        25 => Command::remove_group(group, dice.pick(Sink::ALL)),
        26 | 27 => {
            let members = world.group(group).into_iter().flat_map(Group::members).map(Member::id);
            Command::split(group, members.filter(|_| dice.below(2) == 0).collect::<Vec<_>>())
        }
        28 => Command::merge(group, other),
        29 => Command::teleport(group, place(dice)),
        30 => Command::set_faction(group, side),
        31 => Command::set_truce(group, span),
        32 => Command::lease(group, span),
        33 => Command::add_member(
            group,
            match dice.pick(&["a", "b", ""]) {
                "" => NewMember::new("zombie").post(place(dice)),
                name => NewMember::new("rifleman").named(name),
            },
            Source::Placed,
        ),
        34 => Command::remove_member(member, dice.pick(Sink::ALL)),
        35 | 36 => Command::kill(member, entity),
        37 => Command::transfer(member, group),
        38 => Command::set_health(member, share),
        39 => Command::set_essential(member, dice.below(3) > 0),
        40 => Command::add_vehicle(NewVehicle::new(
            dice.pick(&["truck", "boat", "static-gun", "drone", "helicopter"]),
            place(dice),
        )),
        41 => Command::remove_vehicle(vehicle),
        42 => Command::destroy(vehicle, None),
        43 => Command::set_damage(vehicle, dice.pick(Part::ALL), share),
        44 => Command::set_fuel(vehicle, share),
        45..=48 => Command::mount(group, vehicle),
        49 => Command::dismount(group),
        50 => Command::seat_member(member, dice.pick(&[Some(vehicle), None])),
        51 => Command::join_player(dice.pick(&["ann", "bo"])),
        52 => Command::seat_player(player, dice.pick(&[Some(vehicle), None])),
        53 => dice.pick(&[
            Command::remove_player(player),
            Command::disconnect_player(player),
            Command::remove_site(site),
        ]),
        54 => Command::place_player(player, place(dice)),
        55 => Command::set_relation(side, dice.pick(&SIDES), dice.pick(&[-1.0, 0.0, 1.0, 2.0])),
        56 => Command::add_zone(Zone::new(place(dice), 300.0, [dice.pick(Ban::ALL)])),
        57 => Command::remove_zone(zone),
        58 => Command::add_goods(entity, "bread", dice.pick(&[5, -3, i64::MAX, i64::MIN])),
        59 => Command::move_goods(entity, site, "bread", dice.pick(&[2, 0, u64::MAX])),
        60 => Command::set_key(entity, dice.pick(&[Some("a"), Some("b"), None])),
        61 => dice.pick(&[
            Command::resupply(group),
            Command::pool_ammunition(group),
            Command::set_leader(member),
        ]),
        62 => Command::set_time_of_day(Span::from_hours(dice.below(26) as u64)),
        _ => Command::set_locked(vehicle, dice.below(3) == 0),
    }
}

pub(crate) fn bytes(world: &World) -> Vec<u8> {
    postcard::to_allocvec(&(world.durable_record(), world.resume_record())).unwrap()
}

pub(crate) fn reloaded(world: &World) -> World {
    let (record, resume) = postcard::from_bytes(&bytes(world)).unwrap();
    world.restore(&record, Some(&resume), &Remap::default()).unwrap()
}

/// Answers each request with a bent route, by a gate if need be, that depends only on the request.
pub(crate) fn plan_routes(world: &mut World) {
    while let Some(request) = world.poll_route_request() {
        let RouteRequest::Plan { group, from, to, .. } = request else { continue };
        let bend = Place::new(to.map, (from.point + to.point) * 0.45);
        let first = Waypoint::by(
            bend,
            if from.map == to.map {
                Travel::Own { factor: 0.7 }
            } else {
                Travel::Gate { seconds: 3.0 }
            },
        );
        let (route, end) = match (from.point.x + to.point.y) as u64 % 12 {
            0 => (vec![], RouteEnd::Failed(Failure::Unreachable)),
            1 => (vec![first], RouteEnd::Closest),
            2 => (vec![first], RouteEnd::Short),
            _ => (vec![first, Waypoint::new(to)], RouteEnd::Goal),
        };
        world.set_route(group, &route, end).unwrap();
    }
}

/// Compares every group's contact with a search of all pairs.
pub(crate) fn check_meetings(world: &World) {
    let all: Vec<_> = world.groups().map(|g| (g.id(), g.side(), g.place())).collect();
    for group in world.groups() {
        let (here, enemies) = (group.place(), world.enemies_of(group.side()));
        let range = group.meeting_range();
        let nearest = (all.iter())
            .filter(|(_, side, place)| enemies.contains(*side) && place.map == here.map)
            .map(|(id, _, place)| (here.point.distance_squared(place.point), *id))
            .filter(|(squared, id)| *squared <= range * range && *id != group.id())
            .min_by(|one, other| one.partial_cmp(other).unwrap())
            .map(|(_, id)| id);
        assert_eq!(group.contact().map(Group::id), nearest, "{group:?} at {:?}", world.now());
    }
}

fn reconfigure(worlds: &mut [World; 2], dice: &mut impl Dice) {
    let mut settings = worlds[0].settings().clone();
    match dice.below(5) {
        0 => settings.speed = dice.pick(&[0.25, 1.0, 2.0]),
        1 => settings.visibility = dice.pick(&[0.0, 1.0, 3.0]),
        2 => settings.calendar.rate = dice.pick(&[0.0, 1.0, 1000.0]),
        3 => settings.supplies.fuel ^= true,
        _ => settings.supplies.thirst ^= true,
    }
    worlds.iter_mut().for_each(|world| world.configure(settings.clone()).unwrap());
}

/// Lets quarters of a second pass, and checks the meetings of each whole one.
pub(crate) fn run(world: &mut World, quarters: usize) {
    for _ in 0..quarters {
        world.start_orders();
        plan_routes(world);
        world.advance(Span::from_millis(250));
        if world.now().as_micros().is_multiple_of(1_000_000) {
            check_meetings(world);
        }
    }
}

/// What whoever runs the world does: holds groups, hands them over, and reports where they went.
fn meddle(worlds: &mut [World; 2], dice: &mut impl Dice) {
    let group = id(dice, worlds[0].groups().map(Group::id), GroupId::new);
    let (choice, on, stride) = (dice.below(6), dice.below(2) == 0, dice.pick(&[0.5, 5.0, 300.0]));
    for world in worlds {
        let Some(view) = world.group(group) else { continue };
        let (leader, here) = (view.leader(), view.place());
        let towards =
            view.waypoints().first().map_or(Point::new(900.0, 900.0), |step| step.place.point);
        let pose = Place::new(
            here.map,
            here.point.lerp(towards, (stride / here.point.distance(towards)).min(1.0)),
        )
        .into();
        let (leader, vehicle) = (leader.id(), leader.vehicle().map(Vehicle::id));
        match (choice, vehicle) {
            (0, _) => world.set_engaged(group, on),
            (1, _) => world.set_real(group, on),
            (_, Some(vehicle)) => world.write_vehicle_pose(vehicle, pose),
            (_, None) => world.write_member_pose(leader, pose),
        }
        .unwrap();
    }
}

/// Plays one world that never stops beside a twin that is saved and loaded, and checks them.
pub(crate) fn play(dice: &mut impl Dice, turns: usize) -> World {
    let first = world(dice);
    let mut worlds = [first.clone(), first];
    let controllers =
        [Controller::HOST, Controller::HOST, Controller::named("hq"), Controller::stock("ai")];
    for _ in 0..turns {
        match dice.below(10) {
            0..=5 => {
                let (command, by) = (command(&worlds[0], dice), dice.pick(&controllers));
                let before = bytes(&worlds[0]);
                let replies = worlds
                    .each_mut()
                    .map(|world| world.edit_as(&by).apply(command.clone()).is_ok());
                assert_eq!(replies[0], replies[1]);
                assert!(
                    replies[0] || bytes(&worlds[0]) == before,
                    "refused, yet it changed the world: {command:?}"
                );
                assert_eq!(worlds[0].audit(), Ok(()), "after {command:?}");
            }
            6 if dice.below(5) == 0 => reconfigure(&mut worlds, dice),
            6 => meddle(&mut worlds, dice),
            7 => {
                worlds[1] = reloaded(&worlds[1]);
                let restarted = worlds[1]
                    .restore(&worlds[1].durable_record(), None, &Remap::default())
                    .unwrap();
                assert_eq!(restarted.audit(), Ok(()));
            }
            _ => {
                let ticks = dice.pick(&[1, 3, 8, 40, 200]);
                worlds.iter_mut().for_each(|world| run(world, ticks));
            }
        }
        assert_eq!(worlds[0].audit(), Ok(()));
        assert!(
            bytes(&worlds[0]) == bytes(&worlds[1]),
            "the twins parted at {:?}",
            worlds[0].now()
        );
        if dice.below(2) == 0 {
            worlds.iter_mut().for_each(|world| world.drain_events().for_each(drop));
        }
    }
    let [world, _] = worlds;
    world
}

/// Damages a few bytes of a world's save. Says whether it still loaded, in which case it must be
/// sound, stay sound as it is played, and save again.
pub(crate) fn load_damaged(world: &World, dice: &mut impl Dice) -> bool {
    let mut bytes = bytes(world);
    for _ in 0..=dice.below(3) {
        let at = dice.below(bytes.len());
        bytes[at] = match dice.below(4) {
            0 => dice.below(256) as u8,
            1 => dice.below(8) as u8,
            2 => bytes[at].wrapping_add(dice.pick(&[1, 255])),
            _ => bytes[at] ^ 1 << dice.below(8),
        };
    }
    let Ok((record, resume)) = postcard::from_bytes(&bytes) else { return false };
    let resume = Some(&resume).filter(|_| dice.below(2) == 0);
    let Ok(mut world) = world.restore(&record, resume, &Remap::default()) else { return false };
    assert_eq!(world.audit(), Ok(()));
    for _ in 0..6 {
        run(&mut world, dice.pick(&[4, 60]));
        assert_eq!(world.audit(), Ok(()));
        let command = command(&world, dice);
        _ = world.edit().apply(command);
    }
    assert_eq!(reloaded(&world).audit(), Ok(()));
    true
}

/// A fuzzer's bytes as dice. They give 0 once they are used up.
#[cfg_attr(test, allow(dead_code, reason = "only the fuzz targets roll these"))]
pub(crate) struct Bytes<'a>(pub(crate) &'a [u8]);

impl Dice for Bytes<'_> {
    fn below(&mut self, bound: usize) -> usize {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.len().min(if bound > 256 { 2 } else { 1 }));
        taken.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)) % bound
    }
}
