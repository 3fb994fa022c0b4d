//! Three hours on a small server, with a player who shoots one member every four seconds.
//!
//! `cargo run -p alife-horde --example night`

use alife_horde::{
    Answer, Catalogue, Director, Error, HordeEvent, HordeRequest, HordeSettings, ItemRoll, Loadout,
    Location, Now, Player, Span, Spot, Verdict, WorldTime,
};

const TICK: Span = Span::from_millis(25);

/// The sea lies west of x = 0, and the ground is so flat that anyone near enough sees a spot.
fn survey(spot: &Spot) -> Verdict {
    match spot {
        _ if spot.place.point.x < 0.0 => Verdict::BadGround,
        _ if !spot.watchers.is_empty() => Verdict::Seen,
        _ => Verdict::Clear,
    }
}

fn main() -> Result<(), Error> {
    let loadout = Loadout::new("Default")
        .class("Walker", 4.0)
        .class("Runner", 1.0)
        .loot(ItemRoll::new("Bandage", 12.5).quantity(1, 2));
    let locations = vec![
        Location::new("Harbour", [20.0, 600.0], 120.0),
        Location::new("Mill", [700.0, 300.0], 80.0),
    ];
    let catalogue = Catalogue::new(locations, vec![loadout])?;
    let mut director = Director::new(HordeSettings::default(), catalogue, 3, WorldTime::ZERO)?;
    let players = [Player::living(1, [450.0, 300.0])?, Player::dead(2)];

    let mut last_member = 0;
    for tick in 0..3 * 3600 * 40 {
        let target = director.hordes().iter().flat_map(|horde| horde.members()).next();
        if let Some(member) = target.map(|member| member.id).filter(|_| tick % 160 == 0) {
            director.handle_death(member);
        }
        director.advance(Now::after(TICK * tick), &players);
        while let Some(request) = director.poll_request() {
            match request {
                HordeRequest::Survey { ticket, spots, .. } => {
                    director
                        .answer(ticket, Answer::Surveyed(spots.iter().map(survey).collect()))?;
                }
                HordeRequest::Create { ticket, .. } => {
                    last_member += 1;
                    director.answer(ticket, Answer::Created(last_member))?;
                }
                HordeRequest::Remove(removal) => director.answer(removal.ticket, Answer::Done)?,
                _ => {}
            }
        }
        while let Some(event) = director.poll_event() {
            let news = match event {
                HordeEvent::Skipped(reason) => format!("no horde: {reason}"),
                HordeEvent::Formed { location, size, .. } => {
                    format!("{size} infected at {location}")
                }
                HordeEvent::Ended { location, reason, .. } => {
                    format!("{location} is clear: {reason:?}")
                }
                _ => continue,
            };
            println!("{:>3} min  {news}", tick / 2400);
        }
    }
    Ok(())
}
