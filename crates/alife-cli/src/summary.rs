//! How a world stands: the JSON of `run`, and each line of `batch`.

use std::collections::BTreeMap;

use alife_behaviour::victory::{self, GameResult, VictoryReason};
use alife_runtime::Runtime;
use alife_runtime::world::{GoodsTotal, Sides};
use serde::Serialize;

use crate::failure::Failure;
use crate::output::hash;

/// The summary holds only saved state, so a run that was saved and loaded on the way has the same
/// one.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    pub(crate) seed: u64,
    pub(crate) time_s: serde_json::Number,
    pub(crate) state_hash: String,
    pub(crate) groups: Groups,
    pub(crate) members: Members,
    pub(crate) routes: Routes,
    pub(crate) fights: Fights,
    pub(crate) sites: Sites,
    pub(crate) spawn: Spawn,
    pub(crate) sides: Vec<Side>,
    pub(crate) goods: Vec<Good>,
    pub(crate) counters: BTreeMap<String, u64>,
    /// It is left out unless the scenario says how to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) victory: Option<Victory>,
}

/// How the game ended. Until it has, there are no winners, no reason and no time.
#[derive(Debug, Serialize)]
pub(crate) struct Victory {
    pub(crate) winners: Vec<String>,
    pub(crate) reason: Option<VictoryReason>,
    pub(crate) time_s: Option<serde_json::Number>,
}

impl Victory {
    fn new(result: Option<&GameResult>) -> Self {
        Self {
            winners: result.map(|result| result.winners.clone()).unwrap_or_default(),
            reason: result.map(|result| result.reason),
            time_s: result.map(|result| crate::output::seconds(result.time)),
        }
    }
}

/// How the game ended, if the scenario says how to win.
pub(crate) fn game_result(runtime: &Runtime) -> Option<Option<&GameResult>> {
    runtime.behaviour().map(victory::Victory::result)
}

#[derive(Debug, Serialize)]
pub(crate) struct Groups {
    pub(crate) created: u64,
    pub(crate) alive: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Members {
    pub(crate) created: u64,
    pub(crate) alive: u64,
    pub(crate) dead: u64,
    pub(crate) removed: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Routes {
    pub(crate) planned: u64,
    /// The longest that a route asked for after the first minute has waited, or is still waiting.
    pub(crate) longest_wait_s: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Fights {
    pub(crate) started: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Sites {
    pub(crate) captured: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Spawn {
    pub(crate) spawned: u64,
    pub(crate) despawned: u64,
    pub(crate) peak_real_groups: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Side {
    pub(crate) name: String,
    pub(crate) groups: u64,
    pub(crate) members: u64,
    pub(crate) sites: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Good {
    pub(crate) name: String,
    pub(crate) created: u64,
    pub(crate) used: u64,
    pub(crate) destroyed: u64,
    pub(crate) expired: u64,
    pub(crate) held: u64,
}

impl Good {
    fn new((name, total): (&str, GoodsTotal)) -> Self {
        let GoodsTotal { created, used, destroyed, expired, held, .. } = total;
        Self { name: name.into(), created, used, destroyed, expired, held }
    }
}

impl Summary {
    pub(crate) fn of(runtime: &Runtime) -> Result<Self, Failure> {
        let (world, totals) = (runtime.world(), runtime.totals());
        let routes = runtime.counters().routes;
        let (ledger, alive) = (world.ledger(), world.census(Sides::ALL));
        Ok(Self {
            seed: runtime.seed(),
            time_s: crate::output::seconds(world.now()),
            state_hash: hash(runtime.state_hash().map_err(Failure::work)?),
            groups: Groups { created: ledger.groups_created(), alive: alive.groups },
            members: Members {
                created: ledger.created(),
                alive: alive.members,
                dead: ledger.dead(),
                removed: ledger.removed(),
            },
            routes: Routes {
                planned: routes.planned,
                longest_wait_s: routes.longest_wait.as_secs_f64(),
            },
            fights: Fights { started: totals.fights_started },
            sites: Sites { captured: totals.sites_captured },
            spawn: Spawn {
                spawned: totals.members_spawned,
                despawned: totals.members_despawned,
                peak_real_groups: totals.peak_real_groups,
            },
            sides: Side::all(runtime),
            goods: world.goods_totals().map(Good::new).collect(),
            counters: runtime.behaviour_counters().collect(),
            victory: game_result(runtime).map(Victory::new),
        })
    }
}

impl Side {
    pub(crate) fn all(runtime: &Runtime) -> Vec<Self> {
        let world = runtime.world();
        let side = |side| Self {
            name: world.side_name(side).into(),
            groups: world.census(side).groups,
            members: world.census(side).members,
            sites: world.sites().filter(|site| site.owner() == Some(side)).count() as u64,
        };
        world.sides().map(side).collect()
    }
}
