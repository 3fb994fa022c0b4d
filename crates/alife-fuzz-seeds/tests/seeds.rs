//! Runs each fuzz target on its seeds, and on seeded changes to them, with no instrumented build.

#![allow(
    unused_attributes,
    reason = "each target starts with `no_main`, which means nothing in a module"
)]
#![allow(clippy::duplicate_mod, reason = "some targets share a driver")]

// The targets find this crate's macro and `arbitrary` under libFuzzer's name.
extern crate self as libfuzzer_sys;

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

pub use arbitrary;

/// How many changed inputs each target is given.
const CHANGES: usize = 200;

// They come before the macro, so that they find it only by their own imports.
include!(concat!(env!("OUT_DIR"), "/targets.rs"));

#[macro_export]
macro_rules! fuzz_target {
    (|$input:ident: $type:ty| $body:expr) => {
        #[test]
        fn it_holds_for_its_seeds_and_for_changes_to_them() {
            fn run($input: $type) {
                $body
            }
            $crate::replay(module_path!(), |bytes| {
                let bytes = $crate::arbitrary::Unstructured::new(bytes);
                $crate::arbitrary::Arbitrary::arbitrary_take_rest(bytes).map(run).is_ok()
            });
        }
    };
}

/// Overwrites, drops or repeats a few stretches.
fn changed(mut input: Vec<u8>, mut below: impl FnMut(usize) -> usize) -> Vec<u8> {
    for _ in 0..=below(3) {
        let start = below(input.len() + 1);
        let stretch = start..input.len().min(start + 1 + below(8));
        let others: Vec<u8> = match below(4) {
            0 => Vec::new(),
            1 => input[stretch.clone()].repeat(2),
            _ => stretch.clone().map(|_| below(256) as u8).collect(),
        };
        input.splice(stretch, others);
    }
    input
}

/// `run` says whether the target could make its input of the bytes.
fn replay(module: &str, run: fn(&[u8]) -> bool) {
    let target = module.rsplit("::").next().unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds").join(target);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut seeds: Vec<Vec<u8>> = files.map(|path| fs::read(path).unwrap()).collect();
    seeds.sort();
    let mut state = 1u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let changes: Vec<_> =
        (0..CHANGES).map(|at| changed(seeds[at % seeds.len()].clone(), &mut below)).collect();
    let mut taken = 0;
    for (number, input) in seeds.iter().chain(&changes).enumerate() {
        let Ok(is_taken) = catch_unwind(|| run(input)) else {
            let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{target}-{number}"));
            fs::write(&file, input).unwrap();
            panic!("{target} failed on {}", file.display());
        };
        taken += usize::from(is_taken);
    }
    assert!(taken > 0, "{target} could use none of its inputs");
}
