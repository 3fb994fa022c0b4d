//! Putting scripted players in the game.

use alife_runtime::spawn::ScriptedPlayer;
use alife_runtime::{HostTime, ObserverId, Place, PlayerId, Point, Pose, Runtime, Span, World};

use crate::Error;

/// In metres a second.
const FASTEST: f64 = 10_000.0;

/// Says what is wrong with a script in this world, if anything.
fn check(player: &ScriptedPlayer, world: &World) -> Result<(), String> {
    if !(0.0..=FASTEST).contains(&player.speed) {
        return Err(format!("speed {} must be from 0 to {FASTEST} m/s", player.speed));
    }
    if !player.teleports.is_sorted_by(|one, next| one.after < next.after) {
        return Err("teleports must be in order of time, and no two at once".into());
    }
    let jumps = player.teleports.iter().map(|jump| (jump.map, &jump.path));
    for (map, path) in jumps.chain([(player.map, &player.path)]) {
        if path.is_empty() {
            return Err("a path needs at least one point".into());
        }
        let pose = |point: &Point| Pose::new(Place::new(map, *point), player.altitude, 0.0);
        let on_map = path.iter().try_for_each(|point| world.check_pose(pose(point)));
        on_map.map_err(|error| error.to_string())?;
    }
    let side = player.side.iter().try_for_each(|side| world.side_named(side).map(drop));
    side.map_err(|error| error.to_string())
}

/// The scripts, each with the name that it joins under. Observers are numbered from 1.
#[derive(Debug, Clone)]
pub(crate) struct Players(Vec<(String, ScriptedPlayer)>);

impl Players {
    pub(crate) fn new(world: &World, players: Vec<ScriptedPlayer>) -> Result<Self, Error> {
        let mut cast: Vec<(String, ScriptedPlayer)> = Vec::new();
        for (number, player) in (1..).zip(players) {
            check(&player, world).map_err(|cause| Error::Player { number, cause })?;
            cast.push((player.name.clone().unwrap_or_else(|| format!("player {number}")), player));
        }
        Ok(Self(cast))
    }

    pub(crate) fn plays(&self, observer: ObserverId) -> bool {
        observer.get() <= self.0.len() as u64
    }

    /// Joins whoever is not in the game, puts everyone where they now are, and tells of those who
    /// have jumped there in the last `elapsed`.
    pub(crate) fn place(
        &self,
        runtime: &mut Runtime,
        elapsed: Span,
        mut jumped: impl FnMut(ObserverId),
    ) -> Result<(), Error> {
        let now = runtime.host_time() - HostTime::ZERO;
        for (id, (name, script)) in (1..).map_while(ObserverId::new).zip(&self.0) {
            let mut observer = script.observer(id, now);
            observer.player = Some(join(runtime, name, script)?);
            runtime.observe(observer)?;
            if script.teleports.iter().any(|jump| jump.after <= now && now - jump.after < elapsed) {
                runtime.observer_teleported(id)?;
                jumped(id);
            }
        }
        Ok(())
    }
}

fn join(runtime: &mut Runtime, name: &str, script: &ScriptedPlayer) -> Result<PlayerId, Error> {
    if let Some(player) = runtime.world().player_named(name).filter(|player| player.is_online()) {
        return Ok(player.id());
    }
    let player = runtime.edit().join_player(name)?;
    if let Some(side) = &script.side {
        runtime.edit().set_player_side(player, Some(side))?;
    }
    Ok(player)
}
