use alife_rate::{Error, Hysteresis};

use crate::{refusal, reloaded};

#[test]
fn a_reading_that_hovers_does_not_flap() {
    let mut backlog = Hysteresis::pause_above(100, 60).unwrap();
    let paused = [100, 101, 99, 101, 61, 60, 61, 100].map(|reading| {
        backlog = reloaded(&backlog);
        backlog.update(reading)
    });
    assert_eq!(paused, [false, true, true, true, true, false, false, false]);
}

#[test]
fn thresholds_that_contradict_are_refused_and_change_nothing() {
    assert!(matches!(
        Hysteresis::pause_above(5, 6),
        Err(Error::Thresholds { pause: 5, resume: 6, .. })
    ));
    let mut frames = Hysteresis::pause_below(20, 30).unwrap();
    frames.update(10);
    assert!(frames.set_thresholds(20, 19).is_err());
    assert!(frames.update(29));
    frames.set_thresholds(20, 25).unwrap();
    assert!(frames.is_paused() && !frames.update(25));
    assert!(refusal(&frames, r#""resume":25"#, r#""resume":5"#).contains("contradicts"));
}
