//! Crosses a river by its bridge, then blows the bridge and keeps away from a dangerous ford.

use alife_path::{BLOCKED, Cell, CostGrid, Error, Hierarchy, Patch, Quality, Query, Search};

const BRIDGE: Cell = Cell::new(40, 12);

fn main() -> Result<(), Error> {
    let grid = CostGrid::from_fn(78, 26, |cell| match (cell.x, cell.y) {
        (_, 12) => 5,
        (40, 3 | 24) => 40,
        (40, _) => BLOCKED,
        _ => 10,
    })?;
    let mut map = Hierarchy::build(grid, Quality::Balanced);
    let query = Query::new(Cell::new(2, 8), Cell::new(75, 9));
    let mut search = Search::new();
    draw("By the road", &map, search.find(&map, query)?.cells());

    map.edit(&[(BRIDGE, BLOCKED)])?;
    draw("With the bridge blown", &map, search.find(&map, query)?.cells());

    // A game would spread this loop over its frames.
    let ambush = |patch: Patch| if patch.y == 0 && (4..6).contains(&patch.x) { 5.0 } else { 1.0 };
    search.start(&map, query)?;
    while !search.advance(&map, &ambush, 50)?.finished {}
    if let Some(route) = search.route() {
        draw("After an ambush at the upper ford", &map, route.cells());
    }
    Ok(())
}

fn draw(title: &str, map: &Hierarchy, route: &[Cell]) {
    println!("{title}: {:.0}", map.grid().route_cost(route).unwrap_or(f64::NAN));
    for (y, row) in (0..).zip(map.grid().rows()) {
        let symbols = (0..).zip(row).map(|(x, &cost)| match cost {
            _ if route.contains(&Cell::new(x, y)) => 'o',
            BLOCKED => '~',
            5 => '=',
            _ => ' ',
        });
        println!("{}", symbols.collect::<String>().trim_end());
    }
}
