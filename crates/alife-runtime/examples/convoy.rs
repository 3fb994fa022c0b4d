//! A convoy picks up a squad, drives through a tunnel to another map, and is ambushed there.

use alife_runtime::*;

fn main() -> Result<(), Error> {
    let highlands = MapId::new(2).expect("maps are numbered from 1");
    let beyond = |x, y| Place::new(highlands, [x, y]);
    let mut runtime = Runtime::builder()
        .seed(7)
        .map("coast", Map::open(6000.0, 4000.0))
        .map("highlands", Map::open(6000.0, 4000.0))
        .gate(Gate::new([5800.0, 2000.0], beyond(200.0, 2000.0), Span::from_mins(2)))
        .side(SideDefinition::new("army").enemy("rebels"))
        .side(SideDefinition::new("rebels"))
        .build()?;

    let mut edit = runtime.edit();
    let (depot, camp) = ([500.0, 500.0], [2500.0, 1500.0]);
    let convoy = edit.add_group(NewGroup::new("convoy", "army", depot).key("convoy"))?;
    let squad = edit.add_group(NewGroup::new("rifle-squad", "army", camp).key("squad"))?;
    let ambush = NewGroup::new("rifle-squad", "rebels", beyond(3000.0, 2100.0));
    edit.add_group(ambush.key("rebels"))?;
    let truck = edit.world().group(convoy).and_then(|convoy| convoy.vehicles().last());
    let truck = truck.expect("a convoy has trucks").id();

    edit.order(convoy, Order::move_to(camp))?;
    edit.order(convoy, Order::hold(Span::from_mins(1)))?;
    edit.order(convoy, Order::move_to(beyond(5500.0, 2000.0)))?;
    edit.order(convoy, Order::unload())?;

    // Nobody watches, so nothing spawns and there are no requests to answer.
    while runtime.world().now().as_secs_f64() < 1800.0 {
        runtime.advance(Span::from_secs(1));
        while let Some((time, event)) = runtime.poll_event() {
            if let Some(news) = describe(runtime.world(), &event) {
                println!("{:4.0} s  {news}", time.as_secs_f64());
            }
            if let Event::World(WorldEvent::Arrived { group, at, .. }) = event
                && (group, at) == (convoy, camp.into())
            {
                runtime.edit().order(squad, Order::board(truck))?;
            }
        }
    }

    println!("\n{} fell. Those left:", runtime.world().ledger().dead());
    for group in runtime.world().groups() {
        println!("{}", runtime.explain(group.id())?);
    }
    Ok(())
}

fn describe(world: &World, event: &Event) -> Option<String> {
    let name = |group: GroupId| world.key(group).unwrap_or("last of a group");
    Some(match event.clone() {
        Event::FightStarted { at, .. } => format!("shooting breaks out at {at}"),
        Event::FightEnded { .. } => "the shooting stops".into(),
        Event::World(event) => match event {
            WorldEvent::Arrived { group, at, .. } => format!("{}: arrived at {at}", name(group)),
            WorldEvent::Reseated { group, .. } if world.group(group?)?.carrier().is_some() => {
                format!("{}: aboard", name(group?))
            }
            WorldEvent::Crossed { group, .. } => format!("{}: out of the tunnel", name(group)),
            WorldEvent::Killed { group, .. } => format!("{}: one dead", name(group)),
            WorldEvent::VehicleGone { .. } => "a vehicle burns".into(),
            WorldEvent::Diverted { group, .. } => format!("{}: falling back", name(group)),
            _ => return None,
        },
        _ => return None,
    })
}
