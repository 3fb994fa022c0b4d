//! Any small map under any calls: every leg keeps to its element, and a copy loaded from a save,
//! whose grids are built afresh, goes on as the original does. Damaged saves never panic.
#![no_main]

use alife_navigation::{
    Change, DurableRecord, Edit, Gate, Harm, Headway, Map, MapId, Memory, ModeId, Navigation,
    NavigationSettings, Outcome, Place, Point, Request, ResumeRecord, Route, Shape, Sharing, Span,
    Travel, WorldTime,
};
use alife_terrain::{River, Road, RoadClass, Structure, Terrain};
use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;

#[derive(Debug, Clone, Copy, Arbitrary)]
enum Spot {
    Outside([u8; 2]),
    AlsoOutside([u8; 2]),
    Inside([u8; 2]),
    Wild(u8, [f64; 2]),
}

#[derive(Debug, Clone, Copy, Arbitrary)]
enum Call {
    Request { key: u8, mode: u8, from: Spot, to: Spot, has_boat: bool },
    Cancel(u8),
    Advance(u16),
    Edit { change: u8, from: Spot, to: Spot, width: u8 },
    Harm(Spot),
    Watch(Spot, Spot),
}

#[derive(Debug, Arbitrary)]
struct Input {
    heights: [i8; 16],
    rivers: [([[u8; 2]; 3], u8); 2],
    roads: [([[u8; 2]; 3], u8); 3],
    remembers: bool,
    damage: (u16, u8),
    calls: Vec<Call>,
}

fn point(at: [u8; 2]) -> Point {
    at.map(f64::from).into()
}

fn place(spot: Spot) -> Place {
    let map = |index| MapId::from_index(index).unwrap();
    match spot {
        Spot::Outside(at) | Spot::AlsoOutside(at) => point(at).into(),
        Spot::Inside(at) => Place::new(map(1), point(at)),
        Spot::Wild(index, at) => Place::new(map(usize::from(index % 3)), at),
    }
}

fn world(input: &Input) -> Navigation {
    let heights = input.heights.map(|it| f32::from(it) / 4.0 + 20.0).to_vec();
    let mut terrain = Terrain::builder(4, 4, [64.0; 2], heights);
    for (course, size) in input.rivers {
        terrain = terrain.river(River::new(
            f64::from(size / 8),
            f64::from(size % 8) / 2.0,
            course.map(point),
        ));
    }
    for (course, kind) in input.roads {
        let class = [RoadClass::Path, RoadClass::Minor, RoadClass::Highway][usize::from(kind % 3)];
        let structure = [Structure::Ground, Structure::Bridge, Structure::Tunnel, Structure::Ford]
            [usize::from(kind / 64)];
        terrain = terrain.road(Road::new(class, course.map(point)).on(structure));
    }
    let mut settings = NavigationSettings::default();
    (settings.cell_size, settings.budget) = (Some(16.0), 500);
    // Only a grid of three clusters or more has stretches to share.
    if input.damage.0 % 4 == 3 {
        (settings.cell_size, settings.sharing) = (Some(3.0), Sharing::Always);
    }
    settings.memory = if input.remembers { Memory::High } else { Memory::Off };
    let bunker = Map::places([[0.0, 0.0], [90.0, 0.0], [90.0, 90.0]], [[0, 1], [1, 2]]);
    let door = Gate::new([100.0, 100.0], place(Spot::Inside([0, 0])), Span::from_secs(5));
    let maps = Navigation::builder().settings(settings).map(terrain.build().unwrap()).map(bunker);
    maps.gate(door).build().unwrap()
}

fn check(navigation: &Navigation, request: Request, route: &Route) {
    assert_eq!(route.outcome() == Outcome::Reached, navigation.is_reachable(request));
    // Two points whose distance rounds to nothing are one to the planner.
    assert!(route.outcome() != Outcome::Reached || route.end().distance(request.to) == 0.0);
    assert!(route.seconds(1.0).is_finite());
    let legs = route.legs().filter(|(_, to)| matches!(to.travel, Travel::Own { .. }));
    for (from, to) in legs.filter(|_| navigation.can_stand(request.mode, request.from)) {
        for step in 1..97 {
            let at = from.point.lerp(to.place.point, f64::from(step) / 97.0);
            // A leg may step across a sliver of water under a metre wide.
            let centimetres_to_ground = |end: Point| {
                (0..=100).find(|centimetres| {
                    let share = (f64::from(*centimetres) / 100.0 / at.distance(end)).min(1.0);
                    navigation.can_stand(request.mode, Place::new(from.map, at.lerp(end, share)))
                })
            };
            let wet = centimetres_to_ground(from.point).zip(centimetres_to_ground(to.place.point));
            assert!(wet.is_some_and(|(back, on)| back + on <= 102), "{at:?} on {route:?}");
        }
    }
}

fn call(navigation: &mut Navigation, now: &mut WorldTime, call: Call) {
    match call {
        Call::Request { key, mode, from, to, has_boat } => {
            let request = Request::new(ModeId::from_index(mode % 7), place(from), place(to))
                .has_boat(has_boat);
            if navigation.request(u64::from(key % 4), request).is_ok() {
                check(navigation, request, &navigation.route(request).unwrap());
            }
        }
        Call::Cancel(key) => _ = navigation.cancel(u64::from(key % 4)),
        Call::Advance(seconds) => {
            *now += Span::from_secs(seconds.into());
            navigation.advance(*now);
            navigation.poll();
        }
        Call::Edit { change, from, to, width } => {
            let changes =
                [Change::Block, Change::Clear, Change::DestroyBridge, Change::BuildBridge];
            let (from, to) = (place(from), place(to));
            let shape = match change / 4 % 2 {
                0 => Shape::line(from.point, to.point, f64::from(width % 40)),
                _ => Shape::rectangle(from.point, to.point),
            };
            _ = navigation.edit(Edit::new(from.map, changes[usize::from(change % 4)], shape));
        }
        Call::Harm(at) => _ = navigation.remember(0, ModeId::FOOT, place(at), Harm::GroupLost),
        Call::Watch(at, toward) => {
            let mut headway = Headway::new();
            for _ in 0..2 {
                *now += Span::from_secs(200);
                navigation.advance(*now);
                navigation.watch(&mut headway, 0, ModeId::FOOT, place(at), place(toward));
            }
        }
    }
}

fn save(navigation: &Navigation) -> Vec<u8> {
    postcard::to_allocvec(&(navigation.durable_record(), navigation.resume_record())).unwrap()
}

fn load(navigation: &mut Navigation, bytes: &[u8]) -> bool {
    let records = postcard::from_bytes::<(DurableRecord, ResumeRecord)>(bytes);
    records.is_ok_and(|(durable, resume)| navigation.restore(&durable, Some(&resume)).is_ok())
}

fuzz_target!(|input: Input| {
    let calls = &input.calls[..input.calls.len().min(24)];
    let (before, after) = calls.split_at(calls.len() / 2);
    let (mut original, mut now) = (world(&input), WorldTime::ZERO);
    let mut copy = original.clone();
    before.iter().for_each(|it| call(&mut original, &mut now, *it));
    assert!(load(&mut copy, &save(&original)));
    for (navigation, mut now) in [(&mut original, now), (&mut copy, now)] {
        after.iter().for_each(|it| call(navigation, &mut now, *it));
    }
    let mut bytes = save(&original);
    assert!(bytes == save(&copy));

    let position = usize::from(input.damage.0) % bytes.len();
    bytes[position] ^= input.damage.1;
    if load(&mut copy, &bytes) {
        copy.advance(now);
    }
});
