//! Plays one more day of a campaign each time it is run.
//!
//! `cargo run -p alife-save --example campaign -- campaign.save`

use std::error::Error;
use std::process::ExitCode;

use alife_save::{ReadError, Save, SaveFile, Schema, Section};
use serde::{Deserialize, Serialize};

const CAMPAIGN: Section = Section::required("campaign", 2);

#[derive(Default, Serialize, Deserialize)]
struct Campaign {
    day: u32,
    gold: u64,
}

fn play(path: &str) -> Result<(), Box<dyn Error>> {
    let schema = Schema::new()
        .section(CAMPAIGN)
        .migration("campaign", 1, |day: u32| Ok(Campaign { day, gold: 0 }));
    let file = SaveFile::new(path);
    let loaded = file.read(|bytes| {
        let save = schema.load(bytes)?;
        Ok((save.get::<Campaign>(CAMPAIGN)?, schema.unknown(&save)))
    });
    let (mut campaign, from_mods) = match loaded {
        Ok(loaded) => {
            if let Some(why) = loaded.fell_back {
                eprintln!("{why}; going on from the previous save");
            }
            loaded.value
        }
        Err(ReadError::NoSave(_)) => Default::default(),
        Err(error) => return Err(error.into()),
    };

    campaign.day += 1;
    campaign.gold += 25;
    println!("day {}: {} gold", campaign.day, campaign.gold);

    let mut save = Save::new();
    save.put(CAMPAIGN, &campaign)?;
    save.keep(&from_mods);
    Ok(file.write(&save.to_bytes())?)
}

fn main() -> ExitCode {
    let path = std::env::args().nth(1).ok_or_else(|| "give the path of a save".into());
    match path.and_then(|path| play(&path)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
