//! Defining species, and mistakes in that.

use alife_runtime::*;
use alife_wildlife::Species;

use crate::game::{Game, builder, deer, plain, tuned, wolf};

#[test]
fn a_mistake_in_a_species_is_refused_with_its_cause() {
    let many = (0..65).map(|number| Species::new(format!("kind-{number}"))).collect();
    let cases = [
        (vec![wolf()], "`deer` is not grass, browse, carrion or a species"),
        (vec![deer(), deer()], "there is already a species `deer`"),
        (vec![Species::new("grass")], "`grass` is a food"),
        (vec![Species::new("a,b")], "has `,`"),
        (vec![deer().eats(["wolf"]), wolf()], "`deer` would hunt itself"),
        (vec![deer().eats([""; 0])], "must eat something"),
        (vec![tuned(deer(), &[("wakes", "6h"), ("sleeps", "7h")])], "at least two hours"),
        (vec![tuned(deer(), &[("template", "stag")])], "there is no template `stag`"),
        (vec![tuned(deer(), &[("template", "tank")])], "has vehicles"),
        (vec![deer(), tuned(Species::new("elk"), &[("template", "deer")])], "that of `deer` too"),
        (many, "the limit is 64"),
    ];
    for (species, cause) in cases {
        let error = builder(plain(1000.0), &species).build().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_species_gets_a_template_unless_it_names_one() {
    let folk = tuned(Species::new("folk"), &[("template", "civilians"), ("births", "4")]);
    let mut game = Game::new(plain(2000.0), &[tuned(deer(), &[("herd_size", "11")]), wolf(), folk]);
    let groups = ["deer", "wolf", "civilians"].map(|template| game.put(template, [900.0, 900.0]));
    let made = groups.map(|id| game.world().group(id).map(|it| (it.size(), it.stance())).unwrap());
    assert_eq!(made, [(11, Stance::Flee), (4, Stance::Engage), (4, Stance::Engage)]);
    game.until(12, |game| game.population("folk").born > 0);
    assert_eq!(game.wildlife().species_of(groups[2]).unwrap().name(), "folk");
    assert!(
        game.world().group(groups[2]).unwrap().members().all(|it| it.class().name == "civilian")
    );
}

#[test]
fn settings_change_live_but_for_those_that_shape_the_world() {
    let mut game = Game::new(plain(1000.0), &[deer()]);
    game.runtime.set("wildlife.deer.births", "2").unwrap();
    for (key, value) in
        [("deer.eats", "grass"), ("deer.births", "9"), ("elk.births", "1"), ("deer.sleeps", "6h")]
    {
        let error = game.runtime.set(format!("wildlife.{key}"), value).unwrap_err().to_string();
        assert!(error.contains(key), "{error}");
    }
    assert_eq!(game.wildlife().species(), [tuned(deer(), &[("births", "2")])]);
}

#[test]
fn a_question_about_forage_is_checked() {
    let game = Game::new(plain(1_000_000.0), &[deer()]);
    let ask = |at: [f64; 2], radius| {
        game.wildlife().forage(game.world(), &game.runtime.senses(), at.into(), radius)
    };
    assert!(ask([5.0, 5.0], f64::NAN).is_err() && ask([5.0, 5.0], -1.0).is_err());
    assert!(ask([-9000.0, 5.0], 10.0).is_err());
    assert!(ask([5.0, 5.0], f64::INFINITY).unwrap_err().contains("the limit is 4000000"));
    assert!(ask([5.0, 5.0], 1000.0).unwrap().grass.standing > 0.0);
}
