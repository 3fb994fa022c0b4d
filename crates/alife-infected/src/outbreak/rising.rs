//! The new members who rise from the dead, and the bands that they go on in.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{GroupId, MemberId, Place, Ticket};
use alife_horde::Answer;
use alife_world::behaviour::{ActionReply, Commands, Response};
use alife_world::{Command, Filter, NewGroup, NewMember, Source, World};

use super::content::RISEN;

/// Those who rise within this many metres of a band join it.
const BAND_REACH: f64 = 50.0;
const BAND_SIZE: usize = 24;
/// A new band takes its role from the nearest of its faction within this many metres.
const EXAMPLE_REACH: f64 = 1000.0;

/// A band whose group has been asked for, and has no id yet.
#[derive(Debug, Clone)]
struct NewBand {
    at: Place,
    faction: String,
    /// The ticket of the outbreak's request for its first member.
    founder: Ticket,
    /// Those who join it once it has an id, each with the ticket of its request.
    joiners: Vec<(Ticket, NewMember)>,
}

/// The risen who have been asked for. The replies come within the same tick.
#[derive(Debug, Clone, Default)]
pub(super) struct Rising {
    /// By the ticket of the command that adds each.
    bands: BTreeMap<Ticket, NewBand>,
    /// The ticket of the outbreak's request and the band joined, by the ticket of the command.
    joiners: BTreeMap<Ticket, (Ticket, GroupId)>,
    /// How many of those are joining each band.
    joining: BTreeMap<GroupId, usize>,
}

impl Rising {
    /// Asks for a member of its victim's class, whom its faction makes a zombie.
    pub(super) fn raise(
        &mut self,
        world: &World,
        commands: &mut Commands,
        request: Ticket,
        member: NewMember,
        at: Place,
        faction: String,
    ) {
        let kin = Filter::default().faction(&faction);
        let has_room = |id: &GroupId| {
            let joining = self.joining.get(id).copied().unwrap_or(0);
            world
                .group(*id)
                .is_some_and(|it| it.template() == RISEN && it.size() + joining < BAND_SIZE)
        };
        let suits = |band: &&mut NewBand| {
            let is_near = band.at.distance(at) <= BAND_REACH;
            is_near && band.faction == faction && band.joiners.len() + 1 < BAND_SIZE
        };
        if let Some(band) = world.groups_within(at, BAND_REACH, &kin).into_iter().find(has_room) {
            self.join(commands, request, member, band);
        } else if let Some(band) = self.bands.values_mut().find(suits) {
            band.joiners.push((request, member));
        } else {
            let mut band = NewGroup::new(RISEN, &faction, at).member(member).source(Source::Risen);
            let example = world.nearest_group(at, EXAMPLE_REACH, &kin);
            band.role = example.and_then(|group| group.role()).map(String::from);
            let ticket = commands.send(Command::add_group(band));
            self.bands
                .insert(ticket, NewBand { at, faction, founder: request, joiners: Vec::new() });
        }
    }

    fn join(&mut self, commands: &mut Commands, request: Ticket, member: NewMember, band: GroupId) {
        let ticket = commands.send(Command::add_member(band, member, Source::Risen));
        self.joiners.insert(ticket, (request, band));
        *self.joining.entry(band).or_default() += 1;
    }

    /// Takes a reply, and gives `answer` what came of each of the outbreak's requests that it settles.
    pub(super) fn on_reply(
        &mut self,
        world: &World,
        commands: &mut Commands,
        (ticket, response): &(Ticket, Response),
        mut answer: impl FnMut(Ticket, Answer),
    ) {
        let reply = response.as_ref().ok();
        if let Some((request, band)) = self.joiners.remove(ticket) {
            // All that were joining it are in the world by the time that any reply is read.
            self.joining.remove(&band);
            answer(request, disarm(commands, reply.and_then(ActionReply::member)));
        } else if let Some(NewBand { founder, joiners, .. }) = self.bands.remove(ticket) {
            let band = reply.and_then(ActionReply::group).and_then(|band| world.group(band));
            answer(founder, disarm(commands, band.map(|band| band.leader().id())));
            for (request, member) in joiners {
                match band {
                    Some(band) => self.join(commands, request, member, band.id()),
                    None => answer(request, Answer::Failed),
                }
            }
        }
    }
}

/// Takes a new zombie's ammunition away, and gives the answer to the request for it.
fn disarm(commands: &mut Commands, member: Option<MemberId>) -> Answer {
    let Some(member) = member else { return Answer::Failed };
    commands.push(Command::set_ammunition(member, 0));
    Answer::Created(member.get())
}
