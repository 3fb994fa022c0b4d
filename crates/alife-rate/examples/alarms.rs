//! A sensor node's radio: readings share it with rare alarms, and go quiet when the battery is low.

use alife_rate::{Bucket, Cooldowns, Error, Hysteresis, Rate, SplitBuckets};

const SECOND: u64 = 1_000_000;
const READINGS: usize = 0;
const ALARMS: usize = 1;

fn main() -> Result<(), Error> {
    let mut radio = SplitBuckets::new([
        Bucket::new(Rate::new(1, 3 * SECOND), 2),
        Bucket::new(Rate::per_minute(6), 3),
    ]);
    radio.set_lending(ALARMS, true)?;
    let mut repeats = Cooldowns::<8>::new();
    let mut low_battery = Hysteresis::pause_below(3_300, 3_500)?;

    let (mut readings, mut alarms) = (0, 0);
    for tick in 0..6_000_u64 {
        let now = tick * SECOND / 10;
        let millivolts = 3_200 + tick.abs_diff(3_000) / 5;
        if !low_battery.update(millivolts) && radio.try_take(now, READINGS).is_some() {
            readings += 1;
        }
        // Two doors rattle all the time, and each is reported once a minute.
        let door = tick % 2;
        if repeats.remaining(now, door) == 0 && radio.try_take(now, ALARMS).is_some() {
            alarms += u32::from(repeats.try_start(now, door, 60 * SECOND).is_ok());
        }
    }
    println!("In ten minutes: {readings} of 6000 readings sent, and {alarms} alarms.");
    Ok(())
}
