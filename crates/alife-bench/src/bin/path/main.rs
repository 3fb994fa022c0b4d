//! Routes over land and water, against `hierarchical_pathfinding`, `grid_pathfinding`,
//! `pathfinding`, flow fields and a subgoal graph.

mod boat;
mod flow_field;
mod legs;
mod many_to_few;
mod memory;
mod movingai;
mod subgoals;
mod upkeep;
mod war;
mod weighted;
mod workload;

use alife_bench::{CountingAllocator, Report};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() {
    let mut report = Report::from_arguments();
    weighted::run(&mut report);
    many_to_few::run(&mut report);
    movingai::run(&mut report);
    upkeep::run(&mut report);
    boat::run(&mut report);
    memory::run(&mut report);
    legs::run(&mut report);
    war::run(&mut report);
    report.finish();
}
