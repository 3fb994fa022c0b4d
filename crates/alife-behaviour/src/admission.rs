//! Which prompts reach the bus's causes: cooldowns first, then each class's gate and bucket.

use alloc::boxed::Box;
use alloc::vec::Vec;

use alife_core::Chance;
use alife_rate::Cooldowns;
use alife_react::{Bus, ClassId, Error, Gate, Policy, Rate, Stream};
use alife_world::{Entity, Place, Span, WorldTime};

use crate::desk::{Desk, Life, Prompt, Scene};
use crate::{Budget, Foreground};

/// Past this many at once, further subjects have no cooldown, and the rates alone hold them back.
pub(crate) type Quiet = Cooldowns<2048>;
/// A saved [`Quiet`]: its clock, and each key with its end. Unoptimised, serde would copy the table
/// itself often enough to overflow a stack of one megabyte.
pub(crate) type QuietRecord = (u64, Vec<(u64, u64)>);

/// Events in one square of this size, in metres, share a cooldown.
const CELL: f64 = 300.0;
/// The longest cooldown after an event that nobody acted on.
const SHRUG: Span = Span::from_secs(10);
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
    let dial = (budget.dial + 0.5_f64.copysign(budget.dial)) as i8;
    let policy = Policy::new(Rate::per_minute(per_minute), burst);
    // Half the burst, so that a batch of background events leaves tokens for the foreground.
    let batch = u16::try_from(burst / 2).unwrap_or(u16::MAX);
    match Gate::from_dial(dial, floor) {
        Ok(gate) => policy.gated(gate.with_burst(batch)),
        Err(_) => policy,
    }
}

#[derive(Debug)]
pub(crate) struct Admission {
    classes: [Option<ClassId>; 7],
    pub(crate) quiet: Box<Quiet>,
}

impl Admission {
    pub(crate) fn restore_quiet(&mut self, (now, running): QuietRecord) {
        *self.quiet = Quiet::new();
        self.quiet.rebase(now);
        for (key, until) in running {
            _ = self.quiet.try_start(now, key, until.saturating_sub(now));
        }
    }

    pub(crate) fn new(bus: &mut Bus<Life>) -> Self {
        let budget = Budget::default();
        let add = |(name, rate)| bus.add_class(name, policy(&budget, rate)).ok();
        Self { classes: rates(&budget).map(add), quiet: Box::new(Quiet::new()) }
    }

    pub(crate) fn retune(
        &self,
        bus: &mut Bus<Life>,
        budget: &Budget,
        now: WorldTime,
    ) -> Result<(), Error> {
        let mut classes = self.classes.iter().flatten().zip(rates(budget));
        classes.try_for_each(|(class, (_, rate))| {
            bus.set_policy(now.as_micros(), *class, policy(budget, rate))
        })
    }

    /// Runs a prompt about something at a place, if there is budget for it.
    pub(crate) fn offer(
        &mut self,
        bus: &mut Bus<Life>,
        scene: &Scene<'_>,
        desk: &mut Desk<'_>,
        (prompt, at): (Prompt, Place),
    ) {
        let Some((class, subject)) = classify(&prompt, at) else { return };
        let (now, key) = (scene.now.as_micros(), Chance::new(class as u64).subject(subject).bits());
        let Some(class) = self.classes[class as usize] else { return };
        if self.quiet.remaining(now, key) > 0 {
            return;
        }
        let receipt = bus.offer(now, class, stream(scene, at), &prompt, scene, desk);
        if receipt.verdict.passed() {
            let cooldown = scene.tuning.budget.cooldown;
            let span = if receipt.acted > 0 { cooldown } else { cooldown.min(SHRUG) };
            _ = self.quiet.try_start(now, key, span.as_micros());
        }
    }
}

/// A prompt's class, and the subject that its cooldown is for. Bookkeeping has neither.
fn classify(prompt: &Prompt, at: Place) -> Option<(Class, u64)> {
    let cell = || {
        let [x, y] = [at.point.x, at.point.y].map(|metres| (metres / CELL) as i64 as u64);
        Chance::new(at.map.get().into()).subject(x).subject(y).bits()
    };
    Some(match *prompt {
        Prompt::Look(group) => (Class::Looks, group.get()),
        Prompt::Alarm(site) => (Class::Alarms, site.get()),
        Prompt::Noise(_) => (Class::Noises, cell()),
        Prompt::Death(_) => (Class::Deaths, cell()),
        Prompt::Loss { side, .. } => (Class::Losses, cell() ^ side.index() as u64),
        Prompt::Wound(group) => (Class::Wounds, group.get()),
        Prompt::Pickup(pickup) => match pickup.by {
            Some(Entity::Player(player)) => (Class::Pickups, player.get()),
            _ => (Class::Pickups, cell()),
        },
        Prompt::Survey(_) | Prompt::Turn(_) | Prompt::Muster => return None,
    })
}

fn stream(scene: &Scene<'_>, at: Place) -> Stream {
    let budget = &scene.tuning.budget;
    let is_near = scene.players().any(|(_, place)| match budget.foreground {
        Foreground::Near => place.distance(at) <= budget.foreground_range,
        Foreground::Map => place.map == at.map,
    });
    if is_near { Stream::Foreground } else { Stream::Background }
}
