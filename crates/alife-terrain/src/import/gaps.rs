//! Turns cells with no data, and seas with no depth, into sea or ground.

use alloc::vec::Vec;

use super::{ImportSettings, NoData};
use crate::Cover;
use crate::raster::Raster;

/// Ground this little above the sea, beside a gap, is taken to be a shore.
const SHORE_HEIGHT: f32 = 10.0;
const SMOOTHING_PASSES: usize = 16;

/// Leaves no NaN among the heights, and marks sea as water at sea level.
pub(super) fn close(raster: &Raster, heights: &mut [f32], settings: &ImportSettings) -> Vec<Cover> {
    let mut cover = alloc::vec![Cover::Open; heights.len()];
    let sea_level = settings.sea_level as f32;
    if settings.flat_sea {
        mark_flat_sea(raster, heights, sea_level, &mut cover);
    }
    match settings.nodata {
        NoData::Sea => {
            let gaps = heights.iter().zip(&mut cover).filter(|(height, _)| height.is_nan());
            gaps.for_each(|(_, cover)| *cover = Cover::Water);
        }
        NoData::Auto => mark_open_sea(raster, heights, sea_level, &mut cover),
        NoData::Fill => {}
    }
    let sea = heights.iter_mut().zip(&cover).filter(|(_, cover)| **cover == Cover::Water);
    sea.for_each(|(height, _)| *height = sea_level);
    let filled = fill(raster, heights);
    // A hole in a flat sea is filled with more of that sea.
    for cell in filled {
        let is_sea = |next: usize| cover[next] == Cover::Water;
        if heights[cell] == sea_level && raster.neighbours(cell).any(is_sea) {
            cover[cell] = Cover::Water;
        }
    }
    cover
}

/// Marks every square of four cells at exactly sea level.
fn mark_flat_sea(raster: &Raster, heights: &[f32], sea_level: f32, cover: &mut [Cover]) {
    let count =
        |wanted: fn(&f32, &f32) -> bool| heights.iter().filter(|it| wanted(it, &sea_level)).count();
    // Radar noise puts a few cells below sea level. If there are many, the map has real depths.
    if count(f32::gt) == 0 || count(f32::lt) * 50 > count(f32::eq) {
        return;
    }
    let columns = raster.columns;
    for cell in (0..heights.len() - columns).filter(|cell| (cell + 1) % columns != 0) {
        let square = [cell, cell + 1, cell + columns, cell + columns + 1];
        if square.iter().all(|corner| heights[*corner] == sea_level) {
            square.iter().for_each(|corner| cover[*corner] = Cover::Water);
        }
    }
}

/// Marks each gap that reaches both the edge of the map and a shore.
fn mark_open_sea(raster: &Raster, heights: &[f32], sea_level: f32, cover: &mut [Cover]) {
    let mut seen = alloc::vec![false; heights.len()];
    for start in 0..heights.len() {
        if !heights[start].is_nan() || seen[start] || !raster.is_on_edge(start) {
            continue;
        }
        seen[start] = true;
        let (mut gap, mut done, mut has_shore) = (alloc::vec![start as u32], 0, false);
        while let Some(cell) = gap.get(done) {
            for next in raster.neighbours(*cell as usize) {
                has_shore |= heights[next] <= sea_level + SHORE_HEIGHT;
                if heights[next].is_nan() && !core::mem::replace(&mut seen[next], true) {
                    gap.push(next as u32);
                }
            }
            done += 1;
        }
        // A lone missing cell is a flaw in the data, not an ocean.
        if has_shore && gap.len() > 1 {
            gap.iter().for_each(|cell| cover[*cell as usize] = Cover::Water);
        }
    }
}

fn mean_around(raster: &Raster, heights: &[f32], cell: usize) -> f32 {
    let known = raster.neighbours(cell).map(|next| heights[next]).filter(|it| !it.is_nan());
    let (sum, count) =
        known.fold((0.0, 0.0), |(sum, count), it| (sum + f64::from(it), count + 1.0));
    (sum / count) as f32
}

/// Fills holes from their rims inwards, then smooths away the seams. Gives the cells in that order.
fn fill(raster: &Raster, heights: &mut [f32]) -> Vec<usize> {
    let is_rim =
        |cell: &usize| heights[*cell].is_nan() && !mean_around(raster, heights, *cell).is_nan();
    let mut rim: Vec<usize> = (0..heights.len()).filter(is_rim).collect();
    let mut filled = Vec::new();
    while !rim.is_empty() {
        let means: Vec<f32> = rim.iter().map(|cell| mean_around(raster, heights, *cell)).collect();
        rim.iter().zip(means).for_each(|(cell, mean)| heights[*cell] = mean);
        filled.extend_from_slice(&rim);
        let around = rim.iter().flat_map(|cell| raster.neighbours(*cell));
        rim = around.filter(|next| heights[*next].is_nan()).collect();
        rim.sort_unstable();
        rim.dedup();
    }
    for _ in 0..SMOOTHING_PASSES {
        filled.iter().for_each(|cell| heights[*cell] = mean_around(raster, heights, *cell));
    }
    filled
}
