//! What each side remembers as dangerous, looked at less often than the rest since it changes slowly.

use alife_runtime::navigation::Navigation;
use serde::Serialize;

use super::Frame;
use super::even_sample::EvenSample;
use super::track::differences;

const FRAMES_APART: Frame = 10;
const MOST_SQUARES: usize = 400_000;
/// The level that stands for the greatest danger, whose weight is 1.
const LEVELS: f32 = 8.0;

#[derive(Serialize)]
struct Look {
    frame: Frame,
    /// Rows of side, map, west edge, south edge, width and level.
    squares: Vec<i32>,
}

#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Dangers(EvenSample<Look, 120>);

impl Dangers {
    pub(super) fn sample(&mut self, navigation: &Navigation, frame: Frame) {
        if !frame.is_multiple_of(FRAMES_APART) {
            return;
        }
        self.0.offer(|| Look { frame, squares: differences(squares(navigation)) });
        let held = |looks: &[Look]| looks.iter().map(|look| look.squares.len() / 6).sum::<usize>();
        while held(self.0.kept()) > MOST_SQUARES && self.0.kept().len() > 1 {
            self.0.halve();
        }
    }
}

fn squares(navigation: &Navigation) -> impl Iterator<Item = [i32; 6]> {
    navigation.dangers().filter_map(|danger| {
        let (low, high) = (danger.bounds.low, danger.bounds.high);
        let level = (danger.weight.min(1.0) * LEVELS).round() as i32;
        let [west, south, width] = [low.x, low.y, high.x - low.x].map(|it| it.round() as i32);
        (level > 0).then_some([
            danger.side.into(),
            danger.map.index() as i32,
            west,
            south,
            width,
            level,
        ])
    })
}
