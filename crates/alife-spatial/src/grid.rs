//! The grid, and the calls that change it.

use core::fmt;

use crate::blocks::{Blocks, Point};
use crate::buckets::Buckets;
use crate::handles::{Handles, Place};
use crate::kernel::Scanner;
use crate::layout::Layout;
use crate::occupancy::Occupancy;
use crate::shape::is_valid;
use crate::{Error, Handle, Kernel};

/// An index of moving points. Each has a position, a mask that queries filter by, and an id of the
/// caller's choosing that queries give back.
///
/// Every change is seen by the next query: there is no step that rebuilds or tidies the index.
///
/// ```
/// use alife_spatial::Grid;
/// use alife_spatial::glam::Vec2;
///
/// let mut grid = Grid::new([0.0, 0.0], [1000.0, 1000.0], 50.0)?;
/// let start = Vec2::new(100.0, 100.0);
/// let scout = grid.insert(start.into(), 1, 7)?;
/// grid.move_to(scout, (start + Vec2::X * 30.0).into())?;
/// assert_eq!(grid.position(scout).map(Vec2::from), Some(Vec2::new(130.0, 100.0)));
/// assert!(!grid.any_within(start.into(), 20.0, 1));
/// # Ok::<(), alife_spatial::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) layout: Layout,
    pub(crate) occupancy: Occupancy,
    pub(crate) buckets: Buckets,
    pub(crate) blocks: Blocks,
    pub(crate) handles: Handles,
    pub(crate) scanner: Scanner,
    len: usize,
    /// How many points have a mask of zero. A bucket's mask says nothing of those.
    pub(crate) hidden: usize,
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Grid");
        fields.field("len", &self.len).field("kernel", &self.kernel()).finish_non_exhaustive()
    }
}

#[inline]
pub(crate) fn check(point: [f32; 2]) -> Result<(), Error> {
    if is_valid(point) { Ok(()) } else { Err(Error::Point(point)) }
}

impl Grid {
    /// An empty grid over the box from `min` to `max`, whose finest squares are `cell` across.
    ///
    /// These affect only speed and memory: points may lie outside the box. The smallest usual query
    /// radius makes a good cell. It is widened if the box would be over 4,096 cells across.
    ///
    /// # Errors
    ///
    /// [`Error::Bounds`] or [`Error::Cell`].
    pub fn new(min: [f32; 2], max: [f32; 2], cell: f32) -> Result<Self, Error> {
        let layout = Layout::new(min, max, cell)?;
        Ok(Self {
            occupancy: Occupancy::new(layout.tiles()),
            buckets: Buckets::new(layout.tiles()),
            layout,
            blocks: Blocks::new(),
            handles: Handles::new(),
            scanner: Scanner::fastest(),
            len: 0,
            hidden: 0,
        })
    }

    /// The same grid, scanning with [`Kernel::Portable`] whatever the processor has.
    #[must_use]
    #[doc(hidden)]
    pub fn with_portable_kernel(self) -> Self {
        Self { scanner: Scanner::Portable, ..self }
    }

    /// The kernel that queries scan with.
    #[doc(hidden)]
    pub fn kernel(&self) -> Kernel {
        self.scanner.kernel()
    }

    /// Adds a point. Ids need not be unique, and no query finds a point whose mask is zero.
    ///
    /// # Errors
    ///
    /// [`Error::Point`] or [`Error::Full`].
    pub fn insert(&mut self, point: [f32; 2], mask: u32, id: u32) -> Result<Handle, Error> {
        check(point)?;
        let handle = self.handles.issue()?;
        self.attach(Point { at: point, mask, id, slot: handle.slot });
        self.len += 1;
        self.hidden += usize::from(mask == 0);
        self.blocks.keep_reserve(self.len);
        self.buckets.keep_reserve();
        Ok(handle)
    }

    /// Moves a point, by any distance.
    ///
    /// # Errors
    ///
    /// [`Error::Point`] or [`Error::StaleHandle`].
    #[inline]
    pub fn move_to(&mut self, handle: Handle, point: [f32; 2]) -> Result<(), Error> {
        check(point)?;
        let place = self.handles.place(handle)?;
        let bucket = &self.buckets.all[place.bucket];
        if bucket.holds(self.layout.cell_of(point)) {
            self.blocks.set_position(bucket.link, place.index, point);
        } else {
            self.change_bucket(place, point);
        }
        Ok(())
    }

    #[inline(never)]
    fn change_bucket(&mut self, place: Place, at: [f32; 2]) {
        self.prefetch_arrival(at);
        let point = self.detach(place);
        self.attach(Point { at, ..point });
    }

    /// Changes a point's mask.
    ///
    /// # Errors
    ///
    /// [`Error::StaleHandle`].
    pub fn set_mask(&mut self, handle: Handle, mask: u32) -> Result<(), Error> {
        let point = self.detach(self.handles.place(handle)?);
        self.attach(Point { mask, ..point });
        self.hidden = self.hidden + usize::from(mask == 0) - usize::from(point.mask == 0);
        Ok(())
    }

    /// Removes a point.
    ///
    /// # Errors
    ///
    /// [`Error::StaleHandle`].
    pub fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        let point = self.detach(self.handles.place(handle)?);
        self.handles.revoke(handle);
        self.len -= 1;
        self.hidden -= usize::from(point.mask == 0);
        Ok(())
    }

    /// Where a point is, or `None` if it was removed.
    pub fn position(&self, handle: Handle) -> Option<[f32; 2]> {
        let place = self.handles.place(handle).ok()?;
        Some(self.run(&self.buckets.all[place.bucket]).position(place.index as usize))
    }

    /// A point's mask, or `None` if it was removed.
    pub fn mask(&self, handle: Handle) -> Option<u32> {
        let place = self.handles.place(handle).ok()?;
        Some(self.run(&self.buckets.all[place.bucket]).masks()[place.index as usize])
    }

    /// The id that a point was inserted with, or `None` if it was removed.
    pub fn id(&self, handle: Handle) -> Option<u32> {
        let place = self.handles.place(handle).ok()?;
        Some(self.run(&self.buckets.all[place.bucket]).ids()[place.index as usize])
    }

    /// How many points there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The heap memory held, in bytes. What removed points leave is kept for new ones.
    pub fn memory_bytes(&self) -> usize {
        self.layout.memory_bytes()
            + self.occupancy.memory_bytes()
            + self.buckets.all.memory_bytes()
            + self.blocks.memory_bytes()
            + self.handles.memory_bytes()
    }
}
