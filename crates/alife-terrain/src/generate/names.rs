//! Names for towns that suit where they stand.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use alife_core::Chance;

const STEMS: &str = "Alder Ash Avon Bar Bel Birch Black Bram Brock Cal Carn Cold Cor Crow Dal Dun \
    Eller Elm Fal Fern Gar Glen Gorse Grey Hal Hart Haw Hazel Heron Holl Kel Kings Kirk Lang Lark \
    Lin Mar Mel Mill Nor Oak Or Pen Raven Red Ros Rush Sal Sand Sel Stan Stone Tarn Thorn Tor Ulver \
    Wend West Whit Wil Win Wolf Yar";

#[derive(Clone, Copy)]
pub(super) enum Setting {
    Coast,
    River,
    Inland,
}

impl Setting {
    fn endings(self) -> &'static str {
        match self {
            Self::Coast => "haven port wick ness sea strand cove hythe",
            Self::River => "ford bridge brook beck burn mead wade well",
            Self::Inland => "ton by ham ley stead field combe dale thorpe bury worth holt",
        }
    }
}

/// A name that is not yet `taken`.
pub(super) fn invent(
    setting: Setting,
    chance: &mut Chance,
    taken: &mut BTreeSet<String>,
) -> String {
    let mut pick = |words: &'static str| {
        let number = chance.below(words.split(' ').count() as u64);
        words.split(' ').nth(number as usize).unwrap_or_default()
    };
    let mut tries = 0;
    loop {
        let (stem, ending) = (pick(STEMS), pick(setting.endings()));
        // A letter is not doubled at the join: `Stan` and `ness` make Staness.
        let ending = ending.strip_prefix(&stem[stem.len() - 1..]).unwrap_or(ending);
        let name = match tries {
            0..4 => format!("{stem}{ending}"),
            _ => {
                let which = pick("Upper Lower Old New Great Little North South East West High Far");
                format!("{which} {stem}{ending}")
            }
        };
        if taken.insert(name.clone()) {
            return name;
        }
        tries += 1;
    }
}
