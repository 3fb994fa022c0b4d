//! Buckets against a model that counts its level, on any clock, and from any saved bytes.
#![no_main]

use alife_rate::{Bucket, Grant, Rate, SplitBuckets};
use arbitrary::Arbitrary;

#[derive(Debug, Arbitrary)]
enum Step {
    Tick(i8),
    Jump(u64),
    Take(u32),
    TakeOne,
    SetRate(u32, u64, u32),
    SetSmallRate(u8, u8, u8),
    Drain,
    Rebase(u64),
    Reload,
}

/// `level` is in tokens × `rate.micros()`.
struct Model {
    rate: Rate,
    burst: u32,
    level: u128,
    latest: u64,
}

impl Model {
    fn parts(&self, tokens: u32) -> u128 {
        u128::from(tokens) * u128::from(self.rate.micros())
    }

    fn level_at(&self, now: u64) -> u128 {
        let gained = u128::from(now.saturating_sub(self.latest)) * u128::from(self.rate.tokens());
        self.parts(self.burst).min(self.level + gained)
    }

    fn advance(&mut self, now: u64) {
        (self.level, self.latest) = (self.level_at(now), self.latest.max(now));
    }

    fn take(&mut self, now: u64, count: u32) -> bool {
        self.advance(now);
        self.level.checked_sub(self.parts(count)).map(|left| self.level = left).is_some()
    }

    fn set_rate(&mut self, now: u64, rate: Rate, burst: u32) {
        if (rate, burst) != (self.rate, self.burst) {
            self.advance(now);
            let (old, new) = (self.parts(1), u128::from(rate.micros()));
            let whole = self.level.checked_div(old);
            let kept = whole.map_or(u128::MAX, |whole| whole * new + self.level % old * new / old);
            (self.rate, self.burst) = (rate, burst);
            self.level = kept.min(self.parts(burst));
        }
    }
}

fn follow_the_model(steps: &[Step]) {
    let mut model = Model { rate: Rate::every(7), burst: 2, level: 14, latest: 0 };
    let mut bucket = Bucket::new(model.rate, model.burst);
    let mut now = 0_u64;
    for step in steps {
        let mut set_rate = |rate, burst| {
            bucket.set_rate(now, rate, burst);
            model.set_rate(now, rate, burst);
        };
        match *step {
            Step::Tick(micros) => now = now.saturating_add_signed(micros.into()),
            Step::Jump(to) => now = to,
            Step::Take(count) => {
                assert_eq!(bucket.try_take_many(now, count), model.take(now, count))
            }
            Step::TakeOne => assert_eq!(bucket.try_take(now), model.take(now, 1)),
            Step::SetRate(tokens, micros, burst) => set_rate(Rate::new(tokens, micros), burst),
            Step::SetSmallRate(tokens, micros, burst) => {
                set_rate(Rate::new(tokens.into(), micros.into()), burst.into())
            }
            Step::Drain => {
                bucket.drain(now);
                (model.level, model.latest) = (0, model.latest.max(now));
            }
            Step::Rebase(to) => {
                bucket.rebase(to);
                (model.latest, now) = (to, to);
            }
            Step::Reload => {
                bucket = postcard::from_bytes(&postcard::to_allocvec(&bucket).unwrap()).unwrap()
            }
        }
        let whole = model.level_at(now).checked_div(model.parts(1)).unwrap_or(u32::MAX.into());
        assert_eq!(u128::from(bucket.available(now)), whole);
        let has_token = |at| model.level_at(at) >= model.parts(1);
        match bucket.next_token_at(now) {
            Some(due) => assert!(has_token(due) && (due == now || !has_token(due - 1))),
            None => assert!(!has_token(u64::MAX)),
        }
    }
}

fn lend_at_no_cost(mut split: SplitBuckets<2>, steps: &[Step]) {
    let mut now = 0_u64;
    for (nth, step) in steps.iter().enumerate() {
        now = match *step {
            Step::Tick(micros) => now.saturating_add_signed(micros.into()),
            Step::Jump(to) => to,
            _ => now,
        };
        let (class, other) = (nth % 2, 1 - nth % 2);
        let had_token = split.bucket(class).unwrap().has_token(now);
        let held = split.bucket(other).unwrap().available(now);
        assert_eq!(split.try_take(now, class) == Some(Grant::Own), had_token);
        assert_eq!(split.bucket(other).unwrap().available(now), held);
    }
}

libfuzzer_sys::fuzz_target!(|input: (Vec<Step>, &[u8])| {
    let (steps, saved) = input;
    follow_the_model(&steps);
    if let Ok(split) = postcard::from_bytes(saved) {
        lend_at_no_cost(split, &steps);
    }
});
