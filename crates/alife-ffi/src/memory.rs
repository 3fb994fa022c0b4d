//! Every read and write of the caller's memory.
//!
//! Each pointer handed to this module must be null, or valid for the count or size that comes with it
//! until the C function returns. Structs and single values need not be aligned.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use crate::first_sizes::first_size;
use crate::status::{Failure, Result};
use crate::{
    ALIFE_STATUS_BAD_SIZE, ALIFE_STATUS_NULL, ALIFE_STATUS_OK, ALIFE_STATUS_SHORT_BUFFER,
    AlifeStatus,
};

/// No struct will grow past this, so a greater `size` was never set.
const GREATEST_SIZE: usize = 1024;

pub(crate) fn null(what: &str) -> Failure {
    Failure::new(ALIFE_STATUS_NULL, format!("`{what}` is null"))
}

pub(crate) fn require<T>(pointer: *const T, what: &str) -> Result {
    if pointer.is_null() { Err(null(what)) } else { Ok(()) }
}

/// Gives a result that the caller may not want.
pub(crate) unsafe fn offer<T>(out: *mut T, value: T) {
    if !out.is_null() {
        out.write_unaligned(value);
    }
}

/// Gives a result without which the call has no point.
pub(crate) unsafe fn give<T>(out: *mut T, what: &str, value: T) -> Result {
    require(out, what).map(|()| out.write_unaligned(value))
}

/// Null and empty text are both none.
pub(crate) unsafe fn optional_text<'a>(text: *const c_char, what: &str) -> Result<Option<&'a str>> {
    let text = if text.is_null() { "" } else { self::text(text, what)? };
    Ok(Some(text).filter(|text| !text.is_empty()))
}

pub(crate) unsafe fn text<'a>(text: *const c_char, what: &str) -> Result<&'a str> {
    require(text, what)?;
    let text = CStr::from_ptr(text).to_str();
    text.map_err(|cause| Failure::invalid(format!("`{what}` is not UTF-8: {cause}")))
}

/// An array of values that have no `size`.
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize, what: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    require(first, what)?;
    if !first.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(format!("`{what}` is misaligned, or longer than memory")));
    }
    Ok(slice::from_raw_parts(first, count))
}

/// The `size` that a struct starts with, which is also the step to the next in its array.
unsafe fn stride<T: 'static>(first: *const T, what: &str) -> Result<usize> {
    require(first, what)?;
    let size = first.cast::<u32>().read_unaligned() as usize;
    (first_size::<T>()..=GREATEST_SIZE).contains(&size).then_some(size).ok_or_else(|| {
        let text =
            format!("`{what}` has a `size` of {size}; set it to the struct's, {}", size_of::<T>());
        Failure::new(ALIFE_STATUS_BAD_SIZE, text)
    })
}

/// A caller with an older header has fewer fields, and the rest are then zero.
unsafe fn read_sized<T>(item: *const T, size: usize, what: &str) -> Result<T> {
    let (known, newer) = slice::from_raw_parts(item.cast::<MaybeUninit<u8>>(), size)
        .split_at(size.min(size_of::<T>()));
    let newer = slice::from_raw_parts(newer.as_ptr().cast::<u8>(), newer.len());
    if newer.iter().any(|&byte| byte != 0) {
        let text = format!("`{what}` sets fields that this library is too old for");
        return Err(Failure::new(ALIFE_STATUS_BAD_SIZE, text));
    }
    let mut read = MaybeUninit::<T>::zeroed();
    ptr::copy_nonoverlapping(known.as_ptr(), read.as_mut_ptr().cast(), known.len());
    Ok(read.assume_init())
}

/// One struct that starts with its `size`.
pub(crate) unsafe fn read<T: 'static>(item: *const T, what: &str) -> Result<T> {
    read_sized(item, stride(item, what)?, what)
}

/// An array of structs that start with their `size`. Only the first one's counts.
pub(crate) unsafe fn items<T: 'static>(
    first: *const T,
    count: u32,
    what: &str,
) -> Result<impl Iterator<Item = Result<T>>> {
    let stride = if count == 0 { 0 } else { stride(first, what)? };
    Ok((0..count as usize).map(move |at| read_sized(first.byte_add(at * stride), stride, what)))
}

/// Applies every item whatever becomes of the others, and fails as the first that failed. `results`
/// is null, or takes a summary of each.
unsafe fn apply_all<T: 'static, Made, Summary>(
    (first, count, what): (*const T, u32, &str),
    results: *mut Summary,
    summarise: fn(&Result<Made>) -> Summary,
    mut apply: impl FnMut(T) -> Result<Made>,
) -> Result {
    let mut outcome = Ok(());
    for (at, item) in items(first, count, what)?.enumerate() {
        let made = item.and_then(&mut apply);
        if !results.is_null() {
            results.add(at).write_unaligned(summarise(&made));
        }
        if let (Ok(()), Err(Failure { status, text })) = (&outcome, made) {
            outcome = Err(Failure::new(status, format!("{what}[{at}]: {text}")));
        }
    }
    outcome
}

/// A batch whose items each give a status.
pub(crate) unsafe fn batch<T: 'static>(
    first: *const T,
    count: u32,
    what: &str,
    statuses: *mut AlifeStatus,
    apply: impl FnMut(T) -> Result,
) -> Result {
    let status = |done: &Result| done.as_ref().err().map_or(ALIFE_STATUS_OK, |fault| fault.status);
    apply_all((first, count, what), statuses, status, apply)
}

/// A batch whose items each give an id, or 0.
pub(crate) unsafe fn batch_of_ids<T: 'static>(
    first: *const T,
    count: u32,
    what: &str,
    ids: *mut u64,
    apply: impl FnMut(T) -> Result<u64>,
) -> Result {
    apply_all((first, count, what), ids, |id| *id.as_ref().unwrap_or(&0), apply)
}

/// A caller's array of structs that start with their `size`.
pub(crate) struct Buffer<T> {
    first: *mut u8,
    stride: usize,
    capacity: usize,
    count: *mut u32,
    item: PhantomData<T>,
}

impl<T: 'static> Buffer<T> {
    /// The count is zero until the buffer is filled. An older caller gets the fields that it knows.
    pub(crate) unsafe fn new(
        first: *mut T,
        capacity: u32,
        count: *mut u32,
        what: &str,
    ) -> Result<Self> {
        give(count, "count", 0)?;
        let stride = if capacity == 0 { 0 } else { stride(first, what)? };
        Ok(Self {
            first: first.cast(),
            stride,
            capacity: capacity as usize,
            count,
            item: PhantomData,
        })
    }

    /// Takes no more from a queue than fits, so that the rest waits for the next call.
    pub(crate) unsafe fn drain(self, queue: impl Iterator<Item = T>) -> Result {
        if self.capacity == 0 {
            return Err(Failure::new(ALIFE_STATUS_SHORT_BUFFER, "there must be room for one item"));
        }
        let capacity = self.capacity;
        self.fill(queue.take(capacity))
    }

    /// Writes as many as fit, and counts them all.
    pub(crate) unsafe fn fill(self, items: impl Iterator<Item = T>) -> Result {
        let mut count = 0;
        for item in items {
            if count < self.capacity {
                write_sized(self.first.add(count * self.stride), self.stride, item);
            }
            count += 1;
        }
        self.count.write_unaligned(u32::try_from(count).unwrap_or(u32::MAX));
        check_room(count, self.capacity, "items")
    }
}

unsafe fn write_sized<T>(out: *mut u8, size: usize, item: T) {
    let known = size.min(size_of::<T>());
    ptr::copy_nonoverlapping(ptr::from_ref(&item).cast::<u8>(), out, known);
    out.add(known).write_bytes(0, size - known);
    out.cast::<u32>().write_unaligned(size as u32);
}

/// Fills one struct that starts with its `size`.
pub(crate) unsafe fn write<T: 'static>(out: *mut T, what: &str, item: T) -> Result {
    stride(out, what).map(|size| write_sized(out.cast(), size, item))
}

fn check_room(needed: usize, capacity: usize, unit: &str) -> Result {
    (needed <= capacity).then_some(()).ok_or_else(|| {
        let text = format!("the buffer holds {capacity} {unit}, but {needed} are needed");
        Failure::new(ALIFE_STATUS_SHORT_BUFFER, text)
    })
}

/// Writes all of the bytes or none, and gives their length either way.
pub(crate) unsafe fn write_bytes(
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
    bytes: &[u8],
) -> Result {
    give(length, "length", bytes.len())?;
    if capacity > 0 {
        require(buffer, "buffer")?;
    }
    check_room(bytes.len(), capacity, "bytes")?;
    if !bytes.is_empty() {
        ptr::copy_nonoverlapping(bytes.as_ptr(), buffer, bytes.len());
    }
    Ok(())
}

/// As [`write_bytes`], with a closing zero that counts towards the length.
pub(crate) unsafe fn write_text(
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
    text: &str,
) -> Result {
    write_bytes(buffer.cast(), capacity, length, &terminated(text))
}

/// As much of the text as fits in whole characters, if the caller wants it.
pub(crate) unsafe fn offer_text(buffer: *mut c_char, capacity: usize, text: &str) {
    if !buffer.is_null() && capacity > 0 {
        let bytes = terminated(&text[..text.floor_char_boundary(capacity - 1)]);
        ptr::copy_nonoverlapping(bytes.as_ptr(), buffer.cast(), bytes.len());
    }
}

/// The text as a C string, with a space for any zero in it.
pub(crate) fn terminated(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| if byte == 0 { b' ' } else { byte }).chain([0]).collect()
}
