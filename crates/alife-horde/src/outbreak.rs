//! The rules of a zombie outbreak: hunting, infection, towns that fall, and supply caches.
//!
//! Hunting and biting keep no state, and are methods of [`OutbreakSettings`]. [`Outbreak`] keeps the
//! rest. Neither asks whether anyone is real or virtual, so the same rules run off screen.
//!
//! ```
//! use alife_horde::outbreak::{
//!     Death, Fate, Outbreak, OutbreakRequest, OutbreakSettings, Surroundings, Victim,
//! };
//! use alife_horde::{Answer, Area, Now, Span, WorldTime};
//!
//! struct Wilderness;
//! impl Surroundings for Wilderness {
//!     fn has_zombies(&mut self, _: Area) -> bool {
//!         false
//!     }
//! }
//!
//! let mut settings = OutbreakSettings::default();
//! settings.factions = vec!["infected".into()];
//! let mut outbreak = Outbreak::new(settings, Vec::new(), 7)?;
//!
//! let death = Death::new(Victim::Member(4), "villagers", "Farmer", [80.0, 20.0]);
//! assert_eq!(outbreak.handle_death(WorldTime::ZERO, death.killed_by("infected"))?, Fate::WillRise);
//!
//! outbreak.advance(Now::after(Span::from_secs(5)), &[], &mut Wilderness);
//! let request = outbreak.poll_request().unwrap();
//! assert!(matches!(request, OutbreakRequest::Raise { .. }));
//! outbreak.answer(request.ticket().unwrap(), Answer::Created(5))?;
//! assert!(outbreak.risen().eq([5]));
//! # Ok::<(), alife_horde::Error>(())
//! ```

mod cache;
mod hunt;
mod infection;
mod loot;
mod messages;
mod saved;
mod settings;
mod supplies;
mod towns;

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use alife_core::settings::Settings;
use alife_core::{HostTime, Place, Ticket, WorldTime};
use serde::{Deserialize, Serialize};

pub use cache::{Cache, CacheChange, CacheId, Marker};
pub use hunt::{Bite, Hunt, Prey};
pub use infection::{Death, Fate, Victim};
pub use loot::{Goods, Weapon};
pub use messages::{OutbreakEvent, OutbreakRequest};
pub use saved::{OutbreakDurable, OutbreakResume};
pub use settings::{CacheSettings, CacheTowns, MarkerMode, OutbreakSettings, TownSettings};
pub use towns::{Fall, Town};

use crate::outbox::Outbox;
use crate::removal::Removals;
use crate::{Answer, Area, Error, Now, Player, RemovalReason};
use infection::Infection;
use supplies::Supplies;

type Mail = Outbox<OutbreakRequest, OutbreakEvent>;

/// What an outbreak needs to know of your world. Count the virtual with the real.
pub trait Surroundings {
    /// Whether any living zombie is in this circle.
    fn has_zombies(&mut self, area: Area) -> bool;

    /// How many of a town's people are left, or `None` if you do not know.
    fn people_in(&mut self, _town: &Town) -> Option<u32> {
        None
    }

    /// Where a cache could go near `proposed`, such as in a house, or `None` if nowhere.
    fn hiding_place(&mut self, _town: &Town, proposed: Place) -> Option<Place> {
        Some(proposed)
    }
}

/// The risen dead, the towns and the supply caches.
///
/// Each tick: report what happened with the `handle_*` methods, call [`advance`](Self::advance),
/// drain [`poll_request`](Self::poll_request) and [`answer`](Self::answer) each by its ticket, then
/// read [`poll_event`](Self::poll_event) if you care.
#[derive(Debug, Clone)]
pub struct Outbreak {
    settings: OutbreakSettings,
    goods: Vec<Goods>,
    seed: u64,
    infection: Infection,
    towns: BTreeMap<u64, Town>,
    supplies: Supplies,
    removals: Removals,
    pacing: Pacing,
    outbox: Mail,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Pacing {
    now: HostTime,
    next_count: WorldTime,
    /// How far the round of the towns has got, while one is under way.
    last_counted: Option<u64>,
    next_look: (WorldTime, HostTime),
    next_hiding: WorldTime,
}

impl Outbreak {
    /// An outbreak with no towns yet. `goods` fill the caches, unless the settings list their loot.
    ///
    /// # Errors
    ///
    /// If a setting or a faction's goods are invalid, or caches are on with nothing to fill them.
    pub fn new(
        settings: OutbreakSettings,
        mut goods: Vec<Goods>,
        seed: u64,
    ) -> Result<Self, Error> {
        settings.validate()?;
        loot::validate(&goods, &settings)?;
        goods.sort_by(|a, b| a.faction.cmp(&b.faction));
        Ok(Self {
            settings,
            goods,
            seed,
            infection: Infection::default(),
            towns: BTreeMap::new(),
            supplies: Supplies::default(),
            removals: Removals::default(),
            pacing: Pacing::default(),
            outbox: Outbox::after(0),
        })
    }

    /// Its settings, which also hold the rules of hunting and biting.
    pub fn settings(&self) -> &OutbreakSettings {
        &self.settings
    }

    /// The factions' goods, in order of name.
    pub fn goods(&self) -> &[Goods] {
        &self.goods
    }

    /// Changes the settings. A cap lowered below what exists removes nothing; it stops more coming.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn set_settings(&mut self, settings: OutbreakSettings) -> Result<(), Error> {
        settings.validate()?;
        loot::validate(&self.goods, &settings)?;
        self.settings = settings;
        Ok(())
    }

    /// Answers a request. A late or repeated answer is no error. If it says that a zombie was
    /// created who is not wanted, a removal follows.
    ///
    /// # Errors
    ///
    /// If the ticket was never issued, the answer does not suit the request, or it gives a new
    /// zombie its victim's id or another zombie's. The request then goes on waiting.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<(), Error> {
        if !self.outbox.has_issued(ticket) {
            return Err(Error::UnknownTicket(ticket));
        }
        let awaited = self.answer_rising(ticket, &answer)?
            || self.answer_cache(ticket, &answer)?
            || self.removals.answer(ticket, &answer)?;
        match answer {
            Answer::Created(member) if !awaited && !self.knows(member) => {
                let (reason, deadline) = (RemovalReason::Unwanted, self.deadline());
                self.removals.start(vec![member], reason, deadline, &mut self.outbox);
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs one tick. It asks `world` about eight towns at most, and allocates nothing unless it
    /// has something to ask for or report.
    pub fn advance(&mut self, now: Now, players: &[Player], world: &mut impl Surroundings) {
        self.pacing.now = now.host;
        let timeout = self.settings.timeout;
        self.removals.repeat_overdue(now.host, timeout, &mut self.outbox, OutbreakEvent::Abandoned);
        self.raise_the_dead(now.world);
        self.count_towns(now.world, world);
        self.tend_caches(now, players, world);
    }

    /// The oldest request that you have not taken. None is ever dropped.
    pub fn poll_request(&mut self) -> Option<OutbreakRequest> {
        self.outbox.requests.pop_front()
    }

    /// The oldest event that you have not read, of the last 1,024.
    pub fn poll_event(&mut self) -> Option<OutbreakEvent> {
        self.outbox.events.pop_front()
    }

    /// How many events were dropped unread.
    pub fn events_dropped(&self) -> u64 {
        self.outbox.events_dropped
    }

    fn knows(&self, member: u64) -> bool {
        self.infection.risen.contains_key(&member) || self.removals.members().any(|id| id == member)
    }

    fn deadline(&self) -> HostTime {
        self.pacing.now + self.settings.timeout
    }
}
