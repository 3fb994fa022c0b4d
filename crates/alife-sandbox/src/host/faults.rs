//! How the host misbehaves.

use alife_runtime::{Chance, Span};

alife_core::settings! {
    /// How often the host mishandles a request. The default is never.
    pub struct Faults {
        /// The share of requests that are carried out late, and again of answers that are sent late.
        delay: f64 = 0.0, range(0, 1);
        /// The share of requests that fail.
        fail: f64 = 0.0, range(0, 1);
        /// The share of requests that are never answered. Half of them are carried out.
        drop: f64 = 0.0, range(0, 1);
        /// The share of answers that are sent again later.
        repeat: f64 = 0.0, range(0, 1);
        /// The longest of those delays.
        longest_delay: Span = Span::from_secs(15), unit("host time"), range(0, 3600);
    }
}

/// What becomes of one request.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Handling {
    pub(super) carried_out: bool,
    /// How long after the work each answer is sent.
    pub(super) answers: [Option<Span>; 2],
}

impl Faults {
    /// Every fault, often enough to be met within minutes.
    pub fn common() -> Self {
        Self { delay: 0.1, fail: 0.05, drop: 0.05, repeat: 0.05, ..Self::default() }
    }

    /// How long the host takes to get to a request, and what it then does.
    pub(super) fn roll(&self, chance: &mut Chance) -> (Span, Handling) {
        let [fails, dropped, forgotten] = [self.fail, self.drop, 0.5].map(|p| chance.happens(p));
        let [work, answer, again] = [self.delay, self.delay, self.repeat].map(|share| {
            let late = Span::from_micros(chance.below(self.longest_delay.as_micros()));
            chance.happens(share).then_some(late)
        });
        let answer = answer.unwrap_or_default();
        let answers = if dropped { [None; 2] } else { [Some(answer), again.map(|a| answer + a)] };
        let carried_out = !(fails || dropped && forgotten);
        (work.unwrap_or_default(), Handling { carried_out, answers })
    }
}
