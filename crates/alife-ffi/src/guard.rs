//! What every handle does: keep its last error, and stop panics.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use crate::status::{Failure, Result};
use crate::{ALIFE_STATUS_NULL, ALIFE_STATUS_OK, ALIFE_STATUS_PANIC, AlifeStatus, memory};

#[derive(Debug)]
pub(crate) struct Guard<T> {
    state: T,
    error: Vec<u8>,
    panicked: bool,
}

/// One of the header's opaque types.
pub(crate) trait Handle: Sized {
    type State;
    fn new(guard: Guard<Self::State>) -> Self;
    fn guard(&mut self) -> &mut Guard<Self::State>;
}

fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Err(Failure::new(ALIFE_STATUS_PANIC, format!("alife has a bug: {text}")))
    })
}

/// A handle for the caller, who must destroy it.
pub(crate) fn new_handle<H: Handle>(state: H::State) -> *mut H {
    Box::into_raw(Box::new(H::new(Guard { state, error: vec![0], panicked: false })))
}

pub(crate) unsafe fn create<H: Handle>(
    handle: *mut *mut H,
    error: *mut c_char,
    error_capacity: usize,
    make: impl FnOnce() -> Result<H::State>,
) -> AlifeStatus {
    let made = memory::give(handle, "handle", ptr::null_mut()).and_then(|()| catch(make));
    let (status, text) = match made {
        Ok(state) => {
            memory::offer(handle, new_handle(state));
            (ALIFE_STATUS_OK, String::new())
        }
        Err(Failure { status, text }) => (status, text),
    };
    memory::offer_text(error, error_capacity, &text);
    status
}

pub(crate) unsafe fn destroy<H: Handle>(handle: *mut H) {
    if !handle.is_null() {
        // A panic must not unwind into C, and no handle is left to report it on.
        _ = catch_unwind(AssertUnwindSafe(|| drop(Box::from_raw(handle))));
    }
}

pub(crate) unsafe fn call<H: Handle>(
    handle: *mut H,
    work: impl FnOnce(&mut H::State) -> Result,
) -> AlifeStatus {
    let Some(guard) = handle.as_mut().map(H::guard) else { return ALIFE_STATUS_NULL };
    if guard.panicked {
        return ALIFE_STATUS_PANIC;
    }
    let Err(failure) = catch(|| work(&mut guard.state)) else { return ALIFE_STATUS_OK };
    guard.error = memory::terminated(&failure.text);
    guard.panicked = failure.status == ALIFE_STATUS_PANIC;
    failure.status
}

pub(crate) unsafe fn error<H: Handle>(handle: *mut H) -> *const c_char {
    let error = handle.as_mut().map(|handle| handle.guard().error.as_ptr().cast());
    error.unwrap_or(c"the handle is null".as_ptr())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    struct Probe(Guard<()>);

    impl Handle for Probe {
        type State = ();
        fn new(guard: Guard<()>) -> Self {
            Self(guard)
        }
        fn guard(&mut self) -> &mut Guard<()> {
            &mut self.0
        }
    }

    #[test]
    fn a_panic_stops_at_the_boundary_and_closes_the_handle() {
        let mut probe: *mut Probe = ptr::null_mut();
        // SAFETY: the handle is used only between its creation and its destruction.
        unsafe {
            assert_eq!(create(&mut probe, ptr::null_mut(), 0, || panic!()), ALIFE_STATUS_PANIC);
            assert_eq!(create(&mut probe, ptr::null_mut(), 0, || Ok(())), ALIFE_STATUS_OK);
            assert_eq!(call(probe, |()| panic!("lost count")), ALIFE_STATUS_PANIC);
            assert_eq!(call(probe, |()| Ok(())), ALIFE_STATUS_PANIC);
            assert_eq!(CStr::from_ptr(error(probe)), c"alife has a bug: lost count");
            destroy(probe);
        }
    }
}
