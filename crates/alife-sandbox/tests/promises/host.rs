//! The stand-in host.

use alife_runtime::*;
use alife_sandbox::{Faults, Sandbox};

use crate::war::war;

fn faulty_war(seed: u64) -> Sandbox {
    let mut sandbox = war(seed);
    sandbox.set_faults(Faults::common()).unwrap();
    sandbox
}

fn bytes(sandbox: &Sandbox) -> Vec<u8> {
    sandbox.snapshot().unwrap().to_bytes().unwrap()
}

#[test]
fn a_war_with_a_faulty_host_passes_the_audit() {
    let mut sandbox = faulty_war(1);
    sandbox.advance(Span::from_mins(30)).unwrap();
    sandbox.audit().unwrap();
    let (totals, spawn) = (sandbox.runtime().totals(), sandbox.runtime().counters().spawn);
    assert!(totals.fights_started > 3 && totals.members_despawned > 30, "{totals:?}");
    assert!(spawn.failed > 0 && spawn.timed_out > 0, "{spawn:?}");
}

#[test]
fn the_frame_time_changes_nothing() {
    let [short, long] = [16, 50].map(|millis| {
        let mut sandbox = faulty_war(1);
        (0..200_000 / millis).for_each(|_| sandbox.advance(Span::from_millis(millis)).unwrap());
        bytes(&sandbox)
    });
    assert!(short == long);
}

#[test]
fn a_run_that_is_saved_and_loaded_half_way_is_the_same_run() {
    let (mut whole, mut second_half, half) =
        (faulty_war(1), faulty_war(2), Span::from_millis(200_010));
    whole.advance(half).unwrap();
    assert!(whole.bodies().len() > 0);
    assert!(second_half.load(&bytes(&whole), &LoadOptions::resume()).unwrap().resumed);
    whole.advance(half).unwrap();
    second_half.advance(half).unwrap();
    assert!(bytes(&whole) == bytes(&second_half));
}
