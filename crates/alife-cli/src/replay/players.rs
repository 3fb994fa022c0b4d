//! Observers, with their spawn and release rings.

use std::collections::BTreeMap;

use alife_runtime::{Observer, ObserverId, Runtime, World};
use serde::{Serialize, Serializer};

use super::Frame;
use super::track::Track;

/// Its kind, and the metres to its spawn ring and its release ring.
type Reach = (&'static str, u32, u32);

#[derive(Serialize)]
struct Player {
    name: String,
    track: Track,
    reaches: Vec<(Frame, Reach)>,
}

/// One entry for each unbroken stay, so that nobody is drawn while they are away.
#[derive(Default)]
pub(super) struct Players {
    present: BTreeMap<ObserverId, Player>,
    left: Vec<Player>,
}

impl Players {
    pub(super) fn sample(&mut self, runtime: &Runtime, frame: Frame) {
        let (settings, mut before) =
            (runtime.spawner().settings(), std::mem::take(&mut self.present));
        for observer in runtime.spawner().observers() {
            let mut player = before.remove(&observer.id).unwrap_or_else(|| Player {
                name: name_of(runtime.world(), observer),
                track: Track::default(),
                reaches: Vec::new(),
            });
            player.track.push(frame, observer.pose.place);
            let radius = settings.radius_of(observer.kind);
            let release = radius * settings.release_factor;
            let reach = (observer.kind.name(), radius.round() as u32, release.round() as u32);
            if player.reaches.last().is_none_or(|(_, last)| *last != reach) {
                player.reaches.push((frame, reach));
            }
            self.present.insert(observer.id, player);
        }
        self.left.extend(before.into_values());
    }
}

fn name_of(world: &World, observer: &Observer) -> String {
    let player = observer.player.and_then(|player| world.player(player));
    player.map_or_else(|| format!("observer {}", observer.id), |player| player.name().into())
}

impl Serialize for Players {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.left.iter().chain(self.present.values()))
    }
}
