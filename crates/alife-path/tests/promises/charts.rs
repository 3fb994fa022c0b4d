//! Charts of channels, and baked charts.

use alife_path::water::{Boat, Channel, Chart, Depths, Error, Voyage};

use crate::ground::Dice;

type Xy = [f64; 2];

/// Straight rivers through dry land, each with its ends, its width and its depth.
struct Rivers {
    pieces: Vec<([Xy; 2], f64, f64)>,
    tells_channels: bool,
}

fn rivers(seed: u64, tells_channels: bool) -> Rivers {
    let mut dice = Dice(seed);
    let mut metres = |most: u32| f64::from(dice.below(most * 97)) / 97.0;
    let (mut pieces, mut from) = (Vec::new(), [metres(700), metres(700)]);
    for number in 0..9 {
        let to = [metres(700), metres(700)];
        // Some are level, upright or of no length.
        let to = [to, [to[0], from[1]], to, [from[0], to[1]], from][number % 5];
        pieces.push(([from, to], 4.0 + metres(40), 0.5 + metres(3)));
        from = to;
    }
    Rivers { pieces, tells_channels }
}

fn distance_to_line([x, y]: Xy, [from, to]: [Xy; 2]) -> f64 {
    let (along, offset) = ([to[0] - from[0], to[1] - from[1]], [x - from[0], y - from[1]]);
    let span = (along[0] * along[0] + along[1] * along[1]).max(f64::MIN_POSITIVE);
    let share = ((offset[0] * along[0] + offset[1] * along[1]) / span).clamp(0.0, 1.0);
    libm::hypot(offset[0] - along[0] * share, offset[1] - along[1] * share)
}

impl Depths for Rivers {
    fn size(&self) -> Xy {
        [700.0; 2]
    }

    fn depth_range(&self, low: Xy, high: Xy) -> Xy {
        let corners = [low, [low[0], high[1]], [high[0], low[1]], high];
        let reach = libm::hypot(high[0] - low[0], high[1] - low[1]);
        self.pieces.iter().fold([0.0; 2], |[least, greatest]: Xy, &(ends, width, depth)| {
            let aside = corners.map(|corner| distance_to_line(corner, ends) - width / 2.0);
            let (fills, meets) = (aside.iter().all(|it| *it <= 0.0), aside[0] <= reach);
            let deeper = |is_wet, known: f64| if is_wet { known.max(depth) } else { known };
            [deeper(fills, least), deeper(meets, greatest)]
        })
    }

    fn channels(&self, _: Xy, _: Xy) -> Option<Vec<Channel>> {
        let channel = |&([from, to], width, depth)| Channel::new(from, to, width, depth);
        self.tells_channels.then(|| self.pieces.iter().map(channel).collect())
    }
}

#[test]
fn channels_are_charted_just_as_their_depths_would_be() {
    for seed in 1..13 {
        let boat = Boat::new(1.0, [0.0, 0.5, 2.5, 6.0][seed as usize % 4]);
        let [told, sounded] = [true, false].map(|it| Chart::new(&rivers(seed, it), boat).unwrap());
        assert!(told == sounded, "seed {seed}");
        assert!(told.nearest([350.0; 2], 700.0, None).is_some(), "seed {seed} has no water");
    }
}

#[test]
fn a_baked_chart_loads_as_it_was_and_only_for_its_own_boat() {
    let (depths, boat) = (rivers(1, true), Boat::default());
    let chart = Chart::new(&depths, boat).unwrap();
    let bytes = chart.to_bytes();
    assert!(Chart::from_bytes(&bytes, &depths, boat) == Ok(chart));
    assert_eq!(Chart::from_bytes(&bytes, &depths, Boat::new(2.0, 2.5)), Err(Error::BakedForOther));
    for at in (0..bytes.len()).step_by(41) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 4;
        for damaged in [&bytes[..at], &flipped] {
            let loaded = Chart::from_bytes(damaged, &depths, boat);
            assert!(matches!(loaded, Err(Error::BakedDamaged(_))), "at {at}");
        }
    }
}

#[test]
fn whatever_chart_passes_the_checks_gives_routes_that_keep_to_it() {
    let (depths, boat, mut dice) = (rivers(2, true), Boat::default(), Dice(5));
    let (bytes, mut loaded) = (Chart::new(&depths, boat).unwrap().to_bytes(), 0);
    for _ in 0..400 {
        let mut altered = bytes.clone();
        let (body, checksum) = altered.split_last_chunk_mut().unwrap();
        body[dice.below(body.len() as u32) as usize] ^= 1 << dice.below(8);
        *checksum = crc32fast::hash(body).to_le_bytes();
        let Ok(chart) = Chart::from_bytes(&altered, &depths, boat) else { continue };
        loaded += 1;
        let mut afloat = || chart.nearest([0; 2].map(|_| dice.below(700).into()), 1000.0, None);
        let mut voyage = Voyage::new();
        voyage.plan(&chart, &depths, afloat().unwrap(), afloat().unwrap()).unwrap();
        assert!(voyage.points().windows(2).all(|leg| chart.is_clear(leg[0], leg[1])));
    }
    assert!((20..380).contains(&loaded), "{loaded} loaded");
}
