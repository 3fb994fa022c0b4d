use std::sync::Arc;

use alife_runtime::terrain::River;
use alife_runtime::world::{FactionDefinition, Failure, Outcome, TemplateDefinition};
use alife_runtime::*;

use crate::game::*;

/// A field that a winding river, 30 m wide, cuts in two.
fn valley() -> Arc<Terrain> {
    let course =
        [[1000.0, 0.0], [1000.0, 500.0], [1400.0, 800.0], [700.0, 1300.0], [1000.0, 2000.0]];
    let field = Terrain::builder(50, 50, [40.0; 2], vec![5.0; 2500]);
    Arc::new(field.river(River::new(30.0, 3.0, course)).build().unwrap())
}

#[test]
fn every_boat_of_a_group_keeps_to_its_leaders_channel() {
    let flotilla = TemplateDefinition::new("flotilla", &["crewman:6"], &["boat:3"]);
    let (terrain, goal) = (valley(), [970.0, 1930.0]);
    let mut game = Game::new(war(terrain.clone(), &[]).template(flotilla));
    let flotilla = game.put("flotilla", "blue", [1000.0, 100.0]);
    game.send(flotilla, goal);
    let mut longest: f64 = 0.0;
    for _ in 0..300 {
        game.run(1);
        let boats: Vec<_> =
            game.group(flotilla).vehicles().map(|boat| boat.pose().place.point).collect();
        assert!(boats.iter().all(|boat| terrain.depth(*boat) > 0.0), "aground: {boats:?}");
        longest = longest.max(boats[0].distance(boats[2]));
    }
    assert!((longest - 50.0).abs() < 0.01, "the column was {longest} m long");
    assert_eq!(
        (game.group(flotilla).place(), game.outcomes(flotilla)),
        (goal.into(), vec![Outcome::Completed])
    );
}

#[test]
fn infantry_cross_by_boat_only_if_their_faction_has_one() {
    let mut marines = FactionDefinition::new("marines", "blue");
    marines.boats = true;
    let mut game = Game::new(war(valley(), &[]).faction(marines));
    let groups = ["marines", "blue"].map(|faction| game.put("sentry", faction, [800.0, 250.0]));
    groups.iter().for_each(|group| game.send(*group, [1200.0, 250.0]));
    let mut afloat = [false; 2];
    for _ in 0..600 {
        game.run(1);
        afloat = [0, 1].map(|at| afloat[at] || game.group(groups[at]).is_ferried());
    }
    assert_eq!(afloat, [true, false]);
    let outcomes = groups.map(|group| game.outcomes(group));
    assert_eq!(outcomes, [[Outcome::Completed], [Outcome::Failed(Failure::NoBoat)]]);
}

#[test]
fn a_ridge_blocks_the_line_of_sight_until_one_rises_above_it() {
    let heights = (0..2500).map(|cell| if cell % 50 == 25 { 60.0 } else { 5.0 }).collect();
    let ridge = Terrain::builder(50, 50, [40.0; 2], heights).build().unwrap();
    let runtime = war(Arc::new(ridge), &[]).build().unwrap();
    let eye = |x: f64, height| Pose::new([x, 1000.0], height, 0.0);
    assert!(runtime.line_of_sight(eye(200.0, 2.0), eye(900.0, 2.0)));
    assert!(!runtime.line_of_sight(eye(200.0, 2.0), eye(1800.0, 2.0)));
    assert!(runtime.line_of_sight(eye(200.0, 2.0), eye(1800.0, 150.0)));
}
