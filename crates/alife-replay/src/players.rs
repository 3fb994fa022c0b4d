//! Players and other observers, with their spawn and release rings.

use std::collections::BTreeMap;

use alife_runtime::{ObserverId, Place, Runtime};
use serde::{Serialize, Serializer};

use crate::Frame;
use crate::changes::Changes;
use crate::track::Track;

/// The most stays that are kept of those who have left.
const MOST_LEFT: usize = 2000;

#[derive(Debug, Default, Serialize)]
struct Player {
    name: String,
    side: Option<usize>,
    track: Track,
    /// The metres to its spawn ring and its release ring.
    rings: Changes<[u32; 2]>,
}

impl Player {
    fn forget(&mut self, frames: Frame) -> bool {
        self.rings.forget(frames);
        self.track.forget(frames)
    }
}

/// One entry for each unbroken stay, so that nobody is drawn while they are away.
#[derive(Debug, Default)]
pub(crate) struct Players {
    present: BTreeMap<ObserverId, Player>,
    left: Vec<Player>,
}

impl Players {
    pub(crate) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        let (settings, mut before) =
            (runtime.spawner().settings(), std::mem::take(&mut self.present));
        for observer in runtime.spawner().observers() {
            let mut record = before.remove(&observer.id).unwrap_or_else(|| {
                let player = observer.player.and_then(|id| runtime.world().player(id));
                let name = player
                    .map_or_else(|| format!("observer {}", observer.id), |it| it.name().into());
                let side = player.and_then(|player| Some(player.side()?.index()));
                Player { name, side, ..Player::default() }
            });
            record.track.push(frame, observer.pose.place);
            let radius = settings.radius_of(observer.kind);
            let rings = [radius, radius * settings.release_factor];
            record.rings.note(frame, rings.map(|metres| metres.round() as u32));
            self.present.insert(observer.id, record);
        }
        self.left.extend(before.into_values());
        self.left.drain(..self.left.len().saturating_sub(MOST_LEFT));
    }

    /// Adds a player of a save, which has no rings.
    pub(crate) fn add_saved(&mut self, name: &str, place: Place) {
        let mut player = Player { name: name.into(), ..Player::default() };
        player.track.push(0, place);
        player.rings.note(0, [0, 0]);
        self.left.push(player);
    }

    pub(crate) fn forget(&mut self, frames: Frame) {
        self.present.retain(|_, player| player.forget(frames));
        self.left.retain_mut(|player| player.forget(frames));
    }
}

impl Serialize for Players {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.left.iter().chain(self.present.values()))
    }
}
