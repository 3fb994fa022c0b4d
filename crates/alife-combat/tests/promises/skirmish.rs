//! Stand-ins for a real game: soldiers with positions, who walk and fire single shots. Nothing here
//! uses the crate under test, not even its random numbers.

#[derive(Clone, Copy)]
pub(crate) struct Soldier {
    pub name: &'static str,
    pub health: f64,
    pub damage: f64,
    pub range: f64,
    pub reload: f64,
    pub accuracy: f64,
    pub speed: f64,
    /// Taken off the damage of each hit.
    pub plating: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Targeting {
    Nearest,
    Weakest,
    Random,
}

pub(crate) struct Game {
    pub name: &'static str,
    pub soldiers: Vec<Soldier>,
    pub gap: f64,
    pub width: f64,
    pub tick: f64,
    pub targeting: Targeting,
    /// The share of accuracy that is lost at full range.
    pub falloff: f64,
    /// A side flees when it has lost this share of its soldiers.
    pub flees_at: f64,
    /// The share of a hit that the soldier nearest to its target takes too.
    pub splash: f64,
    pub largest: u64,
}

pub(crate) struct Dice(pub u64);

impl Dice {
    pub(crate) fn fraction(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((self.0 ^ self.0 >> 29) >> 11) as f64 / (1u64 << 53) as f64
    }

    fn below(&mut self, bound: u64) -> usize {
        (self.fraction() * bound as f64) as usize
    }
}

/// How many of each of a game's soldiers a side has.
pub(crate) type Army = Vec<u32>;

struct Body {
    kind: Soldier,
    x: f64,
    y: f64,
    health: f64,
    ready_at: f64,
}

pub(crate) struct Played {
    pub left: [u32; 2],
    pub winner: Option<usize>,
    pub seconds: f64,
}

impl Game {
    pub(crate) fn roster(&self, army: &Army) -> String {
        let entries = self.soldiers.iter().zip(army).filter(|(_, count)| **count > 0);
        entries.map(|(kind, count)| format!("{}:{count}", kind.name)).collect::<Vec<_>>().join(" ")
    }

    /// Two armies of up to three kinds, the second within half again of the first's size.
    pub(crate) fn match_up(&self, dice: &mut Dice) -> [Army; 2] {
        let first = 3 + dice.below(self.largest - 2);
        let second = ((first as f64 * (0.67 + 0.83 * dice.fraction())) as usize).max(2);
        [first, second].map(|size| {
            let kinds = [(); 3].map(|()| dice.below(self.soldiers.len() as u64));
            let mut army = vec![0; self.soldiers.len()];
            (0..size).for_each(|_| army[kinds[dice.below(3)]] += 1);
            army
        })
    }

    fn deploy(&self, army: &Army, side: f64, dice: &mut Dice) -> Vec<Body> {
        let kinds = self.soldiers.iter().zip(army);
        let kinds = kinds.flat_map(|(kind, &count)| std::iter::repeat_n(*kind, count as usize));
        let body = |kind: Soldier| Body {
            x: side * self.gap * (0.5 + 0.1 * dice.fraction()),
            y: self.width * dice.fraction(),
            health: kind.health,
            ready_at: kind.reload * dice.fraction(),
            kind,
        };
        kinds.map(body).collect()
    }

    pub(crate) fn play(&self, armies: &[Army; 2], dice: &mut Dice) -> Played {
        let mut sides = [self.deploy(&armies[0], -1.0, dice), self.deploy(&armies[1], 1.0, dice)];
        let first = sides.each_ref().map(Vec::len);
        let mut now = 0.0;
        loop {
            now += self.tick;
            let [west, east] = &mut sides;
            let (near, far) = if dice.fraction() < 0.5 { (west, east) } else { (east, west) };
            near.iter_mut().for_each(|body| self.act(body, far, now, dice));
            far.iter_mut().for_each(|body| self.act(body, near, now, dice));
            sides.iter_mut().for_each(|side| side.retain(|body| body.health > 0.0));
            let lost = [0, 1].map(|side| 1.0 - sides[side].len() as f64 / first[side] as f64);
            let beaten = lost.map(|lost| lost >= self.flees_at);
            if beaten.contains(&true) {
                let winner = beaten.iter().position(|beaten| !beaten);
                return Played { left: sides.map(|side| side.len() as u32), winner, seconds: now };
            }
        }
    }

    fn act(&self, body: &mut Body, enemies: &mut [Body], now: f64, dice: &mut Dice) {
        if now < body.ready_at && now > body.kind.reload {
            return;
        }
        let (x, y, kind) = (body.x, body.y, body.kind);
        let squared = |other: &Body| (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
        let mut best = (f64::INFINITY, 0);
        for (at, other) in enemies.iter().enumerate() {
            let rank = match self.targeting {
                _ if squared(other) > kind.range * kind.range => 1e9 + squared(other),
                Targeting::Nearest => squared(other),
                Targeting::Weakest => other.health + 1e-9 * squared(other),
                Targeting::Random => dice.fraction(),
            };
            if rank < best.0 {
                best = (rank, at);
            }
        }
        let target = &mut enemies[best.1];
        let distance = squared(target).sqrt();
        if distance > kind.range {
            let stride = (kind.speed * self.tick / distance).min(0.9);
            body.x += (target.x - x) * stride;
            body.y += (target.y - y) * stride;
        } else if now >= body.ready_at {
            body.ready_at = now + kind.reload - 1e-9;
            if dice.fraction() < kind.accuracy * (1.0 - self.falloff * distance / kind.range) {
                target.health -= (kind.damage - target.kind.plating).max(0.1 * kind.damage);
                if self.splash > 0.0 {
                    hit_neighbour(enemies, best.1, self.splash * kind.damage);
                }
            }
        }
    }
}

fn hit_neighbour(side: &mut [Body], of: usize, damage: f64) {
    let (x, y) = (side[of].x, side[of].y);
    let apart = |body: &Body| (body.x - x) * (body.x - x) + (body.y - y) * (body.y - y);
    let others = side.iter_mut().enumerate().filter(|(at, _)| *at != of).map(|(_, body)| body);
    if let Some(body) = others.min_by(|a, b| apart(a).total_cmp(&apart(b))) {
        body.health -= (damage - body.kind.plating).max(0.0);
    }
}

/// Name, then health, damage, range, reload, accuracy, speed and plating.
fn soldiers(rows: &[(&'static str, [f64; 7])]) -> Vec<Soldier> {
    let soldier =
        |&(name, [health, damage, range, reload, accuracy, speed, plating]): &(
            &'static str,
            [f64; 7],
        )| { Soldier { name, health, damage, range, reload, accuracy, speed, plating } };
    rows.iter().map(soldier).collect()
}

/// A military shooter. Some of its names are in the stock catalogue, with other values.
pub(crate) fn shooter() -> Game {
    Game {
        name: "shooter",
        soldiers: soldiers(&[
            ("rifleman", [100.0, 40.0, 200.0, 2.0, 0.35, 3.0, 0.0]),
            ("machine-gunner", [100.0, 30.0, 250.0, 1.0, 0.35, 2.0, 0.0]),
            ("marksman", [80.0, 90.0, 330.0, 5.0, 0.55, 2.5, 0.0]),
            ("militia", [80.0, 30.0, 140.0, 2.0, 0.3, 3.5, 0.0]),
            ("heavy", [220.0, 35.0, 160.0, 2.0, 0.4, 2.0, 0.0]),
        ]),
        gap: 330.0,
        width: 120.0,
        tick: 1.0,
        targeting: Targeting::Nearest,
        falloff: 0.6,
        flees_at: 1.0,
        splash: 0.0,
        largest: 12,
    }
}

/// Swords and bows on a small field, over in seconds, with plating and little luck.
pub(crate) fn fantasy() -> Game {
    Game {
        name: "fantasy",
        soldiers: soldiers(&[
            ("Knight", [60.0, 11.0, 1.5, 1.0, 0.8, 3.0, 2.0]),
            ("Archer", [25.0, 8.0, 18.0, 1.5, 0.7, 3.0, 0.0]),
            ("Goblin", [22.0, 7.0, 1.5, 0.75, 0.75, 5.0, 0.0]),
            ("Ogre", [130.0, 22.0, 2.0, 2.0, 0.65, 2.5, 0.0]),
            ("Mage", [20.0, 24.0, 12.0, 2.5, 0.8, 3.0, 0.0]),
            ("Wolf", [32.0, 8.0, 1.5, 0.75, 0.8, 7.0, 0.0]),
        ]),
        gap: 25.0,
        width: 12.0,
        tick: 0.25,
        targeting: Targeting::Nearest,
        falloff: 0.0,
        flees_at: 1.0,
        splash: 0.0,
        largest: 12,
    }
}

/// Ships that fight for a quarter of an hour, and all fire on the weakest.
pub(crate) fn fleets() -> Game {
    Game {
        name: "fleets",
        soldiers: soldiers(&[
            ("corvette", [400.0, 130.0, 5000.0, 20.0, 0.45, 14.0, 0.0]),
            ("frigate", [700.0, 200.0, 7000.0, 40.0, 0.5, 10.0, 0.0]),
            ("monitor", [1300.0, 260.0, 5500.0, 60.0, 0.5, 6.0, 0.0]),
            ("missile-boat", [300.0, 420.0, 9000.0, 80.0, 0.5, 12.0, 0.0]),
        ]),
        gap: 9000.0,
        width: 3000.0,
        tick: 20.0,
        targeting: Targeting::Weakest,
        falloff: 0.3,
        flees_at: 1.0,
        splash: 0.0,
        largest: 14,
    }
}

/// One hit kills, fire is spread at random, and a side runs at half losses.
pub(crate) fn muskets() -> Game {
    Game {
        name: "muskets",
        soldiers: soldiers(&[
            ("line", [1.0, 1.0, 100.0, 15.0, 0.2, 1.2, 0.0]),
            ("jäger", [1.0, 1.0, 180.0, 30.0, 0.35, 1.5, 0.0]),
            ("guard", [1.0, 1.0, 100.0, 10.0, 0.28, 1.2, 0.0]),
            ("levy", [1.0, 1.0, 70.0, 20.0, 0.12, 1.2, 0.0]),
        ]),
        gap: 190.0,
        width: 40.0,
        tick: 5.0,
        targeting: Targeting::Random,
        falloff: 0.5,
        flees_at: 0.5,
        splash: 0.0,
        largest: 20,
    }
}

/// An arcade game that borrows stock names, but whose rifles and zombies do hurt its tanks.
pub(crate) fn arcade() -> Game {
    Game {
        name: "arcade",
        soldiers: soldiers(&[
            ("rifleman", [50.0, 15.0, 40.0, 1.0, 0.5, 4.0, 0.0]),
            ("tank", [200.0, 50.0, 50.0, 3.0, 0.6, 3.0, 0.0]),
            ("zombie", [90.0, 25.0, 2.0, 1.0, 0.8, 6.0, 0.0]),
            ("anti-tank", [50.0, 70.0, 45.0, 4.0, 0.5, 3.0, 0.0]),
        ]),
        gap: 70.0,
        width: 40.0,
        tick: 0.5,
        targeting: Targeting::Random,
        falloff: 0.3,
        flees_at: 1.0,
        splash: 0.0,
        largest: 10,
    }
}

// The fit's constants were not chosen on the two games below. Keep it so.

/// Spears, slings and horse, who run when most have fallen.
pub(crate) fn ancients() -> Game {
    Game {
        name: "ancients",
        soldiers: soldiers(&[
            ("hoplite", [30.0, 10.0, 2.5, 2.0, 0.5, 1.3, 1.5]),
            ("peltast", [18.0, 11.0, 25.0, 4.0, 0.4, 2.2, 0.0]),
            ("slinger", [14.0, 7.0, 70.0, 5.0, 0.35, 1.8, 0.0]),
            ("horseman", [36.0, 12.0, 3.0, 2.5, 0.5, 5.0, 0.0]),
            ("swordsman", [24.0, 9.0, 1.5, 1.5, 0.55, 1.7, 0.5]),
        ]),
        gap: 90.0,
        width: 30.0,
        tick: 0.5,
        targeting: Targeting::Nearest,
        falloff: 0.4,
        flees_at: 0.7,
        splash: 0.0,
        largest: 16,
    }
}

/// Walking machines with plating, whose shells also hurt a neighbour, and who finish off the weakest.
pub(crate) fn machines() -> Game {
    Game {
        name: "machines",
        soldiers: soldiers(&[
            ("scout", [160.0, 30.0, 300.0, 2.0, 0.55, 14.0, 0.0]),
            ("brawler", [420.0, 95.0, 180.0, 5.0, 0.65, 9.0, 8.0]),
            ("lancer", [260.0, 110.0, 600.0, 9.0, 0.55, 7.0, 3.0]),
            ("gunner", [300.0, 45.0, 400.0, 3.0, 0.5, 8.0, 5.0]),
            ("drone", [90.0, 40.0, 220.0, 2.0, 0.5, 18.0, 0.0]),
        ]),
        gap: 700.0,
        width: 300.0,
        tick: 1.0,
        targeting: Targeting::Weakest,
        falloff: 0.5,
        flees_at: 1.0,
        splash: 0.3,
        largest: 10,
    }
}
