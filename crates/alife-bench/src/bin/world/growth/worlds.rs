//! A scenario of any size for each axis.

use alife_runtime::Chance;

const SIDES: &str = r#"
side = [{ name = "blue", enemies = ["red"] }, { name = "red" }]
"#;

fn anywhere(chance: &mut Chance, side: u64) -> [u64; 2] {
    [chance.below(side), chance.below(side)]
}

/// The island, and so many empty houses with one door.
pub fn houses(count: usize) -> String {
    let mut chance = Chance::new(1);
    let house = |number| {
        let [east, north] = [(); 2].map(|()| chance.range(25.0, 75.0));
        format!(
            r#"
            [[map]]
            name = "house-{number}"
            places = [[0, 0], [0, 20]]
            [[gate]]
            from = ["{east:.2}%", "{north:.2}%"]
            to = [0, 0]
            to_map = "house-{number}"
            modes = ["foot"]"#
        )
    };
    format!("preset = \"island\"{}", (0..count).map(house).collect::<String>())
}

/// 200 groups that advance on 20 sites, on two maps with so many gates between them.
pub fn gates(count: usize) -> String {
    let mut chance = Chance::new(1);
    let mut text = format!(
        r#"{SIDES}
        terrain.open = [8000, 8000]
        map = [{{ name = "other", open = [8000, 8000] }}]
        force = [{{ side = ["blue", "red"], count = 100, orders = "advance" }}]"#
    );
    for (number, map) in ["main", "other"].repeat(10).into_iter().enumerate() {
        let at = anywhere(&mut chance, 8000);
        text += &format!("\n[[site]]\nname = \"site-{number}\"\nat = {at:?}\nmap = \"{map}\"");
    }
    for _ in 0..count {
        let [from, to] = [(); 2].map(|()| anywhere(&mut chance, 8000));
        text += &format!("\n[[gate]]\nfrom = {from:?}\nto = {to:?}\nto_map = \"other\"");
    }
    text
}

/// So many maps in a grid, each with two sites and six groups.
pub fn maps(count: usize) -> String {
    let (per_row, groups) = (count.isqrt(), 3 * count);
    format!(
        r#"{SIDES}
        terrain = {{ open = [2000, 2000], count = {count}, per_row = {per_row}, min_sites = 2 }}
        force = [{{ side = ["blue", "red"], count = {groups}, orders = "advance" }}]"#
    )
}

/// The outbreak's few towns, with so many groups in them.
pub fn outbreak(groups: usize) -> String {
    format!("preset = \"outbreak\"\ngroups = {groups}\noutbreak.max_risen = 1000000")
}

fn huge_groups(members: usize, rest: &str) -> String {
    format!(
        r#"{SIDES}
        terrain.open = [4000, 4000]
        template = [{{ name = "huge", members = ["rifleman:{members}"] }}]
        site = [{{ name = "middle", at = [2000, 2000] }}]
        {rest}"#
    )
}

/// Five groups a side, of so many members each, that meet and fight.
pub fn huge_fights(members: usize) -> String {
    let force = |(side, east)| {
        format!(
            r#"
            [[force]]
            side = "{side}"
            template = "huge"
            count = 5
            orders = "advance"
            around = [{east}, 2000]
            radius = 100"#
        )
    };
    huge_groups(members, &[("blue", 1500), ("red", 2500)].map(force).concat())
}

/// Five groups of so many members each, that a player makes real.
pub fn huge_spawns(members: usize) -> String {
    let rest = r#"
        force = [{ side = "blue", template = "huge", count = 5, around = [2000, 2000] }]
        player = [{ kind = "foot", path = [[2000, 2700], [2000, 2800]] }]"#;
    huge_groups(members, rest)
}

/// The same, at a body a tick, so that every member appears.
pub fn whole_spawns(members: usize) -> String {
    let pacing = r#"spawn = { member_interval = "0s", body_interval = "25ms" }"#;
    format!("{pacing}\n{}", huge_spawns(members))
}
