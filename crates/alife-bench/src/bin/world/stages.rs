//! Timing the stages of a tick through the runtime's `tracing` spans.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

#[derive(Default)]
struct Stopwatch {
    stages: Vec<(&'static str, f64)>,
    entered: Option<Instant>,
}

#[derive(Clone, Default)]
struct Stages(Arc<Mutex<Stopwatch>>);

impl Stages {
    fn with<T>(&self, work: impl FnOnce(&mut Stopwatch) -> T) -> T {
        work(&mut self.0.lock().expect("nothing panics while it is held"))
    }
}

impl Subscriber for Stages {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, span: &Attributes<'_>) -> Id {
        let name = span.metadata().name();
        let stage = self.with(|watch| {
            watch.stages.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                watch.stages.push((name, 0.0));
                watch.stages.len() - 1
            })
        });
        Id::from_u64(stage as u64 + 1)
    }

    fn enter(&self, _: &Id) {
        self.with(|watch| watch.entered = Some(Instant::now()));
    }

    fn exit(&self, span: &Id) {
        self.with(|watch| {
            let spent = watch.entered.take().map_or(0.0, |entered| entered.elapsed().as_secs_f64());
            watch.stages[span.into_u64() as usize - 1].1 += spent * 1e9;
        });
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn event(&self, _: &Event<'_>) {}
}

/// The nanoseconds that the work spends in each stage.
pub fn by_stage(work: impl FnOnce()) -> Vec<(&'static str, f64)> {
    let stages = Stages::default();
    tracing::subscriber::with_default(stages.clone(), work);
    stages.with(|watch| std::mem::take(&mut watch.stages))
}
