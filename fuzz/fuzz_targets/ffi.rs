//! Random sequences of calls on the C functions, with stale ids, bad sizes, nulls and short buffers.
//! Nothing may panic, no ticket may come twice, and a save must resume to the same hash.

#![no_main]
#![allow(unsafe_op_in_unsafe_fn, reason = "every pointer here is null or to a live local")]

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use alife_ffi::*;
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;

const SCENARIO: &CStr = c"terrain.open = [2000, 2000]
side = [{ name = 'blue', enemies = ['red'] }, { name = 'red' }]
site = [{ name = 'mill', at = [500, 500] }]
force = [{ side = ['blue', 'red'], template = 'sentry', orders = 'advance' }]
[hordes]
interval = '2s'
min_players = 1
min_size = 1
max_size = 3
location = [{ name = 'farm', at = [900, 900], radius = 50 }]";
const WORDS: [&CStr; 10] = [
    c"blue",
    c"red",
    c"sentry",
    c"convoy",
    c"rifleman",
    c"wheeled",
    c"roam",
    c"",
    c"\xff",
    c"nobody",
];
const SETTINGS: [(&CStr, &CStr); 6] = [
    (c"host.checks_spots", c"true"),
    (c"host.checks_sight", c"true"),
    (c"host.max_events", c"2"),
    (c"spawn.radius", c"200"),
    (c"time.paused", c"true"),
    (c"time.tick", c"1s"),
];
const COMMANDS: [&str; 7] = [
    r#"{"remove_group":{"group":ID,"sink":"deleted"}}"#,
    r#"{"kill":{"member":ID}}"#,
    r#"{"dismount":{"group":ID}}"#,
    r#"{"hand_over":{"entity":{"group":ID}}}"#,
    r#"{"pin":{"entity":{"vehicle":ID},"pinned":true}}"#,
    r#"{"dismiss":{"entity":{"group":ID}}}"#,
    r#"{"join_player":{"name":"ID"}}"#,
];

/// A struct with its `size` set, as a rule rightly.
macro_rules! sized {
    ($host:ident, $type:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let size = size_of::<$type>() as u32 - u32::from($host.input.arbitrary::<u8>()? == 255);
        #[allow(clippy::needless_update, reason = "some callers name every field")]
        $type { size, $($field: $value,)* ..Default::default() }
    }};
}

struct Host<'a> {
    input: Unstructured<'a>,
    alife: *mut Alife,
    ids: Vec<u64>,
    requests: Vec<AlifeRequest>,
    tickets: BTreeSet<u64>,
}

impl Host<'_> {
    fn code(&mut self, known: u32) -> Result<u32> {
        self.input.int_in_range(0..=known)
    }

    fn number(&mut self) -> Result<f64> {
        let odd = [f64::NAN, f64::INFINITY, -1.0, 1e300, 1e-300, 0.5];
        let byte: u8 = self.input.arbitrary()?;
        Ok(odd.get(usize::from(255 - byte)).copied().unwrap_or(f64::from(byte) * 8.0))
    }

    fn pose(&mut self) -> Result<AlifePose> {
        let (x, y, z, yaw) = (self.number()?, self.number()?, self.number()?, self.number()?);
        Ok(AlifePose { x, y, z, yaw, map: self.code(40)? / 20 })
    }

    fn id(&mut self) -> Result<u64> {
        self.input.choose(&self.ids).copied()
    }

    fn entity(&mut self) -> Result<AlifeEntity> {
        let kind = self.code(7)?;
        Ok(AlifeEntity { kind, id: if kind == 0 { 0 } else { self.id()? } })
    }

    fn word(&mut self) -> Result<*const c_char> {
        Ok(WORDS.get(self.code(WORDS.len() as u32)? as usize).map_or(null(), |word| word.as_ptr()))
    }

    fn request(&mut self) -> Result<AlifeRequest> {
        let back = self.code(7)? as usize;
        Ok(self.requests.iter().rev().nth(back).copied().unwrap_or_default())
    }

    unsafe fn save(&self) -> Vec<u8> {
        let mut length = 0;
        assert_eq!(
            alife_save(self.alife, 0, null_mut(), 0, &mut length),
            ALIFE_STATUS_SHORT_BUFFER
        );
        let mut save = vec![0; length];
        assert_eq!(
            alife_save(self.alife, 0, save.as_mut_ptr(), length, &mut length),
            ALIFE_STATUS_OK
        );
        save
    }

    unsafe fn hash(&self) -> u64 {
        let mut hash = 0;
        assert_eq!(alife_state_hash(self.alife, &mut hash), ALIFE_STATUS_OK);
        hash
    }

    unsafe fn poll_requests(&mut self, room: u32) -> Result<AlifeStatus> {
        let (mut requests, mut count) = ([sized!(self, AlifeRequest {}); 4], 0);
        let status = alife_poll_requests(self.alife, requests.as_mut_ptr(), room, &mut count);
        assert!(count <= room);
        for request in &requests[..count as usize] {
            assert!(
                request.ticket == 0 || self.tickets.insert(request.ticket),
                "a ticket came twice"
            );
            assert!(CStr::from_ptr(request.class_name).to_str().is_ok());
            self.ids.extend([request.body.id, request.group]);
            self.requests.push(*request);
        }
        Ok(status)
    }

    unsafe fn reload(&mut self) -> Result<AlifeStatus> {
        let (hash, mut save, mut resumed) = (self.hash(), self.save(), 0);
        let (damaged, resume) = (self.input.arbitrary()?, self.code(1)?);
        if damaged {
            save.truncate(self.input.choose_index(save.len())?);
        }
        let size = size_of::<AlifeLoadOptions>() as u32;
        let options = AlifeLoadOptions { size, resume, ..Default::default() };
        let status = alife_load(self.alife, save.as_ptr(), save.len(), &options, &mut resumed);
        assert_eq!(status, if damaged { ALIFE_STATUS_BAD_SAVE } else { ALIFE_STATUS_OK });
        if damaged || resume == 1 {
            assert_eq!((self.hash(), resumed), (hash, u32::from(!damaged)));
        }
        Ok(status)
    }

    unsafe fn call_on_hordes(&mut self, room: u32) -> Result<AlifeStatus> {
        let (alife, id, kind, count) = (self.alife, self.id()?, self.code(7)?, &mut 0);
        Ok(match self.code(7)? {
            0 => alife_player_died(alife, id, kind, self.id()?),
            1 => alife_player_respawned(alife, id),
            2 => {
                let (pose, radius) = (self.pose()?, self.number()?);
                let area = sized!(self, AlifeArea { kind: kind, pose: pose, radius: radius });
                let area =
                    AlifeArea { players: &id, player_count: room as usize % 2, key: room, ..area };
                alife_set_areas(alife, &area, 1, null_mut())
            }
            3 => alife_remove_area(alife, kind, room),
            4 => alife_dismiss_horde(alife, id),
            5 => alife_hordes(alife, [sized!(self, AlifeHorde {}); 4].as_mut_ptr(), room, count),
            6 => alife_outfit(alife, id, [sized!(self, AlifeItem {}); 4].as_mut_ptr(), room, count),
            _ => {
                let mut goods = [sized!(self, AlifeGood {}); 4];
                alife_goods(alife, kind, id, goods.as_mut_ptr(), room, count)
            }
        })
    }

    unsafe fn call(&mut self) -> Result<AlifeStatus> {
        let (alife, room, mut count, mut id) = (self.alife, self.code(4)?, 0, 0);
        let status = match self.code(22)? {
            0 => alife_advance(alife, self.number()? / 400.0),
            1 => alife_observe(
                alife,
                &sized!(
                    self,
                    AlifeObserver {
                        id: self.code(3)?.into(),
                        kind: self.code(9)?,
                        pose: self.pose()?,
                        velocity: [self.number()?; 3],
                        teleported: self.code(1)?,
                        died: self.code(1)?,
                        aboard: self.entity()?
                    }
                ),
                1,
                null_mut(),
            ),
            2 => alife_remove_observer(alife, self.code(3)?.into()),
            3 => self.poll_requests(room)?,
            4 => alife_answer(
                alife,
                &sized!(
                    self,
                    AlifeAnswer {
                        ticket: self.request()?.ticket,
                        kind: self.code(5)?,
                        pose: self.pose()?,
                        damage: self.number()?,
                        underground: self.code(1)?
                    }
                ),
                1,
                null_mut(),
            ),
            5 => {
                let spawn = self.request()?;
                alife_report(
                    alife,
                    &sized!(
                        self,
                        AlifeReport {
                            body: spawn.body,
                            incarnation: spawn.incarnation,
                            has: self.code(512)?,
                            pose: self.pose()?,
                            health: self.number()?,
                            fuel: self.number()?,
                            damage: [self.number()?; 5],
                            aboard: self.id()?,
                            fate: self.code(3)?,
                            attacker: self.entity()?,
                            data_length: self.code(1)? as usize
                        }
                    ),
                    1,
                    null_mut(),
                )
            }
            6 => alife_poll_events(
                alife,
                [sized!(self, AlifeEvent {}); 4].as_mut_ptr(),
                room,
                &mut count,
            ),
            7 => alife_add_groups(
                alife,
                &sized!(
                    self,
                    AlifeNewGroup {
                        template_name: self.word()?,
                        faction: self.word()?,
                        role: self.word()?,
                        key: self.word()?,
                        pose: self.pose()?
                    }
                ),
                1,
                &mut id,
            ),
            8 => {
                let points =
                    [self.pose()?, self.pose()?, AlifePose::default(), AlifePose::default()];
                alife_order(
                    alife,
                    &sized!(
                        self,
                        AlifeOrder {
                            group: self.id()?,
                            task: self.code(8)?,
                            queue: self.code(3)?,
                            controller: self.word()?,
                            pose: points[0],
                            points: points.as_ptr(),
                            point_count: room,
                            target: self.entity()?,
                            seconds: self.number()?,
                            radius: self.number()?,
                            repeats: self.code(1)?
                        }
                    ),
                    1,
                    null_mut(),
                )
            }
            9 => alife_lease(alife, self.word()?, self.id()?, self.number()?),
            10 => alife_claim(
                alife,
                &sized!(
                    self,
                    AlifeClaim {
                        entity: self.entity()?,
                        key: room,
                        importance: self.code(4)?,
                        members: self.code(3)?,
                        lasts: self.number()?,
                        patience: self.number()?,
                        observer_range: self.number()?
                    }
                ),
            ),
            11 => alife_release(alife, self.code(7)?, self.id()?, room),
            12 => alife_stimulate(
                alife,
                &sized!(
                    self,
                    AlifeStimulus {
                        kind: self.code(3)?,
                        pose: self.pose()?,
                        range: self.number()?,
                        by: self.entity()?
                    }
                ),
                1,
                null_mut(),
            ),
            13 => alife_edit_terrain(
                alife,
                &sized!(
                    self,
                    AlifeEdit {
                        change: self.code(4)?,
                        shape: self.code(3)?,
                        from: self.pose()?,
                        to: self.pose()?,
                        width: self.number()?
                    }
                ),
            ),
            14 => {
                let (key, value) = self.input.choose(&SETTINGS)?;
                alife_set(alife, &AlifePair { key: key.as_ptr(), value: value.as_ptr() }, 1)
            }
            15 => {
                let json = self.input.choose(&COMMANDS)?.replace("ID", &self.id()?.to_string());
                alife_command(alife, null(), CString::new(json).unwrap().as_ptr(), &mut id)
            }
            16 => {
                let mut groups = [sized!(self, AlifeGroup {}); 4];
                let status = alife_groups(
                    alife,
                    &sized!(
                        self,
                        AlifeQuery {
                            reality: self.code(3)?,
                            side: self.word()?,
                            pose: self.pose()?,
                            radius: self.number()?
                        }
                    ),
                    groups.as_mut_ptr(),
                    room,
                    &mut count,
                );
                assert_eq!(status == ALIFE_STATUS_SHORT_BUFFER, count > room);
                self.ids.extend(groups.iter().flat_map(|group| [group.id, group.leader]));
                status
            }
            17 => match self.code(4)? {
                0 => alife_bodies(
                    alife,
                    self.id()?,
                    [sized!(self, AlifeBody {}); 4].as_mut_ptr(),
                    room,
                    &mut count,
                ),
                1 => alife_waypoints(
                    alife,
                    self.id()?,
                    [sized!(self, AlifeWaypoint {}); 4].as_mut_ptr(),
                    room,
                    &mut count,
                ),
                2 => alife_explain(
                    alife,
                    self.id()?,
                    [0; 400].as_mut_ptr(),
                    room as usize * 100,
                    &mut 0,
                ),
                3 => alife_line_of_sight(alife, &self.pose()?, &self.pose()?, &mut count),
                _ => alife_route(
                    alife,
                    &sized!(
                        self,
                        AlifeTrip { mode: self.word()?, from: self.pose()?, to: self.pose()? }
                    ),
                    &mut sized!(self, AlifeRoute {}),
                    null_mut(),
                    0,
                    &mut count,
                ),
            },
            18 => alife_skip(alife, self.number()? % 16.0),
            19 => alife_set_frame_rate(alife, self.number()?),
            20 => alife_set_origin(alife, &self.pose()?),
            21 => self.call_on_hordes(room)?,
            _ => self.reload()?,
        };
        self.ids.push(id);
        Ok(status)
    }
}

fuzz_target!(|bytes: &[u8]| unsafe {
    let (input, ids) = (Unstructured::new(bytes), vec![0, 1, u64::MAX]);
    let mut host =
        Host { input, alife: null_mut(), ids, requests: Vec::new(), tickets: BTreeSet::new() };
    let axes = AlifeAxes { convention: host.code(3).unwrap_or(0), ..Default::default() };
    let size = size_of::<AlifeDefinition>() as u32;
    let definition =
        AlifeDefinition { size, scenario: SCENARIO.as_ptr(), axes, ..Default::default() };
    assert_eq!(alife_create(&definition, &mut host.alife, null_mut(), 0), ALIFE_STATUS_OK);
    for _ in 0..200 {
        let Some(Ok(status)) = (!host.input.is_empty()).then(|| host.call()) else { break };
        let cause = CStr::from_ptr(alife_error(host.alife));
        assert_ne!(status, ALIFE_STATUS_PANIC, "{cause:?}");
        assert!(status == ALIFE_STATUS_OK || !cause.is_empty(), "a failure with no cause");
    }
    alife_destroy(host.alife);
});
