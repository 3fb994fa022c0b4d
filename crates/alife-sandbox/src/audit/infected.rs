//! Hordes and the outbreak: their own caps, and their rolls against the world's.

use alife_runtime::horde::Horde;
use alife_runtime::{MemberId, Runtime};

use super::Breach;

/// What is counted, how many there are, and its cap.
type Tally = (&'static str, u64, u32);

#[derive(Debug, Default)]
pub(super) struct Infected {
    before: [u64; 3],
    /// The members of hordes at the last survey.
    enrolled: Vec<MemberId>,
}

fn tallies(runtime: &Runtime) -> [Tally; 3] {
    let (settings, director) = (runtime.settings(), runtime.hordes());
    let hordes = director.map_or(0, |director| director.hordes().len());
    let slots = director.map_or(0, |director| director.reserved());
    let risen = runtime.outbreak().map_or(0, |it| it.risen().len() + it.rising().len());
    [
        ("hordes", hordes as u64, settings.hordes.max_hordes),
        ("slots of hordes", slots.into(), settings.hordes.max_population),
        ("risen", risen as u64, settings.outbreak.max_risen),
    ]
}

impl Infected {
    pub(super) fn mark(&mut self, runtime: &Runtime) {
        self.before = tallies(runtime).map(|(_, count, _)| count);
    }

    /// A cap that was lowered removes nothing, so only a count that has grown is held to it.
    pub(super) fn check_caps(&self, runtime: &Runtime) -> Result<(), Breach> {
        let mut tallies = tallies(runtime).into_iter().zip(self.before);
        match tallies.find(|((_, count, cap), before)| count > before && *count > u64::from(*cap)) {
            Some(((what, count, cap), _)) => Err(Breach::TooMany { what, count, cap }),
            None => Ok(()),
        }
    }

    pub(super) fn check_rolls(&mut self, runtime: &Runtime) -> Result<(), Breach> {
        let world = runtime.world();
        let hordes = runtime.hordes().map_or(&[][..], |director| director.hordes());
        let in_hordes = || hordes.iter().flat_map(Horde::members).map(|member| member.id);
        let risen = runtime.outbreak().into_iter().flat_map(|outbreak| outbreak.risen());
        let mut counted = in_hordes().chain(risen).filter_map(MemberId::new);
        if let Some(gone) = counted.find(|member| !world.contains(*member)) {
            return Err(Breach::SlotLeaked(gone));
        }
        // The end of a horde cannot remove a member whom the host has made essential.
        let is_left_behind = |id: &&MemberId| {
            runtime.outfit(**id).is_none() && world.member(**id).is_some_and(|m| !m.is_essential())
        };
        if let Some(member) = self.enrolled.iter().find(is_left_behind) {
            return Err(Breach::LeftBehind(*member));
        }
        self.enrolled.clear();
        self.enrolled.extend(in_hordes().filter_map(MemberId::new));
        Ok(())
    }
}
