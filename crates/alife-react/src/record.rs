//! Saving and loading a bus's state.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use alife_rate::{Bucket, Gate};
use serde::{Deserialize, Serialize};

use crate::cascade::Limits;
use crate::counters::{CauseCounters, ClassCounters, ConsequenceCounters, Totals};
use crate::{Bus, Domain, Error};

/// A bus's policies, tokens, credit, cascade limits and counters, by name, for any serde format.
///
/// Nothing waits on a bus between events, so a game that drops this loses only counts and starts
/// with full buckets.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BusRecord {
    cascade_depth: u32,
    cascade_size: u32,
    totals: [u64; 7],
    classes: Vec<(String, ClassRecord)>,
    causes: Vec<(String, [u64; 2])>,
    consequences: Vec<(String, [u64; 2])>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClassRecord {
    gate: Option<Gate>,
    bucket: Bucket,
    lends: bool,
    counts: [u64; 4],
}

impl<D: Domain> Bus<D> {
    /// Its state, for [`restore`](Self::restore).
    pub fn record(&self) -> BusRecord {
        let classes = self.admission.classes.iter().enumerate().filter_map(|(index, class)| {
            let (bucket, lends) = self.admission.bucket(index)?;
            let ClassCounters { admitted, borrowed, gated, throttled } = class.counters;
            let counts = [admitted, borrowed, gated, throttled];
            let (gate, bucket) = (class.gate.clone(), bucket.clone());
            Some((class.name.clone(), ClassRecord { gate, bucket, lends, counts }))
        });
        let state = &self.state;
        let Totals { events, bypassed, unknown_class, delivered, unheard, too_deep, too_many } =
            state.cascade.totals;
        BusRecord {
            cascade_depth: state.cascade.limits.depth,
            cascade_size: state.cascade.limits.size,
            totals: [events, bypassed, unknown_class, delivered, unheard, too_deep, too_many],
            classes: classes.collect(),
            causes: pairs(&state.causes, |cause| [cause.matched, cause.ignored]),
            consequences: pairs(&state.consequences, |done| [done.acted, done.declined]),
        }
    }

    /// Takes up a saved state, once the classes, causes and consequences have been added again.
    /// Going on is then the same as never having stopped. Saved policies and limits replace the
    /// bus's; set them afterwards to override that.
    ///
    /// What the record does not name is left as it is. Returns the names in it that the bus lacks,
    /// whose state is skipped.
    ///
    /// # Errors
    /// If the record lists a name twice.
    pub fn restore(&mut self, record: &BusRecord) -> Result<Vec<String>, Error> {
        require_distinct(&record.classes)?;
        require_distinct(&record.causes)?;
        require_distinct(&record.consequences)?;

        let mut skipped = Vec::new();
        for (name, saved) in &record.classes {
            let Some(index) = self.admission.classes.iter().position(|class| class.name == *name)
            else {
                skipped.push(name.clone());
                continue;
            };
            let [admitted, borrowed, gated, throttled] = saved.counts;
            let class = &mut self.admission.classes[index];
            class.counters = ClassCounters { admitted, borrowed, gated, throttled };
            class.gate.clone_from(&saved.gate);
            self.admission.set_bucket(index, saved.bucket.clone(), saved.lends);
        }
        let state = &mut self.state;
        load_pairs(&mut state.causes, &record.causes, &mut skipped, |[matched, ignored]| {
            CauseCounters { matched, ignored }
        });
        load_pairs(
            &mut state.consequences,
            &record.consequences,
            &mut skipped,
            |[acted, declined]| ConsequenceCounters { acted, declined },
        );
        let [events, bypassed, unknown_class, delivered, unheard, too_deep, too_many] =
            record.totals;
        state.cascade.totals =
            Totals { events, bypassed, unknown_class, delivered, unheard, too_deep, too_many };
        state.cascade.limits = Limits { depth: record.cascade_depth, size: record.cascade_size };
        // Event numbers are about to repeat.
        state.log.keep_latest(0);
        Ok(skipped)
    }
}

fn pairs<T>(counters: &[(String, T)], pair: fn(&T) -> [u64; 2]) -> Vec<(String, [u64; 2])> {
    counters.iter().map(|(name, counters)| (name.clone(), pair(counters))).collect()
}

fn load_pairs<T>(
    counters: &mut [(String, T)],
    saved: &[(String, [u64; 2])],
    skipped: &mut Vec<String>,
    from_pair: fn([u64; 2]) -> T,
) {
    for (name, pair) in saved {
        match counters.iter_mut().find(|(other, _)| other == name) {
            Some((_, counters)) => *counters = from_pair(*pair),
            None => skipped.push(name.clone()),
        }
    }
}

fn require_distinct<T>(list: &[(String, T)]) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    let repeated = list.iter().find(|(name, _)| !seen.insert(name));
    repeated.map_or(Ok(()), |(name, _)| Err(Error::Duplicate(name.clone())))
}
