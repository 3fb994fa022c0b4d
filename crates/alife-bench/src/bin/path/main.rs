//! Routes over land and water, against `hierarchical_pathfinding`, `grid_pathfinding` and
//! `pathfinding`.

mod boat;
mod legs;
mod memory;
mod movingai;
mod upkeep;
mod weighted;
mod workload;

use alife_bench::{CountingAllocator, Report};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() {
    let mut report = Report::from_arguments();
    weighted::run(&mut report);
    movingai::run(&mut report);
    upkeep::run(&mut report);
    boat::run(&mut report);
    memory::run(&mut report);
    legs::run(&mut report);
    report.finish();
}
