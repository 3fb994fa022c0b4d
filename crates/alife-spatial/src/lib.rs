//! A fast index of moving points.
#![no_std]

extern crate alloc;

mod error;

use alloc::{vec, vec::Vec};

pub use error::Error;

/// Names a point until it is removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle(u32, u32);

/// A point found by [`Grid::nearest`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// The id that it was inserted with.
    pub id: u32,
    /// Its distance from the centre.
    pub distance: f32,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    point: [f32; 2],
    mask: u32,
    id: u32,
    generation: u32,
}

/// An index of moving points.
#[derive(Debug, Clone)]
pub struct Grid {
    min: [f32; 2],
    cell: f32,
    size: [usize; 2],
    cells: Vec<Vec<u32>>,
    entries: Vec<Entry>,
    free: Vec<u32>,
}

fn valid(point: [f32; 2]) -> Result<(), Error> {
    if point.iter().all(|c| c.abs() <= 1e18) { Ok(()) } else { Err(Error::Point(point)) }
}

impl Grid {
    /// An empty grid. Points may lie outside the bounds.
    pub fn new(min: [f32; 2], max: [f32; 2], cell: f32) -> Result<Self, Error> {
        if valid(min).and(valid(max)).is_err() || min[0] > max[0] || min[1] > max[1] {
            return Err(Error::Bounds { min, max });
        }
        if !(1e-18..=1e18).contains(&cell) {
            return Err(Error::Cell(cell));
        }
        let size = [0, 1].map(|a| (((max[a] - min[a]) / cell) as usize).min(2047) + 1);
        let cells = vec![Vec::new(); size[0] * size[1]];
        Ok(Self { min, cell, size, cells, entries: Vec::new(), free: Vec::new() })
    }

    fn along(&self, axis: usize, at: f32) -> usize {
        (((at - self.min[axis]) / self.cell) as usize).min(self.size[axis] - 1)
    }

    fn cell_of(&mut self, point: [f32; 2]) -> &mut Vec<u32> {
        let cell = self.along(1, point[1]) * self.size[0] + self.along(0, point[0]);
        &mut self.cells[cell]
    }

    fn entry(&mut self, handle: Handle) -> Result<&mut Entry, Error> {
        let entry = self.entries.get_mut(handle.0 as usize);
        entry.filter(|entry| entry.generation == handle.1).ok_or(Error::StaleHandle)
    }

    /// Adds a point.
    pub fn insert(&mut self, point: [f32; 2], mask: u32, id: u32) -> Result<Handle, Error> {
        valid(point)?;
        let slot = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry { point, mask, id, generation: 0 });
            self.entries.len() as u32 - 1
        });
        let generation = self.entries[slot as usize].generation;
        self.entries[slot as usize] = Entry { point, mask, id, generation };
        self.cell_of(point).push(slot);
        Ok(Handle(slot, generation))
    }

    /// Moves a point.
    pub fn move_to(&mut self, handle: Handle, point: [f32; 2]) -> Result<(), Error> {
        valid(point)?;
        let from = core::mem::replace(&mut self.entry(handle)?.point, point);
        self.cell_of(from).retain(|slot| *slot != handle.0);
        self.cell_of(point).push(handle.0);
        Ok(())
    }

    /// Changes a point's mask.
    pub fn set_mask(&mut self, handle: Handle, mask: u32) -> Result<(), Error> {
        self.entry(handle)?.mask = mask;
        Ok(())
    }

    /// Removes a point.
    pub fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        let entry = self.entry(handle)?;
        entry.generation = entry.generation.wrapping_add(1);
        let point = entry.point;
        self.cell_of(point).retain(|slot| *slot != handle.0);
        self.free.push(handle.0);
        Ok(())
    }

    fn scan(&self, centre: [f32; 2], radius: f32, mask: u32, mut visit: impl FnMut(f32, u32)) {
        let reach = radius * 1.001;
        let span = |a: usize| self.along(a, centre[a] - reach)..=self.along(a, centre[a] + reach);
        for cell in span(1).flat_map(|y| span(0).map(move |x| y * self.size[0] + x)) {
            for entry in self.cells[cell].iter().map(|slot| self.entries[*slot as usize]) {
                let [dx, dy] = [0, 1].map(|a| entry.point[a] - centre[a]);
                if entry.mask & mask != 0 && dx * dx + dy * dy <= radius * radius.abs() {
                    visit(dx * dx + dy * dy, entry.id);
                }
            }
        }
    }

    /// Visits the id of each point within `radius` whose mask shares a bit with `mask`.
    pub fn for_each_within(
        &self,
        centre: [f32; 2],
        radius: f32,
        mask: u32,
        mut visit: impl FnMut(u32),
    ) {
        self.scan(centre, radius, mask, |_, id| visit(id));
    }

    /// Whether any matching point lies within `radius`.
    pub fn any_within(&self, centre: [f32; 2], radius: f32, mask: u32) -> bool {
        self.nearest(centre, radius, mask).is_some()
    }

    /// The nearest matching point within `max_radius`. The lowest id wins a tie.
    pub fn nearest(&self, centre: [f32; 2], max_radius: f32, mask: u32) -> Option<Neighbour> {
        let mut best = None;
        self.scan(centre, max_radius, mask, |squared, id| {
            if best.is_none_or(|best| (squared, id) < best) {
                best = Some((squared, id));
            }
        });
        best.map(|(squared, id)| Neighbour { id, distance: libm::sqrtf(squared) })
    }

    /// How many points there are.
    pub fn len(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The heap memory held, in bytes.
    pub fn memory_bytes(&self) -> usize {
        self.cells.iter().map(|cell| size_of::<Vec<u32>>() + 4 * cell.capacity()).sum::<usize>()
            + self.entries.capacity() * size_of::<Entry>()
            + self.free.capacity() * 4
    }
}
