//! The default catalogue. Its scale is the rifleman: toughness 1, and 0.015 damage a second.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Armour::{self, Air, Heavy, Infantry, Light, Soft};
use crate::definition::ARMOURS;
use crate::unit::{Unit, Weapon};

/// Name, range, rate, cost, and damage to infantry, soft, light, heavy and air.
type WeaponRow = (&'static str, f64, f64, u16, [f64; ARMOURS]);

#[rustfmt::skip]
const WEAPONS: [WeaponRow; 11] = [
    ("rifle",           300.0, 0.5,   1, [0.03,  0.02,  0.0,  0.0, 0.0]),
    ("machine-gun",     600.0, 2.0,   1, [0.016, 0.016, 0.0,  0.0, 0.002]),
    ("sniper-rifle",    800.0, 0.1,   1, [0.25,  0.08,  0.0,  0.0, 0.0]),
    ("rocket-launcher", 300.0, 0.05, 40, [0.0,   2.0,   2.4,  2.0, 0.0]),
    ("autocannon",     1500.0, 1.0,   1, [0.05,  0.15,  0.1,  0.0, 0.01]),
    ("tank-gun",       2000.0, 0.1,  20, [0.7,   2.5,   3.5,  3.0, 0.0]),
    ("flak",           2500.0, 2.0,   1, [0.02,  0.06,  0.02, 0.0, 0.2]),
    ("howitzer",      15000.0, 0.05,  1, [1.6,   2.0,   1.2,  0.6, 0.0]),
    ("guided-missile", 4000.0, 0.05, 60, [0.0,   3.0,   5.0,  6.0, 1.0]),
    ("air-ordnance",   5000.0, 0.05, 60, [2.0,   3.0,   5.0,  6.0, 4.0]),
    // Its range stands for the rush, so that a zombie is a rifleman's equal from the first round.
    ("bite",            300.0, 1.0,   0, [0.015, 0.0,   0.0,  0.0, 0.0]),
];

/// Name, armour, weapons, toughness, wounds, exposure, nerve and ammunition.
type UnitRow = (&'static str, Armour, &'static [&'static str], f64, u8, f64, f64, u16);

#[rustfmt::skip]
const UNITS: [UnitRow; 15] = [
    ("rifleman",       Infantry, &["rifle"],                        1.0, 2, 1.0, 0.4,  210),
    ("machine-gunner", Infantry, &["machine-gun"],                  1.0, 2, 1.0, 0.4,  800),
    ("anti-tank",      Infantry, &["rifle", "rocket-launcher"],     1.0, 2, 1.0, 0.4,  330),
    ("sniper",         Infantry, &["sniper-rifle"],                 1.0, 2, 0.5, 0.4,   60),
    ("civilian",       Infantry, &[],                               1.0, 2, 1.0, 0.05,   0),
    ("zombie",         Infantry, &["bite"],                         1.0, 2, 1.0, 1.0,    0),
    ("car",            Soft,     &["machine-gun"],                  3.0, 3, 2.0, 0.5, 1200),
    ("truck",          Soft,     &[],                               4.0, 3, 2.0, 0.3,    0),
    ("boat",           Soft,     &["machine-gun"],                  3.0, 3, 2.0, 0.5, 1200),
    ("artillery",      Soft,     &["howitzer"],                     4.0, 3, 2.0, 0.4,   40),
    ("apc",            Light,    &["autocannon"],                   6.0, 3, 3.0, 0.55, 600),
    ("anti-air",       Light,    &["flak"],                         5.0, 3, 3.0, 0.55, 1500),
    ("tank",           Heavy,    &["tank-gun", "machine-gun"],     12.0, 3, 4.0, 0.6, 1600),
    ("helicopter",     Air,      &["autocannon", "guided-missile"], 5.0, 3, 3.0, 0.5,  900),
    ("plane",          Air,      &["air-ordnance"],                 8.0, 3, 3.0, 0.5,  720),
];

pub(crate) fn weapons() -> Vec<Weapon> {
    let weapon = |(name, range, rate, cost, damage): WeaponRow| Weapon {
        name: name.into(),
        range,
        rate,
        cost,
        damage,
        melee: (name == "bite").then_some(true),
    };
    WEAPONS.map(weapon).into()
}

pub(crate) fn units() -> Vec<Unit> {
    let unit = |row: UnitRow| {
        let (name, armour, weapons, toughness, wounds, exposure, nerve, ammunition) = row;
        Unit {
            name: name.into(),
            armour,
            weapons: weapons.iter().copied().map(String::from).collect(),
            attack: 1.0,
            toughness,
            reach: None,
            wounds,
            exposure,
            nerve,
            ammunition,
            passengers_fire: armour == Soft,
            speed: 1.5,
        }
    };
    UNITS.map(unit).into()
}
