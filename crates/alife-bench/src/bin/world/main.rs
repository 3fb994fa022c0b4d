//! The whole runtime on the `continent` workload.

mod bursts;
mod game;
mod plain_loop;
mod scale;
mod stages;
mod step;

use alife_bench::{CountingAllocator, Report};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() {
    let mut report = Report::from_arguments();
    step::run(&mut report);
    scale::run(&mut report);
    bursts::run(&mut report);
    report.finish();
}
