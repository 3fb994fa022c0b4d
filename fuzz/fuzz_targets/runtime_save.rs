//! A save with its sections altered and its checksums repaired, so that validation is reached: it is
//! refused and changes nothing, or it gives a sound world that runs and saves again.
#![no_main]

use std::cell::RefCell;

use alife_runtime::save::Save;
use alife_runtime::{Answer, LoadOptions, Runtime};
use alife_sandbox::sim::{Trial, Worlds};
use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;

const SEED: u64 = 2;

#[derive(Debug, Arbitrary)]
enum Change {
    Set(u8),
    Add(i8),
    Insert(u8),
    Delete,
}

#[derive(Debug, Arbitrary)]
struct Case {
    resume: bool,
    /// A section, a place in it, and what to do there.
    changes: Vec<(u8, u16, Change)>,
}

/// A save in mid-war, and a runtime that it loads into.
fn scene() -> (Vec<u8>, Runtime) {
    let worlds = Worlds::new().unwrap();
    let mut trial = Trial::new(&worlds, SEED).unwrap();
    (0..40).for_each(|action| trial.act(action).unwrap());
    (trial.runtime().snapshot().unwrap().to_bytes().unwrap(), worlds.build(SEED).unwrap())
}

thread_local!(static SCENE: RefCell<(Vec<u8>, Runtime)> = RefCell::new(scene()));

fn forge(sound: &[u8], changes: &[(u8, u16, Change)]) -> Vec<u8> {
    let (sound, mut forged) = (Save::from_bytes(sound).unwrap(), Save::new());
    let count = sound.sections().len();
    for (number, (section, bytes)) in sound.sections().enumerate() {
        let mut bytes = bytes.to_vec();
        for (_, at, change) in changes.iter().filter(|(of, ..)| usize::from(*of) % count == number)
        {
            let Some(at) = usize::from(*at).checked_rem(bytes.len()) else { break };
            match *change {
                Change::Set(byte) => bytes[at] = byte,
                Change::Add(step) => bytes[at] = bytes[at].wrapping_add_signed(step),
                Change::Insert(byte) => bytes.insert(at, byte),
                Change::Delete => _ = bytes.remove(at),
            }
        }
        forged.put_bytes(section, bytes).unwrap();
    }
    forged.to_bytes()
}

fuzz_target!(|case: Case| SCENE.with_borrow_mut(|(sound, runtime)| {
    runtime.load(sound, &LoadOptions::resume()).unwrap();
    let before = runtime.state_hash().unwrap();
    let options = if case.resume { LoadOptions::resume() } else { LoadOptions::restart() };
    let forged = forge(sound, &case.changes);
    if let Ok(snapshot) = alife_runtime::Snapshot::from_bytes(&forged) {
        let groups = snapshot.counts().find(|(what, _)| *what == "groups").unwrap().1;
        assert!(snapshot.outline().groups.len() <= groups);
    }
    if runtime.load(&forged, &options).is_err() {
        return assert_eq!(runtime.state_hash().unwrap(), before);
    }
    runtime.world().audit().unwrap();
    runtime.skip(alife_runtime::Span::ZERO).unwrap();
    for _ in 0..40 {
        runtime.advance(runtime.until_next_tick());
        while let Some(request) = runtime.poll_request() {
            request.ticket().map(|ticket| runtime.answer(ticket, Answer::Done));
        }
    }
    runtime.world().audit().unwrap();
    let again = runtime.snapshot().unwrap().to_bytes().unwrap();
    runtime.load(&again, &LoadOptions::restart()).unwrap();
}));
