//! New members of hordes. Each is added to the world, and counts as created once the host has spawned it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use alife_core::{GroupId, HostTime, MemberId, Outfit, Place, Ticket};
use alife_horde::{Answer, Director, HordeId, SpawnFailure};
use alife_world::behaviour::{ActionReply, Commands, Hindrance, Response, View};
use alife_world::{Command, NewGroup, NewMember, Sink, Source, World};
use serde::{Deserialize, Serialize};

use super::definition::HORDE;
use super::groups::claim;
use crate::content::give_items;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Newcomer {
    /// That of the director's request.
    pub(super) ticket: Ticket,
    pub(super) horde: HordeId,
    pub(super) outfit: Outfit,
    pub(super) deadline: HostTime,
}

/// The members whom the director has asked for and does not count yet.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Newcomers {
    /// Those who are not yet in the world, by the ticket of the command that adds them.
    ordered: BTreeMap<Ticket, Newcomer>,
    /// Those who are, and wait to be spawned.
    added: BTreeMap<MemberId, Newcomer>,
}

/// Answers one of the director's requests.
pub(super) fn answer(director: &mut Director, ticket: Ticket, answer: Answer) {
    // A request whose answer is refused goes on waiting, and the director then reports a time-out.
    _ = director.answer(ticket, answer);
}

pub(super) fn answer_to(hindrance: Hindrance) -> Answer {
    let veto = match hindrance {
        Hindrance::InSight => SpawnFailure::Seen,
        Hindrance::TooNear | Hindrance::PopIn => SpawnFailure::NearPlayer,
        Hindrance::Vetoed | Hindrance::Forbidden => SpawnFailure::BadGround,
        // Another spot would not help with any other.
        _ => return Answer::Failed,
    };
    Answer::Vetoed(veto)
}

impl Newcomers {
    pub(super) fn members(&self) -> impl Iterator<Item = MemberId> + '_ {
        self.added.keys().copied()
    }

    pub(super) fn outfit(&self, member: MemberId) -> Option<&Outfit> {
        self.added.get(&member).map(|newcomer| &newcomer.outfit)
    }

    /// Asks the world for a member, in its horde's group if that has one yet.
    pub(super) fn order(
        &mut self,
        commands: &mut Commands,
        group: Option<GroupId>,
        faction: &str,
        place: Place,
        newcomer: Newcomer,
    ) {
        let member = NewMember::new(&newcomer.outfit.class).post(place);
        let command = match group {
            Some(group) => Command::add_member(group, member, Source::Horde),
            None => Command::add_group(
                NewGroup::new(HORDE, faction, place).member(member).source(Source::Horde),
            ),
        };
        self.ordered.insert(commands.send(command), newcomer);
    }

    /// The group of a horde's first member, or else of its first newcomer.
    pub(super) fn group_of(
        &self,
        world: &World,
        director: &Director,
        id: HordeId,
    ) -> Option<GroupId> {
        let counted = director.horde(id)?.members().filter_map(|member| MemberId::new(member.id));
        let waiting = self.added.iter().filter(|(_, newcomer)| newcomer.horde == id);
        counted.chain(waiting.map(|(member, _)| *member)).find_map(|member| world.group_of(member))
    }

    /// Takes the reply to [`order`](Self::order): dresses the new member, and asks for it to be real.
    pub(super) fn on_reply(
        &mut self,
        view: &View<'_>,
        commands: &mut Commands,
        director: &mut Director,
        (ticket, response): &(Ticket, Response),
    ) {
        let Some(newcomer) = self.ordered.remove(ticket) else { return };
        let member_in = |reply: &ActionReply| {
            reply.member().or_else(|| Some(view.world.group(reply.group()?)?.leader().id()))
        };
        let member = response.as_ref().ok().and_then(member_in);
        let Some(member) = member.and_then(|member| view.world.member(member)) else {
            return answer(director, newcomer.ticket, Answer::Failed);
        };
        let Outfit { attachments, loot, .. } = &newcomer.outfit;
        give_items(commands, member.id().into(), attachments.iter().chain(loot));
        claim(commands, member.group().id());
        self.added.insert(member.id(), newcomer);
        // While nothing spawns, the host is not at fault, so the horde forms as data.
        if view.senses.is_spawning_held() {
            self.admit(director, member.id());
        }
    }

    /// Tells the director that a newcomer is there. Any other member is passed over.
    pub(super) fn admit(&mut self, director: &mut Director, member: MemberId) {
        if let Some(Newcomer { ticket, .. }) = self.added.remove(&member) {
            answer(director, ticket, Answer::Created(member.get()));
        }
    }

    /// Takes back a newcomer who did not appear. Any other member is passed over.
    pub(super) fn withdraw(
        &mut self,
        world: &World,
        commands: &mut Commands,
        director: &mut Director,
        member: MemberId,
        cause: Answer,
    ) {
        let Some(Newcomer { ticket, .. }) = self.added.remove(&member) else { return };
        if world.contains(member) {
            commands.push(Command::remove_member(member, Sink::Retired));
        }
        answer(director, ticket, cause);
    }

    pub(super) fn give_up_on_overdue(
        &mut self,
        view: &View<'_>,
        commands: &mut Commands,
        director: &mut Director,
    ) {
        let overdue = self.added.iter().filter(|(_, it)| view.host_time >= it.deadline);
        for member in overdue.map(|(member, _)| *member).collect::<Vec<_>>() {
            if view.senses.is_spawning_held() {
                self.admit(director, member);
            } else {
                self.withdraw(view.world, commands, director, member, Answer::Failed);
            }
        }
    }
}
