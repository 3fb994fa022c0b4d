//! One script that uses every command and question, and sees every kind of event and request.
//!
//! It runs in Rust, which writes down each step with what came of it. Programs in C, Lua, C# and
//! GDScript then take the same steps, and must print the same. The steps of `cargo xtask ci` do all that:
//!
//! ```sh
//! conformance write FOLDER    # the steps for each language
//! conformance compare FILE    # what one of them printed
//! ```

mod c_printer;
mod compare;
mod recorder;
mod scenes;
mod steps;

use std::error::Error;
use std::fs;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let recorder = scenes::play_all();
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [action, folder] if action == "write" => {
            let folder = Path::new(folder);
            fs::create_dir_all(folder)?;
            fs::write(folder.join("steps.txt"), steps::for_c(&recorder.steps))?;
            fs::write(folder.join("steps.lua"), steps::for_lua(&recorder.steps))?;
            fs::write(folder.join("steps.godot"), steps::for_gdscript(&recorder.steps))?;
            fs::write(folder.join("print_data.h"), c_printer::source())?;
        }
        [action, file] if action == "compare" => {
            compare::all(&recorder.steps, &fs::read_to_string(file)?)?;
            println!("{file}: {} steps are as in Rust", recorder.steps.len());
        }
        _ => return Err("say `write FOLDER` or `compare FILE`".into()),
    }
    match &recorder.left_out()[..] {
        [] => Ok(()),
        missing => Err(format!("the script leaves out {}", missing.join(", ")).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_leaves_nothing_out() {
        assert_eq!(scenes::play_all().left_out(), [""; 0], "add these to a scene of the script");
    }

    #[test]
    fn what_is_left_out_is_named() {
        let mut recorder = recorder::Recorder::default();
        scenes::groups::play(&mut recorder);
        let missing = recorder.left_out();
        for name in ["Command add_gate", "Question hordes", "Event town_fell", "Request freeze"] {
            assert!(missing.contains(&name.to_owned()), "{name}");
        }
        assert!(!missing.contains(&"Command add_group".to_owned()));
    }

    #[test]
    fn a_replay_that_differs_or_stops_short_is_refused() {
        let mut recorder = recorder::Recorder::default();
        scenes::groups::play(&mut recorder);
        let lines: Vec<String> =
            recorder.steps.iter().map(|step| step.result.to_string()).collect();
        assert_eq!(compare::all(&recorder.steps, &lines.join("\n")), Ok(()));
        assert!(compare::all(&recorder.steps, &lines[1..].join("\n")).is_err());
        let changed = lines.join("\n").replacen("rifleman", "sniper", 1);
        assert!(compare::all(&recorder.steps, &changed).is_err());
    }
}
