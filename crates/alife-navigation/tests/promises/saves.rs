//! Saving, loading and baking.

use alife_core::Chance;
use alife_navigation::{DurableRecord, Error, Harm, ResumeRecord, Span};

use crate::*;

fn save(navigation: &Navigation) -> Vec<u8> {
    postcard::to_allocvec(&(navigation.durable_record(), navigation.resume_record())).unwrap()
}

fn records(bytes: &[u8]) -> postcard::Result<(DurableRecord, ResumeRecord)> {
    postcard::from_bytes(bytes)
}

fn busy() -> Navigation {
    over(jumble(3), &[("budget", "400"), ("memory", "high"), ("memory_half_life", "10m")])
}

#[test]
fn a_twin_that_reloads_at_every_tick_stays_identical() {
    let (mut steady, mut twin, mut spare) = (busy(), busy(), busy());
    let (trips, mut chance, mut routes) = (trips(3, 400), Chance::new(3), 0);
    for (tick, trip) in (0..).zip(trips) {
        let (roll, edit) = (chance.below(40), edits::any_edit(&mut chance));
        let outputs = [&mut steady, &mut twin].map(|navigation| {
            match roll {
                0 => drop(navigation.edit(edit.clone())),
                1 => drop(navigation.cancel(tick % 5)),
                2..6 => navigation.remember(0, FOOT, trip.to, Harm::GroupLost).unwrap(),
                6..16 => navigation.request(tick % 5, trip).unwrap(),
                _ => {}
            }
            let work = navigation.advance(WorldTime::ZERO + Span::from_secs(7 * tick));
            (work, if tick % 9 == 0 { polled(navigation) } else { Vec::new() }, save(navigation))
        });
        assert!(outputs[0] == outputs[1], "tick {tick}");
        routes += outputs[0].1.len();
        let (durable, resume) = records(&outputs[1].2).unwrap();
        spare.restore(&durable, Some(&resume)).unwrap();
        std::mem::swap(&mut twin, &mut spare);
    }
    assert!(routes > 20 && steady.edits().count() > 2 && steady.dangers().count() > 0);
}

#[test]
fn route_memory_outlasts_a_restart_and_a_change_of_grid_but_the_queue_does_not() {
    let mut navigation = over(plain(), &[("memory", "low")]);
    navigation.remember(3, FOOT, [900.0; 2], Harm::GroupLost).unwrap();
    navigation.request(1, Request::new(FOOT, [1.0; 2], [900.0; 2])).unwrap();
    let (mut durable, mut finer) =
        (navigation.durable_record(), over(plain(), &[("memory", "low"), ("cell_size", "10")]));
    durable.renumber_sides(|side| Some(side + 1));
    finer.restore(&durable, None).unwrap();
    assert_eq!(
        (finer.danger(4, [900.0; 2]), finer.danger(3, [900.0; 2]), finer.backlog()),
        (1.0, 0.0, 0)
    );
}

#[test]
fn a_damaged_save_is_refused_and_changes_nothing_or_else_loads_and_runs() {
    let mut navigation = over(Terrain::flat(400.0, 400.0), &[("memory", "low"), ("budget", "200")]);
    navigation.remember(0, FOOT, [200.0; 2], Harm::Attacked).unwrap();
    (0..4).for_each(|key| {
        navigation.request(key, Request::new(FOOT, [9.0; 2], [390.0, 200.0])).unwrap()
    });
    while navigation.backlog() > 2 {
        navigation.advance(WorldTime::ZERO);
    }
    let (bytes, mut refused) = (save(&navigation), 0);
    for position in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[position] ^= 0x7F;
        let Ok((durable, resume)) = records(&damaged) else { continue };
        let mut loaded = navigation.clone();
        if loaded.restore(&durable, Some(&resume)).is_err() {
            assert_eq!(save(&loaded), bytes);
            refused += 1;
        }
        drain(&mut loaded);
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn baked_grids_give_the_same_routes_and_only_on_their_own_terrain() {
    let (source, mut loaded) = (over(jumble(4), &[]), over(jumble(4), &[]));
    source.prepare(&[FOOT, WHEELED]).unwrap();
    let mut bytes = source.bake();
    loaded.load_baked(&bytes).unwrap();
    assert_eq!(loaded.hierarchy_count(), 2);
    assert_eq!(loaded.route_all(&trips(4, 24)), source.route_all(&trips(4, 24)));
    let refusal = |mut navigation: Navigation, bytes: &[u8]| {
        (navigation.load_baked(bytes).unwrap_err(), navigation.hierarchy_count())
    };
    assert_eq!(
        refusal(over(jumble(5), &[]), &bytes),
        (Error::Baked("they are for other terrain"), 0)
    );
    assert!(
        refusal(over(jumble(4), &[("quality", "high")]), &bytes).0.to_string().contains("quality")
    );
    bytes[500] ^= 1;
    for cut in [0, 7, 600, bytes.len()] {
        assert_eq!(refusal(over(plain(), &[]), &bytes[..cut]).1, 0);
    }
}

#[test]
fn charts_are_baked_too_and_one_for_another_boat_is_left_out() {
    let source = over(jumble(4), &[]);
    source.prepare(&[FOOT, ModeId::BOAT]).unwrap();
    let bytes = source.bake();
    for (draught, holds_all) in [("0.3", true), ("2.5", false)] {
        let settings = [("crossing_draught", draught)];
        let (mut loaded, fresh) = (over(jumble(4), &settings), over(jumble(4), &settings));
        loaded.load_baked(&bytes).unwrap();
        assert_eq!(loaded.bake() == bytes, holds_all);
        assert_eq!(loaded.route_all(&trips(4, 24)), fresh.route_all(&trips(4, 24)));
    }
}

#[test]
fn baked_bytes_that_were_altered_and_sealed_again_are_refused_or_else_give_routes() {
    let source = over(bridged(), &[]);
    source.prepare(&[FOOT, ModeId::BOAT]).unwrap();
    let (bytes, mut chance, mut refused) = (source.bake(), Chance::new(8), 0);
    for _ in 0..200 {
        let mut altered = bytes.clone();
        let (body, checksum) = altered.split_last_chunk_mut().unwrap();
        body[chance.below(body.len() as u64) as usize] ^= 1 << chance.below(8);
        *checksum = crc32fast::hash(body).to_le_bytes();
        let mut loaded = over(bridged(), &[]);
        if loaded.load_baked(&altered).is_ok() {
            loaded.route(Request::new(FOOT, [900.0, 100.0], [1100.0, 100.0])).unwrap();
        } else {
            assert_eq!(loaded.hierarchy_count(), 0);
            refused += 1;
        }
    }
    assert!((20..190).contains(&refused), "{refused} refused");
}
