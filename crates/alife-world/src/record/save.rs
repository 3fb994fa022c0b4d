//! Copying the world into its records, but for what [`rows`](super::rows) adds.

use alloc::string::String;
use alloc::vec::Vec;

use alife_core::{SiteId, WorldTime};

use super::format::{
    AddedInV2, AttachmentRecord, Content, DurableRecord, Format, InhabitantsRecord, Layout,
    LedgerRecord, PlayerRecord, ResumeRecord, SiteRecord, TableRecord, ZoneRecord,
};
use super::knowledge::{KnowledgeRecord, KnowledgeResume};
use crate::attachments::Attachment;
use crate::content::{Named, Names};
use crate::inhabitants::Inhabitants;
use crate::roster::Source;
use crate::state::State;
use crate::storage::{Expiring, Key, Row, Table};

fn names<T: Named>(names: &Names<T>) -> Vec<String> {
    names.entries().iter().map(|entry| entry.name().into()).collect()
}

pub(super) fn layout<T: Row>(table: &Table<T>) -> Layout {
    let (stamps, free) = table.layout();
    Layout { stamps: stamps.to_vec(), free: free.to_vec() }
}

pub(super) fn table<T: Row, R>(
    table: &Table<T>,
    mut record: impl FnMut(Key<T>, &T) -> R,
) -> TableRecord<R> {
    let mut rows = Vec::with_capacity(table.len());
    rows.extend(table.keys().map(|key| record(key, &table[key])));
    TableRecord { layout: layout(table), rows }
}

fn pairs<'a, K: Copy + 'a, V: Clone + 'a>(
    map: impl IntoIterator<Item = (&'a K, &'a V)>,
) -> Vec<(K, V)> {
    map.into_iter().map(|(key, value)| (*key, value.clone())).collect()
}

fn inhabitants_record((&site, inhabitants): (&SiteId, &Inhabitants)) -> InhabitantsRecord {
    let attitudes = inhabitants.attitudes.iter().map(|(side, it)| (u8::from(*side), *it)).collect();
    InhabitantsRecord { site, population: inhabitants.population, attitudes }
}

/// The entries of a table that holds nothing but when each ends.
fn end_times<K: Copy + Ord + core::hash::Hash>(table: &Expiring<K>) -> Vec<(K, WorldTime)> {
    table.iter().map(|(key, (), until)| (key, until)).collect()
}

/// One record for each entity that has a key, data or goods, in the order of the entities.
fn attachment_records(state: &State) -> Vec<AttachmentRecord> {
    let mut entities: Vec<_> = state.attachments.entities().chain(state.goods.holders()).collect();
    entities.sort();
    entities.dedup();
    let record = |entity| {
        let Attachment { key, data } = state.attachments.get(entity).cloned().unwrap_or_default();
        let goods = state.goods.held_by(entity).map(|(good, count)| (good.into(), count)).collect();
        AttachmentRecord { entity, key, data, goods }
    };
    entities.into_iter().map(record).collect()
}

/// The counts of members by source. A source that the first release lacked is left out until it is
/// used, so that adding one changes no other world's hash.
fn saved_sources(created: &[u64]) -> Vec<u64> {
    let last_used = created.iter().rposition(|count| *count > 0).unwrap_or(0);
    created[..=last_used.max(Source::Risen as usize)].to_vec()
}

pub(super) fn durable_without_rows(state: &State) -> DurableRecord {
    let (catalogue, roster) = (&*state.catalogue, &state.roster);
    let ledger = &roster.ledger;
    let kept_seat = |key| Some((roster.players.id(key), roster.players[key].kept_seat?));
    let grades_from =
        |from| catalogue.side_ids().map(|to| state.relations.grade(from, to)).collect();
    DurableRecord {
        format: Format::V2(AddedInV2 {
            goods: state.goods.ledger.accounts.clone(),
            stances: Vec::new(),
            loot: state.loot.iter().collect(),
            knowledge: KnowledgeRecord::of(state),
            economies: state.economies.iter().map(|(site, it)| (site, it.clone())).collect(),
            lifts: pairs(&state.orders.lifts),
            diversions: Vec::new(),
            kept_seats: roster.players.keys().filter_map(kept_seat).collect(),
            last_job: state.jobs.last_id,
            jobs: state.jobs.iter().cloned().collect(),
            inhabitants: state.inhabitants.iter().map(inhabitants_record).collect(),
        }),
        now: state.now,
        settings: state.settings.clone(),
        calendar: state.calendar.last_set(),
        content: Content {
            maps: names(&catalogue.maps),
            sides: names(&catalogue.sides),
            factions: names(&catalogue.factions),
            classes: names(&catalogue.classes),
            vehicles: names(&catalogue.vehicles),
            templates: names(&catalogue.templates),
            roles: names(&roster.roles),
        },
        relations: catalogue.side_ids().map(grades_from).collect(),
        ledger: LedgerRecord {
            created: saved_sources(&ledger.created),
            removed: ledger.removed.to_vec(),
            dead: ledger.dead,
            groups_created: ledger.groups_created,
        },
        last_order: state.orders.last_id,
        groups: TableRecord::empty(),
        member_layout: Layout::empty(),
        members: Vec::new(),
        vehicles: TableRecord::empty(),
        players: table(&roster.players, |_, row| PlayerRecord {
            name: row.name.clone(),
            side: row.side.map(u8::from),
            online: row.online,
            place: row.place,
            standing: row.standing.iter().map(|(side, grade)| (u8::from(*side), *grade)).collect(),
        }),
        sites: table(state.sites.table(), |_, row| SiteRecord {
            name: row.name.clone(),
            kind: row.kind.clone(),
            place: row.place,
            radius: row.radius,
            owner: row.owner.map(u8::from),
            owned_since: row.owned_since,
            defined: row.defined,
        }),
        zones: table(&state.zones.table, |_, zone| ZoneRecord {
            centre: zone.centre,
            radius: zone.radius,
            bans: zone.bans.clone(),
            sides: zone.sides.clone(),
        }),
        attachments: attachment_records(state),
        posts: crate::storage::sorted(&roster.posts)
            .into_iter()
            .map(|(id, at)| (id, *at))
            .collect(),
        kits: pairs(&roster.kits),
        pylons: pairs(&roster.pylons),
        leases: state.leases.iter().map(|(group, by, until)| (group, by.clone(), until)).collect(),
        truces: end_times(&state.truces),
        recoveries: end_times(&roster.recoveries),
        detours: pairs(&state.orders.detours),
        razed: state.sites.removed_names.iter().cloned().collect(),
    }
}

pub(super) fn resume_without_rows(state: &State) -> ResumeRecord {
    ResumeRecord {
        repeating: Vec::new(),
        recent_dead: state.roster.recent_dead.all().collect(),
        engaged: Vec::new(),
        alerted: Vec::new(),
        contacts: Vec::new(),
        knowledge: KnowledgeResume::of(state),
        starting: state.orders.starting.iter().copied().collect(),
        route_requests: state.orders.route_requests.iter().copied().collect(),
        ground_questions: state.orders.ground_questions.iter().copied().collect(),
        events: state.events.clone(),
    }
}
