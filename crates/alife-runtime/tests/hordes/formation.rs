//! Hordes, from the attempt to the last removal.

use alife_runtime::horde::{Area, HordeEvent, ItemRoll, Loadout, Location, Shelter, SkipReason};
use alife_runtime::world::{Sink, Source, Stimulus, StimulusKind};
use alife_runtime::*;

use crate::host::{Host, TICK, builder};
use crate::reload;

const HOME: [f64; 2] = [5000.0, 5000.0];

/// A sure attempt after 10 s, for a horde of 12 that lasts a minute, with a player 500 m off.
fn server(changes: &[&str]) -> Host {
    let usual = "hordes.interval=10s hordes.chance_percent=100 hordes.min_size=12 hordes.max_size=12 \
        hordes.min_players=1 hordes.lifetime=1m hordes.release_locations=false";
    let changes: Vec<_> = usual.split_whitespace().chain(changes.iter().copied()).collect();
    let walkers =
        Loadout::new("Default").class("Walker", 1.0).attachment(ItemRoll::new("Hat", 100.0));
    let walkers = walkers.loot(ItemRoll::new("Tin", 100.0).quantity(2, 2));
    let hordes = HordesDefinition::new([Location::new("Farm", HOME, 60.0)], [walkers]);
    let mut host = Host::new(builder(Map::open(20_000.0, 20_000.0), &changes).hordes(hordes));
    host.stand([5500.0, 5000.0]);
    host
}

fn members(host: &Host) -> Vec<MemberId> {
    host.runtime.world().members().map(|member| member.id()).collect()
}

fn first_attempt(mut host: Host) -> HordeEvent {
    host.run(11);
    let told =
        host.events.into_iter().find_map(|e| if let Event::Horde(e) = e { Some(e) } else { None });
    told.unwrap()
}

#[test]
fn a_horde_comes_and_goes_through_tickets_and_the_ledger_past_a_full_main_pool() {
    let mut host = server(&["spawn.max_groups=1"]);
    host.add("sentry", "blue", [6000.0, 5000.0]);
    host.run(15);
    assert_eq!(host.bodies.len(), 14);
    let member = *members(&host).last().unwrap();
    let (world, outfit) = (host.runtime.world(), host.runtime.outfit(member).unwrap());
    assert_eq!((&*outfit.attachments[0].class, outfit.loot[0].quantity), ("Hat", 2));
    assert_eq!(
        (&*world.member(member).unwrap().class().name, world.goods_count(member, "Tin")),
        ("Walker", 2)
    );
    host.run(70);
    let ledger = host.runtime.world().ledger();
    assert_eq!((ledger.created_by(Source::Horde), ledger.removed_by(Sink::Expired)), (12, 12));
    assert_eq!(host.bodies.len(), 2);
    assert_eq!(host.count(|e| matches!(e, Event::Horde(HordeEvent::Ended { size: 12, .. }))), 1);
    assert_eq!(host.count(|e| matches!(e, Event::Horde(HordeEvent::Notice { .. }))), 2);
}

#[test]
fn the_terrain_keeps_a_horde_from_forming_in_plain_sight() {
    let mut host = server(&[]);
    host.stand([5100.0, 5000.0]);
    host.run(20);
    assert_eq!(host.runtime.world().ledger().created(), 0);
    assert_eq!(host.count(|e| matches!(e, Event::Horde(HordeEvent::Ended { size: 0, .. }))), 1);
}

#[test]
fn the_host_has_the_last_word_on_sight_and_ground() {
    let mut host = server(&["host.checks_sight=true", "host.checks_spots=true"]);
    host.stand([5100.0, 5000.0]);
    let mut spots = Vec::new();
    for _ in 0..40 * 45 {
        host.runtime.advance(TICK);
        while let Some(request) = host.runtime.poll_request() {
            let is_blocked = match request {
                Request::CheckSight { pose, .. } => pose.place.point.x > HOME[0],
                Request::CheckSpot { pose, .. } => pose.place.point.y > HOME[1],
                Request::Spawn { pose, .. } => {
                    spots.push(pose.place.point);
                    false
                }
                _ => false,
            };
            let answer = if is_blocked { Answer::Blocked } else { Answer::Done };
            host.runtime.answer(request.ticket().unwrap(), answer).unwrap();
        }
    }
    assert_eq!((spots.len(), members(&host).len()), (12, 12));
    assert!(spots.iter().all(|spot| spot.x <= HOME[0] && spot.y <= HOME[1]), "{spots:?}");
}

#[test]
fn a_host_that_never_answers_ends_the_horde_and_leaks_no_slot() {
    let mut host = server(&[]);
    host.runtime.advance(Span::from_mins(2));
    assert_eq!((host.runtime.hordes().unwrap().reserved(), members(&host).len()), (0, 0));
    host.run(60);
    assert_eq!((host.bodies.len(), host.runtime.spawner().sets()), (0, vec![]));
}

#[test]
fn shelters_other_events_and_death_keep_a_player_from_starting_a_horde() {
    let (area, unexposed) = (Area::new([5500.0, 5000.0], 50.0), SkipReason::NoExposedPlayer);
    let with_player = |arrange: &dyn Fn(&mut Runtime, PlayerId) -> Result<(), Error>| {
        let mut host = server(&[]);
        let player = host.runtime.edit().join_player("Ann").unwrap();
        let mut observer = *host.runtime.spawner().observers().next().unwrap();
        observer.player = Some(player);
        host.runtime.observe(observer).unwrap();
        arrange(&mut host.runtime, player).unwrap();
        if let HordeEvent::Skipped(reason) = first_attempt(host) { Some(reason) } else { None }
    };
    let territory = |owner| Shelter::territory(area, vec![owner]);
    assert_eq!(with_player(&|r, _| r.set_shelter(1, Shelter::SafeZone(area))), Some(unexposed));
    assert_eq!(with_player(&|r, ann| r.set_shelter(1, territory(ann.get()))), Some(unexposed));
    assert_eq!(with_player(&|r, ann| r.set_shelter(1, territory(ann.get() + 1))), None);
    assert_eq!(with_player(&|r, ann| r.player_died(ann, None)), Some(unexposed));
    assert_eq!(with_player(&|r, ann| r.player_died(ann, None).and(r.player_respawned(ann))), None);
    let gas = Area::new(HOME, 10.0);
    assert_eq!(with_player(&|r, _| r.set_event_area(1, gas)), Some(SkipReason::NoLocation));
}

#[test]
fn a_low_frame_rate_pauses_formation_and_corpses_are_cleared_all_the_same() {
    let mut host = server(&["hordes.max_corpses=1"]);
    host.run(11);
    host.runtime.set_frame_rate(24.0).unwrap();
    host.run(1);
    let formed = members(&host);
    formed[..3].iter().for_each(|member| host.report(*member, Report::killed));
    host.run(5);
    assert_eq!(members(&host), formed[3..]);
    let removed = host.requests.iter().filter_map(|request| match request {
        Request::Remove { body: Body::Member(member), .. } => Some(*member),
        _ => None,
    });
    assert_eq!(removed.collect::<Vec<_>>(), formed[..2]);
}

#[test]
fn a_roaming_horde_follows_noise_fights_and_is_the_same_horde_when_found() {
    let mut host = server(&["hordes.roam.enabled=true", "combat.retreat=false"]);
    host.run(15);
    let before = members(&host);
    host.leave();
    let victims = host.add("civilians", "blue", [5600.0, 5000.0]);
    let noise = Stimulus::new(StimulusKind::Noise, [5600.0, 5000.0], 2000.0);
    host.runtime.edit().stimulate(noise).unwrap();
    host.run(850);
    assert_eq!((host.runtime.totals().fights_started, host.members(victims).len()), (1, 0));
    let at = host.runtime.hordes().unwrap().hordes()[0].area().centre.point;
    assert!(at.x > 5300.0, "{at}");
    host.stand([at.x, at.y + 800.0]);
    host.run(5);
    assert_eq!(
        host.bodies.keys().copied().collect::<Vec<_>>(),
        before.into_iter().map(Body::from).collect::<Vec<_>>()
    );
}

#[test]
fn a_save_or_a_recording_from_any_tick_of_formation_goes_on_identically() {
    let (mut steady, mut twin, mut replayed) = (server(&[]), server(&[]), server(&[]));
    steady.runtime.start_recording();
    steady.run(10);
    twin.run(10);
    for _ in 0..160 {
        reload(&mut twin.runtime, &LoadOptions::resume());
        steady.tick();
        twin.tick();
        assert_eq!(steady.runtime.state_hash().unwrap(), twin.runtime.state_hash().unwrap());
    }
    assert_eq!((steady.bodies.len(), &steady.requests), (12, &twin.requests));
    steady
        .runtime
        .take_recording()
        .into_iter()
        .for_each(|input| drop(replayed.runtime.apply(input)));
    assert_eq!(steady.runtime.state_hash().unwrap(), replayed.runtime.state_hash().unwrap());
}

#[test]
fn a_restart_in_the_middle_of_formation_makes_nobody_twice() {
    for ticks in 40..52 {
        let mut host = server(&[]);
        host.run(10);
        (0..ticks).for_each(|_| host.tick());
        reload(&mut host.runtime, &LoadOptions::restart());
        host.bodies.clear();
        host.run(10);
        assert_eq!((host.bodies.len(), members(&host).len()), (12, 12));
    }
}

#[test]
fn hordes_and_the_outbreak_are_off_at_first() {
    let mut runtime = Host::field(&[]).runtime;
    assert!(runtime.hordes().is_none() && runtime.outbreak().is_none());
    assert_eq!(runtime.spawner().pools().count(), 1);
    assert!(matches!(runtime.set_shelter(1, None), Err(Error::NoHordes)));
}

#[test]
fn a_restart_from_just_after_a_removal_frees_that_members_slot() {
    let mut host = server(&[]);
    host.run(30);
    let member = members(&host)[3];
    host.runtime.edit().remove_member(member, Sink::Deleted).unwrap();
    reload(&mut host.runtime, &LoadOptions::restart());
    assert_eq!(host.runtime.hordes().unwrap().hordes()[0].members().len(), 11);
}
