//! How each side fared over some runs of one scenario.

use alife_runtime::Span;
use serde::Serialize;

use super::statistics::{Share, Spread};
use crate::output::{counted, percent};
use crate::summary::{Side, Summary};
use crate::table::Table;

#[derive(Debug, Serialize)]
pub(super) struct SideResults {
    pub(super) name: String,
    /// The share of runs that it ended with more sites than any other, or as many and more members.
    ahead: f64,
    pub(super) ahead_interval: Share,
    /// The share of runs that it won, if the scenario says how to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) won_interval: Option<Share>,
    pub(super) groups: Spread,
    pub(super) members: Spread,
    pub(super) sites: Spread,
}

/// What one side must have more of than another to be ahead of it.
pub(super) fn score(side: &Side) -> (u64, u64) {
    (side.sites, side.members)
}

pub(super) fn side_results(runs: &[&Summary]) -> Vec<SideResults> {
    let outcome = |(index, side): (usize, &Side)| {
        let spread =
            |of: fn(&Side) -> u64| Spread::of(runs.iter().map(|run| of(&run.sides[index])));
        let is_ahead = |run: &Summary| {
            run.sides.iter().filter(|other| score(other) >= score(&run.sides[index])).count() == 1
        };
        let ahead = Share::of(runs.iter().filter(|run| is_ahead(run)).count(), runs.len());
        let victories = runs.iter().filter_map(|run| run.victory.as_ref());
        let wins = victories.filter(|victory| victory.winners.contains(&side.name)).count();
        let won = runs[0].victory.as_ref().map(|_| Share::of(wins, runs.len()));
        SideResults {
            name: side.name.clone(),
            ahead: ahead.share,
            ahead_interval: ahead,
            won: won.map(|won| won.share),
            won_interval: won,
            groups: spread(|side| side.groups),
            members: spread(|side| side.members),
            sites: spread(|side| side.sites),
        }
    };
    runs.first().iter().flat_map(|run| &run.sides).enumerate().map(outcome).collect()
}

pub(super) fn describe(runs: &[Summary], sides: &[SideResults], span: Span) -> String {
    let mut table = Table::headed(["side", "ahead", "sites", "groups", "members"]);
    for SideResults { name, ahead, groups, members, sites, .. } in sides {
        table.row([
            name,
            &percent(*ahead),
            &sites.with_range(),
            &groups.with_range(),
            &members.with_range(),
        ]);
    }
    let (victories, runs) = (victories(runs, sides), counted(runs.len(), "run"));
    format!(
        "After {runs} of {span}, as mean ± standard deviation (least to most):\n{table}{victories}"
    )
}

/// A line on who won, if the scenario says how to win.
fn victories(runs: &[Summary], sides: &[SideResults]) -> String {
    let won = sides.iter().filter_map(|side| Some(format!("{} {}", side.name, percent(side.won?))));
    let won: Vec<String> = won.collect();
    let share = |has_ended: bool| {
        let victories = runs.iter().filter_map(|run| run.victory.as_ref());
        let with_no_winner =
            victories.filter(|it| it.winners.is_empty() && it.reason.is_some() == has_ended);
        percent(with_no_winner.count() as f64 / runs.len() as f64)
    };
    if won.is_empty() {
        return String::new();
    }
    format!("\nWon by: {}. Drawn: {}. Undecided: {}.", won.join(", "), share(true), share(false))
}
