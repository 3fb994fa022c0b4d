//! A trader carries bread to a bunker each day, and goes home for the night. On the second day a
//! player walks up to the bunker's door, and the guards inside are real before they get there.

use alife_runtime::*;

const FARM: [f64; 2] = [1000.0, 1000.0];
const DOOR: [f64; 2] = [4000.0, 3000.0];

fn main() -> Result<(), Error> {
    let bunker = MapId::new(2).expect("maps are numbered from 1");
    let rooms = [[2.0, 2.0], [30.0, 2.0], [30.0, 25.0]];
    let [stairs, guardroom, store] = rooms.map(|room| Place::new(bunker, room));
    let mut runtime = Runtime::builder()
        .map("moor", Map::open(8000.0, 6000.0))
        .map("bunker", Map::places(rooms, [[0, 1], [1, 2]]))
        .gate(Gate::new(DOOR, stairs, Span::from_secs(10)))
        .side(SideDefinition::new("locals"))
        .build()?;

    let mut edit = runtime.edit();
    let ida = NewMember::new("civilian").named("Ida");
    let trader = edit.add_group(NewGroup::new("civilians", "locals", FARM).member(ida))?;
    let guards = edit.add_group(NewGroup::new("sentry", "locals", guardroom))?;
    let ida = edit.world().by_key("Ida").expect("she was just added");
    edit.add_goods(ida, "bread", 40)?;
    let routine = [
        Order::move_to(store),
        Order::hold_until(Span::from_hours(17)),
        Order::move_to(FARM),
        Order::hold_until(Span::from_hours(7)),
    ];
    for order in routine {
        edit.order(trader, order.repeating())?;
    }

    // The player sleeps through a day and a night, a minute at a time.
    for _minute in 0..25 * 60 {
        runtime.skip(Span::from_mins(1))?;
        while runtime.time_owed() > Span::ZERO {
            frame(&mut runtime)?;
        }
        while let Some((_, event)) = runtime.poll_event() {
            match event {
                Event::World(WorldEvent::Arrived { at, .. }) if at == store => {
                    runtime.edit().move_goods(ida, guards, "bread", 12)?;
                    let bread = runtime.world().goods_count(guards, "bread");
                    tell(&runtime, &format!("Ida is at the bunker, which now has {bread} loaves"));
                }
                Event::World(WorldEvent::Arrived { .. }) => {
                    tell(&runtime, "Ida is home for the night")
                }
                _ => {}
            }
        }
    }

    // Then they run to the door from 2 km away, at 5 m/s.
    let player = ObserverId::new(1).expect("ids start at 1");
    let mut stage = Stage::Virtual;
    for metres in (0..=2000).rev() {
        let at = [DOOR[0] + f64::from(metres), DOOR[1]];
        runtime.observe(Observer::new(player, ObserverKind::Foot, at))?;
        frame(&mut runtime)?;
        if std::mem::replace(&mut stage, runtime.stage(guards)) != stage {
            tell(&runtime, &format!("{metres} m from the door, the guards are {stage}"));
        }
    }
    assert_eq!(stage, Stage::Real);
    Ok(())
}

/// A fifth of a second in a game that does all that it is asked.
fn frame(runtime: &mut Runtime) -> Result<(), Error> {
    runtime.advance(Span::from_millis(200));
    while let Some(request) = runtime.poll_request() {
        if let Some(ticket) = request.ticket() {
            runtime.answer(ticket, Answer::Done)?;
        }
    }
    Ok(())
}

fn tell(runtime: &Runtime, news: &str) {
    let minutes = runtime.world().time_of_day().as_secs_f64() as u32 / 60;
    println!("{:02}:{:02}  {news}", minutes / 60, minutes % 60);
}
