//! A runtime, its stand-in host and the auditor, run together.

use alife_runtime::{
    Body, Entity, Event, Incarnation, LoadOptions, Loaded, Runtime, Settings, Snapshot, Span,
    WorldTime,
};

use crate::host::Host;
use crate::player::Players;
use crate::{Auditor, Error, Faults, ScriptedPlayer};

const SECTION: &str = "sandbox";
const VERSION: u32 = 2;
const SECOND: Span = Span::from_secs(1);

/// A runtime with a stand-in for the game.
///
/// The host answers requests after each tick, and moves players and real groups at each whole
/// second of host time. So how time is cut into frames changes nothing.
///
/// ```
/// use alife_runtime::*;
/// use alife_sandbox::{Sandbox, ScriptedPlayer};
///
/// let plain = Runtime::builder().map("plain", Map::open(2000.0, 2000.0));
/// let mut runtime = plain.side(SideDefinition::new("blue")).build()?;
/// runtime.edit().add_group(NewGroup::new("rifle-squad", "blue", [900.0, 100.0]))?;
/// let walker = ScriptedPlayer::new(ObserverKind::Foot, [[100.0, 100.0]], 2.0);
/// let mut sandbox = Sandbox::new(runtime, vec![walker])?;
/// sandbox.advance(Span::from_secs(30))?;
/// assert_eq!(sandbox.bodies().len(), 8);
/// # Ok::<(), alife_sandbox::Error>(())
/// ```
#[derive(Debug)]
pub struct Sandbox {
    runtime: Runtime,
    players: Players,
    host: Host,
    faults: Faults,
    auditor: Option<Auditor>,
}

impl Sandbox {
    /// Takes over a runtime in which nothing is real yet, and joins the players. There are no
    /// faults and no auditing until you ask for them.
    pub fn new(mut runtime: Runtime, players: Vec<ScriptedPlayer>) -> Result<Self, Error> {
        // It reads them after every tick, so none need be dropped.
        runtime.keep_all_events(true);
        let players = Players::new(runtime.world(), players)?;
        players.place(&mut runtime, Span::ZERO, drop)?;
        let host = Host::new(&runtime);
        Ok(Self { runtime, players, host, faults: Faults::default(), auditor: None })
    }

    /// Replaces the players. Those who are left out leave the game.
    pub fn set_players(&mut self, players: Vec<ScriptedPlayer>) -> Result<(), Error> {
        self.players = Players::new(self.runtime.world(), players)?;
        self.dismiss_unscripted()
    }

    fn dismiss_unscripted(&mut self) -> Result<(), Error> {
        let observers = self.runtime.spawner().observers().copied();
        for observer in observers.filter(|it| !self.players.plays(it.id)).collect::<Vec<_>>() {
            self.runtime.remove_observer(observer.id)?;
            if let Some(player) = observer.player.filter(|id| self.runtime.world().contains(*id)) {
                self.runtime.edit().disconnect_player(player)?;
            }
        }
        Ok(())
    }

    /// Sets how the host misbehaves from now on.
    pub fn set_faults(&mut self, faults: Faults) -> Result<(), Error> {
        faults.validate()?;
        self.faults = faults;
        Ok(())
    }

    /// Turns the [`Auditor`] on or off. It changes no result.
    pub fn set_auditing(&mut self, on: bool) {
        self.auditor = on.then(|| self.auditor.take().unwrap_or_default());
    }

    /// The runtime, to look at.
    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// The runtime, for commands and settings. Leave time, requests, events and loading to the
    /// sandbox.
    pub fn runtime_mut(&mut self) -> &mut Runtime {
        &mut self.runtime
    }

    /// Every body that stands in the host.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = (Body, Incarnation)> + '_ {
        self.host.bodies()
    }

    /// Has the host make a group's or a vehicle's bodies by itself, and hand them over.
    pub fn hand_over(&mut self, entity: impl Into<Entity>) -> Result<(), Error> {
        self.host.adopt(self.runtime.hand_over(entity)?);
        Ok(())
    }

    /// Lets so much host time pass: a frame, or hours.
    pub fn advance(&mut self, span: Span) -> Result<(), Error> {
        self.advance_with(span, |_, _, _| {})
    }

    /// As [`advance`](Self::advance), and shows each event to `watch`, in order of time.
    pub fn advance_with(
        &mut self,
        mut span: Span,
        mut watch: impl FnMut(&Runtime, WorldTime, &Event),
    ) -> Result<(), Error> {
        while span >= self.runtime.until_next_tick() {
            span -= self.runtime.until_next_tick();
            self.tick(&mut watch)?;
        }
        self.runtime.advance(span);
        Ok(())
    }

    fn tick(&mut self, watch: &mut dyn FnMut(&Runtime, WorldTime, &Event)) -> Result<(), Error> {
        self.auditor.iter_mut().for_each(|auditor| auditor.before_advance(&self.runtime));
        self.runtime.advance(self.runtime.until_next_tick());
        self.read_events(watch)?;
        self.auditor.iter_mut().try_for_each(|auditor| auditor.after_advance(&self.runtime))?;
        self.serve(watch)?;
        if !self.runtime.host_time().as_micros().is_multiple_of(SECOND.as_micros()) {
            return Ok(());
        }
        if let Some(auditor) = &mut self.auditor {
            auditor.before_reports(&self.runtime, self.host.bodies())?;
        }
        let now = self.runtime.host_time();
        self.players.place(&mut self.runtime, SECOND, |observer| {
            self.auditor.iter_mut().for_each(|auditor| auditor.teleported(observer, now));
        })?;
        self.host.play(&mut self.runtime)?;
        self.serve(watch)?;
        self.auditor.iter_mut().for_each(|auditor| auditor.after_reports(&self.runtime));
        Ok(())
    }

    /// Takes requests and gives the answers that are due, until neither leads to any more.
    fn serve(&mut self, watch: &mut dyn FnMut(&Runtime, WorldTime, &Event)) -> Result<(), Error> {
        loop {
            while let Some(request) = self.runtime.poll_request() {
                if let Some(auditor) = &mut self.auditor {
                    auditor.request(&self.runtime, &request)?;
                }
                self.host.accept(&self.runtime, request, &self.faults);
            }
            if !self.host.work(&mut self.runtime)? {
                return self.read_events(watch);
            }
        }
    }

    fn read_events(
        &mut self,
        watch: &mut dyn FnMut(&Runtime, WorldTime, &Event),
    ) -> Result<(), Error> {
        while let Some((time, event)) = self.runtime.poll_event() {
            watch(&self.runtime, time, &event);
            self.auditor.iter_mut().try_for_each(|auditor| auditor.event(&self.runtime, &event))?;
        }
        Ok(())
    }

    /// Makes now the checks that the auditor makes only every so often. Call it at the end of a run.
    pub fn audit(&mut self) -> Result<(), Error> {
        let mut passing = Auditor::default();
        Ok(self
            .auditor
            .as_mut()
            .unwrap_or(&mut passing)
            .survey(&self.runtime, self.host.bodies())?)
    }

    /// The runtime's snapshot, with the host's state attached.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        let mut snapshot = self.runtime.snapshot()?;
        let host = postcard::to_allocvec(&self.host).map_err(|_| Error::HostSection)?;
        snapshot.attach(SECTION, VERSION, host)?;
        Ok(snapshot)
    }

    /// Goes back into a save, or changes nothing. A save with no stand-in host in it loads as a
    /// restart. After a restart the host has no bodies, and the players join again.
    pub fn load(&mut self, bytes: &[u8], options: &LoadOptions) -> Result<Loaded, Error> {
        let (snapshot, mut options) = (Snapshot::from_bytes(bytes)?, options.clone());
        let host = match snapshot.attachment(SECTION).filter(|_| options.resume) {
            Some((VERSION, host)) => postcard::from_bytes(host).map_err(|_| Error::HostSection)?,
            _ => {
                options.resume = false;
                Host::new(&self.runtime)
            }
        };
        let loaded = self.runtime.restore(snapshot, &options)?;
        self.auditor = self.auditor.as_ref().map(|_| Auditor::default());
        if loaded.resumed {
            self.host = host;
            self.dismiss_unscripted()?;
        } else {
            self.host = Host::new(&self.runtime);
            self.players.place(&mut self.runtime, Span::ZERO, drop)?;
        }
        Ok(loaded)
    }
}
