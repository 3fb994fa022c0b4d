//! Settings, by their dotted keys.

use std::ffi::c_char;

use crate::guard::call;
use crate::status::{Failure, Result};
use crate::{Alife, AlifeStatus, memory};

/// A key and its value, both as text. It never grows.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct AlifePair {
    /// The key.
    pub key: *const c_char,
    /// The value. A setting's is written as in a scenario, so lengths are in metres.
    pub value: *const c_char,
}

pub(crate) unsafe fn read_pairs(
    pairs: *const AlifePair,
    count: usize,
    what: &str,
) -> Result<Vec<(String, String)>> {
    let read = |pair: &AlifePair| {
        Ok((memory::text(pair.key, "key")?.into(), memory::text(pair.value, "value")?.into()))
    };
    memory::array(pairs, count, what)?.iter().map(read).collect()
}

/// Changes several live settings together, or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_set(
    alife: *mut Alife,
    settings: *const AlifePair,
    count: u32,
) -> AlifeStatus {
    call(alife, |game| {
        Ok(game.runtime.set_all(read_pairs(settings, count as usize, "settings")?)?)
    })
}

/// Writes a setting's value. `*length` counts the closing zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn alife_get_setting(
    alife: *mut Alife,
    key: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> AlifeStatus {
    call(alife, |game| {
        let key = memory::text(key, "key")?;
        let setting = game.runtime.describe_settings().into_iter().find(|known| known.key == key);
        let setting =
            setting.ok_or_else(|| Failure::invalid(format!("there is no setting `{key}`")))?;
        memory::write_text(buffer, capacity, length, &setting.value)
    })
}
