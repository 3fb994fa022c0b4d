//! `alife-spatial` beside flat_spatial, kiddo and rstar, and alone under a world's load.

mod contest;
mod indexes;
mod world;

use alife_bench::{CountingAllocator, Report};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() {
    let mut report = Report::from_arguments();
    contest::run(&mut report, "100k", 100_000);
    contest::run(&mut report, "1m", 1_000_000);
    world::run(&mut report);
    report.finish();
}
