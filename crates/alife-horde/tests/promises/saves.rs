use alife_horde::*;
use postcard::{from_bytes, to_allocvec};

use crate::TICK;
use crate::island::*;
use crate::server::{Server, locations, walkers};

fn resumed(
    from: &Director,
    durable: DirectorDurable,
    resume: DirectorResume,
) -> Result<Director, Error> {
    Director::resume(from.settings().clone(), from.catalogue().clone(), durable, resume)
}

fn restart(server: &mut Server, durable: DirectorDurable) {
    let (settings, catalogue) =
        (server.director.settings().clone(), server.director.catalogue().clone());
    server.director =
        Director::restart(settings, catalogue, durable, Now::after(server.now)).unwrap();
    server.requests.clear();
}

fn mid_formation() -> Server {
    let loadout = walkers().loot(ItemRoll::new("Rag", 50.0).quantity(1, 9).condition(5.0, 95.0));
    let mut server = Server::of("lifetime=5s max_corpses=1", locations(2), loadout);
    server.latency = Span::from_millis(300);
    let home = Shelter::territory(Area::new([9.0, 9.0], 5.0), vec![4]);
    server.director.set_shelter(1, home).unwrap();
    server.director.set_event_area(2, Area::new([900.0, 9.0], 5.0)).unwrap();
    server.run_to("11.6s").kill([1, 2]);
    server.run_to("11.8s");
    server
}

#[test]
fn a_director_saved_and_loaded_at_every_tick_goes_on_identically() {
    let (mut steady, mut twin) = (mid_formation(), mid_formation());
    for _ in 0..1200 {
        let bytes =
            to_allocvec(&(twin.director.durable_record(), twin.director.resume_record())).unwrap();
        let (durable, resume) = from_bytes(&bytes).unwrap();
        twin.director = resumed(&twin.director, durable, resume).unwrap();
        steady.step(TICK);
        twin.step(TICK);
    }
    assert_eq!(steady.ending(), Some(EndReason::Expired));
    assert_eq!((twin.requests, twin.events), (steady.requests, steady.events));
}

#[test]
fn a_restart_brings_the_living_back_and_finishes_the_formation() {
    let mut server = mid_formation();
    let durable = server.director.durable_record();
    restart(&mut server, durable);
    server.run_to("16s");
    assert!(
        matches!(server.requests[0].1, HordeRequest::GoReal { horde: id, .. } if id == server.horde().id())
    );
    assert_eq!((server.horde().created(), server.horde().members().len()), (10, 8));
    // The corpse whose removal was open, and the member whose creation was.
    assert_eq!(server.removals(), [[1], [6]]);
}

#[test]
fn a_restart_with_roaming_brings_a_formed_horde_back_as_virtual() {
    let mut server = Server::new("roam.enabled=true");
    let durable = server.run_to("15s").director.durable_record();
    restart(&mut server, durable);
    assert!(server.horde().is_virtual());
    assert!(!server.run_to("17s").horde().is_virtual(), "the players are still near");
}

#[test]
fn a_restart_frees_locations_that_were_not_released() {
    let mut server = Server::new("release_locations=false");
    server.run_to("15s").dismiss_all();
    let durable = server.director.durable_record();
    restart(&mut server, durable);
    assert!(server.attempt().is_ok());
}

#[test]
fn tiers_from_different_moments_are_refused() {
    let mut server = mid_formation();
    let durable = server.director.durable_record();
    let director = &server.run_to("13s").director;
    let error = resumed(director, durable, director.resume_record()).unwrap_err();
    assert_eq!(error, Error::BadSave("the two tiers were not saved together"));
}

#[test]
fn a_saved_horde_that_contradicts_itself_is_refused() {
    let director = mid_formation().director;
    for (field, value, cause) in [
        ("/hordes/0/size", 1, "more members than slots"),
        ("/hordes/0/corpses/0", 3, "there twice"),
        ("/hordes/0/home/radius", -1, "impossible place"),
        ("/last_horde", 0, "impossible id"),
        ("/last_ticket", 0, "impossible ticket"),
        ("/attempts", i64::MAX, "too large"),
    ] {
        let mut json = serde_json::to_value(director.durable_record()).unwrap();
        *json.pointer_mut(field).unwrap() = value.into();
        let error =
            resumed(&director, serde_json::from_value(json).unwrap(), director.resume_record());
        assert!(error.unwrap_err().to_string().contains(cause), "{field}");
    }
}

fn mid_outbreak() -> Island {
    let mut island = Island::new("caches.enabled=true caches.loot=Kit:10", 2);
    island.land.zombie = Some([0.0, 0.0].into());
    island.die(bitten(Victim::Player(1)));
    island.run_to("2s").leave_in_cache(2);
    island.die(bitten(Victim::Member(2)));
    island.players = vec![player(1, 5.0)];
    island.run_to("6s").obeys = false;
    island.run_to("8s");
    island
}

#[test]
fn a_restarted_outbreak_keeps_its_towns_and_its_dead_and_restores_what_was_left_in_caches() {
    let mut island = mid_outbreak();
    let (settings, durable) =
        (island.outbreak.settings().clone(), island.outbreak.durable_record());
    island.outbreak =
        Outbreak::restart(settings, Vec::new(), durable, Now::after(island.now)).unwrap();
    (island.obeys, island.requests, island.land.zombie) = (true, Vec::new(), None);
    let [
        OutbreakRequest::PlaceCache { town: 0, items, .. },
        OutbreakRequest::Raise { victim: Victim::Member(2), .. },
        OutbreakRequest::MarkCache { marker: Marker::Emptied, .. },
    ] = &island.run_to("1m").requests[..]
    else {
        panic!("{:?}", island.requests)
    };
    assert_eq!(*items, [Item::new("Kit", 2)]);
    assert_eq!(island.outbreak.risen().len(), 2);
    assert!(island.outbreak.towns().map(Town::fallen).eq([Some(Fall::Entered), None]));
}

#[test]
fn the_frozen_durable_record_of_a_director_still_loads() {
    let bytes = include_bytes!("../frozen/director-1.bin");
    let durable: DirectorDurable = from_bytes(bytes).unwrap();
    assert_eq!(to_allocvec(&durable).unwrap(), bytes);
    let mut server = Server::new("");
    restart(&mut server, durable);
    let horde = server.horde();
    assert_eq!((horde.phase(), horde.size(), horde.created()), (Phase::Forming, 10, 5));
    assert!(horde.members().map(|member| member.id).eq([3, 4, 5]) && horde.corpses().eq([2]));
}

#[test]
fn the_frozen_durable_record_of_an_outbreak_still_loads() {
    let bytes = include_bytes!("../frozen/outbreak-1.bin");
    let durable: OutbreakDurable = from_bytes(bytes).unwrap();
    assert_eq!(to_allocvec(&durable).unwrap(), bytes);
    let outbreak = Outbreak::restart(Default::default(), vec![], durable, Now::default()).unwrap();
    assert!(outbreak.rising().eq([Victim::Member(2)]) && outbreak.risen().len() == 1);
    assert!(outbreak.towns().map(Town::fallen).eq([Some(Fall::Entered), None]));
    assert_eq!(outbreak.caches()[0].items(), [Item::new("Kit", 2)]);
}
