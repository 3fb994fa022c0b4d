use std::io::Read;

use alife_runtime::{Chance, Map, MapId, NewGroup, Order, Place, Point, SideDefinition};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::even_sample::EvenSample;
use super::track::Track;
use super::*;

fn keys_of(track: &Track) -> Vec<[f64; 4]> {
    let mut flat: Vec<f64> = serde_json::from_value(serde_json::to_value(track).unwrap()).unwrap();
    (4..flat.len()).for_each(|at| flat[at] += flat[at - 4]);
    flat.as_chunks().0.to_vec()
}

#[test]
fn a_track_keeps_only_turns_and_stays_near_every_sample() {
    let (mut chance, mut track) = (Chance::new(1), Track::default());
    let (mut at, mut velocity, mut samples) = (Point::default(), Point::default(), Vec::new());
    for frame in 0..2000 {
        if frame % 40 == 0 {
            velocity = chance.point_within(Point::default(), 9.0);
        }
        at += velocity;
        let place = Place::new(MapId::from_index(frame as usize / 700).unwrap(), at);
        track.push(frame, place);
        samples.push(place);
    }
    let keys = keys_of(&track);
    assert!(keys.len() < 120, "{}", keys.len());
    assert_eq!((keys[0][0], keys[keys.len() - 1][0]), (0.0, 1999.0));
    for pair in keys.windows(2) {
        let ([start, map, x, y], [end, _, to_x, to_y]) = (pair[0], pair[1]);
        for (step, sample) in samples[start as usize..end as usize].iter().enumerate() {
            let drawn = Point::new(x, y).lerp(Point::new(to_x, to_y), step as f64 / (end - start));
            let error = drawn - sample.point;
            assert!(error.x.abs().max(error.y.abs()) <= 3.5 && map as usize == sample.map.index());
        }
    }
}

#[test]
fn a_thinned_list_is_an_even_sample() {
    let mut list = EvenSample::<u32, 10>::default();
    (0..100).for_each(|number| list.offer(|| number));
    assert_eq!(list.kept(), [0, 16, 32, 48, 64, 80, 96]);
}

/// The size of the page, and the recording in it.
fn record_a_crowd(groups: usize, most_bytes: usize) -> (usize, Value) {
    let field = Runtime::builder().map("field", Map::open(9000.0, 9000.0));
    let mut runtime = field.side(SideDefinition::new("blue")).build().unwrap();
    let mut chance = Chance::new(1);
    for _ in 0..groups {
        let [from, to] = [(); 2].map(|()| chance.point_within(Point::new(4500.0, 4500.0), 4000.0));
        let group = runtime.edit().add_group(NewGroup::new("sentry", "blue", from)).unwrap();
        runtime.edit().order(group, Order::move_to(to)).unwrap();
    }
    let mut recorder = Recorder::new("crowd", &runtime, Span::from_secs(5));
    recorder.most_bytes = most_bytes;
    runtime.advance(Span::from_secs(5));
    let page = recorder.into_page(&runtime).unwrap();
    let text = page.split("octet-stream\">").nth(1).unwrap().split('<').next().unwrap();
    let (packed, mut json) = (BASE64_STANDARD.decode(text).unwrap(), String::new());
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut json).unwrap();
    (page.len(), serde_json::from_str(&json).unwrap())
}

#[test]
fn a_big_world_is_thinned_but_counted_whole() {
    let (_, recording) = record_a_crowd(12_000, MOST_BYTES);
    assert_eq!(recording["groups"]["oneIn"], 4);
    assert!((2800..3200).contains(&recording["groups"]["kept"].as_array().unwrap().len()));
    assert_eq!(recording["series"]["groups"][0][1], 12_000);
}

#[test]
fn a_page_that_would_be_too_large_is_thinned_until_it_fits() {
    let (whole, recording) = record_a_crowd(2000, MOST_BYTES);
    assert_eq!(recording["groups"]["oneIn"], 1);
    let (even_sample, recording) = record_a_crowd(2000, whole - 1);
    assert!(even_sample < whole);
    assert_eq!(recording["groups"]["oneIn"], 2);
}
