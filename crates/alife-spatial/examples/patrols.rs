//! Two sides walk towards each other until they make contact.

use alife_spatial::{Error, Grid};

const BLUE: u32 = 1 << 0;
const RED: u32 = 1 << 1;
const SIGHT: f32 = 255.0;

fn main() -> Result<(), Error> {
    let mut grid = Grid::new([0.0, 0.0], [10_000.0, 10_000.0], 256.0)?;
    let mut positions = Vec::new();
    for id in 0..200 {
        let (side, east) = if id < 100 { (BLUE, 1000.0) } else { (RED, 9000.0) };
        let position = [east + (id % 7) as f32 * 40.0, (id % 100) as f32 * 100.0];
        grid.insert(position, side, id)?;
        positions.push(position);
    }

    for minute in 1.. {
        for (id, position) in positions.iter_mut().enumerate() {
            position[0] += if id < 100 { 80.0 } else { -80.0 };
        }
        grid.move_all(&positions)?;

        let sees = |id: usize| Some((id, grid.nearest(positions[id], SIGHT, RED)?));
        if let Some((blue, red)) = (0..100).find_map(sees) {
            println!("minute {minute}: blue {blue} sees red {} at {:.0} m", red.id, red.distance);
            let mut friends = Vec::new();
            grid.within(positions[blue], 1000.0, BLUE, &mut friends);
            println!("{} blue patrols are within a kilometre", friends.len());
            break;
        }
    }
    Ok(())
}
