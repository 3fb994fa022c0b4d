//! Sites are taken, garrisoned, lost and retaken.

use alife_behaviour::Errand;

use crate::field::{Field, site};

#[test]
fn advancers_take_a_site_leave_a_garrison_and_go_on() {
    let mut field = Field::new(&[site("near", 1000.0), site("far", 3000.0).owner("red")]);
    let groups = [500.0, 510.0].map(|x| field.squad("blue", "advance", x));
    field.run(600);
    assert_eq!((field.owner("near"), field.owner("far")), ("blue", "red"));
    let errands = groups.map(|group| field.stock.errand(group).unwrap());
    assert!(errands.contains(&Errand::Garrison(field.site("near"))), "{errands:?}");
    assert!(errands.contains(&Errand::Advance(field.site("far"))), "{errands:?}");
    field.run(1800);
    assert_eq!(field.owner("far"), "blue");
    assert_eq!(field.refused, []);
}
