//! Which triggers reach the bus's causes: cooldowns come first, and then each class's gate and
//! bucket.

use alloc::boxed::Box;
use alloc::vec::Vec;

use alife_core::Chance;
use alife_rate::Cooldowns;
use alife_react::{Bus, ClassId, Error, Gate, Policy, Rate, Stream};
use alife_world::{Entity, Place, Span, WorldTime};

use crate::domain::StockDomain;
use crate::input::RuleInput;
use crate::output::RuleOutput;
use crate::settings::{Budget, Foreground};
use crate::trigger::Trigger;

/// The cooldowns that are running. Past this many, further subjects get none, and
/// only the rates limit them.
pub(crate) type RunningCooldowns = Cooldowns<2048>;
/// The cooldowns as they are saved: their clock, and each key with its end. They are read as this
/// since an unoptimised build would copy the table itself often enough to overflow a stack of one
/// megabyte.
pub(crate) type CooldownsRecord = (u64, Vec<(u64, u64)>);

/// Events in one square of this size, in metres, share a cooldown.
const COOLDOWN_CELL: f64 = 300.0;
/// The longest cooldown after an event that nobody acted on.
const UNHEEDED_COOLDOWN: Span = Span::from_secs(10);
/// A class can save up this many seconds of its rate.
const BURST_SECONDS: u32 = 10;

#[derive(Debug, Clone, Copy)]
enum Class {
    Looks,
    Alarms,
    Noises,
    Deaths,
    Losses,
    Wounds,
    Pickups,
}

/// Each class's name and rate, in the order of [`Class`].
fn rates(budget: &Budget) -> [(&'static str, u32); 7] {
    [
        ("looks", budget.looks),
        ("alarms", budget.alarms),
        ("noises", budget.noises),
        ("deaths", budget.deaths),
        ("losses", budget.losses),
        ("wounds", budget.wounds),
        ("pickups", budget.pickups),
    ]
}

fn policy(budget: &Budget, per_minute: u32) -> Policy {
    let burst = (per_minute * BURST_SECONDS).div_ceil(60);
    let per_hour = (f64::from(per_minute) * 60.0 * budget.floor) as u32;
    let floor = Rate::new(per_hour, Span::from_hours(1).as_micros());
    // The dial is rounded to the nearest whole number.
    let dial = (budget.dial + 0.5_f64.copysign(budget.dial)) as i8;
    let policy = Policy::new(Rate::per_minute(per_minute), burst);
    // A batch of background events may take only half the burst, which leaves tokens for the
    // foreground.
    let batch = u16::try_from(burst / 2).unwrap_or(u16::MAX);
    match Gate::from_dial(dial, floor) {
        Ok(gate) => policy.gated(gate.with_burst(batch)),
        // The setting's range is the dial's, so this does not happen.
        Err(_) => policy,
    }
}

#[derive(Debug)]
pub(crate) struct Admission {
    classes: [ClassId; 7],
    pub(crate) cooldowns: Box<RunningCooldowns>,
}

impl Admission {
    pub(crate) fn restore_cooldowns(&mut self, (now, running): CooldownsRecord) {
        *self.cooldowns = RunningCooldowns::new();
        self.cooldowns.rebase(now);
        for (key, until) in running {
            // Only a damaged save has a key twice or too many keys, and such a cooldown is dropped.
            _ = self.cooldowns.try_start(now, key, until.saturating_sub(now));
        }
    }

    pub(crate) fn new(bus: &mut Bus<StockDomain>) -> Self {
        let budget = Budget::default();
        let add =
            |(name, rate)| bus.add_class(name, policy(&budget, rate)).expect("the names differ");
        Self { classes: rates(&budget).map(add), cooldowns: Box::new(RunningCooldowns::new()) }
    }

    pub(crate) fn apply_budget(
        &self,
        bus: &mut Bus<StockDomain>,
        budget: &Budget,
        now: WorldTime,
    ) -> Result<(), Error> {
        let mut classes = self.classes.iter().zip(rates(budget));
        classes.try_for_each(|(class, (_, rate))| {
            bus.set_policy(now.as_micros(), *class, policy(budget, rate))
        })
    }

    /// Runs a trigger about something at a place, if there is budget for it.
    pub(crate) fn offer(
        &mut self,
        bus: &mut Bus<StockDomain>,
        input: &RuleInput<'_>,
        output: &mut RuleOutput<'_>,
        trigger: Trigger,
        at: Place,
    ) {
        let Some((class, subject)) = classify(&trigger, at) else { return };
        let (now, key) = (input.now.as_micros(), Chance::new(class as u64).subject(subject).bits());
        let class = self.classes[class as usize];
        if self.cooldowns.remaining(now, key) > 0 {
            return;
        }
        let receipt = bus.offer(now, class, stream(input, at), &trigger, input, output);
        if receipt.verdict.passed() {
            let cooldown = input.settings.budget.cooldown;
            let span = if receipt.acted > 0 { cooldown } else { cooldown.min(UNHEEDED_COOLDOWN) };
            // If the table is full the subject gets no cooldown, and the rates still limit it.
            _ = self.cooldowns.try_start(now, key, span.as_micros());
        }
    }
}

/// A trigger's class, and the subject that its cooldown is for. Those that bypass the
/// limits have neither.
fn classify(trigger: &Trigger, at: Place) -> Option<(Class, u64)> {
    let cell = || {
        let [x, y] = [at.point.x, at.point.y].map(|metres| (metres / COOLDOWN_CELL) as i64 as u64);
        Chance::new(at.map.get().into()).subject(x).subject(y).bits()
    };
    Some(match *trigger {
        Trigger::Look(group) => (Class::Looks, group.get()),
        Trigger::Sighting { side, target } => {
            (Class::Looks, Chance::new(target.get()).subject(side.index() as u64).bits())
        }
        Trigger::Alarm(site) => (Class::Alarms, site.get()),
        Trigger::Noise(_) => (Class::Noises, cell()),
        Trigger::Death(_) => (Class::Deaths, cell()),
        Trigger::Loss { side, .. } => (Class::Losses, cell() ^ side.index() as u64),
        Trigger::Wound(group) => (Class::Wounds, group.get()),
        Trigger::Pickup(pickup) => match pickup.by {
            Some(Entity::Player(player)) => (Class::Pickups, player.get()),
            _ => (Class::Pickups, cell()),
        },
        Trigger::CaptureCheck(_) | Trigger::Turn(_) | Trigger::ReplacementCheck => return None,
    })
}

fn stream(input: &RuleInput<'_>, at: Place) -> Stream {
    let budget = &input.settings.budget;
    let is_near = input.players().any(|(_, place)| match budget.foreground {
        Foreground::Near => place.distance(at) <= budget.foreground_range,
        Foreground::Map => place.map == at.map,
    });
    if is_near { Stream::Foreground } else { Stream::Background }
}
