//! Saving, loading and the state hash.

use std::ffi::c_char;
use std::ptr;

use alife_runtime::{Error, LoadOptions, Snapshot};

use crate::guard::{self, Guard, Handle, call};
use crate::memory::Buffer;
use crate::settings::read_pairs;
use crate::status::Failure;
use crate::{ALIFE_STATUS_BAD_SAVE, Alife, AlifeBool, AlifePair, AlifeStatus, memory};

/// How to go back into a save. All zero is a restart: real groups come back as virtual.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeLoadOptions {
    /// The struct's size.
    pub size: u32,
    /// Whether the host still has its bodies, observers and open tickets.
    pub resume: AlifeBool,
    /// Whether to keep the present settings, even those that play had changed in the save.
    pub keep_settings: AlifeBool,
    /// Whether to load onto maps that have changed, and plan every route again.
    pub allow_changed_terrain: AlifeBool,
    /// Each name in the save that is no longer defined, with the name that takes its place.
    pub renames: *const AlifePair,
    /// How many there are.
    pub rename_count: usize,
}

/// A world's state at one moment, to be written as a save. It needs nothing of its world, so another
/// thread may use it while the game goes on.
#[derive(Debug)]
pub struct AlifeSnapshot(Guard<Saving>);

#[derive(Debug)]
pub(crate) struct Saving {
    snapshot: Snapshot,
    /// The save that did not fit the last buffer, and whether it is compressed.
    unwritten: Option<(bool, Vec<u8>)>,
}

impl Handle for AlifeSnapshot {
    type State = Saving;
    fn new(guard: Guard<Saving>) -> Self {
        Self(guard)
    }
    fn guard(&mut self) -> &mut Guard<Saving> {
        &mut self.0
    }
}

fn encode(snapshot: &Snapshot, is_compressed: bool) -> Result<Vec<u8>, Error> {
    if is_compressed { snapshot.to_compressed_bytes() } else { snapshot.to_bytes() }
}

/// Writes a save. It holds no terrain or definitions. A call that finds the buffer short costs as much
/// as one that does not, so keep a buffer with room to spare. For an autosave, take a snapshot instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_save(
    alife: *mut Alife,
    compressed: AlifeBool,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> AlifeStatus {
    call(alife, |game| {
        let save = encode(&game.runtime.snapshot()?, compressed != 0)?;
        memory::write_bytes(buffer, capacity, length, &save)
    })
}

/// Takes a snapshot, in a small part of the time that a save takes. On a failure it is null, and
/// `alife_error` gives the cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_snapshot_take(
    alife: *mut Alife,
    snapshot: *mut *mut AlifeSnapshot,
) -> AlifeStatus {
    memory::offer(snapshot, ptr::null_mut());
    call(alife, |game| {
        memory::give(snapshot, "snapshot", ptr::null_mut())?;
        let saving = Saving { snapshot: game.runtime.snapshot()?, unwritten: None };
        memory::offer(snapshot, guard::new_handle(saving));
        Ok(())
    })
}

/// Writes the save that `alife_save` would have written when the snapshot was taken. A save that does
/// not fit the buffer is kept for the next call, so asking for its length first costs nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_snapshot_write(
    snapshot: *mut AlifeSnapshot,
    compressed: AlifeBool,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> AlifeStatus {
    call(snapshot, |saving| {
        let is_compressed = compressed != 0;
        let save = match saving.unwritten.take() {
            Some((was_compressed, save)) if was_compressed == is_compressed => save,
            _ => encode(&saving.snapshot, is_compressed)?,
        };
        let written = memory::write_bytes(buffer, capacity, length, &save);
        saving.unwritten = written.is_err().then_some((is_compressed, save));
        written
    })
}

/// As `alife_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_snapshot_destroy(snapshot: *mut AlifeSnapshot) {
    guard::destroy(snapshot);
}

/// As `alife_error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_snapshot_error(snapshot: *mut AlifeSnapshot) -> *const c_char {
    guard::error(snapshot)
}

/// Replaces all state with a save's, in a world made from the same definition or an edited one.
/// `resumed` is null, or says whether it was an exact resume. If it was not, drop your bodies and add
/// your observers again. `alife_load_edits` then says what became of each edit, and the overview's
/// `events_dropped` how many of the save's unread events are lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_load(
    alife: *mut Alife,
    save: *const u8,
    length: usize,
    options: *const AlifeLoadOptions,
    resumed: *mut AlifeBool,
) -> AlifeStatus {
    call(alife, |game| {
        let (given, mut options) = (memory::read(options, "options")?, LoadOptions::restart());
        (options.resume, options.keep_settings) = (given.resume != 0, given.keep_settings != 0);
        options.allow_changed_terrain = given.allow_changed_terrain != 0;
        for (old, new) in read_pairs(given.renames, given.rename_count, "renames")? {
            options.remap = options.remap.rename(old, new);
        }
        let loaded = game.runtime.load(memory::array(save, length, "save")?, &options);
        let loaded = loaded.map_err(|cause| match matches!(cause, Error::FrameUnfinished(_)) {
            true => cause.into(),
            false => Failure::new(ALIFE_STATUS_BAD_SAVE, cause),
        })?;
        memory::offer(resumed, loaded.resumed.into());
        game.loaded = Some(loaded);
        // They name sides and classes by positions that may have changed.
        game.events.clear();
        game.requests.clear();
        Ok(())
    })
}

/// One way in which a world's definition differs from the one that its save was made under.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifeScenarioEdit {
    /// The struct's size.
    pub size: u32,
    /// Whether it took effect. Show those that did not to whoever edits the scenario.
    pub applied: AlifeBool,
    /// What it is to: `setting`, `relation`, `site`, `map`, `zone`, `kill-box`, `shelter`, `parked`
    /// or `force`.
    pub kind: *const c_char,
    /// Which one of those.
    pub name: *const c_char,
    /// What the load did, or why it did not, for people to read.
    pub detail: *const c_char,
}

/// Lists the edits that the last successful `alife_load` found, those that did not apply first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_load_edits(
    alife: *mut Alife,
    edits: *mut AlifeScenarioEdit,
    capacity: u32,
    count: *mut u32,
) -> AlifeStatus {
    call(alife, |game| {
        let all = game.loaded.iter().flat_map(|loaded| {
            let unapplied = loaded.unapplied.iter().map(|edit| (edit, false));
            unapplied.chain(loaded.applied.iter().map(|edit| (edit, true)))
        });
        Buffer::new(edits, capacity, count, "edits")?.fill(all.map(|(edit, applied)| {
            AlifeScenarioEdit {
                size: 0,
                applied: applied.into(),
                kind: game.words.get(edit.kind.name()),
                name: game.words.get(&edit.name),
                detail: game.words.get(&edit.detail),
            }
        }))
    })
}

/// Gives a hash of all state, the same on every platform within one simulation revision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_state_hash(alife: *mut Alife, hash: *mut u64) -> AlifeStatus {
    call(alife, |game| memory::give(hash, "hash", game.runtime.state_hash()?))
}
