//! The C functions, called as C calls them.

#![allow(
    unsafe_code,
    clippy::undocumented_unsafe_blocks,
    reason = "every pointer is null or to a local"
)]

/// A struct with its `size` set, and zero wherever nothing is said.
macro_rules! sized {
    ($type:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
        #[allow(clippy::needless_update, reason = "some callers name every field")]
        $type { size: size_of::<$type>() as u32, $($field $(: $value)?,)* ..Default::default() }
    }};
}

mod axes;
mod boundary;
mod coverage;
mod csharp_header;
mod header;
mod hordes;
mod loot;
mod lua_header;
mod protocol;

use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};

use alife_ffi::*;

const OK: AlifeStatus = ALIFE_STATUS_OK;
const FIELD: &CStr = c"terrain.open = [4000, 4000]
side = [{ name = 'blue', enemies = ['red'] }, { name = 'red' }]";

struct World(*mut Alife);

impl Drop for World {
    fn drop(&mut self) {
        unsafe { alife_destroy(self.0) }
    }
}

fn text(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().into()
}

fn at(x: f64, y: f64) -> AlifePose {
    AlifePose { x, y, ..Default::default() }
}

impl World {
    fn new(definition: &AlifeDefinition) -> Result<Self, (AlifeStatus, String)> {
        let (mut alife, mut error) = (null_mut(), [0; 512]);
        match unsafe { alife_create(definition, &mut alife, error.as_mut_ptr(), error.len()) } {
            OK => Ok(Self(alife)),
            status => Err((status, text(error.as_ptr()))),
        }
    }

    fn field() -> Self {
        Self::new(&sized!(AlifeDefinition { scenario: FIELD.as_ptr() })).unwrap()
    }

    fn error(&self) -> String {
        text(unsafe { alife_error(self.0) })
    }

    #[track_caller]
    fn ok(&self, status: AlifeStatus) {
        assert_eq!(status, OK, "{}", self.error());
    }

    fn squad(&self, side: &CStr, pose: AlifePose) -> u64 {
        let (template_name, faction, mut id) = (c"rifle-squad".as_ptr(), side.as_ptr(), 0);
        let group = sized!(AlifeNewGroup { template_name, faction, pose });
        self.ok(unsafe { alife_add_groups(self.0, &group, 1, &mut id) });
        id
    }

    fn group(&self, id: u64) -> AlifeGroup {
        let mut group = sized!(AlifeGroup {});
        self.ok(unsafe { alife_get_group(self.0, id, &mut group) });
        group
    }

    fn command(&self, json: &str) -> AlifeStatus {
        let json = std::ffi::CString::new(json).unwrap();
        unsafe { alife_command(self.0, null(), json.as_ptr(), null_mut()) }
    }

    fn claim(&self, id: u64) {
        let entity = AlifeEntity { kind: ALIFE_ENTITY_GROUP, id };
        self.ok(unsafe { alife_claim(self.0, &sized!(AlifeClaim { entity })) });
    }

    /// Runs so many seconds, does all that is asked through a buffer of one, and gives the requests.
    fn run(&self, seconds: u32) -> Vec<AlifeRequest> {
        let (mut requests, mut request, mut count) = (Vec::new(), sized!(AlifeRequest {}), 0);
        for _ in 0..seconds * 10 {
            self.ok(unsafe { alife_advance(self.0, 0.1) });
            while unsafe { alife_poll_requests(self.0, &mut request, 1, &mut count) } == OK
                && count > 0
            {
                let answer = sized!(AlifeAnswer { ticket: request.ticket });
                self.ok(unsafe { alife_answer(self.0, &answer, 1, null_mut()) });
                requests.push(request);
            }
        }
        requests
    }

    fn events(&self, kind: AlifeEventKind) -> Vec<AlifeEvent> {
        let (mut events, mut count) = (vec![sized!(AlifeEvent {}); 4096], 0);
        self.ok(unsafe { alife_poll_events(self.0, events.as_mut_ptr(), 4096, &mut count) });
        events.into_iter().take(count as usize).filter(|event| event.kind == kind).collect()
    }

    fn hash(&self) -> u64 {
        let mut hash = 0;
        self.ok(unsafe { alife_state_hash(self.0, &mut hash) });
        hash
    }
}
