//! Woods on the slopes that nobody farms, and marsh where rivers meet the sea.

use alloc::vec::Vec;

use alife_core::{Chance, Point};

use super::Land;
use crate::Cover;
use crate::noise::{Noise, ease};
use crate::parallel::tabulate_cells;

pub(super) fn grow(land: &mut Land, chance: &Chance, share: f64) {
    let mut forests = Noise::new(chance.purpose("forests"), 60.0 * land.cell(), 2).cached();
    let mut copses = Noise::new(chance.purpose("copses"), 15.0 * land.cell(), 3).cached();
    let mut marshes = Noise::new(chance.purpose("marshes"), 40.0 * land.cell(), 3).cached();
    let peak = f64::from(land.heights.iter().copied().fold(1.0, f32::max));
    let usual_slope = 10.0 * peak / land.side();
    let airfields: Vec<_> = land
        .features
        .areas
        .iter()
        .filter(|area| area.cover == Cover::Runway)
        .map(|area| {
            let (a, b) = (area.rings[0][0], area.rings[0][2]);
            (a.lerp(b, 0.5), 0.36 * a.distance_squared(b))
        })
        .collect();

    // Few cells are level with any airfield, so those near a row are picked out once for it.
    let (ground, airfields) = (&*land, &airfields);
    let (mut row_y, mut nearby) = (f64::NAN, Vec::<&(Point, f64)>::new());
    let prospects: Vec<Option<(Cover, f32)>> = tabulate_cells(&land.raster, move |cell, at| {
        if core::mem::replace(&mut row_y, at.y) != at.y {
            let is_near =
                |(centre, reach): &&(Point, f64)| (at.y - centre.y) * (at.y - centre.y) < *reach;
            nearby = airfields.iter().filter(is_near).collect();
        }
        let height = f64::from(ground.heights[cell]) / peak;
        let is_mown = nearby.iter().any(|(centre, reach)| at.distance_squared(*centre) < *reach);
        if height <= 0.0 || ground.cover[cell] != Cover::Open || is_mown {
            return None;
        }
        let slope = ground.slope(cell);
        if height < 0.008 && slope < 0.02 && marshes.at(at) > 0.15 + 50.0 * height {
            return Some((Cover::Wet, 0.0));
        }
        let steep = ease(0.0, 0.6 * usual_slope, slope);
        let liking = forests.at(at) * 0.7 + copses.at(at) * 0.55 + 0.7 * steep
            - 2.0 * ease(0.45, 0.8, height);
        Some((Cover::Woods, liking as f32))
    });
    let wooded = prospects.iter().flatten().filter(|(cover, _)| *cover == Cover::Woods);
    let mut likings: Vec<f32> = wooded.map(|(_, liking)| *liking).collect();
    let bare = (likings.len() as f64 * (1.0 - share)) as usize;
    let least = match bare < likings.len() {
        true => *likings.select_nth_unstable_by(bare, f32::total_cmp).1,
        false => f32::INFINITY,
    };
    for (cell, prospect) in land.cover.iter_mut().zip(prospects) {
        match prospect {
            Some((cover, liking)) if cover == Cover::Wet || liking >= least => *cell = cover,
            _ => {}
        }
    }
}
