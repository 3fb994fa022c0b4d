//! Any catalogue, rosters and calls: fights end, nobody heals, estimates are sane, and a saved
//! fight goes on as the original does.
#![no_main]

use alife_combat::{
    Armour, Catalogue, CatalogueDefinition, CombatSettings, Fight, FightRecord, Fighter, Force,
    Group, Odds, Rules, Seat, Span, UnitDefinition, WeaponDefinition, estimate, odds,
};
use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;

/// Mostly within the limits, from end to end of them, and sometimes anything at all.
#[derive(Debug, Clone, Copy, Arbitrary)]
enum Number {
    Zero,
    Share(u8),
    Whole(u8),
    PowerOfTen(u8),
    Any(f64),
}

impl Number {
    fn value(self) -> f64 {
        match self {
            Self::Zero => 0.0,
            Self::Share(share) => f64::from(share) / 255.0,
            Self::Whole(whole) => whole.into(),
            Self::PowerOfTen(power) => {
                [1e-9, 1e-3, 0.01, 0.1, 10.0, 100.0, 1e3, 1e5][usize::from(power % 8)]
            }
            Self::Any(value) => value,
        }
    }
}

#[derive(Debug, Arbitrary)]
struct AnyFighter {
    key: u8,
    unit: u8,
    wounds: u8,
    ammunition: Option<u16>,
    seat: Option<(bool, u8)>,
    autonomous: bool,
}

#[derive(Debug, Arbitrary)]
enum Call {
    Join {
        key: u8,
        side: u8,
        posture: [Option<Number>; 3],
        fighters: [Option<AnyFighter>; 4],
    },
    Leave(u8),
    Remove(u8),
    Update(AnyFighter),
    Enemies(u8, u32),
    Step(u8),
    /// Loads the fight's own save with one byte changed.
    Corrupt(u16, u8),
}

#[derive(Debug, Arbitrary)]
struct Input {
    pace: Option<Number>,
    focus: Option<u8>,
    retreat: bool,
    weapon: [Number; 7],
    units: [([Option<Number>; 5], Option<u8>, u8); 3],
    rosters: [[(u8, u8); 3]; 2],
    calls: Vec<Call>,
}

fn rules(input: &Input) -> Option<Rules> {
    let mut changes = CatalogueDefinition::default();
    (changes.pace, changes.focus) = (input.pace.map(Number::value), input.focus);
    let [range, rate, damage @ ..] = input.weapon.map(Number::value);
    let mut weapon = WeaponDefinition::new("odd");
    (weapon.range, weapon.rate) = (Some(range), Some(rate));
    let to = &mut weapon.damage;
    [to.infantry, to.soft, to.light, to.heavy, to.air] = damage.map(Some);
    changes.weapons.push(weapon);
    for (at, (numbers, wounds, armour)) in input.units.iter().enumerate() {
        let mut unit = UnitDefinition::new(format!("unit-{at}"));
        [unit.attack, unit.toughness, unit.reach, unit.exposure, unit.nerve] =
            numbers.map(|number| number.map(Number::value));
        unit.wounds = *wounds;
        unit.armour = Some(Armour::ALL[usize::from(*armour) % Armour::ALL.len()]);
        unit.weapons = Some(vec!["odd".into(), "rifle".into()]);
        changes.units.push(unit);
    }
    let catalogue = Catalogue::from_definition(&changes).ok()?;
    assert_eq!(Catalogue::from_definition(&catalogue.changes()).as_ref(), Ok(&catalogue));
    let mut settings = CombatSettings::default();
    // A slow pace makes fights long, so rounds are stretched to match.
    settings.round = Span::from_secs_f64((4.0 / catalogue.pace()).max(1.0));
    (settings.retreat, settings.lull) = (input.retreat, settings.round * 10);
    Rules::new(catalogue, settings).ok()
}

fn fighter(rules: &Rules, any: &AnyFighter) -> Fighter {
    let mut units = rules.catalogue().units();
    let (unit, _) = units.nth(usize::from(any.unit) % units.len()).expect("an index in range");
    let mut fighter = Fighter::new(any.key.into(), unit).autonomous(any.autonomous);
    fighter.health = 10_000_u16.saturating_sub(u16::from(any.wounds) * 50);
    fighter.ammunition = any.ammunition;
    fighter.seat =
        any.seat.map(|(crew, key)| if crew { Seat::Crew } else { Seat::Passenger }(key.into()));
    fighter
}

fn check_odds(odds: Odds, a: &Force, b: &Force) {
    let within = |value: f64, most: f64| (-1e-6..=most + 1e-6).contains(&value);
    assert!(within(odds.a_wins, 1.0) && within(odds.b_wins, 1.0 - odds.a_wins), "{odds:?}");
    assert!(
        within(odds.a_left, a.count() as f64) && within(odds.b_left, b.count() as f64),
        "{odds:?}"
    );
    assert!(within(odds.seconds, f64::MAX), "{odds:?}");
}

fn saved(fight: &Fight, rules: &Rules) -> Vec<u8> {
    postcard::to_allocvec(&fight.record(rules.catalogue()).expect("its own units"))
        .expect("a record")
}

fn load(bytes: &[u8], rules: &Rules) -> Option<Fight> {
    Fight::restore(&postcard::from_bytes::<FightRecord>(bytes).ok()?, rules.catalogue()).ok()
}

fn step(fight: &mut Fight, rules: &Rules, rounds: u8) {
    let mut twin = load(&saved(fight, rules), rules).expect("its own save");
    for _ in 0..rounds % 32 {
        let before: Vec<Fighter> = fight.fighters().copied().collect();
        assert_eq!(fight.step(rules), twin.step(rules));
        for (old, new) in before.iter().zip(fight.fighters()) {
            assert!(
                new.key == old.key && new.health <= old.health && new.ammunition <= old.ammunition
            );
        }
    }
    assert_eq!(saved(fight, rules), saved(&twin, rules));
}

fuzz_target!(|input: Input| {
    let Some(rules) = rules(&input) else { return };
    let [a, b] = input.rosters.map(|roster| {
        let (mut force, units) = (Force::default(), rules.catalogue().units().collect::<Vec<_>>());
        for (unit, count) in roster {
            force.add(units[usize::from(unit) % units.len()].0, u32::from(count % 4));
        }
        force
    });
    check_odds(estimate(&rules, &a, &b), &a, &b);
    check_odds(odds(&rules, &a, &b, 1, 0).expect("small forces"), &a, &b);

    let mut fight = Fight::new(1);
    (0..32).for_each(|side| fight.set_enemies(side, u32::MAX).expect("a side in range"));
    for call in input.calls.iter().take(24) {
        let before = saved(&fight, &rules);
        let is_refused = match call {
            Call::Join { key, side, posture, fighters } => {
                let [cover, edge, distance] = posture.map(|number| number.map(Number::value));
                let mut group = Group::new((*key).into(), side % 33);
                (group.cover, group.edge, group.distance) =
                    (cover.unwrap_or(0.0), edge.unwrap_or(1.0), distance);
                let fighters = fighters.iter().flatten().map(|any| fighter(&rules, any));
                fight.join(&rules, group, fighters).is_err()
            }
            Call::Leave(key) => fight.leave((*key).into()).is_err(),
            Call::Remove(key) => fight.remove((*key).into()).is_err(),
            Call::Update(any) => fight.update(&rules, fighter(&rules, any)).is_err(),
            Call::Enemies(side, mask) => fight.set_enemies(side % 33, *mask).is_err(),
            Call::Step(rounds) => {
                step(&mut fight, &rules, *rounds);
                false
            }
            Call::Corrupt(at, byte) => {
                let mut bytes = before.clone();
                bytes[usize::from(*at) % before.len()] = *byte;
                load(&bytes, &rules).map(|loaded| fight = loaded).is_none()
            }
        };
        assert!(!is_refused || saved(&fight, &rules) == before);
    }
    step(&mut fight, &rules, 31);
});
