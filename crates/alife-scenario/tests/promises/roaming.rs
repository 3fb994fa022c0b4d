//! A group with the role `roam` learns where it is not welcome.

use alife_runtime::Span;

use crate::{built, field};

const HOME_AND_FORT: &str = r#"[[site]]
name = "Home"
at = [1200, 2000]
owner = "blue"
[[site]]
name = "Fort"
at = [2700, 2000]
owner = "red"
[[force]]
side = "blue"
around = "Home"
radius = 20
orders = "roam"
[[force]]
side = "red"
count = 2
around = "Fort"
radius = 20
orders = "guard"
"#;

#[test]
fn a_roamer_keeps_away_from_guards_that_have_beaten_it() {
    let fights = ["1", "2", "3", "4"].map(|seed| {
        let mut runtime = built(&field(HOME_AND_FORT).set("seed", seed));
        runtime.advance(Span::from_hours(8));
        runtime.totals().fights_started
    });
    // It may try another way in, or come back when the memory has faded.
    assert!(fights.iter().all(|count| (1..=3).contains(count)), "{fights:?}");
}
