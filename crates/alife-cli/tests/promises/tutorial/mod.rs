//! The tutorial, followed as it is written.

#[expect(clippy::wildcard_enum_match_arm, reason = "a first game knows only a few requests")]
mod game;

use crate::folder::{Folder, assert_says};

const PAGE: &str = include_str!("../../../../../docs/tutorial.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let starts = PAGE.split(&format!("```{language}\n")).skip(1).collect::<Vec<_>>();
    starts.into_iter().map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn its_commands_run_and_its_game_sees_the_war_that_it_promises() {
    let (folder, mut printed) = (Folder::new(), String::new());
    for line in blocks("sh").concat().lines().filter_map(|line| line.strip_prefix("alife ")) {
        printed += &folder.text(line.split(" #").next().unwrap().trim_end());
        if line.starts_with("new") {
            folder.write("my-war/scenario.toml", blocks("toml")[0]);
        }
    }
    assert_says(&printed, &["takes Mill", "takes Fort"]);

    assert_eq!(blocks("rust")[0], include_str!("game.rs"));
    let news = game::play(&folder.path("my-war")).unwrap().join("\n");
    assert_says(&news, &["blue takes Mill", "blue takes Fort"]);
    assert!(!news.starts_with("0 soldiers"), "{news}");
}
