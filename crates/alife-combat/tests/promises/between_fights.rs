//! What outlasts a fight: morale, being left alone, and the credit for a crash.

use alife_combat::{
    CombatSettings, Group, GroupStatus, LastHit, Readiness, Rules, Span, WorldTime,
};

use crate::{feud, finish, join};

fn at(seconds: u64) -> WorldTime {
    WorldTime::ZERO + Span::from_secs(seconds)
}

#[test]
fn a_group_that_broke_gets_away_and_recovers_with_time() {
    let (rules, settings) = (Rules::default(), CombatSettings::default());
    let mut fight = feud(1);
    join(&mut fight, &rules, Group::new(0, 0), "rifleman", 8);
    join(&mut fight, &rules, Group::new(1, 1), "tank", 1);
    finish(&mut fight, &rules);
    let [mut loser, mut winner] = [Readiness::default(); 2];
    assert_eq!(fight.group(0).unwrap().status, GroupStatus::Retreating);
    loser.leave_fight(&fight.leave(0).unwrap(), at(100), &settings);
    winner.leave_fight(&fight.leave(1).unwrap(), at(100), &settings);
    let morale = [0, 100, 400, 700, 1 << 40].map(|now| loser.morale(at(now), &settings));
    assert_eq!(morale, [0, 0, 5000, 10_000, 10_000]);
    assert!(winner.may_fight(at(100)) && !loser.may_fight(at(219)) && loser.may_fight(at(220)));
}

#[test]
fn a_group_can_be_kept_out_of_fights_for_a_time() {
    let mut wave = Readiness::default();
    wave.spare(at(60), Span::from_mins(15));
    assert!(!wave.may_fight(at(959)) && wave.may_fight(at(960)));
    wave.spare(at(100), Span::ZERO);
    assert!(wave.may_fight(at(100)));
}

#[test]
fn a_crash_within_two_minutes_of_a_hit_is_the_attackers() {
    let hit = LastHit::new("flak", at(100));
    let credits = [99, 100, 220, 221].map(|now| hit.credit(at(now), &CombatSettings::default()));
    assert_eq!(credits, [None, Some("flak"), Some("flak"), None]);
}
