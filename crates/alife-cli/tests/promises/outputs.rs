//! Outputs harm nothing.

use std::fs;

use crate::folder::Folder;

#[test]
fn a_save_leaves_alone_the_files_that_are_named_like_it() {
    let folder = Folder::with_war();
    folder.text("run war.toml --for 1s --save u.tmp");
    let loaded = folder.read("u.tmp");
    folder.text("run war.toml --for 1m --load u.tmp --save u --events u.previous.tmp");
    assert!(folder.read("u.tmp") == loaded);
    assert!(!folder.read("u.previous.tmp").is_empty());
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::with_war();
    folder.write("kept", "mine");
    let mut permissions = fs::metadata(folder.path("kept")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("kept"), permissions).unwrap();
    for option in ["--save", "--events", "--fights", "--html"] {
        folder.refuses(&format!("run war.toml {option} kept"), &["kept", "read-only"]);
        // A link into a missing folder fails as a locked folder does, even for the superuser.
        #[cfg(unix)]
        {
            let link = option.trim_start_matches('-');
            std::os::unix::fs::symlink("nowhere/file", folder.path(link)).unwrap();
            folder.refuses(&format!("run war.toml {option} {link}"), &["cannot be written"]);
        }
    }
}

#[test]
fn a_picture_may_not_replace_a_mask() {
    let folder = Folder::with_strait();
    folder.text("terrain strait.asc --png woods.png --pixels 16");
    let line = "terrain strait.asc --set terrain.masks.woods=woods.png --png woods.png";
    folder.refuses(line, &["would be lost"]);
}

/// A limit on the size of a file fails a write midway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_last_good_file_and_no_litter() {
    for line in [
        "run war.toml --for 1s --html out",
        "run war.toml --for 5m --events out",
        "run war.toml --for 1s --save out",
        "bake island --set terrain.size=3000 --set groups=0 --out out",
        "terrain strait.asc --png out",
    ] {
        let folder = Folder::with_strait();
        folder.write("war.toml", include_str!("war.toml"));
        folder.write("out", "the last good one");
        let limited = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}");
        let output = std::process::Command::new("sh")
            .args(["-c", &limited, env!("CARGO_BIN_EXE_alife")])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("too large"), "{message}");
        assert_eq!(folder.read("out"), b"the last good one", "{line}");
        let names = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(names.filter(|name| name != "out.lock").count(), 3, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn events_can_go_to_standard_output_even_when_that_is_a_file() {
    let folder = Folder::with_war();
    let file = fs::File::options().create(true).append(true).open(folder.path("all")).unwrap();
    let mut command = folder.command("run war.toml --for 1m --events /dev/stdout");
    assert!(command.stdout(file).status().unwrap().success());
    let text = String::from_utf8(folder.read("all")).unwrap();
    assert!(text.starts_with('{') && text.contains("Ran 1m"), "{text}");
}
