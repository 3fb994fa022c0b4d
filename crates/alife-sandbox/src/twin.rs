//! Two runtimes on the same inputs, one of which keeps saving and loading.

use alife_runtime::save::Save;
use alife_runtime::{Input, LoadOptions, Runtime};

use crate::{Breach, Error};

/// Finds state that a save leaves out, and chance that the seed does not decide, in the runtime or
/// in your own behaviours and activators.
///
/// ```
/// use alife_runtime::*;
/// use alife_sandbox::Twin;
///
/// let build = || {
///     Runtime::builder().map("plain", Map::open(2000.0, 2000.0)).side(SideDefinition::new("blue")).build()
/// };
/// let mut twin = Twin::new(build()?, build()?);
/// twin.apply(&Input::set("spawn.radius", "500"))?;
/// twin.apply(&Input::Ticks(10))?;
/// assert_eq!(twin.steady().settings().spawn.radius, 500.0);
/// # Ok::<(), alife_sandbox::Error>(())
/// ```
#[derive(Debug)]
pub struct Twin {
    steady: Runtime,
    reloading: Runtime,
    every: u64,
    steps: u64,
}

impl Twin {
    /// Takes two runtimes that were built alike. The second saves and reloads after every tick and
    /// every other input.
    pub fn new(steady: Runtime, reloading: Runtime) -> Self {
        Self { steady, reloading, every: 1, steps: 0 }
    }

    /// Reloads only once in so many ticks and inputs, which is faster and finds less.
    #[must_use]
    pub fn every(self, steps: u64) -> Self {
        Self { every: steps.max(1), ..self }
    }

    /// The one that never stops.
    pub fn steady(&self) -> &Runtime {
        &self.steady
    }

    pub(crate) fn each(&mut self) -> [&mut Runtime; 2] {
        [&mut self.steady, &mut self.reloading]
    }

    /// Gives an input to both, and checks that their replies, requests and saves are the same.
    pub fn apply(&mut self, input: &Input) -> Result<(), Error> {
        if let Input::Ticks(ticks) = *input {
            (0..ticks).try_for_each(|_| self.step(&Input::Ticks(1)))
        } else {
            self.step(input)
        }
    }

    fn step(&mut self, input: &Input) -> Result<(), Error> {
        let apply = |runtime: &mut Runtime| runtime.apply(input.clone()).map_err(|e| e.to_string());
        let [steady, twin] = self.each().map(apply);
        if steady != twin {
            let (steady, twin) = (format!("{steady:?}"), format!("{twin:?}"));
            return Err(Breach::ReplyDiffers { steady, twin }.now(&self.steady).into());
        }
        self.steps += 1;
        if self.steps.is_multiple_of(self.every) { self.reload() } else { Ok(()) }
    }

    /// Compares the two saves now, and has the second load its own.
    pub fn reload(&mut self) -> Result<(), Error> {
        let [steady, twin] = self.each().map(|runtime| runtime.snapshot()?.to_bytes());
        let (steady, twin) = (steady?, twin?);
        let breach = if steady == twin {
            match self.reloading.load(&twin, &LoadOptions::resume()) {
                Ok(loaded) if loaded.resumed => return self.compare_events(),
                Ok(_) => Breach::NoResume("it loaded as a restart".into()),
                Err(error) => Breach::NoResume(error.to_string()),
            }
        } else {
            first_difference(&Save::from_bytes(&steady)?, &Save::from_bytes(&twin)?)
        };
        Err(breach.now(&self.steady).into())
    }

    /// Reads the events of both, which the reload must have kept.
    fn compare_events(&mut self) -> Result<(), Error> {
        loop {
            match self.each().map(Runtime::poll_event) {
                [None, None] => return Ok(()),
                [steady, twin] if steady == twin => {}
                [steady, twin] => {
                    let (steady, twin) = (format!("{steady:?}"), format!("{twin:?}"));
                    return Err(Breach::ReplyDiffers { steady, twin }.now(&self.steady).into());
                }
            }
        }
    }
}

fn first_difference(one: &Save<'_>, other: &Save<'_>) -> Breach {
    fn contents<'a>(save: &'a Save<'_>, name: &str) -> &'a [u8] {
        save.find(name).map_or(&[], |(_, bytes)| bytes)
    }
    let mut names = one.sections().chain(other.sections()).map(|(section, _)| section.name());
    let name = names.find(|name| contents(one, name) != contents(other, name)).unwrap_or_default();
    let pairs = contents(one, name).iter().zip(contents(other, name));
    Breach::TwinDiffers { section: name.into(), offset: pairs.take_while(|(a, b)| a == b).count() }
}
