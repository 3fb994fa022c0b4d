//! Simulation testing: a seed gives a random world, some with hordes or an outbreak, and random
//! commands, a faulty host, teleporting players, pauses, skips and restarts. Everything is audited on
//! the way and replayed on a [`Twin`], and in the end every queue must drain.

mod actions;
mod asker;
mod commander;
mod drain;
mod fire_support;
mod ground;
mod infected;
mod knowledge;
mod supply;
mod towns;
mod wildlife;
mod worlds;

use alife_runtime::{Chance, LoadOptions, Runtime, Span, Totals};
pub use worlds::Worlds;

use crate::{Error, Faults, Recording, Sandbox, Twin};

const ACTIONS: u64 = 120;

/// One random world under test.
#[derive(Debug)]
pub struct Trial {
    sandbox: Sandbox,
    recording: Recording,
    twin: Twin,
}

/// Runs the trial of one seed, and says how much happened in it.
pub fn run(worlds: &Worlds, seed: u64) -> Result<Totals, Error> {
    let mut trial = Trial::new(worlds, seed)?;
    let mut actions = Chance::new(seed).purpose("actions");
    (0..ACTIONS).try_for_each(|_| trial.act(actions.bits()))?;
    trial.finish()
}

impl Trial {
    /// The world of a seed, with its forces and players.
    pub fn new(worlds: &Worlds, seed: u64) -> Result<Self, Error> {
        let chance = &mut Chance::new(seed).purpose("trial");
        let mut runtime = worlds.build(seed)?;
        (0..chance.between(5, 40)).for_each(|_| _ = actions::add_group(&mut runtime, chance));
        (0..chance.below(4)).for_each(|_| ground::edit(&mut runtime, chance));
        let players = (0..chance.between(1, 3)).map(|_| worlds::player(&runtime, chance)).collect();
        let mut sandbox = Sandbox::new(runtime, players)?;
        let [delay, fail, drop, repeat] = [(); 4].map(|()| (chance.range(-0.1, 0.3)).max(0.0));
        sandbox.set_faults(Faults { delay, fail, drop, repeat, ..Faults::default() })?;
        sandbox.set_auditing(true);
        let twin = Twin::new(worlds.build(seed)?, worlds.build(seed)?);
        let recording = Recording::start(sandbox.runtime_mut())?;
        Ok(Self { sandbox, recording, twin: twin.every(chance.between(300, 1500).into()) })
    }

    /// The runtime under test.
    pub fn runtime(&self) -> &Runtime {
        self.sandbox.runtime()
    }

    /// Does the one thing that this number stands for, and lets a little time pass.
    pub fn act(&mut self, action: u64) -> Result<(), Error> {
        let chance = &mut Chance::new(action);
        match chance.below(100) {
            0 => self.reload(&LoadOptions::restart())?,
            1 => self.reload(&LoadOptions::resume())?,
            2 => self.recording.checkpoint(self.sandbox.runtime_mut())?,
            3..10 => fire_support::meddle(self.sandbox.runtime_mut(), chance),
            10..20 => supply::meddle(self.sandbox.runtime_mut(), chance),
            20..26 => commander::meddle(self.sandbox.runtime_mut(), chance),
            84..94 if towns::is_on(self.runtime()) => {
                towns::meddle(self.sandbox.runtime_mut(), chance)
            }
            94..100 if wildlife::is_on(self.runtime()) => {
                wildlife::meddle(self.sandbox.runtime_mut(), chance)
            }
            _ => actions::meddle(&mut self.sandbox, chance),
        }
        let longest = chance.pick(&[0, 100, 2000, 12_000]).copied().unwrap_or_default();
        self.sandbox.advance(Span::from_millis(chance.below(longest)))
    }

    fn replay(&mut self) -> Result<(), Error> {
        self.recording.checkpoint(self.sandbox.runtime_mut())?;
        self.recording.replay_twin(&mut self.twin)
    }

    fn reload(&mut self, options: &LoadOptions) -> Result<(), Error> {
        self.replay()?;
        self.sandbox.load(&self.sandbox.snapshot()?.to_bytes()?, options)?;
        self.recording = Recording::start(self.sandbox.runtime_mut())?;
        Ok(())
    }

    /// Replays what was done, and then checks that everything comes to rest.
    pub fn finish(mut self) -> Result<Totals, Error> {
        self.replay()?;
        drain::drain(&mut self.sandbox)?;
        self.sandbox.audit()?;
        Ok(self.runtime().totals())
    }
}
