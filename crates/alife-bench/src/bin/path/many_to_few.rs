//! Many agents and few goals, against a search for each agent and a flow field for each goal.

use std::hint::black_box;

use alife_bench::{Case, Report, bytes_in_use, in_turn, timed};
use alife_core::Chance;
use alife_path::{Cell, Hierarchy, Quality, Query, Search, SharedSearch};

use crate::flow_field::FlowFields;
use crate::workload::{excess, weighted_grid};

const AGENTS: usize = 100_000;
const GOALS: usize = 50;
/// Each agent is timed until it has so many steps.
const STEPS: usize = 50;
/// So many agents walk all the way, to be compared with the flow fields' exact routes.
const JUDGED: usize = 5000;

/// An agent's start, and the number of its goal.
type Agent = (Cell, usize);

pub fn run(report: &mut Report) {
    if !report.wants("many-to-few") {
        return;
    }
    let grid = weighted_grid(1024);
    let one_thread = &crate::upkeep::pools()[0];
    let (build_ns, map) =
        timed(|| one_thread.install(|| Hierarchy::build(grid, Quality::Balanced)));
    let (goals, agents) = goals_and_agents(&map);

    let (mut cells, mut their_cells) = (Vec::new(), Vec::new());
    let share = || -> Vec<_> {
        goals.iter().map(|&goal| SharedSearch::new(&map, goal).expect("it is open")).collect()
    };
    let mut ours = || {
        let searches = share();
        for &(start, goal) in &agents {
            searches[goal].next_cells(&map, start, STEPS, &mut cells).expect("they are joined");
            black_box(&cells);
        }
    };
    // What the fields of one grid share is made once, as our hierarchy is.
    let mut flow = FlowFields::new(map.grid());
    let mut fields = Vec::new();
    let mut by_flow_fields = || {
        fields = goals.iter().map(|&goal| flow.field(goal)).collect();
        for &(start, goal) in &agents {
            flow.follow(&fields[goal], start, STEPS, &mut their_cells);
            black_box(&their_cells);
        }
    };
    let times = in_turn(3, &mut [&mut ours, &mut by_flow_fields]);
    let mut search = Search::new();
    let (each_ns, ()) = timed(|| {
        for &(start, goal) in &agents {
            black_box(search.find(&map, Query::new(start, goals[goal])).expect("they are joined"));
        }
    });

    let before = bytes_in_use();
    let (prepare_ns, searches) = timed(share);
    let held = bytes_in_use() - before;
    let (mean, worst) = judge(&map, &searches, (&flow, &fields), &agents[..JUDGED]);
    let case = Case::new("many-to-few", times[0])
        .peer("flow fields", times[1])
        .peer("a search each", each_ns)
        .figure("search_each_ms", each_ns / 1e6)
        .figure("shared_searches_ms", prepare_ns / 1e6)
        .figure("hierarchy_build_ms", build_ns / 1e6)
        .figure("mb", held as f64 / 1e6)
        .figure("flow_fields_mb", fields.iter().map(Vec::len).sum::<usize>() as f64 / 1e6)
        .figure("mean_excess_percent", mean)
        .figure("worst_excess_percent", worst);
    report.add(case);
}

/// Goals and starts anywhere in the largest region. Agents come in no order.
fn goals_and_agents(map: &Hierarchy) -> (Vec<Cell>, Vec<Agent>) {
    let (mut chance, side) = (Chance::new(1).purpose("agents"), map.grid().width());
    let anywhere = || Cell::new(chance.between(0, side - 1), chance.between(0, side - 1));
    let mut open = std::iter::repeat_with(anywhere)
        .filter(|&cell| map.region(cell).is_some_and(|it| map.region_size(it) > side * side / 2));
    let goals = open.by_ref().take(GOALS).collect();
    (goals, open.zip((0..GOALS).cycle()).take(AGENTS).collect())
}

/// The mean and the worst excess of whole routes that are taken a few steps at a time.
fn judge(
    map: &Hierarchy,
    searches: &[SharedSearch],
    (flow, fields): (&FlowFields, &[Vec<u8>]),
    agents: &[Agent],
) -> (f64, f64) {
    let mut cells = Vec::new();
    let price = |cells: &[Cell]| map.grid().route_cost(cells).expect("the route is legal");
    let both_costs = |&(start, goal): &Agent| {
        let (search, mut at, mut cost) = (&searches[goal], start, 0.0);
        while at != search.goal() {
            search.next_cells(map, at, STEPS, &mut cells).expect("they are joined");
            (at, cost) = (cells[cells.len() - 1], cost + price(&cells));
        }
        flow.follow(&fields[goal], start, usize::MAX, &mut cells);
        assert_eq!(cells.last(), Some(&at));
        (cost, price(&cells))
    };
    let (costs, least): (Vec<_>, Vec<_>) = agents.iter().map(both_costs).unzip();
    excess(&costs, &least)
}
