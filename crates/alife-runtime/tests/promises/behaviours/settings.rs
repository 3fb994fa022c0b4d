//! A behaviour's declared settings.

use super::*;

behaviour::settings! {
    /// How large a band is.
    pub struct BandSettings {
        /// The fewest members.
        least: u32 = 2, range(1, 50), live;
        /// The most members.
        most: u32 = 6, range(1, 50), live;
        /// Its side.
        side: String = "red".into();
    }
    check check_band;
}

fn check_band(band: &BandSettings, problem: &mut dyn FnMut(&str, String)) {
    if band.most < band.least {
        problem("most", "it is less than `least`".into());
    }
}

struct Bands(BandSettings);

impl Behaviour for Bands {
    fn name(&self) -> &str {
        "bands"
    }

    fn tick(&mut self, _: &View<'_>, _: &mut Commands) {}

    fn declared_settings(&self) -> Option<&dyn DeclaredSettings> {
        Some(&self.0)
    }

    fn declared_settings_mut(&mut self) -> Option<&mut dyn DeclaredSettings> {
        Some(&mut self.0)
    }
}

fn game(least: u32, most: u32) -> Result<Runtime, Error> {
    field(&[]).behaviour(Bands(BandSettings { least, most, ..Default::default() })).build()
}

fn sizes(game: &Runtime) -> (u32, u32) {
    let Bands(settings) = game.behaviour().unwrap();
    (settings.least, settings.most)
}

fn both(least: &str, most: &str) -> Vec<(String, String)> {
    vec![("bands.least".into(), least.into()), ("bands.most".into(), most.into())]
}

#[test]
fn they_are_checked_together_and_a_refusal_changes_nothing() {
    assert!(game(9, 3).unwrap_err().to_string().starts_with("`bands.most`"));
    let mut game = game(2, 6).unwrap();
    game.advance(Span::from_secs(1));
    let before = game.state_hash().unwrap();
    for (key, value, cause) in [
        ("bands.least", "51", "`bands.least`: 51 is not from 1 to 50"),
        ("bands.least", "7", "`bands.most`: it is less than `least`"),
        ("bands.side", "blue", "`bands.side` cannot be changed on a running world"),
        ("bands.size", "1", "there is no setting `bands.size`"),
    ] {
        assert_eq!(game.set(key, value).unwrap_err().to_string(), cause);
    }
    assert!(game.set_all(both("20", "10")).is_err());
    assert_eq!(game.state_hash().unwrap(), before);
    game.set_all(both("20", "30")).unwrap();
    assert_eq!(sizes(&game), (20, 30));
}

#[test]
fn they_are_saved_and_merged_with_edits_with_no_code_of_the_behaviours() {
    let mut played = game(2, 6).unwrap();
    let untouched = played.save().unwrap();
    played.set_all(both("20", "30")).unwrap();
    let mut same = game(2, 6).unwrap();
    same.load(&played.save().unwrap(), &LoadOptions::restart()).unwrap();
    assert_eq!(sizes(&same), (20, 30));

    let mut edited = game(10, 12).unwrap();
    assert_eq!(edited.load(&untouched, &LoadOptions::restart()).unwrap().applied.len(), 2);
    assert_eq!(sizes(&edited), (10, 12));
}
