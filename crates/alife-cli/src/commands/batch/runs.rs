//! Making many runs on all threads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};

use alife_runtime::Span;
use alife_scenario::{Ready, Scenario};
use indicatif::ProgressBar;

use super::Arguments;
use crate::failure::Failure;
use crate::output::{progress, warn};
use crate::simulation::{HostOptions, Simulation};
use crate::summary::Summary;

/// The steps of the progress bar that one run is worth.
const STEPS: u64 = 100;

/// Runs scenarios, shows how far it has got, and gives each warning once.
pub(super) struct Runner<'a> {
    span: Span,
    host: &'a HostOptions,
    pub(super) bar: ProgressBar,
    warned: Mutex<BTreeSet<String>>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(arguments: &'a Arguments, runs: usize) -> Self {
        let bar = progress("running", runs as u64 * STEPS);
        Self { span: arguments.span, host: &arguments.host, bar, warned: Mutex::default() }
    }

    pub(super) fn build(&self, scenario: &Scenario, seed: u64) -> Result<Ready, Failure> {
        let ready = scenario.clone().with_seed(seed).build()?;
        for warning in &ready.warnings {
            if self.warned.lock().is_ok_and(|mut warned| warned.insert(warning.to_string())) {
                self.bar.suspend(|| warn(warning));
            }
        }
        Ok(ready)
    }

    pub(super) fn run(&self, scenario: &Scenario, seed: u64) -> Result<Summary, Failure> {
        let run = || {
            let mut simulation = Simulation::start(self.build(scenario, seed)?, self.host)?;
            let mut shown = 0;
            simulation.run(self.span, &ProgressBar::hidden(), |runtime, _| {
                let done = runtime.host_time().as_secs_f64() / self.span.as_secs_f64();
                let steps = (done * STEPS as f64) as u64;
                if steps > shown {
                    self.bar.inc(steps - std::mem::replace(&mut shown, steps));
                }
                Ok(())
            })?;
            self.bar.inc(STEPS.saturating_sub(shown));
            Summary::of(simulation.runtime())
        };
        run().map_err(|failure| failure.within(format!("seed {seed}")))
    }

    /// Counts runs that turned out not to be needed.
    pub(super) fn skip(&self, runs: usize) {
        self.bar.inc(runs as u64 * STEPS);
    }
}

/// Works on all threads, and hands over each result as soon as those before it are in.
pub(super) fn in_order<Job: Sync, Done: Send>(
    jobs: &[Job],
    work: impl Fn(&Job) -> Result<Done, Failure> + Sync,
    mut take: impl FnMut(Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (next, work) = (&AtomicUsize::new(0), &work);
    // These threads are our own, since in rayon's pool a run that waits for its map would start
    // another run.
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; rayon::current_num_threads()] {
            scope.spawn(move || {
                let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut turns = turns.map_while(|turn| Some((turn, jobs.get(turn)?)));
                turns.try_for_each(|(turn, job)| sender.send((turn, work(job))).ok())
            });
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (turn, result) in receiver {
            waiting.insert(turn, result);
            while let Some(result) = waiting.remove(&due) {
                take(result?)?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// As [`in_order`], with all the results at the end.
pub(super) fn all<Job: Sync, Done: Send>(
    jobs: &[Job],
    work: impl Fn(&Job) -> Result<Done, Failure> + Sync,
) -> Result<Vec<Done>, Failure> {
    let mut results = Vec::new();
    in_order(jobs, work, |done| {
        results.push(done);
        Ok(())
    })?;
    Ok(results)
}
