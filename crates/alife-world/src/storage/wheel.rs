//! A timing wheel with one alarm for each slot of a table.
//!
//! The alarms are the links of their own lists, so setting one never allocates, and an alarm that is
//! further off than a turn of the wheel is passed over where it lies rather than cascaded.

use alloc::vec;
use alloc::vec::Vec;

use alife_core::WorldTime;

use super::grow;

const SPOKES: u64 = 1 << 15;
const SPOKE_MICROS: u64 = 25_000;
const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
struct Alarm {
    due: WorldTime,
    next: u32,
    previous: u32,
}

const UNSET: Alarm = Alarm { due: WorldTime::NEVER, next: NONE, previous: NONE };

#[derive(Debug, Clone)]
pub(crate) struct Wheel {
    spokes: Vec<u32>,
    alarms: Vec<Alarm>,
}

impl Default for Wheel {
    fn default() -> Self {
        Self { spokes: vec![NONE; SPOKES as usize], alarms: Vec::new() }
    }
}

fn spoke_of(time: WorldTime) -> usize {
    (time.as_micros().div_ceil(SPOKE_MICROS) % SPOKES) as usize
}

impl Wheel {
    /// Moves a slot's alarm. [`WorldTime::NEVER`] turns it off.
    pub(crate) fn set(&mut self, slot: u32, due: WorldTime) {
        while self.alarms.len() <= slot as usize {
            grow(&mut self.alarms);
            self.alarms.push(UNSET);
        }
        let old = self.alarms[slot as usize];
        if old.due == due {
            return;
        }
        if old.due != WorldTime::NEVER {
            match self.alarms.get_mut(old.previous as usize) {
                Some(previous) => previous.next = old.next,
                None => self.spokes[spoke_of(old.due)] = old.next,
            }
            if let Some(next) = self.alarms.get_mut(old.next as usize) {
                next.previous = old.previous;
            }
        }
        self.alarms[slot as usize] = if due == WorldTime::NEVER {
            UNSET
        } else {
            let next = core::mem::replace(&mut self.spokes[spoke_of(due)], slot);
            if let Some(next) = self.alarms.get_mut(next as usize) {
                next.previous = slot;
            }
            Alarm { due, next, previous: NONE }
        };
    }

    /// Turns off the alarms due after `since` and by `now`, and lists their slots in order.
    pub(crate) fn ring(&mut self, since: WorldTime, now: WorldTime, slots: &mut Vec<u32>) {
        slots.clear();
        let first = since.as_micros() / SPOKE_MICROS + 1;
        for spoke in (first..=now.as_micros().div_ceil(SPOKE_MICROS)).take(SPOKES as usize) {
            let mut slot = self.spokes[(spoke % SPOKES) as usize];
            while let Some(&alarm) = self.alarms.get(slot as usize) {
                if alarm.due <= now {
                    self.set(slot, WorldTime::NEVER);
                    slots.push(slot);
                }
                slot = alarm.next;
            }
        }
        // The lists' own order depends on history, which a save does not keep.
        slots.sort_unstable();
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.spokes.capacity() * 4 + self.alarms.capacity() * size_of::<Alarm>()
    }
}
