//! Counts the work of a request, and cuts a step short when a tick's share of it is spent.
//!
//! Most steps are small, but asking whether a leg beside a bank is dry can take thousands of
//! questions of the terrain. That is paid for as it goes, and can stop anywhere. The step is then
//! thrown away and begun again later, when it finds the answers that it already had.

use std::cell::{Cell, RefCell};

use alife_core::Point;

use crate::ground::{Ground, Verdict};

/// What a meter keeps from one tick to the next.
#[derive(Debug, Clone, Default)]
pub(crate) struct MeterState {
    pub(crate) done: u64,
    answers: Vec<bool>,
    stretches: Vec<[Point; 2]>,
}

impl MeterState {
    pub(crate) fn reset(&mut self) {
        self.done = 0;
        self.answers.clear();
        self.stretches.clear();
    }
}

#[derive(Debug)]
pub(crate) struct Meter {
    done: Cell<u64>,
    limit: u64,
    /// The work of the present step, apart from its questions about water. It counts only if the step is kept, so that the total is
    /// the same however it is sliced.
    pending: Cell<u64>,
    is_cut_short: Cell<bool>,
    /// How many legs this attempt at the step has asked about.
    asked: Cell<usize>,
    answers: RefCell<Vec<bool>>,
    /// The stretches that are still to be checked, of the first leg that has no answer yet.
    stretches: RefCell<Vec<[Point; 2]>>,
}

/// A meter with no limit.
impl Default for Meter {
    fn default() -> Self {
        Self::new(MeterState::default(), u64::MAX)
    }
}

impl Meter {
    pub(crate) fn new(MeterState { done, answers, stretches }: MeterState, budget: u64) -> Self {
        Self {
            done: Cell::new(done),
            limit: done.saturating_add(budget),
            pending: Cell::new(0),
            is_cut_short: Cell::new(false),
            asked: Cell::new(0),
            answers: RefCell::new(answers),
            stretches: RefCell::new(stretches),
        }
    }

    pub(crate) fn into_reading(self) -> MeterState {
        MeterState {
            done: self.done.get(),
            answers: self.answers.take(),
            stretches: self.stretches.take(),
        }
    }

    #[inline]
    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.done.get())
    }

    #[inline]
    pub(crate) fn spend(&self, work: u64) {
        self.pending.set(self.pending.get() + work);
    }

    /// Whether the budget ran out in this step. Its answers are then placeholders, so it must change nothing.
    #[inline]
    pub(crate) fn is_cut_short(&self) -> bool {
        self.is_cut_short.get()
    }

    #[inline]
    pub(crate) fn end_step(&self) {
        let (pending, asked) = (self.pending.take(), self.asked.take());
        if !self.is_cut_short.take() {
            self.done.set(self.done.get() + pending);
            if asked > 0 {
                self.answers.borrow_mut().clear();
            }
        }
    }

    /// Answers as [`Ground::is_dry`] does, unless the step is cut short.
    pub(crate) fn is_dry(&self, ground: Ground<'_>, wading: f64, from: Point, to: Point) -> bool {
        let (mut answers, mut stretches) = (self.answers.borrow_mut(), self.stretches.borrow_mut());
        if self.is_cut_short() {
            return true;
        }
        if let Some(known) = answers.get(self.asked.replace(self.asked.get() + 1)) {
            return *known;
        }
        let mut is_dry =
            !stretches.is_empty() || (ground.stands(wading, from) && ground.stands(wading, to));
        if is_dry && stretches.is_empty() {
            stretches.push([from, to]);
        }
        while let Some([from, to]) = stretches.pop_if(|_| self.left() > 0) {
            let (verdict, work) = ground.judge(wading, from, to);
            self.done.set(self.done.get() + work);
            match verdict {
                Verdict::Dry => {}
                Verdict::Unsure(middle) => stretches.extend([[middle, to], [from, middle]]),
                Verdict::Wet => {
                    stretches.clear();
                    is_dry = false;
                }
            }
        }
        if stretches.is_empty() {
            answers.push(is_dry)
        } else {
            self.is_cut_short.set(true)
        }
        is_dry
    }
}
