use crate::chaos;
use crate::random_commands::for_seeds;

#[test]
fn a_damaged_save_gives_an_error_or_a_sound_world() {
    let [loaded] = for_seeds(8, |chance| {
        let world = chaos::play(chance, 120);
        [(0..100).map(|_| u64::from(chaos::load_damaged(&world, chance))).sum()]
    });
    assert!((10..90).contains(&loaded), "{loaded} in 100 loaded: the damage tests too little");
}
