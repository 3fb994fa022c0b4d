//! Tools that follow a game as it runs, and can change nothing in it.

use std::any::Any;
use std::mem;

use crate::{Event, Runtime, WorldTime, infected};

/// Follows a game, as a replay's recorder does. It sees every event, whether or not the host reads
/// them. It is no part of the state or of a save, so it changes no hash.
///
/// ```
/// use alife_runtime::*;
///
/// struct CountEvents(usize);
///
/// impl Watcher for CountEvents {
///     fn watch(&mut self, _: &Runtime, events: &[(WorldTime, Event)]) {
///         self.0 += events.len();
///     }
/// }
///
/// let field = Runtime::builder().map("field", Map::open(900.0, 900.0));
/// let mut game = field.side(SideDefinition::new("blue")).build()?;
/// game.add_watcher(CountEvents(0));
/// game.edit().add_group(NewGroup::new("sentry", "blue", [50.0, 50.0]))?;
/// game.advance(Span::from_secs(1));
/// let seen = game.remove_watcher::<CountEvents>().unwrap().0;
/// assert!(seen > 0 && seen == std::iter::from_fn(|| game.poll_event()).count());
/// # Ok::<(), Error>(())
/// ```
pub trait Watcher: Any + Send + Sync {
    /// Is shown the game before each tick of host time, with the events since the last call. A load
    /// comes between two calls, and raises [`Runtime::load_count`].
    fn watch(&mut self, runtime: &Runtime, events: &[(WorldTime, Event)]);
}

fn as_any(watcher: &dyn Watcher) -> &dyn Any {
    watcher
}

impl Runtime {
    /// Adds a watcher, in place of any of its type.
    pub fn add_watcher<W: Watcher>(&mut self, watcher: W) {
        self.remove_watcher::<W>();
        self.watchers.push(Box::new(watcher));
        self.parts.events.for_watchers.get_or_insert_default();
    }

    /// The watcher of this type. It has yet to see the last tick.
    pub fn watcher<W: Watcher>(&self) -> Option<&W> {
        self.watchers.iter().find_map(|watcher| as_any(&**watcher).downcast_ref())
    }

    /// Takes out the watcher of this type, once it has seen all that has happened.
    pub fn remove_watcher<W: Watcher>(&mut self) -> Option<W> {
        self.show_watchers();
        let position = self.watchers.iter().position(|watcher| as_any(&**watcher).is::<W>())?;
        let watcher: Box<dyn Any> = self.watchers.remove(position);
        if self.watchers.is_empty() {
            self.parts.events.for_watchers = None;
        }
        watcher.downcast().ok().map(|watcher| *watcher)
    }

    pub(crate) fn show_watchers(&mut self) {
        let Some(events) = self.parts.events.for_watchers.take() else { return };
        let for_host = |(time, event)| (time, infected::for_host(event));
        let mut events: Vec<_> = events.into_iter().map(for_host).collect();
        let mut watchers = mem::take(&mut self.watchers);
        watchers.iter_mut().for_each(|watcher| watcher.watch(self, &events));
        events.clear();
        (self.watchers, self.parts.events.for_watchers) = (watchers, Some(events));
    }
}
