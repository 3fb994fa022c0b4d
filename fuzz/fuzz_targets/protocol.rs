//! Lines of text as commands and as questions, through the C functions. Nothing may panic, a refusal
//! changes nothing and has a cause, and every event can be laid out and written as JSON.

#![no_main]

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use alife_ffi::*;
use libfuzzer_sys::fuzz_target;

const SCENARIO: &CStr = c"side = [{ name = 'blue', enemies = ['red'] }, { name = 'red' }]
map = [{ name = 'field', open = [2000, 2000] }, { name = 'cave', open = [200, 200] }]
site = [{ name = 'mill', at = [500, 500] }]
force = [{ side = 'blue', template = 'convoy', key = 'convoy' }, { side = 'red', key = 'foe' }]
# A skip or a long frame would otherwise take all of the fuzzer's time.
time = { tick = '1s', skip_ticks = 2 }";
const MOST_LINES: usize = 30;

fn hash(alife: *mut Alife) -> u64 {
    let mut hash = 0;
    // SAFETY: the handle is live, and the pointer is to a local.
    assert_eq!(unsafe { alife_state_hash(alife, &mut hash) }, ALIFE_STATUS_OK);
    hash
}

unsafe fn check_json<T>(alife: *mut Alife, data: *const T) {
    let mut json = null();
    // SAFETY: the handle is live, and the text lasts as long as the data.
    unsafe {
        assert_eq!(alife_json(alife, data.cast(), &mut json), ALIFE_STATUS_OK);
        serde_json::from_slice::<serde::de::IgnoredAny>(CStr::from_ptr(json).to_bytes()).unwrap();
    }
}

unsafe fn try_line(alife: *mut Alife, line: &CStr) {
    let (mut reply, mut answer, mut whole, mut count) = (null(), null(), null(), 1);
    let mut event = AlifeEvent { size: size_of::<AlifeEvent>() as u32, ..Default::default() };
    // SAFETY: the handle is live, and every other pointer is null or to a local.
    unsafe {
        // An input first hears of any edits, which moves the hash even if it is refused.
        alife_command(alife, null(), cr#"{"set_all": {"changes": {}}}"#.as_ptr(), null_mut());
        let before = hash(alife);
        match alife_ask(alife, line.as_ptr(), &mut answer) {
            ALIFE_STATUS_OK => check_json(alife, answer),
            status => assert_ne!(status, ALIFE_STATUS_PANIC),
        }
        if alife_apply(alife, null(), line.as_ptr(), &mut reply) == ALIFE_STATUS_OK {
            check_json(alife, reply);
        } else {
            let cause = CStr::from_ptr(alife_error(alife));
            assert!(!cause.is_empty() && hash(alife) == before, "{cause:?}");
        }
        for _ in 0..1000 {
            assert_eq!(alife_poll_events(alife, &mut event, 1, &mut count), ALIFE_STATUS_OK);
            if count == 0 {
                break;
            }
            assert_eq!(alife_event_data(alife, 0, &mut whole), ALIFE_STATUS_OK);
            check_json(alife, whole);
        }
    }
}

fuzz_target!(|text: &[u8]| {
    let size = size_of::<AlifeDefinition>() as u32;
    let definition = AlifeDefinition { size, scenario: SCENARIO.as_ptr(), ..Default::default() };
    let mut alife = null_mut();
    // SAFETY: the handle is used only between its creation and its destruction.
    unsafe {
        assert_eq!(alife_create(&definition, &mut alife, null_mut(), 0), ALIFE_STATUS_OK);
        let lines = text.split(|byte| *byte == b'\n').filter_map(|line| CString::new(line).ok());
        lines.take(MOST_LINES).for_each(|line| try_line(alife, &line));
        alife_destroy(alife);
    }
});
