//! Any inputs at all, on a world in mid-war: no panic, the world stays sound, and a twin that
//! reloads stays the same.
#![no_main]

use std::cell::RefCell;

use alife_runtime::{Input, LoadOptions, Runtime};
use alife_sandbox::sim::{Trial, Worlds};
use libfuzzer_sys::fuzz_target;

const SEED: u64 = 2;

/// A save in mid-war, and two runtimes that it loads into.
fn scene() -> (Vec<u8>, [Runtime; 2]) {
    let worlds = Worlds::new().unwrap();
    let mut trial = Trial::new(&worlds, SEED).unwrap();
    (0..40).for_each(|action| trial.act(action).unwrap());
    let save = trial.runtime().snapshot().unwrap().to_bytes().unwrap();
    (save, [(); 2].map(|()| worlds.build(SEED).unwrap()))
}

thread_local!(static SCENE: RefCell<(Vec<u8>, [Runtime; 2])> = RefCell::new(scene()));

fn save(runtime: &Runtime) -> Vec<u8> {
    runtime.snapshot().unwrap().to_bytes().unwrap()
}

fn resume(runtime: &mut Runtime, save: &[u8]) {
    assert!(runtime.load(save, &LoadOptions::resume()).unwrap().resumed);
}

fuzz_target!(|data: &[u8]| SCENE.with_borrow_mut(|(start, [steady, twin])| {
    resume(steady, start);
    resume(twin, start);
    let mut rest = data;
    for _ in 0..32 {
        let Ok((mut input, after)) = postcard::take_from_bytes::<Input>(rest) else { break };
        rest = after;
        if let Input::Ticks(ticks) = &mut input {
            // Each tick of a skip runs thousands of the world's.
            *ticks %= if steady.time_owed().as_micros() > 0 { 2 } else { 64 };
        }
        let replies = [steady.apply(input.clone()), twin.apply(input)];
        let [one, other] = replies.map(|reply| format!("{reply:?}"));
        assert_eq!(one, other);
        steady.world().audit().unwrap();
        if rest.len().is_multiple_of(3) {
            let saved = save(twin);
            resume(twin, &saved);
        }
    }
    assert!(save(steady) == save(twin));
}));
